"""One incremental Z3 solver that holds the encoding, a step longer at each horizon."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

import z3

from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.result import Horizon
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Exhausted
from smtjugs.running.z3_session import Session
from smtjugs.smt.backend.arithmetic import InBits
from smtjugs.smt.backend.size import longest_horizon
from smtjugs.smt.backend.terms import Formula, all_of, as_term, negation
from smtjugs.smt.backend.timeline import Timeline
from smtjugs.smt.pruning import Pruning, PruningRule
from smtjugs.smt.trace import user_formulas


class Unrolling:
    """Pruning keeps only shortest plans, so shorter horizons must be ruled out before a longer."""

    def __init__(self, space: Space, session: Session, pruning: Sequence[PruningRule]) -> None:
        self.space, self.session, self._rules = space, session, pruning
        self.timeline = Timeline(space, "bits", session.context)
        self.steps = self.conflicts = self.questions = 0
        self.solver, self._in_bits = session.solver(), InBits(self.timeline.lowered)
        # Split on the formula's own order, so that Z3 picks moves from the first to the last.
        # Levels are then always known, and a learned clause, never dropped, refutes a state.
        self.solver.set(auto_config=False, case_split=3, lemma_gc_strategy=3)
        # A restart makes the same moves again, which took a third of the time on deep plans.
        self.solver.set(restart_strategy=0, restart_factor=100.0, propagate_values=False)
        self._add(session.call(lambda: self.timeline.start))

    def check(self, horizon: int, facts: Iterable[Formula] = ()) -> z3.CheckSatResult:
        """Z3's verdict on plans of exactly this many moves that satisfy these further facts."""
        run, verdict = self.session.run, z3.unknown
        if horizon > longest_horizon(self.space):
            raise Exhausted(f"Stopped because {counted(horizon, 'move')} are too many to unroll")
        run.horizon, began, conflicts = horizon, run.seconds, self.conflicts
        self.questions += 1
        try:
            self._extend(horizon)
            own = user_formulas(self.timeline, run, horizon)
            for fact in chain(facts, map(self._in_bits, own)):
                self._assume(fact)
            verdict = self.session.check(self.solver, self._reached)
            self.conflicts = _conflicts(self.solver)
        finally:
            figures = run.seconds - began, self.conflicts - conflicts
            run.horizons.append(Horizon(horizon, str(verdict), *figures))
        return verdict

    def plan(self) -> list[Move]:
        """The moves in Z3's model."""
        model, made = self.solver.model(), self.timeline.made
        return [
            next(move for move in self.space.moves if z3.is_true(model.eval(made(move, time))))
            for time in range(self.steps)
        ]

    def other_plans(self, moves: list[Move]) -> Iterator[list[Move]]:
        """Every other plan of the length just asked about."""
        while True:
            self._assume(negation(self._followed(moves)))
            if not self.session.decide(self.solver, self._reached):
                return
            yield (moves := self.plan())

    def confirms(self, moves: Iterable[Move]) -> bool:
        """Whether these very moves are a plan. If not, that says nothing of their horizon."""
        listed = list(moves)
        verdict = self.check(len(listed), [self._followed(listed)])
        if verdict == z3.sat:
            return True
        self.session.run.horizons.pop()
        if verdict == z3.unknown:
            raise Exhausted(f"Z3 gave up ({self.solver.reason_unknown()})")
        return False

    @cached_property
    def _pruning(self) -> Pruning:
        return Pruning(self.timeline, self._rules)

    @property
    def _reached(self) -> z3.BoolRef:
        return z3.Bool(f"goal@{self.steps}", self.session.context)

    def _extend(self, horizon: int) -> None:
        timeline, call = self.timeline, self.session.call
        self.solver.pop(self.solver.num_scopes())
        while self.steps < horizon:
            call(self._add_step)
        goal = call(lambda: timeline.later(timeline.goal, horizon, span=range(1)))
        self._add(self._reached == goal)

    def _add_step(self) -> None:
        step = self.timeline.later(self.timeline.step, self.steps)
        self._add(all_of([step, self._pruning.at(self.steps)]))
        self.steps += 1

    def _assume(self, fact: Formula) -> None:
        """Add a passing fact. What Z3 learns in a scope goes with it, so one opens only now."""
        if not self.solver.num_scopes():
            self.session.call(self.solver.push)
        self._add(fact)
        self.session.run.tick()

    def _add(self, fact: Formula) -> None:
        self.solver.add(as_term(fact, self.session.context))

    def _followed(self, moves: Sequence[Move]) -> Formula:
        return all_of(self.timeline.made(move, time) for time, move in enumerate(moves))


def _conflicts(solver: z3.Solver) -> int:
    statistics = solver.statistics()
    # Z3 leaves the count out while it is zero.
    return int(statistics.get_key_value("conflicts")) if "conflicts" in statistics.keys() else 0  # noqa: SIM118
