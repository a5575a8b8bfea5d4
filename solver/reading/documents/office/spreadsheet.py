"""An Excel workbook (.xlsx or .xls) -> passages. Only cells in use are held, so one in a far corner costs little."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any, NamedTuple

from solver.reading.documents.emphasis import HEADER, NO_MARKS, Marks
from solver.reading.documents.office.archive import Archive, Element, attribute, outermost, tag
from solver.reading.documents.passages import (
    BARE_FORMULAS,
    PAGE_BREAK,
    Passage,
    Pictures,
    Text,
    TextBudget,
    TextRun,
    count,
    in_font,
    paragraph,
)
from solver.reading.documents.tables import Hidden, TableCell, table, without_hidden

_COLUMN = re.compile(r"[A-Z]{1,3}")
_RANGE = re.compile(r"([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})")
_ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-F]_")  # Excel writes a carriage return as _x000D_
_YES = ("1", "true")
_BOLD_WEIGHT = 600
_WHITE = (255, 255, 255)
_WHITE_FILL = re.compile(r"rgb=..FFFFFF|theme=0|indexed=(?:1|9|65)")
_SheetRange = tuple[int, int, int, int]  # the first row, the one after the last, and so for the columns


class _CellFormat(NamedTuple):
    font: str | None = None
    is_bold: bool = False
    marks: Marks = NO_MARKS


class _Worksheet(NamedTuple):
    """A sheet as either kind of file gives it. Rows and columns count from 0."""

    values: Iterable[tuple[int, int, str, _CellFormat]]  # with their rows and columns
    merged: Iterable[_SheetRange]
    hidden_rows: Hidden
    hidden_columns: Hidden
    right_to_left: bool
    tables: Iterable[_SheetRange] = ()  # those that start with a header row


def read_xlsx(archive: Archive, name: str, pictures: Pictures) -> Iterator[Passage]:
    """Yield each visible sheet of the workbook in the part `name`, followed by its text boxes and pictures."""
    budget = TextBudget()
    strings = [_text(item) for part in archive.related(name, "sharedStrings").values() for item in archive.xml(part)]
    formats = _formats(archive, name)
    parts = archive.related(name, "worksheet")
    for sheet in archive.xml(name).iterfind("{*}sheets/{*}sheet"):
        part = parts.get(attribute(sheet, "id") or "")
        if part and sheet.get("state", "visible") == "visible":
            root = archive.xml(part)
            tables = map(archive.xml, archive.names.intersection(archive.related(part, "table").values()))
            yield from _passages(_xlsx_sheet(root, strings, formats, tables), sheet.get("name", ""), budget)
            if any(map(_lacks_result, root.iterfind("{*}sheetData/{*}row/{*}c[{*}f]"))):
                yield BARE_FORMULAS
            for drawing in archive.related(part, "drawing").values():
                yield from _drawn(archive, drawing, pictures)


def _drawn(archive: Archive, drawing: str, pictures: Pictures) -> Iterator[Passage]:
    for box in archive.xml(drawing).iterfind(".//{*}txBody"):
        yield paragraph("paragraph", [TextRun("\n".join(map(_text, box.iterfind("{*}p"))))])
    for part in archive.related(drawing, "image").values():
        yield from pictures(part)


def _lacks_result(formula: Element) -> bool:
    """Tell a cell whose formula was never worked out from one whose result is empty text."""
    return formula.get("t") != "str" and not formula.findtext("{*}v")


def read_xls(stream: bytes) -> Iterator[Passage]:
    """Yield each visible sheet in the Workbook stream of an .xls file."""
    import xlrd

    budget = TextBudget()
    options = {"ragged_rows": True, "on_demand": True, "formatting_info": True}
    with xlrd.open_workbook(file_contents=stream, logfile=StringIO(), **options) as book:
        formats = {xf.xf_index: _xls_format(book, xf) for xf in book.xf_list if xf.font_index < len(book.font_list)}
        for index, sheet in enumerate(book):
            if not sheet.visibility:
                yield from _passages(_xls_sheet(sheet, formats), sheet.name, budget)
            book.unload_sheet(index)


def _passages(sheet: _Worksheet, name: str, budget: TextBudget) -> list[Passage]:
    cells, headers = {}, set[tuple[int, int]]()
    for top, _, left, right in sheet.tables:
        budget.spend(max(0, right - left))
        headers.update((top, column) for column in range(left, right))
    for row, column, value, format in sheet.values:
        budget.spend(len(value))  # many cells can share one long string
        lines = in_font(value, format.font).splitlines()
        marks = format.marks | HEADER if (row, column) in headers else format.marks
        texts = [Text(line, ("bold",) if format.is_bold else ("plain",), marks) for line in lines]
        cells[row, column] = TableCell(row, column, [Passage("paragraph", texts)])
    for top, bottom, left, right in sheet.merged:
        first = cells.get((top, left), TableCell(top, left, []))
        cells[top, left] = first._replace(width=right - left, height=bottom - top)
    shown = without_hidden(cells.values(), sheet.hidden_rows, sheet.hidden_columns)
    return [PAGE_BREAK._replace(sheet=name), *table(shown, sheet.right_to_left, budget)]


def _xls_format(book: Any, format: Any) -> _CellFormat:
    font, fill = book.font_list[format.font_index], format.background
    colour = book.colour_map.get(fill.pattern_colour_index) if fill.fill_pattern else None
    marks = ["underline" if font.underline_type else "", str(colour) if colour not in (None, _WHITE) else ""]
    return _CellFormat(font.name, font.weight >= _BOLD_WEIGHT, Marks(filter(None, marks)))


def _xls_sheet(sheet: Any, formats: dict[int, _CellFormat]) -> _Worksheet:
    values = (
        (row, column, _shown(value), formats.get(sheet.cell_xf_index(row, column), _CellFormat()))
        for row in range(sheet.nrows)
        for column, value in enumerate(sheet.row_values(row))
        if value != ""
    )
    rows, columns = (
        Hidden(range(index, index + 1) for index, line in lines.items() if line.hidden)
        for lines in (sheet.rowinfo_map, sheet.colinfo_map)
    )
    return _Worksheet(values, sheet.merged_cells, rows, columns, bool(sheet.columns_from_right_to_left))


def _shown(value: str | float) -> str:
    return value if isinstance(value, str) else str(value).removesuffix(".0")


def _formats(archive: Archive, name: str) -> dict[int, _CellFormat]:
    """Return the workbook's cell formats, by their numbers."""
    part = next((part for part in archive.related(name, "styles").values() if part in archive.names), None)
    if not part:
        return {}
    styles = archive.xml(part)
    fonts = dict(enumerate(map(_font, styles.iterfind("{*}fonts/{*}font"))))
    fills = dict(enumerate(map(_fill, styles.iterfind("{*}fills/{*}fill"))))
    formats = {}
    for index, format in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        font = fonts.get(count(format.get("fontId"), 0), _CellFormat())
        formats[index] = font._replace(marks=font.marks | fills.get(count(format.get("fillId"), 0), NO_MARKS))
    return formats


def _font(font: Element) -> _CellFormat:
    bold, underline = font.find("{*}b"), font.find("{*}u")
    marks = NO_MARKS if underline is None or underline.get("val") == "none" else Marks(["underline"])
    return _CellFormat(attribute(font.find("{*}name"), "val"), bold is not None and bold.get("val", "1") in _YES, marks)


def _fill(fill: Element) -> Marks:
    """Return the colour of a fill as the file names it, such as `theme=4 tint=0.6`."""
    colour = fill.find("{*}patternFill/{*}fgColor")
    if colour is None or attribute(colour.getparent(), "patternType") in (None, "none"):
        return NO_MARKS
    name = " ".join(f"{key}={value}" for key, value in sorted(colour.items()))
    return NO_MARKS if _WHITE_FILL.fullmatch(name) else Marks([name])


def _xlsx_sheet(
    sheet: Element, strings: list[str], formats: dict[int, _CellFormat], tables: Iterable[Element]
) -> _Worksheet:
    rows = list(_rows(sheet))
    values = (
        (number, column, _value(cell, strings), formats.get(count(cell.get("s"), 0), _CellFormat()))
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
    merged = _areas(sheet.iterfind("{*}mergeCells/{*}mergeCell"))
    headed = _areas(table for table in tables if count(table.get("headerRowCount")))
    return _Worksheet(values, merged, hidden_rows, hidden_columns, right_to_left, headed)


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


def _areas(elements: Iterable[Element]) -> Iterator[_SheetRange]:
    for element in elements:
        if corners := _RANGE.fullmatch(element.get("ref", "")):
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
