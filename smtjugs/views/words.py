"""The sentences that every view of a result shares."""

from smtjugs.puzzle.amounts import Amount, counted, format_amount
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.result import Result


def statement(result: Result) -> str:
    """What was asked, in a line: `Jugs: A 3, B 5. Goal: 4 in any jug.`"""
    return described(result.puzzle, result.constrained)


def described(puzzle: Puzzle, constrained: bool = False) -> str:
    """A puzzle in a line."""
    jugs = zip(puzzle.names, puzzle.capacities, strict=True)
    parts = [] if puzzle.id is None else [f"Id: {puzzle.id}."]
    parts.append(f"Jugs: {', '.join(f'{name} {puzzle.written(size)}' for name, size in jugs)}.")
    if puzzle.target is not None:
        parts.append(f"Goal: {puzzle.written(puzzle.target)} in any jug.")
    elif puzzle.goal is not None:
        parts.append(f"Goal: {puzzle.goal}.")
    if puzzle.nearest:
        side = "" if puzzle.nearest == "either" else f" {puzzle.nearest}"
        parts[-1] = f"{parts[-1].removesuffix('.')}, or the nearest{side}."
    if rules := [*["added Z3 constraints"] * constrained, *options(puzzle)]:
        parts.append(f"Rules: {'; '.join(rules)}.")
    return " ".join(parts)


def options(puzzle: Puzzle) -> list[str]:
    """The rules, marks and prices, each as its option would give it."""
    marks = (f"marks {name}={','.join(map(format_amount, on))}" for name, on in puzzle.marks)
    prices = (f"cost {pattern}={format_amount(price)}" for pattern, price in puzzle.cost)
    return [*map(str, puzzle.rules()), *marks, *prices]


def written_cost(puzzle: Puzzle, cost: Amount) -> str:
    """A cost with its name: `6 moves`, `water 10 L`."""
    if puzzle.objective == "moves":
        return counted(int(cost), "move")
    return f"{puzzle.objective} {puzzle.written_cost(cost)}"


def headline(result: Result) -> str:
    """The verdict in a few words: `optimal: 6 moves (smt).`"""
    facts = []
    if result.plan is not None:
        facts.append(counted(result.plan.length, "move"))
        if result.puzzle.objective != "moves":
            facts.append(written_cost(result.puzzle, result.plan.cost))
        if result.reached is not None:
            facts.append(f"reaching {result.puzzle.written(result.reached)}")
        if result.count is not None:
            facts.append(counted(result.count, "shortest plan"))
    return f"{result.status}{': ' * bool(facts)}{', '.join(facts)} ({result.engine})."


def paragraph(lead: str, rest: str) -> str:
    """A verdict in HTML, with its first words bold."""
    from html import escape

    return f"<p><b>{escape(lead)}</b> {escape(rest)}</p>"
