"""A PDF page's placed words -> its grids, and the text around them.

A PDF has no lines, and a list beside a grid has a spacing of its own. So letters that stand alone are first gathered
into blocks by their places, and each block becomes the Lines of a table.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from solver import dictionary
from solver.cells import count_cells, is_letter, is_right_to_left
from solver.errors import PuzzleError
from solver.grid import Grid
from solver.reading.text.grid import exact_grid
from solver.reading.text.grid.numbering import counts_up
from solver.reading.text.lines import Line

_SMALLEST = 4  # rows and columns
_REACH = 1.55  # of the usual step; a letter further off belongs to something else


class Word(NamedTuple):
    """Characters with no gap between them, in the pixels of the drawn page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: str

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    def letters(self) -> list["Word"]:
        step = (self.right - self.left) / len(self.text)
        lefts = (self.left + index * step for index in range(len(self.text)))
        return [self._replace(text=text, left=x, right=x + step) for text, x in zip(self.text, lefts, strict=True)]


class PlacedGrid(NamedTuple):
    grid: Grid
    centres: list[tuple[float, float]]  # row by row
    words: list[Word]  # that it was made of


Table = list[list[list[Word]]]  # by row and column, what stands in the cell


def find_text_grids(words: Sequence[Word]) -> tuple[list[PlacedGrid], list[Word]]:
    """Return the grids in reading order, and the other text joined into phrases."""
    words = _with_solid_rows_apart(words)
    loose = sorted(filter(is_loose, words), key=_size_class)
    blocks = [block for _, alike in groupby(loose, _size_class) for block in _blocks(list(alike))]
    grids, taken = list[PlacedGrid](), set[Word]()
    for block in sorted(blocks, key=len, reverse=True):
        if 2 * len(taken.intersection(block)) < len(block):  # or else it is the letters in a grid's second font
            with suppress(PuzzleError):
                grids += _as_grid(block, words)
            taken = {word for placed in grids for word in placed.words}
    rest = [word for word in words if word not in taken and not taken.issuperset(word.letters())]
    tops = [placed.centres[0][1] for placed in grids]
    bands = [min(top for top in tops if abs(top - own) < 100) for own in tops]
    order = sorted(range(len(grids)), key=lambda index: (bands[index], grids[index].centres[0][0]))
    return [grids[index] for index in order], list(_phrases(rest))


def is_loose(word: Word) -> bool:
    """Return whether the word is a lone letter, or a number that may label a row. A bullet is neither."""
    return is_letter(word.text) and (count_cells(word.text) == 1 or (len(word.text) == 2 and word.text.isdigit()))


def _size_class(word: Word) -> int:
    return round(word.size / 2)


def _lines(words: Sequence[Word]) -> list[list[Word]]:
    """Return the words line by line, each from the left."""
    lines: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.y):
        if not lines or word.y - lines[-1][0].y > 0.3 * min(word.size, lines[-1][0].size):
            lines.append([])
        lines[-1].append(word)
    return [sorted(line, key=lambda word: word.x) for line in lines]


def _with_solid_rows_apart(words: Sequence[Word]) -> list[Word]:
    """Return the words with run-together rows, such as a stack of `QZHERONV`s, cut into their letters."""
    stacks = defaultdict[tuple[int, int, int], list[Word]](list)
    for word in words:
        if len(word.text) > _SMALLEST and word.text.isalpha():
            stacks[len(word.text), _size_class(word), round(word.left / word.size / 2)].append(word)
    tall = (stack for stack in stacks.values() if len(stack) > _SMALLEST and 2 * len(stack) > len(stack[0].text))
    rows = {
        row for stack in tall if 3 * sum(dictionary.is_wordlike(w.text) for w in stack) < len(stack) for row in stack
    }
    return [part for word in words for part in (word.letters() if word in rows else [word])]


def _blocks(letters: list[Word]) -> list[list[Word]]:
    """Return the letters in groups, within which each is a usual step from another."""
    lines = _lines(letters)
    if len(letters) < _SMALLEST**2 or not (steps := [b.x - a.x for line in lines for a, b in pairwise(line)]):
        return []
    across, runs = _REACH * median(steps), list[list[Word]]()
    for line in lines:
        cuts = [index for index, (a, b) in enumerate(pairwise(line), 1) if b.x - a.x > across]
        runs += [line[start:stop] for start, stop in pairwise([0, *cuts, len(line)])]
    left, right, y = np.array([(run[0].x, run[-1].x, run[0].y) for run in runs]).T
    overlap = (left[:, None] < right + across / 3) & (left < right[:, None] + across / 3)
    below = np.where(overlap & (y > y[:, None]), y - y[:, None], np.inf)
    nearest = np.repeat(below.min(axis=1), [len(run) for run in runs])
    groups = np.arange(len(runs))
    for upper, lower in np.argwhere(below < _REACH * np.median(nearest)):
        groups[groups == groups[lower]] = groups[upper]
    return [[word for index in np.flatnonzero(groups == group) for word in runs[index]] for group in np.unique(groups)]


def _as_grid(block: list[Word], words: Sequence[Word]) -> list[PlacedGrid]:
    """Return the block's grid, with whatever else stands in its cells; or nothing if it is none."""
    lines = _lines(block)
    width, alike = Counter(map(len, lines)).most_common(1)[0]
    if alike > 0.7 * len(lines):  # a rectangle, perhaps touched by a stray `A` or a page number
        full = [index for index, line in enumerate(lines) if 2 * len(line) > width]
        lines = lines[full[0] : full[-1] + 1]
    if min(len(lines), max(map(len, lines))) < _SMALLEST:
        return []
    xs = np.median([[word.x for word in line] for line in lines if len(line) == width], axis=0)
    if all(len(line) == width for line in lines):
        table, centres = [[[word] for word in line] for line in lines], [[(w.x, w.y) for w in line] for line in lines]
    else:
        table, centres = _in_columns(lines, words, float(np.median(np.diff(xs))) if width > 1 else 0)
    made_of = [word for row in table for cell in row for word in cell]
    texts = np.array([["".join(dict.fromkeys(word.text for word in cell)) for cell in row] for row in table], object)
    kept = _without_labels(texts)
    texts, places = texts[kept], np.array(centres)[kept].round(1)
    cells = [text for text in texts.ravel() if text]
    is_numbers = len(cells) == texts.size and all(len(text) == 1 and text.isdigit() for text in cells)  # no sudoku
    is_lettered = is_numbers or 2 * sum(text[0].isalpha() for text in cells) > len(cells)
    if min(texts.shape) < _SMALLEST or 4 * len(cells) < texts.size or not is_lettered or len(set(cells)) < 3:
        return []
    if is_right_to_left(cells):
        texts, places = texts[:, ::-1], places[:, ::-1]
    grid = exact_grid([Line(number, "\t".join(row)) for number, row in enumerate(texts, 1)])
    is_same = (grid.rows, grid.cols) == texts.shape
    return [PlacedGrid(grid, [(x, y) for x, y in places.reshape(-1, 2).tolist()], made_of)] if is_same else []


def _in_columns(
    lines: list[list[Word]], words: Sequence[Word], usual: float
) -> tuple[Table, list[list[tuple[float, float]]]]:
    """Return the cells of rows that differ in length: a shape, or a grid with labels or cells of several letters."""
    step = min(usual or np.inf, median(b.x - a.x for line in lines for a, b in pairwise(line)))
    xs = np.sort([word.x for line in lines for word in line])
    middles = [float(np.median(part)) for part in np.split(xs, np.flatnonzero(np.diff(xs) > 0.4 * step) + 1)]
    table: Table = [[[] for _ in middles] for _ in lines]
    for row, line in zip(table, lines, strict=True):
        level = (w for w in words if abs(w.y - line[0].y) < 0.3 * w.size and abs(w.size - line[0].size) < 0.2 * w.size)
        for word in sorted(level, key=lambda word: word.x):
            parts = word.letters() if word.right - word.left > 1.3 * step else [word]  # wide letters may touch
            is_inside = middles[0] - 0.7 * step < word.left and word.right < middles[-1] + 0.7 * step
            for part in parts if is_inside else ():
                row[int(np.abs(np.array(middles) - part.x).argmin())].append(part)
    return table, [[(x, line[0].y) for x in middles] for line in lines]


def _without_labels(texts: np.ndarray) -> tuple[slice, slice]:
    """Return the part of a table inside the edges that count up, as `1 2 3` or `A B C`."""

    def is_label(edge: np.ndarray) -> int:
        labels = [text for text in edge if text]
        is_numbered = len(labels) > 2 and counts_up(labels)
        return int(is_numbered or (counts_up(labels, may_be_letters=True) and (len(labels) > 7 or not edge[0])))

    rows, cols = texts.shape
    top, bottom, left, right = map(is_label, (texts[0], texts[-1], texts[:, 0], texts[:, -1]))
    return slice(top, rows - bottom), slice(left, cols - right)


def _phrases(words: Sequence[Word]) -> Iterator[Word]:
    """Yield the words joined where only a space parts them."""
    for line in _lines(words):
        cuts = [index for index, (a, b) in enumerate(pairwise(line), 1) if b.left - a.right > 0.75 * a.size]
        for part in (line[start:stop] for start, stop in pairwise([0, *cuts, len(line)])):
            texts = [word.text for word in part]
            yield part[0]._replace(text=" ".join(texts[:: -1 if is_right_to_left(texts) else 1]), right=part[-1].right)
