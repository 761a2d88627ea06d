"""Everything that some jugs can measure, from one search."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from smtjugs.bounds.bound import Bound
from smtjugs.puzzle.amounts import Amount, counted, format_amount
from smtjugs.puzzle.conditions import TRUE, total_of, value_of
from smtjugs.puzzle.moves import State, jug_named
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.rules.limit import uncounted
from smtjugs.running.run import ProgressCallback, Run, Stopped
from smtjugs.search.bfs_engine import Widening, explore
from smtjugs.search.graph import state_graph
from smtjugs.solving import Interrupted
from smtjugs.views.tabular import Table
from smtjugs.views.words import described, written_cost

if TYPE_CHECKING:
    from drawsvg import Drawing

    from smtjugs.search.census import Census

_ANYWHERE = "total >= 0"
_MOST_SHOWN = 24


@dataclass(frozen=True)
class Reach:
    """`amounts` maps each amount to its least cost. If `stopped` is set, some may be missing."""

    puzzle: Puzzle
    amounts: dict[Amount, Amount]
    stopped: str | None
    _depths: "dict[State, int] | Census" = field(repr=False, compare=False)

    @property
    def states(self) -> int:
        """How many combinations of levels can be reached."""
        return len(self._depths)

    @cached_property
    def levels(self) -> dict[tuple[Amount, ...], Amount]:
        """Each of them with its least cost, the nearest first."""
        amount, cost_of = self.puzzle.amount, self.puzzle.cost_of
        return {tuple(map(amount, state)): cost_of(spent) for state, spent in self._depths.items()}

    @property
    def hardest(self) -> list[Amount]:
        """The amounts that cost the most."""
        most = max(self.amounts.values(), default=0)
        return [amount for amount, moves in self.amounts.items() if moves == most]

    def to_svg(self) -> str:
        """The states layer by layer with their moves or, if they are many, each layer's size."""
        return str(self._drawing().as_svg())

    def to_dot(self) -> str:
        """The graph for Graphviz or, if it is large, each layer's size."""
        from smtjugs.views.search_picture import MOST_IN_DOT, dot_graph, dot_summary

        graph = state_graph(self._as_asked, MOST_IN_DOT)
        lines = dot_graph(graph) if graph else dot_summary(self.puzzle, self._layer_sizes())
        return "\n  ".join(["digraph states {", *lines]) + "\n}\n"

    def _repr_html_(self) -> str:
        shown = [*islice(self.amounts.items(), _MOST_SHOWN)]
        more = ["…"] if len(self.amounts) > len(shown) else []
        table = Table(
            ["amount", *(format_amount(amount) for amount, _ in shown), *more],
            [[self.puzzle.objective, *(format_amount(cost) for _, cost in shown), *more]],
        )
        return f"{table.html()}\n{self._drawing().as_svg(header='')}"

    @property
    def _as_asked(self) -> Puzzle:
        return replace(self.puzzle, goal=None) if self.puzzle.goal == _ANYWHERE else self.puzzle

    def _layer_sizes(self) -> Counter[int]:
        depths = self._depths
        return Counter(depths.values()) if isinstance(depths, dict) else depths.layer_sizes()

    def _drawing(self) -> "Drawing":
        from smtjugs.views.picture import WIDTH, page
        from smtjugs.views.search_picture import MOST_DRAWN, bars, layers

        graph = state_graph(self._as_asked, MOST_DRAWN)
        part = (graph and layers(graph, WIDTH)) or bars(self.puzzle, self._layer_sizes(), WIDTH)
        found = (
            f"{counted(len(self.amounts), 'amount')}, {counted(self.states, 'reachable state')}."
        )
        stopped = f" {self.stopped}, so there may be more." if self.stopped else ""
        return page([described(self._as_asked), found + stopped], [part])


def reach(
    puzzle: Puzzle,
    jug: str | None = None,
    where: str | None = None,
    *,
    timeout: float | None = None,
    progress: ProgressCallback | None = None,
) -> Reach:
    """The amounts that any jug, the one named or the `total` can be while `where` holds.

    No goal is used. Each amount comes with its fewest moves or, if the puzzle has one, least cost.
    """
    puzzle = replace(puzzle, target=None, goal=where or _ANYWHERE, nearest=None)
    (space, most), jugs = uncounted(puzzle.space), len(puzzle.capacities)
    watched = [total_of([place]) for place in space.jugs]
    if jug is not None:
        is_total = jug.lower() == "total"
        watched = [total_of(space.jugs) if is_total else watched[jug_named(jug, jugs)]]
    run = Run(puzzle, "bfs", timeout, progress=progress)
    least: dict[int, int] = {}
    thin: dict[State, int] = {}
    states: dict[State, int] | Census = thin

    def found(stopped: str | None) -> Reach:
        amounts = {puzzle.amount(grains): puzzle.cost_of(least[grains]) for grains in sorted(least)}
        return Reach(puzzle, amounts, stopped, states)

    wanted = space.goal if where or space.goal != space.wanted else TRUE
    try:
        try:
            for cost, depth, state in explore(space, run, {}, space.minimize == "moves"):
                if most is not None and depth > most:
                    break
                thin.setdefault(state[:jugs], cost)
                run.horizon = depth
                if cost > run.bound.value:
                    run.bound = Bound(cost)
                for terms in watched if wanted is TRUE or wanted.holds(state) else ():
                    least.setdefault(value_of(terms, state), cost)
        except Widening:
            from smtjugs.search import census

            states = wide = census.Census(space)
            for depth, amounts in wide.take(watched, wanted, most, run):
                run.horizon = depth
                run.prove(depth)
                for amount in amounts:
                    least.setdefault(amount, depth)
    except Stopped as stop:
        return found(str(stop))
    except KeyboardInterrupt:
        under = written_cost(puzzle, puzzle.cost_of(run.lower_bound))
        message = f"Interrupted. Every amount that takes under {under} was found."
        raise Interrupted(message, found("Interrupted")) from None
    return found(None)
