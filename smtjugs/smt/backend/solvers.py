"""The two solvers that can answer the horizon loop's questions, behind the same few calls."""

import re

import z3

from smtjugs.bounds.bound import Source
from smtjugs.running.z3_session import Session
from smtjugs.smt.backend.printing import assertion, declarations


class Z3Solver:
    """Z3's core solver, set up for plans."""

    name = Source.Z3

    def __init__(self, session: Session, seed: int) -> None:
        self._session, self._solver = session, session.solver()
        # Split on the formula's own order, so that Z3 picks moves from the first to the last.
        # Levels are then always known, and a learned clause, never dropped, refutes a state.
        self._solver.set(auto_config=False, case_split=3, lemma_gc_strategy=3, random_seed=seed)
        # A restart makes the same moves again, which took a third of the time on deep plans.
        self._solver.set(restart_strategy=0, restart_factor=100.0, propagate_values=False)

    def add(self, fact: z3.BoolRef) -> None:
        """Assert a fact."""
        self._solver.add(fact)

    def push(self) -> None:
        """Open a scope."""
        self._session.call(self._solver.push)

    def pop(self) -> None:
        """Forget the facts added since."""
        self._solver.pop()

    def check(self, assumption: z3.BoolRef) -> z3.CheckSatResult:
        """The verdict: sat, unsat or unknown."""
        return self._session.check(self._solver, assumption)

    def truths(self, flags: list[z3.BoolRef]) -> list[bool]:
        """These Booleans' values in the model."""
        model = self._solver.model()
        return [z3.is_true(model.eval(flag)) for flag in flags]

    def give_up_after(self, conflicts: int) -> None:
        """Answer `unknown` once a check has met this many."""
        self._solver.set(max_conflicts=conflicts)

    def conflicts(self) -> int:
        """How many it has met in all."""
        counts = self._solver.statistics()
        # Z3 leaves the count out while it is zero.
        return int(counts.get_key_value("conflicts")) if "conflicts" in counts.keys() else 0  # noqa: SIM118

    def reason_unknown(self) -> str:
        """Why the last verdict was `unknown`."""
        return str(self._solver.reason_unknown())


class Cvc5Solver:
    """cvc5 with its default settings. It gets the same terms, as SMT-LIB."""

    name = Source.CVC5

    def __init__(self, session: Session, seed: int, logic: str) -> None:
        from smtjugs.running.cvc5_process import Cvc5Process

        self._process, self._said = Cvc5Process(session.run), ""
        self._declared: set[str] = set()
        settings = dict.fromkeys(("incremental", "produce-models", "global-declarations"), "true")
        settings |= {"seed": str(seed), "sat-random-seed": str(seed), "stats-internal": "true"}
        self._unsent = [f"(set-option :{name} {value})" for name, value in settings.items()]
        self._unsent.append(f"(set-logic {logic})")

    def add(self, fact: z3.BoolRef) -> None:
        """Assert a fact."""
        new = [line for line in declarations(fact) if line not in self._declared]
        self._declared.update(new)
        self._unsent += [*new, assertion(fact)]

    def push(self) -> None:
        """Open a scope."""
        self._unsent.append("(push 1)")

    def pop(self) -> None:
        """Forget the facts added since."""
        self._unsent.append("(pop 1)")

    def check(self, assumption: z3.BoolRef) -> z3.CheckSatResult:
        """The verdict: sat, unsat or unknown."""
        commands, self._unsent = [*self._unsent, f"(check-sat-assuming ({assumption}))"], []
        self._said = self._process.ask("".join(commands))
        return {"sat": z3.sat, "unsat": z3.unsat}.get(self._said, z3.unknown)

    def truths(self, flags: list[z3.BoolRef]) -> list[bool]:
        """These Booleans' values in the model. One that no fact mentions is false."""
        known = [flag for flag in flags if f"(declare-fun {flag} () Bool)\n" in self._declared]
        said = self._process.ask("".join(f"(get-value ({flag}))" for flag in known))
        true = set(re.findall(r"\((\S+) true\)", said.replace("((", "(")))
        return [str(flag) in true for flag in flags]

    def conflicts(self) -> int:
        """How many it has met in all."""
        counts = re.findall(
            r'sat::conflicts"? (\d+)', self._process.ask("(get-info :all-statistics)")
        )
        return sum(map(int, counts))

    def reason_unknown(self) -> str:
        """Why the last verdict was `unknown`."""
        return self._said[:200]
