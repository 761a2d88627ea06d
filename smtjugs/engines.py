"""The engines by name, with their options: `smt/guide=off/seed=3`."""

from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from smtjugs.puzzle.errors import PuzzleError, quoted
from smtjugs.running.run import Engine

_SWITCH = {"on": True, "off": False}
_MOST_SEED = 2**31 - 1
_SMT_OPTIONS: dict[str, dict[str, Any] | None] = {
    **dict.fromkeys(("bound", "guide", "pruning"), _SWITCH),
    "numbers": {"bits": "bits", "int": "integers"},
    "solver": {"z3": "z3", "cvc5": "cvc5"},
    "seed": None,
}


class _BuiltIn(NamedTuple):
    """It is loaded on first use: sympy alone takes longer than most puzzles take to solve."""

    place: str
    options: dict[str, dict[str, Any] | None] = {}  # noqa: RUF012
    """For each option, what its words mean. None takes a whole number."""
    presets: dict[str, Any] = {}  # noqa: RUF012
    libraries: tuple[str, ...] = ()
    """Those that it loads only once a puzzle needs them."""


BUILT_IN = {
    "auto": _BuiltIn("auto:solve_auto"),
    "smt": _BuiltIn("smt.engine:solve_smt", _SMT_OPTIONS, libraries=("numpy", "flint")),
    "smt-plain": _BuiltIn("smt.engine:solve_smt", _SMT_OPTIONS, {"bound": False, "guide": False}),
    "bezout": _BuiltIn("bezout.engine:solve_bezout", libraries=("sympy", "flint")),
    "astar": _BuiltIn(
        "search.astar_engine:solve_astar", {"heuristic": {"table": True, "none": False}}
    ),
    "bfs": _BuiltIn("search.bfs_engine:solve_bfs"),
    "iddfs": _BuiltIn("search.baselines:iddfs"),
    "idastar": _BuiltIn("search.baselines:idastar", libraries=("numpy",)),
    "dfs": _BuiltIn("search.baselines:dfs"),
    "greedy": _BuiltIn("search.baselines:greedy", libraries=("numpy",)),
}
_registered: dict[str, Engine] = {}


def register_engine(name: str, engine: Engine) -> None:
    """Make a function from a Puzzle and a Run to a Result available under a name."""
    if name in BUILT_IN:
        raise PuzzleError(f"{name} is a built-in engine: choose another name")
    _registered[name] = engine


def engine_named(name: str, seed: int = 0) -> Engine:
    """The function behind a name. If it takes a seed, and the name gives none, it gets this one."""
    if name in _registered:
        return _registered[name]
    base, *settings = name.split("/")
    if base in _registered:
        raise PuzzleError(f"the engine {base} takes no options")
    if base not in BUILT_IN:
        known = ", ".join([*BUILT_IN, *_registered])
        raise PuzzleError(f"there is no engine {quoted(base)}: choose from {known}")
    place, options, presets, _ = BUILT_IN[base]
    given = dict(_setting(base, setting) for setting in settings)
    if len(given) < len(settings):
        raise PuzzleError(f"{quoted(name)} gives an option twice")
    if given.get("solver") == "cvc5":
        from smtjugs.running.cvc5_process import require_cvc5

        require_cvc5()
    module, function = place.split(":")
    engine: Engine = getattr(import_module(f"smtjugs.{module}"), function)
    return partial(engine, **({"seed": seed} if "seed" in options else {}) | presets | given)


def load_libraries(name: str) -> None:
    """Load now what an engine might load on the way, so that a benchmark times only its work."""
    built_in = BUILT_IN.get(name.split("/")[0])
    for library in built_in.libraries if built_in else ():
        import_module(library)


def _setting(engine: str, setting: str) -> tuple[str, Any]:
    options = BUILT_IN[engine].options
    key, _, word = (part.strip() for part in setting.partition("="))
    if key in options:
        meanings = options[key]
        if meanings is None and word.isdecimal() and len(word) <= 10 and int(word) <= _MOST_SEED:
            return key, int(word)
        if meanings and word in meanings:
            return key, meanings[word]
    known = ", ".join(f"{key}={'|'.join(words or 'N')}" for key, words in options.items())
    raise PuzzleError(f"{engine} has no option {quoted(setting)}: it takes {known or 'none'}")
