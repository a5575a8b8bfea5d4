"""An Excel workbook (.xlsx or .xls) -> passages. Only cells in use are held, so one in a far corner costs little."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from io import StringIO

from solver.reading.documents.archive import Archive, Element, attribute, outermost, tag
from solver.reading.documents.passages import PAGE_BREAK, Budget, Passage, cell_lines, count, tabulate

Cell = tuple[int, int, str]  # the row and the column, from 0, and the text

_COLUMN = re.compile(r"[A-Z]{1,3}")
_ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-F]_")  # Excel writes a carriage return as _x000D_


def read_xlsx(archive: Archive, name: str) -> Iterator[Passage]:
    """Yield each visible sheet of the workbook in the part `name`, followed by its text boxes."""
    budget = Budget()
    strings = [_text(item) for part in archive.related(name, "sharedStrings").values() for item in archive.xml(part)]
    parts = archive.related(name, "worksheet")
    for sheet in archive.xml(name).iterfind("{*}sheets/{*}sheet"):
        part = parts.get(attribute(sheet, "id") or "")
        if part and sheet.get("state", "visible") == "visible":
            yield from _sheet(_xlsx_cells(archive.xml(part), strings), budget)
            for drawing in archive.related(part, "drawing").values():
                for box in archive.xml(drawing).iterfind(".//{*}txBody"):
                    yield Passage("paragraph", [line for p in box.iterfind("{*}p") for line in _text(p).split("\n")])


def read_xls(stream: bytes) -> Iterator[Passage]:
    """Yield each visible sheet in the Workbook stream of an .xls file."""
    import xlrd

    budget = Budget()
    with xlrd.open_workbook(file_contents=stream, logfile=StringIO(), ragged_rows=True, on_demand=True) as book:
        for index, sheet in enumerate(book):
            rows = [] if sheet.visibility else [sheet.row_values(row) for row in range(sheet.nrows)]
            cells = ((r, c, _shown(value)) for r, row in enumerate(rows) for c, value in enumerate(row) if value != "")
            yield from _sheet(cells, budget)
            book.unload_sheet(index)


def _sheet(cells: Iterable[Cell], budget: Budget) -> list[Passage]:
    rows: dict[int, dict[int, list[str]]] = defaultdict(dict)
    for row, column, text in cells:
        budget.spend(len(text))  # many cells can share one long string
        rows[row][column] = cell_lines(text.splitlines())
    return [PAGE_BREAK, Passage("table", tabulate(rows, budget))]


def _xlsx_cells(sheet: Element, strings: list[str]) -> Iterator[Cell]:
    """Yield a sheet's cells. One that does not give its place follows the one before."""
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number, column = max(1, count(row.get("r"), number + 1)), 0
        for cell in row.iterfind("{*}c"):
            letters = _COLUMN.match(cell.get("r", ""))
            column = _column_number(letters[0]) if letters else column + 1
            if len(cell):
                yield number - 1, column - 1, _value(cell, strings)


def _column_number(letters: str) -> int:
    """Return 1 for A, and 27 for AA."""
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _value(cell: Element, strings: list[str]) -> str:
    """Return what a cell holds; of a formula, its last result."""
    kind, value = cell.get("t", "n"), cell.findtext("{*}v")
    if not value:
        return _text(cell)
    if kind == "s":
        return strings[int(value)]
    if kind == "b":  # typing the word TRUE makes one
        return "TRUE" if value == "1" else "FALSE"
    return value.removesuffix(".0") if kind == "n" else value


def _text(element: Element) -> str:
    """Return formatted text as plain text, without its phonetic guide."""
    pieces = outermost(element, "t", "br", "rPh")
    return _ESCAPED_CONTROL.sub("", "".join("\n" if tag(piece) == "br" else piece.text or "" for piece in pieces))


def _shown(value: str | float) -> str:
    return value if isinstance(value, str) else str(value).removesuffix(".0")
