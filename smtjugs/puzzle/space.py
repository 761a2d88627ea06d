"""A puzzle as the engines see it: states of whole numbers, and the legal moves between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import gcd, prod
from typing import Any, NamedTuple

from smtjugs.puzzle.conditions import (
    FALSE,
    TRUE,
    AllOf,
    Comparison,
    Condition,
    comparisons,
    conjunction,
    magnitude,
    value_of,
)
from smtjugs.puzzle.costs import Measure, Price
from smtjugs.puzzle.moves import JUG_NAMES, Mark, Move, State, all_moves, outcomes
from smtjugs.puzzle.rules.rule import Keeps, Landmark, Rule, Update, Variable


class Action(NamedTuple):
    """What all the rules together say about one move."""

    guard: AllOf
    updates: tuple[Update, ...]


@dataclass(frozen=True)
class Space:
    """A state is the jugs' levels, then the rules' variables. `wanted` is the goal as stated."""

    sizes: tuple[int, ...]
    start: tuple[int, ...]
    wanted: Condition
    rules: tuple[Rule, ...]
    measure: Measure
    marks: tuple[Mark, ...] = ()

    @property
    def minimize(self) -> str:
        """The name of the cost that is minimised."""
        return self.measure.name

    @property
    def jugs(self) -> range:
        """The jugs' positions."""
        return range(len(self.sizes))

    @cached_property
    def placed_rules(self) -> list[tuple[Rule, int]]:
        """Each rule, with the place of its first variable."""
        places = accumulate((len(rule.variables()) for rule in self.rules), initial=len(self.sizes))
        return list(zip(self.rules, places, strict=False))

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        """The rules' variables."""
        return tuple(variable for rule in self.rules for variable in rule.variables())

    @cached_property
    def part_names(self) -> tuple[str, ...]:
        """A name for each part of a state."""
        variables = (f"{variable.name}{n}" for n, variable in enumerate(self.variables))
        return (*JUG_NAMES[: len(self.sizes)], *variables)

    @cached_property
    def ceilings(self) -> State:
        """The largest value of each part of a state."""
        return (*self.sizes, *(variable.ceiling for variable in self.variables))

    @cached_property
    def initial(self) -> State:
        """The state before any move."""
        return self.start + (0,) * len(self.variables)

    @cached_property
    def actions(self) -> dict[Move, Action]:
        """The moves that the rules don't forbid outright."""
        found, shared = {}, dict[Update, Update]()
        for move in all_moves(len(self.sizes), self.marks):
            guards = [rule.guard(move, own) for rule, own in self.placed_rules]
            if all(self.sizes[jug] for jug in move.jugs) and not any(g is FALSE for g in guards):
                updates = (u for rule, own in self.placed_rules for u in rule.updates(move, own))
                found[move] = Action(
                    conjunction(guards), tuple(shared.setdefault(u, u) for u in updates)
                )
        return found

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The same moves: in the order of `all_moves`."""
        return tuple(self.actions)

    @cached_property
    def allowed(self) -> AllOf:
        """What must hold in every state."""
        return conjunction(rule.always(own) for rule, own in self.placed_rules)

    @cached_property
    def goal(self) -> Condition:
        """What must hold in the last state."""
        finals = conjunction(rule.final(own) for rule, own in self.placed_rules)
        return AllOf((self.wanted, *finals.parts)) if finals.parts else self.wanted

    @cached_property
    def prices(self) -> dict[Move, Price]:
        """What each move adds to the cost that is minimised."""
        return {move: self.measure.price(move) for move in self.moves}

    def price(self, move: Move, moved: Any) -> Any:
        """The price of a move that shifts this much water: a number, or an array of them."""
        fixed, per_grain = self.prices[move]
        return fixed + per_grain * moved

    def keeps(self, needed: Keeps) -> bool:
        """Whether every rule keeps what a shortcut needs."""
        marked = bool(self.marks) and Keeps.UNMARKED in needed
        return not marked and all(needed in rule.keeps for rule in self.rules)

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Which of `fill`, `empty` and `pour` can be done at all."""
        return frozenset(move.kind for move in self.moves)

    @property
    def closed(self) -> bool:
        """Whether the total water never changes."""
        return self.kinds <= {"pour"}

    @property
    def part_filled(self) -> list[int]:
        """The jugs that start neither empty nor full."""
        return [jug for jug in self.jugs if 0 < self.start[jug] < self.sizes[jug]]

    @cached_property
    def divisor(self) -> int:
        """A number that divides every level that can occur."""
        known = (*self.sizes, *self.start, *(mark.level for mark in self.marks))
        return (gcd(*known) or 1) if self.keeps(Keeps.KNOWN_LEVELS) else 1

    def known_levels(self, jug: int) -> list[int]:
        """Where a move can stop on this jug's account."""
        return [0, self.sizes[jug], *(mark.level for mark in self.marks if mark.jug == jug)]

    @cached_property
    def watches_states(self) -> bool:
        """Whether any rule does more than forbid moves outright."""
        guarded = any(action.guard != TRUE for action in self.actions.values())
        return bool(guarded or self.variables or self.allowed.parts or self.goal != self.wanted)

    @property
    def unruled(self) -> bool:
        """Whether every plain move, and no other, may be made at any time."""
        usable = sum(size > 0 for size in self.sizes)
        every = len(self.moves) == usable * (usable + 1)
        return every and self.keeps(Keeps.PLAIN_MOVES) and not self.watches_states

    @cached_property
    def most_levels(self) -> int:
        """A bound on the reachable levels: after a plain move, some jug is empty or full."""
        choices = [size // self.divisor + 1 for size in self.sizes if size]
        if not self.keeps(Keeps.PLAIN_MOVES):
            return prod(choices)
        if not (self.closed and choices):
            return 1 + _on_edge(choices)
        # The total is fixed, so the largest jug's level follows from the others'.
        largest = choices.pop(choices.index(max(choices)))
        with_largest_on_edge = 2 * prod(choices) // max(choices, default=1)
        return 1 + min(with_largest_on_edge + _on_edge(choices), _on_edge([*choices, largest]))

    @property
    def most_states(self) -> int:
        """A bound on the reachable states."""
        return self.most_levels * prod(variable.ceiling + 1 for variable in self.variables)

    def comparisons(self, with_goal: bool) -> set[Comparison]:
        """Every sum that the rules work out, each with the number that it meets."""
        actions = self.actions.values()
        updates = {update for action in actions for update in action.updates}
        guards = {*(action.guard for action in actions), *(update.when for update in updates)}
        conditions = (self.allowed, *guards)
        return {
            *comparisons(AllOf((*conditions, self.goal) if with_goal else conditions)),
            *(Comparison(update.terms, "==", update.constant) for update in updates),
        }

    @cached_property
    def largest_sum(self) -> int:
        """A bound on every number met in a move, a rule or the goal."""
        ceilings = (*self.ceilings, max(self.sizes))
        sums = [magnitude(c.terms, ceilings) + abs(c.bound) for c in self.comparisons(True)]
        return max([sum(self.sizes), 2 * max(*ceilings, 1), *sums])

    @cached_property
    def landmarks(self) -> list[Landmark]:
        """The rules' further goals."""
        return [landmark for rule, own in self.placed_rules for landmark in rule.landmarks(own)]

    def successors(
        self, state: State, among: Iterable[Move] | None = None
    ) -> Iterator[tuple[Move, int, State]]:
        """Each legal move, the water it shifts and the next state. `among` is part of `moves`."""
        found = outcomes(self.moves if among is None else among, self.sizes, state)
        return self._legal(state, found) if self.watches_states else found

    def _legal(
        self, state: State, found: Iterator[tuple[Move, int, State]]
    ) -> Iterator[tuple[Move, int, State]]:
        truths: dict[int, bool] = {}
        for move, moved, after in found:
            guard, updates = self.actions[move]
            if guard.parts and not guard.holds((*state, moved)):
                continue
            for place, terms, constant, when in updates:
                if when is TRUE or _holds(when, state, truths):
                    value = value_of(terms, (*state, moved)) + constant
                    after = (*after[:place], value, *after[place + 1 :])
            if self.allowed.holds(after):
                yield move, moved, after


def _holds(condition: Condition, state: State, truths: dict[int, bool]) -> bool:
    """Moves share their updates, so each condition is worked out once for a state."""
    if (key := id(condition)) not in truths:
        truths[key] = condition.holds(state)
    return truths[key]


def _on_edge(choices: list[int]) -> int:
    return prod(choices) - prod(max(count - 2, 0) for count in choices)
