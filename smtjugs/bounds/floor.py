"""The Bézout floor: the fewest moves in which any plan can gather an amount from jugfuls.

docs/bounds.md proves it. It needs plain moves. Rules only remove plans, so it holds under them.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from smtjugs.bezout.cost import Cost
from smtjugs.bezout.enumeration import TooMany, improving, within
from smtjugs.bezout.lattice import Lattice, Solutions, Vector, euclid_solutions
from smtjugs.bounds.bound import Bound, NoPlan, Source
from smtjugs.bounds.invariants import invariants
from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.endings import Ending, endings
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.rules.rule import Keeps
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run

_MOST_PART_FILLED = 6
_MOST_RECIPES = 3000


class Aim(NamedTuple):
    """Gather `amount` in `jug`, using the water that the part-filled jugs in `seeds` start with.

    Without a jug there is nothing to gather, and only `emptied` and `filled` cost moves.
    """

    jug: int | None
    amount: int
    seeds: frozenset[int]
    emptied: frozenset[int]
    filled: frozenset[int]


class Recipe(NamedTuple):
    """Coefficients with Σ xᵢcᵢ + seeds = the aim's amount, and the fewest moves they allow."""

    moves: int
    aim: Aim
    coefficients: Vector


def applies(space: Space) -> bool:
    """Whether the floor holds for this puzzle."""
    return space.keeps(Keeps.PLAIN_MOVES)


def floor_bound(puzzle: Puzzle, run: Run) -> Bound:
    """The floor, or 0 where it doesn't hold. Raises NoPlan if no jugfuls make the amount."""
    if not applies(puzzle.space):
        return Bound(0)
    return floor_of(puzzle, cheapest(puzzle.space, hardest_aims(puzzle.space, run), run))


def floor_of(puzzle: Puzzle, recipe: Recipe | None) -> Bound:
    """The bound that the cheapest recipe proves. With none at all, it raises NoPlan."""
    if recipe is None:
        raise NoPlan(_why_no_recipe(puzzle), Source.FLOOR)
    aim, names = recipe.aim, puzzle.names
    needs = [f"{names[jug]} must end empty" for jug in sorted(aim.emptied)]
    needs += [f"{names[jug]} must end full" for jug in sorted(aim.filled)]
    if aim.jug is not None and aim.amount == puzzle.space.sizes[aim.jug]:
        needs.insert(0, f"{names[aim.jug]} must end full")
    elif aim.jug is not None:
        needs.insert(0, f"in jugfuls, the quickest way is {recipe_text(puzzle, recipe)}")
    least = f"The Bézout floor shows that every plan needs at least {counted(recipe.moves, 'move')}"
    return Bound(recipe.moves, Source.FLOOR, f"{least}: {', and '.join(needs)}.")


def recipe_text(puzzle: Puzzle, recipe: Recipe) -> str:
    """The recipe as an equation: `4 = 2*B - 2*A`."""
    terms = sorted(zip(recipe.coefficients, puzzle.names, strict=True), key=lambda t: t[0] < 0)
    parts = [f"+ {puzzle.written(puzzle.start_levels[jug])}" for jug in sorted(recipe.aim.seeds)]
    parts += [f"{'-' if x < 0 else '+'} {abs(x)}*{name}" for x, name in terms if x]
    return f"{puzzle.shown(recipe.aim.amount)} = {' '.join(parts).removeprefix('+ ')}"


def _why_no_recipe(puzzle: Puzzle) -> str:
    """The first invariant that rules out the goal, if the goal is plain enough to try them on."""
    space, cases = puzzle.space, endings(puzzle.space)
    if space.unruled and not space.part_filled and all(case.exact for case in cases):
        states = [[case.levels.get(jug, 0) for jug in space.jugs] for case in cases]
        for invariant in invariants(space, puzzle.shown):
            states = [state for state in states if invariant.condition.holds(state)]
            if not states:
                return invariant.reason
    return (
        "No jugfuls, added to the water at the start or taken from it, give levels that meet the "
        "goal, fit the jugs, and leave one empty or full."
    )


def aims(space: Space, ending: Ending, jug: int | None) -> list[Aim]:
    """The aims, one of which any plan with this ending fulfils, for a jug that it pins."""
    pinned = {other: level for other, level in ending.levels.items() if space.sizes[other]}
    emptied = frozenset(other for other, level in pinned.items() if level == 0)
    # With a third jug, an exact fit can fill a jug without a move of its own.
    filled = frozenset(
        other
        for other, level in pinned.items()
        if level == space.sizes[other]
        and other != jug
        and len(space.sizes) == 2
        and not space.part_filled
    )
    partial = space.part_filled
    if jug is None or len(partial) > _MOST_PART_FILLED:
        return [Aim(None, 0, frozenset(), emptied, frozenset())]
    return [
        Aim(jug, pinned[jug], frozenset(seeds), emptied, filled)
        for number in range(len(partial) + 1)
        for seeds in combinations(partial, number)
    ]


def gathering_jugs(space: Space, ending: Ending) -> Sequence[int | None]:
    """The jugs whose amounts an ending makes it worth counting moves for."""
    wet = [jug for jug, level in ending.levels.items() if level]
    return [jug for jug in wet if ending.levels[jug] < space.sizes[jug]] or wet[:1] or [None]


def possible_endings(space: Space) -> list[Ending]:
    """The goal's endings that fit in the jugs and, but for the start, leave one empty or full."""

    def possible(levels: dict[int, int]) -> bool:
        inside = sum(0 < level < space.sizes[jug] for jug, level in levels.items())
        inside += space.sizes.count(0)
        return all(0 <= level <= space.sizes[jug] for jug, level in levels.items()) and (
            inside < len(space.sizes) or all(space.start[jug] == levels[jug] for jug in levels)
        )

    return [ending for ending in endings(space) if possible(ending.levels)]


def meets_goal_exactly(space: Space) -> bool:
    """Whether fulfilling an aim is all that the goal needs, however the goal is met."""
    return all(
        ending.exact and (len(space.sizes) <= 2 or sum(map(bool, ending.levels.values())) <= 1)
        for ending in possible_endings(space)
    )


def hardest_aims(space: Space, run: Run) -> list[Aim]:
    """Aims, one of which every plan fulfils. An ending of several amounts gives its dearest."""
    chosen: list[Aim] = []
    for ending in possible_endings(space):
        options = [aims(space, ending, jug) for jug in gathering_jugs(space, ending)]
        if len(options) > 1:
            best = [cheapest(space, option, run) for option in options]
            if None in best:
                continue
            moves = [recipe.moves for recipe in best if recipe]
            options = [options[moves.index(max(moves))]]
        chosen += options[0]
    return list(dict.fromkeys(chosen))


def needed(space: Space, aim: Aim) -> int:
    """What the jugfuls must add up to."""
    return aim.amount - sum(space.start[jug] for jug in aim.seeds)


def cost_of(space: Space, aim: Aim) -> Cost:
    """The fewest moves for the aim, as a function of its coefficients."""
    hinges = []
    for jug, (size, level) in enumerate(zip(space.sizes, space.start, strict=True)):
        keeps = (jug == aim.jug) - (jug in aim.seeds)
        full_marks = (jug in aim.filled) - (level == size)
        empty_marks = (jug in aim.emptied) - (level == 0)
        hinges.append(((1, 0), (-1, keeps), (1, full_marks), (-1, keeps + empty_marks)))
    return Cost(tuple(hinges), len(aim.seeds) - (aim.jug is not None))


def cheaper_recipes(
    space: Space,
    among: Sequence[Aim],
    run: Run,
    solutions: Solutions = euclid_solutions,
    below: int | None = None,
) -> Iterator[Recipe]:
    """Recipes of ever fewer moves. The last gives the floor. With none, there is no plan."""
    best = below
    for lattice, group in _lattices(space, among, solutions):
        for point in improving(lattice, [cost_of(space, aim) for aim in group], run, best):
            best = point.value
            yield Recipe(best, group[point.which], point.coordinates)


def cheapest(space: Space, among: Sequence[Aim], run: Run) -> Recipe | None:
    """The recipe that gives the floor."""
    best = min(cheaper_recipes(space, among, run), key=lambda found: found.moves, default=None)
    if best is None or _is_allowed(space, best):
        return best
    # With two jugs the recipes lie on a line, and this reaches those on its other side.
    further = recipes_within(space, among, run, best.moves + 4 * sum(space.sizes) // space.divisor)
    return next((recipe for recipe in further or () if _is_allowed(space, recipe)), best)


def _is_allowed(space: Space, recipe: Recipe) -> bool:
    """Two jugs have no spare one to stand in for a forbidden move. So a jug gives a second jugful
    only by being filled and poured from, and takes in a second only by the reverse."""
    if len(space.sizes) != 2 or space.part_filled:
        return True
    needed_moves = set()
    for jug, x in enumerate(recipe.coefficients):
        if x > 1:
            needed_moves |= {Move(None, jug), Move(jug, 1 - jug)}
        elif (jug == recipe.aim.jug) - x > 1:
            needed_moves |= {Move(1 - jug, jug), Move(jug, None)}
    return needed_moves <= space.actions.keys()


def recipes_within(
    space: Space, among: Sequence[Aim], run: Run, most: int, solutions: Solutions = euclid_solutions
) -> list[Recipe] | None:
    """Every recipe for at most this many moves, the cheapest first. None if there are too many."""
    recipes = (
        Recipe(point.value, group[point.which], point.coordinates)
        for lattice, group in _lattices(space, among, solutions)
        for point in within(lattice, [cost_of(space, aim) for aim in group], run, most)
    )
    try:
        listed = sorted(islice(recipes, _MOST_RECIPES + 1), key=lambda recipe: recipe.moves)
    except TooMany:
        return None
    return listed if len(listed) <= _MOST_RECIPES else None


def _lattices(
    space: Space, among: Sequence[Aim], solutions: Solutions
) -> Iterator[tuple[Lattice, list[Aim]]]:
    groups: dict[int | None, list[Aim]] = {}
    for aim in among:
        groups.setdefault(None if aim.jug is None else needed(space, aim), []).append(aim)
    for amount, group in groups.items():
        nothing = Lattice((0,) * len(space.sizes), ())
        if lattice := nothing if amount is None else solutions(space.sizes, amount):
            yield lattice, group
