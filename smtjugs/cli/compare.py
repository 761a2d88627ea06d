"""`smtjugs compare`."""

import argparse
import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from smtjugs.cli.arguments import Parser
from smtjugs.cli.streams import complain
from smtjugs.cli.terminal import status_line
from smtjugs.engines import register_engine
from smtjugs.puzzle.amounts import parse_amount, split_levels
from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.puzzle.files import load_puzzles
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.tools.compare.families import FAMILIES, family
from smtjugs.tools.compare.plots import plot, require_plotting
from smtjugs.tools.compare.rows import CSV_HEADER, PARAMETERS, Row
from smtjugs.tools.compare.scaling import Varied, vary
from smtjugs.tools.compare.summary import summary
from smtjugs.tools.compare.sweep import USUAL_ENGINES, USUAL_TIMEOUT, Disagreement, compare

_EXAMPLES = """
  smtjugs compare --family rules --engines smt,smt-plain,bfs
  smtjugs compare --vary moves=10,20,40 --repeat 3 --engines smt,smt/guide=off --format latex
  smtjugs compare puzzles.jsonl --out rows.csv --plot times.png --jobs 2

exit codes: 0 done, 1 the engines disagree, 2 bad input, 3 a run crashed, 130 interrupted"""


def run(words: list[str]) -> int:
    """A disagreement or a crash is reported after the rows are shown."""
    parser = _parser()
    options = parser.parse_intermixed_args(words)
    if any(path.isdecimal() for path in options.files):
        parser.error("compare takes puzzle files or a --family, not numbers")
    puzzles: list[Puzzle | Varied] = [
        puzzle for path in options.files for puzzle in load_puzzles(path)
    ]
    size = {"count": options.count, "seed": options.seed}
    if axes := _axes(options.vary):
        puzzles += [p for kind in options.family or [None] for p in vary(kind=kind, **axes, **size)]
    else:
        puzzles += [puzzle for name in options.family for puzzle in family(name, **size)]
    if not puzzles:
        parser.error("give puzzle files, a --family or --vary")
    if options.plot:
        require_plotting(options.plot)
    conflict = None
    try:
        rows = _sweep(puzzles, options)
    except Disagreement as disagreement:
        rows, conflict = disagreement.rows, disagreement
    if options.format == "table":
        print(summary(rows).markdown())
    elif options.format == "latex":
        print(summary(rows).latex())
    elif options.format == "csv":
        print(CSV_HEADER, *map(Row.to_csv, rows), sep="\n")
    else:
        print(*map(Row.to_json, rows), sep="\n")
    crashes = [row for row in rows if row.status == "crash"]
    for row in crashes:
        complain(f"{row.engine} crashed. {row.reason}")
    if conflict:
        complain(f"the engines disagree: {conflict}")
    if options.plot:
        plot(rows, options.plot)
    return 1 if conflict else 3 if crashes else 0


def _parser() -> Parser:
    about = "Run engines on the same puzzles, each run in a process of its own."
    parser = Parser(
        "compare", "[FILE...] [--family NAME] [--vary NAME=VALUES] [options]", about, _EXAMPLES
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="puzzle files, or what generate prints")
    add("--family", action="append", default=[], metavar="NAME", help=", ".join(FAMILIES))
    add("--count", type=int, default=6, help="for each family or value (default %(default)s)")
    add(
        "--vary",
        action="append",
        default=[],
        metavar="NAME=VALUES",
        help="jugs=2,3,4, capacity=10,100 or moves=10,20",
    )
    add(
        "--repeat",
        type=int,
        default=1,
        metavar="N",
        help="make each run N times, with seeds from 0",
    )
    add("--seed", type=int, default=0, help="for the families")
    add(
        "--engines",
        action="append",
        metavar="NAMES",
        help="with commas between; module:function is your own (default smt,bfs)",
    )
    parser.add_timeout(USUAL_TIMEOUT, "for each run")
    add("--jobs", type=int, default=1, metavar="N", help="runs at once (default 1)")
    add("--out", metavar="FILE", help="append rows to a .csv or .jsonl file, and resume from it")
    add(
        "--format",
        choices=["table", "latex", "csv", "jsonl"],
        default="table",
        help="of standard output",
    )
    add(
        "--plot",
        metavar="FILE",
        help="save time against length or the varied value, and a cactus plot",
    )
    return parser


def _axes(settings: list[str]) -> dict[str, Any]:
    axes: dict[str, list[int]] = {}
    for setting in settings:
        name, _, listed = setting.lower().partition("=")
        if name.strip() not in PARAMETERS or not listed.strip():
            raise PuzzleError(
                f"--vary takes {', '.join(PARAMETERS)}, as in jugs=2,3,4, not {quoted(setting)}"
            )
        values = [parse_amount(word, "the value")[0] for word in split_levels(listed)]
        if not all(isinstance(value, int) for value in values):
            raise PuzzleError(f"--vary takes whole numbers, not {quoted(setting)}")
        axes.setdefault(name.strip(), []).extend(map(int, values))
    return axes


def _sweep(puzzles: list[Puzzle | Varied], options: argparse.Namespace) -> list[Row]:
    names = " ".join(options.engines or USUAL_ENGINES).replace(",", " ").split()
    for name in (name for name in names if ":" in name):
        if (here := str(Path.cwd())) not in sys.path:
            sys.path.append(here)
        try:
            register_engine(name, resolve_name(name))
        except Exception as error:
            raise PuzzleError(f"can't load the engine {quoted(name)}: {error}") from None
    with status_line() as status:

        def report(row: Row, done: int, total: int) -> None:
            status.show(f"{done} of {total} runs done; the last: {row.engine}, {row.status}")

        return compare(
            puzzles,
            names,
            timeout=options.timeout,
            out=options.out,
            repeat=options.repeat,
            jobs=options.jobs,
            progress=report,
        )
