"""The file that a sweep appends its rows to, and resumes from."""

import csv
import json
import os
from contextlib import suppress
from pathlib import Path

from smtjugs.puzzle.errors import PuzzleError
from smtjugs.tools.compare.rows import COLUMNS, CSV_HEADER, FIRST_COLUMNS, Row
from smtjugs.tools.saving import save

_JSON_START, _CSV_START = '{"puzzle": {"capacities": [', '"{""capacities"": ['
_NOT_A_ROW = (ValueError, TypeError, csv.Error, RecursionError)


class Journal:
    """CSV if the name ends in `.csv`, and otherwise JSON Lines. Old CSV gains the new columns."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        self._is_csv = self._path.suffix.lower() == ".csv"
        if self._path.exists() and (not self._path.is_file() or _is_output(self._path)):
            raise PuzzleError(f"{path} can't be resumed from: name a file, or use --format")
        data = self._path.read_bytes() if self._path.exists() else b""
        try:
            *lines, last = data.decode("utf-8-sig", errors="replace").split("\n")
            first_line = next(filter(None, map(str.strip, [*lines, last])), "")
            is_old = first_line == ",".join(FIRST_COLUMNS)
            self._columns = FIRST_COLUMNS if is_old else COLUMNS
            torn = self._is_torn(last, first=not any(map(str.strip, lines)))
            lines = [line.strip() for line in (lines if torn else [*lines, last]) if line.strip()]
            self.rows = self._parsed(lines)
        except _NOT_A_ROW:
            raise PuzzleError(f"{path} holds something other than a sweep's rows") from None
        if self._is_csv and is_old:
            lines = [CSV_HEADER, *map(Row.to_csv, self.rows)]
            save({self._path: "".join(f"{line}\n" for line in lines).encode()})
            return
        if torn:
            os.truncate(self._path, data.rfind(b"\n") + 1)
        self._append("\n" if last and not torn else "")
        if self._is_csv and not lines:
            self._append(f"{CSV_HEADER}\n")

    def add(self, row: Row) -> None:
        """Store a row so that it outlives the process."""
        self._append(f"{row.to_csv() if self._is_csv else row.to_json()}\n")

    def _is_torn(self, last: str, first: bool) -> bool:
        """Whether an unended line is half a row, left by a killed sweep. That run is made again."""
        start = _CSV_START if self._is_csv else _JSON_START
        if not last or not (last.startswith(start) or (start.startswith(last) and not first)):
            return False
        if self._is_csv:
            with suppress(*_NOT_A_ROW):
                return not isinstance(Row.from_csv(last.strip(), self._columns).versions, dict)
            return not first
        with suppress(ValueError):
            json.JSONDecoder().raw_decode(last)
            return False
        return True

    def _parsed(self, lines: list[str]) -> list[Row]:
        if not self._is_csv:
            return [*map(Row.from_json, lines)]
        if lines[:1] not in ([], [",".join(self._columns)]):
            raise ValueError
        return [Row.from_csv(line, self._columns) for line in lines[1:]]

    def _append(self, text: str) -> None:
        try:
            with self._path.open("a", encoding="utf-8", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self._path)) from None


def _is_output(path: Path) -> bool:
    """Whether the file is where standard output goes, so that the two would be mixed up."""
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(1))
    return False
