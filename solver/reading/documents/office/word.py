"""A Word document (.docx) -> passages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solver.reading.documents.emphasis import HEADER, NO_MARKS, Marks
from solver.reading.documents.office.archive import Archive, Element, attribute, outermost, tag
from solver.reading.documents.passages import (
    PAGE_BREAK,
    TICK_BOX,
    Passage,
    Pictures,
    Role,
    TextBudget,
    TextRun,
    count,
    in_font,
    paragraph,
    split_runs,
    with_marks,
)
from solver.reading.documents.tables import TableCell, table

_CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
    "sym": TICK_BOX,
    "checkBox": TICK_BOX,
}
# A Fallback repeats a text box for older programs, and rt is the pronunciation above a word.
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rPr", "rt")
_PICTURES = {"blip": "embed", "imagedata": "id"}  # in the new and the old markup, with the attribute that names one
_BODY_LEVEL = 9  # the outline level of text that is no heading
_OFF = ("0", "false", "off", "none")
_NO_SHADES = ("auto", "ffffff", "white", "none")
_SWITCHED_MARKS = ("u", "caps", "smallCaps")
_FIRST_ROW = 0x20  # the bit of a table's look that turns on its style's header row
_SLIVER = 100  # twentieths of a point; a row that is indented by less leaves no room for a cell


class _WordStyle(NamedTuple):
    """How a paragraph or a run is set."""

    role: Role = "paragraph"
    is_bold: bool = False
    font: str | None = None
    marks: Marks = NO_MARKS


def read_docx(archive: Archive, name: str, document: Element, pictures: Pictures) -> list[Passage]:
    """Return the passages of the document in the part `name`; headers, footers and comments are in other parts."""
    return list(_WordReader(archive, name, pictures).passages(document))


class _WordReader:
    def __init__(self, archive: Archive, name: str, pictures: Pictures) -> None:
        self.budget = TextBudget()
        self.pictures, self.picture_parts = pictures, archive.related(name, "image")
        parts = [part for part in archive.related(name, "styles").values() if part in archive.names]
        styles = (style for part in parts for style in archive.xml(part).iterfind("{*}style"))
        self.styles = {attribute(style, "styleId"): style for style in styles}
        self.looks: dict[str | None, _WordStyle] = {None: _WordStyle()}

    def passages(self, parent: Element) -> Iterator[Passage]:
        """Yield the passages inside an element."""
        for element in outermost(parent, "p", "tbl", *_UNSEEN):
            if tag(element) == "tbl":
                yield from table(self._cells(element), _is_on(element.find("{*}tblPr/{*}bidiVisual")), self.budget)
            elif tag(element) == "p":
                yield from self._paragraph(element)

    def _cells(self, element: Element) -> list[TableCell]:
        """Return a table's cells. One that is merged with the cell above only makes that one taller."""
        cells: list[TableCell] = []
        latest: dict[int, int] = {}  # by column, the index of its lowest cell so far
        for number, row in enumerate(filter(_is_shown_row, outermost(element, "tr"))):
            is_header = _is_on(row.find("{*}trPr/{*}tblHeader")) or (not number and self._has_styled_header(element))
            for cell, column, width in _columns(row):
                merge = cell.find("{*}tcPr/{*}vMerge")
                if merge is not None and attribute(merge, "val") != "restart" and column in latest:
                    above = cells[latest[column]]
                    cells[latest[column]] = above._replace(height=number - above.row + 1)
                else:
                    latest[column] = len(cells)
                    marks = _marks(cell.find("{*}tcPr"), HEADER if is_header else NO_MARKS)
                    cells.append(TableCell(number, column, with_marks(list(self.passages(cell)), marks), width))
        return cells

    def _has_styled_header(self, element: Element) -> bool:
        """Return whether a table's style sets the first row apart, and the table has not turned that off."""
        style = self._look_of(_value(element.find("{*}tblPr"), "tblStyle"))
        return style.marks >= HEADER and _shows_first_row(element.find("{*}tblPr/{*}tblLook"))

    def _paragraph(self, element: Element) -> Iterator[Passage]:
        """Yield a paragraph's text, then the text boxes and pictures that are anchored in it."""
        look, settings = _WordStyle(), element.find("{*}pPr")
        if settings is not None:
            look = self._look_of(_value(settings, "pStyle"))
            look = look._replace(role=_role(settings, look.role), marks=_marks(settings, look.marks))
            if _is_on(settings.find("{*}pageBreakBefore")):
                yield PAGE_BREAK
        boxes: list[Element] = []
        for index, runs in enumerate(split_runs(self._runs(element, look, boxes), "\f")):
            if index:
                yield PAGE_BREAK
            yield paragraph(look.role, runs)
        for box in boxes:
            if tag(box) not in _PICTURES:
                yield from self.passages(box)
            elif part := self.picture_parts.get(attribute(box, _PICTURES[tag(box)]) or ""):
                yield from self.pictures(part)

    def _runs(self, parent: Element, look: _WordStyle, boxes: list[Element]) -> Iterator[TextRun]:
        """Yield the visible text, with a form feed for a page break, and collect the text boxes and pictures."""
        for element in parent:
            name = tag(element)
            if name == "t":
                yield TextRun(in_font((element.text or "").replace("\n", " "), look.font), look.is_bold, look.marks)
            elif name in _CHARACTERS:
                yield TextRun("\f" if attribute(element, "type") == "page" else _CHARACTERS[name])
            elif name == "txbxContent" or name in _PICTURES:
                boxes.append(element)
            elif len(element) and name not in _UNSEEN:
                yield from self._inner_runs(element, look, boxes)

    def _inner_runs(self, element: Element, look: _WordStyle, boxes: list[Element]) -> Iterator[TextRun]:
        settings = element.find("{*}rPr")
        if settings is None:
            yield from self._runs(element, look, boxes)
        elif not _is_on(settings.find("{*}vanish")):
            named = self._look_of(_value(settings, "rStyle"))
            inherited = (named if named.is_bold else look)._replace(marks=look.marks | named.marks)
            yield from self._runs(element, _with_type(inherited, settings), boxes)

    def _look_of(self, key: str | None) -> _WordStyle:
        """Return what a style sets. Word translates a style's key, but its own styles keep their English names."""
        if key not in self.looks:
            self.looks[key] = _WordStyle()  # in case the style is based on itself
            style = self.styles.get(key)
            look = self._look_of(_value(style, "basedOn"))
            name = (_value(style, "name") or key or "").lower()
            if name.startswith(("heading", "title", "subtitle")):
                look = look._replace(role="heading")
            elif name.startswith("list"):
                look = look._replace(role="list")
            if style is not None and "hyperlink" not in name:  # a link's look says only that it is one
                look = _with_style(look, style)
            self.looks[key] = look
        return self.looks[key]


def _with_style(look: _WordStyle, style: Element) -> _WordStyle:
    settings = style.find("{*}pPr")
    has_header = any(attribute(part, "type") == "firstRow" for part in style.iterfind("{*}tblStylePr"))
    marks = _marks(settings, look.marks | HEADER if has_header else look.marks)
    return _with_type(look._replace(role=_role(settings, look.role), marks=marks), style.find("{*}rPr"))


def _role(settings: Element | None, inherited: Role) -> Role:
    if inherited == "heading" or count(_value(settings, "outlineLvl"), _BODY_LEVEL) < _BODY_LEVEL:
        return "heading"
    if settings is not None and (numbering := settings.find("{*}numPr")) is not None:
        return "paragraph" if _value(numbering, "numId") == "0" else "list"
    return inherited


def _with_type(look: _WordStyle, settings: Element | None) -> _WordStyle:
    """Return the look with the weight, the font and the marks that a run's settings give, if they do."""
    if settings is None:
        return look
    bold, font = settings.find("{*}b"), attribute(settings.find("{*}rFonts"), "ascii")
    is_bold = look.is_bold if bold is None else _is_on(bold)
    return _WordStyle(look.role, is_bold, font or look.font, _marks(settings, look.marks))


def _marks(settings: Element | None, inherited: Marks) -> Marks:
    """Return the marks of a run, a paragraph or a cell that has these settings."""
    marks = inherited
    for setting in () if settings is None else settings:
        name = tag(setting)
        if name in _SWITCHED_MARKS:
            marks = marks | {name} if _is_on(setting) else marks - {name}
        elif name in ("shd", "highlight") and (shade := _shade(setting)) not in _NO_SHADES:
            marks |= {shade}
    return marks


def _shade(setting: Element) -> str:
    """Return the colour of a shading or a highlight, or else its pattern, such as pct15."""
    fill, pattern = (attribute(setting, "fill") or "auto").lower(), attribute(setting, "val") or "clear"
    return fill if fill not in _NO_SHADES or pattern in ("clear", "nil") else pattern


def _shows_first_row(look: Element | None) -> bool:
    """Word 2007 writes only the bits, in hexadecimal. A table that says nothing has a header row."""
    if switch := attribute(look, "firstRow"):
        return switch not in _OFF
    bits = attribute(look, "val") or ""
    return not re.fullmatch("[0-9A-Fa-f]{1,4}", bits) or bool(int(bits, 16) & _FIRST_ROW)


def _is_shown_row(row: Element) -> bool:
    return row.find("{*}trPr/{*}del") is None and not _is_on(row.find("{*}trPr/{*}hidden"))


def _columns(row: Element) -> Iterator[tuple[Element, int, int]]:
    """Yield each cell of a row with its column and its width."""
    settings = row.find("{*}trPr")
    end = count(_value(settings, "gridBefore"), 0)
    is_sliver = count(attribute(row.find("{*}trPr/{*}wBefore"), "w"), _SLIVER) < _SLIVER
    column = 0 if is_sliver else end
    for cell in outermost(row, "tc"):
        end += max(1, count(_value(cell.find("{*}tcPr"), "gridSpan")))
        yield cell, column, end - column
        column = end


def _value(settings: Element | None, name: str) -> str | None:
    """Return the value of one setting, such as <w:gridSpan w:val="2"/>."""
    return None if settings is None else attribute(settings.find("{*}" + name), "val")


def _is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in _OFF
