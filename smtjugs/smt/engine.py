"""The `smt` and `smt-plain` engines: the horizon loop, once for length or again for each cost."""

from dataclasses import replace
from typing import Any

from smtjugs.bezout.engine import plan_at_floor
from smtjugs.bounds.bound import Bound, NoPlan
from smtjugs.puzzle.plan import Plan, PlanList
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result
from smtjugs.puzzle.rules.limit import cheaper_than
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run
from smtjugs.running.z3_session import Session
from smtjugs.smt.advisor import Advisor
from smtjugs.smt.backend.size import longest_horizon
from smtjugs.smt.backend.unrolling import Unrolling
from smtjugs.smt.horizon import shortest_plan
from smtjugs.smt.invariant import require_no_obstacle
from smtjugs.smt.options import Options
from smtjugs.smt.pruning import PRUNING_RULES

_FOUND = "{} found this plan."
_HANDED = "No distance table fits, so {} was handed the plan for those jugfuls, and confirmed it."


def solve_smt(puzzle: Puzzle, run: Run, **settings: Any) -> Result:
    """The `smt` engine. Its settings are those of Options."""
    session, options = Session(run), Options(**settings)
    unrolling, advisor = _prepared(puzzle.space, session, options)
    solver = unrolling.solver.name
    if options.guide and options.bound and (plan := _ready_made(puzzle, session, advisor, options)):
        return run.conclude(plan, _HANDED.format(solver))
    moves, bound = shortest_plan(unrolling, advisor, Bound(0))
    run.offer(best := Plan.of(puzzle, moves))
    if puzzle.objective != "moves":
        best = _cheapest(best, bound, session, options)
    if not run.all_plans:
        return run.conclude(best, _FOUND.format(solver))
    plans = [best, *(Plan.of(puzzle, moves) for moves in unrolling.other_plans(moves))]
    return replace(
        run.conclude(best, _FOUND.format(solver)), count=len(plans), plans=PlanList(plans)
    )


def confirms(plan: Plan, run: Run, options: Options) -> bool:
    """Whether these very moves satisfy the encoding and the run's constraints."""
    # Pruning might keep the same moves only in another order.
    return Unrolling(plan.puzzle.space, Session(run), [], options).confirms(plan.moves)


def _prepared(space: Space, session: Session, options: Options) -> tuple[Unrolling, Advisor]:
    run = session.run
    require_no_obstacle(space, session)
    rules = [rule for rule in PRUNING_RULES if rule.keeps_every_shortest_plan or not run.all_plans]
    unrolling = Unrolling(
        space, session, rules if options.pruning and not run.constraints else [], options
    )
    return unrolling, Advisor(unrolling, options)


def _ready_made(
    puzzle: Puzzle, session: Session, advisor: Advisor, options: Options
) -> Plan | None:
    """For a deep plan with no table to guide it, a Bézout plan that Z3 has confirmed."""
    run = session.run
    if puzzle.objective != "moves" or run.all_plans or not advisor.is_deep(0) or advisor.tables:
        return None
    run.prove(advisor.lower_bound)
    if run.lower_bound > longest_horizon(puzzle.space) or not run.allows_moves(run.lower_bound):
        return None
    plan = plan_at_floor(puzzle, run)
    return plan if plan and confirms(plan, run, options) else None


def _cheapest(best: Plan, length: Bound, session: Session, options: Options) -> Plan:
    """Ask for a shortest plan that is cheaper still, until there is none of any length.

    Each is a shortest within its limit, so the last is a shortest of its cost.
    """
    run, puzzle = session.run, best.puzzle
    try:
        while spent := puzzle.spent(best.cost):
            space = cheaper_than(puzzle, spent)
            moves, length = shortest_plan(*_prepared(space, session, options), length)
            run.offer(best := Plan.of(puzzle, moves))
    except NoPlan as proof:
        reason = f"With {space.rules[-1].value} there is no plan. {proof}"
        run.prove(Bound(spent, proof.source, reason))
    return best
