"""A block of rows -> their cells in columns. Rows that fit no shape stay as they are, for `damage` to refuse."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import gcd

from solver import limits
from solver.cells import EMPTY, each_cell, packed
from solver.grid import Grid
from solver.reading.evidence import Evidence
from solver.reading.lines import casing
from solver.reading.text.grid.rows import OUTSIDE, SOLID, SPACED, Beside, Row, as_typed
from solver.reading.text.grid.size import Size

Rows = list[Row]  # rows that follow one another, and may be a grid


def style_of(block: Rows) -> str:
    """Return the style that most of the rows have."""
    return Counter(row.style for row in block).most_common(1)[0][0]


def width_of(block: Rows) -> int:
    """Return the width that most of the rows have."""
    return Counter(row.width for row in block).most_common(1)[0][0]


def in_columns(block: Rows, size: Size | None) -> Rows:
    """Return the rows with a shape's empty cells put in, and without the empty columns around a table."""
    style = style_of(block)
    if style == SOLID:  # among such rows, the spaces of `A B` are cells
        block = [row if row.style == SOLID else as_typed(row) for row in block]
    if any(row.style != style for row in block):
        return block
    if size and all(row.width == size.cols for row in block):
        return block
    return _as_drawn(block, size) if style in (SOLID, SPACED) else _without_frame(block)


def shape_drawn_with_spaces(paragraph: Rows) -> Rows | None:
    """Return the shape that the lines draw with spaces, if any: an outline that wanders, or holes in a rectangle."""
    texts = [row.line.text.rstrip() for row in paragraph]
    if len(texts) < 3 or not re.fullmatch(r"[\w ]+", "".join(texts)):
        return None
    indents = [indent for indent, _ in groupby(len(text) - len(text.lstrip()) for text in texts)]
    wanders = len(indents) > 2
    has_holes = len(set(map(len, texts))) == 1 and any("  " in text.strip() for text in texts)
    if not (wanders or has_holes) or casing("".join(texts)) == "mixed":
        return None
    if len(_filled_spans(texts)) > 1:  # a list in columns
        return None
    return _as_drawn(list(map(as_typed, paragraph)), None)


def witness(block: Sequence[Row]) -> Evidence:
    """Return the evidence of rows that may not be a rectangle."""
    width = max(row.width for row in block)
    if width * len(block) > 4 * sum(row.width for row in block):  # too ragged to be worth padding
        block, width = block[:1], block[0].width
    return Evidence(Grid([row.padded(width).cells for row in block]))


def check_shape_size(block: Rows) -> None:
    """Refuse rows that are indented as a shape's are, if they were too many to be put into columns."""
    is_ragged = len({row.width for row in block}) > 1
    if is_ragged and block[0].style in (SOLID, SPACED) and sum(row.line.text[0] == " " for row in block) > 1:
        advice = "Put a dot in each empty cell."
        limits.SHAPE_CHARACTERS.check(_drawn_size(block), "the shape is drawn with", advice, block[0].line.number)


def _drawn_size(block: Rows) -> int:
    return max(len(row.line.text.rstrip()) for row in block) * len(block)


def _as_drawn(block: Rows, size: Size | None) -> Rows:
    """Return the rows of a shape whose empty cells are spaces, if its letters line up in columns."""
    if any(row.beside for row in block) or _drawn_size(block) > limits.SHAPE_CHARACTERS.most:
        return block
    lines = [list(each_cell(row.line.text.rstrip())) for row in block]
    columns = _drawn_columns(block, lines)
    if not columns:
        return block
    rows = [row._replace(cells=packed(line[columns])) for row, line in zip(block, lines, strict=True)]
    if _has_mistyped_row(rows):
        return block
    width = max(size.cols if size else 0, *(row.width for row in rows))
    return [row.padded(width) for row in rows]


def _drawn_columns(block: Rows, lines: list[list[str]]) -> slice | None:
    """Return which characters of each line are cells. A plain rectangle gives None, as do letters out of line."""
    places = [_letter_places(line) for line in lines if line]
    left = min(row[0] for row in places)
    is_rectangle = len({row.width for row in block}) == 1
    if block[0].style == SOLID:
        return None if is_rectangle else slice(left, None)
    spacings = {tuple(place - row[0] for place in row) for row in places}
    pitch = gcd(*(place - left for row in places for place in row))
    if (is_rectangle and len(spacings) == 1) or pitch < 2:
        return None
    return slice(left, None, pitch)


def _letter_places(line: list[str]) -> list[int]:
    return [index for index, cell in enumerate(line) if cell != " "]


def _has_mistyped_row(rows: Rows) -> bool:
    """Return whether a short row is a typing error. A shape leaves gaps at the start or in the middle of several."""
    return sum(EMPTY in row.cells for row in rows) < 2 and len({row.width for row in rows}) > 1


def _without_frame(block: Rows) -> Rows:
    """Return delimited rows without the empty rows and columns around them."""
    if not any(EMPTY in row.cells for row in block):
        return block
    texts = [row.initials for row in block]
    if "".join(texts).isspace():  # there is nothing inside the frame
        return block
    columns = _grid_columns(texts)
    insides = [text[columns.start : columns.stop : columns.step] for text in texts]
    is_shape = sum(EMPTY in inside for inside in insides) > 1
    if is_shape:
        block = _with_trailing_tabs(block)
        if _is_bare_square(block):  # its empty edges belong to it
            return block
    filled = [index for index, inside in enumerate(insides) if inside.strip()]
    return [_cut(row, columns) for row in block[filled[0] : filled[-1] + 1]]


def _grid_columns(texts: Sequence[str]) -> range:
    """Return the columns of a table that hold its grid."""
    spans = _filled_spans(texts)
    has_spacers = len(spans) > 2 and all(len(span) == 1 for span in spans)  # every other column is empty
    return range(spans[0].start, spans[-1].stop, 2 if has_spacers else 1)


def _with_trailing_tabs(block: Rows) -> Rows:
    """Return a shape's rows with the empty cells that they lose when an editor strips trailing tabs."""
    widest = max(row.width for row in block)
    return [row.padded(widest) if row.style == "\t" else row for row in block]


def _is_bare_square(block: Rows) -> bool:
    return max(row.width for row in block) == len(block) and not any(row.beside for row in block)


def _filled_spans(texts: Sequence[str]) -> list[range]:
    """Return the runs of columns in which some text has more than a space."""
    spans: list[range] = []
    for start, stop in sorted({run.span() for text in texts for run in re.finditer(r"\S+", text)}):
        if spans and start <= spans[-1].stop:
            spans[-1] = range(spans[-1].start, max(stop, spans[-1].stop))
        else:
            spans.append(range(start, stop))
    return spans


def _cut(row: Row, columns: range) -> Row:
    beside = tuple(Beside(columns.index(index) if index in columns else OUTSIDE, text) for index, text in row.beside)
    return row._replace(cells=row.cells[columns.start : columns.stop : columns.step], beside=beside)
