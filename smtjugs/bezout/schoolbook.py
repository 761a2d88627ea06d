"""The two methods taught in school. Neither promises a shortest plan."""

from collections.abc import Iterable

from smtjugs.bezout.construction import Pouring
from smtjugs.bezout.cost import Cost
from smtjugs.bezout.enumeration import improving
from smtjugs.bezout.lattice import Vector, euclid_solutions
from smtjugs.bounds.floor import Aim, Recipe, cost_of
from smtjugs.puzzle.amounts import AmountLike
from smtjugs.puzzle.errors import PuzzleError
from smtjugs.puzzle.moves import jug_named
from smtjugs.puzzle.plan import Plan
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.running.run import Run


def pouring_method(
    capacities: Iterable[AmountLike], amount: AmountLike, source: str = "A"
) -> Plan | None:
    """Keep pouring `source` into the other jug, refilling the one and emptying the other.

    The plan ends when either jug first holds the amount. None if that never happens.
    """
    puzzle = Puzzle(capacities, amount)
    space, wanted = puzzle.space, puzzle.grains(puzzle.target or 0)
    if len(space.sizes) != 2:
        raise PuzzleError(f"the pouring method takes two jugs, not {len(space.sizes)}")
    if wanted == 0:
        return Plan.of(puzzle, ())
    supply = jug_named(source, 2)
    size, slot = space.sizes[supply], space.sizes[1 - supply]
    if not size or wanted % space.divisor or wanted > (max(size, slot) if slot else size):
        return None
    if wanted == size:
        fills, emptied, jug = 1, 0, supply
    elif not slot:
        return None
    else:
        # The fewest fills that leave the amount over after whole slots. It is in the supply
        # as soon as the last slot is full, if it fits there.
        period = slot // space.divisor
        fills = wanted // space.divisor * pow(size // space.divisor, -1, period) % period
        fills += period * max(0, -((fills * size - wanted) // (period * size)))
        emptied = (fills * size - wanted) // slot
        jug = supply if wanted < size else 1 - supply
        if wanted == slot:
            fills, emptied, jug = -(-slot // size), 1, supply
    x = (fills, -emptied) if supply == 0 else (-emptied, fills)
    aim = Aim(jug, wanted, frozenset(), frozenset(), frozenset())
    recipe = Recipe(cost_of(space, aim).of(x), aim, x)
    return Pouring(puzzle, recipe).plan()


def smallest_formula(capacities: Iterable[AmountLike], amount: AmountLike) -> Vector | None:
    """The coefficients that give the amount with the fewest jugfuls added and taken away."""
    puzzle = Puzzle(capacities, amount)
    lattice = euclid_solutions(puzzle.space.sizes, puzzle.grains(puzzle.target or 0))
    if lattice is None:
        return None
    jugfuls = Cost((((1, 0), (-1, 0)),) * len(lattice.origin))
    return min(improving(lattice, [jugfuls], Run(puzzle, "bezout"))).coordinates
