"""The process in which one run happens. It reads a job and writes the figures as JSON."""

import json
import os
import pickle
import platform
import re
import resource
import signal
import sys
from pathlib import Path
from threading import Thread
from typing import Any

from smtjugs import __version__
from smtjugs.engines import load_libraries
from smtjugs.puzzle.amounts import plain_amount
from smtjugs.puzzle.errors import Unsupported
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.running.run import Run
from smtjugs.solving import run_engine


def main() -> None:
    """Whatever an engine prints goes to standard error, so that it can't spoil the figures."""
    figures = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    keys, name, engine, timeout = pickle.load(sys.stdin.buffer)
    Thread(target=_die_with_parent, daemon=True).start()
    load_libraries(name)
    run = Run(Puzzle(**keys), name, timeout)
    row: dict[str, Any]
    try:
        result = run_engine(engine, run)
        row = {
            "status": result.status,
            "length": result.length,
            "cost": result.cost,
            "lower_bound": result.lower_bound,
            "seconds": round(run.seconds, 6),
            "states": result.states,
            "conflicts": sum(each.conflicts for each in result.horizons)
            if result.horizons
            else None,
            "answered_by": result.engine,
            "reason": result.reason,
            "horizons": [horizon._asdict() for horizon in result.horizons],
        }
    except Unsupported as refusal:
        row = {"status": "refused", "reason": str(refusal)}
    row |= {"peak_mb": round(_peak_bytes() / 2**20, 1), "versions": _versions()}
    figures.write(json.dumps(row, default=plain_amount))
    figures.close()


def _die_with_parent() -> None:
    """Standard input closes when the sweep ends, however it ends."""
    os.read(0, 1)
    os.killpg(0, signal.SIGKILL)


def _peak_bytes() -> int:
    """The larger of this process's peak and its children's."""
    own, children = (
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    if sys.platform != "linux":
        return max(own, children)
    # Linux counts in kB, and starts ru_maxrss at the parent's peak. VmHWM starts afresh.
    (fresh,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return max(int(fresh), children) * 1024


def _versions() -> dict[str, str]:
    """Those of Python and of every package that the run loaded."""
    versions = {"python": platform.python_version(), "smtjugs": __version__}
    for name, module in sorted(sys.modules.items()):
        if name.isalnum() and name not in sys.stdlib_module_names:
            version = (
                module.get_version_string() if name == "z3" else vars(module).get("__version__")
            )
            versions |= {name: str(version)} if version else {}
    return versions
