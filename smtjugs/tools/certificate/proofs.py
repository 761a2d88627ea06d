"""The proof files for a claim. Each is tried on a solver before it is written."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from smtjugs.bounds import floor
from smtjugs.puzzle.amounts import counted
from smtjugs.running.run import Run, Stopped
from smtjugs.search.listing import Listing
from smtjugs.smt.backend.size import step_size
from smtjugs.tools.certificate import frames
from smtjugs.tools.certificate.claims import Claim
from smtjugs.tools.certificate.invariants import known_facts, listed_states
from smtjugs.tools.certificate.second_opinion import verdict

INVARIANT, FLOOR, TABLE, UNROLLED = SCRIPTS = (
    "invariant.smt2",
    "floor.smt2",
    "table.smt2",
    "no-shorter-plan.smt2",
)
DATA = "table.json"

_FEW_STATES, _MOST_STATES = 100, 2000
_EASY_SIZE, _LAST_RESORT_SIZE = 400, 5000
_SECONDS_FOR_EACH = 40.0


class Proof(NamedTuple):
    """A script that a solver finds `unsat`, how it works, and the table that it may need."""

    name: str
    script: str
    method: str
    data: str = ""


def proofs(claim: Claim) -> list[Proof]:
    """The first proof that a solver finishes and, if it is tiny, the unrolling as well."""
    for proof in _candidates(claim):
        if verdict(proof.script, claim.puzzle, _SECONDS_FOR_EACH) == "unsat":
            tiny = proof.name != UNROLLED and _unrolling_size(claim) <= _EASY_SIZE
            return [_unrolled(claim), proof] if tiny else [proof]
    return []


def _candidates(claim: Claim) -> Iterator[Proof]:
    if claim.moves is None:
        method = "It uses facts of arithmetic that hold at the start and that every move keeps."
        yield _framed(INVARIANT, frames.by_invariant(claim), known_facts(claim.planless), method)
    # The floor's file is the smaller, but past three jugs a solver finishes the table's sooner.
    bounds = [_by_floor, _by_table] if len(claim.puzzle.capacities) <= 3 else [_by_table, _by_floor]
    for method_of in (_few_states, *bounds, _many_states):
        with suppress(Stopped):
            yield from method_of(claim, Run(claim.puzzle, "", _SECONDS_FOR_EACH))
    if _unrolling_size(claim) <= _LAST_RESORT_SIZE:
        yield _unrolled(claim)


def _few_states(claim: Claim, run: Run) -> Iterator[Proof]:
    return _by_listing(claim, run, range(_FEW_STATES + 1))


def _many_states(claim: Claim, run: Run) -> Iterator[Proof]:
    return _by_listing(claim, run, range(_FEW_STATES + 1, _MOST_STATES + 1))


def _by_listing(claim: Claim, run: Run, counts: range) -> Iterator[Proof]:
    states = Listing(claim.planless, run).extended(counts.stop, past_goals=True)
    if states is not None and len(states) in counts:
        method = (
            f"It lists {counted(len(states), 'state')}, which hold the start and miss the goal, "
            "and which no move leaves within the claim."
        )
        witness = listed_states(claim.planless, states)
        yield _framed(INVARIANT, frames.by_invariant(claim), witness, method)


def _by_floor(claim: Claim, run: Run) -> Iterator[Proof]:
    space = claim.space
    if floor.applies(space) and space.moves and (aims := floor.hardest_aims(space, run)):
        recipe = floor.cheapest(space, aims, run)
        if recipe is None or (claim.moves is not None and recipe.moves >= claim.moves):
            from smtjugs.tools.certificate.ranking import ranking

            method = (
                "It proves that every plan follows some Bézout coefficients and takes the moves "
                "that they need, and that no coefficients do better than the claim."
            )
            yield _framed(FLOOR, frames.by_ranking(claim), ranking(space, aims), method)


def _by_table(claim: Claim, run: Run) -> Iterator[Proof]:
    from smtjugs.tools.certificate.table_check import lemma_failures
    from smtjugs.tools.certificate.table_data import table_data

    if table := table_data(claim.space, claim.moves, run):
        method = (
            f"It proves that the edges in {claim.prefix}{DATA} cover every move. The rest is that "
            "the distances there are 0 at the goal, rise by at most 1 over an edge, and put the "
            "start as far as is claimed."
        )
        frame = frames.by_lemma(claim, lemma_failures(table, claim.space))
        data = json.dumps(table, separators=(",", ":"))
        yield _framed(TABLE, frame, known_facts(claim.space), method)._replace(data=data)


def _unrolled(claim: Claim) -> Proof:
    return _framed(UNROLLED, frames.unrolled(claim), "", "It spells out every shorter plan.")


def _unrolling_size(claim: Claim) -> float:
    return step_size(claim.space) * claim.moves if claim.moves else float("inf")


def _framed(name: str, frame: frames.Frame, witness: str, method: str) -> Proof:
    return Proof(name, frame.head + witness + frame.tail, method)
