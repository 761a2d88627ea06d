"""A plan's lines as moves, as states, or as the claim that there is no plan."""

import re
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import NamedTuple

from smtjugs.puzzle.amounts import UNIT_WORD, Amount, format_amount, plain_letters
from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.tools.check.formats import Line, plan_lines
from smtjugs.tools.check.phrases import (
    LEVEL,
    VERBS,
    VESSEL,
    Illegal,
    NumberedJug,
    Phrases,
    Said,
    Unreadable,
)

MAX_PLAN_FILE = 2**26

_LONGEST_LINE, _LONGEST_PHRASE = 2**24, 200
_VERB = "|".join(VERBS.values())
_MARKUP = str.maketrans("_*`\"'‘’“”$", " " * 10)
_NUMBERING = re.compile(r"[-+•#> ]*(?:(?:step|move|state) ?#?)?\(?\d+(?:\.\d+(?= ?:))?(?!\d)")
_OPENS_A_MOVE = re.compile(rf"\W*(?:{_VERB})\b")
_PLANNER_EXTRAS = re.compile(r"(?<=\)) ?\[[\d.]+\]$|(?<=-[a-z]) n\d+\b")
"""An action's duration, and the amount that the exported PDDL passes to one that costs water."""
_PLANNER_MARK = re.compile(r"-until-([a-z])-(\d{1,200})(?: n\d+)?\b")
_CLOSING_STATE = re.compile(r"\((?<!pour\()(?<!pour \()(?<!move\()(?<!move \()\d+(?:, ?\d+)*\)$")
_NUMBERED_MOVE = re.compile(rf"\b({_VERB}) ?\( ?(\d+) ?\)|\b(pour|move) ?[( ] ?(\d+)[ ,]+(\d+)\b")
_BETWEEN_MOVES = re.compile(
    rf";|\b(?:then|and)\b|(?<!is )(?<!the )(?<!until )\b(?=(?:{_VERB})\b)|,(?= ?[a-z] ?(?:->|→))"
    r"|(?<=[a-z.)]) \d+[.)](?= [a-z])"
)
_PUNCTUATION = " .,:!-–—>→⇒=+•()[]|✓✅"
_FILLER = re.compile(
    r"(?:the )?(?:start|initial(?:ly)?|final(?:ly)?|goal|state|result|plan|steps|moves|solution"
    r"|answer|success|done|solved|end|first|next|reached| )+"
)
_IMPOSSIBLE = re.compile(
    r"(?:(?:it|this|(?:this|the) (?:puzzle|problem|goal|task))(?: is| s) )?"
    r"(?:impossible|not possible|unsolvable|not solvable|unreachable)"
    r"|(?:there is )?no (?:solution|plan)(?: exists| is possible)?"
)
_AMOUNT = rf"\b{LEVEL}(?: ?{UNIT_WORD})?\b"
_NAME = rf"\b(?:{VESSEL} ?(?:[a-z]|\d+)|[a-z]|j\d+|{LEVEL}[ -]?{UNIT_WORD}(?: {VESSEL})?)"


class Reading(NamedTuple):
    """What a text says, each entry with its line. At most one of the three is set."""

    moves: list[tuple[int, Said | Illegal]]
    states: list[tuple[int, tuple[Amount, ...]]]
    impossible: bool


class _Noted(NamedTuple):
    """A state as written. Beside moves it is only a note, so it is not worked out unless needed."""

    text: str


_Entry = Said | Illegal | _Noted | None
"""None is the claim that there is no plan."""


def read_plan(text: str, puzzle: Puzzle) -> Reading:
    """The one thing that the text says. Raises Unreadable if that is not clear."""
    lines = plan_lines(text, len(puzzle.capacities))
    try:
        return _Reader(puzzle, {}).read(lines)
    except NumberedJug as numbered:
        sizes, readings = puzzle.capacities, []
        numberings: list[dict[Amount, int]] = [
            {jug + 1: jug for jug in range(len(sizes))},
            {jug: jug for jug in range(len(sizes))},
            {size: jug for jug, size in enumerate(sizes) if sizes.count(size) == 1},
        ]
        for numbers in numberings:
            with suppress(NumberedJug):
                readings.append(_Reader(puzzle, numbers).read(lines))
        if not readings:
            raise
        if any(reading != readings[0] for reading in readings):
            unclear = "the jugs' numbers could count from 0, count from 1 or be capacities"
            raise Unreadable(f"{unclear}: name them A, B…", numbered.line) from None
        return readings[0]


class _Reader:
    def __init__(self, puzzle: Puzzle, numbers: dict[Amount, int]) -> None:
        self._puzzle, self._jugs = puzzle, len(puzzle.capacities)
        self._phrases, self._notes = Phrases(puzzle, numbers), _notes(puzzle)
        self._entries, self._phrase = cache(self._entries_in), cache(self._phrase_entries)
        self._amount = cache(self._phrases.amount)

    def read(self, lines: list[Line]) -> Reading:
        moves, noted, denials, number = [], [], [], 0
        try:
            for number, line in lines:
                for entry in self._line(line):
                    if isinstance(entry, _Noted):
                        noted.append((number, entry))
                    elif entry is None:
                        denials.append(number)
                    else:
                        moves.append((number, entry))
            if denials and (moves or noted):
                number = denials[0]
                raise Unreadable("the text gives a plan, and also says that there is none")
            if moves and len(noted) > len(moves) + 1 < len([*groupby(noted, _digits)]):
                number = noted[-1][0]
                raise Unreadable("the states are too many to be notes on the moves")
            if not (moves or noted or denials):
                for number, line in lines:  # noqa: B007
                    if not re.match(r"\s*([#;]|start\s*$)|\W*$", line):
                        raise Unreadable(f"{quoted(line.strip())} holds no move")
            states = []
            for number, state in [] if moves else noted:
                states.append((number, self._levels(state.text)))
        except PuzzleError as error:
            kind = NumberedJug if isinstance(error, NumberedJug) else Unreadable
            raise kind(str(error), number) from None
        return Reading(moves, states, bool(denials))

    def _line(self, line: str) -> list[_Entry]:
        """A number at the front is the line's own, unless the line reads well with it."""
        if len(line) > _LONGEST_LINE:
            raise Unreadable(f"a line may have at most {_LONGEST_LINE:,} characters")
        words = " ".join(plain_letters(line).lower().translate(_MARKUP).split())
        if words.startswith(";"):
            return []
        numbering = _NUMBERING.match(words)
        if not numbering:
            return self._entries(words)
        rest = words[numbering.end() :]
        if not _OPENS_A_MOVE.match(rest) and "#" not in numbering[0]:
            with suppress(PuzzleError):
                return self._entries(words)
        if re.match(r"#+ \d+ [a-z]", words):
            # `# 2 moves are enough` is a comment.
            with suppress(PuzzleError):
                return self._entries(rest)
            return []
        if re.match(r",? ?\d", rest) and numbering[0].lstrip("-+•> ").startswith("("):
            return self._entries(words)
        return self._entries(rest)

    def _entries_in(self, words: str) -> list[_Entry]:
        # Taking a closing state off first lets the rest be found in the cache.
        closing = _CLOSING_STATE.search(words)
        if closing and closing[0].count(",") + 1 == self._jugs > 1 and "#" not in words:
            return [*self._entries(words[: closing.start()] + ";"), _Noted(closing[0])]
        words = _PLANNER_EXTRAS.sub("", words.partition("#")[0].rstrip())
        words = _PLANNER_MARK.sub(self._until, words)
        words = _NUMBERED_MOVE.sub(_without_brackets, words)
        entries: list[_Entry] = []

        def take_note(note: re.Match[str]) -> str:
            if note["state"]:
                entries.append(_Noted(note["state"]))
            return note["kept"] or note["jug"] or ";"

        for phrase in _BETWEEN_MOVES.split(self._notes.sub(take_note, words)):
            entries += self._phrase(phrase.strip(_PUNCTUATION))
        return entries

    def _until(self, mark: re.Match[str]) -> str:
        """The exported PDDL gives a mark in grains."""
        return f" until {mark[1]}={format_amount(self._puzzle.amount(int(mark[2])))}"

    def _phrase_entries(self, phrase: str) -> list[_Entry]:
        if len(phrase) > _LONGEST_PHRASE:
            raise Unreadable(f"{quoted(phrase)} is not a move")
        label, colon, rest = phrase.partition(":")
        if colon and _FILLER.fullmatch(label):
            phrase = rest.strip(_PUNCTUATION)
        if not phrase or _FILLER.fullmatch(phrase):
            return []
        return [None if _IMPOSSIBLE.fullmatch(phrase) else self._phrases.move(phrase)]

    def _levels(self, state: str) -> tuple[Amount, ...]:
        named = re.findall(rf"({_NAME})(?: ?\([^()]*\))? ?[=:] ?({_AMOUNT})", state)
        if not named:
            return tuple(map(self._amount, re.findall(_AMOUNT, state)))
        levels = {self._phrases.jug(name): self._amount(level) for name, level in named}
        if len(levels) != self._jugs:
            raise Unreadable(f"{quoted(state)} doesn't give each jug's level once")
        return tuple(levels[jug] for jug in sorted(levels))


def _notes(puzzle: Puzzle) -> re.Pattern[str]:
    """A whole state, a level such as `A=0`, or a jug's own capacity after its name.

    Any other number may be a measured pour, so it stays with its move.
    """
    others = len(puzzle.capacities) - 1
    capacities = "|".join(
        rf"(?<={name.lower()}) ?\({re.escape(format_amount(size))} ?[a-z]*\)"
        for name, size in zip(puzzle.names, puzzle.capacities, strict=True)
    )
    named = rf"{_NAME}(?:{capacities})? ?[=:] ?{_AMOUNT}"
    states = [
        rf"{named}(?:[ ,;|]+{named}){{{others}}}",
        rf"[(\[] ?{_AMOUNT}(?:(?: ?[,;] ?| ){_AMOUNT}){{{others}}} ?[)\]]",
    ]
    if others:
        states.append(
            rf"(?<!\d[ ,])(?<!\d, ){_AMOUNT}(?:[ ,]+{_AMOUNT}){{{others}}}(?=$| ?[-=]*[>→])"
        )
    return re.compile(
        rf"(?P<kept>until [a-z] ?= ?{_AMOUNT})|(?P<state>{'|'.join(states)})"
        rf"|(?P<jug>\b[a-z])(?:{capacities})|\b[a-z] ?= ?{_AMOUNT}"
    )


def _without_brackets(move: re.Match[str]) -> str:
    """`pour(2, 1)` would pass for a noted state."""
    return f"{move[1]} jug {move[2]}" if move[1] else f"{move[3]} jug {move[4]} to jug {move[5]}"


def _digits(entry: tuple[int, _Noted]) -> list[str]:
    return re.findall(LEVEL, entry[1].text)
