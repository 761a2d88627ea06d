"""The witness for the Bézout floor. It follows the goal's water back through any plan.

A jug's ghosts are whether it is in the set U, whether a level that the goal asks of it is still
untouched, and its coefficient x. docs/bounds.md has the argument in words.
"""

from collections.abc import Iterable, Sequence
from math import gcd

from flint import fmpz_mat

from smtjugs.bezout.lattice import Vector, euclid_solutions, frame_of
from smtjugs.bounds.floor import Aim
from smtjugs.puzzle.space import Space
from smtjugs.tools.certificate.frames import Ghosts
from smtjugs.tools.certificate.invariants import known_facts
from smtjugs.tools.readable import call, define, joined, linear, names

_HELPERS = """; the fewest times that a jug enters and leaves U, to net d entries and x jugfuls
(define-fun most ((p Int) (q Int)) Int (ite (< p q) q p))
(define-fun crossings ((d Int) (x Int)) Int
  (most (most d (- d)) (most (- (* 2 x) d) (- d (* 2 x)))))
"""


def ranking(space: Space, aims: Sequence[Aim]) -> str:
    """It proves the floor of these aims, one of which every goal state must meet."""
    witness = _Ranking(space, [*dict.fromkeys(aim._replace(seeds=frozenset()) for aim in aims)])
    jugs = [*map(witness.terms, space.jugs), *map(witness.earlier, space.jugs)]
    return "".join(
        [
            known_facts(space),
            _HELPERS,
            *jugs,
            witness.mover(),
            witness.last(),
            witness.coordinates(),
        ]
    )


class _Ranking:
    def __init__(self, space: Space, aims: Sequence[Aim]) -> None:
        self.space, self.aims, self.ghosts = space, aims, Ghosts.of(space)
        self.now, self.then = names(space), names(space, "+")

    def terms(self, jug: int) -> str:
        """The jug's share of the amount, its share of the moves, and what is known of it."""
        size, level, own = self.space.sizes[jug], self.now[jug], self.ghosts.own(jug)
        u, untouched, x = own
        is_aim = self._among(aim.jug == jug for aim in self.aims)
        moves = [call("crossings", call("-", call("ite", is_aim, 1, 0), u), x)]
        facts = [call("<=", 0, "aim", len(self.aims) - 1), call("<=", 0, u, 1)]
        apart, waits = f"(and (= {u} 0) (= {x} 0))", call("=", untouched, 1)
        ends = [
            (0, self._among(jug in aim.emptied for aim in self.aims), f"(or (< {x} 0) {apart})"),
            (size, self._among(jug in aim.filled for aim in self.aims), call(">=", x, 0)),
        ]
        for wanted, asked, wasted in (end for end in ends if end[1] != "false"):
            # The move that leaves the jug at this level is no crossing, or one out of turn.
            facts.append(call("=>", asked, waits, call("and", call("=", level, wanted), apart)))
            moves.append(call("ite", call("and", asked, call("not", waits), wasted), 1, 0))
        share = call("+", call("ite", call("=", u, 1), level, 0), call("*", size, x))
        parameters = [level, *own, "aim"]
        return (
            define(f"share_{level}", parameters, "Int", share)
            + define(f"rank_{level}", parameters, "Int", joined("+", moves))
            + define(f"fits_{level}", parameters, "Bool", joined("and", facts))
        )

    def earlier(self, jug: int) -> str:
        """The jug that a move leaves empty or full takes its partner's side of U."""
        u, untouched, x = side, waiting, jugfuls = self.ghosts.own(jug)
        for number, move in enumerate(self.space.moves):
            if jug in move.jugs:
                a, b, _ = move
                partner = b if jug == a else a
                other = "0" if partner is None else self.ghosts.inside[partner]
                ends_empty = self._ends_empty(a, b)
                crosses = ends_empty if jug == a else call("not", ends_empty)
                when = call("and", call("=", "move", number), crosses)
                side, waiting = call("ite", when, other, side), call("ite", when, 0, waiting)
                if jug == b:
                    jugfuls = call("ite", when, f"(+ {x} (- {u} {other}))", jugfuls)
        step = [*self.now, "move", *self.then, *self.ghosts.all]
        values = {u: side, untouched: waiting, x: jugfuls}
        return "".join(define(f"earlier_{g}", step, "Int", value) for g, value in values.items())

    def mover(self) -> str:
        """That jug."""
        jugs = [
            call("ite", self._ends_empty(a, b), -1 if a is None else a, -1 if b is None else b)
            for a, b, _ in self.space.moves
        ]
        step = [*self.now, "move", *self.then, *self.ghosts.all]
        return define("mover", step, "Int", _by_number("move", jugs))

    def last(self) -> str:
        """At the goal, U is the jug of some aim that is met."""
        space, which = self.space, "0"
        for number, aim in enumerate(self.aims):
            levels = dict.fromkeys(aim.emptied, 0) | {jug: space.sizes[jug] for jug in aim.filled}
            levels |= {} if aim.jug is None else {aim.jug: aim.amount}
            met = joined("and", (call("=", self.now[jug], x) for jug, x in levels.items()))
            which = call("ite", met, number, which)
        values, met = {"aim": which}, call("last_aim", *self.now)
        for jug in space.jugs:
            inside = _by_number(met, [int(aim.jug == jug) for aim in self.aims])
            values |= zip(self.ghosts.own(jug), (inside, "1", "0"), strict=True)
        amount = _by_number("aim", [aim.amount for aim in self.aims])
        lasts = (define(f"last_{g}", self.now, "Int", value) for g, value in values.items())
        return define("amount", ["aim"], "Int", amount) + "".join(lasts)

    def coordinates(self) -> str:
        """In a reduced basis, a solver soon settles which coefficients make the amount."""
        basis, x = _reduced_basis(self.space.sizes), self.ghosts.jugfuls
        return "".join(
            define(f"{way}_{name}", x, "Int", linear(tuple(enumerate(map(int, row))), 0, x))
            for way, matrix in (("decoded", basis), ("encoded", basis.inv()))
            for name, row in zip(x, matrix.tolist(), strict=True)
        )

    def _ends_empty(self, a: int | None, b: int | None) -> str:
        """Whether the move counts as emptying its source. An exact fit could count as either."""
        if a is None or b is None:
            return "false" if a is None else "true"
        asked = self._among(b in aim.filled for aim in self.aims)
        awaited = call("and", asked, call("=", self.ghosts.untouched[b], 1))
        return call("and", call("=", self.then[a], 0), call("not", awaited))

    def _among(self, chosen: Iterable[bool]) -> str:
        return joined("or", (call("=", "aim", n) for n, it in enumerate(chosen) if it))


def _by_number(number: str, values: Sequence[object]) -> str:
    """The value at this place."""
    text = joined("+", values[-1:])
    for place, value in enumerate(values[:-1]):
        text = text if str(value) == text else call("ite", call("=", number, place), value, text)
    return text


def _reduced_basis(sizes: Vector) -> fmpz_mat:
    """A matrix with a whole inverse. One column makes the gcd, and the others are short solutions
    of Σ xᵢcᵢ = 0."""
    places = range(len(sizes))
    columns = [tuple(int(n == jug) for n in places) for jug in places if not sizes[jug]]
    lattice = euclid_solutions(sizes, gcd(*sizes))
    assert lattice
    frame = frame_of(lattice.basis)
    columns += [frame.rounded(lattice.origin, len(frame.basis)), *frame.basis]
    return fmpz_mat([[*column] for column in columns]).transpose()
