"""The plan as a path across the grid of states, for two jugs or three closed ones."""

from collections.abc import Iterator
from itertools import islice, pairwise, product
from math import dist

import drawsvg

from smtjugs.puzzle.endings import endings
from smtjugs.puzzle.moves import State
from smtjugs.puzzle.plan import replay
from smtjugs.puzzle.result import Result, Status
from smtjugs.search.graph import state_graph
from smtjugs.views.ink import FAINT, FORBIDDEN, GOAL, INK, PATH, RULE, Part, brief, label

_LEFT, _TOP, _BELOW, _LEGEND = 76, 16, 46, 200
_TALLEST, _SHORTEST = 300, 110
_MOST_LINES, _MOST_MOVES, _MOST_NUMBERED = 30, 150, 20
_MOST_REACHABLE = 1000


def state_grid(result: Result, width: float) -> Part | None:
    """The drawing, or None if the states don't lie in a plane."""
    space = result.puzzle.space
    if not all(space.sizes) or len(space.sizes) != (
        3 if space.closed and len(space.sizes) > 2 else 2
    ):
        return None
    grid = _Grid(result, width - _LEFT - _LEGEND)
    drawn = [*grid.axes(), *grid.states(), *grid.reachable(), *grid.path(), *grid.legend()]
    return Part(drawn, width, _TOP + grid.height + _BELOW)


class _Grid:
    """Of three closed jugs the largest is left out: it holds the rest of the water."""

    def __init__(self, result: Result, room: float) -> None:
        self.result, self.puzzle = result, (result.plan or result).puzzle
        self.space = self.puzzle.space
        sizes = self.space.sizes
        self.up, self.across = sorted(self.space.jugs, key=sizes.__getitem__)[:2]
        ratio = sizes[self.up] / sizes[self.across]
        self.width = min(room, _TALLEST / max(ratio, 0.01))
        self.height = max(self.width * ratio, _SHORTEST)
        self.ticks = {jug: self._ticks(sizes[jug]) for jug in (self.across, self.up)}
        self.radius = min(7, 0.4 * self.width / len(self.ticks[self.across]))
        self.marks_shown: set[str] = set()

    def axes(self) -> Iterator[drawsvg.DrawingElement]:
        bottom, right = _TOP + self.height, _LEFT + self.width
        for jug, ticks in self.ticks.items():
            for level in ticks:
                x, y = self._at(dict.fromkeys(self.ticks, level))
                ends = (x, _TOP, x, bottom) if jug == self.across else (_LEFT, y, right, y)
                yield drawsvg.Line(*ends, stroke=RULE)
                if len(ticks) <= 14 or level in (ticks[0], ticks[-1]):
                    text = brief(self.puzzle.amount(level))
                    if jug == self.across:
                        yield label(text, x, bottom + 22, 11, FAINT)
                    else:
                        yield label(text, _LEFT - 14, y + 4, 11, FAINT, "end")
        names = self.puzzle.names
        yield label(f"in {names[self.across]}", _LEFT + self.width / 2, bottom + 40)
        yield label(f"in {names[self.up]}", 0, _TOP + self.height / 2 + 4, anchor="start")

    def states(self) -> Iterator[drawsvg.DrawingElement]:
        """Marks on the grid's points, and on the goal's exact states if the grid is coarse."""
        points = [
            dict(zip(self.ticks, pair, strict=True)) for pair in product(*self.ticks.values())
        ]
        for ending in endings(self.space)[:_MOST_LINES]:
            sides = (
                [ending.levels[j]] if j in ending.levels else [0, self.space.sizes[j]]
                for j in self.ticks
            )
            points += [dict(zip(self.ticks, pair, strict=True)) for pair in product(*sides)]
        for state in dict.fromkeys(map(self._state, points)):
            levels = list(zip(state, self.space.sizes, strict=True))
            if not all(0 <= level <= size for level, size in levels):
                continue
            # A move can end only where some jug is at a known level. Elsewhere paths just cross.
            known = (state[jug] in self.space.known_levels(jug) for jug in self.space.jugs)
            stop = state == self.space.start or any(known)
            if not self.space.allowed.holds(state):
                yield self._mark("forbidden", *self._at(state))
            elif stop and self.space.wanted.holds(state):
                yield self._mark("goal", *self._at(state))

    def reachable(self) -> Iterator[drawsvg.DrawingElement]:
        """Where there is no plan, the states that there are, if they are few."""
        if self.result.status is Status.UNSOLVABLE:
            graph = state_graph(self.puzzle, _MOST_REACHABLE)
            for state in graph.depths if graph else ():
                yield self._mark("reachable", *self._at(state))

    def path(self) -> Iterator[drawsvg.DrawingElement]:
        plan, states = self.result.plan, [self.space.start]
        if plan is not None:
            states += [
                state for _, _, state in islice(replay(self.puzzle, plan.moves), _MOST_MOVES)
            ]
        points, short = [*map(self._at, states)], len(states) <= _MOST_NUMBERED
        for one, other in pairwise(points):
            yield drawsvg.Line(*one, *other, stroke=PATH, stroke_width=2 if short else 0.8)
            yield from _arrowhead(one, other, 9 if short else 5)
        for number, (x, y) in enumerate(points[1:] if short else [], 1):
            reached = number == len(points) - 1
            yield drawsvg.Circle(x, y, 8, fill=GOAL if reached else PATH)
            yield label(str(number), x, y + 3.5, 10, "white")
        yield self._mark("start", *points[0])

    def legend(self) -> Iterator[drawsvg.DrawingElement]:
        x, y = _LEFT + self.width + 36, _TOP + 8
        for name in sorted(self.marks_shown, reverse=True):
            yield self._mark(name, x, y, 6)
            yield label(name if name == "start" else f"{name} state", x + 14, y + 4, anchor="start")
            y += 22
        notes = []
        if (self.result.length or 0) > _MOST_MOVES:
            notes.append(f"The first {_MOST_MOVES} moves.")
        if max(self.space.sizes[jug] for jug in self.ticks) > _MOST_LINES * self.space.divisor:
            notes.append("The grid is a sample.")
        if len(self.space.sizes) == 3:
            notes.append(f"{self.puzzle.names[3 - self.up - self.across]} holds the rest.")
        for place, note in enumerate(notes):
            yield label(note, x - 6, y + 6 + 18 * place, 12, FAINT, "start")

    def _mark(self, name: str, x: float, y: float, radius: float = 0) -> drawsvg.DrawingElement:
        self.marks_shown.add(name)
        r = round(radius or self.radius, 1)
        if name == "start":
            return drawsvg.Rectangle(x - 5, y - 5, 10, 10, fill=INK)
        if name == "reachable":
            return drawsvg.Circle(x, y, round(0.55 * r, 1), fill=PATH)
        if name == "goal":
            return drawsvg.Circle(x, y, r, fill="none", stroke=GOAL, stroke_width=2)
        cross = drawsvg.Path(stroke=FORBIDDEN, stroke_width=1.6)
        arm = round(0.7 * r, 1)
        return cross.M(x, y).m(-arm, -arm).l(2 * arm, 2 * arm).m(0, -2 * arm).l(-2 * arm, 2 * arm)

    def _ticks(self, size: int) -> list[int]:
        units = size // self.space.divisor
        lines = units if units <= _MOST_LINES else 20
        return [units * line // lines * self.space.divisor for line in range(lines + 1)]

    def _state(self, point: dict[int, int]) -> State:
        rest = sum(self.space.start) - sum(point.values())
        return tuple(point.get(jug, rest) for jug in self.space.jugs)

    def _at(self, levels: State | dict[int, int]) -> tuple[float, float]:
        across, up = (levels[jug] / self.space.sizes[jug] for jug in (self.across, self.up))
        return round(_LEFT + self.width * across, 1), round(_TOP + self.height * (1 - up), 1)


def _arrowhead(
    start: tuple[float, float], end: tuple[float, float], size: float
) -> Iterator[drawsvg.DrawingElement]:
    """A little past the middle of the line, where no numbered stop hides it."""
    if (length := dist(start, end)) > 2 * size:
        dx, dy = ((to - at) / length for at, to in zip(start, end, strict=True))
        x, y = (at + 0.6 * (to - at) for at, to in zip(start, end, strict=True))
        corners = [(1, 0), (0, 0.5), (0, -0.5)]
        points = [(x + size * (a * dx - b * dy), y + size * (a * dy + b * dx)) for a, b in corners]
        yield drawsvg.Lines(*(round(v, 1) for p in points for v in p), close=True, fill=PATH)
