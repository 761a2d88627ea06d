"""A certificate's directory: the puzzle with its minimum, the plan, the proofs and a guide."""

import json
from dataclasses import replace
from os import PathLike
from pathlib import Path
from textwrap import fill

from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.errors import PuzzleError
from smtjugs.puzzle.result import Result, Status
from smtjugs.running.ctrl_c import reliable_ctrl_c
from smtjugs.tools.certificate.claims import Claim, claims
from smtjugs.tools.certificate.frames import FORMAT
from smtjugs.tools.certificate.proofs import DATA, SCRIPTS, Proof, proofs
from smtjugs.tools.saving import save
from smtjugs.views.words import headline, statement

MAX_PLAN = 1_000_000

GUIDE, PUZZLE, PLAN = "certificate.txt", "puzzle.json", "plan.txt"
TITLE = "A certificate from smtjugs."


class ProofFiles(list[Path]):
    """The scripts that were written. `gaps` says, in words, what the certificate doesn't prove."""

    gaps: tuple[str, ...] = ()


@reliable_ctrl_c()
def write_certificate(result: Result, directory: str | PathLike[str]) -> ProofFiles:
    """Write the puzzle, the plan, the proofs and a guide to them, and return the proofs' paths.

    An earlier certificate in the directory is replaced. No other file is touched.
    """
    folder, plan = Path(directory), result.plan
    proved = result.status in (Status.OPTIMAL, Status.UNSOLVABLE) and not result.constrained
    claimed = claims(result.puzzle, result.cost, result.reached) if proved else []
    found = {claim: proofs(claim) for claim in claimed}
    minimum = None if not proved else "none" if plan is None else plan.cost
    files = {PUZZLE: json.dumps(replace(result.puzzle, minimum=minimum).to_dict()) + "\n"}
    if plan is not None and plan.length <= MAX_PLAN:
        files[PLAN] = "".join(f"{move}\n" for move in plan.moves)
    for claim, proof in ((claim, proof) for claim, each in found.items() for proof in each):
        files[claim.prefix + proof.name] = proof.script
        files |= {claim.prefix + DATA: proof.data} if proof.data else {}
    gaps = _gaps(result, found, proved)
    files = {GUIDE: _guide(result, found, gaps, PLAN in files)} | files
    earlier = _earlier_files(folder)
    for name in files.keys() - earlier:
        if (folder / name).exists():
            raise PuzzleError(
                f"{folder / name} is not part of a certificate: choose another directory"
            )
    folder.mkdir(parents=True, exist_ok=True)
    save({folder / name: text.encode() for name, text in files.items()})
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    written = ProofFiles(folder / name for name in files if name.endswith(".smt2"))
    written.gaps = tuple(gaps)
    return written


def _earlier_files(folder: Path) -> set[str]:
    """The files of the certificate in the directory, if there is one: those its guide lists."""
    guide = (folder / GUIDE).read_bytes() if (folder / GUIDE).is_file() else b""
    if not guide.startswith(TITLE.encode()):
        return set()
    names = [prefix + name for prefix in ("", "as-near-", "nearer-") for name in (*SCRIPTS, DATA)]
    return {GUIDE, PUZZLE, *(name for name in (PLAN, *names) if f"\n{name}: ".encode() in guide)}


def _gaps(result: Result, found: dict[Claim, list[Proof]], proved: bool) -> list[str]:
    gaps = [
        f"No proof file could be made that {claim}: each kind is too weak or too hard."
        for claim, each in found.items()
        if not each
    ]
    if not proved:
        cause = "rests on added constraints" if result.constrained else "claims no proof"
        gaps.append(f"No proof file could be made: the result {cause}.")
    if (result.length or 0) > MAX_PLAN:
        gaps.append(f"The plan is left out: it has over {counted(MAX_PLAN, 'move')}.")
    return gaps


def _guide(result: Result, found: dict[Claim, list[Proof]], gaps: list[str], has_plan: bool) -> str:
    paragraphs = [f"{TITLE} {FORMAT}", statement(result), f"{headline(result)} {result.reason}"]
    paragraphs.append(f"{PUZZLE}: the puzzle and, if one is claimed, its minimum.")
    paragraphs += [f"{PLAN}: the plan."] if has_plan else []
    for claim, each in found.items():
        for proof in each:
            paragraphs.append(f"{claim.prefix}{proof.name}: {claim}. {proof.method}")
            paragraphs += [f"{claim.prefix}{DATA}: that table."] if proof.data else []
    paragraphs += gaps
    paragraphs.append(
        "To check all of it, run smtjugs verify on this directory. Any SMT solver should answer "
        "unsat for each .smt2 file. Each opens with the puzzle and closes with its question, and "
        "the witness between them need not be trusted."
    )
    return "\n\n".join(fill(text, 96, break_on_hyphens=False) for text in paragraphs) + "\n"
