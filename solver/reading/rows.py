"""A line -> the grid row that it would be."""

import re
from collections.abc import Sequence
from itertools import filterfalse, pairwise
from typing import NamedTuple

from solver.cells import EMPTY, count_cells, without_marks
from solver.reading.lines import Line, has_letters

SOLID, SPACED = "", " "  # a row's style is its separator
_DELIMITERS = ",;|\t"
_TWO_CELLS = re.compile(r"\S\S")
_TWO_FIELDS = {mark: re.compile(rf"[^\s{mark}] *+[^\s{mark}]") for mark in _DELIMITERS}
_FRAME = re.compile(r"\s*+(?:\|(.*)\||\[++(.*[^\]])\]++,?)\s*+")
_QUOTED_CELL = re.compile(r"""(["'])([^"',;]?[^\0-\x7f]{0,4})\1""")
_ONE_FIELD = re.compile(r'[,;]*+("?)([^",;]++)\1[,;]*+')  # a whole row in one cell of a spreadsheet


class Row(NamedTuple):
    line: Line
    style: str
    cells: str  # run together, with a space for an empty cell
    width: int

    @property
    def shape(self) -> tuple[str, int]:
        return self.style, self.width


def as_row(line: Line) -> Row:
    style, cells = (SOLID, line.text) if line.text.isalnum() else _split(line.text)
    return Row(line, style, cells, count_cells(cells))


def _split(text: str) -> tuple[str, str]:
    mark, cells = text[1:2], text[::2]
    if (
        mark
        and mark in " ,;\t"
        and len(text) % 2
        and cells.isascii()
        and cells.isalnum()
        and not text[1::2].strip(mark)
    ):
        return mark, cells  # the usual case, which slices decide much faster than the patterns below
    bare = text.replace("│", "|").replace("║", "|").replace("，", ",").replace("、", ",")
    if frame := _FRAME.fullmatch(bare):
        bare = frame[1] or frame[2] or ""
    if '"' in bare or "'" in bare:
        bare = _QUOTED_CELL.sub(r"\2", bare)
    for mark in _DELIMITERS:
        if mark in bare and not _TWO_FIELDS[mark].search(without_marks(bare)):
            fields = mark + bare.replace(" ", "").replace("\t", "\t" * (mark == "\t")) + mark
            filled = mark + EMPTY + mark
            return mark, fields.replace(mark * 2, filled).replace(mark * 2, filled).replace(mark, "")
    bare = bare.strip().replace("\t", " ")
    if one_field := _ONE_FIELD.fullmatch(bare):
        bare = one_field[2]
    if " " in bare and not _TWO_CELLS.search(without_marks(bare)):
        return SPACED, bare.replace(" ", "")
    return SOLID, bare


def candidate_rows(lines: Sequence[Line]) -> tuple[list[Row], list[Line]]:
    """Return a row for every line that is neither a comment nor a rule, and then those other lines."""
    rows = [as_row(line) for line in lines]
    # A mark that lettered rows use for a blank cell does not make a comment or a rule of their neighbours.
    marks = {
        (*row.shape, mark)
        for row in rows
        if not row.cells.isalnum() and not row.line.is_comment and has_letters(row.cells)
        for mark in filterfalse(str.isalnum, set(row.cells))
    }
    kept, others, gap = [], [], 0
    for row in rows:
        gap += row.line.gap
        if row.line.is_comment and (*row.shape, "#") not in marks:
            others.append(row.line)
            continue
        if has_letters(row.cells) or all((*row.shape, mark) in marks or mark == "." for mark in set(row.cells)):
            kept.append(row if gap == row.line.gap else row._replace(line=row.line._replace(gap=gap)))
            gap = 0
        else:
            others.append(row.line)
            gap += 1
    return _with_tips(kept), others


def _with_tips(rows: list[Row]) -> list[Row]:
    """Return the rows with each indented single cell that touches a spaced row spaced too: a shape's tip."""
    for step in (1, -1):
        for before, index in pairwise(range(len(rows))[::step]):
            row, touches = rows[index], not rows[max(before, index)].line.gap
            if row.shape == (SOLID, 1) and row.line.text[0] == " " and rows[before].style == SPACED and touches:
                rows[index] = row._replace(style=SPACED)
    return rows
