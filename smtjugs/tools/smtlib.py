"""The encoding as standard SMT-LIB 2, for other solvers."""

import json
from collections.abc import Iterable, Iterator

import z3

from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.errors import PuzzleError, Unsupported, quoted, whole_number
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.space import Space
from smtjugs.running.ctrl_c import reliable_ctrl_c
from smtjugs.running.run import Constraints, Run, listed_constraints
from smtjugs.smt.backend.printing import assertion, declarations
from smtjugs.smt.backend.size import longest_horizon
from smtjugs.smt.backend.terms import all_of, as_term
from smtjugs.smt.backend.timeline import Timeline
from smtjugs.smt.pruning import PRUNING_RULES, Pruning, earned_cuts
from smtjugs.smt.trace import user_formulas
from smtjugs.tools.readable import bounded_script, call, define, names


@reliable_ctrl_c()
def to_smtlib(
    puzzle: Puzzle,
    horizon: int,
    pruned: bool = True,
    *,
    numbers: str = "bits",
    constraints: Constraints = (),
) -> str:
    """A script that is `sat` exactly when a plan of at most `horizon` moves exists.

    Pruning keeps a shortest plan, so it changes only how long a solver takes. With `numbers`
    "int" it is written to be read. `constraints` are as `solve` takes them: with any,
    there is no pruning and the levels are integers.
    """
    puzzle.require_goal()
    whole_number(horizon, "the horizon", 0)
    if puzzle.objective != "moves" or puzzle.nearest:
        stated = (
            "nearest"
            if puzzle.nearest
            else "cost"
            if puzzle.cost
            else f"minimize {puzzle.minimize}"
        )
        raise Unsupported(f"standard SMT-LIB has no objectives: drop '{stated}'")
    if horizon > longest_horizon(puzzle.space):
        raise PuzzleError(f"a horizon of {counted(horizon, 'move')} is too long to write out")
    if numbers not in ("bits", "int"):
        raise PuzzleError(f"numbers is bits or int, not {quoted(numbers)}")
    run = Run(puzzle, "smt", constraints=listed_constraints(constraints))
    claim = f"sat exactly when a plan of at most {counted(horizon, 'move')} exists"
    if numbers == "int" and not run.constraints:
        cuts = _readable_cuts(puzzle.space) if pruned else ""
        return bounded_script(puzzle, puzzle.space, horizon, claim, cuts)
    timeline = Timeline(puzzle.space, "integers" if run.constraints else "words", z3.Context())
    pruning = Pruning(timeline, PRUNING_RULES if pruned and not run.constraints else ())
    done = [z3.Bool(f"done@{time}", timeline.context) for time in range(horizon + 1)]

    def ends_at(time: int) -> z3.BoolRef:
        own = map(z3.simplify, user_formulas(timeline, run, time))
        return all_of([timeline.later(timeline.goal, time), *own])

    def facts() -> Iterator[z3.BoolRef]:
        yield from (timeline.start, done[0] == ends_at(0))
        for time in range(horizon):
            step = all_of([timeline.later(timeline.step, time), pruning.at(time)])
            yield z3.Or(done[time], step)
            yield done[time + 1] == z3.Or(done[time], ends_at(time + 1))
        yield done[-1]

    claim += " under the added constraints" if run.constraints else ""
    return script(puzzle, claim, "ALL" if run.constraints else "QF_BV", facts())


def _readable_cuts(space: Space) -> str:
    """The pruning rules as one function of the time, the move before, and a step."""
    timeline = Timeline(space, "integers", z3.Context())
    numbered = [
        (timeline.made(move, time), z3.Int(name, timeline.context) == number)
        for time, name in ((-1, "before"), (0, "move"))
        for number, move in enumerate(space.moves)
    ]
    lines = []
    for rule, groups in earned_cuts(timeline, PRUNING_RULES).items():
        due = []
        for since, cuts in groups.items():
            if (cut := all_of(cuts)) is not True:
                term = z3.simplify(z3.substitute(as_term(cut, timeline.context), numbered))
                due.append(call("=>", call(">=", "time", since), " ".join(term.sexpr().split())))
        if due:
            words = (rule.cuts.__doc__ or "").splitlines()[0]
            lines.append(f"\n  ; {words}\n  {' '.join(due)}")
    now, then = names(space, "@0"), names(space, "@1")
    body = f"(or {call('goal', *now)} (and true{''.join(lines)}))"
    useful = define("useful", ["time", "before", *now, "move", *then], "Bool", body)
    return f"; pruning, which keeps some shortest plan\n{useful}" if lines else ""


def script(puzzle: Puzzle, claim: str, logic: str, facts: Iterable[z3.BoolRef]) -> str:
    """A whole script that checks the facts."""
    declared: dict[str, None] = {}
    assertions = []
    for fact in facts:
        # One at a time, since Ctrl-C can't stop Z3's printer.
        declared |= dict.fromkeys(declarations(fact))
        assertions.append(assertion(fact))
    comments = [json.dumps(puzzle.to_dict()), claim]
    if puzzle.scale > 1:
        comments.append(f"levels count in steps of 1/{puzzle.scale}")
    head = "".join(f"; {comment}\n" for comment in comments)
    return f"{head}(set-logic {logic})\n{''.join([*declared, *assertions])}(check-sat)\n"
