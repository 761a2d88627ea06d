"""Users' comparisons of levels, restated in bits. As integers, Z3 takes ten times as long."""

import operator
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import lcm
from typing import Any, NamedTuple

import z3

_RELATIONS: dict[int, Callable[..., Any]] = {
    z3.Z3_OP_EQ: operator.eq,
    z3.Z3_OP_DISTINCT: z3.Distinct,
    z3.Z3_OP_LE: operator.le,
    z3.Z3_OP_LT: operator.lt,
    z3.Z3_OP_GE: operator.ge,
    z3.Z3_OP_GT: operator.gt,
}


class _NotLinear(Exception):
    """The term has an unknown of the user's own, or a product of two levels."""


class _Ratio(NamedTuple):
    """A signed bit-vector, too wide to have wrapped, over a positive whole number."""

    word: z3.BitVecRef
    denominator: int


class InBits:
    """Rewrites formulas in one context. What it can't restate exactly, it leaves as it is."""

    def __init__(self, lowered: Callable[[z3.BoolRef], z3.BoolRef]) -> None:
        self._lowered = lowered
        # Holding the comparison keeps its id from being given to another term.
        self._known: dict[int, tuple[z3.BoolRef, z3.BoolRef]] = {}

    def __call__(self, formula: z3.BoolRef) -> z3.BoolRef:
        pairs, visited, waiting = [], set(), [formula]
        while waiting:
            term = waiting.pop()
            if (key := term.get_id()) in visited or not z3.is_app(term):
                continue
            visited.add(key)
            if key not in self._known:
                parts = term.children()
                if not (parts and z3.is_arith(parts[0])):
                    waiting += filter(z3.is_bool, parts)
                    continue
                self._known[key] = term, self._comparison(term, parts)
            pairs.append(self._known[key])
        return z3.substitute(formula, pairs)

    def _comparison(self, term: z3.BoolRef, sides: list[z3.ExprRef]) -> z3.BoolRef:
        with suppress(_NotLinear, RecursionError):
            if relation := _RELATIONS.get(term.decl().kind()):
                return self._lowered(relation(*_alike([*map(self._ratio, sides)])[0]))
        return term

    def _ratio(self, term: z3.ExprRef) -> _Ratio:
        if (value := _constant(term)) is not None:
            one = z3.BitVecVal(1, 2, term.ctx)
            return _times(_Ratio(one, 1), value)
        match (term.decl().kind(), term.children()) if z3.is_app(term) else None:
            case z3.Z3_OP_BV2INT, [word]:
                return _Ratio(z3.ZeroExt(1, word), 1)
            case z3.Z3_OP_TO_REAL, [inner]:
                return self._ratio(inner)
            case z3.Z3_OP_UMINUS, [inner]:
                return _times(self._ratio(inner), Fraction(-1))
            case ((z3.Z3_OP_ADD | z3.Z3_OP_SUB) as kind, parts):
                words, common = _alike([*map(self._ratio, parts)], len(parts).bit_length())
                join = operator.add if kind == z3.Z3_OP_ADD else operator.sub
                return _Ratio(reduce(join, words), common)
            case z3.Z3_OP_ITE, [test, *branches]:
                words, common = _alike([*map(self._ratio, branches)])
                return _Ratio(z3.If(self(test), *words), common)
            case z3.Z3_OP_MUL, [factor, inner] if (value := _constant(factor)) is not None:
                return _times(self._ratio(inner), value)
            case z3.Z3_OP_MUL, [inner, factor] if (value := _constant(factor)) is not None:
                return _times(self._ratio(inner), value)
            case z3.Z3_OP_DIV, [inner, divisor] if value := _constant(divisor):
                return _times(self._ratio(inner), 1 / value)
            case z3.Z3_OP_MOD, [inner, modulus] if (_constant(modulus) or 0) > 0:
                (word, by), _ = _alike([self._ratio(inner), self._ratio(modulus)])
                return _Ratio(word % by, 1)
        raise _NotLinear


def _constant(term: z3.ExprRef) -> Fraction | None:
    if z3.is_to_real(term):
        return _constant(term.arg(0))
    return (
        Fraction(term.as_string()) if z3.is_int_value(term) or z3.is_rational_value(term) else None
    )


def _times(ratio: _Ratio, factor: Fraction) -> _Ratio:
    word, top = ratio.word, factor.numerator
    if top != 1:
        word = z3.SignExt(top.bit_length() + 1, word) * top
    return _Ratio(word, ratio.denominator * factor.denominator)


def _alike(ratios: list[_Ratio], spare: int = 0) -> tuple[list[z3.BitVecRef], int]:
    """Words of one width, with so many bits to spare, over one denominator."""
    common = lcm(*(ratio.denominator for ratio in ratios))
    words = [_times(ratio, Fraction(common // ratio.denominator)).word for ratio in ratios]
    width = max(word.size() for word in words) + spare
    return [z3.SignExt(width - word.size(), word) for word in words], common
