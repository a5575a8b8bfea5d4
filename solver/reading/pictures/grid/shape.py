"""Tells a shaped grid's letters from its outline, and from the drawings around it."""

import cv2
import numpy as np

from solver.reading.pictures.grid.glyphs import Glyphs, cut_glyphs, usual_darkness
from solver.reading.pictures.grid.tiles import LETTER
from solver.reading.pictures.loading import Array

_LINE = 2.5  # heights of a letter; a longer mark is drawn
_BROAD = 0.45  # heights of a letter
_INK = 0.4  # of a letter's darkness
_SHIFT = 3  # pixels by which a letter may be off its place
_ALIKE = 0.72  # the correlation with a letter of the grid, of one that touches the outline
_COMPARED = 150  # about how many of those it is compared with


def shape_glyphs(tiles: Array, seen: tuple[Array, ...]) -> tuple[Glyphs, Array]:
    """Return the glyphs without the drawing, and which cells are the shape's own. The lattice has `seen` most."""
    usual = usual_darkness(tiles, seen)
    glyphs = cut_glyphs(_without_drawing(tiles, _INK * usual), seen)
    own = np.zeros(glyphs.inked.shape, bool)
    own[seen] = glyphs.inked[seen]
    is_broad = glyphs.pixels.any(axis=2).sum(axis=2) > _BROAD * LETTER  # any piece of a line would pass for an I
    is_free = glyphs.tidy & is_broad & ~_reaches_border(glyphs.pixels)
    while (added := beside(own) & is_free).any():
        own |= added
    known = glyphs.pixels[own & glyphs.tidy & is_broad]
    for row, col in np.argwhere(beside(own) & (tiles.max(axis=(2, 3)) > _INK * usual)):
        letter = _touching_letter(tiles[row, col], known[:: 1 + len(known) // _COMPARED])
        if letter is not None:
            glyphs.pixels[row, col] = np.clip(letter * (255 / usual), 0, 255)
            own[row, col] = glyphs.inked[row, col] = glyphs.tidy[row, col] = True
    return glyphs, own


def beside(cells: Array) -> Array:
    """Return the cells that touch these."""
    around: Array = (cv2.dilate(cells.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0) & ~cells
    return around


def _without_drawing(tiles: Array, level: float) -> Array:
    rows, cols, height, width = tiles.shape
    ink = tiles.swapaxes(1, 2).reshape(rows * height, cols * width)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > level).astype(np.uint8))
    is_drawn = stats[:, 2:4].max(axis=1) > _LINE * LETTER
    is_drawn[0] = False  # the paper
    drawing = cv2.dilate(is_drawn[labels].astype(np.uint8), np.ones((3, 3), np.uint8))
    return np.where(drawing, 0, ink).reshape(rows, height, cols, width).swapaxes(1, 2)


def _reaches_border(glyphs: Array) -> Array:
    return np.asarray(glyphs[:, :, [0, -1]].any(axis=(2, 3)) | glyphs[:, :, :, [0, -1]].any(axis=(2, 3)))


def _touching_letter(tile: Array, known: Array) -> Array | None:
    """Return the letter that hangs on a line in this tile, if the middle looks like one of the `known` glyphs."""
    top, left = (max(0, (side - LETTER) // 2 - 2 * _SHIFT) for side in tile.shape)
    middle = np.s_[top : tile.shape[0] - top, left : tile.shape[1] - left]
    room = np.pad(tile[middle], _SHIFT)
    best, letter = _ALIKE, None
    for glyph in known:
        _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(room, glyph[middle], cv2.TM_CCOEFF_NORMED))
        if likeness > best:
            stencil = cv2.dilate((glyph > 0).astype(np.uint8), np.ones((3, 3), np.uint8))
            best, letter = likeness, tile * np.roll(stencil, (y - _SHIFT, x - _SHIFT), axis=(0, 1))
    return letter
