"""A puzzle in SMT-LIB over integers, written to be read: `start`, `step` and `goal`.

Certificates are checked against this very text, so a change to it needs a new format number.
"""

import json
from collections.abc import Iterable, Sequence

from smtjugs.puzzle.conditions import TRUE, AllOf, Comparison, Condition, Terms
from smtjugs.puzzle.moves import Move
from smtjugs.puzzle.puzzle import Puzzle
from smtjugs.puzzle.space import Space


def call(function: str, *arguments: object) -> str:
    """A function applied. Negative numbers take their SMT-LIB form."""
    words = (f"(- {-x})" if isinstance(x, int) and x < 0 else str(x) for x in arguments)
    return f"({function} {' '.join(words)})" if arguments else function


def joined(operator: str, parts: Iterable[object]) -> str:
    """An `and`, `or` or `+` of any number of parts. The standard wants at least two."""
    neutral = {"and": "true", "or": "false", "+": "0"}[operator]
    kept = [part for part in parts if str(part) != neutral] or [neutral]
    return call(operator, *kept) if len(kept) > 1 else call("", *kept)[2:-1]


def define(name: str, parameters: Sequence[str], sort: str, body: str) -> str:
    """A function of integers."""
    return f"(define-fun {name} ({' '.join(f'({p} Int)' for p in parameters)}) {sort} {body})\n"


def declare(names: Iterable[str]) -> str:
    """Integers, on one line."""
    return " ".join(f"(declare-const {name} Int)" for name in names) + "\n"


def names(space: Space, suffix: str = "") -> list[str]:
    """A name for each part of a state."""
    return [f"{name}{suffix}" for name in space.part_names]


def formula(condition: Condition, state: Sequence[str]) -> str:
    """The condition over these terms."""
    if isinstance(condition, Comparison):
        relation = {"==": "=", "!=": "distinct"}.get(condition.relation, condition.relation)
        return call(relation, linear(condition.terms, 0, state), condition.bound)
    parts = (formula(part, state) for part in condition.parts)
    return joined("and" if isinstance(condition, AllOf) else "or", parts)


def linear(terms: Terms, constant: int, state: Sequence[str]) -> str:
    """The sum over these terms."""
    products = []
    for part, factor in terms:
        if isinstance(part, int):
            value = state[part]
        else:
            value = call("mod", linear(part.terms, part.offset, state), part.modulus)
        products.append(value if factor == 1 else call("*", factor, value))
    return joined("+", [*products, constant])


def heading(puzzle: Puzzle, claim: str, divides: bool) -> str:
    """The comments and the logic that a script opens with."""
    keys = {key: value for key, value in puzzle.to_dict().items() if key not in ("id", "minimum")}
    comments = [json.dumps(keys), claim]
    comments += [f"levels count in steps of 1/{puzzle.scale}"] if puzzle.scale > 1 else []
    # The standard's linear logic has no mod or div, even by a constant.
    logic = "QF_NIA" if divides else "QF_LIA"
    return "".join(f"; {comment}\n" for comment in comments) + f"(set-logic {logic})\n"


def definitions(space: Space) -> str:
    """The puzzle as three functions."""
    now = names(space)
    first = (call("=", name, value) for name, value in zip(now, space.initial, strict=True))
    return "".join(
        [
            "; where it starts, and where it should end\n",
            define("start", now, "Bool", joined("and", [*first, formula(space.allowed, now)])),
            define("goal", now, "Bool", formula(space.goal, now)),
            step_definition(space),
        ]
    )


def step_definition(space: Space) -> str:
    """The function that holds of a state, a move's number and the state after."""
    now, then = names(space), names(space, "+")
    cases = ""
    for number, move in enumerate(space.moves):
        facts = [call("=", "move", number), *move_facts(space, move, now, then)]
        cases += f"\n  {joined('and', facts)} ; {move}"
    legal = f"(or{' false' * (2 - len(space.moves))}{cases}\n)"
    body = joined("and", [formula(space.allowed, then), legal])
    comment = f"; one move: {then[0]} is {now[0]} after it\n"
    return comment + define("step", [*now, "move", *then], "Bool", body)


def move_facts(space: Space, move: Move, now: list[str], then: list[str]) -> list[str]:
    """All that is true of the two states if the move leads from the one to the other."""
    a, b, mark = move
    facts = [] if a is None else [call(">", now[a], 0)]
    facts += [] if b is None else [call("<", now[b], space.sizes[b])]
    ends = []
    if a is not None and b is not None:
        water = call("+", now[a], now[b])
        facts.append(call("=", call("+", then[a], then[b]), water))
        ends = [call("<=", water, space.sizes[b])]
    ends += [] if a is None else [call("=", then[a], 0)]
    ends += [] if b is None else [call("=", then[b], space.sizes[b])]
    if mark:
        facts.append(call("=", then[mark.jug], mark.level))
        facts += [] if a is None else [call("<", 0, then[a], now[a])]
        facts += [] if b is None else [call("<", now[b], then[b], space.sizes[b])]
    else:
        facts.append(call("ite", *ends) if len(ends) > 1 else ends[0])
    jug = move.jugs[0]
    moved = call("-", then[jug], now[jug]) if a is None else call("-", now[jug], then[jug])
    guard, updates = space.actions[move]
    values = dict(enumerate(now))
    for place, terms, constant, when in updates:
        value = linear(terms, constant, [*now, moved])
        applies = formula(when, [*now, moved])
        values[place] = value if when is TRUE else call("ite", applies, value, values[place])
    kept = (call("=", then[n], value) for n, value in values.items() if n not in move.jugs)
    return [*facts, *kept, formula(guard, [*now, moved])]


def bounded_script(puzzle: Puzzle, space: Space, horizon: int, claim: str, cuts: str = "") -> str:
    """`sat` if a plan of at most so many moves exists. `cuts` may define the function `useful`."""
    now, then = names(space), names(space, "+")
    stay = joined("and", map(call, "=" * len(now), then, now))
    onward = call("ite", call("goal", *now), stay, call("step", *now, "move", *then))
    states = [names(space, f"@{time}") for time in range(horizon + 1)]
    lines = [
        definitions(space),
        "; a plan that is at its goal stays there\n",
        define("next", [*now, "move", *then], "Bool", onward),
        cuts,
        f"; the plan: {states[0][0]} is {now[0]} at time 0, and move@0 is the move from there\n",
        declare(states[0]),
        f"(assert {call('start', *states[0])})\n",
    ]
    for time in range(horizon):
        step = [*states[time], f"move@{time}", *states[time + 1]]
        fact, earlier = call("next", *step), f"move@{max(time - 1, 0)}"
        if cuts:
            fact = call("and", fact, call("useful", time, earlier, *step))
        lines += [declare(step[len(now) :]), f"(assert {fact})\n"]
    body = "".join([*lines, f"(assert {call('goal', *states[-1])})\n(check-sat)\n"])
    return heading(puzzle, claim, "(mod " in body) + body
