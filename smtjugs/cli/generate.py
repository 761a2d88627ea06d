"""`smtjugs generate`."""

import json

from smtjugs.cli.arguments import Parser
from smtjugs.cli.streams import complain
from smtjugs.tools.generate import NoSuchPuzzles, generate

_EXAMPLES = """
  smtjugs generate --jugs 3 --moves 20 --count 5 --seed 1 > puzzles.jsonl
  smtjugs puzzles.jsonl

exit codes: 0 done, 2 bad input, 3 not enough such puzzles found"""


def run(words: list[str]) -> int:
    """Puzzles are printed as they are found."""
    about = "Print distinct puzzles with a given minimum, one JSON object a line."
    parser = Parser("generate", "--jugs N --moves M [options]", about, _EXAMPLES)
    add = parser.add_argument
    add("--jugs", type=int, required=True, metavar="N", help="how many jugs")
    add("--moves", type=int, required=True, metavar="M", help="the length of a shortest plan")
    add("--count", type=int, default=1, metavar="C", help="how many puzzles (default 1)")
    add("--seed", type=int, default=0, metavar="S", help="the same seed gives the same puzzles")
    add("--max-capacity", type=int, metavar="X", help="the largest jug allowed")
    try:
        for puzzle in generate(**vars(parser.parse_args(words))):
            print(json.dumps(puzzle.to_dict()), flush=True)
    except NoSuchPuzzles as failure:
        complain(str(failure))
        return 3
    return 0
