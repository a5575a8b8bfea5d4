"""Finds letters that stand in rows and columns, however the page is tilted, foreshortened or curled."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from solver import limits
from solver.lazy import lazy
from solver.reading.pictures.grid.ink import Blobs
from solver.reading.pictures.loading import Array

FEWEST = 9  # cells: a letter with its eight neighbours
_SEEDS = 400  # blobs from which a lattice is tried
_SMALLER, _LARGER = 0.55, 1.8  # how much the letters of one grid may differ in size
_CLOSEST, _FURTHEST = 0.5, 7  # how far apart they may stand, in their own sizes
_SQUARE = 0.45  # the largest cosine of the angle between rows and columns
_SLACK = 0.27  # how far from its place a letter may stand, in cells
_ALONE = 0.55  # and how far off any other mark must be
_AROUND = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]
_POWERS = np.array([(a, b) for a in range(4) for b in range(4 - a)])  # of x and y, in a cubic


@dataclass(frozen=True)
class Lattice:
    """A smooth map from (column, row) to pixels, fitted to the `cells` where letters were seen."""

    cells: Array
    points: Array
    letter_size: float

    @property
    def area(self) -> int:
        """How many cells the rectangle around it has."""
        return int((np.ptp(self.cells, axis=0) + 1).prod())

    def pixels(self, cells: Array) -> Array:
        pixels: Array = self._terms(cells) @ self._weights
        return pixels

    @lazy
    def _weights(self) -> Array:
        # The curved terms are damped, so that a few cells give a straight map.
        damping = np.diag(np.choose(_POWERS.sum(axis=1), [0, 0, 0.02, 0.1]))
        known = self._terms(self.cells)
        return np.linalg.solve(known.T @ known + damping + 1e-9 * np.eye(len(damping)), known.T @ self.points)

    @lazy
    def steps(self) -> Array:
        """The step to the next column and to the next row, in pixels, in the middle of the grid."""
        around = self.pixels(self.cells.mean(axis=0) + np.array([[0, 0], [1, 0], [0, 1]]))
        steps: Array = around[1:] - around[0]
        return steps

    def turned(self) -> "Lattice":
        """Return the lattice with its rows and columns counted a quarter turn on."""
        return Lattice(self.cells[:, ::-1] * [1, -1], self.points, self.letter_size)

    def _terms(self, cells: Array) -> Array:
        x, y = np.moveaxis((cells - self.cells.mean(axis=0)) / 8, -1, 0)
        xs, ys = ([np.ones_like(z), z, z * z, z * z * z] for z in (x, y))
        return np.stack([xs[a] * ys[b] for a, b in _POWERS], axis=-1)


def find_lattices(blobs: Blobs) -> list[Lattice]:
    """Return the lattices that are small enough to be read."""
    return [lattice for lattice in grown_lattices(blobs) if len(lattice.cells) <= limits.PICTURE_CELLS.most]


def grown_lattices(blobs: Blobs) -> Iterator[Lattice]:
    """Yield the lattices that grow from a spread of seeds. One past the limit is mostly a pattern, and is the last."""
    centres, sizes = blobs
    claimed = np.zeros(len(sizes), bool)
    for seed in np.random.default_rng(0).permutation(len(sizes))[:_SEEDS]:
        if claimed[seed]:
            continue
        alike = np.flatnonzero((sizes > _SMALLER * sizes[seed]) & (sizes < _LARGER * sizes[seed]))
        if members := _seed_patch(centres[alike], centres[seed], sizes[seed]):
            members = _grow(centres[alike], members)
            grown = alike[list(members.values())]
            claimed[grown] = True
            yield Lattice(np.array(list(members)), centres[grown], float(np.median(sizes[grown])))
            if len(members) > limits.PICTURE_CELLS.most:
                return


def _seed_patch(points: Array, seed: Array, size: float) -> dict[tuple[int, int], int]:
    """Return the three by three cells around the seed as indexes of points, or nothing if any is missing."""
    distances = np.hypot(*(points - seed).T)
    nearest = np.argsort(distances)[:25]
    if len(nearest) < FEWEST or not _CLOSEST * size < distances[nearest[1]] < _FURTHEST * size:
        return {}
    offsets = points[nearest] - seed
    first = offsets[1]
    square = np.abs(offsets @ first) < _SQUARE * distances[nearest] * distances[nearest[1]]
    if not square.any():
        return {}
    second = offsets[square.argmax()]
    steps = np.array([first, second * np.sign(np.linalg.det([first, second]))])  # never a mirror image
    cells = np.array([(0, 0), *_AROUND])
    found = _match(points[nearest], seed + cells @ steps, steps)
    if (found < 0).any():
        return {}
    return dict(zip(map(tuple, cells.tolist()), nearest[found], strict=True))


def _grow(points: Array, members: dict[tuple[int, int], int]) -> dict[tuple[int, int], int]:
    """Add the ring of cells around the members, refit, and repeat while letters are found there."""
    ring: set[tuple[int, int]] = set()
    added = members
    while added and len(members) <= limits.PICTURE_CELLS.most:
        lattice = Lattice(np.array(list(members)), points[list(members.values())], 0)
        ring |= {(col + across, row + down) for col, row in added for across, down in _AROUND}
        ring = {cell for cell in ring if cell not in members}
        found = _match(points, lattice.pixels(np.array(list(ring))), lattice.steps)
        taken = {-1, *members.values()}
        added = {cell: index for cell, index in zip(ring, found.tolist(), strict=True) if index not in taken}
        members |= added
    return members


def _match(points: Array, places: Array, steps: Array) -> Array:
    """Return the index of the point at each place, or -1. In running text a cell holds several, which is none."""
    to_cells = cv2.invert(steps, flags=cv2.DECOMP_SVD)[1]  # NumPy's takes far longer for so small a matrix
    here, wanted = ((part @ to_cells).astype(np.float32) for part in (points, places))
    nearest = cv2.batchDistance(wanted, here, cv2.CV_32F, normType=cv2.NORM_L2SQR, K=3)[1].astype(int)
    gaps = np.abs(here[nearest] - wanted[:, None]).max(axis=-1)
    return np.where((gaps[:, 0] < _SLACK) & (gaps[:, 1:].min(axis=1) >= _ALONE), nearest[:, 0], -1)
