"""Bézout's equation in sympy: the gcd, the identity, and every solution with its parameters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import sympy
from sympy.solvers.diophantine.diophantine import diop_linear

from smtjugs.bezout.lattice import Lattice, Vector, frame_of
from smtjugs.puzzle.amounts import AmountLike
from smtjugs.puzzle.puzzle import Puzzle


@dataclass(frozen=True)
class BezoutSolution:
    """Σ capacityᵢ·xᵢ = amount over the integers. `general` is None if the gcd doesn't divide it.

    `identity` holds coefficients that give the gcd. `general` holds an expression for each of the
    `unknowns`, and whole values of the `parameters` give every solution exactly once.
    """

    capacities: tuple[sympy.Rational, ...]
    amount: sympy.Rational
    unknowns: tuple[sympy.Symbol, ...]
    gcd: sympy.Rational
    identity: Vector
    general: tuple[sympy.Expr, ...] | None
    parameters: tuple[sympy.Symbol, ...]

    @property
    def equation(self) -> sympy.Eq:
        """The equation that is solved."""
        terms = (size * x for size, x in zip(self.capacities, self.unknowns, strict=True))
        return sympy.Eq(sympy.Add(*terms), self.amount, evaluate=False)

    def _repr_latex_(self) -> str:
        latex = sympy.latex
        sizes = [latex(size) for size in self.capacities]
        products = (rf"{size} \cdot ({x})" for size, x in zip(sizes, self.identity, strict=True))
        lines = [
            rf"{latex(self.equation.lhs)} &= {latex(self.amount)}",
            rf"\gcd({', '.join(sizes)}) &= {latex(self.gcd)} = {' + '.join(products)}",
        ]
        if self.general is None:
            lines.append(rf"{latex(self.gcd)} &\nmid {latex(self.amount)} \text{{: no solution}}")
        else:
            pairs = zip(self.unknowns, self.general, strict=True)
            lines += [f"{latex(x)} &= {latex(value)}" for x, value in pairs]
        return r"$$\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}$$"


def bezout_solution(capacities: Iterable[AmountLike], amount: AmountLike) -> BezoutSolution:
    """Solve Bézout's equation for any number of jugs, with coefficients kept small."""
    puzzle = Puzzle(capacities, amount)
    sizes, wanted = puzzle.space.sizes, puzzle.grains(puzzle.target or 0)
    divisor = int(sympy.igcd(0, *sizes))
    identity, solutions = sympy_solutions(sizes, divisor), sympy_solutions(sizes, wanted)
    assert identity is not None
    general, parameters = None, ()
    if solutions is not None:
        origin, basis = _small(solutions)
        parameters = sympy.symbols(
            f"t1:{len(basis) + 1}" if len(basis) != 1 else "t,", integer=True
        )
        general = tuple(
            sympy.Add(
                start, *(t * vector[jug] for t, vector in zip(parameters, basis, strict=True))
            )
            for jug, start in enumerate(origin)
        )
    return BezoutSolution(
        capacities=tuple(map(sympy.Rational, puzzle.capacities)),
        amount=sympy.Rational(wanted, puzzle.scale),
        unknowns=tuple(sympy.Symbol(f"x_{name}", integer=True) for name in puzzle.names),
        gcd=sympy.Rational(divisor, puzzle.scale),
        identity=_small(identity).origin,
        general=general,
        parameters=tuple(parameters),
    )


def sympy_solutions(sizes: Vector, amount: int) -> Lattice | None:
    """The solutions, read off sympy's general solution."""
    # sympy orders its answer by name and leaves out zero terms, hence the padding and the filter.
    unknowns = {
        jug: sympy.Symbol(f"x{jug:02}", integer=True) for jug, size in enumerate(sizes) if size
    }
    if not unknowns:
        return None if amount else Lattice((0,) * len(sizes), ())
    answer = diop_linear(sympy.Add(*(sizes[jug] * x for jug, x in unknowns.items())) - amount)
    if answer[0] is None:
        return None
    solved = dict(zip(unknowns, map(sympy.expand, answer), strict=True))
    general = [solved.get(jug, sympy.S.Zero) for jug in range(len(sizes))]
    parameters = sorted(set().union(*(value.free_symbols for value in general)), key=str)
    return Lattice(_column(general, sympy.S.One), tuple(_column(general, t) for t in parameters))


def _column(general: Sequence[sympy.Expr], term: sympy.Expr) -> Vector:
    return tuple(int(value.as_coefficients_dict()[term]) for value in general)


def _small(lattice: Lattice) -> Lattice:
    frame = frame_of(lattice.basis)
    return Lattice(frame.rounded(lattice.origin, len(frame.basis)), frame.basis)
