"""Gathers the text on each side of a grid."""

import re
from collections.abc import Sequence

from solver.reading.assemble.blocks import Block
from solver.reading.lines import Line
from solver.reading.text.grid.found import Found
from solver.reading.text.grid.rows import Row
from solver.reading.text.table import SideText

_OUT_OF_LINE = 2  # characters by which the lines of a typed list may start apart


def texts_around(found: Found, above: list[Line], below: list[Line], side_texts: Sequence[SideText]) -> list[Block]:
    """Return the text above, beside and below the grid. A list beside it may begin higher and end lower."""
    beside = [side_text.lines for side_text in side_texts]
    if typed := typed_side_text(found):
        step = found.block[-1].line.gap + 1  # the rows may be double-spaced
        upper = _going_on(found.block[0], above[::-1], step)[::-1]
        lower = _going_on(found.block[-1], below, step)
        above, below = above[: len(above) - len(upper)], below[len(lower) :]
        beside.append([*upper, *typed, *lower])
    return [Block("above", above), *(Block("beside", lines) for lines in beside), Block("below", below)]


def typed_side_text(found: Found) -> list[Line]:
    """Return the text on the rows' own lines, where no table keeps it apart from them."""
    lines: list[Line] = []
    for row in found.block:
        if row.beside:
            gap = row.line.number - lines[-1].number - 1 if lines else 0
            lines.append(Line(row.line.number, "\t".join(other.text for other in row.beside), gap))
    return lines


def _going_on(edge: Row, outwards: Sequence[Line], step: int) -> list[Line]:
    """Return the lines next to the grid's first or last row that start where the text beside that row does."""
    text = edge.line.text
    starts = [_place(text[: find(other.text)]) for other in edge.beside for find in (text.find, text.rfind)]
    lines, number = [], edge.line.number
    for line in outwards:
        marks, spaces = _place(re.split(r"[^\s,;]", line.text, maxsplit=1)[0])
        lines_up = any(marks == start[0] and abs(spaces - start[1]) <= _OUT_OF_LINE for start in starts)
        if abs(line.number - number) > step or not lines_up:
            break
        lines.append(line)
        number = line.number
    return lines


def _place(before: str) -> tuple[int, int]:
    """Return where text starts that follows this: after how many delimiters, or with none, how many characters."""
    marks = max(map(before.count, "\t,;"))
    return marks, 0 if marks else len(before)
