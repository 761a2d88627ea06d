"""Choose a command, and turn every ending into an exit code."""

import sys
from importlib import import_module

from smtjugs.cli.arguments import COMMANDS
from smtjugs.cli.streams import complain, flush_or_discard
from smtjugs.puzzle.errors import PuzzleError


def run(words: list[str]) -> int:
    """Carry out a command line, and return its exit code. Code 1 is only ever a verdict."""
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    command = words.pop(0) if words and words[0] in COMMANDS else "solve"
    try:
        code: int = import_module(f"smtjugs.cli.{command}").run(words)
        sys.stdout.flush()
    except BrokenPipeError:
        code = 141
    except PuzzleError as error:
        code = 2
        complain(f"error: {error}")
    except OSError as error:
        code = 2
        complain(f"error: {error.filename or 'output'}: {error.strerror}")
    except KeyboardInterrupt as interrupt:
        code = 130
        complain(str(interrupt) or "Interrupted.")
    except Exception:
        from traceback import format_exc

        code = 70
        complain(f"this is a fault in smtjugs, not in your input.\n{format_exc()}")
    flush_or_discard(sys.stdout)
    return code
