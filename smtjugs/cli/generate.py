"""`smtjugs generate`."""

import json
import re

from smtjugs.cli.arguments import Parser, rules_from
from smtjugs.cli.streams import complain
from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.tools.generate import NoSuchPuzzles, generate
from smtjugs.tools.kinds import KINDS

_EXAMPLES = """
  smtjugs generate --jugs 3 --moves 20 --count 5 --seed 1 > puzzles.jsonl
  smtjugs puzzles.jsonl
  smtjugs generate --jugs 3 --moves 10-20 --forbid fill:A
  smtjugs generate --jugs 3 --unsolvable --closed

exit codes: 0 done, 2 bad input, 3 not enough such puzzles found"""


def run(words: list[str]) -> int:
    """Puzzles are printed as they are found."""
    about = "Print distinct puzzles with a given minimum, one JSON object a line."
    parser = Parser("generate", "--jugs N --moves M|--unsolvable [options]", about, _EXAMPLES)
    add = parser.add_argument
    add("--jugs", type=int, required=True, metavar="N", help="how many jugs")
    add("--moves", metavar="M", help="the length of a best plan: 20, or a range such as 10-20")
    add("--unsolvable", action="store_true", help="puzzles with no plan")
    add("--count", type=int, default=1, metavar="C", help="how many puzzles (default 1)")
    add("--seed", type=int, default=0, metavar="S", help="the same seed gives the same puzzles")
    add("--max-capacity", type=int, metavar="X", help="draw capacities from all the way up to this")
    add("--kind", help=f"a rule drawn for each puzzle: {', '.join(KINDS)}")
    parser.add_rules(goal=False)
    options = parser.parse_args(words)
    asked = ("jugs", "count", "seed", "max_capacity", "kind", "unsolvable")
    keys = {key: getattr(options, key) for key in asked} | rules_from(options)
    try:
        for puzzle in generate(moves=_moves(options.moves), **keys):
            print(json.dumps(puzzle.to_dict()), flush=True)
    except NoSuchPuzzles as failure:
        complain(str(failure))
        return 3
    return 0


def _moves(text: str | None) -> range | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:-|–|\.\.|:|to)\s*(\d{1,9})\s*)?", text)):
        raise PuzzleError(f"--moves takes a whole number or a range, 10-20, not {quoted(text)}")
    return range(int(found[1]), int(found[2] or found[1]) + 1)
