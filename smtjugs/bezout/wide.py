"""Z3's integer arithmetic, for the parts of a lattice with too many points to enumerate."""

from collections.abc import Iterator, Sequence

import z3

from smtjugs.bezout.cost import Cost
from smtjugs.bezout.lattice import Lattice, Vector
from smtjugs.running.run import Run
from smtjugs.running.z3_session import Session


def improving_by_z3(
    lattice: Lattice, costs: Sequence[Cost], run: Run, most: int
) -> Iterator[Vector]:
    """Ever cheaper points of cost at most `most`, ending with the cheapest."""
    session = Session(run)
    times = z3.IntVector("t", len(lattice.basis), session.context)
    point = [
        start + z3.Sum([t * vector[place] for t, vector in zip(times, lattice.basis, strict=True)])
        for place, start in enumerate(lattice.origin)
    ]
    for cost in costs:
        solver, shares = session.solver(), z3.IntVector("share", len(point), session.context)
        for x, share, hinges in zip(point, shares, cost.hinges, strict=True):
            # A sum of hinges is the largest of its straight pieces.
            pieces = {(0, 0)}
            for sign, offset in hinges:
                pieces |= {(slope + sign, height + offset) for slope, height in pieces}
            solver.add([share >= slope * x + height for slope, height in sorted(pieces)])
        # z3.Optimize has returned wrong optima, so a plain solver narrows the range.
        least, asked = 0, most
        while least <= most:
            if session.decide(solver, z3.Sum(shares) + cost.constant <= asked):
                model = solver.model()
                found = tuple(model.eval(x, model_completion=True).as_long() for x in point)
                most = cost.of(found) - 1
                yield found
            else:
                least = asked + 1
            asked = (least + most) // 2
