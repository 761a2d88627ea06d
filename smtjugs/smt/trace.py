"""The unrolled plan as users see it when they add Z3 constraints of their own."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from threading import RLock
from typing import Any

import z3

from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.puzzle.moves import jug_named, matches, parse_pattern
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.running.run import Run
from smtjugs.smt.backend.terms import any_of, as_term
from smtjugs.smt.backend.timeline import Timeline

_DEFAULT_CONTEXT = RLock()
"""Users' terms live in Z3's default context, which all threads share and none may use at once."""


class Trace:
    """A plan of `length` moves, as terms in Z3's default context.

    Levels are integers that never wrap (reals, if the puzzle has fractions), in the puzzle's unit.
    """

    def __init__(self, puzzle: Puzzle, timeline: Timeline, length: int) -> None:
        self.puzzle, self.length, self._timeline = puzzle, length, timeline

    @cached_property
    def levels(self) -> list[tuple[z3.ArithRef, ...]]:
        """`levels[t][j]` is the water in jug j after t moves, for t from 0 to `length`."""
        jugs = self.puzzle.space.jugs
        return [tuple(self._level(jug, time) for jug in jugs) for time in range(self.length + 1)]

    def level(self, jug: str, time: int) -> z3.ArithRef:
        """The water in the jug of this name after `time` moves."""
        if not -self.length - 1 <= time <= self.length:
            raise PuzzleError(
                f"a plan of {self.length} moves has no time {time}: test trace.length first"
            )
        return self.levels[time][jug_named(jug, len(self.puzzle.capacities))]

    def made(self, pattern: str, time: int) -> z3.BoolRef:
        """Whether the move from `time` to the next matches a pattern such as `pour:A:*`."""
        space = self.puzzle.space
        wanted = parse_pattern(pattern, len(space.sizes))
        if not -self.length <= time < self.length:
            return _guarded(z3.BoolVal(False))
        time %= self.length
        flags = [self._timeline.made(move, time) for move in space.moves if matches(move, wanted)]
        return _guarded(as_term(any_of(flags), self._timeline.context).translate(z3.main_ctx()))

    def count(self, pattern: str) -> z3.ArithRef:
        """How many moves match the pattern."""
        ones = [z3.If(self.made(pattern, time), 1, 0) for time in range(self.length)]
        return _guarded(z3.Sum(z3.IntVal(0), *ones))

    def _level(self, jug: int, time: int) -> z3.ArithRef:
        grains = self._timeline.state(time)[jug].translate(z3.main_ctx())
        grains = z3.BV2Int(grains) if z3.is_bv(grains) else grains
        return _guarded(grains if self.puzzle.scale == 1 else z3.ToReal(grains) / self.puzzle.scale)


def user_formulas(timeline: Timeline, run: Run, length: int) -> list[z3.BoolRef]:
    """The run's own constraints on a plan of this length, in the timeline's context."""
    if not run.constraints:
        return []
    with _DEFAULT_CONTEXT:
        # Python may collect a user's term in any thread, at any time.
        z3.Z3_enable_concurrent_dec_ref(z3.main_ctx().ref())
        try:
            return _translated(timeline, run, length)
        except z3.Z3Exception as error:
            raise PuzzleError(
                f"Z3 refused a term of a constraint: {error}. "
                "Beside a term that Z3 made, write a fraction as z3.Q(1, 2)"
            ) from error


def _translated(timeline: Timeline, run: Run, length: int) -> list[z3.BoolRef]:
    trace, formulas = Trace(run.puzzle, timeline, length), []
    for constraint in run.constraints:
        given = constraint(trace)
        for formula in (
            given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        ):
            if isinstance(formula, bool):
                formulas.append(z3.BoolVal(formula, timeline.context))
            elif z3.is_bool(formula):
                formulas.append(formula.translate(timeline.context))
            else:
                raise PuzzleError(f"a constraint gave {quoted(formula)}, not a Z3 formula")
    return formulas


class _Formula(z3.BoolRef):  # type: ignore[misc]
    """z3py calls `x == 3` false, so that `x == 3 or y == 4` would silently lose a half."""

    def __bool__(self) -> bool:
        raise PuzzleError("Python's and, or, not, if and in can't join Z3 terms: use z3.And, z3.Or")


class _Number(z3.ArithRef):  # type: ignore[misc]
    """A term whose / and % are exact, as in a condition. z3py's round, or fail on reals."""

    def __truediv__(self, divisor: Any) -> z3.ExprRef:
        return z3.ArithRef.__truediv__(z3.ToReal(self) if self.is_int() else self, divisor)

    def __mod__(self, modulus: Any) -> z3.ExprRef:
        if self.is_int() and isinstance(modulus, int) and modulus > 0:
            return z3.ArithRef.__mod__(self, modulus)
        return self - modulus * z3.ToReal(z3.ToInt(self / modulus))


def _guarded(term: z3.ExprRef) -> z3.ExprRef:
    return (_Formula if z3.is_bool(term) else _Number)(term.ast, term.ctx)


def _exact(operand: Any) -> Any:
    """z3py knows no Fraction or Decimal, and would cut a float short beside an integer."""
    if isinstance(operand, Fraction | Decimal | float):
        ratio = Fraction(str(operand))
        return ratio.numerator if ratio.denominator == 1 else z3.RealVal(str(ratio))
    return operand


def _guard(kind: type[z3.ExprRef], *operators: str) -> None:
    """Make the operators' results guarded terms too."""
    for name in (f"__{operator}__" for operator in operators):
        plain = getattr(kind, name)
        setattr(kind, name, lambda *terms, plain=plain: _guarded(plain(*map(_exact, terms))))


_guard(_Formula, "eq")
_guard(_Number, "eq", "neg", "add", "radd", "sub", "rsub", "mul", "rmul", "truediv", "mod")
_guard(_Number, "ne", "lt", "le", "gt", "ge")
