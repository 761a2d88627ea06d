"""A puzzle as numeric PDDL 2.1, with an action for each allowed move."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from smtjugs.puzzle.conditions import MOVED, TRUE, AllOf, Comparison, Condition, Terms
from smtjugs.puzzle.errors import Unsupported
from smtjugs.puzzle.moves import JUG_NAMES, Move
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.space import Space

MAX_AMOUNTS = 100_000

_REQUIREMENTS = (
    ":strips :typing :fluents :negative-preconditions "
    ":disjunctive-preconditions :conditional-effects"
)
_SEAL = b"; written by smtjugs, checksum "


class Pddl(NamedTuple):
    """The text of `domain.pddl` and `problem.pddl`."""

    domain: str
    problem: str


def to_pddl(puzzle: Puzzle) -> Pddl:
    """Actions are named like moves: `fill-a`, `pour-a-b`, or `fill-a n3` where water is a cost."""
    puzzle.require_goal()
    _refuse_what_it_cannot_say(puzzle)
    space = puzzle.space
    start = dict(zip(_fluents(space), space.initial, strict=True))
    start["(spent)"] = 0
    amounts = _amounts(puzzle)
    values = start | {f"(water n{amount})": amount for amount in amounts}
    head = f"; {json.dumps(puzzle.to_dict())}\n"
    if puzzle.scale > 1:
        head += f"; levels count in steps of 1/{puzzle.scale}\n"
    if puzzle.cost and puzzle.spent(1) > 1:
        head += f"; prices count in steps of 1/{puzzle.spent(1)}\n"
    domain = [
        "(define (domain jugs)",
        f"(:requirements {_REQUIREMENTS})",
        "(:types amount)",
        f"(:functions {' '.join(start)}{' (water ?n - amount)' * bool(amounts)})",
        *(_action(space, move) for move in space.moves),
    ]
    problem = [
        "(define (problem pouring)",
        "(:domain jugs)",
        *[f"(:objects {' '.join(f'n{amount}' for amount in amounts)} - amount)"] * bool(amounts),
        f"(:init {' '.join(f'(= {name} {value})' for name, value in values.items())})",
        f"(:goal {_formula(AllOf((space.goal, *space.allowed.parts)), _fluents(space))})",
        "(:metric minimize (spent))",
    ]
    texts = (head + "\n  ".join(parts) + ")\n" for parts in (domain, problem))
    return Pddl(*(text + _seal(text.encode()).decode() for text in texts))


def is_own_export(content: bytes) -> bool:
    """Whether a file is an export that nobody has edited since."""
    text, mark, rest = content.partition(_SEAL)
    return text.startswith(b'; {"capacities": [') and (not mark or mark + rest == _seal(text))


def _seal(text: bytes) -> bytes:
    return _SEAL + b"%08x\n" % crc32(text)


def _refuse_what_it_cannot_say(puzzle: Puzzle) -> None:
    space = puzzle.space
    if puzzle.nearest:
        raise Unsupported("PDDL can't ask for the nearest amount: export the amount reached")
    stated = [(f"goal {puzzle.goal}", replace(space, rules=()))]
    stated += [(str(rule), replace(space, wanted=TRUE, rules=(rule,))) for rule in space.rules]
    for words, alone in stated if _has_remainder(space) else ():
        if _has_remainder(alone):
            raise Unsupported(f"PDDL has no remainder (%), so it can't hold '{words}'")


def _has_remainder(space: Space) -> bool:
    sums = space.comparisons(with_goal=True)
    return not all(isinstance(part, int) for each in sums for part, _ in each.terms)


def _action(space: Space, move: Move) -> str:
    """A state is checked against `always` and `never` as it is left, and the last by the goal."""
    state, (guard, updates) = _fluents(space), space.actions[move]
    source, destination = state[move.jugs[0]], state[move.jugs[-1]]
    room = f"(- {space.sizes[move.jugs[-1]]} {destination})"
    ends = {"fill": [room], "empty": [source], "pour": [source, room]}[move.kind]
    needs = [*(_formula(part, state) for part in space.allowed.parts)]
    if mark := move.until:
        high, low = (source, mark.level) if mark.jug == move.source else (mark.level, destination)
        needs += [f"(< (- {high} {low}) {end})" for end in ends]
        ends = [f"(- {high} {low})"]
    needs += [f"(> {end} 0)" for end in ends]

    def effects(water: str, case: list[str]) -> Iterator[str]:
        """PDDL can't nest one `when` in another, so each has all its conditions."""
        changes = [f"(decrease {source} {water})"] if move.source is not None else []
        changes += [f"(increase {destination} {water})"] if move.destination is not None else []
        for place, terms, constant, when in updates:
            value = _difference(*_sides(terms, -constant, [*state, water]))
            change = f"(assign {state[place]} {value})"
            if when is TRUE:
                changes.append(change)
            else:
                yield f"(when (and {' '.join([*case, _formula(when, [*state, water])])}) {change})"
        yield from [f"(when {case[0]} (and {' '.join(changes)}))"] if case else changes

    fixed, per_grain = space.prices[move]
    parameters, cost = "", str(fixed)
    if _costs_water(space, move):
        # ENHSP works out an action's cost once, and charges every branch of a `when`. So the
        # water shifted is a parameter, which gives each ground action a constant cost.
        parameters, water = "?n - amount", "(water ?n)"
        needs += [f"(<= {water} {end})" for end in ends]
        needs.append(f"(or {' '.join(f'(>= {water} {end})' for end in ends)})")
        cost = _difference(*_sides(((MOVED, per_grain),), -fixed, [water]))
        ends = [water]
    cases = [f"(<= {source} {room})", f"(> {source} {room})"]
    guards = [_formula(guard, [*state, end]) for end in ends] if guard.parts else []
    if len(set(guards)) > 1:
        guards = [f"(or (and {cases[0]} {guards[0]}) (and {cases[1]} {guards[1]}))"]
    changes = [*effects(ends[0], [])]
    if len(ends) > 1:
        branches = zip(cases, ends, strict=True)
        changes = [change for case, end in branches for change in effects(end, [case])]
    between = "\n      "
    return (
        f"(:action {move.identifier('-').lower()}\n    :parameters ({parameters})\n"
        f"    :precondition (and {' '.join([*needs, *guards[:1]])})\n"
        f"    :effect (and {between.join([*changes, f'(increase (spent) {cost})'])}))"
    )


def _costs_water(space: Space, move: Move) -> bool:
    return space.prices[move].per_grain > 0


def _amounts(puzzle: Puzzle) -> range:
    """Every amount that a move can shift, if its cost depends on that."""
    space = puzzle.space
    priced = [move for move in space.moves if _costs_water(space, move)]
    most = max((min(space.sizes[jug] for jug in move.jugs) for move in priced), default=0)
    if most // space.divisor > MAX_AMOUNTS:
        raise Unsupported(
            f"PDDL for 'minimize {puzzle.objective}' lists each amount that a move can shift, "
            f"and takes at most {MAX_AMOUNTS:,}"
        )
    return range(space.divisor, most + 1, space.divisor)


def _formula(condition: Condition, state: list[str]) -> str:
    if not isinstance(condition, Comparison):
        parts = " ".join(_formula(part, state) for part in condition.parts)
        return f"({'and' if isinstance(condition, AllOf) else 'or'} {parts})"
    if condition.relation == "!=":
        return f"(not {_formula(condition.negated(), state)})"
    left, right = _sides(condition.terms, condition.bound, state)
    return f"({condition.relation.replace('==', '=')} {left} {right})"


def _sides(terms: Terms, bound: int, state: list[str]) -> tuple[str, str]:
    """Two sums that differ by terms − bound. PDDL has no negative numbers."""
    sides: tuple[list[str], list[str]] = ([], [])
    for place, factor in terms:
        assert isinstance(place, int)
        term = state[place] if abs(factor) == 1 else f"(* {abs(factor)} {state[place]})"
        sides[factor < 0].append(term)
    if bound:
        sides[bound > 0].append(str(abs(bound)))
    return _sum(sides[0]), _sum(sides[1])


def _difference(left: str, right: str) -> str:
    return left if right == "0" else f"(- {left} {right})"


def _sum(terms: list[str]) -> str:
    return f"(+ {terms[0]} {_sum(terms[1:])})" if len(terms) > 1 else terms[0] if terms else "0"


def _fluents(space: Space) -> list[str]:
    """The name of each part of a state."""
    levels = [f"(level-{JUG_NAMES[jug].lower()})" for jug in space.jugs]
    return [*levels, *(f"({variable.name}-{n})" for n, variable in enumerate(space.variables))]
