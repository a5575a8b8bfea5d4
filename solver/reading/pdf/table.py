"""A cluster of loose letters -> the table that they stand in, by their places alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from solver.reading.pdf.text_grid import SMALLEST
from solver.reading.pdf.words import LEVEL, Word, lines_of
from solver.reading.text.grid.numbering import counts_up

_RECTANGLE = 0.7  # the share of lines with equally many letters, beyond which a cluster is no shape
_SAME_TYPE = 0.2  # by how much the sizes of a row's words may differ
_OTHER_TYPE = 2  # how many times smaller or larger a letter in an empty cell may be, such as an M shrunk to fit
# In steps from one column to the next:
_IN_COLUMN = 0.3  # how far a letter may stand from the middle of its column
_NEW_COLUMN = 0.4  # the gap between the middles of two letters that are in different columns
_MARGIN = 0.7  # how far a word may reach beyond the outer columns
_WIDEST_CELL = 1.3  # a wider word is several letters that touch

_CellWords = list[Word]


class LetterTable(NamedTuple):
    texts: np.ndarray  # by row and column; "" for an empty cell
    centres: np.ndarray  # by row and column, x and y
    words: list[Word]  # that it was made of, its labels included

    def part(self, index: Any) -> "LetterTable":
        return LetterTable(self.texts[index], self.centres[index], self.words)


def table_of(cluster: list[Word], words: Sequence[Word]) -> LetterTable | None:
    """Return the cluster as a table, without its labels. Other `words` of the page that lie in its cells join it."""
    lines = _without_strays(lines_of(cluster))
    if min(len(lines), max(map(len, lines))) < SMALLEST:
        return None
    if len(set(map(len, lines))) == 1:
        table = _as_they_stand(lines)
    elif _is_rectangle(lines) and not _lines_up(_full_lines(lines)):
        table = _as_they_stand(_typed_rows(lines, words))
    else:
        table = _in_columns(lines, words)
    return table.part(_inside_labels(table.texts))


def _full_lines(lines: list[list[Word]]) -> list[list[Word]]:
    """Return the lines that have the commonest number of letters."""
    width = Counter(map(len, lines)).most_common(1)[0][0]
    return [line for line in lines if len(line) == width]


def _is_rectangle(lines: list[list[Word]]) -> bool:
    full = _full_lines(lines)
    return len(full[0]) > 1 and len(full) > _RECTANGLE * len(lines)


def _without_strays(lines: list[list[Word]]) -> list[list[Word]]:
    """Return the lines without a stray `A` or a page number that touches a rectangle from above or below."""
    if not _is_rectangle(lines):
        return lines
    width = len(_full_lines(lines)[0])
    rows = [index for index, line in enumerate(lines) if 2 * len(line) > width]
    return lines[rows[0] : rows[-1] + 1]


def _lines_up(lines: list[list[Word]]) -> bool:
    """Return whether lines of equally many letters have columns. Those typed in a proportional font do not."""
    xs = np.array([[word.x for word in line] for line in lines])
    return bool(np.abs(xs - np.median(xs, axis=0)).max() < _IN_COLUMN * _step(lines))


def _step(lines: list[list[Word]]) -> float:
    """Return the distance from one column to the next."""
    step = median(after.x - before.x for line in lines for before, after in pairwise(line))
    columns = np.median([[word.x for word in line] for line in _full_lines(lines)], axis=0)
    return min(step, float(np.median(np.diff(columns)))) if len(columns) > 1 else step


def _row_words(line: list[Word], words: Sequence[Word], left: float, right: float) -> list[Word]:
    """Return the words on this line and in its type, between two edges, from the left."""
    model = line[0]
    level = [word for word in words if abs(word.y - model.y) < LEVEL * word.size]
    alike = [word for word in level if abs(word.size - model.size) < _SAME_TYPE * word.size]
    return sorted((word for word in alike if left < word.left and word.right < right), key=lambda word: word.x)


def _typed_rows(lines: list[list[Word]], words: Sequence[Word]) -> list[list[Word]]:
    """Return the lines with the cells that are not loose letters, such as `IJ`."""
    margin = _MARGIN * _step(lines)
    left, right = min(line[0].x for line in lines), max(line[-1].x for line in lines)
    return [_row_words(line, words, left - margin, right + margin) or line for line in lines]


def _as_they_stand(rows: list[list[Word]]) -> LetterTable:
    """Return a table with each word in the next cell of its row."""
    texts = np.full((len(rows), max(map(len, rows))), "", object)
    centres = np.zeros((*texts.shape, 2))
    for index, row in enumerate(rows):
        texts[index, : len(row)] = [word.text for word in row]
        centres[index] = row[-1].x, row[-1].y
        centres[index, : len(row)] = [(word.x, word.y) for word in row]
    return LetterTable(texts, centres, [word for row in rows for word in row])


def _in_columns(lines: list[list[Word]], words: Sequence[Word]) -> LetterTable:
    """Return the table of lines that differ in length: a shape, or a grid with labels, holes or long cells."""
    step = _step(lines)
    middles = _middles(lines, step)
    texts, taken = np.full((len(lines), len(middles)), "", object), []
    for index, line in enumerate(lines):
        row = _row_words(line, words, middles[0] - _MARGIN * step, middles[-1] + _MARGIN * step)
        cells = _cells(row, middles, step)
        if not all(cells):
            row += _fill_holes(cells, middles, step, line[0], words)
        texts[index] = ["".join(dict.fromkeys(word.text for word in cell)) for cell in cells]  # bold may be overprinted
        taken += row
    return LetterTable(texts, np.array([[(x, line[0].y) for x in middles] for line in lines]), taken)


def _middles(lines: list[list[Word]], step: float) -> np.ndarray:
    """Return the middle of each column. Beside a rectangle, a stray letter or number that is out of step makes none."""
    xs = np.sort([word.x for line in lines for word in line])
    columns = np.split(xs, np.flatnonzero(np.diff(xs) > _NEW_COLUMN * step) + 1)
    if _is_rectangle(lines) and len(columns) > SMALLEST:
        for end, inner in ((0, 1), (-1, -2)):
            gap = abs(np.median(columns[end]) - np.median(columns[inner]))
            if 2 * len(columns[end]) < len(lines) and abs(gap - step) > _IN_COLUMN * step:
                del columns[end]
    return np.array([np.median(column) for column in columns])


def _cells(row: list[Word], middles: np.ndarray, step: float) -> list[_CellWords]:
    cells: list[_CellWords] = [[] for _ in middles]
    for word in row:
        for part in word.letters() if word.right - word.left > _WIDEST_CELL * step else [word]:
            cells[int(np.abs(middles - part.x).argmin())].append(part)
    return cells


def _fill_holes(
    cells: list[_CellWords], middles: np.ndarray, step: float, model: Word, words: Sequence[Word]
) -> list[Word]:
    """Put into each empty cell the letter that stands there in another size of type, and return those letters."""
    added = []
    for word in words:
        is_level = abs(word.y - model.y) < LEVEL * max(word.size, model.size)
        if is_level and 1 / _OTHER_TYPE < word.size / model.size < _OTHER_TYPE:
            column = int(np.abs(middles - word.x).argmin())
            if not cells[column] and word.is_loose and abs(middles[column] - word.x) < _IN_COLUMN * step:
                cells[column].append(word)
                added.append(word)
    return added


def _inside_labels(texts: np.ndarray) -> tuple[slice, slice]:
    """Return the part of a table inside the edges that count up."""
    rows, cols = texts.shape
    return (
        slice(1 if _is_labels(texts[0]) else 0, rows - 1 if _is_labels(texts[-1]) else rows),
        slice(1 if _is_labels(texts[:, 0]) else 0, cols - 1 if _is_labels(texts[:, -1]) else cols),
    )


def _is_labels(edge: np.ndarray) -> bool:
    """Return whether an edge is `1 2 3`, or is `A B C` and either long or next to an empty corner."""
    labels = [text for text in edge if text]
    return counts_up(labels, may_be_letters=len(labels) > 7 or not edge[0])
