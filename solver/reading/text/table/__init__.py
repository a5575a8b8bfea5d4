"""Finds the grid in a table as a rectangle of cells. What stands on either side of it is text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.reading.gaps import split_when
from solver.reading.lines import Line
from solver.reading.text.table.columns import TableRow, as_entry_number, grid_columns, is_number, table_row
from solver.reading.text.table.tall_cells import take_tall_cell

_NUMBER_HEADING = 6  # characters, as in `No.` and `Number`


class SideText(NamedTuple):
    """The text on one side of a grid."""

    rows: range  # the numbers of the grid's lines
    lines: list[Line]

    def is_beside(self, numbers: range) -> bool:
        return self.rows.start < numbers.stop and numbers.start < self.rows.stop


def without_side_texts(lines: list[Line]) -> tuple[list[Line], list[SideText]]:
    """Return the lines with nothing beside their grids, and what stood there."""
    lines, rows, side_texts = list(lines), list(map(table_row, lines)), []
    if not any(row.mark for row in rows):
        return lines, []
    for index, line in enumerate(lines):
        if cell := take_tall_cell(lines, rows, index):
            side_texts.append(SideText(range(line.number, line.number + 1), list(map(_unquoted, cell))))
            rows[index] = table_row(lines[index])
    for run in _runs(lines, rows):
        if columns := grid_columns(lines[run.start : run.stop], rows[run.start : run.stop]):
            # A row at either end may have no cell of the grid, but only a word such as `I` beside it.
            inside = [index for index in run if rows[index].kinds[columns.start : columns.stop].strip()]
            side_texts += _take_side_texts(lines, range(inside[0], inside[-1] + 1), rows[run.start].mark, columns)
    return [line for line in lines if line.text], side_texts


def _runs(lines: list[Line], rows: list[TableRow]) -> list[range]:
    """Return the indexes of each run of lines that have cells, with the same mark between them and no extra gap."""
    pairs = [index for index in range(1, len(lines)) if rows[index].mark and rows[index].mark == rows[index - 1].mark]
    spacing = min((lines[index].gap for index in pairs), default=0)  # a file may be double-spaced
    joined = {index for index in pairs if lines[index].gap == spacing}
    runs = split_when(range(len(lines)), lambda _, index: index not in joined)
    return [range(run[0], run[-1] + 1) for run in runs if rows[run[0]].mark]


def _take_side_texts(lines: list[Line], run: range, mark: str, columns: range) -> Iterator[SideText]:
    """Yield the text on each side of the grid, and take it out of `lines`. It may reach above and below the grid."""
    numbers = range(lines[run[0]].number, lines[run[-1]].number + 1)
    for side in (slice(0, columns.start), slice(columns.stop, None)):
        side_text: list[Line] = []
        for index in _reach(lines, run, mark, side):
            lines[index], beside = _parted(lines[index], mark, side)
            if beside.text:
                side_text.append(beside._replace(gap=beside.number - side_text[-1].number - 1 if side_text else 0))
        if side_text:
            yield SideText(numbers, list(map(_unquoted, _with_plain_numbers(side_text))))


def _reach(lines: list[Line], run: range, mark: str, side: slice) -> range:
    """Return the run, extended up and down as far as the text on this side goes on."""

    spacing = lines[run[-1]].gap if len(run) > 1 else 0

    def are_joined(above: Line, below: Line) -> bool:
        return below.gap <= spacing and any(above.fields_at(mark)[side]) and any(below.fields_at(mark)[side])

    start, stop = run.start, run.stop
    while start > 0 and are_joined(lines[start - 1], lines[start]):
        start -= 1
    while stop < len(lines) and are_joined(lines[stop - 1], lines[stop]):
        stop += 1
    return range(start, stop)


def _parted(line: Line, mark: str, side: slice) -> tuple[Line, Line]:
    """Return the line with these fields empty, and those fields as a line of their own."""
    texts = list(line.fields_at(mark))
    line = line.with_fields(texts)
    filled = [index for index in range(len(texts))[side] if texts[index]]
    beside = line.part(slice(filled[0], filled[-1] + 1) if filled else slice(0))
    texts[side] = [""] * len(texts[side])
    return line.with_fields(texts if any(texts) else ()), beside


def _with_plain_numbers(lines: list[Line]) -> list[Line]:
    """Return a list that has a column of numbers as if it were typed with them, and without that column's heading."""
    numbered = [len(line.fields) > 1 and is_number(line.fields[0]) for line in lines]
    if 2 * sum(numbered) < len(lines):
        return lines
    plain = []
    for line, is_numbered, is_above_number in zip(lines, numbered, [*numbered[1:], False], strict=True):
        if is_numbered:
            line = line.with_fields(list(map(as_entry_number, line.fields)))
        elif is_above_number and _heads_numbers(line.fields):
            line = line.part(slice(1, None))
        plain.append(line)
    return plain


def _heads_numbers(fields: Sequence[str]) -> bool:
    """Return whether the row is like `No. Word`, or like `# Word`, which would pass for a comment."""
    return any(fields[1:2]) and len(fields[0]) <= _NUMBER_HEADING and not fields[0].endswith(":")


def _unquoted(line: Line) -> Line:
    """Return the line without the quote that opens or closes a cell of several lines."""
    return line.with_text(line.text.replace('"', "")) if line.text.count('"') == 1 else line
