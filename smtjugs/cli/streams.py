"""The standard streams, which may be closed, full, or in a narrow encoding."""

import codecs
import io
import os
import sys
import unicodedata
from typing import TextIO

from smtjugs.puzzle.amounts import plain_letters
from smtjugs.puzzle.condition_parser import RESPELLED


def prepare_streams() -> None:
    """Let output that is closed be discarded, and text be spelled as its encoding allows."""
    codecs.register_error("respelled", _respelled)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="respelled")


def complain(message: str) -> None:
    """Print on standard error, after what is waiting for standard output."""
    flush_or_discard(sys.stdout)
    flush_or_discard(sys.stderr, f"smtjugs: {message}\n")


def flush_or_discard(stream: TextIO, text: str = "") -> None:
    """If the stream fails, give it up. Python would fail on it again at exit, with its own code."""
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _respelled(error: UnicodeError) -> tuple[str, int]:
    """Bézout becomes Bezout and ≠ becomes !=. What has no safe spelling is escaped."""
    assert isinstance(error, UnicodeEncodeError)
    char = plain_letters(error.object[error.start])
    if char.isalpha() and (bare := unicodedata.normalize("NFD", char)[0]).isascii():
        char = bare
    char = {**RESPELLED, "…": "...", "→": "->"}.get(char, char)
    return char.encode("ascii", "backslashreplace").decode(), error.start + 1
