"""How large a formula will be, known before Z3 is loaded."""

from smtjugs.puzzle.conditions import AllOf, Comparison, comparisons, magnitude
from smtjugs.puzzle.space import Space

_LARGEST_UNROLLING = 300_000


def number_width(space: Space) -> int:
    """How many bits, one a sign, hold every sum in a step or a condition without wrapping."""
    ceilings = (*space.ceilings, max(space.sizes))
    sums = [magnitude(each.terms, ceilings) + abs(each.bound) for each in _sums(space, True)]
    return max([sum(space.sizes), 2 * max(*ceilings, 1), *sums]).bit_length() + 1


def step_size(space: Space) -> int:
    """A measure of one step's formula: a number's bits for each move and each term of a rule."""
    terms = sum(len(comparison.terms) for comparison in _sums(space, False))
    return (len(space.moves) + terms + 1) * (max(space.ceilings).bit_length() + 1)


def longest_horizon(space: Space) -> int:
    """How many steps fit in about a gigabyte."""
    return _LARGEST_UNROLLING // step_size(space)


def _sums(space: Space, with_goal: bool) -> set[Comparison]:
    actions = space.actions.values()
    conditions = [space.allowed, *(action.guard for action in actions)]
    updates = (update for action in actions for update in action.updates)
    return {
        *comparisons(AllOf((*conditions, space.goal) if with_goal else tuple(conditions))),
        *(Comparison(update.terms, "==", update.constant) for update in updates),
    }
