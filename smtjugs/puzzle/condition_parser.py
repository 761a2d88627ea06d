"""Text to conditions. Python's parser gives the tree; nothing is ever run."""

import ast
import re
from fractions import Fraction
from itertools import pairwise
from math import lcm

from smtjugs.puzzle.amounts import (
    NUMBER,
    UNIT_WORD,
    Amount,
    exact,
    one_unit,
    parse_number,
    plain_letters,
    unit_named,
    within_digits,
)
from smtjugs.puzzle.conditions import (
    FALSE,
    MOVED,
    AllOf,
    AnyOf,
    Comparison,
    Condition,
    Remainder,
    Terms,
    level_is,
)
from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.puzzle.moves import Move, jug_named

MAX_CONDITION_LENGTH = 4000
MAX_CONDITION_DEPTH = 60

_TOKEN = re.compile(rf"({NUMBER})\s?([a-z]*)|[a-z]+|[<>=!]=|<>|&&|\|\||\S")
_UNIT_AFTER_NUMBER = re.compile(rf"[\d.]\s?({UNIT_WORD})")
MOVE_WORDS = ("source", "destination", "moved")
_KEYWORDS = {"and", "or", "not"}
_SYMBOLS = {"==", "!=", "<=", ">=", *"<>+-*/%()"}
RESPELLED = {
    "=": "==",
    "<>": "!=",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
    "−": "-",
    "×": "*",
    "&&": "and",
    "||": "or",
}
_RELATIONS = {ast.Eq: "==", ast.NotEq: "!=", ast.LtE: "<=", ast.Lt: "<", ast.GtE: ">=", ast.Gt: ">"}

_Sum = dict[int | Remainder | None, Amount]
"""Factors by jug or remainder. The key None holds the constant."""


def parse_condition(
    text: str, sizes: tuple[int, ...], scale: int, unit: str, move: Move | None = None
) -> Condition:
    """The condition over levels in grains, where `scale` grains make one of the text's unit.

    With a move, it may speak of that move's `source`, `destination` and the water `moved`.
    """
    if len(text) > MAX_CONDITION_LENGTH:
        raise PuzzleError(f"a condition may have at most {MAX_CONDITION_LENGTH} characters")
    try:
        return _Parser(sizes, scale, unit, move).parse(text)
    except PuzzleError as error:
        raise PuzzleError(f"in the condition {quoted(text)}: {error}") from None


def units_in(text: str) -> list[str]:
    """The words for units that a condition's numbers carry."""
    return _UNIT_AFTER_NUMBER.findall(plain_letters(text[:MAX_CONDITION_LENGTH]).lower())


class _Parser:
    def __init__(self, sizes: tuple[int, ...], scale: int, unit: str, move: Move | None) -> None:
        self.jugs, self.grain, self.unit = len(sizes), exact(Fraction(1, scale)), unit
        self.sizes, self.move = sizes, move
        self.vessels: dict[str, int | None] = {}
        self.operands: dict[str, _Sum] = {}

    def parse(self, text: str) -> Condition:
        spelled: dict[str, str] = {}
        source = " ".join(
            spelled.get(token[0]) or spelled.setdefault(token[0], self.respell(token))
            for token in _TOKEN.finditer(plain_letters(text).lower())
        )
        try:
            tree = ast.parse(source, mode="eval").body
        except (RecursionError, MemoryError):
            raise _too_deep() from None
        except SyntaxError as error:
            if "too many nested" in error.msg:
                raise _too_deep() from None
            raise PuzzleError("something is missing; an example is A == 4 and total < 7") from None
        return self.condition(tree, depth=0)

    def respell(self, token: re.Match[str]) -> str:
        """The token as Python. Numbers become names, so that none passes through a float."""
        if token[1]:
            number, word = self.operand({None: parse_number(token[1])}), token[2]
            if word in _KEYWORDS or not word:
                return f"{number} {word}"
            if unit_named(word) is None:
                raise PuzzleError(f"{quoted(token[0])} is unclear: write a product as 2*A")
            one_unit([word, self.unit])
            return number
        word = RESPELLED.get(token[0], token[0])
        if word in _KEYWORDS or word in _SYMBOLS or word == "full":
            return word
        if word == "total":
            return self.operand(dict.fromkeys(range(self.jugs), self.grain))
        if len(word) == 1 and word.isalpha():
            return self.vessel(jug_named(word, self.jugs))
        if word in MOVE_WORDS:
            if self.move is None:
                raise PuzzleError(f"{quoted(word)} has a meaning only after the 'if' of a forbid")
            if word == "moved":
                return self.operand({MOVED: self.grain})
            return self.vessel(self.move.source if word == "source" else self.move.destination)
        if word in (",", "in"):
            raise PuzzleError(f"{quoted(word)} has no meaning here: join parts with and, or")
        raise PuzzleError(f"{quoted(word)} is not a jug, total, a number or an operator")

    def vessel(self, jug: int | None) -> str:
        """A jug, or the tap or drain, which hold 0 and are never full."""
        name = self.operand({None: 0} if jug is None else {jug: self.grain})
        self.vessels[name] = jug
        return name

    def operand(self, value: _Sum) -> str:
        name = f"v{len(self.operands)}"
        self.operands[name] = value
        return name

    def condition(self, node: ast.expr, depth: int) -> Condition:
        if depth > MAX_CONDITION_DEPTH:
            raise _too_deep()
        match node:
            case ast.BoolOp(op, values):
                parts = tuple(self.condition(value, depth + 1) for value in values)
                return AllOf(parts) if isinstance(op, ast.And) else AnyOf(parts)
            case ast.UnaryOp(ast.Not(), operand):
                return self.condition(operand, depth + 1).negated()
            case ast.Call(ast.Name("full"), [ast.Name(name)]) if name in self.vessels:
                jug = self.vessels[name]
                return FALSE if jug is None else level_is(jug, "==", self.sizes[jug])
            case ast.Call(ast.Name("full")) | ast.Name("full"):
                raise PuzzleError("full takes one jug, as in full(A)")
            case ast.Compare(left, relations, others):
                sides = pairwise(self.sum(side, depth + 1) for side in [left, *others])
                return AllOf(tuple(map(_comparison, relations, sides)))
        raise PuzzleError("a number stands where a comparison such as A == 4 is needed")

    def sum(self, node: ast.expr, depth: int) -> _Sum:
        if depth > MAX_CONDITION_DEPTH:
            raise _too_deep()
        match node:
            case ast.Name(name) if name in self.operands:
                return self.operands[name]
            case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, operand):
                factor = -1 if isinstance(sign, ast.USub) else 1
                return _scaled(self.sum(operand, depth + 1), factor)
            case ast.BinOp():
                return self.chain(node, depth)
        raise PuzzleError("an operator is missing, or a comparison stands where a number is needed")

    def chain(self, node: ast.expr, depth: int) -> _Sum:
        """Python's tree nests a + b + c to the left. Only remainders really nest that way."""
        links = []
        while isinstance(node, ast.BinOp):
            links.append(node)
            node = node.left
        depth += max(sum(isinstance(link.op, ast.Mod) for link in links), 1)
        value = dict(self.sum(node, depth))
        for link in reversed(links):
            value = _combined(value, link.op, self.sum(link.right, depth))
        return value


def _combined(left: _Sum, op: ast.operator, right: _Sum) -> _Sum:
    """The result of one operator. `left` is used up."""
    if isinstance(op, ast.Add | ast.Sub):
        sign = 1 if isinstance(op, ast.Add) else -1
        for key, part in right.items():
            left[key] = left.get(key, 0) + sign * part
        return left
    if isinstance(op, ast.Mult) and left.keys() == {None}:
        left, right = right, left
    if right.keys() != {None}:
        raise PuzzleError("*, / and % need a constant, as in 2*A or A % 3")
    constant = right[None]
    if isinstance(op, ast.Mult):
        return _scaled(left, constant)
    if constant == 0:
        raise PuzzleError("it divides by zero")
    if isinstance(op, ast.Div):
        return _scaled(left, Fraction(1, constant))
    if left.keys() == {None}:
        return {None: left[None] % constant}
    # x % m is m times the fractional part of x / m, whatever the signs.
    terms, offset, multiplier = _whole(_scaled(left, Fraction(1, constant)))
    return {Remainder(terms, offset, multiplier): exact(Fraction(constant, multiplier))}


def _scaled(value: _Sum, factor: Amount) -> _Sum:
    return {key: within_digits(part * factor) for key, part in value.items()}


def _whole(value: _Sum) -> tuple[Terms, int, int]:
    """The terms and constant in whole numbers, and the multiplier that made them so."""
    multiplier = lcm(*[part.denominator for part in value.values()])
    whole = value if multiplier == 1 else _scaled(value, multiplier)
    terms = tuple([(key, int(part)) for key, part in whole.items() if key is not None and part])
    return terms, int(whole.get(None, 0)), multiplier


def _comparison(relation: ast.cmpop, sides: tuple[_Sum, _Sum]) -> Comparison:
    terms, constant, _ = _whole(_combined(dict(sides[0]), ast.Sub(), sides[1]))
    return Comparison(terms, _RELATIONS[type(relation)], -constant)


def _too_deep() -> PuzzleError:
    return PuzzleError(f"it is nested more than {MAX_CONDITION_DEPTH} deep")
