"""SMT-LIB scripts that are `unsat` exactly when a result's claim holds up."""

from typing import NamedTuple

import z3

from smtjugs.engines.bezout.floor import cheapest, cost_of, hardest_aims, needed
from smtjugs.engines.bfs import explore
from smtjugs.engines.ctrl_c import reliable_ctrl_c
from smtjugs.engines.run import Run, Stopped
from smtjugs.engines.smt.encoding import Encoding
from smtjugs.engines.smt.induction import obstacles
from smtjugs.engines.smt.numbers import Integers, Words
from smtjugs.engines.smt.size import step_size
from smtjugs.engines.smt.timeline import Timeline
from smtjugs.engines.z3_session import Session
from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.conditions import AllOf, AnyOf, Condition, level_is, levels_are
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result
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
        found = [_by_arithmetic(puzzle) or _by_table(puzzle, None) or _by_floor(puzzle, None)]
    elif puzzle.minimize != "moves" or plan.length == 0:
        found = [_by_table(puzzle, puzzle.grains(plan.cost))]
    else:
        found = [_by_table(puzzle, plan.length) or _by_floor(puzzle, plan.length)]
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
    facts = obstacles(puzzle, Session(Run(puzzle, "smt")))
    if not facts:
        return None
    invariant = AllOf(tuple(fact.condition for fact in facts))
    text = _induction(puzzle, Encoding(puzzle.space, Integers, z3.Context()), invariant, "QF_NIA")
    return Proof(
        _INVARIANT, text, f"no plan exists, by an invariant. {_INDUCTIVE} {facts[-1].reason}"
    )


def _by_table(puzzle: Puzzle, best: int | None) -> Proof | None:
    """The invariant lists each state that costs less than `best`, with its least cost."""
    space, rows = puzzle.space, list[Condition]()
    visits = explore(space, Run(puzzle, "bfs"), {})
    for cost, _, state in filter(None, visits):
        if best is not None and cost >= best:
            break
        if len(rows) == MAX_STATES:
            return None
        paid = [level_is(len(state), ">=", cost)] if best else []
        rows.append(AllOf((*levels_are(enumerate(state)).parts, *paid)))
    budget = None if best is None else best - 1
    text = _induction(
        puzzle, Encoding(space, Words, z3.Context(), budget), AnyOf(tuple(rows)), "QF_BV"
    )
    shows = f"no plan exists. The invariant lists the {counted(len(rows), 'reachable state')}."
    if best is not None:
        measure = "shorter" if puzzle.minimize == "moves" else "cheaper"
        shows = (
            f"no plan is {measure}. The invariant lists the {counted(len(rows), 'state')} that "
            f"{measure} sequences of moves reach, each with the least it takes to get there."
        )
    return Proof(_INVARIANT, text, f"{shows} {_INDUCTIVE}")


def _induction(puzzle: Puzzle, encoding: Encoding, invariant: Condition, logic: str) -> str:
    before = encoding.holds(invariant, 0)
    after = encoding.timeline.later(before, 1)
    affordable = [] if encoding.budget is None else [encoding.spent(0) <= encoding.budget]
    failures = [
        encoding.all_of([encoding.start(), *affordable, z3.Not(before)]),
        z3.And(before, encoding.step(0), z3.Not(after)),
        z3.And(before, encoding.goal(0)),
    ]
    claim = "unsat if the invariant holds at the start, is kept by every move, and misses the goal"
    return script(puzzle, claim, logic, [z3.Or(failures)])


def _by_floor(puzzle: Puzzle, best: int | None) -> Proof | None:
    space, run, context = puzzle.space, Run(puzzle, "bezout", _FLOOR_SECONDS), z3.Context()
    try:
        aims = hardest_aims(space, run)
        formula = cheapest(space, aims, run)
    except Stopped:
        return None
    if not aims or (formula and formula.moves) != best:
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
        "here, is not in the file: it rests on the floor's theorem (docs/floor.md in smtjugs), "
        "and on the goal needing one of the amounts that the file tries."
    )
    some_case = Timeline(context).any_of(cases)
    return Proof(_FLOOR, script(puzzle, f"unsat if {claim}", "QF_LIA", [some_case]), shows)
