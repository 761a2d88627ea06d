"""A term of SMT-LIB in the notation of school: `(= (+ A B) 5)` is `A + B = 5`."""

import re
from collections.abc import Iterator

_WORDS = {"distinct": "!=", "mod": "%"}


def infix(term: str) -> str:
    """A level after the move, `A+` there, becomes `A'`."""
    return _read(iter(re.findall(r"[()]|[^\s()]+", term)), around="")


def _read(tokens: Iterator[str], around: str) -> str:
    """The next term, or nothing at a closing bracket."""
    if (token := next(tokens)) != "(":
        return "" if token == ")" else re.sub(r"(?<=\w)\+$", "'", token)
    operator = next(tokens)
    parts = [*iter(lambda: _read(tokens, operator), "")]
    if operator == "ite":
        text = f"if {parts[0]} then {parts[1]} else {parts[2]}"
    elif len(parts) == 1:
        return f"{operator}{parts[0]}"
    else:
        text = f" {_WORDS.get(operator, operator)} ".join(parts)
    loose = operator in ("ite", "and", "or") and around not in ("", operator)
    return f"({text})" if loose or (around in ("*", "mod", "-") and operator != "*") else text
