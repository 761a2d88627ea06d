"""Run engines on puzzles, and hold their answers against each other."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from typing import Any
from uuid import uuid4

import cloudpickle

from smtjugs.engines import engine_named
from smtjugs.puzzle.errors import PuzzleError, Unsupported, positive_seconds, whole_number
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.tools.compare.isolation import run_isolated, stop_runs
from smtjugs.tools.compare.journal import Journal
from smtjugs.tools.compare.rows import PARAMETERS, Key, Row, by_puzzle
from smtjugs.tools.compare.scaling import Varied
from smtjugs.tools.compare.summary import summary
from smtjugs.views.tabular import Table

USUAL_ENGINES = ("smt", "bfs")
USUAL_TIMEOUT = 10.0
MAX_TIMEOUT, MAX_REPEAT = 10**6, 1000


class Rows(list[Row]):
    """A sweep's rows. A notebook shows their summary."""

    def summary(self) -> Table:
        """The table that the command line prints, with `markdown()`, `latex()` and `html()`."""
        return summary(self)

    def _repr_html_(self) -> str:
        return self.summary().html()


class Disagreement(Exception):
    """Two engines' claims can't both be true. `rows` holds the whole sweep."""

    def __init__(self, conflicts: list[str], rows: list[Row]) -> None:
        super().__init__("; ".join(conflicts))
        self.conflicts, self.rows = conflicts, rows

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.conflicts, self.rows)


def compare(
    puzzles: Iterable[Puzzle | Varied],
    engines: Sequence[str] = USUAL_ENGINES,
    *,
    timeout: float = USUAL_TIMEOUT,
    out: str | os.PathLike[str] | None = None,
    repeat: int = 1,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Callable[[Row, int, int], None] | None = None,
) -> Rows:
    """A row for each puzzle, engine and repeat, in that order. Each run is a process of its own.

    Repeats have the seeds 0, 1, 2… where the engine takes one and its name gives none.
    Rows are appended to `out` as they finish, and runs already there are not made again unless
    they crashed. `jobs` run at once, unless an `executor` is given to run them. `progress` gets
    each row, how many are done and how many there are. Raises Disagreement once all are done.
    """
    if os.name != "posix":
        raise Unsupported("compare needs process groups: run it on Linux, macOS or WSL")
    positive_seconds(timeout)
    if timeout > MAX_TIMEOUT:
        raise PuzzleError(f"the timeout may be at most {MAX_TIMEOUT:,} seconds")
    whole_number(jobs, "the number of jobs", 1)
    names = [engines] if isinstance(engines, str) else engines
    whole_number(repeat, "the number of repeats", 1, MAX_REPEAT)
    functions = {(name, n): engine_named(name, seed=n) for name in names for n in range(repeat)}
    if not functions:
        raise PuzzleError("name at least one engine")
    wanted: dict[Key, Row] = {}
    for entry in puzzles:
        puzzle, values = entry if isinstance(entry, Varied) else (entry, {})
        puzzle.require_goal()
        blank = replace(
            Row(puzzle.to_dict(), "", float(timeout), "pending"), **dict[str, Any](values)
        )
        pending = [replace(blank, engine=name, repeat=n) for name, n in functions]
        wanted |= {row.key: row for row in pending}
    journal = None if out is None else Journal(out)
    stored = journal.rows if journal else []
    done = {row.key: row for row in stored if row.key in wanted and row.status != "crash"}
    if progress:
        for number, row in enumerate(done.values(), 1):
            progress(row, number, len(wanted))
    pool, futures, sweep = executor or ThreadPoolExecutor(jobs), [], uuid4().hex
    try:
        for row in (row for key, row in wanted.items() if key not in done):
            engine = functions[row.engine, row.repeat]
            job = cloudpickle.dumps((row.puzzle, row.engine, engine, row.timeout))
            futures.append(pool.submit(run_isolated, row, job, sweep))
        for future in as_completed(futures):
            row = future.result()
            done[row.key] = row
            if journal:
                journal.add(row)
            if progress:
                progress(row, len(done), len(wanted))
    except BaseException as error:
        for future in futures:
            future.cancel()
        stop_runs(sweep)
        if isinstance(error, KeyboardInterrupt):
            kept = f" They are in {out}: start again to resume." * (out is not None)
            raise KeyboardInterrupt(
                f"Interrupted after {len(done)} of {len(wanted)} runs.{kept}"
            ) from None
        raise
    finally:
        if executor is None:
            pool.shutdown()
    rows = Rows(
        replace(done[key], **{name: getattr(row, name) for name in PARAMETERS})
        for key, row in wanted.items()
    )
    if conflicts := list(_conflicts(rows)):
        raise Disagreement(conflicts, rows)
    return rows


def _conflicts(rows: list[Row]) -> Iterator[str]:
    """One engine has a plan that another proved impossible, or cheaper than its bound."""
    for group in by_puzzle(rows):
        for finder, denier in permutations(group, 2):
            if finder.cost is None:
                continue
            bound = Fraction(str(denier.lower_bound or 0))
            if denier.status == "unsolvable" or bound > Fraction(str(finder.cost)):
                claim = f"at least {denier.lower_bound}" if bound else "unsolvable"
                yield (
                    f"on {json.dumps(finder.puzzle)}, {finder.engine} has a plan of cost "
                    f"{finder.cost} but {denier.engine} says {claim}"
                )
                break
