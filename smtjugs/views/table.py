"""A result as lines of text: a table of moves and levels, and the verdict."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from smtjugs.puzzle.amounts import Amount, counted, format_amount
from smtjugs.puzzle.plan import LONG_PLAN, Plan, Step
from smtjugs.puzzle.result import Result
from smtjugs.views.words import headline, statement

_PREVIEW = 20
_MOST_PLANS = 100
_MOVE_WIDTH = len("pour:A:B")
_BAR_WIDTHS = range(4, 21)


class Style(NamedTuple):
    """What a terminal can show. The default, with no columns for bars, is for files and pipes."""

    columns: int = 0
    colour: bool = False
    blocks: bool = False


PLAIN = Style()


def to_text(result: Result, full: bool = False) -> str:
    """The result as the command line prints it to a pipe."""
    return "".join(f"{line}\n" for line in lines(result, full))


def lines(result: Result, full: bool = False, style: Style = PLAIN) -> Iterator[str]:
    """The lines, made as they are read. Unless `full`, long plans and lists are cut short."""
    yield statement(result)
    if result.plan is not None:
        yield ""
        yield from _table(result.plan, full, style)
    yield ""
    yield f"{headline(result)} {result.reason}"
    if result.plans is not None and result.count and result.length:
        yield ""
        shown = result.count if full else min(result.count, _MOST_PLANS, LONG_PLAN // result.length)
        for number, plan in zip(range(1, shown + 1), result.plans, strict=False):
            yield f"plan {number}: {' '.join(map(str, plan.moves))}"
        if shown < result.count:
            yield f"{shown} of {counted(result.count, 'plan')} listed: --full prints all."


def _table(plan: Plan, full: bool, style: Style) -> Iterator[str]:
    puzzle = plan.puzzle
    shown = plan.length if full or plan.length <= LONG_PLAN else _PREVIEW
    number_width = max(len("step"), len(str(shown)))
    steps = chain([Step("start", puzzle.start_levels)], plan)
    # Whole levels are never longer than the capacity. Fractions can be, so look at some.
    sample = [puzzle.capacities]
    if puzzle.scale > 1:
        sample += [puzzle.start_levels, *(step.levels for step in islice(plan, LONG_PLAN))]
    widths = [max(len(format_amount(level)) for level in jug) for jug in zip(*sample, strict=True)]
    move_width = max([_MOVE_WIDTH, *(len(str(move)) for move in puzzle.space.moves)])
    used = number_width + 2 + move_width + sum(width + 2 for width in widths)
    bars = _bar_widths(puzzle.capacities, style.columns - used - 1)

    def row(number: object, move: str, cells: list[str]) -> str:
        return "  ".join([f"{number:>{number_width}}", f"{move:<{move_width}}", *cells]).rstrip()

    titles = zip(puzzle.names, widths, bars, strict=True)
    yield row("step", "move", [f"{name:>{w}}" + " " * (bar + bool(bar)) for name, w, bar in titles])
    for number, step in zip(range(shown + 1), steps, strict=False):
        jugs = zip(step.levels, puzzle.capacities, widths, bars, strict=True)
        cells = [
            f"{format_amount(level):>{width}}{_bar(level, size, bar, style)}"
            for level, size, width, bar in jugs
        ]
        yield row(number, step.move, cells)
    if shown < plan.length:
        yield f" ... and {counted(plan.length - shown, 'more move')}: --full prints them."


def _bar_widths(capacities: tuple[Amount, ...], room: int) -> list[int]:
    """Widths to scale that fit the room, a whole number of cells to the unit if they can be."""
    largest = max(capacities) or 1
    for longest in sorted(_BAR_WIDTHS, key=lambda width: (width % largest != 0, -width)):
        widths = [int(-(-longest * size // largest)) for size in capacities]
        if sum(widths) + len(widths) <= room:
            return widths
    return [0] * len(capacities)


def _bar(level: Amount, size: Amount, width: int, style: Style) -> str:
    if not width:
        return ""
    # A jug looks empty or full only if it is.
    wet = int(width * level // size) or int(level > 0 and width > 1)
    water, air = ("█", "░") if style.blocks else ("#", ".")
    bar = water * wet + air * (width - wet)
    return f" \x1b[36m{bar}\x1b[0m" if style.colour else f" {bar}"
