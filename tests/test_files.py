"""No command destroys what it didn't write, and no failure loses the answer."""

import errno
import json
import os
from pathlib import Path

import pytest

import smtjugs
from smtjugs import Puzzle, solve, write_certificate

WRITERS = {
    "plan.svg": "3 5 {} --svg plan.svg",
    "out/domain.pddl": "export 3 5 {} --format pddl --out out",
    "out/problem.pddl": "export 3 5 {} --format pddl --out out",
    "out/plan.txt": "3 5 {} --certificate out",
    "times.png": "compare --family closed --count {} --engines bfs --plot times.png",
    "times.pdf": "compare --family closed --count {} --engines bfs --plot times.pdf",
}


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", WRITERS)
def test_another_file_of_that_name_is_left_alone(cli, name):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("mine")
    code, _, err = cli(WRITERS[name].format(1))
    assert (code, contents()) == (2, {Path(name): b"mine"})
    assert name in err


@pytest.mark.parametrize("name", WRITERS)
def test_its_own_files_are_replaced_whole_or_not_at_all(cli, monkeypatch, name):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    assert cli(WRITERS[name].format(1))[0] == 0
    before = contents()
    with monkeypatch.context() as failing:
        failing.setattr(os, "fsync", full_disk)
        code, _, err = cli(WRITERS[name].format(2))
    assert (code, contents()) == (2, before)
    assert "No space left" in err
    assert cli(WRITERS[name].format(2))[0] == 0
    assert Path(name).read_bytes() != before[Path(name)]


def test_an_edited_export_is_the_users(cli):
    cli("export 3 5 4 --format pddl --out .")
    edited = Path("domain.pddl").read_text().replace("fill-a", "top-up")
    Path("domain.pddl").write_text(edited)
    assert cli("export 3 5 4 --format pddl --out .")[0] == 2
    assert Path("domain.pddl").read_text() == edited


def test_a_file_added_beside_a_certificate_stays(tmp_path):
    unsolvable = solve(Puzzle((2, 4), 3))
    write_certificate(unsolvable, tmp_path)
    (tmp_path / "plan.txt").write_text("mine")
    write_certificate(unsolvable, tmp_path)
    assert (tmp_path / "plan.txt").read_text() == "mine"


def test_a_link_and_a_mode_survive(cli):
    cli("3 5 4 --svg real.svg")
    Path("real.svg").chmod(0o600)
    Path("link.svg").symlink_to("real.svg")
    assert cli("3 5 1 --svg link.svg")[0] == 0
    assert "Goal: 1" in Path("real.svg").read_text()
    assert Path("real.svg").stat().st_mode & 0o777 == 0o600


def test_the_answer_outlives_a_failing_file(cli):
    Path("plan.svg").mkdir()
    Path("taken").write_text("mine")
    code, out, err = cli("3 5 4 --svg plan.svg --certificate taken --json")
    assert (code, json.loads(out)["length"]) == (2, 6)
    assert "plan.svg" in err
    assert "taken" in err


def test_the_answer_outlives_ctrl_c_during_a_file(cli, monkeypatch):
    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setitem(vars(smtjugs), "write_certificate", press_ctrl_c)
    code, out, err = cli("3 5 4 --certificate proof")
    assert (code, err) == (130, "smtjugs: Interrupted before proof was written.\n")
    assert "optimal: 6 moves" in out
