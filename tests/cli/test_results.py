"""Every board and figure in results/ is checked against the definition."""
import hashlib
import json
import lzma
import re
import shutil
import subprocess
import sys
from math import comb
from pathlib import Path

import pytest

import certificates
from conftest import ROOT, free_squares, run, run_json
from published import ARMIES, ARMY_CLASSES, BASIC, EIGHT_BY_EIGHT, MOST_FREE
from squares import classes, images

RESULTS = ROOT / "results"
STRENGTH = ["lower-bound", "exhaustive", "certified", "formal"]


def load(pattern):
    """By N."""
    records = [json.loads(path.read_text()) for path in sorted(RESULTS.glob(pattern))]
    return {record["n"]: record for record in records}


def army(n, queens):
    squares = {tuple(queen) for queen in queens}
    assert len(squares) == len(queens)
    assert all(1 <= coordinate <= n for square in squares for coordinate in square)
    return squares


@pytest.mark.parametrize("pattern", ["n*.json", "certificates/nondom-*.json", "certified/n*.json"])
def test_every_board_is_valid_and_the_routes_agree(pattern):
    searched = load("n*.json")
    for n, result in load(pattern).items():
        assert (result["version"], result["k"]) == (1, n)
        assert result["free"] == MOST_FREE.get(n, searched[n]["free"])
        assert result["command"].split()[2] == str(n) and result["cpu_seconds"] >= 0
        for board in [result, *result.get("boards", [])]:
            assert len(army(n, board["queens"])) == n
            assert len(free_squares(n, board["queens"])) == board["free"] == result["free"]


@pytest.mark.parametrize("pattern", ["peaceable/n*.json", "certificates/peaceable-*.json"])
def test_all_armies_are_at_peace_and_the_routes_agree(pattern):
    searched = load("peaceable/n*.json")
    for n, result in load(pattern).items():
        white, black = army(n, result["queens"]), army(n, result["black"])
        assert len(white) == len(black) == result["k"] == ARMIES.get(n, searched[n]["k"])
        assert black <= free_squares(n, white)
        assert searched[n].get("basic") == ARMY_CLASSES.get(n, searched[n].get("basic"))


@pytest.mark.parametrize("pattern, evidence, last", [
    ("certificates/nondom-*.json", "formal", 36), ("certificates/nondom-*.json", "certified", 38),
    ("n*.json", "exhaustive", 45), ("certified/n*.json", "certified", 16),
    ("certificates/optima-*.json", "formal", 26), ("aggressor/n*.json", "certified", 24),
    ("certificates/optima-*.json", "certified", 30),
    ("certificates/peaceable-*.json", "formal", 27),
    ("peaceable/n*.json", "exhaustive", 30)])
def test_the_evidence_has_no_gaps(pattern, evidence, last):
    records = load(pattern)
    for n in range(1, last + 1):
        assert records[n]["evidence"] in STRENGTH[STRENGTH.index(evidence):]
        assert records[n]["cubes_done"] == records[n]["cubes_total"]


def test_the_lists_of_optima_are_complete():
    for n, result in load("n*.json").items():
        assert result["evidence"] == ("exhaustive" if "boards" in result else "lower-bound")
        if "boards" not in result:
            continue
        boards, summary = classes(result), result["summary"]
        assert len(set(boards)) == len(boards) == result["basic"] == BASIC.get(n, len(boards))
        assert result["total"] == sum(len(set(images(n, board))) for board in boards)
        assert sum(int(summary[key]) for key in ("skipped", "pruned", "visited")) == sum(
            comb(n, rows) * comb(n, columns) for columns in range(n + 1)
            for rows in range(columns + 1)
            if rows * columns >= n and (n - rows) * (n - columns) >= result["free"])
        assert result["audit"]["controls"] == result["basic"]
        assert result["audit"]["refuted"] == 1000 or n < 10


def test_the_certified_lists_have_the_counts_of_the_search():
    searched = load("n*.json")
    for n, result in load("certificates/optima-*.json").items():
        assert result["count_evidence"] == result["evidence"] in ("certified", "formal")
        for key in "free", "basic", "total":
            assert result[key] == searched[n][key]
        if "formal_line" in result:
            assert result["formal_line"] == f"s VERIFIED optima n={n} k={n} basic={result['basic']}"


def test_the_largest_aggressor_faces_the_largest_army():
    armies, records = load("peaceable/n*.json"), load("aggressor/n*.json")
    for n, result in records.items():
        assert len(army(n, result["queens"])) == result["k"] == armies[n]["k"]
        assert len(free_squares(n, result["queens"])) == result["free"] >= result["k"]
        if 3 <= n <= 16:
            row = json.loads((RESULTS / "table" / f"n{n:02}.json").read_text())
            assert result["free"] == row[result["k"] - 1]["free"]
    terms = (RESULTS / "b308632.txt").read_text().split()[1::2]
    assert terms[:11] == "0 0 2 3 4 6 7 10 12 15 19".split() and len(terms) == len(records)


def test_the_shipped_certificates_are_those_recorded():
    shipped = list(RESULTS.glob("certificates/*.cert.xz"))
    assert 0 < sum(path.stat().st_size for path in shipped) <= 20_000_000
    for path in shipped:
        record = json.loads(path.with_name(path.name.replace(".cert.xz", ".json")).read_text())
        data = lzma.decompress(path.read_bytes())
        assert hashlib.sha256(data).hexdigest() == record["certificate"]["sha256"]
        claim = [1, record["n"], record["k"]] if "black" in record else [
            0, record["n"], record["k"], record["free"]]
        opening = certificates.LIST_OPENING if "basic" in record else certificates.OPENING
        assert data.startswith(opening + certificates.encode(claim))
        if "basic" in record:
            n, listed = record["n"], certificates.read(data, opaque=True).boards
            boards = [{"queens": [[x + 1, y + 1] for square in board
                                  for x, y in [divmod(square, n)]]} for board in listed]
            assert sorted(classes({"n": n, "boards": boards})) == sorted(
                classes(load(f"n{n:02}.json")[n]))


@pytest.mark.parametrize("name", ["nondom-19", "peaceable-14", "optima-12"])
def test_a_certificate_made_again_has_its_recorded_checksum(name):
    """The checksums of those that are not shipped are of use only while this holds."""
    record = json.loads((RESULTS / "certificates" / f"{name}.json").read_text())
    run(*record["command"].split()[1:])
    run("verify", name, "--export", "again.cert")
    digest = hashlib.sha256(Path("again.cert").read_bytes()).hexdigest()
    assert digest == record["certificate"]["sha256"]


@pytest.mark.parametrize("n", range(1, 17))
def test_a_row_of_the_table_is_valid_and_its_own_dual(n):
    entries = json.loads((RESULTS / "table" / f"n{n:02}.json").read_text())
    assert [entry["k"] for entry in entries] == list(range(1, n * n + 1))
    values = [entry["free"] for entry in entries]
    for entry in entries:
        assert entry["evidence"] == "certified" and len(army(n, entry["queens"])) == entry["k"]
        assert len(free_squares(n, entry["queens"])) == entry["free"]
        assert entry["free"] == sum(value >= entry["k"] for value in values)
    assert values[n - 1] == MOST_FREE[n] and (n != 8 or values[:17] == EIGHT_BY_EIGHT)


def test_the_tables_and_b_files_are_those_of_the_records():
    shutil.copytree(RESULTS, "results")
    shutil.copytree(ROOT / "scripts", "scripts")
    subprocess.run([sys.executable, "scripts/tabulate_results.py"], check=True)
    for path in [*RESULTS.rglob("README.md"), *RESULTS.glob("b*.txt")]:
        assert path.read_text() == Path("results", path.relative_to(RESULTS)).read_text()
    for name, published in (("b001366.txt", MOST_FREE), ("b019317.txt", BASIC),
                            ("b250000.txt", ARMIES), ("b260680.txt", ARMY_CLASSES)):
        terms = "".join(f"{n} {value}\n" for n, value in published.items())
        assert (RESULTS / name).read_text().startswith(terms)


@pytest.mark.parametrize("n", [*range(1, 15), 19,
                               *(pytest.param(n, marks=pytest.mark.slow) for n in range(20, 25))])
def test_the_program_lists_the_stored_boards(n):
    listed = run_json("prove", n, "--engine", "search", "--all")
    assert classes(listed) == classes(load(f"n{n:02}.json")[n])


def test_the_readme_gives_the_figures_of_the_records():
    readme = (ROOT / "README.md").read_text()
    rows = {row.split("|")[1].strip(): [int(cell) for cell in re.findall(r"\d+", row)]
            for row in re.findall(r"^\| (?:N|U\(N\)|Armies) \|.*", readme, re.M)}
    settled = {name: {n: record[key] for n, record in load(pattern).items()
                      if record["evidence"] != "lower-bound"}
               for name, pattern, key in (("U(N)", "n*.json", "free"),
                                          ("Armies", "peaceable/n*.json", "k"))}
    for name, values in settled.items():
        assert rows[name] == [values[n] for n in range(rows["N"][0], max(values) + 1)]
    proved = load("certificates/nondom-*.json")
    formal = max(n for n, record in proved.items() if record["evidence"] == "formal")
    shipped = next(n for n in range(1, 99)
                   if not (RESULTS / "certificates" / f"nondom-{n + 1:02}.cert.xz").exists())
    text = " ".join(readme.split())
    for claim in (f"settled to N = {max(settled['U(N)'])} and certified to N = {max(proved)},",
                  f"the certificates to N = {formal}.", f"above N = {shipped} are not shipped",
                  f"optima are certified to N = {max(load('certificates/optima-*.json'))}.",
                  f"are settled to N = {max(settled['Armies'])}."):
        assert claim in text
