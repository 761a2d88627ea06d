"""The sentences that every view of a result shares."""

from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.result import Result


def statement(result: Result) -> str:
    """What was asked, in a line: `Jugs: A 3, B 5. Goal: 4 in any jug.`"""
    puzzle = result.puzzle
    jugs = zip(puzzle.names, puzzle.capacities, strict=True)
    parts = [] if puzzle.id is None else [f"Id: {puzzle.id}."]
    parts.append(f"Jugs: {', '.join(f'{name} {puzzle.written(size)}' for name, size in jugs)}.")
    if puzzle.target is not None:
        parts.append(f"Goal: {puzzle.written(puzzle.target)} in any jug.")
    elif puzzle.goal is not None:
        parts.append(f"Goal: {puzzle.goal}.")
    if rules := [*["added Z3 constraints"] * result.constrained, *map(str, puzzle.rules())]:
        parts.append(f"Rules: {'; '.join(rules)}.")
    return " ".join(parts)


def headline(result: Result) -> str:
    """The verdict in a few words: `optimal: 6 moves (smt).`"""
    facts = []
    if result.plan is not None:
        facts.append(counted(result.plan.length, "move"))
        if result.puzzle.minimize != "moves":
            facts.append(f"{result.puzzle.minimize} {result.puzzle.written(result.plan.cost)}")
        if result.count is not None:
            facts.append(counted(result.count, "shortest plan"))
    return f"{result.status}{': ' * bool(facts)}{', '.join(facts)} ({result.engine})."
