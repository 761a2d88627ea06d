"""SVG and HTML."""

import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from random_puzzles import puzzles

from smtjugs import Puzzle, check, explain, reach, solve, to_svg
from smtjugs.views.ink import FORBIDDEN, PATH, WATER


def elements(result, tag):
    return list(ElementTree.fromstring(to_svg(result)).iterfind(f".//{{*}}{tag}"))


def test_water_is_drawn_to_scale():
    result = solve(Puzzle((3, 5), 4))
    heights = [float(e.get("height")) for e in elements(result, "rect") if e.get("fill") == WATER]
    levels = [level for step in result.plan for level in step.levels if level]
    assert heights == [heights[0] * level / 5 for level in levels]


def test_forbidden_states_are_marked():
    result = solve(Puzzle((3, 5), 4, never="total == 8 or A == B == 1"))
    # Two on the grid, and one in the legend.
    assert sum(e.get("stroke") == FORBIDDEN for e in elements(result, "path")) == 3


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle((997, 1009), 500),
        Puzzle((1, 10**199), 10**198),
        Puzzle(range(100, 126), 7),
        Puzzle((30, 29), 1, never="A > 0 and 0 < B < 29"),
    ],
    ids=range(4),
)
def test_large_puzzles_give_small_pictures(puzzle):
    assert len(to_svg(solve(puzzle))) < 150_000


@settings(max_examples=60)
@given(puzzles())
def test_every_result_is_drawn(puzzle):
    result = solve(puzzle, "bfs")
    assert any(result.status in text.text for text in elements(result, "text"))


def test_text_stays_text():
    result = replace(solve(Puzzle((3, 5), goal="A<B and B>3")), reason="<script>&")
    assert "<script>" not in to_svg(result) + result._repr_html_()
    assert any("A<B and B>3" in text.text for text in elements(result, "text"))


def test_jupyter_gets_a_table_and_the_picture():
    page = solve(Puzzle((3, 5), 4))._repr_html_()
    assert page.count("<tr>") == 8
    assert "<svg" in page


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_an_unsolvable_puzzle_shows_what_can_be_reached():
    dots = elements(solve(Puzzle((6, 10), 7)), "circle")
    # And one in the legend.
    assert sum(dot.get("fill") == PATH for dot in dots) == reach(Puzzle((6, 10))).states + 1
    assert "2, 4, 2" in words(to_svg(solve(Puzzle((2, 4, 2), 3))))


def test_each_move_on_the_grid_has_an_arrow():
    assert sum(e.get("fill") == PATH for e in elements(solve(Puzzle((3, 5), 4)), "path")) == 6


def test_the_search_is_drawn_or_summarised(cli):
    assert cli("reach 3 5 --svg states.svg")[0] == cli("reach 3 5 --svg states.svg")[0] == 0
    small = words(Path("states.svg").read_text("utf-8"))
    assert {"7 moves", "3, 4", "pour:B:A"} <= set(small)
    assert (
        sum(text.count(",") == 1 and text[0].isdigit() and len(text) == 4 for text in small) == 16
    )
    large = reach(Puzzle((31, 47, 120)))
    counts = [int(text.replace(",", "")) for text in words(large.to_svg())[4::2]]
    assert sum(counts) == large.states


def test_the_graph_for_graphviz(cli):
    space, out = Puzzle((3, 5)).space, cli("reach 3 5 --where B==4 --dot")[1]
    moves = sum(len([*space.successors(state)]) for state in reach(Puzzle((3, 5))).levels)
    assert (out.count("->"), out.count("peripheries")) == (moves, 2)
    assert '"0,5" -> "3,2" [label="pour:B:A"];' in out
    assert reach(Puzzle((31, 47, 120))).to_dot().count("->") < 31


def test_notebooks_show_each_thing_once_and_as_text():
    puzzle = Puzzle((5, 3, 3), 4, never="A<0", id="<i>")
    result = solve(puzzle, all_plans=True)
    shown = [result, explain(result), reach(puzzle), check(puzzle, "<i>")]
    assert not any("<i>" in each._repr_html_() for each in shown)
    assert result._repr_html_().count("optimal") == 1
    assert (
        repr(result.plans).count("plan ")
        == repr(solve(puzzle, "smt", all_plans=True).plans).count("plan ")
        == 2
    )


def test_the_notebook_runs():
    cells = json.loads((Path(__file__).parent.parent / "examples/tour.ipynb").read_text())["cells"]
    names = {}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        *lines, last = "".join(cell["source"]).splitlines()
        exec("\n".join(lines), names)
        assert " object at 0x" not in repr(eval(last, names))
