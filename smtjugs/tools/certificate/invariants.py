"""Witnesses that define an invariant: facts of arithmetic, or a list of states."""

from collections.abc import Sequence
from itertools import groupby

from smtjugs.bounds.invariants import invariants
from smtjugs.puzzle.moves import State
from smtjugs.puzzle.space import Space
from smtjugs.tools.readable import call, define, formula, joined, names


def known_facts(space: Space) -> str:
    """What is known of every reachable state without a search."""
    now = names(space)
    facts = joined("and", (formula(fact.condition, now) for fact in invariants(space)))
    return define("invariant", now, "Bool", facts)


def listed_states(space: Space, states: Sequence[State]) -> str:
    """The state is one of these, but for counters that may be higher."""
    now = names(space)
    relations = ["="] * len(space.sizes) + [">=" if v.counter else "=" for v in space.variables]

    def one_of(alike: Sequence[State], place: int) -> str:
        if place == len(now):
            return "true"
        cases = (
            joined("and", [call(relations[place], now[place], value), one_of([*rest], place + 1)])
            for value, rest in groupby(alike, lambda state: state[place])
        )
        return joined("or", (f"\n  {case}" if place == 0 else case for case in cases))

    return define("invariant", now, "Bool", one_of(sorted(states), 0))
