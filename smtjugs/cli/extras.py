"""What is added to an answer: why not, a picture, a certificate and an explanation."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import Any

import smtjugs
from smtjugs.cli import terminal
from smtjugs.puzzle.errors import PuzzleError
from smtjugs.puzzle.result import Result, Status

_SECONDS_FOR_NOTES = 2.0


class Extras:
    """`keys` are for JSON and `notes` for text. Both hold what was made, however `make` ends."""

    def __init__(self, result: Result, options: argparse.Namespace) -> None:
        self._result, self._options = result, options
        uncounted = options.all and result.count is None
        self.keys: dict[str, Any] = {"count": None, "plans": None} if uncounted else {}
        self.notes: list[str] = []
        self.failures: list[str] = []

    def make(self) -> None:
        """Make each extra that was asked for. A file that fails doesn't stop the others."""
        result, options = self._result, self._options
        left = min(_SECONDS_FOR_NOTES, max((options.timeout or inf) - result.seconds, 1e-9))
        if result.status is Status.UNSOLVABLE:
            why = smtjugs.why_not(result.puzzle, left, proved=True)
            self.keys["why_not"] = {**vars(why), "rules": [*map(str, why.rules)]}
            self.notes += why.sentences(result.puzzle)
        if options.svg:
            with self._writing(options.svg):
                self._picture(options.svg)
        if options.certificate:
            with self._writing(options.certificate):
                self._certificate(options.certificate)
        if options.explain:
            width = min(terminal.columns(sys.stdout) or 88, 88)
            self.keys["explanation"] = smtjugs.explain(result, width, left)
            self.notes += ["", self.keys["explanation"]]

    def _picture(self, name: str) -> None:
        from smtjugs.tools.saving import save_picture

        save_picture(name, smtjugs.to_svg(self._result))

    def _certificate(self, directory: str) -> None:
        self.keys["proofs"] = None
        paths = smtjugs.write_certificate(self._result, directory)
        self.keys["proofs"] = [path.name for path in paths]
        listed = ", ".join(self.keys["proofs"]) or "no proof file"
        self.notes += [f"Certificate in {directory}: {listed}.", *paths.gaps]

    @contextmanager
    def _writing(self, name: str) -> Iterator[None]:
        try:
            yield
        except PuzzleError as error:
            self.failures.append(str(error))
        except OSError as error:
            self.failures.append(f"can't write {error.filename or name}: {error.strerror}")
        except KeyboardInterrupt:
            raise KeyboardInterrupt(f"Interrupted before {name} was written.") from None
