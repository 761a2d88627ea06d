"""A*, its heuristics and its containers, against the reference search."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from random_puzzles import random_puzzle, solvable_puzzles, verdict

from smtjugs import Puzzle, Run, Status, reach, solve
from smtjugs.bounds import distances, prices, volume, water
from smtjugs.bounds.heuristic import Heuristic
from smtjugs.bounds.layers import layered
from smtjugs.bounds.volume import Jugfuls
from smtjugs.search import bfs_engine, dominance, priorities, queue
from smtjugs.search.bfs_engine import explore
from smtjugs.search.packed import Packed
from smtjugs.search.queue import Queue
from smtjugs.search.seen import Seen

COSTS = ["moves", "water", "volume", "spill", "cost"]


@pytest.fixture
def tiny_batches(monkeypatch):
    """Else a small puzzle is searched whole, whatever the heuristic says."""
    monkeypatch.setattr(queue, "_SMALL_BATCH", 1)


def least_costs(space, run):
    """Each reachable state's least cost to the goal, if it has one."""
    states = [state for *_, state in explore(space, run, {})]
    least = {state: 0 for state in states if space.goal.holds(state)}
    edges = [(s, space.price(m, x), a) for s in states for m, x, a in space.successors(s)][::-1]
    while True:
        before = dict(least)
        for state, price, after in edges:
            if after in least and price + least[after] < least.get(state, 10**9):
                least[state] = price + least[after]
        if least == before:
            return least


@pytest.mark.usefixtures("tiny_batches")
@pytest.mark.parametrize("minimize", COSTS)
def test_astar_equals_the_reference(minimize):
    for seed in range(300):
        puzzle = random_puzzle(Random(seed), largest=14, minimize=minimize)
        assert verdict(solve(puzzle, "astar")) == verdict(solve(puzzle, "bfs")), puzzle


@pytest.mark.parametrize("minimize", COSTS[:3])
@pytest.mark.parametrize("rule", [{}, {"forbid": "fill:A"}, {"limit": {"empty": 4}}])
def test_astar_equals_the_reference_on_deeper_puzzles(minimize, rule):
    for random in map(Random, range(3)):
        sizes = random.sample(range(15, 45), 3)
        goal = random.choice(["B == 7", "A == 5 and B == 9", f"total == {max(sizes) + 1}"])
        puzzle = Puzzle(sizes, goal=goal, minimize=minimize, **rule)
        assert verdict(solve(puzzle, "astar")) == verdict(solve(puzzle, "bfs")), puzzle


@pytest.mark.usefixtures("tiny_batches")
def test_astar_counts_and_lists_every_shortest_plan():
    for puzzle, _ in solvable_puzzles(200, 0, largest=12):
        found, expected = (solve(puzzle, engine, all_plans=True) for engine in ("astar", "bfs"))
        assert found.count == expected.count, puzzle
        assert next(iter(found.plans)) == next(iter(expected.plans))


@pytest.mark.usefixtures("tiny_batches")
@pytest.mark.parametrize("minimize", COSTS[:4])
def test_dominance_loses_no_best_plan(minimize, monkeypatch):
    monkeypatch.setattr(dominance, "_FEW_COUNTS", 0)
    for random in map(Random, range(60)):
        sizes, limited = random.sample(range(5, 30), 3), random.choice([*COSTS[1:4], "pour"])
        puzzle = Puzzle(sizes, random.randint(1, max(sizes)))
        measure = {"cost": {"*": 0, "pour": 1}} if limited == "pour" else {"minimize": limited}
        least = solve(replace(puzzle, **measure), "bfs").cost or 0
        puzzle = replace(puzzle, limit={limited: least + random.randint(0, 3)}, minimize=minimize)
        found, expected = (
            solve(puzzle, engine, all_plans=minimize == "moves") for engine in ("astar", "bfs")
        )
        assert (verdict(found), found.count) == (verdict(expected), expected.count), puzzle


def test_dominance_saves_states(monkeypatch):
    puzzle = Puzzle((557, 838, 716), 139, limit={"water": 1228})
    pruned = solve(puzzle, "astar")
    monkeypatch.setattr(dominance, "_FEW_COUNTS", 1228)
    whole = solve(puzzle, "astar")
    assert pruned.length == whole.length == 60
    assert 2 * pruned.states < whole.states


@pytest.mark.parametrize("minimize", COSTS[:4])
@pytest.mark.parametrize("scale", [10**7, 10**17, 10**40])
def test_numbers_past_63_bits_do_not_wrap(minimize, scale):
    for offset in (0, 1):
        sizes = (3 * scale + offset, 5 * scale, 7 * scale + offset, 2 * scale)
        goal = f"1000003*B - A == {1000003 * (sizes[1] - sizes[0]) - sizes[0]} and D > 0"
        puzzle = Puzzle(sizes, goal=goal, limit={"pour": 3}, minimize=minimize)
        assert verdict(solve(puzzle, "astar")) == verdict(solve(puzzle, "bfs"))
        assert solve(puzzle, "astar").plan


def test_costs_that_outgrow_a_label_end_the_search(monkeypatch):
    monkeypatch.setattr(priorities, "_LARGEST_LABEL", 5 << priorities.MOVE_BITS)
    assert solve(Puzzle((3, 5), 4, minimize="volume"), "astar").status is Status.UNKNOWN


@pytest.mark.parametrize(
    "keys", [{}, {"forbid": ["fill:A"]}, {"forbid": ["fill:A", "fill:B", "empty:C"]}]
)
def test_the_heuristic_is_never_too_high(keys):
    for puzzle, _ in solvable_puzzles(90, 2, largest=7, jugs=(3, 3, 4), **keys):
        run = Run(puzzle, "astar")
        if found := distances.tables(puzzle.space, run):
            least = least_costs(puzzle.space, run)
            estimates = Heuristic(found).estimates(np.array([*least]).T, 3)
            assert (estimates <= [*least.values()]).all(), puzzle


SCARCE = [
    {"forbid": ["fill:A"]},
    {"forbid": ["fill:A", "fill:B", "empty:C"]},
    {"drain": False},
    {"limit": {"fill:A": 2}},
    {"limit": {"empty": 1, "fill": 6}},
    {"limit": {"fill": 5}},
    {"limit": {"water": 12}},
]


@pytest.mark.parametrize("keys", SCARCE, ids=str)
def test_the_table_in_layers_is_never_too_high(keys):
    raised = 0
    for puzzle, _ in solvable_puzzles(40, 2, largest=9, jugs=(3,), rules=0.1, **keys):
        space, run = puzzle.space, Run(puzzle, "astar")
        least = least_costs(space, run)
        for table in distances.tables(space, run):
            before, after = (
                Heuristic([each]).estimates(np.array([*least]).T, 99)
                for each in (table, layered(table, space))
            )
            assert (before <= after).all(), puzzle
            assert (after <= [*least.values()]).all(), puzzle
            raised += (before < after).any()
    assert raised


@pytest.mark.usefixtures("tiny_batches")
@pytest.mark.parametrize("minimize", ["moves", "water", "cost"])
def test_astar_equals_the_reference_after_it_turns_to_layers(monkeypatch, minimize):
    monkeypatch.setattr(priorities, "states_worth_layers", lambda table: 3)
    for seed in range(140):
        keys = SCARCE[seed % len(SCARCE)] | {"minimize": minimize}
        puzzle = random_puzzle(Random(seed), largest=12, jugs=(3,), rules=0.1, **keys)
        assert verdict(solve(puzzle, "astar")) == verdict(solve(puzzle, "bfs")), puzzle


def test_layers_spare_a_large_search_most_of_its_states():
    result = solve(Puzzle((3420, 1913, 1543), 1457, forbid="empty:C"), "astar")
    assert (result.status, result.length) == (Status.OPTIMAL, 233)
    assert result.states < 200_000


def test_the_tables_of_several_amounts_add_up():
    puzzle = Puzzle((2281, 4497, 2036), goal="A == 1572 and B == 955")
    found = distances.tables(puzzle.space, Run(puzzle, "astar"))
    assert distances.table_bound(found, 200).value == 135
    assert 150 < Heuristic(found).estimates(np.zeros((3, 1), int), 200)[0] <= 153


def test_the_bound_on_volume_is_never_too_high():
    for puzzle, _ in solvable_puzzles(100, 2, largest=9, minimize="volume"):
        if distances.has_table(puzzle.space) and volume.applies(puzzle.space):
            least = least_costs(puzzle.space, run := Run(puzzle, "astar"))
            levels = np.array([*least]).T[: len(puzzle.capacities)]
            assert (Jugfuls(puzzle.space, run).estimates(levels) <= [*least.values()]).all()


def test_the_bound_on_prices_is_never_too_high():
    for puzzle, _ in solvable_puzzles(100, 2, largest=9, minimize="cost"):
        if distances.has_table(puzzle.space):
            least = least_costs(puzzle.space, run := Run(puzzle, "astar"))
            levels = np.array([*least]).T[: len(puzzle.capacities)]
            estimates = prices.PricedTable(puzzle.space, run).estimates(levels)
            assert (estimates <= [*least.values()]).all()


def test_the_bound_on_water_is_never_too_high_and_mostly_exact():
    slack = []
    for puzzle, best in solvable_puzzles(150, 2, largest=12, minimize="water"):
        if distances.has_table(puzzle.space):
            peak = water.least_peak(puzzle.space, Run(puzzle, "astar"))
            slack.append(puzzle.spent(best.cost) - peak.drawn)
    assert min(slack) == 0 < max(slack)
    assert slack.count(0) > 0.6 * len(slack)


def test_a_plan_that_wastes_nothing_may_drain_after_the_peak():
    assert verdict(solve(Puzzle((9, 4, 7), goal="C == 2", minimize="water"), "astar"))[1:] == (4, 9)


@pytest.mark.parametrize(
    ("puzzle", "cost", "most_states"),
    [
        (Puzzle((2227, 4293, 3790), goal="total == 8461"), 111, 100_000),
        (Puzzle((2281, 4497, 2036), goal="A == 1572 and B == 955"), 153, 100_000),
        (Puzzle((1329, 855, 1424, 685), 647, minimize="water"), 1403, 200_000),
        (Puzzle((1925, 1946, 1658), 1050, minimize="volume"), 177520, 200_000),
        (Puzzle((2227, 4293, 3790), 1000, cost={"fill": 4, "empty": 8}), 121, 200_000),
    ],
)
def test_the_bounds_spare_astar_millions_of_states(puzzle, cost, most_states):
    result = solve(puzzle)
    assert (result.status, result.engine, result.cost) == (Status.OPTIMAL, "astar", cost)
    assert result.states < most_states


@pytest.mark.parametrize("big_numbers", [False, True])
def test_the_hash_table_keeps_each_best_way(big_numbers):
    puzzle, random, best = Puzzle((3, 5), 4), np.random.default_rng(0), {}
    packed = Packed(puzzle.space, big_numbers)
    seen = Seen(packed, Run(puzzle, "astar"))
    for size in (5, 3000, 40, 20_000, 100):
        ways = np.stack([random.integers(9000, size=size), random.integers(9, size=size)], axis=1)
        ways, before = np.c_[ways, range(size)].astype(packed.key), dict(best)
        for key, label, _ in ways.tolist():
            best[key] = min(label, best.get(key, 99))
        recorded = {(key, label) for key, label, _ in seen.improve(ways).tolist()}
        assert recorded >= best.items() - before.items()
        assert all(label < before.get(key, 99) for key, label in recorded)
        assert {key: label for key, label, _ in seen.ways().tolist()} == best
        assert seen.count == len(best)


@pytest.mark.usefixtures("tiny_batches")
def test_every_batch_of_the_queue_has_the_lowest_priority():
    random, waiting = np.random.default_rng(0), [5]
    batches = Queue(np.array([waiting]))
    for turn in range(10_000):
        if turn < 40:
            batches.push(more := random.integers(turn, 200, size=(1, 60)))
            waiting += more[0].tolist()
        if not (batch := batches.pop(turn % 3)[0].tolist()):
            break
        assert min(batch) == min(waiting)
        for priority in batch:
            waiting.remove(priority)
    assert not waiting


def test_reach_finds_the_same_with_numpy(monkeypatch):
    for seed in range(150):
        puzzle = random_puzzle(Random(seed))
        question = {"jug": "A", "where": puzzle.goal} if seed % 2 else {}
        expected = reach(puzzle, **question)
        with monkeypatch.context() as patch:
            for name in ("FEW_STATES", "_THIN_START", "_THIN_LAYER"):
                patch.setattr(bfs_engine, name, -1)
            found = reach(puzzle, **question)
        assert (found.amounts, found.levels) == (expected.amounts, expected.levels), puzzle
        assert found.states == expected.states


HUGE = Puzzle((7425771, 3571128, 6603286, 6963646), 5095560)


@pytest.mark.parametrize(
    "rules",
    [
        {"forbid": "fill:A"},
        {"forbid": ["fill:A", "fill:B", "fill:D", "empty:B", "empty:C", "empty:D"]},
        {"limit": {"fill:A": 2}},
        {"forbid": "fill:A", "start": (5, 6, 7, 8)},
        {"forbid": "fill:A", "minimize": "volume"},
    ],
)
def test_jugs_too_large_to_search_still_get_a_plan(rules):
    result = solve(replace(HUGE, **rules))
    assert (result.status, result.engine) == (Status.FEASIBLE, "bezout")
    assert result.lower_bound < result.cost
    if result.length < 10_000:
        assert len(list(result.plan)) == result.length
