"""A result, taught step by step."""

from collections.abc import Iterator
from dataclasses import replace
from html import escape
from textwrap import fill

from smtjugs.bezout.schoolbook import pouring_method
from smtjugs.bezout.symbolic import bezout_solution
from smtjugs.bounds.floor import Recipe, cheapest, cost_of, hardest_aims, recipe_text
from smtjugs.puzzle.amounts import Amount, counted, format_amount
from smtjugs.puzzle.endings import endings
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result, Status
from smtjugs.running.run import Run, Stopped
from smtjugs.tools.infix import infix
from smtjugs.tools.readable import formula, joined, move_facts, names

USUAL_TIMEOUT = 2.0

_MOST_HORIZONS, _MOST_MOVES = 40, 12
_VERDICTS = {
    "sat": "sat: a plan exists",
    "unsat": "unsat: none exists",
    "unknown": "unknown: cut short",
}

_Section = tuple[str, list[str]]
"""A title and its paragraphs. One that starts with a space is set as it is."""


class Explanation(str):
    """Text whose lines a notebook keeps."""

    def _repr_html_(self) -> str:
        return f"<pre>{escape(self)}</pre>"


def explain(result: Result, width: int = 88, timeout: float = USUAL_TIMEOUT) -> str:
    """The arithmetic behind a result, the schoolbook method beside it, and what Z3 was asked."""
    if result.plan and result.puzzle.nearest:
        result = replace(result, puzzle=result.plan.puzzle)
    puzzle = result.puzzle
    run = Run(puzzle, "bezout", timeout)
    try:
        recipe = cheapest(puzzle.space, hardest_aims(puzzle.space, run), run)
    except Stopped:
        recipe = None
    if recipe and recipe.aim.jug is None:
        recipe = None
    amount = puzzle.amount(recipe.aim.amount) if recipe else _amount_wanted(puzzle)
    sections = [
        *(_arithmetic(puzzle, amount) if amount else ()),
        *([_coefficients(result, recipe)] if recipe else ()),
        *_schoolbook(result),
        _one_step(puzzle),
        _horizons(result),
    ]
    lines = []
    for number, (title, paragraphs) in enumerate(sections, 1):
        lines.append(f"\n{number}. {title}")
        for text in paragraphs:
            wrapped = fill(text, width, initial_indent="   ", subsequent_indent="   ")
            lines.append(f"    {text}" if text.startswith(" ") else wrapped)
    return Explanation("\n".join(lines).lstrip("\n"))


def _amount_wanted(puzzle: Puzzle) -> Amount | None:
    levels = [level for ending in endings(puzzle.space) for level in ending.levels.values()]
    stray = [level for level in levels if level % puzzle.space.divisor] or levels
    return puzzle.amount(max([0, *stray])) if puzzle.target is None else puzzle.target


def _arithmetic(puzzle: Puzzle, amount: Amount) -> Iterator[_Section]:
    solution, wanted = bezout_solution(puzzle.capacities, amount), format_amount(amount)
    sizes = [*map(format_amount, puzzle.capacities)]
    divisor = format_amount(solution.gcd)
    verdict = f"{wanted} is {'not ' * (solution.general is None)}a multiple of {divisor}"
    if puzzle.space.part_filled:
        verdict += ", but the water in the part-filled jugs can be added as well"
    elif solution.general is None:
        verdict += ", so no jug can ever hold it"
    yield (
        "The gcd test",
        [
            "Moves only add and take away whole jugfuls, so they make multiples of the capacities' "
            f"greatest common divisor. gcd({', '.join(sizes)}) = {divisor}, and {verdict}."
        ],
    )
    products = (f"{size}*({x})" for size, x in zip(sizes, solution.identity, strict=True))
    paragraphs = [
        "Some jugfuls added and taken away give the gcd itself:",
        f" {' + '.join(products)} = {divisor}",
    ]
    if solution.general is not None:
        equation = " + ".join(
            f"{size}*{x}" for size, x in zip(sizes, solution.unknowns, strict=True)
        )
        free = ", ".join(map(str, solution.parameters))
        paragraphs.append(
            f"sympy solves {equation} = {wanted}" + f", for any whole {free}" * bool(free) + ":"
        )
        pairs = zip(solution.unknowns, solution.general, strict=True)
        paragraphs += [f" {x} = {value}" for x, value in pairs]
    yield "Bézout's identity", paragraphs


def _coefficients(result: Result, recipe: Recipe) -> _Section:
    puzzle = result.puzzle
    assert recipe.aim.jug is not None
    among = "With the water there at the start" if recipe.aim.seeds else "Of all solutions"
    paragraphs = [f"{among}, {recipe_text(puzzle, recipe)} takes the fewest moves:"]
    jugs = zip(
        puzzle.names, recipe.coefficients, cost_of(puzzle.space, recipe.aim).hinges, strict=True
    )
    for name, x, hinges in jugs:
        fills, empties = (max(sign * x + offset, 0) for sign, offset in hinges[2:])
        taps = [counted(fills, "fill")] if fills else []
        taps += [counted(empties, "emptying")] if empties else []
        if x > 0:
            job = f"brings in {counted(x, 'jugful')}, by being poured out from full"
        else:
            job = (
                f"takes away {counted(-x, 'jugful')}, by being poured into until full"
                if x
                else "adds nothing"
            )
        if x or taps:
            needs = " and ".join(taps) or "no tap or drain"
            paragraphs.append(f" {name} {job}. That needs {needs}.")
    closing = (
        f"With the pours between jugs that makes {counted(recipe.moves, 'move')}, and the amount "
        f"ends in {puzzle.names[recipe.aim.jug]}. Every plan follows some solution, so none is "
        "shorter."
    )
    if puzzle.rules() or result.constrained:
        closing += " It ignores the rules, under which pours may have to do the filling."
    elif result.status is Status.UNSOLVABLE or (result.length or 0) > recipe.moves:
        closing += " It counts only what this one amount needs."
    return "The coefficients chosen", [*paragraphs, closing]


def _schoolbook(result: Result) -> Iterator[_Section]:
    puzzle = result.puzzle
    if len(puzzle.capacities) != 2 or not puzzle.target or any(puzzle.start_levels):
        return
    plans = {source: pouring_method(puzzle.capacities, puzzle.target, source) for source in "AB"}
    rows = [
        f" {source} into {other}: {counted(plan.length, 'move')}"
        for source, other in ("AB", "BA")
        if (plan := plans[source])
    ]
    if result.status is Status.OPTIMAL and result.length is not None:
        rows.append(f" this plan: {counted(result.length, 'move')}")
    method = "Keep pouring one jug into the other; refill the first and empty the second as needed."
    if any(plans.values()):
        yield (
            "The schoolbook method",
            [method + " It ignores the rules." * bool(puzzle.rules() or result.constrained), *rows],
        )


def _one_step(puzzle: Puzzle) -> _Section:
    space = puzzle.space
    now, then, shown = names(space), names(space, "+"), space.moves[:_MOST_MOVES]
    width = max((len(str(move)) for move in shown), default=0)
    unit = f" Levels count in steps of 1/{puzzle.scale}." if puzzle.scale > 1 else ""
    owners = (f"'{rule}'" for rule in space.rules for _ in rule.variables())
    kept = zip(space.part_names[len(space.sizes) :], owners, strict=True)
    paragraphs = [
        f"Write {now[0]} for a level before a move, and {now[0]}' for it after.{unit} "
        + "".join(f"The rule {rule} keeps the number {name}. " for name, rule in kept)
        + "At each step of a plan, one of these lines must be true:",
        *(
            f" {move!s:<{width}}  {infix(joined('and', move_facts(space, move, now, then)))}"
            for move in shown
        ),
    ]
    if left_out := len(space.moves) - len(shown):
        paragraphs.append(f" ... and {counted(left_out, 'more move')}")
    if space.allowed.parts:
        paragraphs += ["In every state:", f" {infix(formula(space.allowed, now))}"]
    return "One step as constraints", paragraphs


def _horizons(result: Result) -> _Section:
    if not result.horizons:
        return "What Z3 was asked", [f"Z3 unrolled no horizon. {result.reason}"]
    solver = "cvc5" if "solver=cvc5" in result.engine else "Z3"
    cheaper = " that is the cheapest so far" * (result.puzzle.objective != "moves")
    cheaper += " under the added constraints" * result.constrained
    paragraphs = [
        f"{solver} is a solver for logical formulas. It gets the moves as constraints and is "
        f"asked: is there a plan of exactly k moves{cheaper}? This horizon k rises until it is "
        "settled, and skips only lengths that a lower bound rules out."
    ]
    left_out = max(len(result.horizons) - _MOST_HORIZONS, 0)
    paragraphs += [f" ... {counted(left_out, 'earlier horizon')}"] * bool(left_out)
    paragraphs += [
        f" k = {horizon.moves:<4} {_VERDICTS[horizon.verdict]:<19} {horizon.seconds:7.3f} s"
        for horizon in result.horizons[left_out:]
    ]
    if not result.engine.startswith("smt"):
        paragraphs.append(f"Z3 would have needed help from there, so {result.engine} took over.")
    return f"What {solver} was asked", paragraphs
