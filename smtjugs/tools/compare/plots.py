"""A sweep as a figure: time against the varied parameter or the length, and a cactus plot."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec
from io import BytesIO
from math import ceil
from os import PathLike
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

from smtjugs.puzzle.errors import PuzzleError
from smtjugs.tools.compare.rows import Row, by_puzzle, grouped, varied_in
from smtjugs.tools.saving import require_picture_path, require_replaceable, save

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MARKERS = "os^Dv<>PX"
_TITLE = "A sweep by smtjugs"
_LABELS = {"jugs": "jugs", "capacity": "largest capacity", "moves": "moves in a shortest plan"}
_SHORTEST_TIME = 1e-5
_LEGEND_COLUMNS, _LINE_POINTS, _AXES_POINTS = 5, 8, 170


def require_plotting(path: str | PathLike[str] | None) -> None:
    """Refuse a plot that can't be made, before the sweep rather than after it."""
    if find_spec("matplotlib") is None:
        raise PuzzleError('plots need matplotlib: install the extra with pip install ".[plot]"')
    if path is not None:
        require_picture_path(path, (".png", ".svg", ".pdf"))
        require_replaceable(Path(path), lambda content: _TITLE.encode() in content)


def plot(rows: Sequence[Row], path: str | PathLike[str] | None = None) -> Figure:
    """Both plots in one matplotlib figure, which is saved too if there is a path."""
    require_plotting(path)
    from matplotlib.ticker import MaxNLocator

    figure = _figure()
    scaling, cactus = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    varied = next(iter(varied_in(rows)), None)
    lengths = {
        runs[0].key[0]: next((row.length for row in runs if row.proved), None)
        for runs in by_puzzle(rows)
    }
    engines = grouped(rows, lambda row: row.engine)
    failing = [name for name, runs in engines.items() if not all(row.proved for row in runs)]
    for place, (name, runs) in enumerate(engines.items()):
        style: dict[str, Any] = {
            "color": f"C{place % 10}",
            "marker": _MARKERS[place % len(_MARKERS)],
        }
        times = sorted(_shown(row.time) for row in runs if row.proved)
        cactus.plot(range(1, len(times) + 1), times, markersize=3, **style)
        at = grouped(runs, lambda row: getattr(row, varied) if varied else lengths[row.key[0]])
        points = {x: at[x] for x in sorted(x for x in at if x)}
        _curve(scaling, points, style, place)
        if name in failing:
            _misses(scaling, points, style["color"], failing.index(name))
    columns = ceil(len(engines) / (ceil(len(engines) / _LEGEND_COLUMNS) or 1)) or 1
    legend = figure.legend(cactus.lines, [*engines], loc="outside upper center", ncols=columns)
    for text in legend.get_texts():
        text.set_parse_math(False)
    cactus.set(title="Runs proved within a time", xlabel="runs", ylabel="seconds each")
    cactus.xaxis.set_major_locator(MaxNLocator(integer=True))
    title = f"Time against {varied or 'length'}: median and range"
    scaling.set(title=title, xlabel=_LABELS[varied or "moves"], ylabel="seconds")
    values = {getattr(row, varied) for row in rows} if varied else {*lengths.values()}
    _scales(scaling, cactus, sorted(filter(None, values)), rows, len(failing))
    if path is not None:
        picture, kind = BytesIO(), Path(path).suffix.lower()[1:]
        figure.savefig(picture, format=kind, dpi=200, metadata={"Title": _TITLE})
        save({Path(path): picture.getvalue()})
    return figure


def _figure() -> Figure:
    """Outside pyplot, a figure opens no window, but a notebook doesn't know how to show it."""
    from matplotlib.figure import Figure

    class Shown(Figure):
        def _repr_png_(self) -> bytes:
            self.savefig(picture := BytesIO(), format="png")
            return picture.getvalue()

    return Shown(figsize=(9, 3.8), layout="constrained")


def _curve(axes: Axes, runs: dict[int, list[Row]], style: dict[str, Any], place: int) -> None:
    """A run that proved nothing counts as its time limit."""
    from matplotlib.transforms import offset_copy

    times = {x: [_shown(min(row.time, row.timeout)) for row in each] for x, each in runs.items()}
    axes.plot([*times], [*map(median, times.values())], markersize=5, **style)
    least, most = ([*map(end, times.values())] for end in (min, max))
    bars = axes.vlines([*times], least, most, color=style["color"], alpha=0.6)
    # Side by side, so that no engine's range hides another's.
    bars.set_transform(
        offset_copy(axes.transData, axes.get_figure(root=True), x=1.5 * place - 2, units="points")
    )


def _misses(axes: Axes, runs: dict[int, list[Row]], color: str, line: int) -> None:
    """Above the time limit, on the engine's own line, how many of its runs proved nothing."""
    for x, each in runs.items():
        if missed := sum(not row.proved for row in each):
            axes.annotate(
                f"×{missed}",
                (x, max(row.timeout for row in each)),
                (0, 4 + _LINE_POINTS * line),
                textcoords="offset points",
                color=color,
                fontsize=_LINE_POINTS,
                ha="center",
            )


def _scales(
    scaling: Axes, cactus: Axes, values: list[int], rows: Sequence[Row], failing: int
) -> None:
    from matplotlib.ticker import FuncFormatter, NullFormatter

    plain = FuncFormatter(lambda x, _: f"{x:,.0f}" if x >= 1 else f"{x:.6f}".rstrip("0"))
    if values and values[-1] >= 8 * values[0]:
        scaling.set_xscale("log")
    if 0 < len(values) <= 8:
        scaling.set_xticks(values)
        scaling.xaxis.set_minor_locator(scaling.xaxis.get_major_locator())
    scaling.xaxis.set(major_formatter=plain, minor_formatter=NullFormatter())
    times = [_shown(min(row.time, row.timeout)) for row in rows] or [1.0]
    low, high = min(times) / 2, max(times)
    headroom = min(_LINE_POINTS * (failing + 2) / _AXES_POINTS, 0.6)
    for axes in (scaling, cactus):
        axes.set(yscale="log", ylim=(low, low * (high / low) ** (1 / (1 - headroom))))
        axes.yaxis.set(major_formatter=plain, minor_formatter=NullFormatter())
        axes.grid(alpha=0.3)
        if failing:
            axes.axhline(max(row.timeout for row in rows), color="grey", linestyle=":")
    if failing:
        cactus.set_title("Runs proved within a time (dotted: the limit)")
        scaling.set_xlabel(f"{scaling.get_xlabel()}   (×n: runs that proved nothing)")


def _shown(seconds: float) -> float:
    return max(seconds, _SHORTEST_TIME)
