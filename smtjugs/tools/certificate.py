"""Files with which another solver can confirm a result without trusting this program."""

import json
from os import PathLike
from pathlib import Path
from textwrap import fill

from smtjugs.puzzle.amounts import counted
from smtjugs.puzzle.errors import PuzzleError
from smtjugs.puzzle.result import Result, Status
from smtjugs.tools.proofs import FILE_NAMES, Proof, proofs
from smtjugs.tools.saving import save
from smtjugs.views.words import headline, statement

MAX_PLAN = 1_000_000

_GUIDE, _PUZZLE, _PLAN = "certificate.txt", "puzzle.json", "plan.txt"
_TITLE = "A certificate from smtjugs."


def write_certificate(result: Result, directory: str | PathLike[str]) -> list[Path]:
    """Write the puzzle, the plan, the proofs and a guide to them, and return the proofs' paths.

    An earlier certificate in the directory is replaced. No other file is touched.
    """
    folder = Path(directory)
    proved = result.status in (Status.OPTIMAL, Status.UNSOLVABLE) and not result.constrained
    found = proofs(result) if proved else []
    files = {_PUZZLE: json.dumps(result.puzzle.to_dict()) + "\n"}
    if result.plan is not None and result.plan.length <= MAX_PLAN:
        files[_PLAN] = "".join(f"{move}\n" for move in result.plan.moves)
    files |= {proof.name: proof.script for proof in found}
    files = {_GUIDE: _guide(result, found, proved, _PLAN in files)} | files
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
    return [folder / proof.name for proof in found]


def _earlier_files(folder: Path) -> set[str]:
    """The files of the certificate in the directory, if there is one: those its guide lists."""
    guide = (folder / _GUIDE).read_bytes() if (folder / _GUIDE).is_file() else b""
    if not guide.startswith(_TITLE.encode()):
        return set()
    listed = (name for name in (_PLAN, *FILE_NAMES) if f"\n{name}: ".encode() in guide)
    return {_GUIDE, _PUZZLE, *listed}


def _guide(result: Result, found: list[Proof], proved: bool, with_plan: bool) -> str:
    paragraphs = [_TITLE, statement(result), f"{headline(result)} {result.reason}"]
    if with_plan:
        paragraphs.append(f"{_PLAN}: the plan. Replay it: smtjugs check {_PUZZLE} --plan {_PLAN}")
    elif result.plan is not None:
        paragraphs.append(f"The plan is left out: it has over {counted(MAX_PLAN, 'move')}.")
    paragraphs += [f"{proof.name}: {proof.shows}" for proof in found]
    if found:
        paragraphs.append(
            "Any SMT solver should answer unsat for each .smt2 file. What you trust is that the "
            "file states the puzzle, and any theorem named above."
        )
    elif proved:
        paragraphs.append("No proof file could be made: each kind would be too large.")
    elif result.constrained:
        paragraphs.append("No proof file could be made: the result rests on added constraints.")
    else:
        paragraphs.append("No proof file could be made: the result claims no proof.")
    return "\n\n".join(fill(paragraph, 96) for paragraph in paragraphs) + "\n"
