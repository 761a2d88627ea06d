"""A sweep as a table: a line for each puzzle, and a column of times for each engine."""

from collections.abc import Sequence

from smtjugs.puzzle.amounts import format_amount
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.tools.compare.rows import Row
from smtjugs.tools.compare.sweep import by_puzzle
from smtjugs.views.words import options


def summary(rows: Sequence[Row]) -> str:
    """A Markdown table of seconds in `solve`, or of the status where nothing was proved."""
    groups = by_puzzle(rows)
    engines = list(dict.fromkeys(row.engine for row in rows))
    measure = "cost" if any({"minimize", "cost"} & row.puzzle.keys() for row in rows) else "moves"
    table = [["puzzle", measure, *engines]]
    for group in groups:
        cells = {row.engine: f"{row.seconds:.3f}" if row.proved else row.status for row in group}
        answers = {"none" if row.cost is None else str(row.cost) for row in group if row.proved}
        answer = " or ".join(sorted(answers)) or "?"
        table.append(
            [_title(Puzzle(**group[0].puzzle)), answer, *(cells.get(e, "") for e in engines)]
        )
    proved = [sum(row.proved for row in rows if row.engine == engine) for engine in engines]
    table.append([f"proved, of {len(groups)}", "", *map(str, proved)])
    widths = [max(3, *map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    return "\n".join(
        f"| {' | '.join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])} |"
        for first, *rest in table
    )


def _title(puzzle: Puzzle) -> str:
    goal = puzzle.goal if puzzle.target is None else format_amount(puzzle.target)
    parts = [
        f"{' '.join(map(format_amount, puzzle.capacities))} to {goal}",
        *options(puzzle),
        *[f"nearest {puzzle.nearest}"] * bool(puzzle.nearest),
        *[f"least {puzzle.minimize}"] * (puzzle.minimize != "moves"),
    ]
    title = ", ".join(parts).replace("no tap, no drain", "closed").replace("||", "or")
    return title if puzzle.id is None else f"{puzzle.id}: {title}".replace("|", r"\|")
