"""Compares the CPU time of the exact search with that of an earlier build, best of three."""
import argparse
import json
import sys
from operator import attrgetter

from measure import PROGRAM, judge, measure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", help="the earlier build's program")
    parser.add_argument("--program", default=PROGRAM)
    options = parser.parse_args()
    met = True
    for n, k in (30, 30), (21, 65):
        # The builds take turns, so that a busy spell on the machine slows both.
        rounds = [[measure([program, "prove", n, "-k", k, "--engine", "search", "--json"])
                   for program in (options.program, options.earlier)] for _ in range(3)]
        now, before = (min(costs, key=attrgetter("cpu")) for costs in zip(*rounds))
        if json.loads(now.output)["free"] != json.loads(before.output)["free"]:
            raise SystemExit(f"the builds disagree on U({n}, {k})")
        met &= judge(f"U({n}, {k}), {before.cpu:.1f} s before over {now.cpu:.1f} s now",
                     before.cpu / now.cpu, at_least=2)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
