"""SMT-LIB scripts that are `unsat` exactly when a result's claim holds up."""

from typing import NamedTuple

import z3

from smtjugs.bounds.floor import applies, cheapest, cost_of, hardest_aims, needed
from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.conditions import AllOf
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result
from smtjugs.puzzle.rules.limit import cheaper_than
from smtjugs.running.ctrl_c import reliable_ctrl_c
from smtjugs.running.run import Run, Stopped
from smtjugs.running.z3_session import Session
from smtjugs.search.listing import Listing
from smtjugs.smt.backend.size import step_size
from smtjugs.smt.backend.terms import Formula, any_of, as_term
from smtjugs.smt.backend.timeline import Timeline
from smtjugs.smt.encoding import holds
from smtjugs.smt.invariant import failures, obstacles, one_of
from smtjugs.tools.smtlib import script, to_smtlib

FILE_NAMES = _BOUNDED, _INVARIANT, _FLOOR = "no-shorter-plan.smt2", "invariant.smt2", "floor.smt2"
MAX_STATES = 2000

_EASY_SIZE, _LAST_RESORT_SIZE = 400, 100_000
_FLOOR_SECONDS = 10.0
_INDUCTIVE = "It holds at the start, every legal move keeps it, and it rules out the goal."


class Proof(NamedTuple):
    """A file, and what it shows if a solver finds it `unsat`."""

    name: str
    script: str
    shows: str


@reliable_ctrl_c()
def proofs(result: Result) -> list[Proof]:
    """The proofs that are easiest to check, for a result that is optimal or unsolvable."""
    puzzle, plan = result.puzzle, result.plan
    if plan is None:
        found = [_by_arithmetic(puzzle) or _by_listing(puzzle, None) or _by_floor(puzzle, None)]
    elif puzzle.objective != "moves" or plan.length == 0:
        found = [_by_listing(puzzle, puzzle.spent(plan.cost))]
    else:
        found = [_by_listing(puzzle, plan.length) or _by_floor(puzzle, plan.length)]
        if step_size(puzzle.space) * plan.length <= (_EASY_SIZE if found[0] else _LAST_RESORT_SIZE):
            found.insert(0, _by_unrolling(puzzle, plan.length - 1))
    return [proof for proof in found if proof]


def _by_unrolling(puzzle: Puzzle, horizon: int) -> Proof:
    shows = (
        f"no plan has {counted(horizon, 'move')} or fewer. Every move is stated, with no pruning "
        "and no floor, so past about ten moves a solver may need very long."
    )
    return Proof(_BOUNDED, to_smtlib(puzzle, horizon, pruned=False), shows)


def _by_arithmetic(puzzle: Puzzle) -> Proof | None:
    facts = obstacles(puzzle.space, Session(Run(puzzle, "smt")))
    if not facts:
        return None
    timeline = Timeline(puzzle.space, "integers", z3.Context())
    invariant = holds(AllOf(tuple(fact.condition for fact in facts)), timeline.state(0))
    shows = f"no plan exists, by an invariant. {_INDUCTIVE} {facts[-1].reason}"
    return Proof(_INVARIANT, _induction(puzzle, timeline, invariant, "QF_NIA"), shows)


def _by_listing(puzzle: Puzzle, best: int | None) -> Proof | None:
    """The invariant lists each state that costs less than `best`, with its least cost."""
    space = puzzle.space if best is None else cheaper_than(puzzle, best)
    states = Listing(space, Run(puzzle, "bfs")).extended(MAX_STATES + 1, past_goals=True)
    if states is None:
        return None
    timeline = Timeline(space, "words", z3.Context())
    text = _induction(puzzle, timeline, one_of(timeline, states), "QF_BV")
    shows = f"no plan exists. The invariant lists the {counted(len(states), 'reachable state')}."
    if best is not None:
        measure = "shorter" if puzzle.objective == "moves" else "cheaper"
        shows = (
            f"no plan is {measure}. The invariant lists the {counted(len(states), 'state')} that "
            f"{measure} sequences of moves reach, each with the least it takes to get there."
        )
    return Proof(_INVARIANT, text, f"{shows} {_INDUCTIVE}")


def _induction(puzzle: Puzzle, timeline: Timeline, invariant: Formula, logic: str) -> str:
    claim = "unsat if the invariant holds at the start, is kept by every move, and misses the goal"
    failure = as_term(any_of(failures(timeline, invariant)), timeline.context)
    return script(puzzle, claim, logic, [failure])


def _by_floor(puzzle: Puzzle, best: int | None) -> Proof | None:
    space, run, context = puzzle.space, Run(puzzle, "bezout", _FLOOR_SECONDS), z3.Context()
    try:
        aims = hardest_aims(space, run)
        recipe = cheapest(space, aims, run)
    except Stopped:
        return None
    if not (aims and applies(space)) or (recipe and recipe.moves) != best:
        return None
    x, zero = [z3.Int(f"x_{name}", context) for name in puzzle.names], z3.IntVal(0, context)
    cases = []
    for aim in aims:
        cost = cost_of(space, aim)
        terms = [sign * x[jug] + offset for jug in space.jugs for sign, offset in cost.hinges[jug]]
        moves = z3.Sum([z3.If(term > 0, term, zero) for term in terms]) + cost.constant
        gathered = z3.Sum(zero, *(size * x[jug] for jug, size in enumerate(space.sizes)))
        sums = gathered == needed(space, aim)
        cases.append(sums if best is None else z3.And(sums, moves < best))
    claim = "no Bezout coefficients give the amount"
    claim += "" if best is None else f" in fewer than {counted(best, 'move')}"
    shows = (
        f"{claim}. That every plan follows such coefficients, and takes at least the moves counted "
        "here, is not in the file: it rests on the floor's theorem (docs/bounds.md in smtjugs), "
        "and on the goal needing one of the amounts that the file tries."
    )
    some_case = as_term(any_of(cases), context)
    return Proof(_FLOOR, script(puzzle, f"unsat if {claim}", "QF_LIA", [some_case]), shows)
