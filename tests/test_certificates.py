"""Certificates: what is written is verified, and what is changed is not."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from random_puzzles import random_puzzle, solvable_puzzles
from second_solver import cvc5_verdict

from smtjugs import Plan, Puzzle, PuzzleError, Run, Status, check, load_puzzle, solve, verify
from smtjugs import write_certificate as write
from smtjugs.tools.certificate import proofs, second_opinion
from smtjugs.tools.certificate.claims import Claim
from smtjugs.tools.certificate.frames import Frame
from smtjugs.tools.certificate.table_check import is_consistent, lemma_failures

STORED = Path(__file__).parent / "stored"
DIE_HARD = Puzzle((3, 5), 4)
BY_FLOOR = Puzzle((997, 1009), 500)
BY_TABLE = Puzzle((307, 211, 101), 150, forbid="fill:A")


@pytest.mark.parametrize(
    ("puzzle", "names"),
    [
        (DIE_HARD, "no-shorter-plan invariant"),
        (Puzzle((3, 5), 0), ""),
        (Puzzle((59, 11), 19, forbid="fill:A", first="fill:B"), "table"),
        (Puzzle((5, 4), goal="A == 2", minimize="volume"), "invariant"),
        (Puzzle((3, 5), 4, cost={"fill": "1/2"}, via=1, marks="B=2"), "invariant"),
        (Puzzle((131, 85, 142), 64, minimize="water"), "table"),
        (Puzzle((600, 1002), 301), "invariant"),
        (Puzzle((3000, 5001), goal="3,3"), "invariant"),
        (Puzzle((3, 5), 4, never="A == 0"), "invariant"),
        (
            Puzzle((6, 10), 7, nearest="either"),
            "no-shorter-plan invariant as-near-no-shorter-plan as-near-invariant nearer-invariant",
        ),
        (Puzzle((6, 10), 11, nearest="above"), "invariant"),
        (BY_FLOOR, "floor"),
        (Puzzle((997, 1009), goal="total == 1500"), "floor"),
        (Puzzle(("0.97", "1.09", "2.5"), goal="_,0,0.5", start=(0, "1.09", 0)), "floor"),
        (BY_TABLE, "table"),
        (Puzzle((614, 422, 202), 300, forbid="fill:A", never="100 < B < 104"), "table"),
    ],
    ids=repr,
)
def test_certificates_are_verified(tmp_path, puzzle, names):
    result = solve(puzzle)
    paths = write(result, tmp_path)
    assert [path.stem for path in paths] == names.split()
    assert all(f"\n{path.name}: " in (tmp_path / "certificate.txt").read_text() for path in paths)
    assert verify(tmp_path).verdict == "verified"
    if result.plan:
        assert check(
            load_puzzle(tmp_path / "puzzle.json"), (tmp_path / "plan.txt").read_text()
        ).valid


@pytest.mark.parametrize("method", [proofs._by_floor, proofs._by_table, proofs._few_states])
def test_each_kind_of_proof_holds_at_the_minimum_and_fails_past_it(method):
    proved = 0
    for puzzle, best in solvable_puzzles(20, 2, largest=7, jugs=(2, 2, 3), rules=0.12):
        for proof in method(Claim("", puzzle, best.length), Run(puzzle, "")):
            proved += 1
            assert cvc5_verdict(proof.script) == "unsat", puzzle
            if proof.data:
                table, space = json.loads(proof.data), puzzle.space
                assert [is_consistent(table, space, best.length + n) for n in (0, 1)] == [1, 0]
            elif method is proofs._by_floor and not puzzle.rules():
                frame = proofs.frames.by_ranking(Claim("", puzzle, best.length))
                longer = proofs.frames.by_ranking(Claim("", puzzle, best.length + 1))
                assert cvc5_verdict(proof.script.replace(frame.tail, longer.tail)) == "sat"
    assert proved >= 9


def test_unsolvable_puzzles_are_certified(tmp_path):
    drawn = (random_puzzle(Random(seed), largest=6, rules=0.3) for seed in range(16))
    results = [result for result in map(solve, drawn) if result.status is Status.UNSOLVABLE]
    assert len(results) > 4
    assert all(
        write(result, tmp_path) and verify(tmp_path).verdict == "verified" for result in results
    )


@pytest.mark.parametrize("puzzle", [DIE_HARD, BY_FLOOR, BY_TABLE], ids=["list", "floor", "table"])
def test_any_change_to_the_claim_is_rejected(tmp_path, puzzle):
    write(solve(puzzle), tmp_path)
    path = tmp_path / "puzzle.json"
    keys = json.loads(path.read_text())
    changes = [
        *({"minimum": other} for other in (keys["minimum"] - 1, keys["minimum"] + 1, "none", None)),
        {"target": keys["target"] - 1},
        {"target": keys["capacities"][0]},
        {"capacities": [*keys["capacities"], 1]},
        {"forbid": [*keys.get("forbid", []), "empty:B"]},
        {"never": ["total < 0"]},
        *([{"forbid": []}] if "forbid" in keys else []),
    ]
    for change in changes:
        path.write_text(json.dumps(keys | change))
        assert verify(tmp_path).verdict == "rejected", change


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("table.smt2", "(define-fun invariant", "(assert false)\n(define-fun invariant"),
        ("table.smt2", "(= A+ 0)", "(= A+ 1)"),
        ("table.json", '"distances":[[', '"distances":[[],['),
        ("table.json", '"edges":[[0,', '"edges":[["0",'),
        ("table.json", '"goal":[', '"goal":[[0,0,0],'),
        ("plan.txt", "fill:B", "fill:A"),
    ],
)
def test_a_changed_file_is_rejected(tmp_path, name, old, new):
    write(solve(BY_TABLE), tmp_path)
    text = (tmp_path / name).read_text()
    assert old in text
    (tmp_path / name).write_text(text.replace(old, new, 1))
    assert verify(tmp_path).verdict == "rejected"


def test_a_table_that_drops_an_edge_fails_its_lemma():
    claim = Claim("", Puzzle((13, 21), 4), solve(Puzzle((13, 21), 4)).length)
    (proof,) = proofs._by_table(claim, Run(claim.puzzle, ""))
    table = json.loads(proof.data)
    frame = proofs.frames.by_lemma(
        claim, lemma_failures(table | {"edges": table["edges"][1:]}, claim.space)
    )
    assert cvc5_verdict(frame.head + proofs.known_facts(claim.space) + frame.tail) == "sat"


@pytest.mark.parametrize(
    "witness",
    [
        "(assert false)\n",
        "(define-fun f () Int 1))(exit\n",
        "(define-fun |(| () Int 1)\n",
        "; ",
        "((define-fun))\n",
    ],
)
def test_a_witness_may_only_define(witness):
    frame = Frame("head\n", "tail\n")
    assert frame.holds("head\n; a comment )\n(define-fun f () Int (+ 1 2))\ntail\n")
    assert not frame.holds(f"head\n{witness}tail\n")


def test_a_false_claim_gets_no_proof(tmp_path):
    longer = Plan.of(DIE_HARD, solve(Puzzle((3, 5), 4, forbid="fill:B")).plan.moves)
    for change in ({"plan": longer}, {"plan": None, "status": Status.UNSOLVABLE}):
        assert write(replace(solve(DIE_HARD), **change), tmp_path) == []
        assert verify(tmp_path).verdict == "unsettled"


@pytest.mark.parametrize(
    "options", [{"max_moves": 2}, {"constraints": lambda trace: trace.length > 6}]
)
def test_a_certificate_says_when_it_has_no_proof(tmp_path, options):
    write(solve(BY_TABLE), tmp_path)
    paths = write(solve(DIE_HARD, **options), tmp_path)
    assert (paths, "No proof file" in paths.gaps[0]) == ([], True)
    assert not [*tmp_path.glob("table.*")]
    assert verify(tmp_path).verdict == "unsettled"


def test_a_plan_too_long_to_write_is_not_walked_for_its_nearest_amount(tmp_path):
    result = solve(Puzzle((2 * 10**12 + 14, 3 * 10**12 + 26), 10**12 + 1, nearest="below"))
    assert [path.stem for path in write(result, tmp_path)] == ["floor", "nearer-invariant"]
    assert verify(tmp_path).verdict == "unsettled"


@pytest.mark.parametrize("name", ["plan.txt", "certificate.txt"])
def test_a_certificate_overwrites_nothing_else(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(PuzzleError, match="another directory"):
        write(solve(DIE_HARD), tmp_path)
    assert (tmp_path / name).read_text() == "mine"


def test_z3_stands_in_for_cvc5_and_says_so(cli, monkeypatch):
    monkeypatch.setattr(second_opinion, "has_cvc5", lambda: False)
    cli("59 11 19 --forbid fill:A --first fill:B --certificate proof")
    code, out, _ = cli("verify proof")
    assert (code, "cvc5 is not installed" in out, "Z3 answers unsat" in out) == (0, True, True)
    assert cli("verify nowhere")[0] == 2


@pytest.mark.parametrize("name", ["certificate-1", "certificate-1-unsolvable"])
def test_a_certificate_of_the_first_format_is_told_from_a_false_one(tmp_path, name):
    folder = Path(shutil.copytree(STORED / name, tmp_path / name))
    found = verify(folder)
    assert (found.verdict, "0.1.0" in found.reason) == ("unsettled", True)
    puzzle = load_puzzle(folder / "puzzle.json")
    (folder / "puzzle.json").write_text(json.dumps(replace(puzzle, target=6).to_dict()))
    assert verify(folder).verdict == "rejected"
    write(solve(puzzle), folder)
    assert verify(folder).verdict == "verified"


@pytest.mark.parametrize(
    "folder", sorted(STORED.glob("certificate-2-*")), ids=lambda path: path.name
)
def test_stored_certificates_of_this_format_still_verify(folder):
    assert verify(folder).verdict == "verified"
