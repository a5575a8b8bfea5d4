"""Mends a copied table whose list is in one tall cell: that cell's line ends break the grid's first row."""

from collections.abc import Sequence

from solver.reading.lines import Line
from solver.reading.text.table.columns import FEWEST_LETTERS, PAIR, TEXT, TableRow

_WORD = (TEXT, PAIR)


def take_tall_cell(lines: list[Line], rows: Sequence[TableRow], index: int) -> list[Line]:
    """Return the lines of a tall cell at either end of this row, if it has one, and take them out of `lines`."""
    row = rows[index]
    is_first_row = index == 0 or lines[index].gap > 0 or rows[index - 1].letters < FEWEST_LETTERS
    if row.letters < FEWEST_LETTERS or not is_first_row:
        return []
    if row.kinds[-1] in _WORD:
        return _take_right(lines, rows, index)
    if row.kinds[0] in _WORD:
        return _take_left(lines, rows, index)
    return []


def _take_right(lines: list[Line], rows: Sequence[TableRow], index: int) -> list[Line]:
    """Take the cell that starts at the end of the first row, and whose other lines stand above the second."""
    second = next((n for n in range(index + 1, len(rows)) if rows[n].mark), index + 1)
    if second == index + 1 or lines[second].gap or not _goes_on(rows[index], rows[second]):
        return []
    *cells, word = lines[index].fields
    taken = [Line(lines[index].number, word), *lines[index + 1 : second]]
    cells += [""] * (len(rows[second].kinds) - len(cells))
    lines[index] = lines[index].with_fields(cells[: len(rows[second].kinds)])
    _empty(lines, range(index + 1, second))
    return taken


def _take_left(lines: list[Line], rows: Sequence[TableRow], index: int) -> list[Line]:
    """Take the cell that ends at the start of the first row, if the other rows have no field for it."""
    start = index
    while start > 0 and not lines[start].gap and not rows[start - 1].mark:
        start -= 1
    if start == index or index + 1 == len(rows) or rows[index + 1].kinds != rows[index].kinds[1:]:
        return []
    word, *cells = lines[index].fields
    taken = [*lines[start:index], Line(lines[index].number, word)]
    lines[index] = lines[index].with_fields(cells)
    _empty(lines, range(start, index))
    return taken


def _goes_on(first: TableRow, second: TableRow) -> bool:
    return second.mark == first.mark and second.kinds.rstrip() == first.kinds[:-1].rstrip()


def _empty(lines: list[Line], indexes: range) -> None:
    for index in indexes:
        lines[index] = lines[index].with_text("")
