"""Input as people type it: the same result as clean input, or a clear error."""

import json
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smtjugs import Puzzle, PuzzleError, check, load_puzzle, solve, to_json
from smtjugs.puzzle.files import MAX_PUZZLE_FILE
from smtjugs.puzzle.moves import parse_move, parse_pattern
from smtjugs.puzzle.puzzle import KEYS

DIE_HARD = Puzzle((3, 5), 4)


def soup(words):
    """Text made of likely pieces, and now and then of any."""
    piece = st.sampled_from([*words.split(), " ", " ", "\n"]) | st.text(max_size=2)
    return st.lists(piece, max_size=14).map("".join)


@pytest.mark.parametrize(
    "text",
    [
        "pour:B:A",
        "pour b to a",
        "POUR B into A",
        "B -> A",
        "b→a",
        "Pour jug B into jug A",
        "pour(B, A)",
    ],
)
def test_ways_to_write_a_pour(text):
    assert str(parse_move(text, 2)) == "pour:B:A"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fill C", "no jug 'C'"),
        ("pour A", "destination"),
        ("A -> A", "itself"),
        ("fill", "not one move"),
    ],
)
def test_bad_moves(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        parse_move(text, 2)


@pytest.mark.parametrize(
    "text",
    [
        "a = 4 AND b = 0",
        "A==4 && B==0",
        "(4, 0)",
        "4 0",
        "not (A != 4 OR b ≥ 1)",
        "A = 4L and B = 0 litres",
    ],
)
def test_ways_to_write_a_goal(text):
    goal = Puzzle(("5L", "3L"), goal=text).space.goal
    assert [levels for levels in product(range(6), range(4)) if goal.holds(levels)] == [(4, 0)]


def expressions():
    constant = st.sampled_from(["1", "2", "3", "7", "(-2)", "(1/2)", "(5/4)"])
    return st.recursive(
        st.sampled_from(["A", "B", "total"]) | constant,
        lambda inner: (
            st.builds("({} {} {})".format, inner, st.sampled_from("+-"), inner)
            | st.builds("({} {} {})".format, inner, st.sampled_from("*%/"), constant)
        ),
        max_leaves=5,
    )


RELATION = st.sampled_from(["==", "!=", "<", "<=", ">", ">="])
COMPARISONS = st.builds("{} {} {}".format, expressions(), RELATION, expressions())
CONDITIONS = st.recursive(
    COMPARISONS | st.builds("{} {} {}".format, COMPARISONS, RELATION, expressions()),
    lambda inner: (
        st.builds("not ({})".format, inner)
        | st.builds("{} {} {}".format, inner, st.sampled_from(["and", "or"]), inner)
    ),
    max_leaves=3,
)


@settings(max_examples=200)
@given(CONDITIONS)
def test_a_condition_means_what_it_does_in_python(text):
    goal = Puzzle(("1.5", 2), goal=text).space.goal
    exact = compile("".join(f"F({c})" if c.isdigit() else c for c in text), "condition", "eval")
    for a, b in product(range(4), range(5)):
        names = {
            "F": Fraction,
            "A": Fraction(a, 2),
            "B": Fraction(b, 2),
            "total": Fraction(a + b, 2),
        }
        assert goal.holds((a, b)) == eval(exact, names)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A * B == 2", "need a constant"),
        ("A % 0 == 1", "zero"),
        ("2A == 4", r"2\*A"),
        ("A", "comparison"),
        ("A ==", "missing"),
        ("__import__('os') == 1", "not a jug"),
        ("(" * 500 + "A == 1" + ")" * 500, "nested"),
        ("not " * 900 + "A == 1", "nested"),
        ("A == 1" + " or A == 1" * 500, "at most 4000 characters"),
        ("A == 1e999999999", "digits"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_conditions(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        Puzzle((3, 5), goal=text)


@pytest.mark.parametrize(
    "amounts", [("0.3", "0.5", "0.4"), (0.3, 0.5, 0.4), ("3/10", "1/2", "4e-1")]
)
def test_decimals_are_exact(amounts):
    result = solve(Puzzle(amounts[:2], amounts[2], minimize="water"))
    assert result.plan[-1].levels[1] == Fraction(2, 5)
    assert result.cost == Fraction(9, 10)
    assert '"cost": 0.9' in to_json(result)


def test_answers_keep_the_unit():
    assert "multiple of 0.2 L" in solve(Puzzle(("0.2L", "0.6 litres"), "0.3l")).reason
    assert '"levels": ["1/3", 0]' in to_json(solve(Puzzle(("1/3", 1), "1/3")))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"target": "2²"}, "'2²' is not a number"),
        ({"target": "1½"}, "'1½' is not a number"),
        ({"goal": "B == 2²"}, "'²'"),
        ({"goal": "A = 1L and B = 5gal"}, "mixed units"),
        ({"goal": "4"}, "names no jug"),
        ({"capacities": "1,500"}, "comma"),
    ],
)
def test_what_could_be_misread_is_refused(keys, cause):
    with pytest.raises(PuzzleError, match=cause):
        Puzzle(**{"capacities": (3, 5)} | keys)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(tmp_path, ending):
    lines = ["\ufeff```toml", "Capacities = [0.3, 0.5]", 'target = "0.4"', 'forbid = "fill b"']
    (tmp_path / "p.toml").write_bytes(ending.join(lines).encode())
    assert load_puzzle(tmp_path / "p.toml") == Puzzle(("0.3", "0.5"), "0.4", forbid=["fill:B"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"capacites = [3, 5]", "did you mean 'capacities'"),
        (b"target = 4", "'capacities' is missing"),
        (b"capacities = [3, 5]\ntap = 'no'", "true or false"),
        (b'{"capacities": [3], "target": 1, "target": 2}', "twice"),
        (b"capacities = " + b"[" * 100_000, "nested"),
        ("capacities = [3]".encode("utf-16"), "UTF-8"),
        (b"#" * (MAX_PUZZLE_FILE + 1), "limit of 2 MB"),
    ],
    ids=range(7),
)
def test_bad_files(tmp_path, data, cause):
    (tmp_path / "p.toml").write_bytes(data)
    with pytest.raises(PuzzleError, match=cause):
        load_puzzle(tmp_path / "p.toml")


@settings(max_examples=1000)
@given(soup("A b total 1 0.5 1e9 3L == = < != and OR not ( ) + - * / % , _ ** is"))
def test_any_condition_gives_a_result_or_a_clear_error(text):
    with suppress(PuzzleError):
        assert Puzzle((3, 5), goal=text).space.goal.holds((1, 2)) in (True, False)


@settings(max_examples=500)
@given(soup("fill Empty pour A b z * : -> to into jug ( ) ,"))
def test_any_pattern_gives_a_standard_one_or_a_clear_error(text):
    with suppress(PuzzleError):
        pattern = parse_pattern(text, 3)
        assert parse_pattern(pattern, 3) == pattern


@settings(max_examples=500)
@given(
    soup(
        'fill:A B->A 1. step move A 0 5 ... ( ) [ ] { } "moves" "move" "fill:A" : , ; null # | --- '
        "pour until full 3L jug the = <answer> </answer> 1/0 ->"
    )
)
def test_any_plan_gives_a_verdict(text):
    verdict = check(Puzzle((3, 5), 9), text)
    assert not verdict.valid
    assert verdict.error


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | soup("3 , fill:A = A _ L"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(soup("fill A"), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=1000)
@given(st.sampled_from(KEYS), VALUES, soup('capacities target = [ ] { } " 3 , : 1e999 nan .'))
def test_any_file_gives_a_puzzle_or_a_clear_error(tmp_path, key, value, text):
    with suppress(PuzzleError):
        puzzle = Puzzle(**{"capacities": (3, 5), key: value})
        assert Puzzle(**puzzle.to_dict()) == puzzle
    (tmp_path / "p.toml").write_text(text, "utf-8")
    with suppress(PuzzleError):
        assert load_puzzle(tmp_path / "p.toml").capacities


def test_a_flat_sum_is_not_nested():
    goal = Puzzle((3, 5), goal="+".join("A" * 1900) + " - B * 2 / 4 == 1899").space.goal
    assert [goal.holds(levels) for levels in [(1, 2), (1, 3)]] == [True, False]
    with pytest.raises(PuzzleError, match="nested"):
        Puzzle((3, 5), goal="A" + " % 7" * 100 + " == 1")


@pytest.mark.parametrize("name", ["q-17", 0, "<é> & ;"])
def test_an_id_is_kept_and_echoed(cli, name):
    keys = {"id": name, "capacities": [3, 5], "target": 4}
    answer = json.loads(cli("- --json", json.dumps(keys))[1])
    assert (answer["id"], answer["puzzle"]) == (name, keys)
    assert cli("-", json.dumps(keys))[1].startswith(f"Id: {name}. Jugs")
    assert Puzzle(**keys) == DIE_HARD


@pytest.mark.parametrize("name", ["two\nlines", [1], True, ""])
def test_an_id_is_plain_text(name):
    with pytest.raises(PuzzleError, match="an id is"):
        Puzzle((3, 5), 4, id=name)
