"""A search, layer by layer: as SVG elements, or for Graphviz. A large one is summarised."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import drawsvg

from smtjugs.puzzle.amounts import counted, format_amount
from smtjugs.puzzle.moves import State
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.search.graph import StateGraph
from smtjugs.views.ink import CHARACTER, FAINT, GOAL, INK, PAPER, PATH, RULE, Part, brief, label

MOST_DRAWN, MOST_IN_DOT = 400, 2000

_LEFT, _ROW, _MOST_LAYERS, _MOST_BARS, _BAR = 64, 58, 40, 30, 18
_WIDEST = 1600


def layers(graph: StateGraph, width: float) -> Part | None:
    """A row for each number of moves, with a move that leads to each state. None if too large."""
    rows: dict[int, list[State]] = {}
    for state, depth in graph.depths.items():
        rows.setdefault(depth, []).append(state)
    texts = {s: ", ".join(brief(graph.puzzle.amount(x)) for x in s) for s in graph.depths}
    onward = [edge for edge in graph.edges if graph.depths[edge[2]] == graph.depths[edge[0]] + 1]
    arrivals = {after: (state, move) for state, move, after in reversed(onward)}
    box = CHARACTER * max(map(len, texts.values()), default=0) + 14
    pitch = max([box + 10, *(5.6 * len(str(move)) + 14 for _, move in arrivals.values())])
    widest = max(map(len, rows.values()), default=1)
    width = max(width, _LEFT + pitch * widest)
    if len(rows) > _MOST_LAYERS or width > _WIDEST:
        return None
    pitch = min((width - _LEFT) / widest, 3 * pitch)
    at = {
        state: ((width + _LEFT) / 2 + (place - (len(row) - 1) / 2) * pitch, 20 + _ROW * depth)
        for depth, row in rows.items()
        for place, state in enumerate(row)
    }
    drawn: list[drawsvg.DrawingElement] = []
    for state, move, after in onward:
        (x, y), (to_x, to_y) = at[state], at[after]
        colour = PATH if arrivals[after] == (state, move) else RULE
        drawn.append(drawsvg.Line(x, y + 10, to_x, to_y - 24, stroke=colour))
    drawn += [label(counted(d, "move"), 0, 24 + _ROW * d, 11, FAINT, "start") for d in rows]
    for state, (x, y) in at.items():
        ink = GOAL if state in graph.goals else INK
        drawn.append(drawsvg.Rectangle(x - box / 2, y - 10, box, 20, rx=9, fill=PAPER, stroke=ink))
        drawn.append(label(texts[state], x, y + 4, 12, ink))
        drawn += [label(str(arrivals[state][1]), x, y - 14, 10, PATH)] if state in arrivals else []
    height = _ROW * max(rows, default=0) + 58
    jugs = ", ".join(graph.puzzle.names)
    note = f"States are the levels of {jugs}. Only moves to the next row are drawn."
    return Part([*drawn, label(note, 0, height - 6, 11, FAINT, "start")], width, height)


class _Band(NamedTuple):
    name: str
    states: int


def bars(puzzle: Puzzle, counts: Mapping[int, int], width: float) -> Part:
    """How many states are first reached at each cost."""
    bands = [*_bands(puzzle, counts)]
    left = CHARACTER * max((len(band.name) for band in bands), default=0) + 12
    most = max((band.states for band in bands), default=1) or 1
    title = f"Too many states to draw. New states, by the {puzzle.objective} needed to get there:"
    drawn: list[drawsvg.DrawingElement] = [label(title, 0, 16, 12, INK, "start")]
    for place, (name, states) in enumerate(bands):
        y, length = 28 + _BAR * place, (width - left - 90) * states / most
        drawn.append(drawsvg.Rectangle(left, y, round(length, 1), _BAR - 4, fill=PATH))
        drawn.append(label(name, left - 8, y + 11, 11, FAINT, "end"))
        drawn.append(label(f"{states:,}", left + length + 6, y + 11, 11, INK, "start"))
    return Part(drawn, width, 34 + _BAR * len(bands))


def dot_graph(graph: StateGraph) -> Iterator[str]:
    """Every state and move. Moves that lead no further from the start are dashed."""

    def name(state: State) -> str:
        return f'"{",".join(format_amount(graph.puzzle.amount(level)) for level in state)}"'

    for state in graph.depths:
        yield f"{name(state)}{' [peripheries=2]' if state in graph.goals else ''};"
    for state, move, after in graph.edges:
        back = graph.depths[after] <= graph.depths[state]
        style = ", style=dashed, color=grey, fontcolor=grey, constraint=false" if back else ""
        yield f'{name(state)} -> {name(after)} [label="{move}"{style}];'


def dot_summary(puzzle: Puzzle, counts: Mapping[int, int]) -> Iterator[str]:
    """A chain of layers, each with its number of states."""
    yield 'label="Too many states to list, so each node is a layer or several."; node [shape=box];'
    for place, (name, states) in enumerate(_bands(puzzle, counts)):
        yield f'{place} [label="{puzzle.objective} {name}: {counted(states, "state")}"];'
        yield from [f"{place - 1} -> {place};"] if place else []


def _bands(puzzle: Puzzle, counts: Mapping[int, int]) -> Iterator[_Band]:
    last = max(counts, default=-1)
    span = max(last, 0) // _MOST_BARS + 1
    totals = [0] * (last // span + 1)
    for spent, states in counts.items():
        totals[spent // span] += states
    for place, states in enumerate(totals):
        ends = dict.fromkeys((place * span, min(place * span + span - 1, last)))
        yield _Band("–".join(brief(puzzle.cost_of(end)) for end in ends), states)
