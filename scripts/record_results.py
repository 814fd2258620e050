#!/usr/bin/env python3
"""Runs queensat and records its output in results/. The same command resumes a run."""
import argparse
import hashlib
import json
import lzma
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from typing import Any, Callable

ROOT = Path(__file__).resolve().parents[1]
RESULTS = ROOT / "results"

Record = dict[str, Any]


def children_cpu() -> float:
    usage = getrusage(RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Job:
    options: argparse.Namespace
    n: int

    @property
    def problem(self) -> str:
        return "peaceable" if self.options.peaceable else "nondom"

    @property
    def question(self) -> list[object]:
        return ["peaceable", self.n] if self.options.peaceable else [self.n]

    @property
    def certificate(self) -> str:
        return f"{'optima' if self.options.all else self.problem}-{self.n:02}"

    def call(self, program: str, *words: object) -> tuple[str, float]:
        """The output and the CPU seconds of a program that must succeed."""
        before = children_cpu()
        done = subprocess.run([self.options.programs.resolve() / program, *map(str, words)],
                              cwd=self.options.runs, stdout=subprocess.PIPE, text=True, check=True)
        return done.stdout, round(children_cpu() - before, 2)

    def record(self, *words: object) -> Record:
        command = [*map(str, words), "--json", "--quiet"]
        output, seconds = self.call("queensat", *command)
        record = {"version": 1, "command": shlex.join(["queensat", *command]),
                  "machine": self.options.machine, **json.loads(output)}
        if "audit" in record:
            record["audit_cpu_seconds"] = round(seconds, 1)
        return record

    def prove(self, folder: str, *words: object) -> Record:
        return self.record("prove", *self.question, *words, *self.options.jobs, "-o", folder)

    def save(self, path: Path, record: Record) -> None:
        """One line for each key, and for each board."""
        def shown(key: str, value: object) -> str:
            if key == "boards" and isinstance(value, list):
                return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
            return json.dumps(value)

        path.parent.mkdir(exist_ok=True)
        lines = (f'  "{key}": {shown(key, value)}' for key, value in record.items())
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n")

    def save_term(self, record: Record) -> None:
        folder = RESULTS / "peaceable" if self.options.peaceable else RESULTS
        self.save(folder / f"n{self.n:02}.json", record)


def find(job: Job) -> None:
    job.save_term(job.record("find", *job.question))


def value(job: Job) -> None:
    job.save_term(job.prove(f"{job.problem}{job.n}", "--engine", "search"))


def optima(job: Job) -> None:
    words = [f"{job.problem}{job.n}-all", "--engine", "search", "--all"]
    record = job.prove(*words)
    if job.options.peaceable:
        # Thousands of armies are of one size, and the command lists them again in seconds.
        del record["boards"]
    else:
        # The run is finished, so all the time of this command is the audit's.
        record = job.prove(*words, "--audit", 1000)
    job.save_term(record)


def certify(job: Job) -> None:
    name = job.certificate
    record = job.prove(name, "--engine", "search", "--certify", *["--all"] * job.options.all)
    if job.options.all:
        listed = json.loads((RESULTS / f"n{job.n:02}.json").read_text())["boards"]
        if [board["queens"] for board in record.pop("boards")] != [
                board["queens"] for board in listed]:
            raise SystemExit(f"{name} does not list the boards that the plain search recorded")
    _, record["verify_cpu_seconds"] = job.call("queensat", "verify", name, "--quiet",
                                               *job.options.jobs, "--export", f"{name}.cert")
    data = (job.options.runs / f"{name}.cert").read_bytes()
    packed = lzma.compress(data)
    record["certificate"] = {"bytes": len(data), "xz_bytes": len(packed),
                             "sha256": hashlib.sha256(data).hexdigest()}
    job.save(RESULTS / "certificates" / f"{name}.json", record)
    (RESULTS / "certificates" / f"{name}.cert.xz").write_bytes(packed)


def formal(job: Job) -> None:
    """Follows `certify`, whose export is still among the runs."""
    name = job.certificate
    path = RESULTS / "certificates" / f"{name}.json"
    record = json.loads(path.read_text())
    digest = hashlib.sha256((job.options.runs / f"{name}.cert").read_bytes()).hexdigest()
    output, seconds = job.call("queensat-formal", f"{name}.cert")
    line = f"s VERIFIED {job.problem} n={job.n} k={record['k']}"
    line += "" if job.options.peaceable else f" free={record['free']}"
    if job.options.all:
        line = f"s VERIFIED optima n={job.n} k={record['k']} basic={record['basic']}"
        record["count_evidence"] = "formal"
    if line not in output.splitlines() or digest != record["certificate"]["sha256"]:
        raise SystemExit(f"{name}.cert is not the certificate of {path}")
    job.save(path, {**record, "evidence": "formal", "formal_cpu_seconds": seconds,
                    "formal_machine": job.options.machine, "formal_line": line})


def aggressor(job: Job) -> None:
    army = json.loads((RESULTS / "peaceable" / f"n{job.n:02}.json").read_text())["k"]
    record = job.prove(f"aggressor{job.n}", "-k", army, "--engine", "search", "--certify")
    job.save(RESULTS / "aggressor" / f"n{job.n:02}.json", record)


def sat(job: Job) -> None:
    folder, checker = f"run{job.n}", job.options.checker
    record = job.prove(folder, "--engine", "sat",
                       *(["--discard-proofs", "--checker", checker] if checker else []))
    record["plan_sha256"] = hashlib.sha256(
        (job.options.runs / folder / "plan.json").read_bytes()).hexdigest()
    if not checker:
        _, record["verify_cpu_seconds"] = job.call("queensat", "verify", folder, "--quiet")
    job.save(RESULTS / "certified" / f"n{job.n:02}.json", record)


def row(job: Job) -> None:
    output, _ = job.call("queensat", "prove", job.n, "-k", "all", "--engine", "search", "--certify",
                         "-o", "table", "--json", "--quiet")
    (RESULTS / "table").mkdir(exist_ok=True)
    machine = {"machine": job.options.machine}
    entries = (json.dumps(entry if "derived_by" in entry else entry | machine,
                          separators=(",", ":")) for entry in json.loads(output))
    (RESULTS / "table" / f"n{job.n:02}.json").write_text("[" + ",\n".join(entries) + "]\n")


KINDS: dict[str, Callable[[Job], None]] = {
    kind.__name__: kind for kind in (find, value, optima, certify, formal, aggressor, sat, row)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS, help="as results/README.md describes")
    parser.add_argument("n", type=int, nargs="+")
    parser.add_argument("--peaceable", action="store_true")
    parser.add_argument("--all", action="store_true", help="for certify and formal: the list")
    parser.add_argument("--jobs", type=lambda count: ["--jobs", int(count)], default=[])
    parser.add_argument("--runs", type=Path, required=True, help="the folder for the run folders")
    parser.add_argument("--machine", required=True, help="a description to record")
    parser.add_argument("--programs", type=Path, default=ROOT / "build", help="their folder")
    parser.add_argument("--checker", help="for sat: use this checker too, and discard the proofs")
    options = parser.parse_args()
    options.runs.mkdir(exist_ok=True)
    for n in options.n:
        KINDS[options.kind](Job(options, n))


if __name__ == "__main__":
    main()
