"""What the terminal can show, and the line of live progress."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from smtjugs.puzzle.amounts import format_amount
from smtjugs.running.run import Progress
from smtjugs.views.table import PLAIN, Style

_QUIET_SECONDS = 1.0


def columns(stream: TextIO) -> int:
    """The terminal's width, or 0 for a file or a pipe."""
    if not stream.isatty():
        return 0
    stated = os.environ.get("COLUMNS", "")
    return (
        int(stated) if stated.isdecimal() else os.get_terminal_size(stream.fileno()).columns or 80
    )


def style() -> Style:
    """How to set a table on standard output."""
    if not columns(sys.stdout):
        return PLAIN
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Style(columns(sys.stdout), colour, blocks=sys.stdout.encoding.lower().startswith("utf"))


class StatusLine:
    """A line on standard error that is rewritten in place. It is silent unless on a terminal."""

    def __init__(self) -> None:
        self._shown = 0

    def show(self, text: str) -> None:
        """Replace the line."""
        if (width := columns(sys.stderr)) and (text or self._shown):
            text = text[: width - 1]
            sys.stderr.write(f"\r{text:<{self._shown}}\r")
            sys.stderr.flush()
            self._shown = len(text)

    def report(self, progress: Progress) -> None:
        """Show a run's progress, once it has taken long enough to wonder about."""
        if progress.seconds >= _QUIET_SECONDS:
            horizon = "" if progress.horizon is None else f"horizon {progress.horizon}, "
            bound = format_amount(progress.lower_bound)
            self.show(f"{progress.engine}: {horizon}bound {bound}, {progress.seconds:.1f} s")


@contextmanager
def status_line() -> Iterator[StatusLine]:
    """A status line that is wiped at the end."""
    line = StatusLine()
    try:
        yield line
    finally:
        line.show("")
