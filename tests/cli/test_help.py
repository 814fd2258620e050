"""The command line itself: usage errors, and the help, man page and completion from its table."""
import re
import subprocess

import pytest
from conftest import ROOT, packaged, refuse, run

COMMANDS = sorted(path.stem[4:] for path in (ROOT / "src" / "command").glob("cmd_*.c"))


def completions(*words):
    script = run("--bash-completion").stdout + """
        COMP_WORDS=(queensat "$@"); COMP_CWORD=$#; _queensat; echo "${COMPREPLY[@]}" """
    return subprocess.run(["bash", "-c", script, "bash", *words], capture_output=True,
                          text=True).stdout.split()


@pytest.fixture(scope="module")
def man_page():
    done = subprocess.run([packaged("groff"), "-man", "-ww", "-Tascii", "-P-cbou"], text=True,
                          input=run("--man-page").stdout, capture_output=True, check=True)
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_help_man_page_and_completion_agree(command, man_page):
    text = run(command, "--help").stdout
    assert text == run("help", command).stdout
    assert f"queensat {command} " in text.partition("Examples:")[2]
    options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.M)
    section = re.search(rf"^   {command}\n(.*?)Examples:", man_page, re.M | re.S)[1]
    assert options and all(option in section for option in options)
    assert completions(command, "--") == options
    assert completions(command[:-1]) == [command]


def test_completion_knows_problems_and_choices():
    problems = refuse("encode", "x", 1, saying="from").stderr.split("from ")[1].strip().split(", ")
    assert completions("encode", "") == problems and problems[:3] == ["queens", "nondom", "card"]
    assert completions("solve", "") == [name for name in problems if name != "card"]
    assert completions("prove", "8", "--engine", "s") == ["sat", "search"]


def test_version_names_the_solvers():
    assert re.match(r"queensat \d.*cadical \S.*picosat \d", run("--version").stdout, re.S)
    assert f"version: {run('--version').stdout.split()[1]}\n" in (ROOT / "CITATION.cff").read_text()


@pytest.mark.parametrize("words, saying", [
    ("", "command is missing"), ("proof 8", "'proof' is not a command"), ("find", "usage"),
    ("find 8 9", "'9' is one word too many"), ("construct eight", "whole number"),
    ("find eight", "number, a range"),
    ("find -8", "negative"), ("find 8 --fast", "no option --fast"),
    ("find 8 --se 1", "no option --se"), ("find 8 -x", "no option -x"),
    ("find 8 --seed", "needs a value"), ("find 8 --json=yes", "takes no value"),
    ("find 8 -k 3 -k 4", "given twice"), ("find 8 --time-limit nan", "seconds"),
    ("find 8 --time-limit 5m", "seconds"), ("find 8 --jobs 0", "from 1 to")])
def test_bad_usage(words, saying):
    assert refuse(*words.split(), saying=saying).stdout == ""


def test_a_file_is_never_written_in_a_format_that_its_name_denies():
    refuse("count", 4, "--plot", "a.png", saying=".svg")
    refuse("show", "-", "--json", "-o", "a.svg", stdin="2 4 1 3", saying="contradicts")


def test_options_go_anywhere_and_in_any_spelling():
    assert run("find", "--seed=3", "-qk5", "--", 8).stdout == \
        run("find", 8, "-k", 5, "--seed", 3).stdout
