"""z3py's connectives, but quick, and in a form that other solvers accept.

z3py spends most of its time on coercions, and cvc5 rejects an And or Or of fewer than two parts.
These take plain True and False too, and give them back where nothing else is left.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import z3

Formula: TypeAlias = z3.BoolRef | bool


def all_of(parts: Iterable[Formula]) -> Formula:
    """The conjunction."""
    return _joined(z3.Z3_mk_and, parts, neutral=True)


def any_of(parts: Iterable[Formula]) -> Formula:
    """The disjunction."""
    return _joined(z3.Z3_mk_or, parts, neutral=False)


def negation(formula: Formula) -> Formula:
    """The opposite."""
    if isinstance(formula, bool):
        return not formula
    return z3.BoolRef(z3.Z3_mk_not(formula.ctx.ref(), formula.ast), formula.ctx)


def implies(cause: Formula, effect: Formula) -> Formula:
    """If the one holds, so does the other."""
    return any_of([negation(cause), effect])


def as_term(formula: Formula, context: z3.Context) -> z3.BoolRef:
    """The formula as a term, even if it is a plain True or False."""
    return z3.BoolVal(formula, context) if isinstance(formula, bool) else formula


def c_array(terms: list[z3.Ast]) -> Any:
    """Terms as Z3's C functions take them."""
    return (z3.Ast * len(terms))(*terms)


def _joined(join: Callable[..., Any], parts: Iterable[Formula], neutral: bool) -> Formula:
    terms: list[Any] = [part for part in parts if part is not neutral]
    if any(isinstance(term, bool) for term in terms):
        return not neutral
    if len(terms) < 2:
        return terms[0] if terms else neutral
    context = terms[0].ctx
    return z3.BoolRef(join(context.ref(), len(terms), c_array([t.ast for t in terms])), context)
