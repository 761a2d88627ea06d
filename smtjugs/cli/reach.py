"""`smtjugs reach`."""

import argparse
import sys
from collections.abc import Iterator

from smtjugs.cli.arguments import Parser, one_puzzle
from smtjugs.cli.terminal import status_line
from smtjugs.puzzle.amounts import Amount, counted, format_amount
from smtjugs.solving import Interrupted
from smtjugs.tools.reach import Reach, reach
from smtjugs.tools.saving import require_picture_path, save_picture
from smtjugs.views.data import dumps
from smtjugs.views.words import written_cost

_MOST_HARDEST = 10
_EXAMPLES = """
  smtjugs reach 3 5 --svg states.svg
  smtjugs reach 8 9 10 --closed --jug C --where "A == 0"    what can C hold while A is empty?

exit codes: 0 complete, 2 bad input, 3 stopped by time or memory"""


def run(words: list[str]) -> int:
    """Exit 3 if the search was cut short."""
    about = "List every amount that can be measured, with its fewest moves or least cost."
    parser = Parser("reach", "CAPACITY... [options]", about, _EXAMPLES)
    parser.add_puzzle(goal=False)
    add = parser.add_argument
    add("--jug", metavar="NAME", help="count only what this jug holds, or the total")
    add("--where", "--goal", metavar="COND", help="count only states in which this holds")
    add("--states", action="store_true", help="list the reachable states too")
    add("--timeout", type=float, metavar="SECONDS", help="give up after this long")
    add("--json", action="store_true", help="print one JSON object")
    add("--svg", metavar="FILE", help="draw the states, layer by layer")
    add("--dot", action="store_true", help="print the graph for Graphviz")
    options = parser.parse_intermixed_args(words)
    if options.dot and (options.json or options.states):
        parser.error("--dot prints the graph alone: drop --json and --states")
    puzzle = one_puzzle(options)
    if options.svg:
        require_picture_path(options.svg, (".svg",))
    try:
        with status_line() as status:
            found = reach(
                puzzle, options.jug, options.where, timeout=options.timeout, progress=status.report
            )
    except Interrupted as interrupt:
        _print(interrupt.result, options)
        raise
    _print(found, options)
    if options.svg:
        save_picture(options.svg, found.to_svg())
    return 3 if found.stopped else 0


def _print(found: Reach, options: argparse.Namespace) -> None:
    if options.dot:
        sys.stdout.write(found.to_dot())
    elif options.json:
        answer = {
            "amounts": {format_amount(amount): moves for amount, moves in found.amounts.items()},
            "states": found.states,
            "hardest": found.hardest,
            "stopped": found.stopped,
        }
        if options.states:
            measure = "moves" if found.puzzle.objective == "moves" else "cost"
            answer["reachable"] = [{"levels": key, measure: n} for key, n in found.levels.items()]
        print(dumps(answer))
    else:
        sys.stdout.writelines(f"{line}\n" for line in _lines(found, options.states))


def _lines(found: Reach, with_states: bool) -> Iterator[str]:
    written = found.puzzle.written
    amounts = {written(amount): cost for amount, cost in found.amounts.items()}
    yield from _columns("amount", found.puzzle.objective, amounts)
    if with_states:
        states = {",".join(map(format_amount, key)): n for key, n in found.levels.items()}
        yield from _columns("state", found.puzzle.objective, states)
    yield f"{counted(len(found.amounts), 'amount')}, {counted(found.states, 'reachable state')}."
    if found.stopped:
        yield f"{found.stopped}, so there may be more."
    elif hardest := found.hardest:
        listed = [*map(written, hardest[:_MOST_HARDEST]), *["..."] * (len(hardest) > _MOST_HARDEST)]
        most = written_cost(found.puzzle, found.amounts[hardest[0]])
        yield f"Hardest, at {most}: {', '.join(listed)}"


def _columns(title: str, measure: str, costs: dict[str, Amount]) -> Iterator[str]:
    width = max(map(len, [title, *costs]))
    yield f"{title:>{width}}  {measure}"
    for name, cost in costs.items():
        yield f"{name:>{width}}  {format_amount(cost):>{len(measure)}}"
    yield ""
