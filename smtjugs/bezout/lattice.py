"""The whole-number solutions of Σ xᵢcᵢ = T: one solution, plus any mix of a basis."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import gcd
from operator import mul
from typing import NamedTuple

Vector = tuple[int, ...]


class Lattice(NamedTuple):
    """The points origin + Σ tⱼ·basisⱼ, for whole numbers t."""

    origin: Vector
    basis: tuple[Vector, ...]


Solutions = Callable[[Vector, int], Lattice | None]
"""From capacities and an amount to the solutions, if any. A jug of capacity 0 gets x = 0."""


def dot(left: Sequence[int], right: Sequence[int]) -> int:
    """The scalar product."""
    return sum(map(mul, left, right))


def shifted(point: Vector, times: int, vector: Vector) -> Vector:
    """point + times·vector."""
    return tuple(own + times * other for own, other in zip(point, vector, strict=True))


def euclid_solutions(sizes: Vector, amount: int) -> Lattice | None:
    """The solutions by Euclid's algorithm, for callers that can't wait for sympy to load."""
    zero = (0,) * len(sizes)
    divisor, identity, basis = 0, zero, []
    for jug, size in enumerate(sizes):
        unit = (*zero[:jug], 1, *zero[jug + 1 :])
        if size and not divisor:
            divisor, identity = size, unit
        elif size:
            common = gcd(divisor, size)
            old, new = divisor // common, size // common
            basis.append(shifted(shifted(zero, new, identity), -old, unit))
            times = pow(new, -1, old)
            identity = shifted(shifted(zero, (1 - times * new) // old, identity), times, unit)
            divisor = common
    if amount % divisor if divisor else amount:
        return None
    return Lattice(shifted(zero, amount // (divisor or 1), identity), tuple(basis))


class Frame:
    """A reduced basis with its Gram–Schmidt vectors, scaled so that all arithmetic is exact.

    `volumes[m]` is the Gram determinant of the first m vectors. A vector's part at right angles
    to those m, times `volumes[m]`, is whole. `normals[m]` is that part of `basis[m]`.
    """

    def __init__(self, basis: tuple[Vector, ...]) -> None:
        self.basis = _reduced(basis)
        self.volumes = [1]
        self.normals: list[Vector] = []
        for vector in self.basis:
            normal = self.residue(vector)
            self.volumes.append(dot(normal, normal) // self.volumes[-1])
            self.normals.append(normal)

    def residue(self, point: Vector) -> Vector:
        """The point's scaled part at right angles to the whole basis."""
        part = point
        for level, normal in enumerate(self.normals):
            along, below, above = dot(point, normal), *self.volumes[level : level + 2]
            part = tuple(
                (above * p - along * n) // below for p, n in zip(part, normal, strict=True)
            )
        return part

    def lowered(self, part: Vector, point: Vector, level: int) -> Vector:
        """The point's scaled part at right angles to `level` vectors, from that for one more."""
        normal = self.normals[level]
        along, below, above = dot(point, normal), *self.volumes[level : level + 2]
        return tuple((below * p + along * n) // above for p, n in zip(part, normal, strict=True))

    def centred(self, point: Vector, level: int) -> Vector:
        """The point moved along `basis[level]` to where its part along that normal is least."""
        volume = self.volumes[level + 1]
        times = (2 * dot(point, self.normals[level]) + volume) // (2 * volume)
        return shifted(point, -times, self.basis[level])

    def rounded(self, point: Vector, levels: int) -> Vector:
        """A short point that differs by the first `levels` vectors (Babai's nearest plane)."""
        for level in reversed(range(levels)):
            point = self.centred(point, level)
        return point


frame_of = lru_cache(maxsize=16)(Frame)


def _reduced(basis: tuple[Vector, ...]) -> tuple[Vector, ...]:
    if len(basis) < 2:
        return basis
    # sympy's own LLL rounds through floats and fails near 10¹⁸. Two jugs never pay for the import.
    from flint import fmpz_mat

    return tuple(tuple(map(int, row)) for row in fmpz_mat(basis).lll().tolist())
