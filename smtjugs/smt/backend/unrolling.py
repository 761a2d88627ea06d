"""One incremental solver that holds the encoding, a step longer at each horizon."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, product

import z3

from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.result import Horizon
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Exhausted
from smtjugs.running.z3_session import Session
from smtjugs.smt.backend.arithmetic import InBits
from smtjugs.smt.backend.size import longest_horizon
from smtjugs.smt.backend.solvers import Cvc5Solver, Z3Solver
from smtjugs.smt.backend.terms import Formula, all_of, as_term, negation
from smtjugs.smt.backend.timeline import Numbers, Timeline
from smtjugs.smt.options import Options
from smtjugs.smt.pruning import Pruning, PruningRule
from smtjugs.smt.trace import user_formulas


class Unrolling:
    """Pruning keeps only shortest plans, so shorter horizons must be ruled out before a longer."""

    def __init__(
        self, space: Space, session: Session, pruning: Sequence[PruningRule], options: Options
    ) -> None:
        self.space, self.session, self._rules = space, session, pruning
        in_bits = options.numbers == "bits"
        numbers: Numbers = "bits" if in_bits else "integers"
        self.timeline = Timeline(space, numbers, session.context, options.seed)
        self.steps = self.conflicts = self.questions = 0
        self.solver: Z3Solver | Cvc5Solver
        if options.solver == "cvc5":
            logic = "ALL" if session.run.constraints else "QF_UF" if in_bits else "QF_NIA"
            self.solver = Cvc5Solver(session, options.seed, logic)
        else:
            self.solver = Z3Solver(session, options.seed)
        self._restated = InBits(self.timeline.lowered) if in_bits else lambda formula: formula
        self._in_scope = False
        self._add(session.call(lambda: self.timeline.start))

    def check(self, horizon: int, facts: Iterable[Formula] = ()) -> z3.CheckSatResult:
        """The verdict on plans of exactly this many moves that satisfy these further facts."""
        run, verdict = self.session.run, z3.unknown
        if horizon > longest_horizon(self.space):
            raise Exhausted(f"Stopped because {counted(horizon, 'move')} are too many to unroll")
        run.horizon, began, conflicts = horizon, run.seconds, self.conflicts
        self.questions += 1
        try:
            self._extend(horizon)
            own = user_formulas(self.timeline, run, horizon)
            for fact in chain(facts, map(self._restated, own)):
                self._assume(fact)
            verdict = self.solver.check(self._reached)
            self.conflicts = self.solver.conflicts()
        finally:
            figures = round(run.seconds - began, 6), self.conflicts - conflicts
            run.horizons.append(Horizon(horizon, str(verdict), *figures))
        return verdict

    def plan(self) -> list[Move]:
        """The moves in the solver's model."""
        choices = list(product(range(self.steps), self.space.moves))
        made = self.solver.truths([self.timeline.made(move, time) for time, move in choices])
        return [move for _, move in compress(choices, made)]

    def gave_up(self) -> Exhausted:
        """The end of a run whose last verdict was `unknown`."""
        return Exhausted(f"{self.solver.name} gave up ({self.solver.reason_unknown()})")

    def other_plans(self, moves: list[Move]) -> Iterator[list[Move]]:
        """Every other plan of the length just asked about."""
        while True:
            self._assume(negation(self._followed(moves)))
            if (verdict := self.solver.check(self._reached)) == z3.unsat:
                return
            if verdict != z3.sat:
                raise self.gave_up()
            yield (moves := self.plan())

    def confirms(self, moves: Iterable[Move]) -> bool:
        """Whether these very moves are a plan. If not, that says nothing of their horizon."""
        listed = list(moves)
        verdict = self.check(len(listed), [self._followed(listed)])
        if verdict == z3.sat:
            return True
        self.session.run.horizons.pop()
        if verdict == z3.unknown:
            raise self.gave_up()
        return False

    @cached_property
    def _pruning(self) -> Pruning:
        return Pruning(self.timeline, self._rules)

    @property
    def _reached(self) -> z3.BoolRef:
        return z3.Bool(f"goal@{self.steps}", self.session.context)

    def _extend(self, horizon: int) -> None:
        timeline, call = self.timeline, self.session.call
        if self._in_scope:
            self.solver.pop()
            self._in_scope = False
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
        if not self._in_scope:
            self.solver.push()
            self._in_scope = True
        self._add(fact)
        self.session.run.tick()

    def _add(self, fact: Formula) -> None:
        self.solver.add(as_term(fact, self.session.context))

    def _followed(self, moves: Sequence[Move]) -> Formula:
        return all_of(self.timeline.made(move, time) for time, move in enumerate(moves))
