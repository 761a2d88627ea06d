"""Jugs that can stand in for each other."""

from collections.abc import Iterator

from smtjugs.puzzle.conditions import AllOf, Comparison, Condition, Terms
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.space import Space

Pair = tuple[int, int]
_NOBODY = (0, 0)


def twins(space: Space) -> Iterator[Pair]:
    """Each jug with the next one that no capacity, goal or rule tells from it."""

    def action_shape(move: Move, pair: Pair) -> object:
        if move not in space.actions:
            return None
        guard, updates = space.actions[move]
        changes = [
            (u.place, _sum_shape(u.terms, pair), u.constant, _shape(u.when, pair)) for u in updates
        ]
        return _shape(guard, pair), changes

    def alike(pair: Pair) -> bool:
        return (
            space.sizes[pair[0]] == space.sizes[pair[1]]
            and all(_shape(c, pair) == _shape(c, _NOBODY) for c in (space.goal, space.allowed))
            and all(
                action_shape(move, pair) == action_shape(swapped(move, pair), _NOBODY)
                for move in space.moves
            )
        )

    for jug in space.jugs:
        if pair := next(filter(alike, ((jug, other) for other in space.jugs[jug + 1 :])), None):
            yield pair


def swapped(move: Move, pair: Pair) -> Move:
    """The move with the two jugs exchanged."""
    source, destination = (None if end is None else _renamed(end, pair) for end in move[:2])
    return Move(source, destination)


def _renamed(jug: int, pair: Pair) -> int:
    return sum(pair) - jug if jug in pair else jug


def _shape(condition: Condition, pair: Pair) -> object:
    """The condition with the jugs exchanged, and the order of its parts forgotten."""
    if isinstance(condition, Comparison):
        return _sum_shape(condition.terms, pair), condition.relation, condition.bound
    return isinstance(condition, AllOf), frozenset(_shape(part, pair) for part in condition.parts)


def _sum_shape(terms: Terms, pair: Pair) -> object:
    shapes = [
        (_renamed(part, pair), factor)
        if isinstance(part, int)
        else (_sum_shape(part.terms, pair), part.offset, part.modulus, factor)
        for part, factor in terms
    ]
    return frozenset((shape, shapes.count(shape)) for shape in shapes)
