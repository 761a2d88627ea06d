"""A sweep as a cactus plot and a plot of time against length."""

from collections.abc import Sequence
from importlib.util import find_spec
from io import BytesIO
from os import PathLike
from pathlib import Path

from smtjugs.puzzle.errors import PuzzleError
from smtjugs.tools.compare.rows import Row
from smtjugs.tools.saving import require_picture_path, require_replaceable, save

_MARKERS = "os^Dv<>PX"
_TITLE = "A sweep by smtjugs"


def require_plotting(path: str | PathLike[str]) -> None:
    """Refuse a plot that can't be made, before the sweep rather than after it."""
    if find_spec("matplotlib") is None:
        raise PuzzleError('plots need matplotlib: install the extra with pip install ".[plot]"')
    require_picture_path(path, (".png", ".svg", ".pdf"))
    require_replaceable(Path(path), lambda content: _TITLE.encode() in content)


def plot(rows: Sequence[Row], path: str | PathLike[str]) -> None:
    """Save both plots in one picture. Only runs that proved their answer appear."""
    require_plotting(path)
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(11, 4.5), layout="constrained")
    cactus, by_length = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    engines = list(dict.fromkeys(row.engine for row in rows))
    for place, engine in enumerate(engines):
        proved = [row for row in rows if row.engine == engine and row.proved]
        marker = _MARKERS[place % len(_MARKERS)]
        times = sorted(row.seconds or 0 for row in proved)
        cactus.plot(range(1, len(times) + 1), times, marker=marker, markersize=4)
        planned = [(row.length, row.seconds or 0) for row in proved if row.length]
        by_length.plot(*([*zip(*planned, strict=True)] or [(), ()]), marker=marker, linestyle="")
    cactus.set(title="Puzzles proved within a time", xlabel="puzzles", ylabel="seconds each")
    cactus.xaxis.set_major_locator(MaxNLocator(integer=True))
    by_length.set(title="Time against length", xlabel="moves in the plan", ylabel="seconds")
    for axes in (cactus, by_length):
        axes.grid(alpha=0.3)
        if any(row.proved and (axes is cactus or row.length) for row in rows):
            axes.set(yscale="log", xscale="linear" if axes is cactus else "log")
    for text in figure.legend(cactus.lines, engines, loc="outside right upper").get_texts():
        text.set_parse_math(False)
    picture, kind = BytesIO(), Path(path).suffix.lower()[1:]
    figure.savefig(picture, format=kind, dpi=110, metadata={"Title": _TITLE})
    save({Path(path): picture.getvalue()})
