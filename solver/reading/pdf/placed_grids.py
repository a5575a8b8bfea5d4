"""Finds the grids whose letters each have a place of their own, as in a table or a typeset puzzle."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

import numpy as np

from solver.cells import is_right_to_left
from solver.reading.gaps import split_when
from solver.reading.lines import Line
from solver.reading.pdf.table import LetterTable, table_of
from solver.reading.pdf.text_grid import SMALLEST, TextGrid
from solver.reading.pdf.words import Word, lines_of
from solver.reading.text.grid.checked import CheckedGrid, grid_of
from solver.reading.text.grid.damage import NEAR, DamagedGrid
from solver.reading.text.grid.rows import as_row
from solver.reading.text.grid.stand_in import stand_in

_REACH = 1.55  # of the usual step; a letter further off belongs to something else
_ROWS_AN_ERROR = 5  # if more than one row in so many ends early or late, the grid is a shape


def placed_grids(words: Sequence[Word]) -> list[TextGrid]:
    loose = sorted((word for word in words if word.is_loose), key=lambda word: word.size_class)
    clusters = [one for _, alike in groupby(loose, lambda word: word.size_class) for one in _clusters(list(alike))]
    grids, taken = list[TextGrid](), set[Word]()
    for cluster in sorted(clusters, key=len, reverse=True):
        is_in_another = 2 * len(taken.intersection(cluster)) >= len(cluster)  # the letters in a grid's second font
        if not is_in_another and (one := _text_grid(cluster, words)):
            grids.append(one)
            taken.update(one.words)
    return grids


def _clusters(letters: list[Word]) -> list[list[Word]]:
    """Return the letters in groups, within which each is a usual step from another."""
    lines = lines_of(letters)
    steps = [after.x - before.x for line in lines for before, after in pairwise(line)]
    if len(letters) < SMALLEST**2 or not steps:
        return []
    across = _REACH * median(steps)
    runs = [run for line in lines for run in split_when(line, lambda before, after: after.x - before.x > across)]
    groups = _stacked(runs, across / 3)
    return [[word for index in np.flatnonzero(groups == group) for word in runs[index]] for group in np.unique(groups)]


def _stacked(runs: list[list[Word]], slack: float) -> np.ndarray:
    """Return a group's number for each run. One that lies a usual step below another is in the same group."""
    left, right, y = np.array([(run[0].x, run[-1].x, run[0].y) for run in runs]).T
    overlap = (left[:, None] < right + slack) & (left < right[:, None] + slack)
    drop = np.where(overlap & (y > y[:, None]), y - y[:, None], np.inf)  # from each run to each one below it
    usual = np.median(np.repeat(drop.min(axis=1), [len(run) for run in runs]))
    groups = np.arange(len(runs))
    for upper, lower in np.argwhere(drop < _REACH * usual):
        groups[groups == groups[lower]] = groups[upper]
    return groups


def _text_grid(cluster: list[Word], words: Sequence[Word]) -> TextGrid | None:
    """Return the cluster's grid, with whatever other words stand in its cells; or None if it is no grid."""
    table = table_of(cluster, words)
    if not table or not _is_lettered(table):
        return None
    if is_right_to_left(table.texts.ravel()):
        table = table.part(np.s_[:, ::-1])
    found = _checked(table)
    if not found or not (found.error or found.grid.codes.shape == table.texts.shape):
        return None
    return TextGrid(found, [(x, y) for x, y in table.centres.reshape(-1, 2).round(1).tolist()], table.words)


def _is_lettered(table: LetterTable) -> bool:
    """Return whether the table is large and full enough for a grid. Digits must fill it, which rules out a sudoku."""
    cells, size = [text for text in table.texts.ravel() if text], table.texts.size
    if min(table.texts.shape) < SMALLEST or 4 * len(cells) < size or len(set(cells)) < 3:
        return False
    is_digits = len(cells) == size and all(len(text) == 1 and text.isdigit() for text in cells)
    return is_digits or 2 * sum(text[0].isalpha() for text in cells) > len(cells)


def _checked(table: LetterTable) -> CheckedGrid | None:
    """Return what the text reader makes of the table's rows.

    A shape that it refuses has other text within its outline. That is not damage, and the recogniser may read it.
    """
    cells = table.texts.tolist()
    if _has_mistyped_rows(table):
        cells = [row[: _last_filled(row) + 1] for row in cells]
    rows = [as_row(Line(number, "").with_fields(row)) for number, row in enumerate(cells, 1)]
    try:
        return grid_of(rows, None)
    except DamagedGrid as error:
        is_shape = sum(not row[0] for row in table.texts) > 1
        return None if is_shape else stand_in(error, rows)


def _last_filled(row: Sequence[str]) -> int:
    return max((index for index, text in enumerate(row) if text), default=0)


def _has_mistyped_rows(table: LetterTable) -> bool:
    """Return whether a few rows end a little early or late. Where neighbours do, the grid has a notch."""
    ends = list(map(_last_filled, table.texts.tolist()))
    usual = median(ends)
    odd = [index for index, end in enumerate(ends) if end != usual]
    if len(odd) > max(1, len(ends) // _ROWS_AN_ERROR) or any(abs(ends[index] - usual) > NEAR for index in odd):
        return False
    if any("" in table.texts[index, : ends[index]] for index in odd):  # a row with gaps is part of an outline
        return False
    return all(below - above > 1 for above, below in pairwise(odd))
