"""The part of each proof file that must be trusted: it states the claim, and asks what proves it.

Between its two halves stands a *witness*, which may only define functions. Whatever those are, a
solver's `unsat` proves the claim. So a file is checked by making its frame again.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from smtjugs.puzzle.space import Space
from smtjugs.tools.certificate.claims import Claim
from smtjugs.tools.readable import (
    bounded_script,
    call,
    declare,
    define,
    definitions,
    heading,
    joined,
    names,
)

FORMAT = "Format 2."

_TOKEN = re.compile(r";[^\n\r]*|[()]|[^\s();]+")


class Frame(NamedTuple):
    """The text before the witness, and after it."""

    head: str
    tail: str

    def holds(self, script: str) -> bool:
        """Whether the script is this frame around nothing but definitions."""
        if not (script.startswith(self.head) and script[len(self.head) :].endswith(self.tail)):
            return False
        witness = script[len(self.head) : len(script) - len(self.tail)]
        # Quoting would let a solver see other brackets than those counted here.
        if re.search(r'[|"]|[^\n -~]', witness) or witness[-1:] not in ("", "\n"):
            return False
        depth, opening = 0, False
        for token in (token for token in _TOKEN.findall(witness) if token[0] != ";"):
            if (opening and token != "define-fun") or (depth == 0 and token != "("):
                return False
            opening = depth == 0
            depth += (token == "(") - (token == ")")
        return depth == 0


def unrolled(claim: Claim) -> Frame:
    """Every plan that is shorter, spelled out. It takes no witness."""
    assert claim.moves
    words = f"{FORMAT} unsat means that {claim}"
    return Frame(bounded_script(claim.puzzle, claim.space, claim.moves - 1, words), "")


def by_invariant(claim: Claim) -> Frame:
    """The witness defines `invariant`, over a state."""
    space = claim.planless
    now = names(space)
    misses = call("and", call("invariant", *now), call("goal", *now))
    return _frame(claim, space, [], {"it holds at a goal": misses})


class Ghosts(NamedTuple):
    """The names of three numbers for each jug, which a ranking carries along with `aim`."""

    inside: list[str]
    untouched: list[str]
    jugfuls: list[str]

    @classmethod
    def of(cls, space: Space) -> "Ghosts":
        """Those for these jugs."""
        jugs = space.part_names[: len(space.sizes)]
        return cls(*([f"{letter}{name}" for name in jugs] for letter in "ukx"))

    @property
    def all(self) -> list[str]:
        """Every name."""
        return ["aim", *self.inside, *self.untouched, *self.jugfuls]

    def own(self, jug: int) -> tuple[str, str, str]:
        """One jug's."""
        return self.inside[jug], self.untouched[jug], self.jugfuls[jug]


def by_ranking(claim: Claim) -> Frame:
    """A state is *ranked* r if, for some ghosts, each jug `fits`, their `share`s add up to the
    `amount`, and their `rank`s to at most r. Goals are ranked 0, and going back a move adds at most
    1. Each of those sums is checked a jug or a move at a time, which spares a solver 2ⁿ cases.

    The witness defines these, `invariant`, and the `mover` whose rank may rise; each ghost's `last`
    value at the goal and its `earlier` one before a step; and a change of basis, `encoded` and
    `decoded`.
    """
    space, ghosts = claim.space, Ghosts.of(claim.space)
    now, then, x = names(space), names(space, "+"), ghosts.jugfuls

    def terms(levels: list[str], jugs: Sequence[int], value: Callable[[str], str]) -> list[str]:
        """That these jugs fit, their share and their rank."""
        arguments = {jug: [levels[jug], *map(value, (*ghosts.own(jug), "aim"))] for jug in jugs}
        return [
            joined(operator, (call(f"{name}_{now[jug]}", *arguments[jug]) for jug in jugs))
            for name, operator in (("fits", "and"), ("share", "+"), ("rank", "+"))
        ]

    def ranked(value: Callable[[str], str], most: int | None) -> str:
        fits, share, rank = terms(now, space.jugs, value)
        low = "true" if most is None else call("<=", rank, most)
        return joined("and", [fits, call("=", share, call("amount", value("aim"))), low])

    step = [*now, "move", *then, *ghosts.all]
    mover = call("mover", *step)

    def earlier(ghost: str) -> str:
        return ghost if ghost == "aim" else call(f"earlier_{ghost}", *step)

    def rises(jug: int) -> str:
        (fits, _, rank), (_, _, later) = terms(now, [jug], earlier), terms(then, [jug], str)
        allowance = call("ite", call("=", mover, jug), 1, 0)
        return call("not", call("and", fits, call("<=", rank, call("+", later, allowance))))

    def loses(number: int, jugs: Sequence[int]) -> str:
        (_, share, _), (_, later, _) = terms(now, jugs, earlier), terms(then, jugs, str)
        others = [jug for jug in space.jugs if jug not in jugs]
        same = [call("=", now[jug], then[jug]) for jug in others]
        same += [call("=", earlier(g), g) for jug in others for g in ghosts.own(jug)]
        kept = joined("and", [*same, call("=", share, later)])
        return call("and", call("=", "move", number), call("not", kept))

    holds, encoded = call("invariant", *now), [call(f"encoded_{name}", *x) for name in x]
    unranked = call("not", ranked(lambda g: call(f"last_{g}", *now), 0))
    moved = call("and", holds, call("step", *now, "move", *then), terms(then, space.jugs, str)[0])
    risen = (f"\n    {rises(jug)}" for jug in space.jugs)
    lost = (f"\n    {loses(number, move.jugs)}" for number, move in enumerate(space.moves))
    onto = joined("and", (call("=", name, call(f"decoded_{name}", *encoded)) for name in x))
    too_few = None if claim.moves is None else claim.moves - 1
    start = ranked(lambda g: call(f"decoded_{g}", *x) if g in x else g, too_few)
    failures = {
        "a goal is not ranked 0": call("and", holds, call("goal", *now), unranked),
        "going back a move adds to a rank, but for 1 to one jug's": call(
            "and", moved, joined("or", risen)
        ),
        "going back a move loses the amount": call("and", moved, joined("or", lost)),
        "the change of basis misses some coefficients": call("not", onto),
        "the start is ranked lower than is claimed": call("and", call("start", *now), start),
    }
    return _frame(claim, space, ghosts.all, failures)


def by_lemma(claim: Claim, failures: dict[str, str]) -> Frame:
    """The witness defines `invariant`, under which none of these may hold."""
    return _frame(claim, claim.space, [], failures, "with table.json, unsat")


def _frame(
    claim: Claim, space: Space, more: list[str], failures: dict[str, str], what: str = "unsat"
) -> Frame:
    now, then = names(space), names(space, "+")
    holds, lost = call("invariant", *now), call("not", call("invariant", *then))
    failures = {
        "the invariant fails at the start": call("and", call("start", *now), call("not", holds)),
        "a move breaks it": call("and", holds, call("step", *now, "move", *then), lost),
        **failures,
    }
    parts, tail, cases = [*now, "move", *then, *more], "", []
    for number, (words, failure) in enumerate(failures.items(), 1):
        # Each has unknowns of its own. Shared ones took cvc5 several times as long.
        own = [f"{name}.{number}" for name in parts]
        tail += f"; {words}\n{define(f'failure{number}', parts, 'Bool', failure)}{declare(own)}"
        cases.append(call(f"failure{number}", *own))
    head = heading(claim.puzzle, f"{FORMAT} {what} means that {claim}", divides=True)
    return Frame(
        f"{head}{definitions(space)}; the witness, which need not be trusted\n",
        f"; how the proof could fail\n{tail}(assert {call('or', *cases)})\n(check-sat)\n",
    )
