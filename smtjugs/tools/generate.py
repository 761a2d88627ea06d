"""Seeded puzzles with a given minimum, or with none, under any rules."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.errors import PuzzleError, quoted, whole_number
from smtjugs.puzzle.keys import MAX_JUGS, rule_list
from smtjugs.puzzle.puzzle import LIST_KEYS, Puzzle
from smtjugs.puzzle.result import Status
from smtjugs.solving import solve_quickly
from smtjugs.tools.kinds import KINDS
from smtjugs.tools.plain_puzzles import LARGEST_CAPACITY, coprime_puzzle, puzzles_of_length

MAX_MOVES = 10**6

_MOST_SOLVES_IN_VAIN = 1000
_LARGEST_SEARCHED = 2000
"""Without a largest capacity, puzzles with rules stay within this, so that each is soon solved."""


class NoSuchPuzzles(PuzzleError):
    """The generator gave up before it had as many puzzles as were asked for."""


def generate(
    jugs: int,
    moves: int | range | None = None,
    count: int = 1,
    seed: int = 0,
    max_capacity: int | None = None,
    *,
    kind: str | None = None,
    unsolvable: bool = False,
    **rules: Any,
) -> Iterator[Puzzle]:
    """Distinct puzzles as they are found, each with an `id` and its proved `minimum`.

    A best plan has this many `moves`, or a number in that range; or there is none, if `unsolvable`.
    `rules` are keys of a puzzle, and `kind` draws further ones at random.
    """
    whole_number(jugs, "the number of jugs", 2 if kind else 1, MAX_JUGS)
    whole_number(count, "the count", 0)
    if max_capacity is not None:
        whole_number(max_capacity, "the largest capacity", 1, LARGEST_CAPACITY)
    if kind is not None and kind not in KINDS:
        raise PuzzleError(f"there is no kind {quoted(kind)}: choose from {', '.join(KINDS)}")
    if (moves is None) != unsolvable:
        raise PuzzleError("ask for a number of moves or for unsolvable puzzles, one or the other")
    lengths, random = _lengths(moves), Random(seed)
    if lengths and not (kind or rules):
        drawn = puzzles_of_length(jugs, lengths, random, max_capacity)
    else:
        # A rule that can't be read should say so, and not pass for a draw that didn't fit.
        Puzzle([LARGEST_CAPACITY] * jugs, 1, **rules)
        drawn = _solved_puzzles(jugs, lengths, random, max_capacity, kind, rules)
    return _numbered(drawn, count, seed, jugs, lengths)


def _lengths(moves: int | range | None) -> range | None:
    if moves is None:
        return None
    if isinstance(moves, range) and not moves:
        raise PuzzleError("the range of moves is empty: put the smaller number first")
    for end in (moves[0], moves[-1]) if isinstance(moves, range) else (moves,):
        whole_number(end, "the number of moves", 0, MAX_MOVES)
    return moves if isinstance(moves, range) else range(moves, moves + 1)


def _numbered(
    drawn: Iterator[Puzzle], count: int, seed: int, jugs: int, lengths: range | None
) -> Iterator[Puzzle]:
    for found in range(count):
        if (puzzle := next(drawn, None)) is None:
            raise NoSuchPuzzles(
                f"found {found} of {counted(count, 'puzzle')} with {counted(jugs, 'jug')} and "
                f"{_wanted(lengths)}. {_advice(jugs, lengths)}"
            )
        yield replace(puzzle, id=f"{seed}-{found + 1}")


def _solved_puzzles(
    jugs: int,
    lengths: range | None,
    random: Random,
    ceiling: int | None,
    kind: str | None,
    rules: dict[str, Any],
) -> Iterator[Puzzle]:
    """Draw and solve. Unless they are given, capacities drift to where the lengths come right."""
    seen: set[Puzzle] = set()
    top, in_vain = ceiling or 20 + jugs, 0
    while (in_vain := in_vain + 1) <= _MOST_SOLVES_IN_VAIN:
        plain = _drawn(
            random,
            jugs,
            top,
            not lengths and (in_vain > _MOST_SOLVES_IN_VAIN // 10 or not (kind or rules)),
        )
        try:
            keys = KINDS[kind](random, [*plain.space.sizes]) if kind else {}
            for key in keys.keys() & rules.keys() & {*LIST_KEYS}:
                keys[key] = [*rule_list(keys[key], key), *rule_list(rules[key], key)]
            puzzle = replace(plain, **rules | keys)
        except PuzzleError:
            # A start or a mark that these jugs are too small for.
            top = ceiling or min(2 * top, _LARGEST_SEARCHED)
            continue
        result = solve_quickly(puzzle, None)
        if lengths and result.length is not None and not ceiling:
            change = (result.length < lengths[0]) - (result.length > lengths[-1])
            top = min(max(top + change * (top // 8 + 1), 6 + jugs), _LARGEST_SEARCHED)
        if lengths:
            fits = result.status is Status.OPTIMAL and result.length in lengths
        else:
            fits = result.status is Status.UNSOLVABLE
        if fits and puzzle not in seen:
            seen.add(puzzle)
            in_vain = 0
            yield replace(puzzle, minimum="none" if result.cost is None else result.cost)
        elif not (ceiling or lengths) and in_vain % 20 == 0:
            top = min(top + top // 8, _LARGEST_SEARCHED)


def _drawn(random: Random, jugs: int, top: int, with_factor: bool) -> Puzzle:
    """Where no rule stands in the way of a plan, a common factor can."""
    if not with_factor:
        return coprime_puzzle(random, jugs, top)
    factor = random.randint(2, max(min(top // 3, 5), 2))
    sizes = [factor * random.randint(1, max(top // factor, 1)) for _ in range(jugs)]
    sizes = [min(size, top) for size in sizes]
    return Puzzle(sizes, random.randint(1, max(sizes)))


def _wanted(lengths: range | None) -> str:
    if lengths is None:
        return "no plan"
    since = f"{lengths[0]:,} to " if len(lengths) > 1 else ""
    return f"a minimum of {since}{counted(lengths[-1], 'move')}"


def _advice(jugs: int, lengths: range | None) -> str:
    if lengths and jugs == 1 and lengths[0] > 1:
        return "One plain jug never needs more than one move."
    if lengths and jugs == 2 and len(lengths) == 1 and lengths[0] > 1 and lengths[0] % 2:
        return "Past one move, two plain jugs always need an even number."
    return "There may be no more: ask for fewer, or for other capacities."
