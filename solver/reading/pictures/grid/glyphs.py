"""A cell's tile -> its glyph: the marks that are its letter, without frames and strays."""

from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.grid.tiles import LETTER
from solver.reading.pictures.loading import Array

# Shares of the ink in a usual letter:
_BLANK = 0.25  # a cell with no darker mark is empty
_MARK = 0.42  # what counts as a mark, of the cell's own darkest
_HAZE = 0.12  # what is taken for paper in a glyph
_GAIN = 320  # the value of a glyph's darkest ink, before it is clipped to 255
_SPECK_PIXELS = 6
# In heights of a letter:
_SMALLEST = 0.45  # a smaller mark is dirt
_TALL = 0.6  # a mark so tall is a letter by itself
_SHORTEST, _TALLEST = 0.55, 1.6  # a tidy letter
_FRAME = 1.4  # a mark that is larger both ways is a frame or a ring
_PAIR_GAP = 0.35  # between two letters that share a cell
# Shares of the cell's width and height, by which a middle may be off the cell's:
_CENTRAL = (0.36, 0.45)  # for a mark to be part of the letter
_CENTRED = (0.22, 0.25)  # for the letter to be tidy


class Glyphs(NamedTuple):
    """By row and column."""

    pixels: Array
    inked: Array  # whether the cell has a letter
    tidy: Array  # whether that is alone and centred


class _InkMarks(NamedTuple):
    """A tile's connected marks. The first is the paper."""

    left: Array
    top: Array
    width: Array
    height: Array
    area: Array


def cut_glyphs(tiles: Array, seen: tuple[Array, ...]) -> Glyphs:
    """Return every cell's glyph. The cells that were `seen` to hold letters show how dark those are."""
    usual = usual_darkness(tiles, seen)
    glyphs = Glyphs(np.zeros(tiles.shape, np.uint8), np.zeros(tiles.shape[:2], bool), np.zeros(tiles.shape[:2], bool))
    for cell in np.ndindex(tiles.shape[:2]):
        if found := _glyph(tiles[cell], usual):
            glyphs.pixels[cell], glyphs.tidy[cell] = found
            glyphs.inked[cell] = True
    return glyphs


def usual_darkness(tiles: Array, seen: tuple[Array, ...]) -> float:
    return float(np.median(tiles[seen].max(axis=(1, 2))))


def _glyph(tile: Array, usual: float) -> tuple[Array, bool] | None:
    """Return the tile's letter at full contrast, and whether it is tidy; or None if it has none."""
    height, width = tile.shape
    top, left = max(0, (height - LETTER) // 2), max(0, (width - LETTER) // 2)
    darkest = min(usual, float(tile[top : height - top, left : width - left].max()))  # a blot may outdo the letter
    if darkest <= _BLANK * usual:
        return None
    _, labels, stats, _ = cv2.connectedComponentsWithStats((tile > _MARK * darkest).astype(np.uint8))
    marks = _InkMarks(*stats.T)
    is_frame = np.minimum(marks.width, marks.height) > _FRAME * LETTER
    is_own = _own_marks(marks, is_frame, width, height)
    mask = is_own.astype(np.uint8).take(np.asarray(labels, np.int32))
    x, y, across, down = cv2.boundingRect(mask)
    if max(across, down) < _SMALLEST * LETTER:
        return None
    is_large = (np.minimum(marks.width, marks.height) > 0.2 * LETTER) & (marks.height > _SMALLEST * LETTER)
    has_strays = (is_large & ~is_own & ~is_frame)[1:].any()
    off_x, off_y = abs(x + across / 2 - width / 2), abs(y + down / 2 - height / 2)
    is_centred = off_x < _CENTRED[0] * width and off_y < _CENTRED[1] * height
    contrasted = cv2.addWeighted(tile, _GAIN / darkest, tile, 0, -_GAIN * _HAZE)
    glyph = contrasted * cv2.dilate(mask, np.ones((5, 5), np.uint8))
    return glyph, is_centred and not has_strays and _SHORTEST * LETTER < down < _TALLEST * LETTER


def _own_marks(marks: _InkMarks, is_frame: Array, width: int, height: int) -> Array:
    """Return which marks make up the cell's letter."""
    off_x, off_y = np.abs(marks.left + marks.width / 2 - width / 2), np.abs(marks.top + marks.height / 2 - height / 2)
    own: Array = (off_x < min(_CENTRAL[0] * width, 0.55 * LETTER)) & (off_y < min(_CENTRAL[1] * height, 0.85 * LETTER))
    own &= marks.area >= _SPECK_PIXELS
    own[0] = False
    if len(own) == 2 and own[1]:  # the usual case, a letter alone in its cell
        return own
    if (own & ~is_frame & (marks.height > _TALL * LETTER)).any():  # or else the frame may be all there is of it
        own &= ~is_frame
    own |= _pair(marks, width, height)
    own |= _pieces(marks, own, width)
    return own


def _pair(marks: _InkMarks, width: int, height: int) -> Array:
    """Return which marks are two letters that share the middle of the cell, such as CH."""
    right = marks.left + marks.width
    letters: Array = (marks.left > 0) & (right < width)
    letters &= (marks.height > _TALL * LETTER) & (marks.height < 1.35 * LETTER)
    letters &= np.abs(marks.top + marks.height / 2 - height / 2) < 0.3 * LETTER
    if letters.sum() == 2:
        start, stop = marks.left[letters].min(), right[letters].max()
        is_close = stop - start - marks.width[letters].sum() < _PAIR_GAP * LETTER
        if is_close and abs(start + stop - width) < LETTER / 2:
            return letters
    return np.zeros_like(letters)


def _pieces(marks: _InkMarks, own: Array, width: int) -> Array:
    """Return which marks broke off the letter's own at a hairline: level with them, and all but touching."""
    if not own.any() or own[1:].all():
        return own
    left, top, right, bottom = marks.left, marks.top, marks.left + marks.width, marks.top + marks.height
    is_level = (top >= top[own].min() - 2) & (bottom <= bottom[own].max() + 2)
    is_near = (left <= right[own].max() + 5) & (right >= left[own].min() - 5)
    pieces: Array = is_level & is_near & (left > 1) & (right < width - 1)
    return pieces
