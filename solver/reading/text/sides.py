"""The text beside a typed grid, where no table keeps it apart from the rows."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from solver.reading.lines import Line
from solver.reading.text.grid.checked import CheckedGrid
from solver.reading.text.grid.rows import Row

_OUT_OF_LINE = 2  # characters by which the lines of a typed list may start apart


def typed_side_text(found: CheckedGrid, text: list[Line]) -> list[Line]:
    """Return the text beside the grid's rows, with the lines of `text` that continue it above and below."""
    lines: list[Line] = []
    for row in found.block:
        if row.beside:
            gap = row.line.number - lines[-1].number - 1 if lines else 0
            lines.append(Line(row.line.number, "\t".join(other.text for other in row.beside), gap))
    if not lines:
        return []
    start = bisect_left(text, found.numbers.start, key=lambda line: line.number)
    step = found.block[-1].line.gap + 1  # the rows may be double-spaced
    upper = _going_on(found.block[0], map(text.__getitem__, reversed(range(start))), step)
    lower = _going_on(found.block[-1], map(text.__getitem__, range(start, len(text))), step)
    return [*reversed(upper), *lines, *lower]


def _going_on(edge: Row, outwards: Iterable[Line], step: int) -> list[Line]:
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
    """Return the indent that this text makes: its delimiters, and its characters if it has no delimiter."""
    marks = max(map(before.count, "\t,;"))
    return marks, 0 if marks else len(before)
