"""Pouring as Z3 formulas. A plan of k moves is a model of

    start(0) ∧ step(0) ∧ … ∧ step(k − 1) ∧ goal(k)

A state is a number for each jug's level, then one for each variable of a rule. Each step has a
Boolean for each allowed move. The numbers may be integers, or bit-vectors too wide to wrap.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from z3 import BoolRef, ExprRef, If

from smtjugs.puzzle.conditions import Condition, interpret, value_of
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.space import Space
from smtjugs.smt.backend.terms import Formula, all_of, any_of, implies, negation

State = Sequence[ExprRef]
Choice = Mapping[Move, BoolRef]


def start(space: Space, state: State) -> Formula:
    """The state is the puzzle's first, and the rules allow it."""
    same = (part == value for part, value in zip(state, space.initial, strict=True))
    return all_of([*same, holds(space.allowed, state)])


def goal(space: Space, state: State) -> Formula:
    """The state meets the goal."""
    return holds(space.goal, state)


def step(space: Space, before: State, made: Choice, after: State) -> Formula:
    """One legal move leads from the one state to the other."""
    gives = {end: any_of(made[m] for m in made if m.source == end) for end in (*space.jugs, None)}
    takes = {end: any_of(made[m] for m in made if m.destination == end) for end in gives}
    # Some move is made. It has one source and one destination, where None is the tap or the drain.
    facts = [any_of(made.values())]
    for ends in (gives, takes):
        facts += [negation(all_of(both)) for both in combinations(ends.values(), 2)]
    marked = combinations((move for move in made if move.until), 2)
    facts += [negation(all_of([made[a], made[b]])) for a, b in marked if a.plain == b.plain]
    for jug, size in enumerate(space.sizes):
        facts += [
            all_of([after[jug] >= 0, after[jug] <= size]),
            implies(gives[jug], before[jug] != 0),
            implies(takes[jug], before[jug] != size),
            any_of([gives[jug], takes[jug], after[jug] == before[jug]]),
        ]
    facts += [implies(made[move], effect(space, move, before, after)) for move in made]
    return all_of([*facts, *rules(space, before, made, after)])


def effect(space: Space, move: Move, before: State, after: State) -> Formula:
    """What a move does to the levels of the jugs that it names."""
    a, b = move.jugs[0], move.jugs[-1]
    if move.until:
        return stops_early(space, move, before, after)
    emptied, filled = after[a] == 0, after[b] == space.sizes[b]
    if move.kind == "fill":
        return filled
    if move.kind == "empty":
        return emptied
    water = before[a] + before[b]
    return all_of([after[a] + after[b] == water, If(water <= space.sizes[b], emptied, filled)])


def stops_early(space: Space, move: Move, before: State, after: State) -> Formula:
    """Water flows until a jug is at its mark, with some left to give and room to take more."""
    assert move.until
    a, b = move.source, move.destination
    facts = [after[move.until.jug] == move.until.level]
    if a is not None:
        facts += [after[a] > 0, after[a] < before[a]]
    if b is not None:
        facts += [after[b] > before[b], after[b] < space.sizes[b]]
    if a is not None and b is not None:
        facts.append(after[a] + after[b] == before[a] + before[b])
    return all_of(facts)


def rules(space: Space, before: State, made: Choice, after: State) -> Iterator[Formula]:
    """The move's guard holds, its updates are made, and the state that it leads to is allowed."""
    unchanged = {n: [after[n] == before[n]] for n in range(len(space.sizes), len(before))}
    for move, (guard, updates) in space.actions.items():
        if guard.parts or updates:
            jug = move.jugs[0]
            moved = after[jug] - before[jug] if move.kind == "fill" else before[jug] - after[jug]
            yield implies(made[move], holds(guard, [*before, moved]))
        for place, terms, constant, when in updates:
            applies = all_of([made[move], holds(when, [*before, moved])])
            yield implies(applies, after[place] == value_of(terms, [*before, moved]) + constant)
            unchanged[place].append(applies)
    yield from map(any_of, unchanged.values())
    yield holds(space.allowed, after)


def holds(condition: Condition, state: State) -> Formula:
    """A condition is true of the state."""
    return interpret(condition, state, all_of, any_of)
