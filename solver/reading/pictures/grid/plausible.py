"""Tells a puzzle from other things whose marks line up, so that no grid is ever invented."""

import re

import numpy as np

from solver import dictionary
from solver.reading.pictures.grid.lattice import FEWEST
from solver.reading.pictures.grid.letters import Letters

_SMALLEST = 4  # rows and columns; three lines of any text may line up


def is_puzzle(letters: Letters) -> bool:
    return min(letters.cells.shape) >= _SMALLEST and _is_legible(letters) and not _is_text(letters)


def _is_legible(letters: Letters) -> bool:
    """Rows of dots, boxes or noughts are no puzzle, and neither is what can only be guessed at."""
    cells = letters.cells[letters.cells != " "]
    kinds, counts = np.unique(cells, return_counts=True)
    if len(kinds) >= 5 and counts.max() <= 0.6 * len(cells):
        return letters.sure >= max(FEWEST, 0.75 * len(cells))
    # Some puzzles hide one word among its own letters. That is less evidence, so the reading must be clean.
    return bool((counts >= 3).sum() >= 3 and counts.max() <= 0.85 * len(cells) and letters.sure >= 0.93 * len(cells))


def _is_text(letters: Letters) -> bool:
    """Typewritten text has columns too, but also spaces between words, a ragged right edge, or whole words."""
    rows = ["".join(row).lower() for row in letters.cells]
    has_spaces = sum(bool(re.search(r"\S \S", row)) for row in rows) > 0.4 * len(rows)
    inked = letters.cells != " "
    is_ragged = inked[:, 0].mean() > 0.85 and inked[:, -1].mean() < 0.5
    words = {row.strip() for row in rows}.intersection(dictionary.words())
    return bool(has_spaces or is_ragged or 2 * len(words) > len(rows))
