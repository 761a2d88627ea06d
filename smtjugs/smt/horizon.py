"""The horizon loop: ask Z3 for a plan of k moves, and raise k only when it proves there is none."""

import z3

from smtjugs.bounds.bound import Bound, Source
from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.moves import Move
from smtjugs.smt.advisor import Advisor
from smtjugs.smt.backend.unrolling import Unrolling


def shortest_plan(unrolling: Unrolling, advisor: Advisor, bound: Bound) -> tuple[list[Move], Bound]:
    """Z3's plan, and the proof that none is shorter. No plan may be shorter than `bound`.

    For a deep plan, the advisor skips horizons that a lower bound rules out, and adds a guide
    that every plan obeys. It raises NoPlan if it can prove that no horizon will do.
    """
    while True:
        bound = advisor.raised(bound)
        horizon = bound.value
        verdict = unrolling.check(horizon, advisor.guide(horizon))
        if verdict == z3.sat:
            return unrolling.plan(), bound
        if verdict == z3.unsat:
            bound = refuted(bound, unrolling.solver.name)
        else:
            raise unrolling.gave_up()


def refuted(bound: Bound, solver: Source) -> Bound:
    """The bound one higher. The solver is credited with just the horizons that it was asked."""
    base = bound.after if bound.source is solver and bound.after else bound
    last = counted(bound.value, "move")
    if bound.value == 0:
        reason = f"{solver} showed that the start is no goal."
    elif base.value == 0:
        reason = f"{solver} refuted every plan of {last} or fewer."
    elif base is bound:
        reason = f"{base.reason} {solver} refuted every plan of {last}."
    else:
        reason = f"{base.reason} {solver} refuted every plan of {base.value:,} to {last}."
    return Bound(bound.value + 1, solver, reason, after=base)
