"""The invariants, the Bézout floor, the distance table and its guide, against search."""

from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from random_puzzles import puzzles, random_puzzle, solvable_puzzles

from smtjugs import Puzzle, Run, Status, solve
from smtjugs.bezout.engine import plan_at_floor
from smtjugs.bezout.obedient import obedient_plan
from smtjugs.bounds import distances
from smtjugs.bounds.covers import goal_covers
from smtjugs.bounds.floor import floor_bound
from smtjugs.bounds.invariants import invariants
from smtjugs.bounds.patterns import Patterns
from smtjugs.bounds.table import Table
from smtjugs.puzzle.endings import endings
from smtjugs.puzzle.moves import all_moves
from smtjugs.puzzle.rules.limit import cheaper_than
from smtjugs.running.z3_session import Session
from smtjugs.search.bfs_engine import explore
from smtjugs.search.listing import Listing
from smtjugs.smt import advisor
from smtjugs.smt.invariant import is_inductive

FAR = 10_000


def reachable(puzzle, space=None):
    return [state for _, _, state in explore(space or puzzle.space, Run(puzzle, "bfs"), {})]


def tables(puzzle, sharp):
    patterns = Patterns(puzzle.space, sharp and distances.fits(puzzle.space, sharp))
    return [Table(patterns, cover, Run(puzzle, "smt")) for cover in goal_covers(puzzle.space)]


@pytest.fixture
def always_deep(monkeypatch):
    monkeypatch.setattr(advisor, "MOST_UNAIDED_MOVES", -1)


@settings(max_examples=400)
@given(puzzles())
def test_what_is_said_of_all_reachable_states_is_true(puzzle):
    space, states = puzzle.space, reachable(puzzle)
    assert len(states) <= space.most_states
    facts, cases = list(invariants(space)), endings(space)
    for state in states:
        assert all(fact.condition.holds(state) for fact in facts)
        met = [case for case in cases if all(state[jug] == x for jug, x in case.levels.items())]
        assert met if space.wanted.holds(state) else not any(case.exact for case in met)


@pytest.mark.parametrize("minimize", ["moves", "water", "volume"])
def test_what_follows_from_a_limit_on_a_cost_is_true(minimize):
    for seed in range(60):
        puzzle = random_puzzle(Random(seed), largest=6, minimize=minimize)
        space = cheaper_than(puzzle, 1 + seed % 7)
        facts = list(invariants(space))
        assert all(f.condition.holds(state) for state in reachable(puzzle, space) for f in facts)


@pytest.mark.parametrize("options", [{"largest": 14}, {"largest": 40, "jugs": (2,)}])
def test_the_floor_is_never_above_the_minimum(options):
    for puzzle, shortest in solvable_puzzles(500, 1, rules=0.25, **options):
        assert floor_bound(puzzle, Run(puzzle, "smt")).value <= shortest.length, puzzle


@pytest.mark.parametrize("sharp", [False, True])
def test_the_table_is_a_consistent_heuristic_in_every_state(sharp):
    """It is 0 at the goal and falls by at most 1 over a move, so it is never too high."""
    for seed in range(400):
        puzzle = random_puzzle(Random(seed), largest=8, jugs=(1, 2, 3, 3, 3), rules=0.25)
        space, states = puzzle.space, reachable(puzzle)
        for table in tables(puzzle, sharp):
            known = table.distances(FAR)
            h = {s: min(int(known[table.patterns.nodes_of(s)].min()), FAR) for s in states}
            for state in states:
                assert h[state] == 0 or not space.goal.holds(state), puzzle
                assert all(h[state] <= h[after] + 1 for *_, after in space.successors(state)), (
                    puzzle
                )


@pytest.mark.parametrize("sharp", [False, True])
def test_every_plan_stays_in_the_corridor_however_it_strays(sharp):
    for puzzle, shortest in solvable_puzzles(120, 2, largest=8, jugs=(2, 3, 3), rules=0.25):
        space, horizon = puzzle.space, shortest.length + 2
        layers = [{space.initial}]
        for _ in range(horizon):
            layers.append({after for s in layers[-1] for *_, after in space.successors(s)})
        layers[-1] = set(filter(space.goal.holds, layers[-1]))
        for time in reversed(range(horizon)):
            later = layers[time + 1]
            layers[time] = {s for s in layers[time] if later & {a for *_, a in space.successors(s)}}
        for table in tables(puzzle, sharp):
            for states, nodes in zip(layers, table.corridor(horizon), strict=True):
                assert all(np.isin(table.patterns.nodes_of(s), nodes).any() for s in states), puzzle


@pytest.mark.parametrize(
    ("puzzle", "plain", "sharper"),
    [
        (Puzzle((307, 211, 101), 150, forbid="fill:A"), 30, 34),
        (Puzzle((307, 211, 101), 150, forbid="empty:B"), 30, 34),
        (Puzzle((2227, 4293, 3790), goal="total == 8461"), 111, 111),
        (Puzzle((200, 87, 61, 43), 100, tap=False, drain=False), 23, 23),
        (Puzzle((1297, 644, 1315, 548), 1289, always="total <= 1589"), 33, 33),
        (Puzzle((1000, 600, 400), goal="A == 500", tap=False, drain=False), None, None),
    ],
)
def test_the_table_knows_the_rules(puzzle, plain, sharper):
    found = [tables(puzzle, sharp)[0].start_distance(FAR) for sharp in (False, True)]
    assert found == [plain, sharper]


@pytest.mark.usefixtures("always_deep")
@settings(max_examples=120)
@given(puzzles(largest=9))
def test_guided_z3_finds_every_shortest_plan(puzzle):
    expected = solve(puzzle, "bfs", all_plans=True)
    found = solve(puzzle, "smt", all_plans=expected.count <= 30)
    assert (found.status, found.length) == (expected.status, expected.length)
    assert found.count in (None, expected.count)


@pytest.mark.parametrize("seed", range(8))
def test_guided_z3_equals_search_on_deep_puzzles(seed):
    random = Random(seed)
    sizes, ban = random.sample(range(30, 90), 3), random.choice(["fill:A", "empty:B", "pour:A:B"])
    puzzle = Puzzle(sizes, random.randint(1, max(sizes)), forbid=ban)
    assert solve(puzzle, "smt").length == solve(puzzle, "bfs").length


def test_the_guide_spares_z3_most_of_its_conflicts():
    puzzle = Puzzle((53, 38, 49), 37)
    guided, plain = (solve(puzzle, engine).horizons[-1] for engine in ("smt", "smt-plain"))
    assert guided.moves == plain.moves == 10
    assert 10 * guided.conflicts < plain.conflicts


@pytest.mark.parametrize("move", all_moves(2), ids=str)
def test_with_two_jugs_the_floor_knows_a_forbidden_move(move):
    slack = []
    for target, start in product(range(1, 59), [(0, 0), (59, 0), (0, 11), (40, 5)]):
        puzzle = Puzzle((59, 11), target, start=start, forbid=str(move))
        if shortest := solve(puzzle, "bfs").length:
            slack.append(shortest - floor_bound(puzzle, Run(puzzle, "smt")).value)
    assert min(slack) == 0
    assert slack.count(0) > 0.6 * len(slack)


def test_a_full_jug_can_fill_its_twin():
    puzzle = Puzzle((4, 4, 6), goal="C == 6", forbid=["fill:A", "fill:C", "pour:B:C", "pour:A:B"])
    assert tables(puzzle, sharp=True)[0].start_distance(FAR) <= solve(puzzle, "bfs").length == 6


def test_the_listing_keeps_states_that_have_used_less_of_some_limit():
    puzzle = Puzzle((7, 2), 4, limit={"fill:B": 1, "empty:A": 1, "empty:B": 1})
    assert Listing(puzzle.space, Run(puzzle, "smt")).extended(1000) is None


def test_a_part_filled_start_is_a_way_round_a_forbidden_move():
    for move, start, target in product(all_moves(2), [(3, 2), (9, 0), (0, 4)], range(1, 13)):
        puzzle = Puzzle((13, 5), target, start=start, forbid=str(move))
        if shortest := solve(puzzle, "bfs").length:
            assert floor_bound(puzzle, Run(puzzle, "smt")).value <= shortest


def test_the_cheapest_obedient_plan_has_the_length_that_it_says():
    found = 0
    for puzzle, shortest in solvable_puzzles(150, 3, largest=30, jugs=(2, 3)):
        if plan := obedient_plan(puzzle, Run(puzzle, "bezout")):
            found += 1
            assert shortest.length <= plan.length == len(list(plan)), puzzle
    assert found > 60


def test_an_exact_fit_fills_a_jug_for_free():
    puzzle = Puzzle((12, 1, 9, 12), goal="0,1,8,12", start=(12, 0, 9, 0))
    assert floor_bound(puzzle, Run(puzzle, "smt")).value <= solve(puzzle, "bfs").length == 2


def test_a_plan_at_the_floor_is_a_shortest_plan():
    found = 0
    for puzzle, shortest in solvable_puzzles(120, 2, largest=16):
        well = Puzzle((sum(puzzle.capacities), *puzzle.capacities), 1, tap=False, drain=False)
        for each, result in ((puzzle, shortest), (well, solve(well, "bfs"))):
            if result.plan and (plan := plan_at_floor(each, Run(each, "bezout"))):
                found += 1
                assert plan.length == len(list(plan)) == result.length, each
    assert found > 80


def test_z3_is_handed_a_plan_only_where_no_table_fits(monkeypatch):
    puzzle = Puzzle((101, 211, 307), 150)
    assert solve(puzzle, "smt").reason.endswith("at least 30 moves. Z3 found this plan.")
    monkeypatch.setattr(distances, "MOST_NODES", 1000)
    result = solve(puzzle, "smt")
    assert (result.status, result.length) == (Status.OPTIMAL, 30)
    assert result.reason.startswith("The Bézout floor")
    assert "Z3 was handed the plan" in result.reason


def test_z3_checks_the_states_that_search_lists():
    puzzle = Puzzle((1000003, 999983), 500000, limit={"fill": 3})
    assert "Search listed" in solve(puzzle, "smt").reason
    run = Run(puzzle, "smt")
    states = Listing(puzzle.space, run).extended(1000)
    assert is_inductive(puzzle.space, states, Session(run))
    for wrong in (states[1:], states[:-1], [*states, (500000, 0, 3)]):
        assert not is_inductive(puzzle.space, wrong, Session(run))
