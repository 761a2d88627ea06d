"""Judge a plan that someone else made."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from smtjugs.nearest import Amounts
from smtjugs.puzzle.amounts import Amount, counted, format_amount
from smtjugs.puzzle.errors import Unsupported
from smtjugs.puzzle.moves import Move, all_moves, outcomes
from smtjugs.puzzle.plan import InvalidPlan, Plan, Step
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result, Status
from smtjugs.running.run import Constraints, Listed, Run, Stopped, listed_constraints
from smtjugs.solving import solve_quickly
from smtjugs.tools.check.lines import Reading, read_plan
from smtjugs.tools.check.phrases import Illegal, Unreadable
from smtjugs.views.words import paragraph, written_cost

USUAL_TIMEOUT = 10.0

Word = Literal["valid", "invalid", "unreadable", "unsettled"]
PlanLike = str | Iterable[str | Move | Step | Iterable[Amount]]


@dataclass(frozen=True)
class Verdict:
    """`valid` is None if the text is `unreadable`, or says "impossible" and that is `unsettled`.

    `bad_move` and `bad_line` count from 1. The minima are None unless a plan was proved best.
    """

    valid: bool | None
    verdict: Word
    length: int | None = None
    cost: Amount | None = None
    error: str | None = None
    bad_move: int | None = None
    bad_line: int | None = None
    minimal_length: int | None = None
    minimal_cost: Amount | None = None
    solvable: bool | None = None
    findings: str = field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        return f"{self.verdict}: {self.findings or f'{self.error}.'}"

    def _repr_html_(self) -> str:
        return paragraph(*str(self).split(" ", 1))


def check(
    puzzle: Puzzle,
    plan: PlanLike,
    timeout: float | None = USUAL_TIMEOUT,
    *,
    constraints: Constraints = (),
) -> Verdict:
    """Replay a plan, given as text, moves or states. `timeout` bounds each search for a minimum.

    The plan must satisfy the `constraints` too, which are as `solve` takes them.
    """
    puzzle.require_goal()
    own = listed_constraints(constraints)
    best = shortest = solve_quickly(puzzle.by_moves(), timeout, own)
    if puzzle.objective != "moves" and shortest.plan:
        best = solve_quickly(puzzle, timeout, own)
    solvable = None if shortest.status is Status.UNKNOWN else shortest.plan is not None
    try:
        reading = read_plan(plan if isinstance(plan, str) else _as_text(plan), puzzle)
        if reading.impossible:
            verdict = _on_impossible(solvable)
        elif puzzle.nearest:
            verdict = _on_nearest(shortest, reading, own)
        else:
            verdict = _on_plan(puzzle, reading, own)
    except Unreadable as fault:
        verdict = unreadable(str(fault), fault.line)
    verdict = replace(
        verdict,
        minimal_length=shortest.length if shortest.status is Status.OPTIMAL else None,
        minimal_cost=best.cost if best.status is Status.OPTIMAL else None,
        solvable=True if verdict.cost is not None else solvable,
    )
    return replace(verdict, findings=_findings(puzzle, verdict))


def unreadable(cause: str, line: int | None) -> Verdict:
    """The verdict on a text that can't be judged."""
    return Verdict(None, "unreadable", error=f"line {line}: {cause}", bad_line=line)


def _as_text(plan: Iterable[object]) -> str:
    def line(entry: object) -> str:
        if isinstance(entry, Step):
            return entry.move
        if isinstance(entry, list | tuple | dict) and not isinstance(entry, Move):
            return json.dumps(entry, default=str).replace('"', "")
        return str(entry)

    return "\n".join(map(line, plan))


def _on_impossible(solvable: bool | None) -> Verdict:
    if solvable is None:
        return Verdict(None, "unsettled", error="it says impossible, which wasn't settled in time")
    if solvable:
        return Verdict(False, "invalid", error="it says impossible, but there is a plan")
    return Verdict(True, "valid")


def _on_nearest(best: Result, reading: Reading, constraints: Listed) -> Verdict:
    """A plan is right if it ends at any amount that is as near as the best plan's."""
    amounts = Amounts(best.puzzle)
    distance = None if best.reached is None else amounts.distance(best.reached)
    puzzle = amounts.anywhere() if distance is None else amounts.within(distance)
    verdict = _on_plan(puzzle, reading, constraints)
    if verdict.valid and distance != 0 and best.status is not Status.OPTIMAL:
        return Verdict(None, "unsettled", error="the nearest amount wasn't settled in time")
    return verdict


def _on_plan(puzzle: Puzzle, reading: Reading, constraints: Listed) -> Verdict:
    states = reading.states
    if states and states[0][1] == puzzle.start_levels:
        states = states[1:]
    lines = [line for line, _ in reading.moves or states]
    moves = _as_said(puzzle, reading) if reading.moves else _joining(puzzle, states)
    try:
        plan = Plan.of(puzzle, moves)
        if constraints and not _satisfies(plan, constraints):
            raise InvalidPlan("the plan breaks an added constraint")
        return Verdict(True, "valid", len(lines), plan.cost)
    except InvalidPlan as fault:
        line = fault.number and lines[fault.number - 1]
        return Verdict(False, "invalid", len(lines), None, str(fault), fault.number, line)


def _satisfies(plan: Plan, constraints: Listed) -> bool:
    from smtjugs.smt.engine import confirms
    from smtjugs.smt.options import Options

    try:
        return confirms(plan, Run(plan.puzzle, "smt", constraints=constraints), Options())
    except Stopped as stop:
        raise Unsupported(f"Z3 can't hold this plan against the constraints. {stop}") from None


def _as_said(puzzle: Puzzle, reading: Reading) -> Iterator[Move]:
    """The moves, one at a time so that an earlier fault is the one reported."""
    sizes, levels = puzzle.space.sizes, puzzle.space.start
    watched = any(not isinstance(said, Illegal) and said.until for _, said in reading.moves)
    for number, (line, said) in enumerate(reading.moves, 1):
        if isinstance(said, Illegal):
            raise InvalidPlan(f"move {number}, {said.words!r}, {said.fault}", number)
        yield said.move
        if watched:
            ((_, _, levels),) = outcomes([said.move], sizes, levels)
            ends = [levels[jug] == (sizes[jug] if full else 0) for jug, full in said.until]
            if ends and not any(ends):
                jug, full = said.until[0]
                told = f"{puzzle.names[jug]} {'full' if full else 'empty'}"
                raise Unreadable(
                    f"{said.move} doesn't leave {told}, as the text says it does", line
                )


def _joining(puzzle: Puzzle, states: list[tuple[int, tuple[Amount, ...]]]) -> Iterator[Move]:
    """The move from each state to the next. Only a `first` tells apart two with one effect."""
    space, before = puzzle.space, puzzle.start_levels
    every = sorted(all_moves(len(space.sizes), space.marks), key=lambda m: str(m) != puzzle.first)
    for number, (_, after) in enumerate(states, 1):
        wanted = tuple(level * puzzle.scale for level in after)
        options = outcomes(every, space.sizes, tuple(map(puzzle.grains, before)))
        move = next((move for move, _, state in options if state == wanted), None)
        if move is None:
            one, other = (", ".join(map(format_amount, state)) for state in (before, after))
            raise InvalidPlan(f"move {number}: no move leads from {one} to {other}", number)
        yield move
        before = after


def _findings(puzzle: Puzzle, verdict: Verdict) -> str:
    if verdict.valid is None:
        return f"{verdict.error}."
    if not verdict.valid:
        least = verdict.minimal_length
        known = "" if least is None else f" The minimum is {counted(least, 'move')}."
        known = " The puzzle is unsolvable." if verdict.solvable is False else known
        return f"{verdict.error}.{known}"
    if verdict.length is None or verdict.cost is None:
        return "it says impossible, and the puzzle is unsolvable."
    spent = counted(verdict.length, "move")
    if puzzle.objective != "moves":
        spent += f", {written_cost(puzzle, verdict.cost)}"
    if verdict.minimal_cost is None:
        return f"{spent}. The minimum was not proved in time."
    if verdict.cost == verdict.minimal_cost:
        return f"{spent}, which is minimal."
    written = puzzle.written_cost
    excess = written(verdict.cost - verdict.minimal_cost)
    return f"{spent}, {excess} more than the minimum of {written(verdict.minimal_cost)}."
