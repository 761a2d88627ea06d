"""The plan that carries out a recipe, a move at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from smtjugs.bounds.floor import Recipe, meets_goal_exactly
from smtjugs.puzzle.moves import Move, outcomes
from smtjugs.puzzle.plan import LONG_PLAN, InvalidPlan, Plan, replay
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.running.run import Run

_LONGEST_REPLAY = 1_000_000


@dataclass(frozen=True)
class Pouring:
    """Jugfuls with positive coefficients are supplies, poured in turn into the negative ones.

    It takes the recipe's number of moves, or fewer where a supply exactly fills its slot. Then a
    cheaper recipe makes some of the same moves, so trying the cheapest first avoids that.
    """

    puzzle: Puzzle
    recipe: Recipe

    def plan(self) -> Plan:
        """The plan, replayed now unless it is long."""
        moves = self.recipe.moves
        return (
            Plan.of(self.puzzle, self)
            if moves <= LONG_PLAN
            else Plan(self.puzzle, self, moves, moves)
        )

    def legal_plan(self, run: Run) -> Plan | None:
        """The plan, if it happens to keep the puzzle's rules and to meet all of its goal."""
        space = self.puzzle.space
        if self.recipe.aim.seeds:
            return None
        if (
            not (space.watches_states or space.part_filled)
            and space.minimize == "moves"
            and self._possible_moves() <= set(space.moves)
            and meets_goal_exactly(space)
        ):
            return self.plan()
        if self.recipe.moves > _LONGEST_REPLAY:
            return None
        length = spent = 0
        try:
            for _, price, _ in replay(self.puzzle, self):
                run.tick()
                length, spent = length + 1, spent + price
        except InvalidPlan:
            return None
        moves = self if length > LONG_PLAN else tuple(self)
        return Plan(self.puzzle, moves, length, self.puzzle.cost_of(spent))

    def __iter__(self) -> Iterator[Move]:
        sizes, levels = self.puzzle.space.sizes, self.puzzle.space.start
        aim, jugfuls = self.recipe.aim, self.recipe.coefficients

        def make(move: Move) -> Iterator[Move]:
            nonlocal levels
            for _, _, after in outcomes((move,), sizes, levels):
                levels = after
                yield move

        goal_last = sorted(range(len(sizes)), key=lambda jug: jug == aim.jug)
        supplies = (jug for jug in goal_last for _ in range(jugfuls[jug]))
        slots = (jug for jug in goal_last for _ in range((jug == aim.jug) - jugfuls[jug]))
        well, slot = self._well, None
        for supply in supplies:
            yield from make(Move(well, supply))
            while levels[supply]:
                if slot is None or levels[slot] == sizes[slot]:
                    if (slot := next(slots, None)) is None:
                        break
                    yield from make(Move(slot, well))
                yield from make(Move(supply, slot))
        for jug in sorted(aim.emptied):
            yield from make(Move(jug, well))
        for jug in sorted(aim.filled):
            yield from make(Move(well, jug))

    @cached_property
    def _well(self) -> int | None:
        """In a closed puzzle, an otherwise unused jug that can be both the tap and the drain.

        It must have room for all the water, and there must be enough to fill the other jugs.
        """
        space, aim = self.puzzle.space, self.recipe.aim
        jug = max(space.jugs, key=space.sizes.__getitem__)
        unused = not self.recipe.coefficients[jug] and jug not in {
            aim.jug,
            *aim.emptied,
            *aim.filled,
        }
        ample = sum(space.sizes) - space.sizes[jug] <= sum(space.start) <= space.sizes[jug]
        return jug if space.closed and unused and ample else None

    def _possible_moves(self) -> set[Move]:
        """Every move that the plan might make, found without making them."""
        aim, jugfuls = self.recipe.aim, list(enumerate(self.recipe.coefficients))
        supplies = [jug for jug, x in jugfuls if x > 0]
        slots = [jug for jug, x in jugfuls if x < (jug == aim.jug)]
        return {
            *(Move(self._well, jug) for jug in (*supplies, *aim.filled)),
            *(Move(jug, self._well) for jug in (*slots, *aim.emptied)),
            *(Move(supply, slot) for supply in supplies for slot in slots),
        }


def first_obedient(
    puzzle: Puzzle, recipes: Iterable[Recipe], run: Run
) -> tuple[Recipe, Plan] | None:
    """The first recipe whose plan is legal, with that plan."""
    for recipe in recipes:
        if plan := Pouring(puzzle, recipe).legal_plan(run):
            return recipe, plan
    return None
