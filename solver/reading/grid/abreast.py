"""Takes apart grids that stand side by side, so that each is followed by its own text."""

import re
from collections import Counter
from itertools import pairwise

from solver.reading.grid.rows import SOLID, SPACED, as_row
from solver.reading.lines import Line, fields

_FEWEST = 4  # rows and columns of each
_NEW_SHEET = 3  # the gap before one
_TWO_RUNS = re.compile(r"\S{4}\s+(?=\S{4})")
_TWO_SPACED_RUNS = re.compile(r"(?<!\S)(?:\S ){3}\S {3,}(?=(?:\S ){3}\S)")


def one_after_another(lines: list[Line]) -> list[Line]:
    """Return the lines with each sheet's left half before its right, if it has `C A T S    D O G S` on many."""
    if any(len(line.text) > 999 for line in lines):
        return lines
    cuts = [index for index, line in enumerate(lines) if index and line.gap >= _NEW_SHEET]
    parts = [line for start, stop in pairwise([0, *cuts, len(lines)]) for line in _unfolded(lines[start:stop])]
    for index in range(1, len(parts)):  # a right half counts on from the left
        if parts[index].number <= parts[index - 1].number:
            parts[index] = parts[index]._replace(number=parts[index - 1].number + 1 + parts[index].gap)
    return parts


def _unfolded(lines: list[Line]) -> list[Line]:
    wide = (line for line in lines if len(line.text) > 2 * _FEWEST and not line.text.isalnum())
    rows = [row for row in map(as_row, wide) if row.style != SOLID and row.width > _FEWEST]
    texts = [(row.style, row.line.text if row.style == SPACED else row.cells) for row in rows]
    gaps = ((style, (_TWO_SPACED_RUNS if style == SPACED else _TWO_RUNS).search(text)) for style, text in texts)
    (style, column), count = next(iter(Counter((s, gap.end()) for s, gap in gaps if gap).most_common(1)), (("", 0), 0))
    gutter = slice(column - (3 if style == SPACED else 1), column)
    if count < _FEWEST or any(text[gutter].strip() for _, text in texts):  # a shape has rows that cross its hole
        return lines
    halves = [_halves(line, style, column) for line in lines]
    return _without_blanks([left for left, _ in halves]) + _unfolded(_without_blanks([right for _, right in halves]))


def _halves(line: Line, style: str, column: int) -> tuple[Line, Line]:
    if style == SPACED:  # a title that runs across stays whole
        cut = len(line.text) if line.text[column - 2 : column].strip() else column
        left, right = line.text[:cut], line.text[cut:]
    else:
        parts = fields(line.text, style)
        left, right = "\t".join(parts[:column]), "\t".join(parts[column:])
    return line._replace(text=left), line._replace(text=right)


def _without_blanks(lines: list[Line]) -> list[Line]:
    kept, gap = [], 1
    for line in lines:
        gap += line.gap
        if line.text.strip():
            kept.append(line._replace(gap=gap))
        gap = 0 if line.text.strip() else gap + 1
    return kept
