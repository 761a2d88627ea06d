"""Colours and lettering for the pictures."""

from decimal import Decimal
from typing import NamedTuple

import drawsvg

from smtjugs.puzzle.amounts import Amount, format_amount

PAPER, INK, FAINT, RULE = "#fdfdfb", "#1f2933", "#5f6b76", "#d5dbe0"
WATER, PATH, GOAL, FORBIDDEN = "#7cc0ec", "#1665a8", "#1a8f4a", "#d1392b"

CHARACTER = 6.8
"""The width of a digit at the usual size."""

_LONGEST_LABEL = 9


class Part(NamedTuple):
    """Some of a picture, with its own corner at 0, 0."""

    elements: list[drawsvg.DrawingElement]
    width: float
    height: float


def label(
    text: str, x: float, y: float, size: int = 12, colour: str = INK, anchor: str = "middle"
) -> drawsvg.Text:
    """A line of text. drawsvg escapes it."""
    return drawsvg.Text(text, size, round(x, 1), round(y, 1), fill=colour, text_anchor=anchor)


def brief(amount: Amount) -> str:
    """The amount in few characters, rounded to three digits if it takes more."""
    text = format_amount(amount)
    if len(text) <= _LONGEST_LABEL:
        return text
    return f"≈{Decimal(amount.numerator) / amount.denominator:.3g}".replace("e+", "e")
