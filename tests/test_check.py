"""`check`: every format is read, and nothing is guessed."""

import json
from pathlib import Path

import pytest

from smtjugs import Puzzle, check, solve, to_json, to_text
from smtjugs.views import table

DIE_HARD, SHORT = Puzzle((3, 5), 4), Puzzle((2, 5), 3)
PLAN = ["fill:B", "pour:B:A", "empty:A", "pour:B:A", "fill:B", "pour:B:A"]


def test_check_says_how_far_from_minimal(cli):
    plan = cli("3 5 4 --forbid fill:B")[1]
    assert cli("check 3 5 4 --plan -", plan)[:2] == (
        0,
        "valid: 8 moves, 2 more than the minimum of 6.\n",
    )
    code, out, _ = cli("check 3 5 4 --forbid fill:A --plan - --json", plan)
    verdict = json.loads(out)
    assert (code, verdict["valid"], verdict["bad_move"], verdict["minimal_length"]) == (
        1,
        False,
        1,
        6,
    )


@pytest.mark.parametrize(
    ("rule", "plan", "bad_move", "fault"),
    [
        ({}, "fill:A\nfill:A\npour A B 1", 2, "changes nothing"),
        ({}, "fill:A\npour A into A", 2, "into itself"),
        ({}, "(0, 5) (1, 4)", 2, "no move leads from 0, 5 to 1, 4"),
        ({"forbid": "fill:B"}, "0 0\n0 5", 1, "is forbidden"),
        ({}, "fill:A", None, "ends at 3, 0"),
        ({"drain": False}, "fill:A\nempty:A", 2, "needs a drain"),
        ({"first": "fill:B"}, "fill:A", 1, "first move"),
        ({"limit": {"fill": 1}}, "fill:A\nfill:B", 2, "limit fill=1"),
        ({"always": "total < 8"}, "fill:A\nfill:B", 2, "always total < 8"),
        ({"never": "A == 0"}, "", None, "the start breaks"),
    ],
)
def test_check_names_the_first_fault(rule, plan, bad_move, fault):
    verdict = check(Puzzle((3, 5), 4, **rule), plan)
    assert (verdict.valid, verdict.bad_move) == (False, bad_move)
    assert fault in verdict.error


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PLAN),
        "\r\n\r\n".join(f"{number}. {move}" for number, move in enumerate(PLAN, 1)),
        "Step 1: Fill B (0, 5)\nStep 2: **B -> A** -> (3,2)\n3) empty a.\n"
        "- pour b to a # ok\nfill B; B→A",
        "```\n" + ", ".join(PLAN) + "\n```",
        str(PLAN).replace("'", '"'),
        "```json\n" + str(PLAN).replace("'", '"') + "\n```",
        " ".join(PLAN),
        "".join(f"({move.lower().replace(':', '-')})\n" for move in PLAN),
        "### Step 1: _Fill the jug B_ - A=0, B=5\n#2 Pour jug B (5L) into jug A (3L) (A=3; B=2)\n"
        "empty A — (0, 2) -> pour B to A 2 0\nfill B, then pour B into A\n# the end",
        "| Step | Move | A | B |\n|---|---|---|---|\n"
        + "".join(
            f"| {number} | {move} | 0 | 0 |\n" for number, move in enumerate(["start", *PLAN])
        ),
        to_json(solve(DIE_HARD)),
        to_text(solve(DIE_HARD, all_plans=True)).replace("\n", "\r\n"),
        "\n".join(table.lines(solve(DIE_HARD), style=table.Style(80, True, True))),
    ],
    ids=lambda text: text[:12],
)
def test_ways_to_write_a_plan(text):
    verdict = check(DIE_HARD, text)
    assert (verdict.valid, verdict.length) == (True, 6)


@pytest.mark.parametrize(
    "text",
    [
        "0.0: (fill-b)\n1.0: (pour-b-a)\n",
        "0.000: (fill-b) [0.001]\n0.001: (pour-b-a n2) [0.001]\n",
        "(fill-b )\n(pour-b-a )\n; cost = 2 (unit cost)\n",
        "Domain parsed\nFound Plan:\n0.0: (fill-b)\n1.0: (pour-b-a)\n\nPlan-Length:2\n",
        "ff: found legal plan as follows\nstep 0: FILL-B\n     1: POUR-B-A\ntime spent: 0.00",
        "SequentialPlan:\n    fill-b\n    pour-b-a",
        "[0,0] → [0,5] → [2,3]",
        "(0, 5) -> (2, 3)",
        "(0,0), (0,5), (2,3)",
        "0,0 -> 0,5 -> 2,3",
        "0 0\n0 5\n2 3\n",
        "0 0 0\n1 0 5\n2 2 3\n",
        "1. (0, 5)\n2. (2, 3)",
        "Start: A=0, B=0\nStep 1: B=5, A=0\nStep 2: A=2, B=3",
        "[[0, 0], [0, 5], [2, 3]]",
        "[(0, 0), (0, 5), (2, 3)]",
        '[{"A": 0, "B": 5}, {"A": 2, "B": 3}]',
        '{"plan": [{"action": "fill B"}, {"action": "pour B A"}]}',
        '[["fill", "B"], ["pour", "B", "A"]]',
        "[('fill', 'B'), ('pour', 'B', 'A')]",
        "['fill B', 'pour B->A']",
        "Fill the 5-gallon jug.\nPour the 5-gallon jug into the 2-gallon jug.\n",
        "Fill the 5 litre bucket completely, then pour water from the 5L jug to the 2L jug",
        "fill 5L\n5L -> 2L",
        "fill 5\npour 5 2",
        "2\nFILL(2)\nPOUR(2,1)",
        "Fill jug 2\nPour jug 2 into jug 1",
        "FILL B\nMOVE B A\nsuccess",
        "Fill B to 5\nFill A from B",
        "1. fill B 2. transfer B to A",
        'I could fill A first.\n<answer>["fill B", "pour B->A"]</answer>\n',
        "Fill B\nPour B into A until A is full\n",
        "Fill B until full\nPour B into A until either B is empty or the 2L jug is full",
        "Fill B (A: 0, B: 5)\nPour B into A (A: 2, B: 3)\n",
        "Fill B: (0,0) -> (0,5)\nPour B -> A: (0,5) -> (2,3)",
        "Initial state: (0, 0)\nfill B\n(0, 5)\npour B A\n(2, 3)\n# 2 moves are enough",
        "| # | Action | A | B |\n| --- | --- | --- | --- |\n| 1 | Fill B | 0 | 5 |\n"
        "| 2 | Pour B into A | 2 | 3 |\n",
        "| Step | 5L jug | 2L jug |\n|-|-|-|\n| 0 | 0 | 0 |\n| 1 | 5 | 0 |\n| 2 | 3 | 2 |",
        "Step | State\n--- | ---\n1 | (0, 5)\n2 | (2, 3)",
        [(0, 0), (0, 5), (2, 3)],
    ],
    ids=lambda text: str(text)[:25],
)
def test_formats(text):
    verdict = check(SHORT, text)
    assert (verdict.valid, verdict.length) == (True, 2), verdict.error


@pytest.mark.parametrize("emptying", ["DROP A", "pour out A", "pour A out", "Dump the 2-litre jug"])
def test_other_words_for_emptying(emptying):
    assert check(SHORT, ["fill A", emptying, "fill B", "B -> A"]).valid


@pytest.mark.parametrize(
    "last",
    [
        "pour B A 1",
        "pour B into A (1 litre)",
        "pour B into A 1 litre, exactly",
        "pour 1 litre from B into A",
        "Pour 1 gallon from the 5-gallon jug into the 3-gallon jug",
        "pour half of B into A",
        "pour B into A until B=4",
        "pour B into A until B has 4 litres",
        "pour B into A (3, 4), then empty B",
    ],
)
def test_a_measured_pour_or_one_move_too_many_is_invalid(last):
    assert check(DIE_HARD, [*PLAN[:-1], last]).valid is False


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Top up the larger one, then tip it into the smaller.", 1, "not a move"),
        ("fill B\n\ndo not pour B into A", 3, "not a move"),
        ("fill B\nfill B\nOops, once is enough", 3, "not a move"),
        ("fill B\npour B A 1 3 4", 2, "not a move"),
        ("fill X", 1, "no jug 'X'"),
        ("fill the 7L jug", 1, "no jug's capacity"),
        ("fill B\npour B into A until B is empty", 2, "doesn't leave B empty"),
        ("fill 1", 1, "count from 0"),
        ("fill B\nimpossible", 2, "also says"),
        ("fill B\n(0,0) -> (0,5) -> (2,3)", 2, "too many"),
        ("<answer>fill A</answer>\n<answer>fill B</answer>", 2, "differs"),
        ("Thinking\n<answer>\nfill B\nhmm\n</answer>", 4, "not a move"),
        ('[\n"fill B",\n"hmm"\n]', 3, "not a move"),
        ('[\n"fill B"\n"pour B A"]', 3, "not valid JSON"),
        ("0 0\n0 5 0", 2, "2 levels"),
        ("[0,0,0] -> [0,5,0]", 1, "not a move"),
        ("2", 1, "2 levels"),
        ("A=2", 1, "holds no move"),
    ],
)
def test_what_is_unclear_gets_no_verdict(text, line, cause):
    verdict = check(SHORT, text)
    assert (verdict.valid, verdict.verdict, verdict.bad_line) == (None, "unreadable", line)
    assert verdict.error.startswith(f"line {line}: ")
    assert cause in verdict.error


def test_a_capacity_names_a_jug_only_if_it_is_one_jug_in_that_unit():
    assert "could be A or B" in check(Puzzle((5, 5, 2), 3), "Fill the 5-litre jug").error
    assert check(Puzzle(("2L", "5L"), 5), "Fill the 5-gallon jug").valid is None


@pytest.mark.parametrize(
    "text", ["Impossible\n", "<answer>No solution.</answer>", '["impossible"]']
)
def test_impossible(cli, text):
    lines = ["6 10 7", "2 5 3", "1009 2003 3001 4001 --goal 5,7,_,_ --timeout 1e-9"]
    answers = [cli(f"check {line} --plan - --json", text) for line in lines]
    assert [(code, json.loads(out)["valid"]) for code, out, _ in answers] == [
        (0, True),
        (1, False),
        (3, None),
    ]


@pytest.mark.parametrize("option", ["", "--json"])
def test_its_own_unsolvable_is_a_claim(cli, option):
    assert cli("check 6 10 7 --plan -", cli(f"6 10 7 {option}")[1])[0] == 0


def test_a_batch(cli):
    puzzles = [{"capacities": [2, 5], "target": 3, "id": number} for number in range(5)]
    Path("p.jsonl").write_text("\n".join(map(json.dumps, puzzles)))
    plans = ['"fill B\\npour B A"', "[[0, 5], [2, 3]]", '["fill A"]', "fill B", '"hmm"']
    code, out, _ = cli("check p.jsonl --plans - --json", "\r\n".join(plans))
    verdicts = [(each["id"], each["valid"]) for each in map(json.loads, out.splitlines())]
    assert (code, verdicts) == (2, [*enumerate([True, True, False, None, None])])
    code, out, err = cli("check p.jsonl --plans -", "\n".join(plans[:3]))
    assert (code, out) == (2, "")
    assert "5 puzzles and 3 plans" in err
