"""Seeded families of puzzles, each from easy to hard."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from smtjugs.puzzle.errors import PuzzleError, quoted, whole_number
from smtjugs.puzzle.moves import all_moves
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.tools.kinds import KINDS, Kind
from smtjugs.tools.plain_puzzles import coprime_puzzle

MAX_COUNT = 10_000

_GRADES = 6


def family(name: str, count: int = _GRADES, seed: int = 0) -> list[Puzzle]:
    """Puzzles of six grades of size in turn. The same seed gives the same ones."""
    if name not in FAMILIES:
        raise PuzzleError(f"there is no family {quoted(name)}: choose from {', '.join(FAMILIES)}")
    whole_number(count, "the count", 1, MAX_COUNT)
    random = Random(f"{name} {seed}")
    return [FAMILIES[name](random, place % _GRADES) for place in range(count)]


def _two_jugs(random: Random, grade: int) -> Puzzle:
    return coprime_puzzle(random, 2, 12 * 2**grade)


def _many_jugs(random: Random, grade: int) -> Puzzle:
    return coprime_puzzle(random, 3 + grade // 2, 60 * 3**grade)


def _closed(random: Random, grade: int) -> Puzzle:
    small = coprime_puzzle(random, 2 + grade % 2, 20 + 16 * grade)
    return Puzzle([sum(small.capacities), *small.capacities], small.target, tap=False, drain=False)


def _rules(random: Random, grade: int) -> Puzzle:
    puzzle = coprime_puzzle(random, 3, 40 + 60 * grade)
    kind = ("pour", "fill", "empty")[grade % 3]
    banned = random.choice([move for move in all_moves(3) if move.kind == kind])
    return replace(puzzle, forbid=(str(banned),))


def _unsolvable(random: Random, grade: int) -> Puzzle:
    """By turns, a target off the gcd, and a state with no jug empty or full."""
    sizes = coprime_puzzle(random, 2 + grade // 2 % 2, 12 * 2**grade).capacities
    if grade % 2:
        return Puzzle(sizes, goal=[random.randint(1, int(size) - 1) for size in sizes])
    return Puzzle([2 * size for size in sizes], 2 * random.randrange(int(max(sizes))) + 1)


def _of_kind(kind: Kind, random: Random, grade: int) -> Puzzle:
    """By turns three jugs and four."""
    jugs, top = [(3, 40), (4, 60), (3, 400), (4, 300), (3, 4000), (4, 1500)][grade]
    plain = coprime_puzzle(random, jugs, top)
    return replace(plain, **kind(random, [*plain.space.sizes]))


FAMILIES: dict[str, Callable[[Random, int], Puzzle]] = {
    "two-jugs": _two_jugs,
    "many-jugs": _many_jugs,
    "closed": _closed,
    "rules": _rules,
    "unsolvable": _unsolvable,
    **{name: partial(_of_kind, kind) for name, kind in KINDS.items()},
}
