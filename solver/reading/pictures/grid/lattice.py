"""Finds letters that stand in rows and columns, however the page is tilted, foreshortened or curled."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from solver import limits
from solver.lazy import lazy
from solver.reading.pictures.grid.ink import Blobs, gaps
from solver.reading.pictures.loading import Array

FEWEST = 9  # cells: a letter with its eight neighbours
_LARGE, _SPACED = 100, 1.3  # the cells and the spacing of a lattice beside which no tight one is a grid
_SEEDS = 400  # blobs from which a lattice is tried
_SMALLER, _LARGER = 0.55, 1.8  # how much the letters of one grid may differ in size
_CLOSEST, _FURTHEST = 0.5, 7  # how far apart they may stand, in their own sizes
_SQUARE = 0.45  # the largest cosine of the angle between rows and columns
_SLACK = 0.27  # how far from its place a letter may stand, in cells
_ALONE = 0.55  # and how far off any other mark must be
# Where a pen has joined most letters to others:
_NEIGHBOURS = 16  # that are looked at
_EXPLAINED = 0.6  # the share of those that must stand in cells
_APART = 1.05  # letters' sizes from one to the next, at least; running text would fit too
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

    @property
    def spacing(self) -> float:
        """How many letters' sizes it is from one column to the next."""
        return float(np.hypot(*self.steps[0])) / self.letter_size

    def axes(self, cells: Array) -> Array:
        """Return for each cell the way across and down, a letter's size long as letters are in that place."""
        halves = np.eye(2) / 2
        steps = self.pixels(cells[:, None] + halves) - self.pixels(cells[:, None] - halves)
        axes: Array = steps * (self.letter_size / np.hypot(*self.steps.T))[:, None]
        return axes

    def turned(self) -> "Lattice":
        """Return the lattice with its rows and columns counted a quarter turn on."""
        return Lattice(self.cells[:, ::-1] * [1, -1], self.points, self.letter_size)

    def _terms(self, cells: Array) -> Array:
        x, y = np.moveaxis((cells - self.cells.mean(axis=0)) / 8, -1, 0)
        xs, ys = ([np.ones_like(z), z, z * z, z * z * z] for z in (x, y))
        return np.stack([xs[a] * ys[b] for a, b in _POWERS], axis=-1)


_Members = dict[tuple[int, int], int]  # by cell, the index of its point


def find_lattices(blobs: Blobs, has_gaps: bool = False) -> list[Lattice]:
    """Return the lattices that are small enough to be read. With gaps, they need no whole patch to start from."""
    return [lattice for lattice in grown_lattices(blobs, has_gaps) if len(lattice.cells) <= limits.PICTURE_CELLS.most]


def grown_lattices(blobs: Blobs, has_gaps: bool = False) -> Iterator[Lattice]:
    """Yield the lattices that grow from a spread of seeds. One past the limit is mostly a pattern, and is the last."""
    centres, sizes = blobs
    claimed, patch_at = np.zeros(len(sizes), bool), _scattered_patch if has_gaps else _whole_patch
    for seed in np.random.default_rng(0).permutation(len(sizes))[:_SEEDS]:
        if claimed[seed]:
            continue
        alike = np.flatnonzero((sizes > _SMALLER * sizes[seed]) & (sizes < _LARGER * sizes[seed]))
        if members := patch_at(centres[alike], centres[seed], sizes[seed]):
            members = _grow(centres[alike], members)
            grown = alike[list(members.values())]
            claimed[grown] = True
            yield (lattice := Lattice(np.array(list(members)), centres[grown], float(np.median(sizes[grown]))))
            if len(members) > limits.PICTURE_CELLS.most:
                return
            if len(members) >= _LARGE and np.hypot(*lattice.steps.T).min() > _SPACED * lattice.letter_size:
                claimed |= gaps(blobs) < _APART * sizes  # words are full of small lattices, and slow to search


def _whole_patch(points: Array, seed: Array, size: float) -> _Members:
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


def _scattered_patch(points: Array, seed: Array, size: float) -> _Members:
    """Return the cells near the seed that have points, if two steps from it explain most of its neighbours."""
    nearest = np.argsort(np.hypot(*(points - seed).T))[:_NEIGHBOURS]
    offsets = (points[nearest] - seed) @ [1, 1j]
    steps = offsets[(abs(offsets) > _APART * size) & (abs(offsets) < _FURTHEST * size)][:6]
    across, down = (part.ravel() for part in np.meshgrid(steps, np.concatenate([steps, -steps, 1j * steps])))
    is_square = abs(np.angle(down / across) - np.pi / 2) < np.arcsin(_SQUARE) / 2
    if len(nearest) < FEWEST or not is_square.any():
        return {}
    across, down = across[is_square, None], down[is_square, None]
    cells = np.stack([(offsets / down).imag / (across / down).imag, (offsets / across).imag / (down / across).imag], -1)
    fits = np.abs(cells - cells.round()).max(axis=-1) < _SLACK / 2
    best = fits.sum(axis=1).argmax()
    members = dict(
        zip(map(tuple, cells[best, fits[best]].round().astype(int).tolist()), nearest[fits[best]], strict=True)
    )
    return members if len(members) >= max(FEWEST, _EXPLAINED * len(nearest)) else {}


def _grow(points: Array, members: _Members) -> _Members:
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
