"""The nearest amount that can be had, found by asking one engine a series of ordinary puzzles."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from smtjugs.puzzle.amounts import Amount, exact, format_amount
from smtjugs.puzzle.plan import Plan
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result, Status

Ask = Callable[[Puzzle], Result]

_NO_CANDIDATE = "No such amount both fits and is a multiple of the gcd."


class Amounts:
    """The amounts that `nearest` may settle for, by their distance from the one wanted."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, space = puzzle, puzzle.space
        self._holders, self.wanted = puzzle.wanted_amount()
        self.step = puzzle.amount(space.divisor)
        room = dict(zip(puzzle.names, puzzle.capacities, strict=True), total=sum(puzzle.capacities))
        top = max(room[holder] for holder in self._holders)
        self._low = max(self.wanted, 0) if puzzle.nearest == "above" else 0
        self._high = min(self.wanted, top) if puzzle.nearest == "below" else top

    def distance(self, amount: Amount) -> Amount:
        """How far an amount is from the one wanted."""
        return max(amount - self.wanted, self.wanted - amount)

    def next_distance(self, beyond: Amount | None) -> Amount | None:
        """The least distance, past this one if any, of a multiple of the puzzle's step in range."""
        below, above = (Fraction(self.wanted + side * (beyond or 0), self.step) for side in (-1, 1))
        steps = [floor(below), ceil(above)]
        if beyond is not None:
            steps = [ceil(below) - 1, floor(above) + 1]
        found = [min(steps[0], self._high // self.step), max(steps[1], 0)]
        amounts = (n * self.step for n in found if self._low <= n * self.step <= self._high)
        return min((self.distance(amount) for amount in amounts), default=None)

    def at(self, distance: Amount) -> list[Amount]:
        """The amounts at this distance, the smaller first."""
        both = sorted({exact(self.wanted - distance), exact(self.wanted + distance)})
        return [x for x in both if self._low <= x <= self._high and not x % self.step]

    def exactly(self, amount: Amount) -> Puzzle:
        """The puzzle that asks for this amount."""
        if self._puzzle.target is not None:
            return replace(self._puzzle, nearest=None, target=amount)
        goal = f"{self._holders[0]} == {format_amount(amount)}"
        return replace(self._puzzle, nearest=None, goal=goal)

    def within(self, distance: Amount) -> Puzzle:
        """The puzzle that asks for any amount at most this far away."""
        low, high = max(self.wanted - distance, self._low), min(self.wanted + distance, self._high)
        ranges = (f"{format_amount(low)} <= {x} <= {format_amount(high)}" for x in self._holders)
        return replace(self._puzzle, nearest=None, target=None, goal=" or ".join(ranges))

    def anywhere(self) -> Puzzle:
        """The puzzle that asks for any amount on the side allowed."""
        return self.within(max(self.distance(self._low), self.distance(self._high)))

    def held(self, plan: Plan) -> Amount:
        """The nearest amount at the end of a plan that ends within range."""
        last = plan[-1].levels if plan.length else self._puzzle.start_levels
        levels = dict(zip(self._puzzle.names, last, strict=True), total=exact(sum(last)))
        held = (levels[x] for x in self._holders if self._low <= levels[x] <= self._high)
        return min(held, key=self.distance)


def solve_nearest(puzzle: Puzzle, ask: Ask, ask_any: Ask) -> Result:
    """`ask` gets the puzzles whose best plan is wanted. For `ask_any`, any plan will do.

    The distance that is ruled out doubles until a plan turns up, and is then bisected.
    """
    amounts, refuted = Amounts(puzzle), None
    proof: Result | None = None
    found: Result | None = None
    while (nearest := amounts.next_distance(refuted)) is not None:
        known = None if found is None else amounts.distance(found.reached or 0)
        if refuted is None or nearest == known:
            trial, answer = nearest, _best_at(amounts, nearest, ask)
            if answer.status is not Status.UNSOLVABLE:
                return _worded(puzzle, _kept(answer, found), proof)
        else:
            doubled = 2 * nearest - (amounts.next_distance(None) or 0)
            trial = doubled if known is None else Fraction(refuted + known, 2)
            answer = ask_any(amounts.within(trial := max(trial, nearest)).by_moves())
        if answer.status is Status.UNSOLVABLE:
            refuted, proof = trial, answer
        elif answer.plan is None:
            return _worded(puzzle, _kept(answer, found), proof)
        else:
            reached = amounts.held(answer.plan)
            plan = Plan.of(amounts.exactly(reached), answer.plan.moves)
            found = replace(answer, plan=plan, reached=reached)
    why = _NO_CANDIDATE if proof is None else proof.reason
    side = {"below": "at or below", "above": "at or above"}.get(puzzle.nearest or "", "near")
    reason = f"No amount {side} {puzzle.written(amounts.wanted)} can be had. {why}"
    return replace(proof or ask_any(amounts.within(0)), puzzle=puzzle, reason=reason, reached=None)


def _best_at(amounts: Amounts, distance: Amount, ask: Ask) -> Result:
    """Of two amounts equally near, the one with the cheaper plan wins, and then the smaller."""
    answers = [replace(ask(amounts.exactly(x)), reached=x) for x in amounts.at(distance)]
    planned = [answer for answer in answers if answer.plan]
    best = min(planned, key=lambda answer: answer.cost or 0, default=None)
    for answer in answers:
        beaten = best is not None and (answer.lower_bound or 0) > (best.cost or 0)
        if answer.status in (Status.UNKNOWN, Status.FEASIBLE) and not beaten:
            least = min(each.lower_bound for each in answers if each.lower_bound is not None)
            unproved = replace(best, status=Status.FEASIBLE) if best else answer
            return replace(unproved, reason=answer.reason, lower_bound=least)
    return best or answers[-1]


def _kept(answer: Result, found: Result | None) -> Result:
    """The answer or, if it has no plan, the nearest plan so far."""
    if answer.plan:
        return answer
    if found is None:
        return replace(answer, reached=None, lower_bound=0)
    return replace(found, status=Status.FEASIBLE, reason=answer.reason, lower_bound=0)


def _worded(puzzle: Puzzle, answer: Result, proof: Result | None) -> Result:
    reason = answer.reason
    if answer.status is Status.OPTIMAL and answer.reached != puzzle.wanted_amount()[1]:
        reason += f" Nothing nearer can be had. {_NO_CANDIDATE if proof is None else proof.reason}"
    return replace(answer, puzzle=puzzle, reason=reason)
