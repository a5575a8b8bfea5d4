"""Finds the grid in a table as a rectangle of cells. What stands on either side of it is text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from solver.cells import is_cell, is_long_cell, is_syllable
from solver.reading.text.grid.numbering import counts_up
from solver.reading.text.grid.rows import delimited_fields, is_plain_row
from solver.reading.text.lines import Line, fields

# What a field can be, as one character, so that a row's kinds are a string.
_LETTER, _NUMBER, _SIGN, _PAIR, _TEXT, _EMPTY = "a", "1", "*", "p", "t", " "
_FEWEST_LETTERS = 3  # in a grid's widest row


class Flank(NamedTuple):
    """The text on one side of a grid, a line for each of its rows."""

    rows: range  # the numbers of the grid's lines
    lines: list[Line]


class _TableRow(NamedTuple):
    mark: str  # between its fields
    fields: list[str]
    kinds: str

    @property
    def has_cells(self) -> bool:
        return _LETTER in self.kinds or self.kinds.count(_NUMBER) >= _FEWEST_LETTERS


_NO_ROW = _TableRow("", [], "")


def without_flanks(lines: list[Line]) -> tuple[list[Line], list[Flank]]:
    """Return the lines with nothing beside their grids, and what stood there."""
    lines, flanks = list(lines), []
    for run, rows in _runs(lines):
        columns = _grid_columns(rows)
        if columns:
            flanks += _take_flanks(lines, _without_text_rows(run, rows, columns), rows[0].mark, columns)
    kept, gap = [], 0
    for line in lines:
        if line.text:
            kept.append(line._replace(gap=line.gap + gap) if gap else line)
            gap = 0
        else:  # it all went into a flank
            gap += line.gap + 1
    return kept, flanks


def _runs(lines: list[Line]) -> list[tuple[range, list[_TableRow]]]:
    """Return the runs of lines that have both cells and text, by their indexes."""
    rows = list(map(_table_row, lines))
    cuts = [n for n in range(1, len(lines)) if lines[n].gap or rows[n].mark != rows[n - 1].mark]
    runs = [(range(start, stop), rows[start:stop]) for start, stop in pairwise([0, *cuts, len(lines)])]
    return [(run, rows) for run, rows in runs if _may_have_flank(rows)]


def _may_have_flank(rows: list[_TableRow]) -> bool:
    if len(rows) < 2 or not any(row.kinds.count(_LETTER) >= _FEWEST_LETTERS for row in rows):
        return False
    return any(_TEXT in row.kinds or _PAIR in row.kinds for row in rows)


def _table_row(line: Line) -> _TableRow:
    if line.text.isalnum():
        return _NO_ROW
    if is_plain_row(line.text) and line.text[1:2] != " " and line.text[::2].isalpha():
        return _TableRow(line.text[1], [], _LETTER * (len(line.text) // 2 + 1))  # a huge grid is not split here
    for mark, texts in delimited_fields(line.text):
        row = _TableRow(mark, texts, "".join(map(_kind, texts)))
        if row.has_cells:
            return row
    return _NO_ROW


@lru_cache(10_000)
def _kind(text: str) -> str:
    if not text:
        return _EMPTY
    if text.rstrip(".)").isdecimal() and len(text) < 5:
        return _NUMBER
    if is_cell(text) or is_syllable(text):
        return _LETTER if text[0].isalnum() else _SIGN
    return _PAIR if is_long_cell(text) else _TEXT


def _grid_columns(rows: list[_TableRow]) -> range | None:
    """Return the stretch with most letters between columns of text, or None if there is no such column."""
    columns: list[Counter[str]] = [Counter() for _ in range(max(len(row.kinds) for row in rows))]
    for kinds, count in Counter(row.kinds for row in rows).items():
        for column, kind in zip(columns, kinds, strict=False):
            column[kind] += count
    stretches = [
        list(stretch)
        for is_text, stretch in groupby(range(len(columns)), lambda index: _is_text(columns[index], len(rows)))
        if not is_text
    ]
    best = max(stretches, key=lambda stretch: sum(columns[index][_LETTER] for index in stretch), default=[])
    if len(best) in (0, len(columns)):
        return None
    start, stop = best[0], best[-1] + 1
    if stop < len(columns) and _holds_markers(rows, stop - 1, columns[stop - 1]):
        stop -= 1
    return range(start, stop) if stop - start >= _FEWEST_LETTERS else None


def _is_text(column: Counter[str], height: int) -> bool:
    """Return whether a column holds words. `OX` is one among other words, and a cell among letters."""
    if column[_PAIR] + column[_LETTER] == height:
        return False
    return column[_TEXT] + column[_PAIR] > column[_LETTER] + column[_NUMBER]


def _holds_markers(rows: list[_TableRow], index: int, column: Counter[str]) -> bool:
    """Return whether a column holds the numbers or bullets of the words on its right."""
    texts = [row.fields[index].rstrip(".)") for row in rows if index < len(row.fields) and row.fields[index]]
    if column[_LETTER]:
        return counts_up(texts, may_be_letters=True) and len(texts) > 4
    return not column[_NUMBER] or counts_up(texts) or texts == ["1", "2"]


def _without_text_rows(run: range, rows: list[_TableRow], columns: range) -> range:
    """Return the run without the rows at its ends that have no cell in these columns, as beside the word `I`."""
    inside = [n for n, row in zip(run, rows, strict=True) if row.kinds[columns.start : columns.stop].strip()]
    return range(inside[0], inside[-1] + 1)


def _take_flanks(lines: list[Line], run: range, mark: str, columns: range) -> Iterator[Flank]:
    """Empty the fields on each side of the grid, as far up and down as their text goes on, and yield that text."""
    numbers = range(lines[run[0]].number, lines[run[-1]].number + 1)
    for side in (slice(0, columns.start), slice(columns.stop, None)):
        flank, last_number = [], 0
        for index in _reach(lines, run, mark, side):
            lines[index], beside = _parted(lines[index], mark, side, keeps_width=index in run)
            if beside.text:
                flank.append(beside._replace(gap=beside.number - last_number - 1 if flank else 0))
                last_number = beside.number
        if flank:
            yield Flank(numbers, flank)


def _reach(lines: list[Line], run: range, mark: str, side: slice) -> range:
    """Return the run with the lines above and below it in which the text on this side goes on without a break."""

    def are_joined(above: int, below: int) -> bool:
        return not lines[below].gap and all(any(_fields(lines[n], mark)[side]) for n in (above, below))

    start, stop = run.start, run.stop
    while start > 0 and are_joined(start - 1, start):
        start -= 1
    while stop < len(lines) and are_joined(stop - 1, stop):
        stop += 1
    return range(start, stop)


def _fields(line: Line, mark: str) -> list[str]:
    return next((texts for own, texts in delimited_fields(line.text) if own == mark), [line.text.strip()])


def _parted(line: Line, mark: str, side: slice, keeps_width: bool) -> tuple[Line, Line]:
    """Return the line with these fields empty, and those fields as a line of their own."""
    texts = _fields(line, mark)
    styles = line.styles[side] if len(line.styles) == len(texts) else line.styles
    beside = line._replace(text="\t".join(texts[side]).strip(), styles=styles)
    texts[side] = [""] * len(texts[side])
    if not any(texts) and not keeps_width:
        return line._replace(text=""), beside
    return line._replace(text=_written(texts, mark)), beside


def _written(texts: Sequence[str], mark: str) -> str:
    if mark == "|":
        return f"|{'|'.join(texts)}|"
    return mark.join(text if fields(text, mark) in ([text], []) else '"' + text.replace('"', '""') + '"' for text in texts)
