"""smtjugs beside its peers: python examples/benchmark

It takes the options of `smtjugs compare`, with any files first. The default is every engine, on
the families that the constraint peers take. CP-SAT, clingo and ENHSP need
`pip install ".[peers]"`. ENHSP needs Java too, and the C++ search a compiler.
"""

import shutil
import sys
from importlib.util import find_spec

import cpp_peer
import enhsp_peer
import z3_peers

from smtjugs import register_engine
from smtjugs.cli.commands import run

FAMILIES = ["two-jugs", "many-jugs", "closed", "rules"]

peers = {"z3-int": z3_peers.textbook, "z3-bv": z3_peers.bit_vectors}
if find_spec("ortools") and find_spec("clingo"):
    from clingo_peer import answer_sets
    from cp_sat_peer import cp_sat

    peers |= {"cp-sat": cp_sat, "clingo": answer_sets}
else:
    print('Without CP-SAT and clingo: pip install ".[peers]" adds them.', file=sys.stderr)
if shutil.which("c++"):
    peers["c++"] = cpp_peer.cpp_search
if shutil.which("java") and find_spec("up_enhsp"):
    peers["enhsp"] = enhsp_peer.enhsp
for name, engine in peers.items():
    register_engine(name, engine)
words = sys.argv[1:]
if not any(word.startswith("--engines") for word in words):
    words += ["--engines", ",".join(["smt", "smt-plain", "auto", "bfs", *peers])]
if words[0].startswith("-") and not any(word.startswith(("--family", "--vary")) for word in words):
    words += [f"--family={name}" for name in FAMILIES]
sys.exit(run(["compare", *words]))
