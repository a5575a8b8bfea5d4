"""A block of rows -> their cells in columns. Rows that fit no shape stay as they are, for `damage` to refuse."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby
from math import gcd

from solver import limits
from solver.cells import EMPTY, each_cell, has_marks, without_marks
from solver.model import Grid
from solver.reading.text.evidence import Evidence
from solver.reading.text.grid.rows import SOLID, SPACED, Row
from solver.reading.text.grid.size import Size
from solver.reading.text.lines import casing

Block = list[Row]


def style_of(block: Block) -> str:
    return Counter(row.style for row in block).most_common(1)[0][0]


def in_columns(block: Block, size: Size | None) -> Block:
    style = style_of(block)
    if style == SOLID:  # among such rows, the spaces of `A B` are cells
        block = [row if row.style == SOLID else as_typed(row) for row in block]
    if any(row.style != style for row in block) or (size and all(row.width == size.cols for row in block)):
        return block
    return _as_drawn(block, size) if style in (SOLID, SPACED) else _without_frame(block)


def drawn(paragraph: Block) -> Block | None:
    """Return the shape that the lines draw with spaces, if any: an outline that wanders, or holes in a rectangle."""
    texts = [row.line.text.rstrip() for row in paragraph]
    if len(texts) < 3 or not re.fullmatch(r"[\w ]+", "".join(texts)):
        return None
    indents = [indent for indent, _ in groupby(len(text) - len(text.lstrip()) for text in texts)]
    has_holes = len(set(map(len, texts))) == 1 and any("  " in text.strip() for text in texts)
    if (len(indents) <= 2 and not has_holes) or casing("".join(texts)) == "mixed":
        return None
    is_one_piece = len(_filled_spans(texts)) == 1  # a list in columns is not
    return _as_drawn(list(map(as_typed, paragraph)), None) if is_one_piece else None


def witness(block: Sequence[Row]) -> Evidence:
    """Return the evidence of rows that may not be a rectangle."""
    width = max(row.width for row in block)
    if width * len(block) > 4 * sum(row.width for row in block):  # too ragged to be worth padding
        block, width = block[:1], block[0].width
    return Evidence(Grid([_padded(row, width).cells for row in block]))


def as_typed(row: Row) -> Row:
    return row._replace(style=SOLID, beside=()).with_cells(row.line.text.strip())


def check_shape_size(block: Block) -> None:
    """Refuse rows that are indented as a shape's are, if they were too many to be put into columns."""
    is_ragged = len({row.width for row in block}) > 1
    if is_ragged and block[0].style in (SOLID, SPACED) and sum(row.line.text[0] == " " for row in block) > 1:
        advice = "Put a dot in each empty cell."
        limits.SHAPE_CHARACTERS.check(_drawn_size(block), "the shape is drawn with", advice, block[0].line.number)


def _drawn_size(block: Block) -> int:
    return max(len(row.line.text.rstrip()) for row in block) * len(block)


def _as_drawn(block: Block, size: Size | None) -> Block:
    """Return the rows of a shape whose empty cells are spaces, if its letters line up in columns."""
    texts, is_spaced = [row.line.text.rstrip() for row in block], block[0].style == SPACED
    if any(row.beside for row in block) or _drawn_size(block) > limits.SHAPE_CHARACTERS.most:
        return block
    lines = [list(each_cell(text)) for text in texts]
    columns = [[index for index, cell in enumerate(line) if cell != " "] for line in lines]
    offsets = {tuple(index - found[0] for index in found) for found in columns}
    if len({row.width for row in block}) == 1 and (not is_spaced or len(offsets) == 1):
        return block
    left = min(found[0] for found in columns)
    pitch = gcd(*(index - left for found in columns for index in found)) if is_spaced else 1
    if is_spaced and pitch < 2:
        return block
    rows = [row.with_cells("".join(line[left::pitch])) for row, line in zip(block, lines, strict=True)]
    width = max(row.width for row in rows)
    # One short row is a typing slip; a shape leaves gaps at the start or in the middle of several.
    if sum(EMPTY in row.cells for row in rows) < 2 and any(row.width < width for row in rows):
        return block
    return [_padded(row, max(width, size.cols if size else 0)) for row in rows]


def _without_frame(block: Block) -> Block:
    """Return delimited rows without the empty columns around them, and without a list's numbers beyond those."""
    if not any(EMPTY in row.cells for row in block):
        return block
    texts = [without_marks(row.cells) for row in block]
    spans = _filled_spans(texts)
    lettered = [s for s in spans if any(re.search(r"[^\W\d]", text[s.start : s.stop]) for text in texts)] or spans
    step = 2 if len(lettered) > 2 and all(len(span) == 1 for span in lettered) else 1  # narrow columns as spacers
    columns = range(lettered[0].start, lettered[-1].stop, step)
    insides = [text[columns.start : columns.stop : step] for text in texts]
    if sum(EMPTY in inside for inside in insides) > 1:  # a shape
        # Editors strip trailing tabs, so its rows may be short there and nowhere else.
        widest = max(row.width for row in block)
        block = [_padded(row, widest) if row.style == "\t" else row for row in block]
        if widest == len(block) and not any(row.beside for row in block):
            return block
    filled = [index for index, inside in enumerate(insides) if inside.strip()]
    return [_cut(row, columns) for row in block[filled[0] : filled[-1] + 1]]


def _filled_spans(texts: Sequence[str]) -> list[range]:
    """Return the runs of columns in which some text has more than a space."""
    spans: list[range] = []
    for start, stop in sorted(set(chain.from_iterable(map(re.Match.span, re.finditer(r"\S+", t)) for t in texts))):
        if spans and start <= spans[-1].stop:
            spans[-1] = range(spans[-1].start, max(stop, spans[-1].stop))
        else:
            spans.append(range(start, stop))
    return spans


def _cut(row: Row, columns: range) -> Row:
    cells = list(each_cell(row.cells)) if has_marks(row.cells) else row.cells
    beside = tuple((columns.index(index) if index in columns else -1, text) for index, text in row.beside)
    return row._replace(beside=beside).with_cells("".join(cells[columns.start : columns.stop : columns.step]))


def _padded(row: Row, width: int) -> Row:
    return row.with_cells(row.cells + EMPTY * (width - row.width))
