#!/usr/bin/env python3
"""Rewrites the tables and b-files of results/ from its records, and keeps the shipped certificates
within their budget."""
import json
import re
from pathlib import Path
from typing import Any, Iterable, Optional

RESULTS = Path(__file__).resolve().parents[1] / "results"
SHIPPED_BYTES = 20_000_000

Record = dict[str, Any]


def load(folder: str, pattern: str = "n*.json") -> dict[int, Record]:
    records = (json.loads(path.read_text()) for path in sorted((RESULTS / folder).glob(pattern)))
    return {record["n"]: record for record in records}


def seconds(value: Optional[float]) -> str:
    return "" if value is None else f"{value:,.0f}" if value >= 10 else f"{value:.2f}"


def cost(record: Record, key: str) -> str:
    """Marked if it is from the faster of the two machines that results/README.md names."""
    marked = key in record and "Zen 5" in record["machine"]
    return seconds(record.get(key)) + ("†" if marked else "")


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
    sizes = sorted((json.loads(path.read_text())["certificate"]["xz_bytes"], path)
                   for path in (RESULTS / "certificates").glob("*.json"))
    total = 0
    for size, path in sizes:
        total += size
        if total > SHIPPED_BYTES:
            path.with_suffix(".cert.xz").unlink(missing_ok=True)


def term(problem: str, folder: str, record: Record, proof: Record) -> list[object]:
    n, size = record["n"], ""
    name = f"certificates/{problem}-{n:02}"
    evidence = f"[{proof['evidence']}]({name}.json)" if proof else record["evidence"]
    if proof:
        size = f"{proof['certificate']['xz_bytes'] / 1000:,.1f}"
        size = f"[{size}]({name}.cert.xz)" if (RESULTS / f"{name}.cert.xz").exists() else size
    searched = record["evidence"] != "lower-bound"
    costs = [cost(proof, key + "cpu_seconds") for key in ("", "verify_", "formal_")]
    return [f"[{n}]({folder}n{n:02}.json)", record.get("free", record["k"]), evidence,
            record.get("basic", ""), cost(record, "cpu_seconds") if searched else "", *costs, size]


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


def main() -> None:
    drop_large_certificates()
    for heading, problem, folder, key, values, counts in (
            ("U(N)", "nondom", "", "free", "b001366.txt", "b019317.txt"),
            ("Peaceable armies", "peaceable", "peaceable/", "k", "b250000.txt", "b260680.txt")):
        records, proofs = load(folder), load("certificates", f"{problem}-*.json")
        set_rows("README.md", heading, (term(problem, folder, record, proofs.get(n, {}))
                                        for n, record in records.items()))
        write_b_file(values, records, key)
        write_b_file(counts, records, "basic")
    set_rows("README.md", "U(N, K)", table_rows())
    set_rows("certified/README.md", "SAT certificates", map(sat_row, load("certified").values()))


if __name__ == "__main__":
    main()
