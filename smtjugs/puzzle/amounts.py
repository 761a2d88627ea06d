"""Amounts of water as people write them: exact numbers, with an optional unit."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from smtjugs.puzzle.errors import PuzzleError, quoted

Amount = int | Fraction
AmountLike = int | Fraction | Decimal | float | str

MAX_DIGITS = 200
NUMBER = r"(?:\d+(?:_\d+)*(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"

_TOO_LARGE = 10**MAX_DIGITS
_WRITTEN = re.compile(rf"\+?({NUMBER})(?:\s*/\s*({NUMBER}))?\s*([A-Za-z]*)")
_SPELLINGS = {
    "L": "l liter litre",
    "mL": "ml milliliter millilitre",
    "cL": "cl centiliter centilitre",
    "dL": "dl deciliter decilitre",
    "gal": "gal gallon",
    "qt": "qt quart",
    "pt": "pt pint",
    "cup": "cup",
    "oz": "oz ounce",
}
_UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
UNIT_WORD = rf"(?:{'|'.join(_UNITS)})s?\b"


def plain_letters(text: str) -> str:
    """The text with look-alike characters made plain. ³ and ½ stay: 10³ is not 103."""
    if text.isascii():
        return text
    return "".join(
        char if unicodedata.category(char) == "No" else unicodedata.normalize("NFKC", char)
        for char in text
    )


def unit_named(word: str) -> str | None:
    """The usual symbol for a unit of volume, or None if the word names none."""
    return _UNITS.get(word.lower().removesuffix("s"))


def one_unit(words: Iterable[str]) -> str:
    """The unit that all the words name, ignoring empty ones."""
    units = set()
    for word in filter(None, words):
        unit = unit_named(word)
        if unit is None:
            raise PuzzleError(f"{quoted(word)} is not a unit: use one of {', '.join(_SPELLINGS)}")
        units.add(unit)
    if len(units) > 1:
        raise PuzzleError(f"mixed units ({' and '.join(sorted(units))}): use one unit throughout")
    return units.pop() if units else ""


def exact(value: Amount) -> Amount:
    """The value, as an int if it is whole."""
    return value.numerator if value.denominator == 1 else value


def within_digits(value: Amount) -> Amount:
    """The value, refused if it is too long to work with."""
    if max(abs(value.numerator), value.denominator) >= _TOO_LARGE:
        raise _too_many_digits()
    return exact(value)


def parse_number(text: str) -> Amount:
    """The exact value of text that matches NUMBER."""
    if text.isdecimal() and len(text) < MAX_DIGITS:
        return int(text)
    exponent = text.lower().partition("e")[2]
    if len(text) > 2 * MAX_DIGITS or abs(int(exponent or 0)) > 2 * MAX_DIGITS:
        raise _too_many_digits()
    return within_digits(Fraction(text))


def parse_amount(value: object, role: str) -> tuple[Amount, str]:
    """An amount and the word for its unit. A float counts as the decimal that it prints as."""
    if isinstance(value, int | Fraction):
        within_digits(value)
    text = plain_letters(str(value)).strip().replace("−", "-")
    written = _WRITTEN.fullmatch(text) if len(text) <= 5 * MAX_DIGITS else None
    if written is None:
        raise _unreadable(text, role)
    top, bottom, unit = written.groups()
    divisor = parse_number(bottom or "1")
    if divisor == 0:
        raise PuzzleError(f"{role} {quoted(text)} divides by zero")
    return within_digits(Fraction(parse_number(top), divisor)), unit


def split_levels(text: str) -> list[str]:
    """The items of a state written as `4,4,0`, `(4, 4, 0)` or `4 4 0`."""
    inner = text.strip().strip("()[]").strip()
    if "," in inner:
        return [item.strip() for item in inner.removesuffix(",").split(",")]
    return re.split(r"\s+(?=[\d._])", inner)


def format_amount(value: Amount) -> str:
    """The amount as a decimal where that is exact, and otherwise as a fraction."""
    if value.denominator == 1:
        return str(value)
    places = value.denominator.bit_length()
    digits, rest = divmod(value.numerator * 10**places, value.denominator)
    if rest:
        return str(value)
    return format(Decimal(f"{digits}e-{places}"), "f").rstrip("0")


def plain_amount(value: Amount) -> int | float | str:
    """The amount for JSON: a number if that prints exactly, and otherwise text."""
    if value.denominator == 1:
        return value.numerator
    return float(value) if Fraction(repr(float(value))) == value else format_amount(value)


def counted(count: int, noun: str) -> str:
    """`1 move`, `6 moves`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _too_many_digits() -> PuzzleError:
    return PuzzleError(f"numbers may have at most {MAX_DIGITS} digits")


def _unreadable(text: str, role: str) -> PuzzleError:
    if len(text) > 5 * MAX_DIGITS:
        return _too_many_digits()
    if re.match(r"-\s*[\d.]", text):
        return PuzzleError(f"{role} {quoted(text)} is negative")
    if re.search(r"\d,", text):
        return PuzzleError(
            f"the comma in {quoted(text)} is unclear: put spaces between numbers (3 5), "
            "a point in decimals (3.5) and nothing between thousands (3500)"
        )
    return PuzzleError(f"{role} {quoted(text)} is not a number such as 3, 0.5, 1/3, 1e9 or 3L")
