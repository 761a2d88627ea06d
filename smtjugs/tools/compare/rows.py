"""One run's figures, and their form as a line of CSV or JSON."""

import csv
import io
import json
from dataclasses import asdict, dataclass, field, fields
from typing import Any

_TEXT = ("engine", "status", "answered_by", "reason")
_FORMULA_STARTS = tuple("=+-@＝＋－＠'")


@dataclass(frozen=True)
class Row:
    """`status` is a result's, or `timeout` (killed), `crash` or `refused`.

    `seconds` is the time in `solve`, and `process_seconds` that of the whole process.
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
    versions: dict[str, str] = field(default_factory=dict)

    @property
    def proved(self) -> bool:
        """Whether the engine settled the puzzle."""
        return self.status in ("optimal", "unsolvable")

    @property
    def key(self) -> tuple[str, str, float]:
        """What makes two rows the same run."""
        return json.dumps(self.puzzle, sort_keys=True), self.engine, self.timeout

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
    def from_csv(cls, line: str) -> "Row":
        """The inverse of `to_csv`."""
        csv.field_size_limit(max(csv.field_size_limit(), len(line)))
        cells = zip(COLUMNS, next(csv.reader([line])), strict=True)
        values: dict[str, Any] = {
            name: cell.removeprefix("'") if name in _TEXT else json.loads(cell or "null")
            for name, cell in cells
        }
        return cls(**values)


def _inert(text: str) -> str:
    line = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    return f"'{line}" if line.startswith(_FORMULA_STARTS) else line


COLUMNS = tuple(column.name for column in fields(Row))
CSV_HEADER = ",".join(COLUMNS)
