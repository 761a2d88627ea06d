"""What the horizon loop may know beyond Z3's own verdicts. Short plans get none of it."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from smtjugs.bounds.bound import Bound, NoPlan, Source
from smtjugs.bounds.distances import landmark_tables, table_bound, tables
from smtjugs.bounds.floor import floor_bound
from smtjugs.puzzle.amounts import counted
from smtjugs.running.run import Exhausted
from smtjugs.search.listing import Listing
from smtjugs.smt.backend.size import longest_horizon
from smtjugs.smt.backend.solvers import Z3Solver
from smtjugs.smt.backend.terms import Formula
from smtjugs.smt.backend.unrolling import Unrolling
from smtjugs.smt.invariant import is_inductive
from smtjugs.smt.options import Options

if TYPE_CHECKING:
    from smtjugs.bounds.table import Table

SMALL_PUZZLE, SHORT_PLAN = 1000, 6
"""Z3 starts unaided, from 0, if there are at most this many states or the bound is this low."""
MOST_UNAIDED_MOVES, MOST_UNAIDED_CONFLICTS = 20, 3000
"""It then goes on unaided for about a fifth of a second at most."""
HORIZONS_WITH_CONSTRAINTS = 100
"""Users' constraints can contradict each other unprovably. This many are tried without a limit."""
_CONFLICTS_WITHOUT_GAIN = 100_000
"""Some ten seconds' work. It ends an impatient run, and the hunt for a cheaper plan."""
_STATES_PER_HORIZON = 2000


class Advisor:
    """Serves one horizon loop."""

    def __init__(self, unrolling: Unrolling, options: Options) -> None:
        self._unrolling, self._options = unrolling, options
        self._space, self._run = unrolling.space, unrolling.session.run
        self._listing, self._deep = Listing(self._space, self._run), False
        self._is_own_space = self._space is self._run.puzzle.space

    @cached_property
    def tables(self) -> "list[Table]":
        """The puzzle's distance tables."""
        return tables(self._space, self._run)

    @cached_property
    def lower_bound(self) -> Bound:
        """The table's bound or, where that has nothing to say, the Bézout floor."""
        if not self._options.bound:
            return Bound(0)
        deepest = longest_horizon(self._space)
        further = (table for _, found in landmark_tables(self._space, self._run) for table in found)
        bound = table_bound([*self.tables, *further], deepest)
        if self.tables and bound.value <= deepest:
            return bound
        return bound.or_higher(floor_bound(self._run.puzzle, self._run))

    def is_deep(self, horizon: int) -> bool:
        """Whether Z3 has got past the horizons that it is asked about unaided."""
        self._deep |= (
            horizon > MOST_UNAIDED_MOVES
            or self._unrolling.conflicts > MOST_UNAIDED_CONFLICTS
            or (self._space.most_levels > SMALL_PUZZLE and self.lower_bound.value > SHORT_PLAN)
        )
        return self._deep

    def raised(self, bound: Bound) -> Bound:
        """The bound at which to ask next. Raises NoPlan, or Stopped if the run must end here."""
        self._run.prove_length(bound)
        if self.is_deep(bound.value) or not self._run.allows_moves(bound.value):
            if not self._options.deep:
                self._run.allow_moves(bound.value)
                raise Exhausted("Stopped where Z3 would need help")
            bound = bound.or_higher(self.lower_bound)
            self._run.prove_length(bound)
            self._seek_invariant()
        self._run.allow_moves(bound.value)
        self._require_hope()
        return bound

    def guide(self, horizon: int) -> Iterable[Formula]:
        """Formulas that every plan of this many moves satisfies."""
        if not (self._deep and self._options.guide and self.tables):
            return ()
        from smtjugs.smt.guide import corridors

        return corridors(self.tables, self._unrolling.timeline, horizon)

    def _seek_invariant(self) -> None:
        """Let search list some more states. Z3 must confirm that a finished list is closed."""
        states = self._listing.extended(_STATES_PER_HORIZON)
        if states is not None and is_inductive(self._space, states, self._unrolling.session):
            raise NoPlan(
                f"Search listed {counted(len(states), 'state')}, and Z3 checked that they hold "
                "the start, that no move leaves them, and that none meets the goal.",
                Source.Z3,
            )

    def _require_hope(self) -> None:
        run = self._run
        if run.timeout is not None or run.max_moves is not None:
            return
        if run.constraints and self._unrolling.questions >= HORIZONS_WITH_CONSTRAINTS:
            raise Exhausted("Stopped because the constraints may allow no plan: set max_moves")
        if not self._options.patient and isinstance(solver := self._unrolling.solver, Z3Solver):
            solver.give_up_after(max(_CONFLICTS_WITHOUT_GAIN - self._unrolling.conflicts, 0))
        if not self._is_own_space and self._unrolling.conflicts > _CONFLICTS_WITHOUT_GAIN:
            raise Exhausted(
                f"{self._unrolling.solver.name} found no cheaper plan of up to "
                f"{counted(self._unrolling.steps, 'move')}, and did not rule out longer ones"
            )
