"""A puzzle as numeric PDDL 2.1, with an action for each allowed move."""

import json
from typing import NamedTuple
from zlib import crc32

from smtjugs.puzzle.conditions import AllOf, Comparison, Condition, comparisons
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
    _refuse_remainders(puzzle)
    space = puzzle.space
    start = {_level(jug): level for jug, level in enumerate(space.start)}
    start |= {f"(used-{place})": 0 for place in range(len(space.limits))}
    start["(spent)"] = 0
    amounts = _amounts(puzzle)
    values = start | {f"(water n{amount})": amount for amount in amounts}
    head = f"; {json.dumps(puzzle.to_dict())}\n"
    if puzzle.scale > 1:
        head += f"; levels count in steps of 1/{puzzle.scale}\n"
    domain = [
        "(define (domain jugs)",
        f"(:requirements {_REQUIREMENTS})",
        "(:types amount)",
        "(:predicates (opened))",
        f"(:functions {' '.join(start)}{' (water ?n - amount)' * bool(amounts)})",
        *(_action(space, move) for move in space.moves),
    ]
    problem = [
        "(define (problem pouring)",
        "(:domain jugs)",
        *[f"(:objects {' '.join(f'n{amount}' for amount in amounts)} - amount)"] * bool(amounts),
        f"(:init {' '.join(f'(= {name} {value})' for name, value in values.items())})",
        f"(:goal {_formula(AllOf((space.goal, *space.allowed.parts)))})",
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


def _refuse_remainders(puzzle: Puzzle) -> None:
    texts = {
        "goal": [puzzle.goal] if puzzle.goal else [],
        "always": puzzle.always,
        "never": puzzle.never,
    }
    for key, conditions in texts.items():
        for text in conditions:
            terms = (term for each in comparisons(puzzle.condition(text)) for term in each.terms)
            if not all(isinstance(part, int) for part, _ in terms):
                raise Unsupported(f"PDDL has no remainder (%), so it can't hold '{key} {text}'")


def _action(space: Space, move: Move) -> str:
    """A state is checked against `always` and `never` as it is left, and the last by the goal."""
    source, destination, size = (
        _level(move.jugs[0]),
        _level(move.jugs[-1]),
        space.sizes[move.jugs[-1]],
    )
    room = f"(- {size} {destination})"
    needs = [*map(_formula, space.allowed.parts)]
    needs += [f"(> {source} 0)"] * (move.kind != "fill") + [f"(> {room} 0)"] * (
        move.kind != "empty"
    )
    needs += ["(opened)"] * (space.first not in (None, move))
    effects = ["(opened)"]
    for place, limit in enumerate(space.limits):
        if move in limit.moves:
            needs.append(f"(< (used-{place}) {limit.most})")
            effects.append(f"(increase (used-{place}) 1)")

    def shifting(water: str) -> list[str]:
        changes = [f"(decrease {source} {water})"] * (move.kind != "fill")
        return changes + [f"(increase {destination} {water})"] * (move.kind != "empty")

    parameters = ""
    if _costs_water(space, move):
        # ENHSP works out an action's cost once, and charges every branch of a `when`. So the
        # water shifted is a parameter, which gives each ground action a constant cost.
        parameters, water = "?n - amount", "(water ?n)"
        ends = {"fill": [room], "empty": [source], "pour": [source, room]}[move.kind]
        needs += [f"(<= {water} {end})" for end in ends]
        needs.append(f"(or {' '.join(f'(>= {water} {end})' for end in ends)})")
        effects += shifting(water)
    elif move.kind == "pour":
        for test, water in (("<=", source), (">", room)):
            effects.append(f"(when ({test} {source} {room}) (and {' '.join(shifting(water))}))")
    else:
        effects += shifting(water := room if move.kind == "fill" else source)
    effects.append(f"(increase (spent) {space.price(move, water)})")
    between = "\n      "
    return (
        f"(:action {str(move).lower().replace(':', '-')}\n    :parameters ({parameters})\n"
        f"    :precondition (and {' '.join(needs)})\n    :effect (and {between.join(effects)}))"
    )


def _costs_water(space: Space, move: Move) -> bool:
    return space.price(move, 0) != space.price(move, 1)


def _amounts(puzzle: Puzzle) -> range:
    """Every amount that a move can shift, if its cost depends on that."""
    space = puzzle.space
    priced = [move for move in space.moves if _costs_water(space, move)]
    most = max((min(space.sizes[jug] for jug in move.jugs) for move in priced), default=0)
    if most // space.divisor > MAX_AMOUNTS:
        raise Unsupported(
            f"PDDL for 'minimize {puzzle.minimize}' lists each amount that a move can shift, "
            f"and takes at most {MAX_AMOUNTS:,}"
        )
    return range(space.divisor, most + 1, space.divisor)


def _formula(condition: Condition) -> str:
    if not isinstance(condition, Comparison):
        parts = " ".join(map(_formula, condition.parts))
        return f"({'and' if isinstance(condition, AllOf) else 'or'} {parts})"
    if condition.relation == "!=":
        return f"(not {_formula(condition.negated())})"
    # PDDL has no negative numbers, so each term goes to the side where it is positive.
    sides: tuple[list[str], list[str]] = ([], [])
    for jug, factor in condition.terms:
        assert isinstance(jug, int)
        sides[factor < 0].append(
            _level(jug) if abs(factor) == 1 else f"(* {abs(factor)} {_level(jug)})"
        )
    if condition.bound:
        sides[condition.bound > 0].append(str(abs(condition.bound)))
    return f"({condition.relation.replace('==', '=')} {_sum(sides[0])} {_sum(sides[1])})"


def _sum(terms: list[str]) -> str:
    return f"(+ {terms[0]} {_sum(terms[1:])})" if len(terms) > 1 else terms[0] if terms else "0"


def _level(jug: int) -> str:
    return f"(level-{JUG_NAMES[jug].lower()})"
