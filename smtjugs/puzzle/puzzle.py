"""The puzzle as its author states it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import lcm
from typing import Any, TypeVar

from smtjugs.puzzle.amounts import (
    Amount,
    AmountLike,
    exact,
    format_amount,
    one_unit,
    parse_amount,
    plain_amount,
    within_digits,
)
from smtjugs.puzzle.condition_parser import parse_condition, units_in
from smtjugs.puzzle.conditions import FALSE, AnyOf, Comparison, Condition, folded, level_is
from smtjugs.puzzle.costs import Measure
from smtjugs.puzzle.errors import PuzzleError
from smtjugs.puzzle.keys import (
    goal_text,
    graduations,
    identifier,
    level_list,
    limits,
    objective,
    prices,
    rule_list,
    side,
    switch,
    usual_start,
)
from smtjugs.puzzle.moves import (
    JUG_NAMES,
    Mark,
    Move,
    all_moves,
    matches,
    parse_move,
)
from smtjugs.puzzle.rules import KINDS
from smtjugs.puzzle.rules.rule import Rule
from smtjugs.puzzle.space import Space

_REPEATABLE = [kind for kind in KINDS if kind.option]
LIST_KEYS = tuple(kind.key for kind in _REPEATABLE)

_Value = TypeVar("_Value")
Table = Mapping[str, _Value] | Iterable[tuple[str, _Value]] | Iterable[str]


@dataclass(frozen=True, init=False, repr=False)
class Puzzle:
    """Jugs, a goal and rules. Immutable; the arguments are the keys of a puzzle file.

    Amounts are kept exactly, as int or Fraction. Engines work on `space`, which counts water in
    grains: `scale` grains make one unit, so that every level is a whole number.
    `start` is None unless it was given. `start_levels` is where the puzzle starts either way.
    `id` and `minimum` are notes, which no engine reads.
    """

    capacities: tuple[Amount, ...]
    target: Amount | None
    goal: str | None
    start: tuple[Amount, ...] | None = field(compare=False)
    tap: bool
    drain: bool
    forbid: tuple[str, ...]
    always: tuple[str, ...]
    never: tuple[str, ...]
    via: tuple[str, ...]
    first: str | None
    limit: tuple[tuple[str, Amount], ...]
    marks: tuple[tuple[str, tuple[Amount, ...]], ...]
    minimize: str
    cost: tuple[tuple[str, Amount], ...]
    nearest: str | None
    unit: str
    id: str | int | None = field(compare=False)
    minimum: Amount | str | None = field(compare=False)
    start_levels: tuple[Amount, ...] = field(init=False)
    scale: int = field(init=False, compare=False)
    space: Space = field(init=False, compare=False)

    def __init__(
        self,
        capacities: Iterable[AmountLike],
        target: AmountLike | None = None,
        *,
        goal: str | Iterable[AmountLike | None] | None = None,
        start: Iterable[AmountLike] | None = None,
        tap: bool = True,
        drain: bool = True,
        forbid: Iterable[str] = (),
        always: Iterable[str] = (),
        never: Iterable[str] = (),
        via: Iterable[AmountLike] | AmountLike = (),
        first: str | None = None,
        limit: Table[AmountLike] = (),
        marks: Table[Iterable[AmountLike]] = (),
        minimize: str = "moves",
        cost: Table[AmountLike] = (),
        nearest: str | None = None,
        unit: str = "",
        id: str | int | None = None,
        minimum: AmountLike | None = None,
    ) -> None:
        if target is not None and goal is not None:
            raise PuzzleError("give a target or a goal, not both")
        units = [str(unit)]

        def read(value: object, role: str) -> Amount:
            amount, word = parse_amount(value, role)
            units.append(word)
            return amount

        sizes = tuple(read(value, "capacity") for value in level_list(capacities, "capacities"))
        jugs = len(sizes)
        if start is None:
            levels = usual_start(sizes, switch(tap, "tap"))
        else:
            levels = tuple(read(value, "start level") for value in level_list(start, "start", jugs))
        vars(self).update(
            capacities=sizes,
            target=None if target is None else read(target, "target"),
            goal=None if goal is None else goal_text(goal, jugs),
            start=None if start is None else levels,
            start_levels=levels,
            tap=switch(tap, "tap"),
            drain=switch(drain, "drain"),
            limit=limits(limit, jugs, read),
            marks=graduations(marks, sizes, read),
            minimize=objective(minimize),
            cost=prices(cost, jugs),
            nearest=None if nearest is None else side(nearest),
            id=identifier(id),
            minimum=minimum if minimum in (None, "none") else parse_amount(minimum, "minimum")[0],
        )
        if self.cost and self.minimize != "moves":
            raise PuzzleError("give prices with cost, or something to minimize, not both")
        texts = {"forbid": forbid, "always": always, "never": never, "via": via}
        conditions = [self.goal or ""]
        for kind in (kind for kind in _REPEATABLE if kind.key in texts):
            values = tuple(
                kind.standard(text, jugs) for text in rule_list(texts[kind.key], kind.key)
            )
            vars(self)[kind.key] = values
            conditions += values
        vars(self)["unit"] = one_unit(chain(units, *map(units_in, conditions)))
        for name, level, size in zip(JUG_NAMES, levels, sizes, strict=False):
            if level > size:
                raise PuzzleError(
                    f"jug {name} starts with {self.written(level)} but holds {self.written(size)}"
                )
        amounts = [*sizes, *levels, self.target or 0, *(x for _, on in self.marks for x in on)]
        vars(self)["scale"] = within_digits(lcm(*(amount.denominator for amount in amounts)))
        within_digits(max(amounts) * self.scale)
        opening = None if first is None else str(parse_move(first, jugs, self._marks()))
        vars(self)["first"] = opening
        vars(self)["space"] = self._space()
        if self.nearest and (target is not None or goal is not None):
            self.wanted_amount()

    @property
    def names(self) -> str:
        """The jugs' names, a letter each."""
        return JUG_NAMES[: len(self.capacities)]

    def amount(self, grains: int) -> Amount:
        """A number of grains in the puzzle's unit."""
        return grains if self.scale == 1 else exact(Fraction(grains, self.scale))

    def grains(self, amount: Amount) -> int:
        """One of the puzzle's amounts in grains."""
        return int(amount * self.scale)

    @property
    def objective(self) -> str:
        """What is minimised: `cost` if there are prices, and otherwise `minimize`."""
        return self.space.minimize

    def cost_of(self, spent: int) -> Amount:
        """An engine's cost, a whole number, in moves, in the puzzle's unit or in its prices."""
        return spent if self._cost_scale == 1 else exact(Fraction(spent, self._cost_scale))

    def spent(self, cost: Amount) -> int:
        """The inverse of `cost_of`."""
        return int(cost * self._cost_scale)

    def written_cost(self, cost: Amount) -> str:
        """A cost as text, with the puzzle's unit if it is water."""
        return self.written(cost) if self.space.measure.is_water else format_amount(cost)

    def by_moves(self) -> Puzzle:
        """The same puzzle, with nothing minimised but its moves."""
        return self if self.objective == "moves" else replace(self, minimize="moves", cost=())

    def written(self, amount: Amount) -> str:
        """An amount as text, with the puzzle's unit."""
        return f"{format_amount(amount)} {self.unit}".rstrip()

    def shown(self, grains: int) -> str:
        """A number of grains as text, in the puzzle's unit."""
        return self.written(self.amount(grains))

    def condition(self, text: str, move: Move | None = None) -> Condition:
        """A condition on this puzzle's levels in grains, and perhaps on a move."""
        sizes = tuple(map(self.grains, self.capacities))
        return parse_condition(text, sizes, self.scale, self.unit, move)

    def move_conditions(self, text: str, pattern: str) -> tuple[tuple[Move, Condition], ...]:
        """A condition as it reads for each plain move that matches the pattern."""
        common = self.condition(text, Move(None, 0))
        varies = "source" in text.lower() or "destination" in text.lower()
        moves = (move for move in all_moves(len(self.capacities)) if matches(move, pattern))
        return tuple((move, self.condition(text, move) if varies else common) for move in moves)

    def wanted_amount(self) -> tuple[list[str], Amount]:
        """For `nearest`: the jugs, or `total`, of which one is to hold an amount; and that."""
        if self.target is not None:
            return [*self.names], self.target
        match folded(self.space.wanted):
            case Comparison([(int(jug), factor)], "==", bound):
                return [self.names[jug]], exact(Fraction(bound, factor * self.scale))
            case Comparison([(_, factor), *_] as terms, "==", bound) if set(terms) == {
                (jug, factor) for jug in self.space.jugs
            }:
                return ["total"], exact(Fraction(bound, factor * self.scale))
        raise PuzzleError("nearest needs a target, or a goal such as B == 4 or total == 7")

    def require_goal(self) -> None:
        """Refuse a puzzle that has jugs and rules but asks for nothing."""
        if self.target is None and self.goal is None:
            raise PuzzleError("the puzzle needs a target or a goal")

    def rules(self) -> list[Rule]:
        """The rules one by one."""
        return list(self.space.rules)

    def with_rules(self, rules: Iterable[Rule]) -> Puzzle:
        """The same jugs, start and goal under these rules alone."""
        keys: dict[str, Any] = {"tap": True, "drain": True, "first": None}
        keys |= {key: [] for key in LIST_KEYS}
        for rule in rules:
            keys[rule.key] = [*keys[rule.key], rule.value] if rule.key in LIST_KEYS else rule.value
        return replace(self, start=self.start_levels, **keys)

    def to_dict(self) -> dict[str, Any]:
        """The keys of a puzzle file, without those at their defaults."""
        keys: dict[str, Any] = {"capacities": [*map(plain_amount, self.capacities)]}
        if self.target is not None:
            keys["target"] = plain_amount(self.target)
        if any(self.start_levels) or not self.tap:
            keys["start"] = [*map(plain_amount, self.start_levels)]
        keys |= {side: False for side in ("tap", "drain") if not getattr(self, side)}
        stated = {
            "goal": self.goal,
            **{key: [*getattr(self, key)] for key in LIST_KEYS if key != "limit"},
            "first": self.first,
            "limit": {name: plain_amount(most) for name, most in self.limit},
            "marks": {name: [*map(plain_amount, levels)] for name, levels in self.marks},
            "minimize": self.minimize != "moves" and self.minimize,
            "cost": {pattern: plain_amount(price) for pattern, price in self.cost},
            "nearest": self.nearest,
            "unit": self.unit,
        }
        keys |= {key: value for key, value in stated.items() if value}
        minimum = self.minimum
        notes = {
            "id": self.id,
            "minimum": plain_amount(minimum) if isinstance(minimum, Fraction) else minimum,
        }
        return keys | {key: value for key, value in notes.items() if value is not None}

    def __repr__(self) -> str:
        return f"Puzzle({', '.join(f'{key}={value!r}' for key, value in self.to_dict().items())})"

    @cached_property
    def _cost_scale(self) -> int:
        if self.cost:
            return int(within_digits(lcm(*(price.denominator for _, price in self.cost))))
        return self.scale if Measure(self.minimize).is_water else 1

    def _marks(self) -> tuple[Mark, ...]:
        """Those at which a move can stop early."""
        return tuple(
            Mark(JUG_NAMES.index(name), level, self.grains(level))
            for name, levels in self.marks
            for level in levels
            if 0 < level < self.capacities[JUG_NAMES.index(name)]
        )

    def _space(self) -> Space:
        wanted: Condition = FALSE
        if self.target is not None:
            jugs, grains = range(len(self.capacities)), self.grains(self.target)
            wanted = AnyOf(tuple(level_is(jug, "==", grains) for jug in jugs))
        elif self.goal is not None:
            wanted = self.condition(self.goal)
        table = tuple((name, self.spent(x)) for name, x in ({"*": 1} | dict(self.cost)).items())
        return Space(
            sizes=tuple(map(self.grains, self.capacities)),
            start=tuple(map(self.grains, self.start_levels)),
            wanted=wanted,
            rules=tuple(rule for kind in KINDS for rule in kind.stated_in(self)),
            measure=Measure("cost", table) if self.cost else Measure(self.minimize),
            marks=self._marks(),
        )


KEYS = tuple(key.name for key in fields(Puzzle) if key.init)
