"""The numeric planner ENHSP on the exported PDDL, as an engine. It needs Java."""

import subprocess
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from smtjugs import Puzzle, Result, Run, to_pddl
from smtjugs.tools.check.lines import read_plan


def enhsp(puzzle: Puzzle, run: Run) -> Result:
    """Its blind A*, the one setting that is optimal for every export. Java's start is timed."""
    jar = next(Path(find_spec("up_enhsp").origin).parent.rglob("enhsp.jar"))
    with TemporaryDirectory() as directory:
        files = [Path(directory, name) for name in ("domain.pddl", "problem.pddl")]
        for path, text in zip(files, to_pddl(puzzle), strict=True):
            path.write_text(text)
        command = ["java", "-jar", jar, "-o", files[0], "-f", files[1], "-planner", "opt-blind"]
        try:
            log = subprocess.run(
                command, capture_output=True, text=True, timeout=run.timeout
            ).stdout
        except subprocess.TimeoutExpired:
            return run.undecided("Stopped at the time limit")
    if "Problem unsolvable" in log or "Unsolvable Problem" in log:
        return run.unsolvable("ENHSP found the problem unsolvable.")
    if "Found Plan" not in log:
        return run.undecided("ENHSP ended without an answer")
    moves = [said.move for _, said in read_plan(log, puzzle).moves]
    return run.optimal(moves, "ENHSP's blind A* tried every cheaper plan.")
