"""Finds the grids that were typed as lines of text, such as `QZHERONV` or `Q,Z,H,E`, and reads them as text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from solver import dictionary
from solver.grid import Grid
from solver.reading.gaps import chained, split_when
from solver.reading.lines import Line
from solver.reading.pdf.text_grid import SMALLEST, TextGrid
from solver.reading.pdf.words import Word, as_one, phrases_of
from solver.reading.text.fields import DELIMITERS
from solver.reading.text.grid import find_grids
from solver.reading.text.grid.checked import CheckedGrid
from solver.reading.text.grid.damage import DamagedGrid, NoGrid
from solver.reading.text.grid.rows import SOLID, Row, as_row
from solver.reading.text.grid.shape import witness
from solver.reading.text.grid.size import numbers_in

_REACH = 1.55  # of the usual step between lines; one further down belongs to something else
_FEWEST_SOLID = 5  # rows and columns; fewer run-together ones line up by chance
_FEWEST_UNKNOWN = 6  # rows of a damaged grid, in a script where the dictionary cannot tell them from words


class _TypedRow(NamedTuple):
    """A piece of text that may be a row."""

    whole: Word
    parts: list[Word]  # with the row's number, if it has one
    row: Row


def typed_grids(words: Sequence[Word]) -> list[TextGrid]:
    clues = {word.text for word in words if len(word.text) >= SMALLEST}
    return [one for stack in _stacks(words) if _may_hold_grid(stack, clues) for one in _grids_in(stack, clues)]


def _pieces(words: Sequence[Word]) -> Iterator[_TypedRow]:
    """Yield each phrase that may be one row, and each long word of the other phrases."""
    for phrase in phrases_of(words):
        is_numbered = len(phrase) > 1 and phrase[0].text.rstrip(".):").isdigit()
        label, text = (phrase[:1], phrase[1:]) if is_numbered else ([], phrase)
        for parts in [text] if _is_one_row(text) else [[word] for word in text]:
            whole = as_one(parts)
            if len(whole.text) >= SMALLEST and not numbers_in(whole.text):  # on a page, `2024` is no size line
                yield _TypedRow(whole, label + parts, as_row(Line(0, whole.text)))


def _is_one_row(phrase: list[Word]) -> bool:
    """Return whether a phrase has delimited cells, or is a run-together row with a space in it."""
    text = as_one(phrase).text
    if any(mark in text for mark in DELIMITERS):
        return as_row(Line(0, text)).style != SOLID
    if len(phrase) != 2 or not all(word.text.isascii() and word.text.isalpha() for word in phrase):
        return False
    return not any(len(word.text) >= SMALLEST and dictionary.is_wordlike(word.text) for word in phrase)


def _stacks(words: Sequence[Word]) -> Iterator[list[_TypedRow]]:
    """Yield the runs of pieces that start below one another, in the same type and a usual step apart."""
    for column in chained(_pieces(words), _goes_under):
        if len(column) >= SMALLEST:
            yield from _split_at_gaps(column)


def _goes_under(column: list[_TypedRow], piece: _TypedRow) -> bool:
    """Return whether the piece is in the column's type, and starts within an em of the piece above."""
    above, word = column[-1].whole, piece.whole
    return abs(above.left - word.left) < word.size and above.size_class == word.size_class


def _split_at_gaps(column: list[_TypedRow]) -> list[list[_TypedRow]]:
    reach = _REACH * median(below.whole.y - above.whole.y for above, below in pairwise(column))
    return split_when(column, lambda above, below: below.whole.y - above.whole.y > reach)


def _may_hold_grid(stack: list[_TypedRow], clues: set[str]) -> bool:
    """Return whether several pieces are alike and no words. This spares the text reader nearly all lists and prose."""
    shape, count = Counter(piece.row.shape for piece in stack).most_common(1)[0]
    return count >= SMALLEST - 1 and not _are_words([piece.row for piece in stack if piece.row.shape == shape], clues)


def _are_words(rows: list[Row], clues: set[str]) -> bool:
    """Return whether run-together rows look like words, and hold hardly any of the page's other words."""
    texts = [row.text for row in rows]
    if rows[0].style != SOLID or not dictionary.could_be_words(texts):
        return False
    if len(rows) < SMALLEST:
        return True
    across = " ".join(texts).lower()  # words hold shorter words this way too, so these do not count
    return not witness(rows).holds_several(clue for clue in clues if clue.lower() not in across)


def _grids_in(stack: list[_TypedRow], clues: set[str]) -> Iterator[TextGrid]:
    try:
        grids = find_grids([Line(index, piece.whole.text) for index, piece in enumerate(stack, 1)]).grids
    except (NoGrid, DamagedGrid):  # no rectangle at all, not even a damaged one
        return
    for found in grids:
        if not _is_large(found) or _are_words(found.block, clues):
            continue
        pieces = [stack[row.line.number - 1] for row in found.block]
        centres = [centre for piece in pieces for centre in _centres(piece.whole, found.grid)]
        yield TextGrid(found, centres, [word for piece in pieces for word in piece.parts], _beside(pieces))


def _is_large(found: CheckedGrid) -> bool:
    """Return whether the rows are too many to be anything else. A page has no other sign of where its grid is."""
    grid, block = found.grid, found.block
    if block[0].style != SOLID:
        return min(grid.rows, grid.cols) >= SMALLEST
    is_unknown_script = not any(row.text.isascii() for row in block)
    fewest = _FEWEST_UNKNOWN if found.error and is_unknown_script else _FEWEST_SOLID
    is_large = grid.rows >= fewest and grid.cols >= _FEWEST_SOLID and 2 * grid.rows > grid.cols
    is_lettered = 2 * sum(cell.isalpha() for row in block for cell in row.initials) > grid.rows * grid.cols
    return is_large and is_lettered


def _centres(row: Word, grid: Grid) -> list[tuple[float, float]]:
    """Return about where the cells of a typed row are."""
    xs = np.linspace(row.left, row.right, 2 * grid.cols + 1)[1::2].round(1).tolist()
    if grid.is_right_to_left:
        xs.reverse()
    return [(x, round(row.y, 1)) for x in xs]


def _beside(pieces: list[_TypedRow]) -> list[Word]:
    """Return the texts that are typed on the rows' own lines, as a column to their right."""
    edge = max(piece.whole.right for piece in pieces)
    words = []
    for whole, _, row in pieces:
        if text := ", ".join(other.text for other in row.beside):
            words.append(whole._replace(text=text, left=edge, right=edge + len(text) * whole.size / 2))
    return words
