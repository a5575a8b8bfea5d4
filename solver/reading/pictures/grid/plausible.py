"""Tells a puzzle from other things whose marks line up, so that no grid is ever invented."""

import re

import numpy as np

from solver import dictionary
from solver.reading.pictures.grid.lattice import FEWEST
from solver.reading.pictures.grid.letters import Letters
from solver.reading.pictures.grid.signs import BLANK
from solver.reading.pictures.loading import Array

_SMALLEST = 4  # rows and columns; three lines of any text may line up
# An ordinary grid has many kinds of letter, none of them most of it. Shares are of its letters.
_KINDS, _COMMONEST, _SURE = 5, 0.6, 0.75
# Some puzzles hide one word among its own letters. That is less evidence, so the reading must be cleaner.
_FEW_KINDS, _COMMONEST_OF_FEW, _SURE_OF_FEW = 3, 0.85, 0.93
# Shares of the rows, in typewritten text:
_WITH_SPACES = 0.4
_FLUSH_LEFT, _FLUSH_RIGHT = 0.85, 0.5
_ROWS_OF_SHAPE = 8  # fewer lines of text may grow evenly by chance


def is_puzzle(letters: Letters) -> bool:
    return min(letters.cells.shape) >= _SMALLEST and _is_legible(letters) and not _is_text(letters)


def _is_legible(letters: Letters) -> bool:
    """Return whether the letters are varied and mostly sure. Rows of dots, boxes or noughts are not."""
    cells = letters.cells[letters.cells != BLANK]
    kinds, counts = np.unique(cells, return_counts=True)
    if len(kinds) >= _KINDS and counts.max() <= _COMMONEST * len(cells):
        return letters.sure >= max(FEWEST, _SURE * len(cells))
    is_varied = (counts >= 3).sum() >= _FEW_KINDS and counts.max() <= _COMMONEST_OF_FEW * len(cells)
    return bool(is_varied and letters.sure >= _SURE_OF_FEW * len(cells))


def _is_text(letters: Letters) -> bool:
    """Return whether this is typewritten text, with spaces between words or columns, a ragged edge, or whole words."""
    rows = ["".join(row).lower() for row in letters.cells]
    has_spaces = sum(bool(re.search(r"\S \S", row)) for row in rows) > _WITH_SPACES * len(rows)
    inked = letters.cells != BLANK
    is_ragged = inked[:, 0].mean() > _FLUSH_LEFT and inked[:, -1].mean() < _FLUSH_RIGHT and not _is_smooth(inked)
    words = {row.strip() for row in rows}.intersection(dictionary.words())
    is_table = not inked.any(axis=0).all()
    return bool(has_spaces or is_table or is_ragged or 2 * len(words) > len(rows))


def _is_smooth(inked: Array) -> bool:
    """Return whether the rows turn at most once between widening and narrowing, as in a triangle or an L."""
    steps = np.sign(np.diff(inked.sum(axis=1)))
    return len(inked) >= _ROWS_OF_SHAPE and int(np.count_nonzero(np.diff(steps[steps != 0]))) <= 1
