"""Z3's terms as SMT-LIB text."""

import re

import z3


def declarations(fact: z3.BoolRef) -> list[str]:
    """A line that declares each of the fact's variables."""
    printed = z3.Z3_benchmark_to_smtlib_string(fact.ctx_ref(), "", "", "", "", 0, None, fact.ast)
    return re.findall(r"^\(declare-.*\n", printed, re.MULTILINE)


def assertion(fact: z3.BoolRef) -> str:
    """The command that asserts it."""
    return f"(assert {fact.sexpr()})\n"
