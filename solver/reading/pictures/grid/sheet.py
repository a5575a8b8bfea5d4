"""A lattice -> a Sheet: the glyphs of its cells, as far as the grid reaches."""

from typing import NamedTuple

import numpy as np

from solver.reading.pictures.grid.glyphs import cut_glyphs
from solver.reading.pictures.grid.lattice import Lattice
from solver.reading.pictures.grid.shape import beside, shape_glyphs
from solver.reading.pictures.grid.tiles import cut_tiles
from solver.reading.pictures.loading import Array

_MARGIN = 2  # cells looked at beyond the lattice
_SQUARISH = 0.7  # of a cell's shorter side to its longer
_STRADDLING = 0.45  # the ink at the sides of the cells, of that in their middles, in running text
_TITLE = 0.6  # the share of an outer line that is blemished, if it is a title or a word
# The share of a line that has tidy letters:
_GABLE = 0.2  # if it and the next make the grid a shape
_OPEN = 0.3  # if the grid may go on there
_OWN_EDGE = 0.6  # if it stays the edge of a rectangle
_MISSED_EDGE = 0.7  # if it is taken in, although the lattice did not reach it
# The share of a rectangle that has them; with less, the grid is a shape:
_FULL = 0.88
_FULL_WITHOUT_CORNERS = 0.97

_CellIndexes = tuple[Array, ...]  # some cells' rows, and their columns
_SIDES = ("top", "bottom", "left", "right")


class GlyphSheet(NamedTuple):
    """The grid's cells, by row and column."""

    glyphs: Array  # each cell's ink, with stray marks taken out
    inked: Array
    centres: Array  # in the picture
    untidy: float  # the share of cells whose ink is not one centred letter, those beside the grid included
    is_shaped: bool = False
    is_closed: bool = False  # no line of letters lies beside it


class _CellRange(NamedTuple):
    """A rectangle of cells. Its bottom and right lie just beyond it."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def cells(self) -> tuple[slice, slice]:
        return slice(max(0, self.top), self.bottom), slice(max(0, self.left), self.right)

    def grown(self, side: str, by: int) -> "_CellRange":
        outwards = -1 if side in ("top", "left") else 1
        return self._replace(**{side: getattr(self, side) + outwards * by})

    def edge_shares(self, tidy: Array) -> dict[str, float]:
        """Return how much of each outer line is tidy."""
        inside = tidy[self.cells]
        edges = (inside[0], inside[-1], inside[:, 0], inside[:, -1])
        return {side: edge.mean() for side, edge in zip(_SIDES, edges, strict=True)}


def cut_sheet(image: Array, lattice: Lattice) -> GlyphSheet | None:
    """Return the lattice's cells, or nothing if it was fitted to running text."""
    low, high = lattice.cells.min(axis=0) - _MARGIN, lattice.cells.max(axis=0) + _MARGIN + 1
    seen = tuple((lattice.cells - low).T[::-1])
    centres, tiles = cut_tiles(image, lattice, low, high)
    glyphs, inked, tidy = cut_glyphs(tiles, seen)
    own = _without_title(seen, inked & ~tidy)
    tidy[own] = inked[own]  # pencil marks on the lattice's own letters are forgiven
    extent = _rectangle(tidy, own)
    if _lacks_gutters(tiles[(extent or _hull(own)).cells]):
        return None
    if not extent:
        return _shaped_sheet(centres, tiles, seen)
    wider = extent.grown("left", 1).grown("right", 1)
    around = wider.grown("top", 1).grown("bottom", 1)
    return GlyphSheet(
        glyphs[extent.cells],
        inked[extent.cells],
        centres[extent.cells],
        untidy=float((inked & ~tidy)[wider.cells].mean()),
        is_closed=max(around.edge_shares(tidy).values()) < _OPEN,
    )


def _shaped_sheet(centres: Array, tiles: Array, seen: _CellIndexes) -> GlyphSheet | None:
    """Return a shape. It is less evidence than a rectangle, so no blemish in it or right beside it is forgiven."""
    (glyphs, inked, tidy), own = shape_glyphs(tiles, seen)
    if not own.any():
        return None
    cells = _hull(_without_title(np.nonzero(own), inked & ~tidy)).cells
    untidy = float((inked & ~tidy)[own | beside(own)].mean())
    return GlyphSheet(glyphs[cells], own[cells], centres[cells], untidy, is_shaped=True)


def sample_glyphs(image: Array, lattice: Lattice) -> Array:
    """Return the glyphs of five by five cells in the middle, which is enough to tell whether all are worth cutting."""
    middle = lattice.cells[np.abs(lattice.cells - lattice.cells.mean(axis=0)).sum(axis=1).argmin()]
    near = lattice.cells[np.abs(lattice.cells - middle).max(axis=1) <= 2]
    seen = tuple((near - middle + 2).T[::-1])
    _, tiles = cut_tiles(image, lattice, middle - 2, middle + 3)
    glyphs, inked, _ = cut_glyphs(tiles, seen)
    sample: Array = glyphs[seen][inked[seen]]
    return sample


def _lacks_gutters(tiles: Array) -> bool:
    """Return whether letters straddle the sides of narrow cells, as in running text. A grid has paper there."""
    height, width = tiles.shape[2:]
    if min(height, width) > _SQUARISH * max(height, width):  # such cells may have remains of rules there
        return False
    ink = tiles.mean(axis=(0, 1, 2 if width < height else 3))
    quarter = len(ink) // 4
    return bool(ink[[0, -1]].mean() > _STRADDLING * ink[quarter:-quarter].mean())


def _without_title(seen: _CellIndexes, blemished: Array) -> _CellIndexes:
    """Return the lattice's cells without an outer line that it grew into a title or a word."""
    kept = np.ones(len(seen[0]), bool)
    for indexes in seen:
        for on_edge in (indexes == indexes.min(), indexes == indexes.max()):
            if blemished[seen][on_edge].mean() >= _TITLE:
                kept &= ~on_edge
    return tuple(indexes[kept] for indexes in seen) if kept.any() else seen


def _hull(seen: _CellIndexes) -> _CellRange:
    rows, cols = seen
    return _CellRange(int(rows.min()), int(rows.max()) + 1, int(cols.min()), int(cols.max()) + 1)


def _rectangle(tidy: Array, seen: _CellIndexes) -> _CellRange | None:
    """Return the grid's extent if it is a full rectangle, or None if it is a shape."""
    extent = _without_empty_edges(_hull(seen), tidy)
    core = tidy[extent.cells]
    has_corners = core[np.ix_([0, -1], [0, -1])].sum() >= 3
    if core.mean() < (_FULL if has_corners else _FULL_WITHOUT_CORNERS) or core.sum() < _FULL * len(seen[0]):
        return None
    is_seen = np.zeros_like(tidy)
    is_seen[seen] = True
    if any(_has_gable(extent, side, is_seen) for side in _SIDES):
        return None
    for side in _SIDES * _MARGIN:  # the lattice misses an edge whose letters touch a frame
        wider = extent.grown(side, 1)
        is_inside = min(wider) >= 0 and wider.bottom <= tidy.shape[0] and wider.right <= tidy.shape[1]
        if is_inside and wider.edge_shares(tidy)[side] >= _MISSED_EDGE:
            extent = wider
    return extent


def _has_gable(extent: _CellRange, side: str, is_seen: Array) -> bool:
    """Return whether two shorter lines of letters stand on this side. One alone may be a title."""
    shares = [extent.grown(side, by).edge_shares(is_seen)[side] for by in (1, 2)]
    return min(shares) >= _GABLE and max(shares) < _OWN_EDGE


def _without_empty_edges(extent: _CellRange, tidy: Array) -> _CellRange:
    while extent.bottom - extent.top > 2 and extent.right - extent.left > 2:
        shares = extent.edge_shares(tidy)
        emptiest = min(shares, key=shares.__getitem__)
        if shares[emptiest] >= _OWN_EDGE:
            break
        extent = extent.grown(emptiest, -1)
    return extent
