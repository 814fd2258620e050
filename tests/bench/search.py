"""Times the listing of all optima against Manyama's program, and two jobs against one."""
import argparse
import json
import os
import re
import sys
from statistics import median

from measure import PROGRAM, Cost, judge, measure

FACTORS = {13: 100, 14: 150}


def search(program: str, n: int, jobs: int, repeats: int = 1) -> Cost:
    command = [program, "prove", n, "--engine", "search", "--all", "--json", "--jobs", jobs]
    return min((measure(command) for _ in range(repeats)), key=lambda cost: cost.wall)


def race(peer: str, n: int, ours: Cost) -> bool:
    theirs = measure([peer, n], env={**os.environ, "OMP_NUM_THREADS": "1"})
    result = json.loads(ours.output)
    answers = [int(number) for number in re.findall(r"A\d{6}\(n\)=(\d+)", theirs.output)]
    if answers != [result["free"], result["basic"]]:
        raise SystemExit(f"the programs disagree at N = {n}: {theirs.output}")
    return judge(f"N = {n}, Manyama's {theirs.wall:.1f} s over our {ours.wall:.3f} s",
                 theirs.wall / ours.wall, at_least=FACTORS.get(n, 1))


def second_job(program: str, n: int, pairs: int) -> bool:
    """The runs alternate, so that a slow spell of the machine falls on both sides of a ratio."""
    ratios = [search(program, n, 1).wall / search(program, n, 2).wall for _ in range(pairs)]
    return judge(f"N = {n}, one job's time over two jobs', the median of {pairs} ratios from "
                 f"{min(ratios):.2f} to {max(ratios):.2f}", median(ratios), at_least=1.8)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="?", help="Manyama's program for OEIS A019317")
    parser.add_argument("--program", default=PROGRAM)
    parser.add_argument("-n", type=int, nargs="+", default=list(FACTORS), help="for the race")
    parser.add_argument("--jobs-n", type=int, default=28, help="N for two jobs against one")
    parser.add_argument("--pairs", type=int, default=21, help="how often those two run")
    parser.add_argument("--memory-n", type=int, default=37, help="N for the peak memory")
    parser.add_argument("--memory-seconds", type=int, default=20, help="how long that runs")
    parser.add_argument("--repeats", type=int, default=3, help="our best time in the race counts")
    options = parser.parse_args()

    met = True
    for n in options.n if options.peer else []:
        met &= race(options.peer, n, search(options.program, n, 1, options.repeats))
    met &= second_job(options.program, options.jobs_n, options.pairs)
    largest = measure([options.program, "prove", options.memory_n, "--engine", "search", "--all",
                       "--jobs", 2, "--time-limit", options.memory_seconds], codes=(0, 3))
    met &= judge(f"N = {options.memory_n}, MiB with two jobs", largest.mebibytes, at_most=2 * 2048)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
