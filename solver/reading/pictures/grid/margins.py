"""Finds the lines around a grid that line up with it but are not its own: rulers, a title, a border."""

import numpy as np

from solver import dictionary
from solver.reading.pictures.grid.letters import SURE, Letters
from solver.reading.pictures.grid.likeness import boxes, distances
from solver.reading.pictures.loading import Array

_SHORTEST = 4  # letters in a line, for anything to be said about it
_SIDES = ((0, 0), (0, -1), (1, 0), (1, -1))  # axis and end
_COMPARED = 300  # about how many of the middle's glyphs a line is compared with
# Shares of the middle of the grid:
_FULL = 0.97  # with letters, for gaps in a line to be odd
_WELL_READ = 0.8  # that is sure, for the looks of a line to be judged
# Shares of a line:
_SOME_UNSURE = 0.2
_MOSTLY_UNSURE = 0.6
_NUMBERS = 0.4  # a ruler's other digits may be read as letters
_IN_ORDER = 0.75
_ONE_ORNAMENT = 0.8
_OUT_OF_STEP = 0.4
_FOREIGN = 0.6
_SMALLER, _LARGER = 0.8, 1.25  # how much a line's letters may differ in height from the others


def without_margins(letters: Letters, glyphs: Array) -> tuple[slice, slice]:
    """Return the rows and columns of the grid itself."""
    inside = np.arange(letters.cells.size).reshape(letters.cells.shape)
    while min(inside.shape) > _SHORTEST:
        for axis, end in _SIDES:
            if _is_margin(letters, glyphs, np.moveaxis(inside, axis, 0)[end], inside[1:-1, 1:-1].ravel()):
                inside = np.delete(inside, end, axis)
                break
        else:
            break
    (top, bottom), (left, right) = np.unravel_index([inside[0, 0], inside[-1, -1]], letters.cells.shape)
    return slice(top, bottom + 1), slice(left, right + 1)


def _is_margin(letters: Letters, glyphs: Array, line: Array, middle: Array) -> bool:
    """Return whether a line is unlike the middle of the grid. Both are given as flat indexes."""
    cells, confidence = letters.cells.ravel(), letters.confidence.ravel()
    words = "".join(cells[line]).lower().split()
    has_gaps = (cells[line] == " ").any() and (cells[middle] != " ").mean() > _FULL
    line, middle = (part[cells[part] != " "] for part in (line, middle))
    if len(line) < _SHORTEST or len(middle) < _SHORTEST:
        return len(line) == 0
    if _is_ruler(cells[line], cells[middle]) or _is_pattern(cells[line], cells[middle]):
        return True
    if has_gaps and _are_words(words):
        return True
    if (confidence[middle] >= SURE).mean() < _WELL_READ:
        return False
    every_glyph = glyphs.reshape(-1, *glyphs.shape[2:])
    own, others = every_glyph[line], every_glyph[middle[:: 1 + len(middle) // _COMPARED]]
    return _looks_different(own, others, has_gaps, unsure=(confidence[line] < SURE).mean())


def _are_words(texts: list[str]) -> bool:
    return len(texts) > 1 and min(map(len, texts)) > 2 and set(texts) <= set(dictionary.words())


def _looks_different(own: Array, others: Array, has_gaps: bool, unsure: float) -> bool:
    """Return whether a line's glyphs are spaced or shaped unlike the others. `unsure` is the share of its doubts."""
    if (has_gaps or unsure > _SOME_UNSURE) and _is_out_of_step(own, others):
        return True
    height = np.median(boxes(own)[:, 3]) / np.median(boxes(others)[:, 3])
    # A found word may be in another type too, but it is whole, legible and of the same size.
    is_odd = has_gaps or unsure > _MOSTLY_UNSURE or not _SMALLER < height < _LARGER
    return is_odd and _is_foreign(own, others)


def _is_ruler(line: Array, middle: Array) -> bool:
    """Return whether the line is numbers beside letters, or the alphabet in its order."""
    if np.strings.isdigit(line).mean() >= _NUMBERS and np.strings.isdigit(middle).mean() < 0.1:
        return True
    steps = np.diff([ord(cell[0]) for cell in line])
    return bool(len(line) > _SHORTEST and (steps == 1).mean() > _IN_ORDER)


def _is_pattern(line: Array, middle: Array) -> bool:
    """Return whether the line is one ornament over and over, read as a letter that is not common in the grid."""
    kinds, counts = np.unique(line, return_counts=True)
    is_repeated = counts.max() >= max(6, _ONE_ORNAMENT * len(line))
    return bool(is_repeated and (middle == kinds[counts.argmax()]).mean() < 0.15)


def _is_out_of_step(own: Array, others: Array) -> bool:
    """Return whether the glyphs stand anywhere in their cells, as a title's do, which keep their own spacing."""
    usual_limit = 2 + np.quantile(_offsets(others), 0.95, axis=0)
    return bool((_offsets(own) > usual_limit).any(axis=1).mean() > _OUT_OF_STEP)


def _offsets(glyphs: Array) -> Array:
    """Return how far across and down each glyph is from where these glyphs usually stand."""
    found = boxes(glyphs)
    middles = found[:, :2] + found[:, 2:] / 2
    offsets: Array = np.abs(middles - np.median(middles, axis=0))
    return offsets


def _is_foreign(own: Array, others: Array) -> bool:
    """Return whether most of these glyphs are further from the others than most of those are from each other."""
    apart = distances(np.concatenate([others, own]))
    np.fill_diagonal(apart, 1)
    nearest = apart[:, : len(others)].min(axis=1)
    usual_limit = max(0.4, 1.3 * np.quantile(nearest[: len(others)], 0.75))
    return bool((nearest[len(others) :] > usual_limit).mean() > _FOREIGN)
