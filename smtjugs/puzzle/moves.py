"""Moves: how they are written, and what they do to the levels."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from smtjugs.puzzle.amounts import Amount, format_amount, parse_amount
from smtjugs.puzzle.errors import PuzzleError, quoted

JUG_NAMES = ascii_uppercase

State = tuple[int, ...]
"""The jugs' levels in grains, followed by the rules' variables."""

_JUG = r"(?:(?:the )?jug ?)?([a-z*])"
_GAP = r"[\s:(-]+"
_ARROW = r"\s*(?:-+>|=>|→)\s*"
_ONE_JUG = re.compile(rf"(fill|empty)(?:{_GAP}{_JUG}\)?)?")
_POUR = re.compile(
    rf"pour(?:{_GAP}(?:from\s)?{_JUG}(?:(?:{_ARROW}|\s(?:in\s?)?to\s|[\s:,-]+){_JUG})?\)?)?"
)
_BARE_POUR = re.compile(rf"{_JUG}{_ARROW}{_JUG}")
_UNTIL = re.compile(r"(.{1,80}?)\s+until\s+([a-z])\s*==?(.+)", re.IGNORECASE)
_LONGEST_MOVE = 80


class Mark(NamedTuple):
    """A graduation on a jug: its level as the puzzle states it, and in grains."""

    jug: int
    amount: Amount
    level: int

    def __str__(self) -> str:
        return f"{JUG_NAMES[self.jug]}={format_amount(self.amount)}"


class Move(NamedTuple):
    """Water goes from a source to a destination. None is the tap, or the drain.

    A *plain* move goes on as long as it can. One with `until` stops sooner, at that mark.
    """

    source: int | None
    destination: int | None
    until: Mark | None = None

    @property
    def kind(self) -> str:
        """`fill`, `empty` or `pour`."""
        return "fill" if self.source is None else "empty" if self.destination is None else "pour"

    @property
    def jugs(self) -> tuple[int, ...]:
        """The jugs whose levels change, the source first."""
        return tuple(jug for jug in (self.source, self.destination) if jug is not None)

    @property
    def plain(self) -> "Move":
        """The move without its mark."""
        return Move(self.source, self.destination)

    def identifier(self, joint: str) -> str:
        """A name for a solver's file, with the mark in grains: `fill_B_until_B_2`."""
        words = [self.kind, *(JUG_NAMES[jug] for jug in self.jugs)]
        if self.until:
            words += ["until", JUG_NAMES[self.until.jug], str(self.until.level)]
        return joint.join(words)

    def __str__(self) -> str:
        plain = ":".join([self.kind, *(JUG_NAMES[jug] for jug in self.jugs)])
        return f"{plain} until {self.until}" if self.until else plain

    def __repr__(self) -> str:
        return f"<Move {self}>"


def all_moves(jugs: int, marks: Iterable[Mark] = ()) -> tuple[Move, ...]:
    """Every move among this many jugs: fills, empties, pours, and then those that stop early."""
    every = range(jugs)
    plain = (
        *(Move(None, jug) for jug in every),
        *(Move(jug, None) for jug in every),
        *(Move(source, other) for source in every for other in every if source != other),
    )
    return (
        *plain,
        *(m._replace(until=mark) for mark in marks for m in plain if mark.jug in m.jugs),
    )


def outcomes(
    moves: Iterable[Move], sizes: tuple[int, ...], state: State
) -> Iterator[tuple[Move, int, State]]:
    """Each of the moves that changes something, with the water it shifts and the state after."""
    for move in moves:
        source, destination, mark = move
        if destination is None:
            assert source is not None
            shifted = state[source]
        else:
            shifted = sizes[destination] - state[destination]
            if source is not None and state[source] < shifted:
                shifted = state[source]
        if mark:
            above = state[mark.jug] - mark.level
            needed = above if mark.jug == source else -above
            shifted = needed if 0 < needed < shifted else 0
        if shifted:
            after = [*state]
            if source is not None:
                after[source] -= shifted
            if destination is not None:
                after[destination] += shifted
            yield move, shifted, tuple(after)


def jug_named(name: str, jugs: int) -> int:
    """The position of the jug with this one-letter name."""
    names = list(JUG_NAMES[:jugs])
    if str(name).upper() not in names:
        raise PuzzleError(
            f"there is no jug {quoted(str(name).upper())}: the jugs are {', '.join(names)}"
        )
    return names.index(name.upper())


def parse_pattern(text: object, jugs: int) -> str:
    """A move or a pattern of moves as typed, in its standard spelling."""
    words = " ".join(str(text).lower().split())
    names: tuple[str | None, ...]
    if words == "*":
        return words
    if len(words) > _LONGEST_MOVE:
        raise _not_a_move(text)
    if found := _ONE_JUG.fullmatch(words):
        kind, names = found[1], (found[2],)
    elif found := _POUR.fullmatch(words) or _BARE_POUR.fullmatch(words):
        kind, names = "pour", found.groups()
    else:
        raise _not_a_move(text)
    if kind == "pour" and names[0] not in (None, "*") and names[1] is None:
        raise PuzzleError(f"{quoted(text)} needs a source and a destination, as in pour:A:B")
    named = [jug_named(name, jugs) for name in names if name and name != "*"]
    if len(set(named)) < len(named):
        raise PuzzleError(f"{quoted(text)} pours a jug into itself")
    return ":".join([kind, *((name or "*").upper() for name in names)]) if named else kind


def parse_move(text: object, jugs: int, marks: Iterable[Mark] = ()) -> Move:
    """One move as typed: `fill:B`, `Fill b`, `pour B into A`, `B -> A`, `fill:B until B=2`."""
    if found := _UNTIL.fullmatch(str(text).strip()):
        move, jug = parse_move(found[1], jugs), jug_named(found[2], jugs)
        amount, _ = parse_amount(found[3], "the mark")
        for mark in marks:
            if mark.jug == jug and jug in move.jugs and mark.amount == amount:
                return move._replace(until=mark)
        raise PuzzleError(f"{quoted(text)} stops where its jugs have no mark")
    kind, *names = parse_pattern(text, jugs).split(":")
    if not names or "*" in names:
        raise PuzzleError(
            f"{quoted(text)} is not one move: name the jugs, as in fill:A or pour:A:B"
        )
    first, last = JUG_NAMES.index(names[0]), JUG_NAMES.index(names[-1])
    return Move(None if kind == "fill" else first, None if kind == "empty" else last)


@cache
def patterns_of(move: Move) -> frozenset[str]:
    """Every pattern, in standard spelling, that covers the move."""
    kind, *names = str(move.plain).split(":")
    halves = [f"pour:{names[0]}:*", f"pour:*:{names[1]}"] if kind == "pour" else []
    return frozenset(["*", kind, str(move.plain), *halves])


def matches(move: Move, pattern: str) -> bool:
    """Whether a pattern in standard spelling covers the move."""
    return pattern in patterns_of(move)


def _not_a_move(text: object) -> PuzzleError:
    return PuzzleError(f"{quoted(text)} is not a move: write fill:A, empty:B or pour:A:B")
