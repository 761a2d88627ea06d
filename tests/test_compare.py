"""Sweeps: isolation, the record, resuming, and executors."""

import csv
import json
import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from smtjugs import Disagreement, Puzzle, PuzzleError, compare, family, register_engine
from smtjugs.tools.compare.families import FAMILIES

PUZZLES = [Puzzle((3, 5), 4), Puzzle((2, 4), 3), Puzzle((3, 5), 4, forbid="fill:B")]


def test_rows_hold_the_figures():
    smt, bfs, bezout = compare(PUZZLES[2:], ["smt-plain", "bfs", "bezout"], timeout=60, jobs=2)
    assert (smt.status, smt.length, bfs.length, bezout.status) == ("optimal", 8, 8, "refused")
    assert [horizon["verdict"] for horizon in smt.horizons] == ["unsat"] * 8 + ["sat"]
    assert bfs.states > 8
    assert "z3" in smt.versions
    assert "z3" not in bfs.versions
    assert None not in (smt.seconds, smt.process_seconds, smt.peak_mb)


def test_libraries_are_loaded_before_the_clock_starts():
    # The start is a goal, so no engine has a need of its own for them.
    rows = compare([Puzzle((3, 5), 0)], ["smt/seed=1", "bfs"], timeout=60, jobs=2)
    assert ["numpy" in row.versions for row in rows] == [True, False]


def test_a_crash_or_a_hang_is_a_row():
    register_engine("crash", lambda puzzle, run: os.kill(os.getpid(), signal.SIGKILL))
    register_engine("raise", lambda puzzle, run: print("noise") or 1 / 0)
    register_engine("hang", lambda puzzle, run: time.sleep(600))
    rows = compare(PUZZLES[:1], ["crash", "raise"], timeout=60)
    assert [row.status for row in rows] == ["crash", "crash"]
    assert "ZeroDivisionError" in rows[1].reason
    assert compare(PUZZLES[:1], ["hang"], timeout=0.1)[0].status == "timeout"


def test_disagreement_is_an_error():
    register_engine("pessimist", lambda puzzle, run: run.unsolvable("No."))
    with pytest.raises(Disagreement, match="pessimist says unsolvable") as caught:
        compare(PUZZLES[:2], ["bfs", "pessimist"])
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (len(copy.rows), str(copy)) == (4, str(caught.value))


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_a_torn_record_resumes(tmp_path, name):
    out = tmp_path / name
    first = compare(PUZZLES, ["bfs"], out=out)
    out.write_bytes(out.read_bytes()[:-20])
    second = compare(PUZZLES, ["bfs"], out=out)
    assert second[:2] == first[:2]
    assert compare(PUZZLES, ["bfs"], out=out) == second
    assert len(out.read_text().splitlines()) == 3 + name.endswith("csv")


def test_a_killed_sweep_ends_with_each_row_once(tmp_path):
    out = tmp_path / "rows.jsonl"
    command = [sys.executable, "-m", "smtjugs", "compare", "--family", "two-jugs", "--count", "12"]
    command += ["--engines", "bfs", "--jobs", "2", "--out", str(out)]
    with subprocess.Popen(command) as process:
        while process.poll() is None and (not out.exists() or out.read_text().count("\n") < 4):
            time.sleep(0.01)
        process.kill()
    subprocess.run(command, check=True)
    stored = [json.loads(line)["puzzle"] for line in out.read_text().splitlines()]
    assert sorted(map(str, stored)) == sorted(str(p.to_dict()) for p in family("two-jugs", 12))


@pytest.mark.parametrize(
    "text", ["my notes", "a,b\n1,2\n", "\nnotes", "p", "{", '{"puzzle": {"capacities": [3]}}']
)
@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_other_files_are_left_alone(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(PuzzleError, match="other than"):
        compare(PUZZLES, ["bfs"], out=tmp_path / name)
    assert (tmp_path / name).read_text() == text


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_an_unended_line_is_kept_unless_it_is_half_a_row(tmp_path, name):
    out = tmp_path / name
    first = compare(PUZZLES[:1], ["bfs"], out=out)
    out.write_text(out.read_text().rstrip())
    assert compare(PUZZLES[:2], ["bfs"], out=out)[:1] == first
    out.write_text(text := out.read_text() + "my remark")
    with pytest.raises(PuzzleError, match="other than"):
        compare(PUZZLES, ["bfs"], out=out)
    assert out.read_text() == text


def test_a_stream_is_no_journal():
    with pytest.raises(PuzzleError, match="name a file"):
        compare(PUZZLES, ["bfs"], out="/dev/stdout")


def test_an_engine_in_the_current_directory_crashes_and_is_mended(tmp_path):
    def sweep(body):
        (tmp_path / "mine.py").write_text(f"import random\ndef engine(puzzle, run):\n  {body}")
        command = [sys.executable, "-B", "-m", "smtjugs", "compare", "--family=unsolvable"]
        command += ["--count=1", "--engines=mine:engine", "--out=rows.csv", "--format=jsonl"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        return done.returncode, json.loads(done.stdout)["status"]

    for stray in ("random", "numbers", "pickle"):
        (tmp_path / f"{stray}.py").write_text("raise SystemExit(9)")
    assert sweep("1 / 0") == (3, "crash")
    assert sweep("return run.unsolvable('No.')") == (0, "unsolvable")


def test_a_failing_sweep_spares_another(tmp_path):
    started, released = tmp_path / "started", tmp_path / "released"

    def waiting(puzzle, run):
        started.touch()
        while not released.exists():
            time.sleep(0.01)
        return run.undecided("Released")

    register_engine("waiting", waiting)
    with ThreadPoolExecutor() as pool:
        other = pool.submit(compare, PUZZLES[:1], ["waiting"], timeout=60)
        while not (started.exists() or other.done()):
            time.sleep(0.01)
        with pytest.raises(ZeroDivisionError):
            compare(PUZZLES, ["bfs"], progress=lambda *_: 1 / 0)
        released.touch()
    assert other.result()[0].status == "unknown"


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    register_engine("=1+1", lambda puzzle, run: run.undecided(" \t@sum(a1)"))
    rows = compare(PUZZLES[:1], ["=1+1"], out=tmp_path / "rows.csv")
    (stored,) = csv.DictReader((tmp_path / "rows.csv").read_text().splitlines())
    assert (stored["engine"], stored["reason"][:2]) == ("'=1+1", "'@")
    assert compare(PUZZLES[:1], ["=1+1"], out=tmp_path / "rows.csv")[0].seconds == rows[0].seconds


def test_generated_puzzles_are_compared_and_plotted(cli):
    Path("puzzles.jsonl").write_text(cli("generate --jugs 2 --moves 8 --count 2")[1])
    code, out, _ = cli("compare puzzles.jsonl --engines bfs,auto --plot times.svg")
    assert (code, out.count("|     8 |")) == (0, 2)
    assert "Time against length" in Path("times.svg").read_text()


@pytest.mark.parametrize("name", FAMILIES)
def test_families_are_seeded(name):
    assert family(name, 8, seed=1) == family(name, 8, seed=1) != family(name, 8, seed=2)
