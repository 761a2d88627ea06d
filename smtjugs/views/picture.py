"""A result as an SVG picture: the jugs move by move, and the path across the states."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from textwrap import wrap

import drawsvg

from smtjugs.puzzle.amounts import Amount, counted
from smtjugs.puzzle.plan import LONG_PLAN, Step
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result, Status
from smtjugs.search.graph import state_graph
from smtjugs.views.ink import CHARACTER, FAINT, GOAL, INK, PAPER, RULE, WATER, Part, brief, label
from smtjugs.views.search_picture import MOST_DRAWN, layers
from smtjugs.views.state_grid import state_grid
from smtjugs.views.words import headline, statement

WIDTH = 720

_MARGIN, _LINE = 20, 18
_JUG_HEIGHT, _FRAME_HEIGHT = 70, 140
_ROWS = 4

Frame = tuple[str, Step | None]
"""A caption, and the step to draw under it. Without a step it stands for moves left out."""


def to_svg(result: Result) -> str:
    """The picture as an SVG file's text. Its size doesn't grow with the plan or the jugs."""
    text: str = draw(result).as_svg()
    return text


def is_own_picture(content: bytes) -> bool:
    """Whether a file is one of these pictures. An editor would have rewritten its paper."""
    return f'rx="8" fill="{PAPER}" stroke="{RULE}" />'.encode() in content


def draw(result: Result, with_verdict: bool = True) -> drawsvg.Drawing:
    """The plan's frames, and under them the grid or, with no plan, the states that there are."""
    parts = [frames := _film(result)]
    if grid := state_grid(result, frames.width):
        parts.append(grid)
    elif result.status is Status.UNSOLVABLE:
        graph = state_graph(result.puzzle, MOST_DRAWN)
        parts += filter(None, [graph and layers(graph, frames.width)])
    verdict = [f"{headline(result)} {result.reason}"] if with_verdict else []
    return page([statement(result), *verdict], parts)


def page(headings: list[str], parts: list[Part]) -> drawsvg.Drawing:
    """Parts one under another, on paper of their own that reads on light and dark pages alike."""
    body = drawsvg.Group(font_family="Helvetica, Arial, sans-serif")
    width, y = max(part.width for part in parts), float(_MARGIN)
    for text, colour in zip(headings, (INK, FAINT), strict=False):
        letters = int(width / (7.4 if re.search(r"\d{8}", text) else 6.8))
        for line in wrap(text, letters, max_lines=3, placeholder=" …"):
            body.append(label(line, _MARGIN, y + 12, 13, colour, "start"))
            y += _LINE
    for elements, _, height in parts:
        body.append(drawsvg.Group(elements, transform=f"translate({_MARGIN},{y})"))
        y += height
    drawing = drawsvg.Drawing(round(width + 2 * _MARGIN), round(y + _MARGIN / 2))
    drawing.append_title(headings[0][:200])
    size = drawing.width - 1, drawing.height - 1
    drawing.append(drawsvg.Rectangle(0.5, 0.5, *size, rx=8, fill=PAPER, stroke=RULE))
    drawing.append(body)
    return drawing


def _film(result: Result) -> Part:
    puzzle, drawn = result.puzzle, []
    longest = max(len(brief(amount)) for amount in _amounts_shown(result))
    pitch = max(30, CHARACTER * longest + 6)
    letters = max((len(f"00. {move}") for move in puzzle.space.moves), default=0)
    frame_width = max(100, pitch * len(puzzle.capacities) + 22, CHARACTER * letters + 8)
    width = max(WIDTH, frame_width)
    columns = int(width // frame_width)
    frames = _frames(result, columns * _ROWS)
    for place, (caption, step) in enumerate(frames):
        row, column = divmod(place, columns)
        x, top = (column + 0.5) * frame_width, 14 + row * _FRAME_HEIGHT
        reached = result.plan is not None and step is not None and place == len(frames) - 1
        drawn.append(label(caption, x, top + (12 if step else 62), 12, GOAL if reached else INK))
        if step:
            drawn += _jugs(puzzle, step, x, top + 24 + _JUG_HEIGHT, pitch)
    return Part(drawn, width, 14 + -(-len(frames) // columns) * _FRAME_HEIGHT)


def _amounts_shown(result: Result) -> Iterator[Amount]:
    yield from result.puzzle.capacities
    for step in islice(result.plan or (), 40):
        yield from step.levels


def _frames(result: Result, most: int) -> list[Frame]:
    """The start and the steps. A long plan keeps its first ones and, if they're near, its last."""
    frames: list[Frame] = [("start", Step("start", result.puzzle.start_levels))]
    if result.plan is None:
        return frames
    length = result.plan.length
    steps = ((f"{number}. {step.move}", step) for number, step in enumerate(result.plan, 1))
    if length < most:
        return [*frames, *steps]
    tail = (most - 2) // 3 + 1 if length <= 20 * LONG_PLAN else 0
    frames += islice(steps, most - 2 - tail)
    left_out = length - (most - 2)
    gap = counted(left_out, "move") if left_out < 10**6 else f"{brief(left_out)} moves"
    return [*frames, (f"… {gap} …", None), *(deque(steps, tail) if tail else ())]


def _jugs(
    puzzle: Puzzle, step: Step, centre: float, floor: float, pitch: float
) -> Iterator[drawsvg.DrawingElement]:
    """Jugs of one width, so that heights are to scale."""
    largest, half = max(puzzle.capacities) or 1, min(pitch, 44) / 2 - 4
    jugs = zip(puzzle.names, puzzle.capacities, step.levels, strict=True)
    for place, (name, size, level) in enumerate(jugs):
        x = centre + (place - (len(puzzle.names) - 1) / 2) * pitch
        rim, surface = (round(float(_JUG_HEIGHT * a / largest), 1) for a in (size, level))
        left, right = round(x - half, 1), round(x + half, 1)
        if level:
            yield drawsvg.Rectangle(left, floor - surface, 2 * half, surface, fill=WATER)
        outline = (left, floor - rim, left, floor, right, floor, right, floor - rim)
        yield drawsvg.Lines(*outline, fill="none", stroke=INK, stroke_width=1.3)
        for mark in dict(puzzle.marks).get(name, ()):
            y = floor - round(float(_JUG_HEIGHT * mark / largest), 1)
            yield drawsvg.Line(left, y, left + 7, y, stroke=INK)
        yield label(brief(level), x, floor + 14)
        yield label(name, x, floor + 27, 10, FAINT)
