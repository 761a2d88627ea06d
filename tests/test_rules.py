"""A new rule or cost, stated once and with nothing else done for it, gets right answers."""

from dataclasses import dataclass

import pytest
from random_puzzles import verdict
from second_solver import cvc5_verdict

from smtjugs import Puzzle, solve, to_smtlib
from smtjugs.puzzle import puzzle as puzzle_module
from smtjugs.puzzle.conditions import TRUE, level_is
from smtjugs.puzzle.costs import COSTS, Price
from smtjugs.puzzle.rules.rule import Rule, Update, Variable

ENGINES = ["auto", "smt", "smt-plain", "astar", "bfs"]


@dataclass(frozen=True)
class WashAFirst(Rule):
    """A must be filled and then emptied before anything else. Every pruning rule would object."""

    key = "wash"

    @classmethod
    def stated_in(cls, puzzle):
        return [cls("A")]

    def variables(self):
        return (Variable("washed", 2),)

    def guard(self, move, own):
        return TRUE if str(move) in ("fill:A", "empty:A") else level_is(own, "==", 2)

    def updates(self, move, own):
        return (Update(own, (), 2),) if str(move) == "empty:A" else ()

    def final(self, own):
        return level_is(own, "==", 2)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_rule_that_says_nothing_switches_the_shortcuts_off(monkeypatch, engine):
    monkeypatch.setattr(puzzle_module, "KINDS", (*puzzle_module.KINDS, WashAFirst))
    assert [solve(Puzzle((3, 5), target), engine).length for target in (4, 0)] == [8, 2]
    assert [cvc5_verdict(to_smtlib(Puzzle((3, 5), 4), k)) for k in (7, 8)] == ["unsat", "sat"]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("sizes", "target", "least"), [((2, 7, 8), 4, 0), ((3, 5), 4, 3)])
def test_a_cost_is_one_price(monkeypatch, engine, sizes, target, least):
    monkeypatch.setitem(COSTS, "drained", lambda move: Price(0, int(move.kind == "empty")))
    puzzle = Puzzle(sizes, target, minimize="drained")
    assert verdict(solve(puzzle, engine)) == verdict(solve(puzzle, "bfs"))
    assert solve(puzzle, engine).cost == least
