"""The errors that a user's input can cause."""

import reprlib

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


class PuzzleError(ValueError):
    """The input is wrong or unclear. The message names the cause."""


class Unsupported(PuzzleError):
    """An engine or a format can't honour part of a valid request."""


def quoted(value: object) -> str:
    """A user's value for a message: shortened, with control characters escaped."""
    return _SHORT.repr(value)


def whole_number(value: object, role: str, least: int, most: int | None = None) -> None:
    """Refuse anything but a whole number in this range."""
    if not isinstance(value, int) or value < least or (most is not None and value > most):
        span = f"from {least}" + ("" if most is None else f" to {most:.10g}")
        raise PuzzleError(f"{role} must be a whole number {span}, not {quoted(value)}")


def positive_seconds(timeout: object) -> None:
    """Refuse a time limit that is neither None nor a positive number."""
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise PuzzleError(
            f"the timeout must be a positive number of seconds, not {quoted(timeout)}"
        )
