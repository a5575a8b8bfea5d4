"""Lets the network follow a lattice to the ends of its grid. Blobs show only the letters that no pen has touched."""

from typing import NamedTuple

import cv2
import numpy as np

from solver import limits
from solver.reading.pictures.grid.lattice import FEWEST, Lattice
from solver.reading.pictures.grid.lens import Lens
from solver.reading.pictures.grid.letters import Kind
from solver.reading.pictures.grid.signs import BLANK, SIGNS
from solver.reading.pictures.loading import Array

_CERTAIN = 0.998
_CLOSER = 0.88  # of the cell that a first look takes in
# In sizes of a letter:
_MOVED = 0.12  # a cell is looked at again if the lattice has since moved it so far
_OFF_CENTRE = 0.3  # how far a grid's letter may stand from its place
_WIDEST = 1.35  # a letter, or one that comes closer to the next is part of a word or a number
_CLEAR_GAP = 0.42  # between any two letters that stand far apart
_OTHER_SIZE = 1.22  # times larger or smaller than the grid's letters
# What was seen in a cell: where it was looked at, where its letter stands, and what the network says of it.
_SIGHT = np.dtype(
    [("centre", float, 2), ("point", float, 2), ("signs", float, len(SIGNS)), ("scale", float), ("gap", float)]
)
_Sights = dict[tuple[int, ...], np.void]  # by column and row


class Survey(NamedTuple):
    """By row and column, with a line of cells to spare on each side."""

    centres: Array
    signs: Array
    offsets: Array  # of each letter along its row, in cells
    has_letter: Array
    is_own: Array  # that letter is in step with the grid, and joined to it


def surveyed(lens: Lens, lattice: Lattice, kind: Kind) -> Survey | None:
    """Look at the cells around the lattice, take in those with a letter in step, and repeat while there are such."""
    sights: _Sights = {}
    while FEWEST <= len(lattice.cells) <= limits.PICTURE_CELLS.most and np.ptp(lattice.cells, axis=0).all():
        low, high = lattice.cells.min(axis=0) - 1, lattice.cells.max(axis=0) + 2
        cells, count = np.stack(np.meshgrid(*map(np.arange, low, high)), axis=-1), len(sights)
        seen = _seen_in(cells.reshape(-1, 2), lens, lattice, sights).reshape(cells.shape[:2])
        is_member = np.zeros(seen.shape, bool)
        is_member[tuple((lattice.cells - low).T[::-1])] = True
        centres, has_letter = lattice.pixels(cells), kind.has_letter(seen["signs"])
        offsets = (seen["point"] - centres) @ np.linalg.pinv(lattice.steps)
        is_own = _joined(has_letter & _in_step(seen, offsets, lattice, is_member), is_member)
        if len(sights) == count:
            signs = _with_closer_look(seen["signs"], cells, lens, lattice, kind)
            return Survey(centres, signs, offsets[..., 0], has_letter, is_own) if is_own.any() else None
        lattice = Lattice(cells[is_own], seen["point"][is_own], lattice.letter_size)
    return None


def _seen_in(cells: Array, lens: Lens, lattice: Lattice, sights: _Sights) -> Array:
    """Return a sight of each cell. Those that are new or have moved are looked at, and added to the `sights`."""
    names, unseen = list(map(tuple, cells.tolist())), np.full((), np.inf, _SIGHT)
    known, centres = np.array([sights.get(name, unseen) for name in names], _SIGHT), lattice.pixels(cells)
    is_stale = np.hypot(*(centres - known["centre"]).T) > _MOVED * lattice.letter_size
    if is_stale.any():
        centres, axes = centres[is_stale], lattice.axes(cells[is_stale])
        seen = lens.look(centres, axes)
        points = centres + np.einsum("ca,cap->cp", seen.offsets, axes)
        known[is_stale] = np.rec.fromarrays([centres, points, seen.signs, seen.scales, seen.gaps], _SIGHT)
    sights.update(zip(names, known, strict=True))
    return known


def _with_closer_look(signs: Array, cells: Array, lens: Lens, lattice: Lattice, kind: Kind) -> Array:
    """Return the signs, those that are not certain as the mean of two looks. A stroke seldom deceives both alike."""
    is_open = (kind.chances(signs).max(axis=-1) < _CERTAIN) & ~kind.is_likely(BLANK, signs)
    if is_open.any():
        closer = lens.look(lattice.pixels(cells[is_open]), _CLOSER * lattice.axes(cells[is_open]))
        signs[is_open] = np.sqrt(signs[is_open] * closer.signs)
    return signs


def _in_step(seen: Array, offsets: Array, lattice: Lattice, is_member: Array) -> Array:
    """Return which cells have print that is placed, sized and spaced like the lattice's own."""
    is_centred = np.abs(offsets * np.hypot(*lattice.steps.T)).max(axis=-1) < _OFF_CENTRE * lattice.letter_size
    is_sized = np.abs(np.log(seen["scale"] / np.median(seen["scale"][is_member]))) < np.log(_OTHER_SIZE)
    is_spaced = seen["gap"] > min(_CLEAR_GAP, lattice.spacing - _WIDEST)
    in_step: Array = is_centred & is_sized & is_spaced
    return in_step


def _joined(cells: Array, start: Array) -> Array:
    """Return those of the cells that can be reached from the start."""
    patches = cv2.connectedComponents(cells.astype(np.uint8))[1]
    joined: Array = cells & np.isin(patches, patches[cells & start])
    return joined
