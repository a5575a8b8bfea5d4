"""How far a grid reaches: a rectangle, of which something may cover a part, or a shape."""

from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.loading import Array

# The share of a line that has the grid's letters:
_GABLE = 0.2  # if it and the next make the grid a shape
_OWN_EDGE = 0.6  # if it stays the edge of a rectangle
# The share of a rectangle that has them; with less, the grid is a shape:
_FULL = 0.88
_FULL_WITHOUT_CORNERS = 0.97
_SIDES = ("top", "bottom", "left", "right")


class Extent(NamedTuple):
    """A rectangle of cells. Its bottom and right lie just beyond it."""

    top: int
    bottom: int
    left: int
    right: int

    @classmethod
    def around(cls, cells: Array) -> "Extent":
        rows, cols = np.nonzero(cells)
        return cls(int(rows.min()), int(rows.max()) + 1, int(cols.min()), int(cols.max()) + 1)

    @property
    def cells(self) -> tuple[slice, slice]:
        return slice(max(0, self.top), self.bottom), slice(max(0, self.left), self.right)

    def grown(self, side: str, by: int) -> "Extent":
        outwards = -1 if side in ("top", "left") else 1
        return self._replace(**{side: getattr(self, side) + outwards * by})

    def edge_shares(self, is_own: Array) -> dict[str, float]:
        """Return how much of each outer line is the grid's."""
        inside = is_own[self.cells]
        edges = (inside[0], inside[-1], inside[:, 0], inside[:, -1])
        return {side: edge.mean() for side, edge in zip(_SIDES, edges, strict=True)}


def grid_cells(is_own: Array, has_letter: Array, is_inked: Array, is_covered: Array) -> tuple[Array, bool]:
    """Return which cells are the grid's, legible or not, and whether they make a rectangle."""
    weights = np.where(is_own | is_covered, 1, (is_inked & ~has_letter) / 2)  # a scribble may be on a letter
    if extent := _rectangle(is_own, has_letter, weights):
        is_inside = np.zeros_like(is_own)
        is_inside[extent.cells] = True
        return is_inside, True
    neighbours = cv2.filter2D(is_own.astype(np.uint8), -1, np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]]))
    return is_own | (has_letter & (neighbours >= 2)) | (is_inked & (neighbours >= 3)), False


def _rectangle(is_own: Array, has_letter: Array, weights: Array) -> Extent | None:
    extent = _without_empty_edges(Extent.around(is_own), weights)
    core = np.maximum(weights, has_letter)[extent.cells]
    has_corners = core[np.ix_([0, -1], [0, -1])].sum() >= 3
    if (
        core.mean() < (_FULL if has_corners else _FULL_WITHOUT_CORNERS)
        or is_own[extent.cells].sum() < _FULL * is_own.sum()
    ):
        return None
    return None if any(_has_gable(extent, side, is_own) for side in _SIDES) else extent


def beside(cells: Array) -> Array:
    """Return the cells that touch these."""
    around: Array = (cv2.dilate(cells.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0) & ~cells
    return around


def _has_gable(extent: Extent, side: str, is_own: Array) -> bool:
    """Return whether two shorter lines of letters stand on this side. One alone may be a title."""
    shares = [extent.grown(side, by).edge_shares(is_own)[side] for by in (1, 2)]
    return min(shares) >= _GABLE and max(shares) < _OWN_EDGE


def _without_empty_edges(extent: Extent, weights: Array) -> Extent:
    while extent.bottom - extent.top > 2 and extent.right - extent.left > 2:
        shares = extent.edge_shares(weights)
        emptiest = min(shares, key=shares.__getitem__)
        if shares[emptiest] >= _OWN_EDGE:
            break
        extent = extent.grown(emptiest, -1)
    return extent
