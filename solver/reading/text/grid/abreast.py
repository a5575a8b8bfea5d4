"""Takes apart grids that stand side by side, so that each is followed by its own text."""

import re
from collections import Counter

from solver import limits
from solver.reading.gaps import split_when
from solver.reading.lines import Line
from solver.reading.text.fields import split_fields
from solver.reading.text.grid.rows import SOLID, SPACED, as_row

_FEWEST = 4  # rows and columns of each
_NEW_SHEET = 3  # the gap between two sheets or pages of a document
_TWO_RUNS = re.compile(r"\S{4}\s+(?=\S{4})")
_TWO_SPACED_RUNS = re.compile(r"(?<!\S)(?:\S ){3}\S {3,}(?=(?:\S ){3}\S)")


def one_after_another(lines: list[Line]) -> list[Line]:
    """Return the lines with grids that stand side by side, as in `C A T S    D O G S`, put one below the other."""
    sheets = split_when(lines, lambda _, line: line.gap >= _NEW_SHEET)
    parts = [line for sheet in sheets for line in _unfolded(sheet)]
    for index in range(1, len(parts)):  # a right half counts on from the left
        if parts[index].number <= parts[index - 1].number:
            parts[index] = parts[index]._replace(number=parts[index - 1].number + 1 + parts[index].gap)
    return parts


def _unfolded(lines: list[Line]) -> list[Line]:
    """Return a sheet's lines grid by grid, from the left."""
    done: list[Line] = []
    count = 1
    while gutter := _gutter(lines):
        count += 1
        limits.GRIDS_ABREAST.check(count, "the file has at least", "Put them below one another.")
        halves = [_halves(line, *gutter) for line in lines]
        done += _without_blanks([left for left, _ in halves])
        lines = _without_blanks([right for _, right in halves])
    return done + lines


def _gutter(lines: list[Line]) -> tuple[str, int] | None:
    """Return the rows' style and the column where a second grid starts, if an empty strip parts it from the first."""
    rows = [as_row(line) for line in lines if not line.text.isalnum()]
    texts, votes = [], Counter[tuple[str, int]]()
    for row in rows:
        if row.style == SOLID or row.width <= _FEWEST:
            continue
        text = row.line.text if row.style == SPACED else row.initials
        texts.append(text)
        if (start := _second_run(text, row.style)) is not None:
            votes[row.style, start] += 1
    if not votes:
        return None
    (style, column), count = votes.most_common(1)[0]
    strip = slice(column - (3 if style == SPACED else 1), column)
    if count < _FEWEST or any(text[strip].strip() for text in texts):  # a shape has rows that cross its hole
        return None
    return style, column


def _second_run(text: str, style: str) -> int | None:
    space, pattern = ("   ", _TWO_SPACED_RUNS) if style == SPACED else (" ", _TWO_RUNS)
    gap = pattern.search(text) if space in text else None  # the pattern is slow on the rows of a huge grid
    return gap.end() if gap else None


def _halves(line: Line, style: str, column: int) -> tuple[Line, Line]:
    if style == line.delimiter:
        return line.part(slice(column)), line.part(slice(column, None))
    runs_across = style != SPACED or line.text[column - 2 : column].strip()  # as a title may, which stays whole
    if runs_across:
        return line, line.with_text("")
    return split_fields(line.with_text(line.text[:column])), split_fields(line.with_text(line.text[column:]))


def _without_blanks(lines: list[Line]) -> list[Line]:
    kept, gap = [], 1
    for line in lines:
        gap += line.gap
        if line.text.strip():
            kept.append(line._replace(gap=gap))
            gap = 0
        else:
            gap += 1
    return kept
