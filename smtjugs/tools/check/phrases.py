"""One move in words: other verbs, other names for the jugs, and harmless flourishes."""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from smtjugs.puzzle.amounts import UNIT_WORD, Amount, parse_amount, unit_named
from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.puzzle.moves import Move, jug_named, parse_move
from smtjugs.puzzle.puzzle import Puzzle

LEVEL = r"\d+(?:[./]\d+)?"
VESSEL = r"(?:jug|bucket|container|bottle|glass|jar|pot|pail|vessel|pitcher)"
VERBS = {
    "fill": "fill up|refill|fill",
    "empty": "empty out|pour out|pour away|dump out|empty|drop|dump|drain|discard",
    "pour": "pour|move|transfer",
}

_AMOUNT = rf"{LEVEL}(?: ?{UNIT_WORD})?"
_VERB = re.compile(
    rf"(?:{'|'.join(f'(?P<{kind}>{verbs})' for kind, verbs in VERBS.items())})\b ?,?"
)
_FLOURISH = re.compile(
    r" (?:completely|fully|again|up|out|to (?:the top|the brim|capacity|full)"
    r"|(?:with|from|at) the (?:tap|faucet|pump)|with water|(?:down|into) the (?:drain|sink)"
    r"|on(?:to)? the ground|(?:the )?(?:water|contents) (?:from|of|in))\b"
)
_UNTIL = re.compile(r"[ ,(]+(?:until|till) (.*)")
_ENDING = re.compile(r"(?:(it|[a-z])(?: is| s)? )?(full|empty)")
_AT_A_LEVEL = re.compile(rf"(it|[a-z]) ?(?:==?|has|holds|contains|reaches) ?({_AMOUNT})")
_NO_MARKS = "measures an amount, and the jugs have no marks"
_BY_CAPACITY = re.compile(
    rf"(?P<the>\bthe )?(?P<before>{VESSEL} ?)?(?<![\d./])(?P<size>{LEVEL})[ -]?"
    rf"(?P<unit>{UNIT_WORD})(?P<after> (?:{VESSEL}|one)\b)?"
)
_BY_NUMBER = re.compile(rf"(?:\bthe )?(?:{VESSEL} ?|\bj|(?<![\w./]))({LEVEL})(?:[ -]{VESSEL})?\b")
_LETTER = re.compile(rf"(?:\bthe )?(?:\b{VESSEL} ?|\b)([a-z])\b")
_MEASURE = re.compile(
    rf",? ?\(?(?:with |by |to )?(?:exactly |only )?(?:{_AMOUNT}|half)\b(?: of water)?(?: of)?\)?"
    r"(?:,? exactly)?"
)


class Unreadable(PuzzleError):
    """A plan can't be read, or can be read two ways. `line` counts from 1."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class NumberedJug(Unreadable):
    """A jug is named by a bare number, which only the plan as a whole can explain."""


class Said(NamedTuple):
    """A move, and the ways that the text says it may end: each a jug, and whether it is full."""

    move: Move
    until: tuple[tuple[int, bool], ...] = ()


class Illegal(NamedTuple):
    """Something that is clear enough, but is no move of any jug puzzle."""

    words: str
    fault: str


class Phrases:
    """Reads lower-case phrases. `numbers` says which jug each bare number names."""

    def __init__(self, puzzle: Puzzle, numbers: Mapping[Amount, int]) -> None:
        self._puzzle, self._numbers, self._jugs = puzzle, numbers, len(puzzle.capacities)

    def move(self, phrase: str) -> Said | Illegal:
        """The move that the whole phrase states. Raises PuzzleError if it states none."""
        words = _VERB.sub(lambda verb: f"{verb.lastgroup} ", phrase, count=1)
        words, *until = _UNTIL.split(_FLOURISH.sub("", " ".join(words.split())))
        words = self._with_letters(words)
        if re.search(r"\d|half", words):
            return self._measured(phrase, words)
        if re.fullmatch(r"pour\W+([a-z])(?:\W+|\W+(?:in)?to\W+)\1", words):
            return Illegal(phrase, "pours a jug into itself")
        said = self._plain(phrase, words)
        return self._ending(phrase, said.move, until[0]) if until else said

    def jug(self, name: str) -> int:
        """The jug that a name such as `jug b` or `the 5-litre jug` stands for."""
        return jug_named(self._with_letters(name), self._jugs)

    def amount(self, text: str) -> Amount:
        """A level or a capacity, in the puzzle's unit if both have one."""
        amount, word = parse_amount(text, "the level")
        if word and self._puzzle.unit not in ("", unit_named(word)):
            raise Unreadable(f"{quoted(text)} is not in the puzzle's unit, {self._puzzle.unit}")
        return amount

    def _plain(self, phrase: str, words: str) -> Said:
        if found := re.fullmatch(r"fill ([a-z]) from ([a-z])", words):
            move = parse_move(f"pour {found[2]} {found[1]}", self._jugs)
            return Said(move, ((move.jugs[1], True),))
        if found := re.fullmatch(r"empty ([a-z]) into ([a-z])", words):
            move = parse_move(f"pour {found[1]} {found[2]}", self._jugs)
            return Said(move, ((move.jugs[0], False),))
        if re.fullmatch(r"pour [a-z] (?:out|away|down the drain)", _LETTER.sub(r"\1", phrase)):
            words = f"empty {words.split()[1]}"
        return Said(parse_move(words, self._jugs))

    def _ending(self, phrase: str, move: Move, clause: str) -> Said | Illegal:
        """`until A is full` restates the move. Stopping at any other level is measuring."""
        endings = []
        for part in clause.removeprefix("either ").split(" or "):
            words = self._with_letters(part.strip(" )"))
            if found := _AT_A_LEVEL.fullmatch(words):
                named = move.jugs[-1] if found[1] == "it" else self.jug(found[1])
                return self._measuring(phrase, move, named, found[2])
            if not (found := _ENDING.fullmatch(words)):
                raise Unreadable(f"{quoted(phrase)} doesn't say which jug ends full or empty")
            full = found[2] == "full"
            named = found[1] not in (None, "it")
            endings.append((self.jug(found[1]) if named else move.jugs[-1 if full else 0], full))
        return Said(move, tuple(endings))

    def _measured(self, phrase: str, words: str) -> Said | Illegal:
        if found := re.fullmatch(rf"fill ([a-z]) to ({_AMOUNT})", words):
            jug = self.jug(found[1])
            if self.amount(found[2]) == self._puzzle.capacities[jug]:
                return Said(Move(None, jug))
            return self._measuring(phrase, Move(None, jug), jug, found[2])
        with suppress(PuzzleError):
            parse_move(
                _MEASURE.sub(" ", words, count=1).replace("empty  from", "empty"), self._jugs
            )
            if not self._puzzle.space.marks:
                return Illegal(phrase, _NO_MARKS)
        example = ", or fill:B until B=2 at a mark" if self._puzzle.space.marks else ""
        raise Unreadable(
            f"{quoted(phrase)} is not a move: write fill:A, empty:B or pour:A:B{example}"
        )

    def _measuring(self, phrase: str, move: Move, jug: int, level: str) -> Said | Illegal:
        """The move, stopped when a jug is at a level. That takes a mark there."""
        marks = self._puzzle.space.marks
        for mark in marks:
            if mark.jug == jug and jug in move.jugs and mark.amount == self.amount(level):
                return Said(move._replace(until=mark))
        return Illegal(phrase, "stops where its jugs have no mark" if marks else _NO_MARKS)

    def _with_letters(self, words: str) -> str:
        """The words with each jug as its letter. Beside a jug that is plainly one, `2 litres` or
        `2` is an amount. Where none is, as in `pour 5L into 3L`, it must be a jug."""

        def plainly_sized(found: re.Match[str]) -> str:
            marked = (
                found["before"] or found["after"] or (found["the"] and found["unit"][-1] != "s")
            )
            return self._sized(found) if marked else found[0]

        def plainly_numbered(found: re.Match[str]) -> str:
            return found[0] if found[0] == found[1] else self._numbered(found)

        if re.search(r"\d", words) and re.search(r"[a-z]", words):
            words = _BY_NUMBER.sub(plainly_numbered, _BY_CAPACITY.sub(plainly_sized, words))
            if not _LETTER.search(_BY_CAPACITY.sub("", words)):
                words = _BY_NUMBER.sub(self._numbered, _BY_CAPACITY.sub(self._sized, words))
        return _LETTER.sub(r"\1", words)

    def _sized(self, found: re.Match[str]) -> str:
        size = self.amount(f"{found['size']} {found['unit']}")
        capacities = zip(self._puzzle.names, self._puzzle.capacities, strict=True)
        names = [name for name, capacity in capacities if capacity == size]
        if len(names) != 1:
            which = f"could be {' or '.join(names)}" if names else "is no jug's capacity"
            raise Unreadable(f"{quoted(found[0])} {which}")
        return names[0].lower()

    def _numbered(self, found: re.Match[str]) -> str:
        number = Fraction(self.amount(found[1]))
        if number not in self._numbers:
            raise NumberedJug(f"no way of numbering the jugs explains {quoted(found[0])}")
        return self._puzzle.names[self._numbers[number]].lower()
