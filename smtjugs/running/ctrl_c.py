"""Ctrl-C that can't be lost."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from types import FrameType

_SECONDS_TO_WIND_UP = 1.0


@contextmanager
def reliable_ctrl_c() -> Iterator[None]:
    """Make Ctrl-C reliable inside the block. A program's own handler for it is left alone."""
    ours = _is_usual() and threading.current_thread() is threading.main_thread()
    if ours:
        signal.signal(signal.SIGINT, _interrupt)
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def own_ctrl_c() -> None:
    """For a whole process. A second press leaves the first a moment to print what was proved."""
    presses: list[float] = []

    def handle(number: int, frame: FrameType | None) -> None:
        presses.append(monotonic())
        if len(presses) == 1:
            _interrupt(number, frame)
        elif presses[-1] - presses[0] > _SECONDS_TO_WIND_UP:
            os._exit(130)

    if _is_usual():
        signal.signal(signal.SIGINT, handle)


def ignore_ctrl_c() -> None:
    """For a process whose work is done."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _is_usual() -> bool:
    return signal.getsignal(signal.SIGINT) is signal.default_int_handler


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Raise KeyboardInterrupt now or, from a fragile place, as soon as that returns.

    A destructor would swallow it, and z3py or an import would turn it into another error.
    """
    caller = pending = None
    while frame:
        module = frame.f_globals.get("__name__", "")
        if (
            module.startswith(("z3.", "importlib._", "weakref"))
            or frame.f_code.co_name == "__del__"
        ):
            pending = frame.f_back
        elif module.startswith("smtjugs."):
            caller = pending
        frame = frame.f_back
    if caller is None:
        raise KeyboardInterrupt
    caller.f_trace = _raise_interrupt
    sys.settrace(lambda *_: None)


def _raise_interrupt(*_: object) -> None:
    raise KeyboardInterrupt
