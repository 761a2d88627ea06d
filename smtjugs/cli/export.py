"""`smtjugs export`."""

import sys
from pathlib import Path

import smtjugs
from smtjugs.cli.arguments import Parser, one_puzzle
from smtjugs.tools.pddl import is_own_export, to_pddl
from smtjugs.tools.saving import require_replaceable, save

_EXAMPLES = """
  smtjugs export 3 5 4 --format smt2 --horizon 5 > five.smt2
  smtjugs export 3 5 4 --format smt2 --horizon 2 --numbers int --pruning off
  smtjugs export 3 5 4 --format pddl --out die-hard"""


def run(words: list[str]) -> int:
    """SMT-LIB goes to standard output, and PDDL to a directory."""
    parser = Parser(
        "export",
        "PUZZLE --format smt2|pddl [options]",
        "Write a puzzle for another solver.",
        _EXAMPLES,
    )
    parser.add_puzzle()
    add = parser.add_argument
    add("--format", required=True, type=str.lower, choices=["smt2", "pddl"])
    add("--horizon", type=int, metavar="K", help="smt2: sat if a plan of at most K moves exists")
    add("--numbers", type=str.lower, choices=["bits", "int"], help="smt2: int is made to be read")
    add("--pruning", type=str.lower, choices=["on", "off"], help="smt2: on by default")
    add("--out", metavar="DIR", help="pddl: where domain.pddl and problem.pddl go")
    options = parser.parse_intermixed_args(words)
    puzzle = one_puzzle(options)
    if options.format == "smt2":
        if options.horizon is None or options.out:
            parser.error("--format smt2 needs --horizon K, and writes to standard output")
        sys.stdout.write(
            smtjugs.to_smtlib(
                puzzle, options.horizon, options.pruning != "off", numbers=options.numbers or "bits"
            )
        )
        return 0
    if options.out is None or options.horizon is not None or options.numbers or options.pruning:
        parser.error(
            "--format pddl needs --out DIR, and takes no --horizon, --numbers or --pruning"
        )
    texts, folder = to_pddl(puzzle)._asdict(), Path(options.out)
    files = {folder / f"{name}.pddl": text.encode() for name, text in texts.items()}
    for path in files:
        require_replaceable(path, is_own_export)
    folder.mkdir(parents=True, exist_ok=True)
    save(files)
    print(*files, sep="\n")
    return 0
