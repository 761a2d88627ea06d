"""The sympy module, the lattice search and the schoolbook methods."""

from itertools import islice, product
from random import Random

import pytest
import sympy

from smtjugs import (
    Puzzle,
    Run,
    Unsupported,
    bezout_solution,
    pouring_method,
    smallest_formula,
    solve,
)
from smtjugs.bezout import enumeration
from smtjugs.bezout.lattice import dot, euclid_solutions, frame_of
from smtjugs.bezout.symbolic import sympy_solutions
from smtjugs.bounds.floor import cheapest, cost_of, hardest_aims


@pytest.mark.parametrize(
    ("sizes", "amount"),
    [((3, 5), 4), ((6, 0, 10, 15), 7), ((7,), 14), (range(100, 113), 57), (("0.3", "1/2"), "0.4")],
)
def test_the_general_solution_solves_the_equation(sizes, amount):
    solution = bezout_solution(sizes, amount)
    values = dict(zip(solution.unknowns, solution.general, strict=True))
    assert sympy.expand(solution.equation.lhs.subs(values)) == solution.amount
    assert dot(solution.capacities, solution.identity) == solution.gcd
    assert len(solution.parameters) == sum(map(bool, solution.capacities)) - 1


def test_no_general_solution_off_the_gcd():
    solution = bezout_solution((6, 10), 7)
    assert (solution.gcd, solution.general) == (2, None)
    assert r"\nmid" in solution._repr_latex_()


@pytest.mark.parametrize("solutions", [sympy_solutions, euclid_solutions])
def test_the_lattice_holds_every_solution(solutions):
    random = Random(0)
    for _ in range(40):
        top = 10 ** random.choice([1, 3, 18, 40])
        sizes = tuple(random.randint(1, top) for _ in range(random.randint(2, 12)))
        divisor = sympy.igcd(*sizes)
        origin, basis = solutions(sizes, 5 * divisor)
        assert dot(origin, sizes) == 5 * divisor
        assert not any(dot(vector, sizes) for vector in basis)
        # A basis of the whole kernel, and of no coarser lattice, has this volume.
        assert frame_of(basis).volumes[-1] == dot(sizes, sizes) // divisor**2


def test_enumeration_misses_no_point():
    random = Random(1)
    for _ in range(40):
        sizes = [random.randint(1, 30) for _ in range(3)]
        start = [random.choice([0, 0, size]) for size in sizes]
        puzzle = Puzzle(sizes, random.randint(1, max(sizes)), start=start)
        run, lattice = Run(puzzle, "bezout"), euclid_solutions(tuple(sizes), puzzle.target)
        costs = [cost_of(puzzle.space, aim) for aim in hardest_aims(puzzle.space, run)]
        box = [x for x in product(range(-9, 10), repeat=3) if dot(x, sizes) == puzzle.target]
        expected = {
            (cost.of(x), n, x) for x in box for n, cost in enumerate(costs) if cost.of(x) <= 14
        }
        assert (set(enumeration.within(lattice, costs, run, 14)) if lattice else set()) == expected


def test_z3_on_a_wide_lattice_agrees_with_enumeration(monkeypatch):
    random = Random(2)
    for _ in range(12):
        puzzle = Puzzle([*random.sample(range(2, 20), 3), 2003], random.randint(500, 1500))
        floors = []
        for vast in (True, False):
            monkeypatch.setattr(enumeration._Walk, "is_vast", lambda *_, vast=vast: vast)
            run = Run(puzzle, "bezout")
            floors.append(cheapest(puzzle.space, hardest_aims(puzzle.space, run), run).moves)
        assert floors[0] == floors[1]


def test_a_plan_of_a_quintillion_moves_is_lazy():
    result = solve(Puzzle((807846338624093817, 648517662914539970), 214643648313198676), "bezout")
    assert result.length == 1275088819394313194
    assert [step.move for step in islice(result.plan, 3)] == ["fill:A", "pour:A:B", "empty:B"]
    with pytest.raises(OverflowError, match=r"plan\.length"):
        len(solve(Puzzle((1, 10**30), 10**29)).plan)


@pytest.mark.parametrize(
    ("sizes", "target", "length"),
    [((1009, 2003, 3001), 1500, 159), ((6, 10, 15, 1000003), 499999, 66669)],
)
def test_large_plans_have_the_length_claimed(sizes, target, length):
    result = solve(Puzzle(sizes, target), "bezout")
    assert result.length == sum(1 for _ in result.plan) == length


@pytest.mark.parametrize(
    "keys",
    [
        {"forbid": "fill:A"},
        {"tap": False},
        {"start": (1, 0)},
        {"minimize": "water"},
        {"first": "fill:A"},
    ],
)
def test_bezout_refuses_what_it_cannot_honour(keys):
    with pytest.raises(Unsupported, match="bezout engine"):
        solve(Puzzle((3, 5), 4, **keys), "bezout")


def poured_by_hand(size, slot, amount):
    source = destination = 0
    for moves in range(4 * (size + slot) + 2):
        if amount in (source, destination):
            return moves
        if (source == 0 and destination < slot) or source == slot == 0:
            source = size
        elif destination == slot:
            destination = 0
        else:
            shifted = min(source, slot - destination)
            source, destination = source - shifted, destination + shifted
    return None


def test_the_pouring_method():
    assert [pouring_method((3, 5), 4, source).length for source in "AB"] == [8, 6]
    for size, slot, amount in product(range(13), repeat=3):
        plan = pouring_method((size, slot), amount)
        expected = poured_by_hand(size, slot, amount)
        assert (plan and (plan.length, len(list(plan)))) == (
            None if expected is None else (expected, expected)
        ), (size, slot, amount)


def test_the_smallest_formula():
    assert smallest_formula((21, 127, 3), 100) == (-1, 1, -2)
    assert smallest_formula((2, 4), 3) is None
    assert smallest_formula((101, 103), 50) == (-25, 25)
