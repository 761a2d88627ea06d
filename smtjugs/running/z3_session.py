"""Calls to Z3 that a time limit or Ctrl-C can end."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import TypeVar

import z3

from smtjugs.running.run import Exhausted, Run

_Answer = TypeVar("_Answer")
MEMORY_LIMIT = 2**32
_POLL_SECONDS = 0.05


class Session:
    """A Z3 context for one run. A fresh one makes the same puzzle give the same plan."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.context = z3.Context()
        # Python may collect a term in one thread while Z3 works in the other.
        z3.Z3_enable_concurrent_dec_ref(self.context.ref())
        self._thread = ThreadPoolExecutor(1)

    def solver(self, logic: str | None = None) -> z3.Solver:
        """Z3's core solver, or its solver for a logic, leaving Ctrl-C to Python."""
        solver = z3.SolverFor(logic, self.context) if logic else z3.SimpleSolver(ctx=self.context)
        solver.set(ctrl_c=False)
        return solver

    def call(self, work: Callable[[], _Answer]) -> _Answer:
        """Do Z3's work in a thread, so that this one can watch the clock and take Ctrl-C."""
        self._watch()
        future = self._thread.submit(work)
        try:
            while not wait([future], _POLL_SECONDS).done:
                self._watch()
        finally:
            # An interrupt that arrives before Z3 has begun is lost, so it is repeated.
            while not future.done():
                with suppress(z3.Z3Exception):
                    self.context.interrupt()
                wait([future], _POLL_SECONDS / 5)
        return future.result()

    def check(self, solver: z3.Solver, *assumptions: z3.BoolRef) -> z3.CheckSatResult:
        """Z3's verdict: sat, unsat or unknown."""
        return self.call(lambda: solver.check(*assumptions))

    def decide(self, solver: z3.Solver, *assumptions: z3.BoolRef) -> bool:
        """Whether the solver is satisfiable. `unknown` is never taken for `unsat`."""
        verdict = self.check(solver, *assumptions)
        if verdict == z3.unknown:
            raise Exhausted(f"Z3 gave up ({solver.reason_unknown()})")
        return bool(verdict == z3.sat)

    def _watch(self) -> None:
        self.run.tick()
        if z3.Z3_get_estimated_alloc_size() > MEMORY_LIMIT:
            raise Exhausted(f"Stopped at Z3's memory limit of {MEMORY_LIMIT >> 20:,} MB")
