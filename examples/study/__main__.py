"""SMT against search, in three sweeps: python examples/study [DIRECTORY]

Each leaves its rows, a figure and a LaTeX table in the directory, and prints the table. It takes
about four minutes, and resumes if it is stopped. It needs `pip install ".[plot,cvc5]"`.
"""

import sys
from pathlib import Path

from smtjugs import compare, plot, vary

SECONDS, COUNT = 2, 3
RIVALS = ["smt", "smt-plain", "astar", "idastar", "bfs", "iddfs"]
ABLATED = ["bound=off", "guide=off", "pruning=off", "numbers=int", "solver=cvc5"]

SWEEPS = {
    "length": (RIVALS, {"moves": [5, 10, 20, 40, 80], "kind": "no-fill"}),
    "capacity": (RIVALS, {"capacity": [100, 10_000, 10**6], "moves": [8]}),
    "ablation": (
        ["smt", *(f"smt/{option}" for option in ABLATED), "smt-plain", "smt-plain/pruning=off"],
        {"moves": [10, 20, 40, 80], "kind": "no-fill"},
    ),
}


def study(directory: Path, sweeps: dict = SWEEPS, count: int = COUNT) -> None:
    directory.mkdir(exist_ok=True)
    for name, (engines, parameters) in sweeps.items():
        puzzles = vary(count=count, **parameters)
        rows = compare(puzzles, engines, timeout=SECONDS, out=directory / f"{name}.csv")
        plot(rows, directory / f"{name}.png")
        (directory / f"{name}.tex").write_text(rows.summary().latex() + "\n", "utf-8")
        print(f"\n{name}\n\n{rows.summary().markdown()}", flush=True)


if __name__ == "__main__":
    study(Path(sys.argv[1] if sys.argv[1:] else "study"))
