"""Finds the lines around a grid that line up with it but are not its own: rulers, a title, a border."""

import numpy as np

from solver import dictionary
from solver.reading.pictures.grid.extent import Extent
from solver.reading.pictures.grid.signs import BLANK
from solver.reading.pictures.loading import Array

_SHORTEST = 4  # letters in a line, for anything to be said about it
_SIDES = ((0, 0), (0, -1), (1, 0), (1, -1))  # axis and end
_FULL = 0.97  # the share of the grid's middle that has letters, for gaps in a line to be odd
# Shares of a line:
_NUMBERS = 0.4  # a ruler's other digits may be read as letters
_IN_ORDER = 0.75
_ONE_ORNAMENT = 0.8


def without_margins(letters: Array) -> tuple[slice, slice]:
    """Return the rows and columns of the grid itself."""
    cells = letters.ravel()
    inside = np.arange(cells.size).reshape(letters.shape)
    if (letters != BLANK).any():
        inside = inside[Extent.around(letters != BLANK).cells]
    while min(inside.shape) >= _SHORTEST:
        for axis, end in _SIDES:
            if _is_margin(cells[np.moveaxis(inside, axis, 0)[end]], cells[inside[1:-1, 1:-1]]):
                inside = np.delete(inside, end, axis)
                break
        else:
            break
    (top, bottom), (left, right) = np.unravel_index([inside[0, 0], inside[-1, -1]], letters.shape)
    return slice(top, bottom + 1), slice(left, right + 1)


def _is_margin(line: Array, middle: Array) -> bool:
    """Return whether a line is unlike the middle of the grid."""
    has_gaps = (line == BLANK).any() and (middle != BLANK).mean() > _FULL
    if has_gaps and _are_words("".join(line).lower().split()):
        return True
    line, middle = line[line != BLANK], middle[middle != BLANK]
    if len(line) < _SHORTEST or len(middle) < _SHORTEST:
        return len(line) == 0
    return _is_ruler(line, middle) or _is_pattern(line, middle)


def _are_words(texts: list[str]) -> bool:
    return len(texts) > 1 and min(map(len, texts)) > 2 and set(texts) <= set(dictionary.words())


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
