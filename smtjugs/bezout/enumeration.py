"""The cheapest points of a lattice, by complete enumeration in exact arithmetic."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import isqrt
from typing import NamedTuple

from smtjugs.bezout.cost import Cost
from smtjugs.bezout.lattice import Lattice, Vector, dot, frame_of, shifted
from smtjugs.running.run import Run

_WIDE_RANGE = 24
_LARGE_SUBTREE = 2000
_MOST_NODES_TO_LIST = 30_000


class TooMany(Exception):
    """Listing all the points would take too long."""


class Point(NamedTuple):
    """A lattice point, and its value under the cost at position `which`."""

    value: int
    which: int
    coordinates: Vector


def improving(
    lattice: Lattice, costs: Sequence[Cost], run: Run, below: int | None = None
) -> Iterator[Point]:
    """Ever cheaper points, under any of the costs. The last is the cheapest of all."""
    walk = _Walk(lattice, costs, run, shrinking=True)
    first = min(walk.priced(walk.start))
    walk.most = (first.value if below is None else min(first.value, below)) - 1
    if below is None or first.value < below:
        yield first
    yield from walk.points()


def within(lattice: Lattice, costs: Sequence[Cost], run: Run, most: int) -> Iterator[Point]:
    """Every point, with every cost under which its value is at most `most`. May raise TooMany."""
    walk = _Walk(lattice, costs, run, shrinking=False)
    walk.most = most
    return walk.points()


class _Walk:
    """Fixes the multiple of one basis vector at a time, from the last to the first.

    What is fixed settles a point's part at right angles to the vectors still free, and two bounds
    follow from that part alone. Both hold for any costs, so no point within `most` is missed.
    """

    def __init__(self, lattice: Lattice, costs: Sequence[Cost], run: Run, shrinking: bool) -> None:
        self.frame, self.costs, self.run, self.shrinking = (
            frame_of(lattice.basis),
            costs,
            run,
            shrinking,
        )
        self.start = self.frame.rounded(lattice.origin, len(lattice.basis))
        self.most = self.nodes = 0
        self.slope = costs[0].slope
        self.constant = min(cost.constant for cost in costs)
        # Under every cost, a coordinate's share is least at one of these knots, even when tilted.
        self.knots = [
            [
                (x, min(cost.share(place, x) for cost in costs))
                for x in {-sign * offset for cost in costs for sign, offset in cost.hinges[place]}
            ]
            for place in range(len(lattice.origin))
        ]
        lowest = [min(share for _, share in knots) for knots in self.knots]
        free = [
            max(self.slope * abs(x) - share + low for x, share in knots)
            for knots, low in zip(self.knots, lowest, strict=True)
        ]
        self.reach = isqrt(dot(free, free)) + self.slope - self.constant - sum(lowest)

    def points(self) -> Iterator[Point]:
        return self.descend(len(self.frame.basis), self.start, self.frame.residue(self.start))

    def priced(self, point: Vector) -> Iterator[Point]:
        return (Point(cost.of(point), which, point) for which, cost in enumerate(self.costs))

    def descend(self, free: int, point: Vector, part: Vector) -> Iterator[Point]:
        self.run.tick()
        self.nodes += 1
        if self.nodes > _MOST_NODES_TO_LIST and not self.shrinking:
            raise TooMany
        if self.too_dear(part, self.frame.volumes[free]):
            return
        if free == 0:
            yield from self.accepted(self.priced(point))
        elif self.shrinking and self.is_vast(free, part):
            from smtjugs.bezout.wide import improving_by_z3

            rest = Lattice(self.frame.rounded(point, free), self.frame.basis[:free])
            yield from self.accepted(self.priced(rest.origin))
            for better in improving_by_z3(rest, self.costs, self.run, self.most):
                yield from self.accepted(self.priced(better))
        else:
            level = free - 1
            centre = self.frame.centred(point, level)
            inward = -1 if dot(centre, self.frame.normals[level]) > 0 else 1
            # Steps of 0, 1, -1, 2, -2… go ever further out, so the first one too far is the last.
            for turn in count():
                step = inward * ((turn + 1) // 2 if turn % 2 else -turn // 2)
                child = shifted(centre, step, self.frame.basis[level])
                child_part = self.frame.lowered(part, child, level)
                if self.room(child_part, level) < 0:
                    return
                yield from self.descend(level, child, child_part)

    def accepted(self, points: Iterator[Point]) -> Iterator[Point]:
        for point in sorted(points):
            if point.value <= self.most:
                if self.shrinking:
                    self.most = point.value - 1
                yield point

    def room(self, part: Vector, free: int) -> int:
        """The squared radius of a ball that holds all cheap points, less the part's; scaled."""
        radius = max(self.most + self.reach, 0) // self.slope
        return (radius * self.frame.volumes[free]) ** 2 - dot(part, part)

    def too_dear(self, part: Vector, volume: int) -> bool:
        """Lagrange's bound: all points below have the same scalar product with the part."""
        largest, product = max(map(abs, part)) or 1, dot(part, part) // volume
        for tilt in range(self.slope, 0, -1):
            bound = tilt * product + largest * self.constant
            for weight, knots in zip(part, self.knots, strict=True):
                bound += min([largest * share - tilt * weight * x for x, share in knots])
            if bound > largest * self.most:
                return True
        return False

    def is_vast(self, free: int, part: Vector) -> bool:
        """Whether short vectors leave too many points in the ball, as 1, 2 beside 10⁹ do."""
        volumes = self.frame.volumes
        room, points = max(self.room(part, free), 0) // volumes[free] ** 2, 1
        for level in range(free):
            width = 2 * isqrt(room * volumes[level] // volumes[level + 1]) + 1
            points *= width
        return width > _WIDE_RANGE and points > _LARGE_SUBTREE
