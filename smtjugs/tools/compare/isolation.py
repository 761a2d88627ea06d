"""One run in a process of its own, under a time limit."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from threading import Timer
from time import monotonic

import smtjugs
from smtjugs.tools.compare.rows import Row

_SECONDS_TO_START_AND_STOP = 2.0

# The run uses this very copy of smtjugs. It searches the sweep's directories after its own, and -P
# leaves out the current one, so that a stray random.py can't replace Python's.
_START = """
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
spec = PathFinder.find_spec("smtjugs", sys.argv[1:2])
spec.loader.exec_module(sys.modules.setdefault("smtjugs", module_from_spec(spec)))
sys.path += sys.argv[2:]
from smtjugs.tools.compare.worker import main
main()
"""

_running: dict[int, str] = {}
"""The sweep that each process belongs to."""
_stopped: set[str] = set()


def run_isolated(pending: Row, job: bytes, sweep: str) -> Row:
    """The row, filled in. `job` is the pickled puzzle keys, engine name, engine and timeout."""
    home = Path(smtjugs.__file__).parent.parent
    command = [sys.executable, "-P", "-c", _START, str(home), *map(str, sys.path)]
    limit, began = pending.timeout + _SECONDS_TO_START_AND_STOP, monotonic()
    with (
        TemporaryFile() as figures,
        TemporaryFile() as errors,
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=figures,
            stderr=errors,
            bufsize=0,
            process_group=0,
        ) as process,
    ):
        assert process.stdin
        # Popen.wait with a timeout polls, which would blur the short runs' times.
        alarm = Timer(limit, _kill, [process.pid])
        alarm.start()
        _running[process.pid] = sweep
        try:
            if sweep in _stopped:
                _kill(process.pid)
            with suppress(BrokenPipeError):
                process.stdin.write(job)
            code = process.wait()
            row = replace(pending, process_seconds=round(monotonic() - began, 6))
        finally:
            alarm.cancel()
            del _running[process.pid]
            _kill(process.pid)
        figures.seek(0)
        errors.seek(max(errors.seek(0, os.SEEK_END) - 2000, 0))
        reported, said = figures.read(), errors.read().decode(errors="replace").strip()
    if reported:
        return replace(row, **json.loads(reported))
    if monotonic() - began >= limit:
        return replace(row, status="timeout", reason=f"Killed after {limit:g} s.")
    return replace(row, status="crash", reason=f"Exit code {code}. {said.rpartition(chr(10))[2]}")


def stop_runs(sweep: str) -> None:
    """End one sweep's runs in this process, and any that it is about to start."""
    _stopped.add(sweep)
    for group, owner in _running.copy().items():
        if owner == sweep:
            _kill(group)


def _kill(group: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
