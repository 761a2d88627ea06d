"""How large a formula will be, known before Z3 is loaded."""

from smtjugs.puzzle.space import Space

_LARGEST_UNROLLING = 300_000


def number_width(space: Space) -> int:
    """How many bits, one a sign, hold every sum in a step or a condition without wrapping."""
    return space.largest_sum.bit_length() + 1


def step_size(space: Space) -> int:
    """A measure of one step's formula: a number's bits for each move and each term of a rule."""
    terms = sum(len(comparison.terms) for comparison in space.comparisons(with_goal=False))
    return (len(space.moves) + terms + 1) * (max(space.ceilings).bit_length() + 1)


def longest_horizon(space: Space) -> int:
    """How many steps fit in about a gigabyte."""
    return _LARGEST_UNROLLING // step_size(space)
