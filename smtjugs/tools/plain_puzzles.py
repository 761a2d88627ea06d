"""Random puzzles with a tap, a drain and no rules."""

from collections.abc import Iterator
from itertools import pairwise
from math import gcd
from random import Random

from smtjugs.bezout.lattice import Vector, dot
from smtjugs.bounds.floor import cheaper_recipes, cost_of, hardest_aims
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.running.run import Run

LARGEST_CAPACITY = 10**150

_MOST_DRAWS_IN_VAIN = 20_000
_MOST_COPRIME_DRAWS = 1000


def coprime_puzzle(random: Random, jugs: int, top: int) -> Puzzle:
    """Capacities from a third of `top` up. If they can be, they are distinct and coprime, and the
    target is none of them."""
    choices = range(max(top // 3, 1), top + 1)
    for _ in range(_MOST_COPRIME_DRAWS):
        if jugs <= top - choices[0] < 2**32:
            sizes = random.sample(choices, jugs)
        else:
            sizes = [random.randint(choices[0], top) for _ in range(jugs)]
        target = random.randint(1, max(sizes))
        if gcd(*sizes) == 1 and target not in sizes:
            break
    return Puzzle(sizes, target)


def puzzles_of_length(
    jugs: int, lengths: range, random: Random, ceiling: int | None
) -> Iterator[Puzzle]:
    """Distinct puzzles, until no more turn up. Without a ceiling, the jugs are as small as may be.

    Each is built around random Bézout coefficients that take one of these numbers of moves, and
    kept if no others take fewer.
    """
    seen: set[tuple[Vector, int]] = set()
    top, in_vain, moves = ceiling or lengths[0] + 10, 0, lengths[0]
    while (in_vain := in_vain + 1) <= _MOST_DRAWS_IN_VAIN:
        if len(lengths) > 1 and (in_vain == 1 or random.random() < 0.005):
            moves = random.choice(lengths)
        coefficients = _coefficients(jugs, moves, random)
        sizes, target = _fitted(coefficients, top, random)
        if not (min(sizes) > 0 and bool(moves) <= target <= max(sizes) <= top):
            continue
        puzzle = Puzzle(sizes, target, minimum=moves)
        space, run, key = puzzle.space, Run(puzzle, "bezout"), (tuple(sorted(sizes)), target)
        aims = hardest_aims(space, run)
        if min(cost_of(space, aim).of(coefficients) for aim in aims) != moves:
            continue
        if key in seen or any(cheaper_recipes(space, aims, run, below=moves)):
            top = ceiling or min(top + top // (16 if seen else 3) + 1, LARGEST_CAPACITY)
            # Finding a shorter plan takes about as long as a draw for each jug.
            in_vain += jugs
            continue
        seen.add(key)
        top, in_vain = ceiling or top - top // 8, 0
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
