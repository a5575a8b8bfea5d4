"""A file's lines -> rows, for those lines that only the others can settle: rules, comments and the tips of shapes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import filterfalse, pairwise

from solver.cells import EMPTY
from solver.reading.lines import Line, has_letters
from solver.reading.text.grid.rows import SOLID, SPACED, Row, as_row

_SPARSE = re.compile(r"(?:(?:\w| ) )*+(?:\w| )?")  # a letter or a space in every other place
_WIDEST_SPARSE = 100  # cells; the blank rows of wider answers would cost far more than their file's size


def candidate_rows(lines: Sequence[Line]) -> tuple[list[Row], list[Line]]:
    """Return a row for every line that is neither a comment nor a rule, and then those other lines."""
    rows = _like_neighbours(_with_empty_rows([as_row(line) for line in lines]))
    blanks = _blank_marks(rows)
    kept, others, gap = [], [], 0
    for row in rows:
        gap += row.line.gap
        marks = blanks.get(row.shape, ())
        if row.line.is_comment and "#" not in marks:
            others.append(row.line)
        elif row.beside or has_letters(row.text) or set(row.cells) <= {".", *marks}:
            kept.append(row if gap == row.line.gap else row._replace(line=row.line._replace(gap=gap)))
            gap = 0
        else:  # a rule, which parts the rows as a blank line does
            others.append(row.line)
            gap += 1
    return kept, others


def _with_empty_rows(rows: list[Row]) -> list[Row]:
    """Return the rows with the blank lines that are rows too, as in answers that show no filler."""
    if all(row.line.gap for row in rows[1:]):
        return rows
    filled = rows[:1]
    for above, below in pairwise(rows):
        line = below.line
        if 0 < line.gap < len(line.text) / 2 < _WIDEST_SPARSE and _are_sparse_rows(above.line.text, line.text):
            blanks = (Line(number, " " * len(line.text)) for number in range(line.number - line.gap, line.number))
            filled += [Row(blank, SPACED, "") for blank in blanks]
            below = below._replace(line=line._replace(gap=0))
        filled.append(below)
    return filled


def _are_sparse_rows(above: str, below: str) -> bool:
    """Return whether two lines of one length are mostly spaces, with lone letters."""
    if len(above) != len(below) or not all(_SPARSE.fullmatch(text) for text in (above, below)):
        return False
    return above.count(" ") + below.count(" ") > 1.5 * len(above)


def _blank_marks(rows: Sequence[Row]) -> dict[tuple[str, int], set[str]]:
    """Return what the rows of each shape use for a blank cell. Beside `-A-`, the line `---` is a row and no rule."""
    marks = defaultdict[tuple[str, int], set[str]](set)
    starts = defaultdict[tuple[str, int], set[int]](set)
    for row in rows:
        initials = row.initials
        if not initials.isalnum() and not row.line.is_comment and has_letters(initials):
            shape = row.shape
            marks[shape].update(filterfalse(str.isalnum, initials))
            starts[shape].add(len(initials.lstrip()))
    for shape, found in marks.items():
        # Empty cells that only frame a spreadsheet's grid start every row alike, where those of a shape do not.
        if len(starts[shape]) == 1:
            found.discard(EMPTY)
    return marks


def _like_neighbours(rows: list[Row]) -> list[Row]:
    """Read each unclear row in the way of a row that touches it. This goes down the file, and then up."""
    downwards = range(len(rows))
    for order in (downwards, downwards[::-1]):
        for before, index in pairwise(order):
            like = rows[before]
            if (like.style == SPACED or like.beside) and not rows[max(before, index)].line.gap:
                rows[index] = _read_like(rows[index], like)
    return rows


def _read_like(row: Row, like: Row) -> Row:
    is_tip_of_shape = row.shape == (SOLID, 1) and " " in (row.line.text[0], row.line.text[-1]) and like.style == SPACED
    if is_tip_of_shape:
        return row._replace(style=SPACED)
    has_two_candidates = any(len(other.text) == row.width for other in row.beside)  # as in `CATS  OXEN`
    if row.shape == like.shape and has_two_candidates:
        return as_row(row.line, like)
    return row
