"""Seeded puzzles whose minimum is a given number of moves."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from smtjugs.bezout.lattice import Vector, dot
from smtjugs.bounds.floor import cheaper_recipes, cost_of, hardest_aims
from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.errors import PuzzleError, whole_number
from smtjugs.puzzle.keys import MAX_JUGS
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.running.run import Run

MAX_MOVES = 10**6

_MOST_DRAWS_IN_VAIN = 20_000
_LARGEST_CAPACITY = 10**150


class NoSuchPuzzles(PuzzleError):
    """The generator gave up before it had as many puzzles as were asked for."""


def generate(
    jugs: int, moves: int, count: int = 1, seed: int = 0, max_capacity: int | None = None
) -> Iterator[Puzzle]:
    """Distinct puzzles with a tap, a drain and no other rules, as they are found.

    Each is built around random Bézout coefficients that take `moves` moves, and kept if no others
    take fewer. Capacities stay about as small as that allows.
    """
    whole_number(jugs, "the number of jugs", 1, MAX_JUGS)
    whole_number(moves, "the number of moves", 0, MAX_MOVES)
    whole_number(count, "the count", 0)
    ceiling = _LARGEST_CAPACITY if max_capacity is None else max_capacity
    whole_number(ceiling, "the largest capacity", 1, _LARGEST_CAPACITY)
    return _puzzles(jugs, moves, count, Random(seed), ceiling)


def _puzzles(jugs: int, moves: int, count: int, random: Random, ceiling: int) -> Iterator[Puzzle]:
    seen: set[tuple[Vector, int]] = set()
    top, in_vain = min(moves + 10, ceiling), 0
    while len(seen) < count:
        if (in_vain := in_vain + 1) > _MOST_DRAWS_IN_VAIN:
            raise NoSuchPuzzles(
                f"found {len(seen)} of {counted(count, 'puzzle')} with {counted(jugs, 'jug')} and "
                f"a minimum of {counted(moves, 'move')}. {_advice(jugs, moves)}"
            )
        coefficients = _coefficients(jugs, moves, random)
        sizes, target = _fitted(coefficients, top, random)
        if not (min(sizes) > 0 and bool(moves) <= target <= max(sizes) <= top):
            continue
        puzzle = Puzzle(sizes, target)
        space, run, key = puzzle.space, Run(puzzle, "bezout"), (tuple(sorted(sizes)), target)
        aims = hardest_aims(space, run)
        if min(cost_of(space, aim).of(coefficients) for aim in aims) != moves:
            continue
        if key in seen or any(cheaper_recipes(space, aims, run, below=moves)):
            top = min(top + top // (16 if seen else 3) + 1, ceiling)
            # Finding a shorter plan takes about as long as a draw for each jug.
            in_vain += jugs
            continue
        seen.add(key)
        top, in_vain = top - top // 8, 0
        yield puzzle


def _coefficients(jugs: int, moves: int, random: Random) -> Vector:
    """A jugful costs two moves, less one for each jug that is filled by pouring."""
    jugfuls = random.randint(moves // 2, (moves + min(jugs, moves)) // 2)
    cuts = [0, *sorted(random.randint(0, jugfuls) for _ in range(jugs - 1)), jugfuls]
    return tuple(random.choice((1, -1)) * (high - low) for low, high in pairwise(cuts))


def _fitted(coefficients: Vector, top: int, random: Random) -> tuple[Vector, int]:
    """Random capacities, with one bent so that the coefficients give a small amount."""
    sizes = [random.randint(1, top) for _ in coefficients]
    bent = max(range(len(sizes)), key=lambda jug: abs(coefficients[jug]))
    if coefficients[bent]:
        sizes[bent] += (random.randint(1, top) - dot(coefficients, sizes)) // coefficients[bent]
    return tuple(sizes), dot(coefficients, sizes)


def _advice(jugs: int, moves: int) -> str:
    if jugs == 1 and moves > 1:
        return "One jug never needs more than one move."
    if jugs == 2 and moves > 1 and moves % 2:
        return "Past one move, two jugs always need an even number."
    return "There may be no more: ask for fewer, or allow larger capacities."
