"""Constraints that cut useless plans. Each is used only if the rules keep what it needs.

Those that drop shortest plans all keep the one that comes first in the timeline's order of moves,
so they combine. None is sound with a user's own constraints, which may ask for any detour.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from smtjugs.puzzle.conditions import levels_are
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.rules.rule import Keeps
from smtjugs.puzzle.symmetry import swapped, twins
from smtjugs.smt.backend.terms import Formula, all_of, any_of, implies, negation
from smtjugs.smt.backend.timeline import Timeline
from smtjugs.smt.encoding import holds

Cuts = Iterator[tuple[int, Formula]]
"""Formulas on the step at time 0 and the one before it, each with the first time it applies."""

_MOST_CORNERS = 64


def no_second_thoughts(timeline: Timeline) -> Cuts:
    """No move is followed by its reverse: the second alone gets there."""
    last, made = timeline.choice(-1), timeline.choice(0)
    for move in made:
        if (reverse := Move(move.destination, move.source)) in made:
            yield 1, negation(all_of([last[move], made[reverse]]))


def no_late_corners(timeline: Timeline) -> Cuts:
    """No visit to a corner later than the plain way there takes.

    A corner is the start, or a state whose jugs are all empty or full (all but one, if the total
    is fixed). The plain way goes from corner to corner by legal moves that no rule counts.
    """
    space = timeline.space
    free = [move for move, action in space.actions.items() if not action.updates]
    corners, depths = [space.initial], {space.initial: 0}
    for corner in corners:
        levels = levels_are(enumerate(corner[: len(space.sizes)]))
        yield depths[corner], holds(levels.negated(), timeline.state(1))
        for _, _, after in space.successors(corner, free):
            partial = sum(0 < after[jug] < size for jug, size in enumerate(space.sizes))
            allowed = 1 if space.closed else 0
            if partial <= allowed and after not in depths and len(corners) < _MOST_CORNERS:
                depths[after] = depths[corner] + 1
                corners.append(after)


def fixed_order(timeline: Timeline) -> Cuts:
    """Neighbouring moves on different jugs can swap, so they come in a fixed order."""
    last, made = timeline.choice(-1), timeline.choice(0)
    earlier: list[tuple[set[int], Formula]] = []
    for move in made:
        apart = (chosen for jugs, chosen in earlier if jugs.isdisjoint(move.jugs))
        yield 1, implies(last[move], negation(any_of(apart)))
        earlier.append(({*move.jugs}, made[move]))


def twins_in_order(timeline: Timeline) -> Cuts:
    """While two interchangeable jugs hold the same, a move prefers the earlier one."""
    state, made = timeline.state(0), timeline.choice(0)
    rank = {move: place for place, move in enumerate(made)}
    for pair in twins(timeline.space):
        later = (made[move] for move in made if rank[swapped(move, pair)] < rank[move])
        yield 0, implies(state[pair[0]] == state[pair[1]], negation(any_of(later)))


class PruningRule(NamedTuple):
    """Some cuts, what the puzzle's rules must keep for them, and whether they spare all plans."""

    cuts: Callable[[Timeline], Cuts]
    needs: Keeps
    keeps_every_shortest_plan: bool


PRUNING_RULES = (
    PruningRule(no_second_thoughts, Keeps.PLAIN_MOVES | Keeps.DROPPING, True),
    PruningRule(no_late_corners, Keeps.REROUTING, True),
    PruningRule(fixed_order, Keeps.SWAPPING, False),
    PruningRule(twins_in_order, Keeps.PLAIN_MOVES, False),
)


def earned_cuts(
    timeline: Timeline, rules: Sequence[PruningRule]
) -> dict[PruningRule, dict[int, list[Formula]]]:
    """For each of the rules that the puzzle earns, its cuts by the first time that they apply."""
    space = timeline.space
    opening = max((rule.opening for rule in space.rules), default=0)
    earned: dict[PruningRule, dict[int, list[Formula]]] = {}
    for rule in (rule for rule in rules if space.keeps(rule.needs)):
        for since, cut in rule.cuts(timeline):
            earned.setdefault(rule, {}).setdefault(opening + since, []).append(cut)
    return earned


class Pruning:
    """Those cuts, ready to be copied to each step."""

    def __init__(self, timeline: Timeline, rules: Sequence[PruningRule]) -> None:
        self._timeline = timeline
        cuts: dict[int, list[Formula]] = {}
        for groups in earned_cuts(timeline, rules).values():
            for since, group in groups.items():
                cuts.setdefault(since, []).extend(group)
        self._cuts = {since: timeline.lowered(all_of(group)) for since, group in cuts.items()}

    def at(self, time: int) -> Formula:
        """What the step from `time` to the next must obey."""
        due = all_of(cut for since, cut in self._cuts.items() if time >= since)
        return due if due is True else self._timeline.later(due, time, span=range(-1, 2))
