"""The tuned C++ search in search.cpp, compiled for each puzzle, as an engine."""

import subprocess
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from smtjugs import Move, Plan, Puzzle, Result, Run, Unsupported
from smtjugs.puzzle.conditions import MOVED, AllOf, Comparison, Condition, Terms
from smtjugs.puzzle.space import Space

SEARCH = Path(__file__).with_name("search.cpp").read_text()


def cpp_search(puzzle: Puzzle, run: Run) -> Result:
    """It keeps no parents, so its plan has a cost and no moves. Compiling is not timed."""
    with TemporaryDirectory() as directory:
        program, source = Path(directory, "search"), _stated(puzzle.space) + SEARCH
        compiler = ["c++", "-std=c++17", "-O3", "-x", "c++", "-", "-o", program]
        subprocess.run(compiler, input=source, text=True, check=True)
        run.began = monotonic()
        try:
            cost = int(subprocess.check_output([program], timeout=run.timeout))
        except subprocess.TimeoutExpired:
            return run.undecided("Stopped at the time limit")
    if cost == -1:
        return run.unsolvable("Search saw every reachable state.")
    if cost < 0:
        return run.undecided("Stopped at the memory limit")
    length = cost if puzzle.objective == "moves" else None
    result = run.optimal(Plan(puzzle, (), length, puzzle.cost_of(cost)), "")
    return replace(result, reason="Search tried every cheaper plan.")


def _stated(space: Space) -> str:
    widths = [ceiling.bit_length() for ceiling in space.ceilings]
    *shifts, bits = accumulate(widths, initial=0)
    if space.marks or bits > 127 or space.largest_sum >= 2**62:
        raise Unsupported("the C++ search takes states of up to 127 bits, and no marks")
    fields = list(enumerate(zip(shifts, widths, strict=True)))
    packed = " | ".join(f"Key(p[{n}]) << {shift}" for n, (shift, _) in fields)
    unpacked = ", ".join(f"long(key >> {shift}) & {2**width - 1}" for _, (shift, width) in fields)
    return f"""
        #include <array>
        #include <cstdint>
        using Key = {"uint64_t" if bits < 64 else "unsigned __int128"};
        using Parts = std::array<long, {len(widths)}>;
        constexpr Parts kStart{{{", ".join(map(str, space.initial))}}};
        constexpr bool kCountsMoves = {int(space.minimize == "moves")};
        inline Key pack(const Parts& p) {{ return {packed}; }}
        inline Parts unpack(Key key) {{ return {{{unpacked}}}; }}
        inline bool is_goal(const Parts& p) {{ return {_truth(space.goal)}; }}
        inline bool is_allowed(const Parts& p) {{ return {_truth(space.allowed)}; }}
        template <class Visit> inline void for_each_move(const Parts& p, Visit visit) {{
            {"".join(_step(space, move) for move in space.moves)}
        }}
    """


def _step(space: Space, move: Move) -> str:
    (guard, updates), (fixed, per_grain) = space.actions[move], space.prices[move]
    most = []
    changes = [
        f"if ({_truth(when)}) after[{place}] = {_sum(terms)} + {constant};"
        for place, terms, constant, when in updates
    ]
    if move.source is not None:
        most.append(f"p[{move.source}]")
        changes.append(f"after[{move.source}] -= moved;")
    if move.destination is not None:
        most.append(f"{space.sizes[move.destination]}L - p[{move.destination}]")
        changes.append(f"after[{move.destination}] += moved;")
    return f"""
        if (long moved = std::min({most[0]}, {most[-1]}); moved && {_truth(guard)}) {{
            Parts after = p; {" ".join(changes)}
            if (is_allowed(after)) visit(after, {fixed} + {per_grain} * moved);
        }}"""


def _truth(condition: Condition) -> str:
    if isinstance(condition, Comparison):
        return f"({_sum(condition.terms)} {condition.relation} {condition.bound})"
    joint, neutral = (" && ", "true") if isinstance(condition, AllOf) else (" || ", "false")
    return f"({joint.join([neutral, *map(_truth, condition.parts)])})"


def _sum(terms: Terms) -> str:
    text = "0"
    for part, factor in terms:
        if isinstance(part, int):
            value = "moved" if part == MOVED else f"p[{part}]"
        else:
            modulus = part.modulus
            value = f"((({_sum(part.terms)} + {part.offset}) % {modulus} + {modulus}) % {modulus})"
        text += f" + {factor} * {value}"
    return text
