"""Small puzzles with every kind of goal and rule, drawn from a source of randomness."""

import itertools
import re
from fractions import Fraction
from random import Random

from hypothesis import strategies

from smtjugs import Puzzle, solve
from smtjugs.puzzle.moves import JUG_NAMES, all_moves

WATER = ("water", "spill", "volume")


def random_condition(random, sizes):
    one, other = (random.choice(JUG_NAMES[: len(sizes)]) for _ in range(2))
    level, total = random.randint(0, max(sizes)), random.randint(0, sum(sizes))
    return random.choice(
        [
            f"{one} == {level}",
            f"total == {total}",
            f"total > {total}",
            f"{one} == {level} and {other} == 0",
            f"{one} - {other} == {level}",
            f"({one} - 2*{other}) % 3 == 1",
            f"{one} == {level} or not {other} < {total}",
            f"0 < {one} == {other} <= {level}",
        ]
    )


def random_pattern(random, sizes):
    name = random.choice(JUG_NAMES[: len(sizes)])
    move = str(random.choice(all_moves(len(sizes))))
    return random.choice([move] * 5 + [f"pour:{name}:*", f"pour:*:{name}", "fill", "empty"])


def random_forbid(random, sizes):
    pattern = random.choice([random_pattern(random, sizes), "pour"])
    level = random.randint(0, max(sizes))
    after = random.choice(["pour", "*", random_pattern(random, sizes)])
    condition = random.choice(
        [
            *("not full(source)", "full(destination) or full(A)", "moved < source"),
            *(f"moved > {level}", f"destination + source != {level}"),
            random_condition(random, sizes),
        ]
    )
    return pattern + random.choice(
        ["", "", f" if {condition}", f" after {after}", f" after {after} if {condition}"]
    )


def random_via(random, sizes):
    stops = [str(random.randint(0, max(sizes))), random_condition(random, sizes), "total == 0"]
    return " then ".join(random.sample(stops, random.choice([1, 1, 2, 3])))


def random_limit(random, sizes):
    if (name := random.choice([None] * 4 + ["water", "spill", "volume", "moves"])) is None:
        return random_pattern(random, sizes), random.randint(0, 3)
    return name, random.randint(0, 8 if name == "moves" else 2 * sum(sizes))


def random_prices(random, sizes):
    patterns = ["*", "pour", *(random_pattern(random, sizes) for _ in range(3))]
    return {key: random.choice([0, 0, 2, 5, "1/2"]) for key in random.sample(patterns, 2)}


def random_goal(random, sizes):
    state = [random.choice([None, None, 0, size, random.randint(0, size)]) for size in sizes]
    amount = random.randint(1, max(*sizes, 1))
    return random.choice(
        [
            *[{"target": amount}] * 3,
            {"goal": f"{random.choice(JUG_NAMES[: len(sizes)])} == {amount}"},
            {"goal": state},
            {"goal": random_condition(random, sizes)},
        ]
    )


def random_puzzle(random, largest=12, jugs=(1, 2, 2, 2, 3, 3, 3, 3, 4), rules=0.2, **keys):
    """Each kind of rule is present with chance `rules`. Equal jugs and exact fits are common."""
    count = random.choice(jugs)
    top = largest if count < 4 else largest * 2 // 3
    sizes = [random.randint(0 if random.random() < 0.1 else 1, top) for _ in range(count)]
    if random.random() < 0.2:
        sizes[-1] = random.choice([sizes[0], sum(sizes[:2])])
    options = {
        "start": lambda: [random.choice([0, size, random.randint(0, size)]) for size in sizes],
        "tap": lambda: False,
        "drain": lambda: False,
        "forbid": lambda: [random_forbid(random, sizes) for _ in range(random.randint(1, 2))],
        "always": lambda: [f"not ({random_condition(random, sizes)})"],
        "never": lambda: [random_condition(random, sizes)],
        "first": lambda: str(random.choice(all_moves(count))),
        "limit": lambda: dict(random_limit(random, sizes) for _ in range(random.randint(1, 2))),
    }
    rarer = {
        "via": lambda: [random_via(random, sizes) for _ in range(random.choice([1, 1, 2]))],
        "marks": lambda: [
            [JUG_NAMES[jug], [random.randint(0, sizes[jug])]]
            for jug in random.choices(range(count), k=random.randint(1, 3))
        ],
    }
    drawn = {key: draw() for key, draw in options.items() if random.random() < rules}
    drawn |= {key: draw() for key, draw in rarer.items() if random.random() < rules * 0.7}
    stated = {"capacities": sizes, **random_goal(random, sizes), **drawn}
    if keys.get("minimize") == "cost":
        keys |= {"minimize": "moves", "cost": random_prices(random, sizes)}
    if keys.get("nearest") and "target" not in stated:
        stated["goal"] = f"{random.choice(['A', 'total'])} == {random.randint(0, sum(sizes) + 1)}"
    return Puzzle(
        **scaled(stated, random.choice([1] * 6 + [2, Fraction(1, 2), Fraction(2, 3)])) | keys
    )


def scaled(keys, factor):
    """The same puzzle in another unit."""

    def times(value):
        if isinstance(value, dict):
            return {key: times(x) if key in WATER else x for key, x in value.items()}
        if isinstance(value, str):
            return re.sub(r"(?<![\d*])\d+(?![\d*])", lambda n: number(n, int(n[0]) * factor), value)
        return [*map(times, value)] if isinstance(value, list) else value and value * factor

    def number(found, amount):
        return f"({amount})" if found.string.endswith("% ", 0, found.start()) else str(amount)

    kept = ("tap", "drain", "first")
    return keys | {key: times(keys[key]) for key in keys if key not in kept and factor != 1}


def puzzles(**options):
    """The same puzzles as a Hypothesis strategy."""
    return strategies.integers(0, 2**32).map(lambda seed: random_puzzle(Random(seed), **options))


def solvable_puzzles(count, least=1, **options):
    """Seeded puzzles that need at least `least` moves, each with search's result."""
    drawn = (random_puzzle(Random(seed), **options) for seed in itertools.count())
    answered = ((puzzle, solve(puzzle, "bfs")) for puzzle in drawn)
    long_enough = (pair for pair in answered if pair[1].plan and pair[1].length >= least)
    return list(itertools.islice(long_enough, count))


def verdict(result):
    return result.status, result.length, result.cost
