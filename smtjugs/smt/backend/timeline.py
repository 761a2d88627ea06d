"""The encoding's variables, with a copy at every time, named `x@t`, and its formulas over them."""

from collections.abc import Callable
from functools import cached_property
from itertools import islice
from random import Random
from typing import Literal

import z3

from smtjugs.puzzle.conditions import total_of, value_of
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.space import Space
from smtjugs.smt import encoding
from smtjugs.smt.backend.size import number_width
from smtjugs.smt.backend.terms import Formula, all_of, as_term, c_array, negation

Numbers = Literal["integers", "words", "bits"]
"""`words` are bit-vectors. `bits` are the same spelled out in Booleans, which Z3 solves fastest."""


class Timeline:
    """A formula is built once, around time 0, and moved later by substitution.

    That is some twenty times quicker than building each step with Python's operators.
    """

    def __init__(self, space: Space, numbers: Numbers, context: z3.Context, seed: int = 0) -> None:
        self._moves = Random(seed).sample(space.moves, len(space.moves)) if seed else space.moves
        self.space, self.numbers, self.context = space, numbers, context
        self._width, self._boolean = number_width(space), z3.BoolSort(context)
        self._sorts: dict[str, z3.SortRef] = {}
        self._rows: dict[int, list[z3.Ast]] = {}
        self._owner = z3.AstVector(ctx=context)
        self._terms: dict[tuple[object, ...], z3.ExprRef] = {}

    def state(self, time: int) -> list[z3.ExprRef]:
        """The levels after `time` moves, then the rules' variables."""
        parts = zip(self.space.part_names, self.space.ceilings, strict=True)
        return [self.number(name, time, ceiling) for name, ceiling in parts]

    def choice(self, time: int) -> dict[Move, z3.BoolRef]:
        """For each move, whether it is the one from `time` to the next."""
        return {move: self.made(move, time) for move in self._moves}

    def made(self, move: Move, time: int) -> z3.BoolRef:
        """Whether this is the move from `time` to the next."""
        return self.variable(move.identifier("_"), time)

    def variable(self, name: str, time: int, sort: z3.SortRef | None = None) -> z3.ExprRef:
        """The copy of a variable, Boolean unless a sort is given, at one time."""
        known = self._sorts.setdefault(name, self._boolean if sort is None else sort)
        if sort is None:
            return z3.BoolRef(self._constant(name, time, known), self.context)
        return z3.Const(f"{name}@{time}", sort)

    def number(self, name: str, time: int, ceiling: int) -> z3.ExprRef:
        """A number with room for 0 to `ceiling`."""
        return self._once((name, time), lambda: self._number(name, time, _bits_for(ceiling)))

    @cached_property
    def start(self) -> z3.BoolRef:
        """The encoding's start, ready for the solver."""
        return self.lowered(encoding.start(self.space, self.state(0)))

    @cached_property
    def step(self) -> z3.BoolRef:
        """Its step from time 0 to time 1."""
        return self.lowered(encoding.step(self.space, self.state(0), self.choice(0), self.state(1)))

    @cached_property
    def goal(self) -> z3.BoolRef:
        """Its goal, at time 0."""
        return self.lowered(encoding.goal(self.space, self.state(0)))

    def adds_up_to(self, places: tuple[int, ...], value: int) -> Formula:
        """These parts of the state at time 0 add up to the value, which must fit in them."""
        if not places or self.numbers != "bits":
            return self._once((places, value), lambda: self._sum(places) == value)
        ceiling = sum(self.space.ceilings[place] for place in places)
        return self._spells(places, 0, _bits_for(ceiling), value)

    def at_least(self, place: int, value: int) -> Formula:
        """This part of the state at time 0 is the value or more."""
        return self._once((place, ">=", value), lambda: self.lowered(self.state(0)[place] >= value))

    def lowered(self, formula: Formula) -> z3.BoolRef:
        """The formula in the form that the solver should get."""
        term = as_term(formula, self.context)
        return self._blast(term).as_expr() if self.numbers == "bits" else term

    def later(self, formula: Formula, by: int, span: range = range(2)) -> z3.BoolRef:
        """A formula over the times in `span`, moved later."""
        before, after = (
            c_array([variable for time in span for variable in self._row(time + shift)])
            for shift in (0, by)
        )
        term = as_term(formula, self.context)
        moved = z3.Z3_substitute(self.context.ref(), term.ast, len(before), before, after)
        return z3.BoolRef(moved, self.context)

    @cached_property
    def _blast(self) -> z3.Tactic:
        return z3.Then("simplify", "bit-blast", ctx=self.context)

    def _number(self, name: str, time: int, bits: int) -> z3.ExprRef:
        context = self.context
        if self.numbers == "integers":
            return self.variable(name, time, z3.IntSort(context))
        if self.numbers == "words":
            word = self.variable(name, time, z3.BitVecSort(bits, context))
            return z3.ZeroExt(self._width - bits, word)
        one, zero = z3.BitVecVal(1, 1, context), z3.BitVecVal(0, 1, context)
        digits = [z3.If(self.variable(f"{name}.{n}", time), one, zero) for n in range(bits)]
        return z3.Concat(z3.BitVecVal(0, self._width - bits, context), *reversed(digits))

    def _sum(self, places: tuple[int, ...]) -> z3.ExprRef:
        return value_of(total_of(places), self.state(0))

    def _spells(self, places: tuple[int, ...], lowest: int, bits: int, value: int) -> Formula:
        """Some bits of a sum spell the value. Values share the halves on which they agree."""

        def build() -> Formula:
            if bits > 1:
                half = bits // 2
                low = self._spells(places, lowest, half, value % (1 << half))
                return all_of(
                    [low, self._spells(places, lowest + half, bits - half, value >> half)]
                )
            if value == 0:
                return negation(self._spells(places, lowest, 1, 1))
            return self.lowered(z3.Extract(lowest, lowest, self._sum(places)) == 1)

        return self._once((places, lowest, bits, value), build)

    def _once(self, key: tuple[object, ...], build: Callable[[], z3.ExprRef]) -> z3.ExprRef:
        if key not in self._terms:
            self._terms[key] = build()
        return self._terms[key]

    def _row(self, time: int) -> list[z3.Ast]:
        """Every variable known so far, at one time."""
        row = self._rows.setdefault(time, [])
        for name, sort in islice(self._sorts.items(), len(row), None):
            row.append(self._constant(name, time, sort))
            z3.Z3_ast_vector_push(self.context.ref(), self._owner.vector, row[-1])
        return row

    def _constant(self, name: str, time: int, sort: z3.SortRef) -> z3.Ast:
        symbol = z3.Z3_mk_string_symbol(self.context.ref(), f"{name}@{time}")
        return z3.Z3_mk_const(self.context.ref(), symbol, sort.ast)


def _bits_for(ceiling: int) -> int:
    return max(ceiling.bit_length(), 1)
