"""Seeded puzzles that differ in one parameter, for scaling curves."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

from smtjugs.puzzle.errors import PuzzleError, quoted, whole_number
from smtjugs.puzzle.keys import MAX_JUGS
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.tools.compare.families import MAX_COUNT
from smtjugs.tools.generate import NoSuchPuzzles, generate
from smtjugs.tools.kinds import KINDS
from smtjugs.tools.plain_puzzles import LARGEST_CAPACITY, coprime_puzzle

_USUAL_JUGS, _USUAL_CAPACITY = 3, 100
_MOST_DRAWS = 100


class Varied(NamedTuple):
    """A puzzle, and the parameters that it was drawn for. `compare` puts them in its rows."""

    puzzle: Puzzle
    values: dict[str, int]


def vary(
    *,
    jugs: Iterable[int] = (),
    capacity: Iterable[int] = (),
    moves: Iterable[int] = (),
    count: int = 6,
    seed: int = 0,
    kind: str | None = None,
) -> list[Varied]:
    """`count` puzzles for each combination of the values given, of one of the kinds if named.

    There are otherwise three jugs, of up to 100 or, for a number of moves, as large as it takes.
    """
    whole_number(count, "the count", 1, MAX_COUNT)
    if kind is not None and kind not in KINDS:
        raise PuzzleError(f"the family {quoted(kind)} can't be varied: use {', '.join(KINDS)}")
    asked = {"jugs": jugs, "capacity": capacity, "moves": moves}
    axes = {name: listed for name, each in asked.items() if (listed := [*dict.fromkeys(each)])}
    points = (dict(zip(axes, point, strict=True)) for point in product(*axes.values()))
    return [Varied(puzzle, at) for at in points for puzzle in _drawn(at, count, seed, kind)]


def _drawn(values: dict[str, int], count: int, seed: int, kind: str | None) -> Iterator[Puzzle]:
    jugs, top = values.get("jugs", _USUAL_JUGS), values.get("capacity", _USUAL_CAPACITY)
    if "moves" in values:
        drawn = generate(jugs, values["moves"], count, seed, values.get("capacity"), kind=kind)
        yield from (replace(puzzle, id=None) for puzzle in drawn)
        return
    whole_number(jugs, "the number of jugs", 2 if kind else 1, MAX_JUGS)
    whole_number(top, "the capacity", 1, LARGEST_CAPACITY)
    random, seen = Random(f"{jugs} {top} {seed}"), set()
    for _ in range(_MOST_DRAWS * count):
        plain = coprime_puzzle(random, jugs, top)
        puzzle = replace(plain, **KINDS[kind](random, [*plain.space.sizes])) if kind else plain
        if puzzle not in seen:
            seen.add(puzzle)
            yield puzzle
        if len(seen) == count:
            return
    raise NoSuchPuzzles(f"found only {len(seen)} puzzles with capacities of up to {top}")
