"""The puzzle as its author states it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from itertools import chain
from math import lcm
from typing import Any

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
from smtjugs.puzzle.conditions import FALSE, AnyOf, Condition, level_is
from smtjugs.puzzle.errors import PuzzleError
from smtjugs.puzzle.keys import (
    goal_text,
    identifier,
    level_list,
    limits,
    objective,
    one_line,
    rule_list,
    switch,
    usual_start,
)
from smtjugs.puzzle.moves import (
    JUG_NAMES,
    parse_move,
    parse_pattern,
)
from smtjugs.puzzle.rule import Rule
from smtjugs.puzzle.rules import KINDS
from smtjugs.puzzle.space import Space

LIST_KEYS = ("forbid", "always", "never", "limit")


@dataclass(frozen=True, init=False, repr=False)
class Puzzle:
    """Jugs, a goal and rules. Immutable; the arguments are the keys of a puzzle file.

    Amounts are kept exactly, as int or Fraction. Engines work on `space`, which counts water in
    grains: `scale` grains make one unit, so that every level is a whole number.
    `start` is None unless it was given. `start_levels` is where the puzzle starts either way.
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
    first: str | None
    limit: tuple[tuple[str, int], ...]
    minimize: str
    unit: str
    id: str | int | None = field(compare=False)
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
        first: str | None = None,
        limit: Mapping[str, int] | Iterable[tuple[str, int]] = (),
        minimize: str = "moves",
        unit: str = "",
        id: str | int | None = None,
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
            forbid=tuple(parse_pattern(text, jugs) for text in rule_list(forbid, "forbid")),
            always=tuple(map(one_line, rule_list(always, "always"))),
            never=tuple(map(one_line, rule_list(never, "never"))),
            first=None if first is None else str(parse_move(first, jugs)),
            limit=limits(limit, jugs),
            minimize=objective(minimize),
            id=identifier(id),
        )
        conditions = [self.goal or "", *self.always, *self.never]
        vars(self)["unit"] = one_unit(chain(units, *map(units_in, conditions)))
        for name, level, size in zip(JUG_NAMES, levels, sizes, strict=False):
            if level > size:
                raise PuzzleError(
                    f"jug {name} starts with {self.written(level)} but holds {self.written(size)}"
                )
        amounts = [*sizes, *levels, self.target or 0]
        vars(self)["scale"] = within_digits(lcm(*(amount.denominator for amount in amounts)))
        within_digits(max(amounts) * self.scale)
        vars(self)["space"] = self._space()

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

    def cost(self, spent: int) -> Amount:
        """An engine's cost in the unit minimised: moves, or the puzzle's unit of water."""
        return spent if self.minimize == "moves" else self.amount(spent)

    def written(self, amount: Amount) -> str:
        """An amount as text, with the puzzle's unit."""
        return f"{format_amount(amount)} {self.unit}".rstrip()

    def shown(self, grains: int) -> str:
        """A number of grains as text, in the puzzle's unit."""
        return self.written(self.amount(grains))

    def condition(self, text: str) -> Condition:
        """A condition on this puzzle's levels in grains."""
        return parse_condition(text, len(self.capacities), self.scale, self.unit)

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
            "forbid": list(self.forbid),
            "always": list(self.always),
            "never": list(self.never),
            "first": self.first,
            "limit": dict(self.limit),
            "minimize": self.minimize != "moves" and self.minimize,
            "unit": self.unit,
        }
        keys |= {key: value for key, value in stated.items() if value}
        return keys if self.id is None else keys | {"id": self.id}

    def __repr__(self) -> str:
        return f"Puzzle({', '.join(f'{key}={value!r}' for key, value in self.to_dict().items())})"

    def _space(self) -> Space:
        wanted: Condition = FALSE
        if self.target is not None:
            jugs, grains = range(len(self.capacities)), self.grains(self.target)
            wanted = AnyOf(tuple(level_is(jug, "==", grains) for jug in jugs))
        elif self.goal is not None:
            wanted = self.condition(self.goal)
        return Space(
            sizes=tuple(map(self.grains, self.capacities)),
            start=tuple(map(self.grains, self.start_levels)),
            wanted=wanted,
            rules=tuple(rule for kind in KINDS for rule in kind.stated_in(self)),
            minimize=self.minimize,
        )


KEYS = tuple(key.name for key in fields(Puzzle) if key.init)
