#!/usr/bin/env python3
"""Rewrites the tables and b-files of results/ from its records, and keeps the shipped certificates
within their budget."""
import json
import re
from pathlib import Path
from typing import Any, Iterable, Optional

RESULTS = Path(__file__).resolve().parents[1] / "results"
SHIPPED_BYTES = 20_000_000
LARGEST_SHIPPED_LIST = 18
MARKS = {"AMD EPYC (Zen 3)": "", "AMD EPYC (Zen 4)": "‡", "AMD EPYC (Zen 5)": "†"}

TRUSTED = {
    "formal": "One page of definitions, and [Lean](../docs/formal.md)",
    "certified": "Six [rules](../docs/certificates.md) proved on paper, and a short checker in C",
    "exhaustive": "The code of [the search](../docs/search.md)",
    "lower-bound": "Nothing, but only the board is claimed: a better one may exist"}

Record = dict[str, Any]


def load(folder: str, pattern: str = "n*.json") -> dict[int, Record]:
    records = (json.loads(path.read_text()) for path in sorted((RESULTS / folder).glob(pattern)))
    return {record["n"]: record for record in records}


def seconds(value: Optional[float]) -> str:
    return "" if value is None else f"{value:,.0f}" if value >= 10 else f"{value:.2f}"


def cost(record: Record, key: str) -> str:
    """With the mark that results/README.md gives to the record's machine."""
    if key not in record:
        return ""
    machine = record.get(key.replace("cpu_seconds", "machine"), record["machine"])
    return seconds(record[key]) + MARKS[machine.split(",")[0]]


def set_rows(page: str, heading: str, rows: Iterable[Iterable[object]]) -> None:
    """Replaces the rows of the first table after the heading."""
    path = RESULTS / page
    body = "".join("| " + " | ".join(map(str, row)) + " |\n" for row in rows)
    pattern = rf"(^#+ {re.escape(heading)}\n.*?^\|-[^\n]*\n)(\|[^\n]*\n)*"
    path.write_text(re.sub(pattern, lambda match: match[1] + body, path.read_text(), 1,
                           re.MULTILINE | re.DOTALL))


def write_b_file(name: str, records: dict[int, Record], key: str) -> None:
    (RESULTS / name).write_text("".join(f"{n} {record[key]}\n" for n, record in records.items()
                                        if key in record and record["evidence"] != "lower-bound"))


def drop_large_certificates() -> None:
    """A list has its value's certificate beside it, so only the small lists are shipped."""
    sizes = []
    for path in (RESULTS / "certificates").glob("*.json"):
        record = json.loads(path.read_text())
        if "basic" in record and record["n"] > LARGEST_SHIPPED_LIST:
            path.with_suffix(".cert.xz").unlink(missing_ok=True)
        else:
            sizes.append((record["certificate"]["xz_bytes"], path))
    total = 0
    for size, path in sorted(sizes):
        total += size
        if total > SHIPPED_BYTES:
            path.with_suffix(".cert.xz").unlink(missing_ok=True)


def proof_cells(name: str, proof: Record) -> list[str]:
    """The costs of a certificate, and its size with a link if it is shipped."""
    size = f"{proof['certificate']['xz_bytes'] / 1000:,.1f}" if proof else ""
    if (RESULTS / f"{name}.cert.xz").exists():
        size = f"[{size}]({name}.cert.xz)"
    return [*(cost(proof, key + "cpu_seconds") for key in ("", "verify_", "formal_")), size]


def term(problem: str, folder: str, record: Record, proof: Record) -> list[object]:
    n = record["n"]
    name = f"certificates/{problem}-{n:02}"
    evidence = f"[{proof['evidence']}]({name}.json)" if proof else record["evidence"]
    searched = record["evidence"] != "lower-bound"
    return [f"[{n}]({folder}n{n:02}.json)", record.get("free", record["k"]), evidence,
            record.get("basic", ""), cost(record, "cpu_seconds") if searched else "",
            *proof_cells(name, proof)]


def list_row(proof: Record) -> list[object]:
    name = f"certificates/optima-{proof['n']:02}"
    return [proof["n"], proof["basic"], proof["total"], f"[{proof['count_evidence']}]({name}.json)",
            *proof_cells(name, proof)]


def aggressor_row(record: Record) -> list[object]:
    n = record["n"]
    return [f"[{n}](aggressor/n{n:02}.json)", record["k"], record["free"], record["evidence"],
            cost(record, "cpu_seconds")]


def sat_row(record: Record) -> list[object]:
    n = record["n"]
    return [f"[{n}](n{n:02}.json)", record["free"], f"{record['cubes_total']:,}",
            f"{record['summary']['conflicts']:,}", seconds(record["cpu_seconds"]),
            "discarded" if "checker" in record else f"{record.get('proof_bytes', 0) / 1e6:,.1f}",
            seconds(record.get("verify_cpu_seconds"))]


def table_rows() -> Iterable[list[object]]:
    for path in sorted((RESULTS / "table").glob("n*.json")):
        entries = json.loads(path.read_text())
        values = [entry["free"] for entry in entries if entry["k"] <= entry["free"] + 1]
        yield [f"[{entries[0]['n']}](table/{path.name})", ", ".join(map(str, values)),
               sum("derived_by" not in entry for entry in entries),
               seconds(sum(entry["cpu_seconds"] for entry in entries))]


def evidence_rows() -> Iterable[list[object]]:
    """For each word, the N up to which every record has it or a stronger one."""
    def words(records: dict[int, Record], key: str = "evidence") -> set[tuple[int, str]]:
        return {(n, record[key]) for n, record in records.items() if key in record}

    columns = [words(load("")) | words(load("certificates", "nondom-*.json")),
               {(n, "exhaustive") for n, _ in words(load(""), "basic")}
               | words(load("certificates", "optima-*.json"), "count_evidence"),
               words(load("peaceable")) | words(load("certificates", "peaceable-*.json")),
               {(n, "exhaustive") for n, _ in words(load("peaceable"), "basic")},
               words(load("aggressor"))]
    reached = [0] * len(columns)
    for rank, (word, trusted) in enumerate(TRUSTED.items()):
        strong, earlier = list(TRUSTED)[:rank + 1], list(reached)
        for at, column in enumerate(columns):
            while any((reached[at] + 1, each) in column for each in strong):
                reached[at] += 1
        yield [f"`{word}`", trusted, *(n if n > old else "" for n, old in zip(reached, earlier))]


def main() -> None:
    drop_large_certificates()
    set_rows("README.md", "Results", evidence_rows())
    for heading, problem, folder, key, values, counts in (
            ("U(N)", "nondom", "", "free", "b001366.txt", "b019317.txt"),
            ("Peaceable armies", "peaceable", "peaceable/", "k", "b250000.txt", "b260680.txt")):
        records, proofs = load(folder), load("certificates", f"{problem}-*.json")
        set_rows("README.md", heading, (term(problem, folder, record, proofs.get(n, {}))
                                        for n, record in records.items()))
        write_b_file(values, records, key)
        write_b_file(counts, records, "basic")
    set_rows("README.md", "Certified lists of optima",
             map(list_row, load("certificates", "optima-*.json").values()))
    set_rows("README.md", "The largest aggressor", map(aggressor_row, load("aggressor").values()))
    write_b_file("b308632.txt", {n: record if record["k"] else {**record, "free": 0}
                                 for n, record in load("aggressor").items()}, "free")
    set_rows("README.md", "U(N, K)", table_rows())
    set_rows("certified/README.md", "SAT certificates", map(sat_row, load("certified").values()))


if __name__ == "__main__":
    main()
