"""What can be switched in the `smt` engine."""

from typing import NamedTuple


class Options(NamedTuple):
    """All but the last two can follow the engine's name, as in `smt/guide=off/seed=3`."""

    bound: bool = True
    """Whether a deep plan's horizon may start at a lower bound."""
    guide: bool = True
    """Whether it gets the table's guide or, with no table, a plan to confirm."""
    pruning: bool = True
    numbers: str = "bits"
    solver: str = "z3"
    seed: int = 0
    """Any but 0 also shuffles the order in which moves are tried."""

    deep: bool = True
    """If not, the run is Exhausted where a plan would count as deep."""
    patient: bool = True
    """If not, so is a run that has no limit of its own and is getting nowhere."""
