"""An Excel workbook (.xlsx or .xls) -> passages. Only cells in use are held, so one in a far corner costs little."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any, NamedTuple

from solver.reading.documents.office.archive import Archive, Element, attribute, outermost, tag
from solver.reading.documents.passages import (
    BARE_FORMULAS,
    PAGE_BREAK,
    Budget,
    Passage,
    Pictures,
    Run,
    Text,
    count,
    in_font,
    paragraph,
)
from solver.reading.documents.tables import Cell, Hidden, table, without_hidden

_COLUMN = re.compile(r"[A-Z]{1,3}")
_RANGE = re.compile(r"([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})")
_ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-F]_")  # Excel writes a carriage return as _x000D_
_YES = ("1", "true")
_BOLD_WEIGHT = 600


class _Font(NamedTuple):
    name: str | None = None
    is_bold: bool = False


class _Sheet(NamedTuple):
    """A sheet as either kind of file gives it. Rows and columns count from 0."""

    values: Iterable[tuple[int, int, str, _Font]]  # with their rows and columns
    merged: Iterable[tuple[int, int, int, int]]  # the first row, the one after the last, and so for the columns
    hidden_rows: Hidden
    hidden_columns: Hidden
    right_to_left: bool


def read_xlsx(archive: Archive, name: str, pictures: Pictures) -> Iterator[Passage]:
    """Yield each visible sheet of the workbook in the part `name`, followed by its text boxes and pictures."""
    budget = Budget()
    strings = [_text(item) for part in archive.related(name, "sharedStrings").values() for item in archive.xml(part)]
    fonts = _fonts(archive, name)
    parts = archive.related(name, "worksheet")
    for sheet in archive.xml(name).iterfind("{*}sheets/{*}sheet"):
        part = parts.get(attribute(sheet, "id") or "")
        if part and sheet.get("state", "visible") == "visible":
            root = archive.xml(part)
            yield from _passages(_xlsx_sheet(root, strings, fonts), budget)
            if any(map(_lacks_result, root.iterfind("{*}sheetData/{*}row/{*}c[{*}f]"))):
                yield BARE_FORMULAS
            for drawing in archive.related(part, "drawing").values():
                yield from _drawn(archive, drawing, pictures)


def _drawn(archive: Archive, drawing: str, pictures: Pictures) -> Iterator[Passage]:
    for box in archive.xml(drawing).iterfind(".//{*}txBody"):
        yield paragraph("paragraph", [Run("\n".join(map(_text, box.iterfind("{*}p"))))])
    for part in archive.related(drawing, "image").values():
        yield from pictures(part)


def _lacks_result(formula: Element) -> bool:
    """Tell a cell whose formula was never worked out from one whose result is empty text."""
    return formula.get("t") != "str" and not formula.findtext("{*}v")


def read_xls(stream: bytes) -> Iterator[Passage]:
    """Yield each visible sheet in the Workbook stream of an .xls file."""
    import xlrd

    budget = Budget()
    options = {"ragged_rows": True, "on_demand": True, "formatting_info": True}
    with xlrd.open_workbook(file_contents=stream, logfile=StringIO(), **options) as book:
        fonts = [_Font(font.name, font.weight >= _BOLD_WEIGHT) for font in book.font_list]
        by_format = {xf.xf_index: fonts[xf.font_index] for xf in book.xf_list if xf.font_index < len(fonts)}
        for index, sheet in enumerate(book):
            if not sheet.visibility:
                yield from _passages(_xls_sheet(sheet, by_format), budget)
            book.unload_sheet(index)


def _passages(sheet: _Sheet, budget: Budget) -> list[Passage]:
    cells = {}
    for row, column, value, font in sheet.values:
        budget.spend(len(value))  # many cells can share one long string
        lines = in_font(value, font.name).splitlines()
        texts = [Text(line, ("bold",) if font.is_bold else ("plain",)) for line in lines]
        cells[row, column] = Cell(row, column, [Passage("paragraph", texts)])
    for top, bottom, left, right in sheet.merged:
        first = cells.get((top, left), Cell(top, left, []))
        cells[top, left] = first._replace(width=right - left, height=bottom - top)
    shown = without_hidden(cells.values(), sheet.hidden_rows, sheet.hidden_columns)
    return [PAGE_BREAK, *table(shown, sheet.right_to_left, budget)]


def _xls_sheet(sheet: Any, fonts: dict[int, _Font]) -> _Sheet:
    values = (
        (row, column, _shown(value), fonts.get(sheet.cell_xf_index(row, column), _Font()))
        for row in range(sheet.nrows)
        for column, value in enumerate(sheet.row_values(row))
        if value != ""
    )
    rows, columns = (
        Hidden(range(index, index + 1) for index, line in lines.items() if line.hidden)
        for lines in (sheet.rowinfo_map, sheet.colinfo_map)
    )
    return _Sheet(values, sheet.merged_cells, rows, columns, bool(sheet.columns_from_right_to_left))


def _shown(value: str | float) -> str:
    return value if isinstance(value, str) else str(value).removesuffix(".0")


def _fonts(archive: Archive, name: str) -> dict[int, _Font]:
    """Return the font of each of the workbook's cell formats."""
    part = next((part for part in archive.related(name, "styles").values() if part in archive.names), None)
    if not part:
        return {}
    styles = archive.xml(part)
    fonts = dict(enumerate(map(_font, styles.iterfind("{*}fonts/{*}font"))))
    formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {index: fonts.get(count(format.get("fontId"), 0), _Font()) for index, format in formats}


def _font(font: Element) -> _Font:
    bold = font.find("{*}b")
    return _Font(attribute(font.find("{*}name"), "val"), bold is not None and bold.get("val", "1") in _YES)


def _xlsx_sheet(sheet: Element, strings: list[str], fonts: dict[int, _Font]) -> _Sheet:
    rows = list(_rows(sheet))
    values = (
        (number, column, _value(cell, strings), fonts.get(count(cell.get("s"), 0), _Font()))
        for number, row in rows
        for column, cell in _cells(row)
    )
    hidden_rows = Hidden(range(number, number + 1) for number, row in rows if row.get("hidden") in _YES)
    hidden_columns = Hidden(
        range(count(columns.get("min")) - 1, count(columns.get("max")))
        for columns in sheet.iterfind("{*}cols/{*}col")
        if columns.get("hidden") in _YES
    )
    right_to_left = attribute(sheet.find("{*}sheetViews/{*}sheetView"), "rightToLeft") in _YES
    return _Sheet(values, _merged(sheet), hidden_rows, hidden_columns, right_to_left)


def _rows(sheet: Element) -> Iterator[tuple[int, Element]]:
    """Yield the rows with their numbers. A row or a cell that does not give its place follows the one before."""
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number = max(1, count(row.get("r"), number + 1))
        yield number - 1, row


def _cells(row: Element) -> Iterator[tuple[int, Element]]:
    column = 0
    for cell in row.iterfind("{*}c"):
        letters = _COLUMN.match(cell.get("r", ""))
        column = _column_number(letters[0]) if letters else column + 1
        if len(cell):
            yield column - 1, cell


def _merged(sheet: Element) -> Iterator[tuple[int, int, int, int]]:
    for merged in sheet.iterfind("{*}mergeCells/{*}mergeCell"):
        if corners := _RANGE.fullmatch(merged.get("ref", "")):
            left, top, right, bottom = corners.groups()
            yield int(top) - 1, int(bottom), _column_number(left) - 1, _column_number(right)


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
