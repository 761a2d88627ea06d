"""What a rule is: variables of its own, a guard and updates for each move, conditions on states.

These are expressions, which Python, numpy, Z3 and PDDL each interpret.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Flag, auto
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from smtjugs.puzzle.conditions import TRUE, Condition, Terms
from smtjugs.puzzle.keys import one_line
from smtjugs.puzzle.moves import Move

if TYPE_CHECKING:
    from smtjugs.puzzle.puzzle import Puzzle
    from smtjugs.puzzle.space import Space


class Keeps(Flag):
    """What stays true under a rule. A shortcut is used only if every rule keeps what it needs."""

    NOTHING = 0
    KNOWN_LEVELS = auto()
    """Every move leaves one of its jugs empty, full or at a mark."""
    UNMARKED = auto()
    PLAIN_MOVES = KNOWN_LEVELS | UNMARKED
    """Every move goes on until its source is empty or its destination full."""
    DROPPING = auto()
    """A plan stays legal without a move that the next one makes needless."""
    REROUTING = auto()
    """A plan stays legal if it takes another legal way to some state, one that counts nothing."""
    SWAPPING = auto()
    """A plan stays legal if neighbouring moves on different jugs change places."""
    EVERYTHING = PLAIN_MOVES | DROPPING | REROUTING | SWAPPING


class Variable(NamedTuple):
    """A whole number from 0 to `ceiling` that starts at 0. Of a `counter`, less is never worse."""

    name: str
    ceiling: int
    counter: bool = False


class Update(NamedTuple):
    """If `when` holds, the variable at `place` in the state becomes terms + constant.

    All is read before the move, and `when` may not use MOVED. Of a variable's updates, at most
    one may apply.
    """

    place: int
    terms: Terms
    constant: int
    when: Condition = TRUE


class Landmark(NamedTuple):
    """From a state in which `pending` holds, every plan still has a state that meets `wanted`."""

    wanted: Condition
    pending: Condition


@dataclass(frozen=True)
class Rule:
    """One value of one of a puzzle's keys. As it stands it allows everything, and keeps nothing.

    In each method, `own` is the place in the state of the rule's first variable.
    """

    key: ClassVar[str]
    option: ClassVar[tuple[str, str] | None] = None
    """For a key that can be repeated: the command line's word for a value, and its help."""
    opening: ClassVar[int] = 0
    """How many moves at the start of a plan are outside what it `keeps`."""

    value: str | bool

    @classmethod
    def standard(cls, text: object, jugs: int) -> str:
        """One value of a repeatable key, as the puzzle keeps it."""
        return one_line(text)

    @classmethod
    def stated_in(cls, puzzle: Puzzle) -> list[Any]:
        """The rules of this kind that the puzzle states."""
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{self.key} {self.value}" if self.value else f"no {self.key}"

    @property
    def keeps(self) -> Keeps:
        """Which shortcuts the rule allows."""
        return Keeps.NOTHING

    @property
    def refusal(self) -> str:
        """Words for a move or a state that breaks the rule."""
        return f"breaks the rule '{self}'"

    def variables(self) -> tuple[Variable, ...]:
        """What the rule must remember."""
        return ()

    def guard(self, move: Move, own: int) -> Condition:
        """Must hold before the move. It may use MOVED, the water that the move would shift."""
        return TRUE

    def updates(self, move: Move, own: int) -> tuple[Update, ...]:
        """What the move does to the rule's variables."""
        return ()

    def always(self, own: int) -> Condition:
        """Must hold in every state."""
        return TRUE

    def final(self, own: int) -> Condition:
        """Must hold in the last state, beside the goal."""
        return TRUE

    def consequence(self, space: Space, own: int) -> Condition:
        """Follows from the rule in every reachable state. It only helps the bounds."""
        return TRUE

    def landmarks(self, own: int) -> list[Landmark]:
        """Further goals that follow from the rule. They only help the bounds."""
        return []
