"""The tuned C++ search in search.cpp, as an engine."""

import subprocess
from pathlib import Path

from smtjugs import Plan, Puzzle, Result, Run, Unsupported


def build(directory: Path) -> Path:
    """Compile the search, and return the program's path."""
    program, source = directory / "search", Path(__file__).with_name("search.cpp")
    subprocess.run(["c++", "-std=c++17", "-O3", "-o", program, source], check=True)
    return program


def cpp_search(program: Path, puzzle: Puzzle, run: Run) -> Result:
    """It keeps no parents, so its plan has a length and no moves."""
    space = puzzle.space
    if puzzle.target is None or space.watches_states:
        raise Unsupported("the C++ search takes an amount in any jug, and forbidden moves")
    ends = [-1 if end is None else end for m in space.moves for end in (m.source, m.destination)]
    words = [len(space.sizes), puzzle.grains(puzzle.target), *space.sizes, *space.start]
    given = " ".join(map(str, [*words, len(space.moves), *ends]))
    length = int(subprocess.run([program], input=given, text=True, capture_output=True).stdout)
    if length == -1:
        return run.unsolvable("Search saw every reachable state.")
    if length < 0:
        return run.undecided("Stopped at the memory limit")
    return run.optimal(Plan(puzzle, (), length, length), "Search tried every shorter plan.")
