"""One run's figures, and their form as a line of CSV or JSON."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, fields
from math import inf
from typing import Any, TypeVar

Key = tuple[str, str, float, int]
_Group = TypeVar("_Group")

PARAMETERS = ("jugs", "capacity", "moves")

_TEXT = ("engine", "status", "answered_by", "reason")
_FORMULA_STARTS = tuple("=+-@＝＋－＠'")


@dataclass(frozen=True)
class Row:
    """`status` is a result's, or `timeout` (killed), `crash` or `refused`.

    `seconds` is the time in `solve`, and `process_seconds` that of the whole process.
    `jugs`, `capacity` and `moves` are set if they were varied.
    """

    puzzle: dict[str, Any]
    engine: str
    timeout: float
    status: str
    length: int | None = None
    cost: int | float | str | None = None
    lower_bound: int | float | str | None = None
    seconds: float | None = None
    process_seconds: float | None = None
    peak_mb: float | None = None
    states: int | None = None
    answered_by: str = ""
    reason: str = ""
    horizons: list[dict[str, Any]] = field(default_factory=list)
    repeat: int = 0
    conflicts: int | None = None
    jugs: int | None = None
    capacity: int | None = None
    moves: int | None = None
    versions: dict[str, str] = field(default_factory=dict)

    @property
    def proved(self) -> bool:
        """Whether the engine settled the puzzle."""
        return self.status in ("optimal", "unsolvable")

    @property
    def time(self) -> float:
        """The seconds that a proof took: infinite if there is none."""
        return (self.seconds or 0) if self.proved else inf

    @property
    def key(self) -> Key:
        """What makes two rows the same run."""
        return json.dumps(self.puzzle, sort_keys=True), self.engine, self.timeout, self.repeat

    def to_json(self) -> str:
        """One line of JSON Lines."""
        return json.dumps(asdict(self))

    def to_csv(self) -> str:
        """One line of CSV. Text that a spreadsheet would run gets an apostrophe in front."""
        cells = [
            _inert(value) if name in _TEXT else "" if value is None else json.dumps(value)
            for name, value in asdict(self).items()
        ]
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(cells)
        return line.getvalue()

    @classmethod
    def from_json(cls, line: str) -> "Row":
        """The inverse of `to_json`."""
        return cls(**json.loads(line))

    @classmethod
    def from_csv(cls, line: str, columns: Sequence[str]) -> "Row":
        """The inverse of `to_csv`, for a file with these columns."""
        csv.field_size_limit(max(csv.field_size_limit(), len(line)))
        cells = zip(columns, next(csv.reader([line])), strict=True)
        values: dict[str, Any] = {
            name: cell.removeprefix("'") if name in _TEXT else json.loads(cell or "null")
            for name, cell in cells
        }
        return cls(**values)


def grouped(rows: Iterable[Row], key: Callable[[Row], _Group]) -> dict[_Group, list[Row]]:
    """The rows by what they have in common, in the order first met."""
    groups: dict[_Group, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def by_puzzle(rows: Iterable[Row]) -> list[list[Row]]:
    """The rows of each puzzle together."""
    return [*grouped(rows, lambda row: row.key[0]).values()]


def varied_in(rows: Sequence[Row]) -> list[str]:
    """The parameters that every row has a value for, that with the most values first."""
    values = {name: {getattr(row, name) for row in rows} for name in PARAMETERS}
    given = (name for name in PARAMETERS if rows and None not in values[name])
    return sorted(given, key=lambda name: -len(values[name]))


def _inert(text: str) -> str:
    line = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    return f"'{line}" if line.startswith(_FORMULA_STARTS) else line


COLUMNS = tuple(column.name for column in fields(Row))
CSV_HEADER = ",".join(COLUMNS)
FIRST_COLUMNS = tuple(name for name in COLUMNS if name not in ("repeat", "conflicts", *PARAMETERS))
"""Those of a journal in format 1."""
