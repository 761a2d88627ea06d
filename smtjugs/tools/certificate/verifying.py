"""Whether a certificate proves what its puzzle.json claims."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Literal

from smtjugs.nearest import Amounts
from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.errors import PuzzleError, positive_seconds
from smtjugs.puzzle.files import load_puzzle, read_text
from smtjugs.puzzle.moves import parse_move
from smtjugs.puzzle.plan import InvalidPlan, Plan
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.running.ctrl_c import reliable_ctrl_c
from smtjugs.solving import solve_quickly
from smtjugs.tools.certificate import frames
from smtjugs.tools.certificate.claims import Claim, claims
from smtjugs.tools.certificate.proofs import DATA, FLOOR, INVARIANT, SCRIPTS, UNROLLED
from smtjugs.tools.certificate.second_opinion import solver_name, verdict
from smtjugs.tools.certificate.writing import GUIDE, MAX_PLAN, PLAN, PUZZLE, TITLE

USUAL_TIMEOUT = 60.0

_MAX_FILE = 2**26


@dataclass(frozen=True)
class Verification:
    """`verified`: all is proved. `rejected`: some file is false, or doesn't fit the claim.
    `unsettled`: neither. `findings` says what each file showed."""

    verdict: Literal["verified", "rejected", "unsettled"]
    reason: str
    findings: tuple[str, ...]
    solver: str


class _Rejected(Exception):
    pass


class _Unsettled(Exception):
    pass


@reliable_ctrl_c()
def verify(directory: str | PathLike[str], timeout: float | None = USUAL_TIMEOUT) -> Verification:
    """Replay the plan, tie each proof file to the claim, and give it `timeout` on a solver."""
    positive_seconds(timeout)
    folder, findings = Path(directory), list[str]()
    if not (folder / PUZZLE).is_file():
        raise PuzzleError(f"{folder} is no certificate: it has no {PUZZLE}")
    puzzle = load_puzzle(folder / PUZZLE)
    puzzle.require_goal()
    try:
        findings += _findings(folder, puzzle, timeout)
    except _Rejected as fault:
        return Verification("rejected", str(fault), tuple(findings), solver_name())
    except _Unsettled as gap:
        return Verification("unsettled", str(gap), tuple(findings), solver_name())
    reason = "The puzzle is unsolvable."
    if puzzle.minimum != "none":
        reason = f"The plan is a best one, and the minimum is {puzzle.minimum}."
    return Verification("verified", reason, tuple(findings), solver_name())


def _findings(folder: Path, puzzle: Puzzle, timeout: float | None) -> Iterator[str]:
    if plan := _plan(folder, puzzle):
        yield f"{PLAN}: {counted(plan.length, 'legal move')}, which reach the goal."
    if puzzle.minimum is None:
        raise _without_claim(folder, puzzle, plan, timeout)
    if plan and plan.cost != puzzle.minimum:
        raise _Rejected(
            f"{PUZZLE} claims the minimum {puzzle.minimum}, but the plan costs {plan.cost}."
        )
    gaps, cost = [], None if isinstance(puzzle.minimum, str) else puzzle.minimum
    if plan is None and cost is not None:
        if puzzle.objective == "moves" and cost <= MAX_PLAN:
            raise _Rejected(f"{PLAN} is missing.")
        if puzzle.nearest:
            raise _Unsettled("There is no plan to replay, and so no amount to check.")
        gaps.append("There is no plan to replay, so only the lower bound can be checked.")
    reached = Amounts(puzzle).held(plan) if plan and puzzle.nearest else None
    for claim in claims(puzzle, cost, reached):
        names = [name for name in SCRIPTS if (folder / (claim.prefix + name)).exists()]
        answers = [_answer(folder, name, claim, timeout) for name in names]
        for name, answer in zip(names, answers, strict=True):
            shown = f", so {claim}" if answer == "unsat" else ""
            yield f"{claim.prefix}{name}: {solver_name()} answers {answer}{shown}."
        if "unsat" not in answers:
            gaps.append(
                f"{'The solver did not settle' if names else 'No file proves'} that {claim}."
            )
    if gaps:
        raise _Unsettled(" ".join(gaps))


def _plan(folder: Path, puzzle: Puzzle) -> Plan | None:
    if not (folder / PLAN).exists():
        return None
    read = cache(lambda line: parse_move(line, len(puzzle.capacities), puzzle.space.marks))
    lines = filter(str.strip, read_text(folder / PLAN, _MAX_FILE).splitlines())
    try:
        return Plan.of(Amounts(puzzle).anywhere() if puzzle.nearest else puzzle, map(read, lines))
    except (InvalidPlan, PuzzleError) as fault:
        raise _Rejected(f"{PLAN}: {fault}.") from None


def _answer(folder: Path, name: str, claim: Claim, timeout: float | None) -> str:
    """`unsat` or `unknown`."""
    path = folder / (claim.prefix + name)
    script = read_text(path, _MAX_FILE).replace("\r\n", "\n")
    if not ((frame := _frame(folder, name, claim)) and frame.holds(script)):
        raise _Rejected(f"{path.name} does not state the puzzle and the claim in {PUZZLE}.")
    if (answer := verdict(script, claim.puzzle, timeout)) not in ("unsat", "unknown"):
        raise _Rejected(f"{path.name} is no proof: {solver_name()} answers {answer[:200]!r}.")
    return answer


def _frame(folder: Path, name: str, claim: Claim) -> frames.Frame | None:
    if name == UNROLLED:
        return frames.unrolled(claim) if claim.moves and claim.moves <= MAX_PLAN else None
    if name in (INVARIANT, FLOOR):
        return frames.by_invariant(claim) if name == INVARIANT else frames.by_ranking(claim)
    from smtjugs.tools.certificate.table_check import is_consistent, lemma_failures

    path = folder / (claim.prefix + DATA)
    try:
        table = json.loads(read_text(path, _MAX_FILE))
        failures = lemma_failures(table, claim.space)
        if is_consistent(table, claim.space, claim.moves):
            return frames.by_lemma(claim, failures)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError) as fault:
        raise _Rejected(f"{path.name} is no table for this puzzle: {fault}.") from None
    raise _Rejected(f"The distances in {path.name} don't show that {claim}.")


def _without_claim(
    folder: Path, puzzle: Puzzle, plan: Plan | None, timeout: float | None
) -> Exception:
    """A result that claimed no proof, or a certificate of format 1, whose claim is its plan."""
    guide = read_text(folder / GUIDE, _MAX_FILE) if (folder / GUIDE).exists() else ""
    scripts = [folder / name for name in SCRIPTS if (folder / name).exists()]
    if not scripts:
        return _Unsettled("The certificate has no proof that its answer is the best.")
    for path in scripts:
        first, second, *_ = [*read_text(path, _MAX_FILE).split("\n", 2), ""]
        if frames.FORMAT in second or not guide.startswith(TITLE):
            return _Rejected(f"{PUZZLE} has lost its minimum.")
        if first.rstrip() != f"; {json.dumps(puzzle.to_dict())}":
            return _Rejected(f"{path.name} is about another puzzle than the one in {PUZZLE}.")
    best = solve_quickly(puzzle, timeout).plan
    if best and (best.cost < plan.cost if plan else "\nunsolvable" in guide):
        return _Rejected(f"There is a plan that costs {best.cost}, against the claim.")
    return _Unsettled(
        "This certificate is from smtjugs 0.1.0. Nothing in it was found false, but its format "
        "doesn't tie the proof files to the claim. Write it again with --certificate."
    )
