"""A sweep as a table: a column of times for each engine, and a line for each puzzle or value."""

from collections.abc import Sequence
from statistics import fmean, median

from smtjugs.puzzle.amounts import format_amount
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.tools.compare.rows import Row, by_puzzle, grouped, varied_in
from smtjugs.views.tabular import Table
from smtjugs.views.words import options

_PENALTY = 2
"""In the mean, a run that proves nothing counts as this many times its limit: PAR-2."""


def summary(rows: Sequence[Row]) -> Table:
    """Seconds in the engine: the median and, of several runs, their least and most."""
    engines = grouped(rows, lambda row: row.engine)

    def cells(group: list[Row]) -> list[str]:
        return [_cell([row for row in group if row.engine == name]) for name in engines]

    if varied := varied_in(rows):
        head = [", ".join(varied)]
        values = grouped(rows, lambda row: ", ".join(str(getattr(row, name)) for name in varied))
        body = [[value, *cells(group)] for value, group in values.items()]
    else:
        priced = any({"minimize", "cost"} & row.puzzle.keys() for row in rows)
        head = ["puzzle", "cost" if priced else "moves"]
        body = [[_title(each[0]), _answer(each), *cells(each)] for each in by_puzzle(rows)]
    totals = {
        f"proved, of {max(map(len, engines.values()), default=0)}": _proved,
        "median": lambda runs: _seconds(median(row.time for row in runs)),
        f"PAR-{_PENALTY} mean": _penalised_mean,
    }
    blank = [""] * (len(head) - 1)
    foot = [[name, *blank, *map(total, engines.values())] for name, total in totals.items()]
    return Table([*head, *engines], body, foot)


def _cell(runs: list[Row]) -> str:
    if not any(row.proved for row in runs):
        return runs[0].status if runs else ""
    times = [row.time for row in runs]
    spread = f" ({_seconds(min(times))}–{_seconds(max(times))})" if len(runs) > 1 else ""
    coverage = "" if all(row.proved for row in runs) else f", {_proved(runs)} of {len(runs)}"
    return f"{_seconds(median(times))}{spread}{coverage}"


def _seconds(time: float) -> str:
    return "∞" if time == float("inf") else f"{time:.3f}"


def _proved(runs: list[Row]) -> str:
    return str(sum(row.proved for row in runs))


def _penalised_mean(runs: list[Row]) -> str:
    return _seconds(fmean(row.time if row.proved else _PENALTY * row.timeout for row in runs))


def _answer(runs: list[Row]) -> str:
    answers = {"none" if row.cost is None else str(row.cost) for row in runs if row.proved}
    return " or ".join(sorted(answers)) or "?"


def _title(row: Row) -> str:
    puzzle = Puzzle(**row.puzzle)
    goal = puzzle.goal if puzzle.target is None else format_amount(puzzle.target)
    parts = [f"{' '.join(map(format_amount, puzzle.capacities))} to {goal}", *options(puzzle)]
    parts += [f"nearest {puzzle.nearest}"] if puzzle.nearest else []
    parts += [f"least {puzzle.minimize}"] if puzzle.minimize != "moves" else []
    title = ", ".join(parts).replace("no tap, no drain", "closed").replace("||", "or")
    return title if puzzle.id is None else f"{puzzle.id}: {title}"
