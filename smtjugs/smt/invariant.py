"""Z3's proofs that no plan of any length exists."""

from collections.abc import Sequence
from itertools import groupby

import z3

from smtjugs.bounds.bound import NoPlan, Source
from smtjugs.bounds.invariants import invariants
from smtjugs.puzzle.moves import State
from smtjugs.puzzle.space import Space
from smtjugs.running.z3_session import Session
from smtjugs.smt import encoding
from smtjugs.smt.backend.terms import Formula, all_of, any_of, as_term, negation
from smtjugs.smt.backend.timeline import Timeline

_RESOURCES_PER_INVARIANT = 500_000
"""In Z3's own repeatable count: about a tenth of a second."""


def require_no_obstacle(space: Space, session: Session) -> None:
    """Raise NoPlan if the known invariants, taken in turn, come to rule out the goal."""
    timeline, solver = Timeline(space, "integers", session.context), session.solver()
    solver.set(rlimit=_RESOURCES_PER_INVARIANT)
    solver.add(session.call(lambda: timeline.goal))
    for invariant in invariants(space, session.run.puzzle.shown):
        fact = encoding.holds(invariant.condition, timeline.state(0))
        solver.add(as_term(fact, session.context))
        if session.check(solver) == z3.unsat:
            raise NoPlan(invariant.reason, Source.Z3)


def failures(timeline: Timeline, invariant: Formula) -> list[Formula]:
    """The ways in which a formula on time 0 could fail to prove that there is no plan."""
    return [
        all_of([timeline.start, negation(invariant)]),
        all_of([invariant, timeline.step, negation(timeline.later(invariant, 1, range(1)))]),
        all_of([invariant, timeline.goal]),
    ]


def one_of(timeline: Timeline, states: Sequence[State], place: int = 0) -> Formula:
    """The state at time 0 is one of these, but for counters that may be higher."""
    space = timeline.space
    if place == len(space.ceilings):
        return True
    is_counter = place >= len(space.sizes) and space.variables[place - len(space.sizes)].counter
    cases = []
    for value, alike in groupby(sorted(states), lambda state: state[place]):
        here = (
            timeline.at_least(place, value) if is_counter else timeline.adds_up_to((place,), value)
        )
        cases.append(all_of([here, one_of(timeline, [*alike], place + 1)]))
    return any_of(cases)


def is_inductive(space: Space, states: Sequence[State], session: Session) -> bool:
    """Whether Z3 proves that these states hold the start, are closed, and miss the goal."""
    timeline = Timeline(space, "bits", session.context)
    for failure in failures(timeline, one_of(timeline, states)):
        solver = session.solver("QF_FD")
        session.call(lambda: solver.add(as_term(failure, session.context)))  # noqa: B023
        if session.decide(solver):
            return False
    return True
