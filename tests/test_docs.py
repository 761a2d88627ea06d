"""The manual's commands and programs, and everything in examples/."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from smtjugs import Puzzle, load_puzzle, load_puzzles, solve, to_svg
from smtjugs.tools.kinds import KINDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def run(command, directory):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "PYTHONIOENCODING": "utf-8"}
    return subprocess.run(
        command,
        shell=isinstance(command, str),
        cwd=directory,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )


@pages_with("console")
def test_commands_print_what_the_page_shows(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for exchange in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, _, shown = exchange.partition("\n")
        done = run(command, tmp_path)
        assert done.stderr == ""
        assert doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS), (
            done.stdout
        )


@pages_with("python")
def test_programs_run(page, tmp_path):
    for program in blocks(page, "python"):
        done = run([sys.executable, "-c", program], tmp_path)
        assert (done.returncode, done.stderr) == (0, "")


@pages_with("toml")
def test_files_are_puzzles(page):
    for text in blocks(page, "toml"):
        assert solve(Puzzle(**tomllib.loads(text))).plan


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [title.lower().replace(" ", "-") for title in titles]


def test_the_picture_in_the_readme_is_current():
    words = re.compile(r">([^<>\n]+)</text>").findall
    assert words((ROOT / "docs/plan.svg").read_text("utf-8")) == words(
        to_svg(solve(Puzzle((3, 5), 4)))
    )


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("examples/puzzles/*")), ids=lambda path: path.name
)
def test_classics_take_the_moves_they_say(path):
    assert f"has {solve(load_puzzle(path)).length} moves" in path.read_text("utf-8")


SAYS = {
    "three_ways.py": "bezout: 6 moves",
    "forbidding_moves.py": "without fill:B: 8 moves",
    "own_constraint.py": "optimal",
    "dask_sweep.py": "bfs optimal",
}


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_examples(path, tmp_path):
    done = run([sys.executable, path], tmp_path)
    assert done.returncode == 0, done.stderr
    assert SAYS[path.name] in done.stdout


def test_the_large_benchmark_puzzles_load():
    puzzles = load_puzzles(ROOT / "examples/benchmark/large.jsonl")
    assert solve(puzzles[0]).length == 159
    assert {puzzle.id.rpartition("-")[0] for puzzle in puzzles} >= KINDS.keys()


def test_imports_point_one_way():
    layers = [
        "puzzle",
        "running bounds bezout",
        "search",
        "smt",
        "auto engines nearest solving",
        "views",
        "tools",
    ]
    allowed = set()
    for layer in [*layers, "cli"]:
        allowed |= set(layer.split())
        for name in layer.split():
            for path in [*ROOT.glob(f"smtjugs/{name}/**/*.py"), *ROOT.glob(f"smtjugs/{name}.py")]:
                imported = re.findall(r"^from smtjugs\.(\w+)", path.read_text("utf-8"), re.M)
                assert set(imported) <= allowed, path


def test_the_peers_agree_with_search(tmp_path):
    options = ["--family=two-jugs", "--family=closed", "--family=rules", "--count=1"]
    options.append(
        "--engines=bfs,z3-int,z3-bv,cp-sat,clingo" + ",enhsp" * bool(shutil.which("java"))
    )
    options += ["--timeout=120", "--format=jsonl"]
    done = run([sys.executable, ROOT / "examples/benchmark", *options], tmp_path)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0, done.stderr
    assert {row["status"] for row in rows} == {"optimal"}
    assert {"z3-int", "z3-bv", "cp-sat", "clingo"} <= {row["engine"] for row in rows}


@pytest.mark.skipif(not shutil.which("c++"), reason="needs a C++ compiler")
def test_the_cpp_peer_agrees_with_astar_under_rules(tmp_path):
    options = [f"--family={kind}" for kind in ("band", "limit", "two-amounts", "volume")]
    options += ["--count=1", "--engines=astar,c++", "--timeout=120", "--format=jsonl"]
    done = run([sys.executable, ROOT / "examples/benchmark", *options], tmp_path)
    costs = [json.loads(line)["cost"] for line in done.stdout.splitlines()]
    assert len(costs) == 8, done.stderr
    assert costs[::2] == costs[1::2]
