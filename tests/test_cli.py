"""The command line: output, exit codes and mistakes."""

import json
import os
import pty
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from smtjugs import register_engine
from smtjugs.views import data

COMMAND = [sys.executable, "-m", "smtjugs"]
HARD = ["10007", "21013", "33331", "47059", "--goal", "5000,7000,_,_", "--engine", "smt-plain"]


def on_a_terminal(words, until=None, **environment):
    """What a command shows on a terminal, and its exit code. Ctrl-C is pressed at `until`."""
    ours, theirs = pty.openpty()
    settings = {
        **os.environ,
        "TERM": "xterm",
        "NO_COLOR": "",
        "COLUMNS": "80",
        "PYTHONIOENCODING": "utf-8",
    }
    process = subprocess.Popen(
        [*COMMAND, *words],
        stdout=theirs,
        stderr=theirs,
        env=settings | environment,
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(ours, 4096):
            shown += chunk
            if until and until in shown:
                process.send_signal(signal.SIGINT)
                until = None
    os.close(ours)
    return shown.decode(), process.wait()


def test_json(cli):
    code, out, err = cli("3 5 4 --json")
    answer = json.loads(out)
    assert (code, err) == (0, "")
    assert [answer[key] for key in ("status", "engine", "length", "cost", "lower_bound")] == [
        "optimal",
        "smt",
        6,
        6,
        6,
    ]
    assert answer["moves"][0] == {"move": "fill:B", "levels": [0, 5]}


@pytest.mark.parametrize(
    ("line", "code", "length"),
    [
        ("3 5 4 --forbid fill:B", 0, 8),
        ("3 5 --forbid 'fill B' 4", 0, 8),
        ("8 5 3 --closed --goal 4,4,0", 0, 7),
        ("10 10 5 4 --closed --start 10,10,0,0 --goal _,_,3,3", 0, 11),
        ("3L 5L 4L", 0, 6),
        ("3 gallons, 5 gallons, 4 gallons", 0, 6),
        ("3 5 4 --limit fill=1", 1, None),
        ("2 4 3", 1, None),
        ("3 5 4 --max-moves 2", 3, None),
    ],
)
def test_exit_codes(cli, line, code, length):
    got, out, _ = cli(f"{line} --json")
    assert (got, json.loads(out)["length"]) == (code, length)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "give the capacities"),
        ("3", "amount wanted"),
        ("3,5 4", "comma"),
        ("3L 5gal 4L", "mixed units"),
        ("3 -5 4", "negative"),
        ("3 five 4", "not a number"),
        ("1 " * 28, "1 to 26 jugs"),
        (f"3 {10**200} 4", "200 digits"),
        ("3 5 4 --start 4,0", "starts with 4"),
        ("3 5 4 --start 1", "each of the 2 jugs"),
        ("3 5 4 --limit fill", "a pattern and a count"),
        ("3 5 --goal A==1 --goal B==1", "twice"),
        ("3 5 4 --engine z4", "no engine"),
        ("3 5 4 --timeout 0", "positive"),
        ("3 5 4 --max-moves -1", "whole number"),
        ("3 5 4 --all --minimize water", "fewest moves"),
        ("3 5 4 --engine bezout --closed", "needs a tap"),
        ("3 5 4 --svg nowhere/plan.svg", "no directory"),
        ("3 5 4 --svg puzzle.toml", "must end in .svg"),
        ("chek 3 5 4", "for check"),
        ("3 5 4 --colour", "unrecognized"),
        ("missing.toml", "can't read"),
        ("export 3 5 4 --format smt2", "--horizon"),
        ("generate --jugs 0 --moves 3", "jugs"),
        ("compare", "--family"),
        ("compare --family closed --engines no.such:engine", "can't load"),
    ],
    ids=lambda value: value[:30],
)
def test_mistakes_get_one_line(cli, line, cause):
    code, out, err = cli(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_long_plans_are_printed_only_in_full(cli):
    assert json.loads(cli("99991 100003 50000 --json")[1])["moves"] is None
    answer = json.loads(cli("99991 100003 50000 --json --full")[1])
    assert len(answer["moves"]) == answer["length"] > 10_000
    assert "more moves: --full" in cli("99991 100003 50000")[1]


def test_all_plans(cli, monkeypatch):
    answer = json.loads(cli("1 2 --goal total==3 --all --json")[1])
    assert (answer["count"], answer["plans"]) == (2, [["fill:A", "fill:B"], ["fill:B", "fill:A"]])
    monkeypatch.setattr(data, "MOST_LISTED_MOVES", 3)
    assert json.loads(cli("1 2 --goal total==3 --all --json")[1])["plans"] is None


def test_options_add_to_a_file(cli):
    Path("p.toml").write_text("capacities = [3, 5]\ntarget = 4\n[limit]\n'fill:B' = 0")
    assert json.loads(cli("p.toml --json")[1])["length"] == 8
    assert cli("p.toml --limit fill:A=2")[0] == 1
    assert json.loads(cli("p.toml --goal A==3 --json")[1])["length"] == 1


def test_what_generate_prints_can_be_solved(cli):
    _, puzzles, _ = cli("generate --jugs 3 --moves 9 --count 3")
    code, out, _ = cli("- --json", stdin=puzzles)
    assert (code, [json.loads(line)["length"] for line in out.splitlines()]) == (0, [9, 9, 9])


def test_a_closed_pipe_is_silent():
    words = ["1", "1000000000", "500000000", "--full"]
    with subprocess.Popen(
        [*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("3 5 4 2>&-", 0),
        ("3 5 4 >&-", 0),
        ("2 4 3 >&- 2>&- <&-", 1),
        ("3 five 2>&-", 2),
        ("- <&-", 2),
        ("check 3 5 4 --plan - <&-", 2),
        ("3 5 4 1</dev/null", 2),
        ("3 five 2</dev/null", 2),
    ],
)
def test_a_closed_stream_is_no_verdict(line, code):
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (code, False)


def test_a_fault_of_the_program_is_no_verdict(cli):
    register_engine("faulty", lambda puzzle, run: 1 / 0)
    assert cli("3 5 4 --engine faulty")[0] == 70


def test_a_narrow_encoding_keeps_the_meaning():
    keys = {"capacities": [3, 5], "goal": "B≠0 and A≤1−0", "id": "é½"}
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    shown = subprocess.check_output(
        [*COMMAND, "-"], input=json.dumps(keys).encode(), env=environment
    )
    assert shown.startswith(rb"Id: e\xbd. Jugs: A 3, B 5. Goal: B!=0 and A<=1-0.")


@pytest.mark.parametrize("place", ["z3.z3.Z3_dec_ref", "z3.z3.Z3_mk_eq"])
def test_ctrl_c_pressed_twice_inside_z3_ends_an_export(place):
    program = f"""
import signal, sys, z3
from smtjugs.cli.main import main
def press(*arguments, usual={place}):
    signal.raise_signal(signal.SIGINT)
    signal.raise_signal(signal.SIGINT)
    return usual(*arguments)
{place} = press
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.argv[1:] = "export 3 5 4 --format smt2 --horizon 5".split()
main()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "smtjugs: Interrupted.\n")


def test_a_terminal_gets_bars_that_fit():
    shown, _ = on_a_terminal(["3", "5", "4"])
    assert "█" in shown
    assert "\x1b[" in shown
    shown, _ = on_a_terminal(
        ["3", "5", "4", "--engine=bezout"], NO_COLOR="1", PYTHONIOENCODING="ascii", COLUMNS="32"
    )
    assert shown.isascii()
    assert "\x1b" not in shown
    assert "   6  pour:B:A  3 ###  4 ####.\r\n" in shown
    assert "Bezout" in shown


def test_progress_then_ctrl_c():
    shown, code = on_a_terminal(HARD, until=b"smt-plain: horizon")
    assert code == 130
    assert "Interrupted. No plan has fewer than" in shown
    assert "Traceback" not in shown
