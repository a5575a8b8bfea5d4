"""Finds the lines around a grid that line up with it but are not its own: rulers, a title, a border."""

import numpy as np

from solver import dictionary
from solver.reading.pictures.grid.letters import SURE, Letters
from solver.reading.pictures.grid.likeness import boxes, distances
from solver.reading.pictures.loading import Array

_SHORTEST = 4  # letters in a line, for anything to be said about it
_SIDES = ((0, 0), (0, -1), (1, 0), (1, -1))  # axis and end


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
    """Judge a line against the middle of the grid. Both are given as flat indexes."""
    cells, confidence = letters.cells.ravel(), letters.confidence.ravel()
    words = "".join(cells[line]).lower().split()
    has_gaps = (cells[line] == " ").any() and (cells[middle] != " ").mean() > 0.97
    line, middle = (part[cells[part] != " "] for part in (line, middle))
    if len(line) < _SHORTEST or len(middle) < _SHORTEST:
        return not len(line)
    if _is_ruler(cells[line], cells[middle]) or _is_pattern(cells[line], cells[middle]):
        return True
    if has_gaps and len(words) > 1 and min(map(len, words)) > 2 and set(words) <= set(dictionary.words()):
        return True
    if (confidence[middle] >= SURE).mean() < 0.8:
        return False
    own, others = (glyphs.reshape(-1, *glyphs.shape[2:])[part] for part in (line, middle[:: 1 + len(middle) // 300]))
    if (has_gaps or (confidence[line] < SURE).mean() > 0.2) and _is_out_of_step(own, others):
        return True
    height = np.median(boxes(own)[:, 3]) / np.median(boxes(others)[:, 3])
    # A found word may be in another type too, but it is whole, legible and of the same size.
    is_odd = has_gaps or (confidence[line] < SURE).mean() > 0.6 or not 0.8 < height < 1.25
    return bool(is_odd and _is_foreign(own, others))


def _is_ruler(line: Array, middle: Array) -> bool:
    """Numbers beside letters, or the alphabet in its order."""
    if np.strings.isdigit(line).mean() >= 0.4 and np.strings.isdigit(middle).mean() < 0.1:
        return True
    steps = np.diff([ord(cell[0]) for cell in line])
    return bool(len(line) > _SHORTEST and (steps == 1).mean() > 0.75)


def _is_pattern(line: Array, middle: Array) -> bool:
    """One ornament over and over, which is read as a letter that is not common in the grid."""
    kinds, counts = np.unique(line, return_counts=True)
    return bool(counts.max() >= max(6, 0.8 * len(line)) and (middle == kinds[counts.argmax()]).mean() < 0.15)


def _is_out_of_step(own: Array, others: Array) -> bool:
    """The letters of a title keep their own spacing, and so stand anywhere in the cells."""
    mine, theirs = (box[:, :2] + box[:, 2:] / 2 for box in (boxes(own), boxes(others)))
    mine, theirs = (np.abs(places - np.median(places, axis=0)) for places in (mine, theirs))
    return bool((mine > 2 + np.quantile(theirs, 0.95, axis=0)).any(axis=1).mean() > 0.4)


def _is_foreign(own: Array, others: Array) -> bool:
    """Are most of these glyphs further from the others than nearly all of those are from each other?"""
    apart = distances(np.concatenate([others, own]))
    np.fill_diagonal(apart, 1)
    nearest = apart[:, : len(others)].min(axis=1)
    return bool((nearest[len(others) :] > max(0.4, 1.3 * np.quantile(nearest[: len(others)], 0.75))).mean() > 0.6)
