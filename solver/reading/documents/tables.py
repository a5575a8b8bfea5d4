"""The cells of a table or a sheet -> passages whose lines have tabs between the cells."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, zip_longest
from typing import NamedTuple

from solver.cells import is_cell
from solver.reading.documents.passages import Passage, Text, TextBudget, cleaned, emphasised

_FEWEST_LETTERS = 3  # in a row of a grid
_BLANK = Text("")
_RowCells = dict[int, list[Text]]  # the lines of each cell, by column


class TableCell(NamedTuple):
    """A cell where its file puts it, counted from 0. Empty ones may be left out, unless they span columns."""

    row: int
    column: int
    passages: list[Passage]
    width: int = 1
    height: int = 1


class _FilledCell(NamedTuple):
    """A cell with the lines that it shows."""

    cell: TableCell
    lines: list[Text]

    @property
    def is_letter(self) -> bool:
        return len(self.lines) == 1 and is_cell(self.lines[0].text)


class Hidden:
    """The rows, or the columns, that a sheet does not show."""

    def __init__(self, ranges: Iterable[range]) -> None:
        self._ranges = sorted(ranges, key=lambda hidden: hidden.start)
        self._totals = list(accumulate((hidden.stop - hidden.start for hidden in self._ranges), initial=0))

    def shown_before(self, index: int) -> int:
        begun = bisect_left(self._ranges, index, key=lambda hidden: hidden.start)
        still_to_come = max(0, self._ranges[begun - 1].stop - index) if begun else 0
        return index - self._totals[begun] + still_to_come


def without_hidden(cells: Iterable[TableCell], rows: Hidden, columns: Hidden) -> Iterator[TableCell]:
    """Yield the cells that show, closed up."""
    for cell in cells:
        top, left = rows.shown_before(cell.row), columns.shown_before(cell.column)
        height = rows.shown_before(cell.row + cell.height) - top
        width = columns.shown_before(cell.column + cell.width) - left
        if height > 0 and width > 0:
            yield TableCell(top, left, cell.passages, width, height)


def table(cells: Iterable[TableCell], right_to_left: bool | None, budget: TextBudget) -> list[Passage]:
    """Return a table as a passage. A row that only lays out other tables gives its cells' passages in reading order."""
    ordered = sorted(cells, key=lambda cell: (cell.row, cell.column))
    if len(ordered) == 1 and _has_tabs(ordered[0].passages):  # a box around text that has columns of its own
        return ordered[0].passages
    layout_rows = {cell.row for cell in ordered if any(map(_is_tabular, cell.passages))}
    passages: list[Passage] = []
    top = 0
    for is_layout, group in groupby(ordered, lambda cell: cell.row in layout_rows):
        part = list(group)
        if is_layout:
            passages += [passage for cell in part for passage in cell.passages]
        else:
            passages += _tabulated(part, top, right_to_left, budget)
        top = part[-1].row + 1
    return passages


def _has_tabs(passages: list[Passage]) -> bool:
    return any("\t" in line.text for passage in passages for line in passage.texts)


def _is_tabular(passage: Passage) -> bool:
    return passage.role in ("row", "table") and _has_tabs([passage])


def _tabulated(cells: list[TableCell], top: int, right_to_left: bool | None, budget: TextBudget) -> list[Passage]:
    """Return these rows, which start at `top`, as one passage, or as none if they are empty."""
    filled = [_FilledCell(cell, lines) for cell in cells if (lines := _lines(cell))]
    if not filled:
        return []
    letter_cells = [each.cell for each in filled if each.is_letter]
    letters = Counter(cell.row for cell in letter_cells)
    if any(cell.width > 1 and letters[cell.row] > 1 for cell in letter_cells):
        filled = _without_spans(filled, cells, budget)
    grid_rows = {row for row, number in letters.items() if number >= _FEWEST_LETTERS}
    texts = _texts(_run_down(filled, grid_rows), top, budget)
    if max(letters.values(), default=0) < 2:  # letters that share a cell run as their script does
        right_to_left = None
    # A lone row joins the next: some grids are a table for each row.
    return [Passage("table" if len(texts) > 1 else "row", texts, right_to_left)]


def _lines(cell: TableCell) -> list[Text]:
    """Return the lines of a cell that are not blank, with single spaces."""
    lines = []
    for passage in cell.passages:
        for text, styles, marks in passage.texts:
            shown = text if text.isascii() and text.isalnum() else " ".join(cleaned(text).split())
            if shown:
                lines.append(Text(shown, styles, marks))
    return lines


def _without_spans(filled: list[_FilledCell], cells: list[TableCell], budget: TextBudget) -> list[_FilledCell]:
    """Return the cells as if each were one column wide. Where letters span columns, spans only set the widths."""
    spanned: dict[int, list[int]] = defaultdict(list)  # by row, the columns that follow the first of their cell
    for cell in cells:
        if cell.width > 1:
            budget.spend(cell.height * (cell.width - 1))
            for row in range(cell.row, cell.row + cell.height):
                spanned[row] += range(cell.column + 1, cell.column + cell.width)
    for columns in spanned.values():
        columns.sort()
    return [
        _FilledCell(cell._replace(column=cell.column - bisect_left(spanned[cell.row], cell.column)), lines)
        for cell, lines in filled
    ]


def _run_down(filled: list[_FilledCell], grid_rows: set[int]) -> dict[int, _RowCells]:
    """Return the cells by row. A cell of several lines gives one to each row that it spans.

    Beside a grid it may use the grid's further rows too. Lines that are left over stay in the last row.
    """
    grid_ends: dict[int, int] = {}
    for row in sorted(grid_rows, reverse=True):
        grid_ends[row] = grid_ends.get(row + 1, row)
    rows: dict[int, _RowCells] = defaultdict(dict)
    free_from: dict[int, int] = {}  # by column
    for cell, lines in filled:
        if len(lines) > 1 and cell.row in grid_rows and all(is_cell(text) or text.isdecimal() for text, *_ in lines):
            lines = [Text(" ".join(text for text, *_ in lines))]  # a typing error, which must stay in its row
        last = max(cell.row + cell.height - 1, grid_ends.get(cell.row, 0))
        for row, line in enumerate(lines, max(cell.row, free_from.get(cell.column, 0))):
            rows[min(row, last)].setdefault(cell.column, []).append(line)
            free_from[cell.column] = min(row, last) + 1
    return rows


def _texts(rows: dict[int, _RowCells], top: int, budget: TextBudget) -> list[Text]:
    """Return the rows as lines of equally many cells. A row takes as many lines as its longest cell has."""
    width = 1 + max(map(max, rows.values()))
    table_lines: list[Sequence[Text]] = []
    previous = top - 1
    for number, cells in sorted(rows.items()):
        skipped, height = number - previous - 1, max(map(len, cells.values()))
        budget.spend(skipped + height * width + sum(len(line.text) for lines in cells.values() for line in lines))
        table_lines += [[_BLANK]] * skipped
        table_lines += zip_longest(*(cells.get(column, []) for column in range(width)), fillvalue=_BLANK)
        previous = number
    return list(map(_joined, emphasised(table_lines)))


def _joined(across: Sequence[Text]) -> Text:
    return Text("\t".join(cell.text for cell in across), tuple(cell.styles[0] for cell in across))
