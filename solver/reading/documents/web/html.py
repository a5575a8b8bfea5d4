"""A saved web page -> Lines. Nothing is fetched or run."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from solver import limits
from solver.errors import PuzzleError
from solver.reading.documents.passages import (
    Passage,
    Role,
    Text,
    TextBudget,
    TextRun,
    as_lines,
    count,
    paragraph,
    styled,
)
from solver.reading.documents.tables import TableCell, table
from solver.reading.documents.web.clutter import has_own_text, letter, remove_clutter
from solver.reading.documents.web.emphasis import BOLD_WEIGHTS, emphasised
from solver.reading.documents.web.saved_page import SavedSheets
from solver.reading.documents.web.stylesheet import Stylesheet, holds_on_wide_screen
from solver.reading.lines import Line, has_letters

_STYLING = ("font", "i", "u", "em", "big", "small", "tt", "nobr", "wbr", "mark", "sub", "sup", "s", "strike", "del")
_BOLD = {"b", "strong"}
_INLINE = _BOLD | {
    "span",
    "a",
    "label",
    "button",
    "input",
    "code",
    "kbd",
    "abbr",
    "ins",
    "ruby",
    "time",
    "tspan",
    "o:p",
}
_HEADINGS = [f"h{level}" for level in range(1, 7)]
_RUNNING = {"p", "span", "li", *_BOLD, *_HEADINGS}  # what is inside these is never a list
_ROLES: dict[str, Role] = {"li": "list", **dict.fromkeys([*_HEADINGS, "th", "caption", "legend"], "heading")}
_PREFORMATTED = ("pre", "textarea", "xmp")
_DIRECTIONS = {"rtl": True, "ltr": False}
_SPACES = re.compile(r"[ \t\r\n\f]+")
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # browsers read on past these
_SMALLEST_FLAT_GRID = 16
_ADVICE = "Open it in a browser, copy the puzzle and paste it as text."


class _Link(TextRun):
    """The text of a link."""


class _InheritedStyle(NamedTuple):
    """How an element is set, which those inside it inherit."""

    role: Role = "paragraph"
    is_pre: bool = False  # its spaces and line ends are shown as they are
    is_bold: bool = False
    right_to_left: bool | None = None


def read_html(text: str, sheets: SavedSheets | None = None, with_hidden: bool = False) -> list[Line]:
    """Return the lines that a browser would show, without menus and controls."""
    limits.TAGS.check(text.count("<"), "the web page has", _ADVICE)
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(_PAGE_END.sub("", text).replace("\0", "").encode(errors="replace") or b" ", parser)
    too_deep = PuzzleError(f"the web page's tags are nested too deeply. {_ADVICE}")
    if parser.error_log.filter_from_fatals():
        raise too_deep
    if page is None:
        return []
    saved = _style_sheets(page, sheets or SavedSheets("", {}))
    has_all_styles = None not in saved  # one that is missing may have turned the tables
    try:
        styles = Stylesheet(page, filter(None, saved))
        remove_clutter(page, styles, with_hidden)
        for element in emphasised(page, styles):
            _embolden(element)
        _strip_styling(page)
        return as_lines(
            _unflattened(_HtmlReader(styles, False if has_all_styles else None).passages(page, _InheritedStyle()))
        )
    except RecursionError:
        raise too_deep from None


def _style_sheets(page: HtmlElement, linked: SavedSheets) -> list[str | None]:
    """Return the page's style sheets for a screen, with None for each that was not saved with it."""
    return [
        element.text or "" if element.tag == "style" else linked.at(element.get("href", ""))
        for element in page.xpath("//style[not(ancestor::noscript | ancestor::template)] | //link[@rel='stylesheet']")
        if holds_on_wide_screen(element.get("media", ""))
    ]


def _embolden(element: HtmlElement) -> None:
    if element.tag in _STYLING:  # it would be stripped, with its style
        element.tag = "b"
    else:
        element.set("style", f"{element.get('style', '')};font-weight:bold")


def _strip_styling(page: HtmlElement) -> None:
    """Remove the tags that only change the type, since they may cut across cells. Bold words keep theirs."""
    etree.strip_tags(page, *_STYLING)
    for bold in list(page.iter(*_BOLD)):
        parent = bold.getparent()
        if parent is not None and len(parent) == 1 and not has_own_text(parent):
            _embolden(parent)
        elif not letter(bold) and not any(child.tag in _BOLD or letter(child) for child in bold):
            continue
        bold.tag = "font"
    etree.strip_tags(page, "font")


class _HtmlReader:
    def __init__(self, styles: Stylesheet, unsaid_direction: bool | None) -> None:
        self.budget = TextBudget()
        self.styles = styles
        self.unsaid_direction = unsaid_direction  # of a table, where the page names none

    def passages(self, element: HtmlElement, outer: _InheritedStyle) -> Iterator[Passage]:
        """Yield an element's passages, gathering the running text between them into lines."""
        look = self._look(element, outer)
        rows = _take_rows(element) if element.tag == "table" else []
        for is_passage, pieces in groupby(self._pieces(element, look), lambda piece: isinstance(piece, Passage)):
            if is_passage:
                yield from (piece for piece in pieces if isinstance(piece, Passage))
            elif texts := _texts(look.role, [piece for piece in pieces if isinstance(piece, TextRun)]):
                yield Passage(look.role, texts)
        if rows:
            direction = self.unsaid_direction if look.right_to_left is None else look.right_to_left
            yield from table(
                self._cells(rows, _InheritedStyle(right_to_left=look.right_to_left)), direction, self.budget
            )

    def _look(self, element: HtmlElement, outer: _InheritedStyle) -> _InheritedStyle:
        declared, tag = self.styles.of(element), str(element.tag)
        is_pre = tag in _PREFORMATTED or self.styles.inline(element).get("white-space") in ("pre", "pre-wrap")
        weight = declared.get("font-weight")
        return _InheritedStyle(
            _ROLES.get(tag, outer.role),
            outer.is_pre or is_pre,
            weight in BOLD_WEIGHTS if weight and weight != "inherit" else outer.is_bold or tag in _BOLD,
            _DIRECTIONS.get(declared.get("direction") or element.get("dir", "").lower(), outer.right_to_left),
        )

    def _pieces(self, element: HtmlElement, look: _InheritedStyle) -> Iterator[TextRun | Passage]:
        """Yield what the element holds, in order: running text, and finished passages."""
        if not look.is_pre and look.role != "heading" and (rows := _letter_rows(element)):
            yield Passage("row", [Text(row) for row in rows], look.right_to_left)
            return
        is_list = not look.is_pre and _is_inline_list(element)
        yield _running(element.text, look)
        for child in element:
            if child.tag == "br":
                yield TextRun("\n")
            elif child.tag in _INLINE and not is_list:
                yield from self._inline_pieces(child, look)
            elif child.tag != "a":
                inner = look._replace(role="list") if is_list else look
                yield from list(self.passages(child, inner)) or [Passage(look.role, [])]
            yield _running(child.tail, look)

    def _inline_pieces(self, element: HtmlElement, outer: _InheritedStyle) -> Iterator[TextRun | Passage]:
        for piece in self._pieces(element, self._look(element, outer)):
            yield _Link(*piece) if element.tag == "a" and isinstance(piece, TextRun) else piece

    def _cells(self, rows: list[list[HtmlElement]], look: _InheritedStyle) -> Iterator[TableCell]:
        """Yield the cells in their places, leaving room for merged ones."""
        free_from: dict[int, int] = {}  # for each column, the first row that no cell above reaches
        number = lowest = 0
        for row in rows:
            column = 0
            for cell in row:
                while free_from.get(column, 0) > number:
                    column += 1
                width, height = max(1, count(cell.get("colspan"))), count(cell.get("rowspan")) or len(rows)
                height = min(height, len(rows) - number)
                self.budget.spend(width * height - 1)
                yield TableCell(number, column, self._content(cell, look), width, height)
                free_from |= dict.fromkeys(range(column, column + width), number + height)
                column, lowest = column + width, max(lowest, number + height)
            number = min(number + 1, lowest)  # a row with no cells takes no room

    def _content(self, cell: HtmlElement, outer: _InheritedStyle) -> list[Passage]:
        text = letter(cell) if cell.find(".//a") is None else None
        if not text:
            return list(self.passages(cell, outer))
        look = self._look(cell, outer)
        return [Passage("paragraph", [styled(look.role, [TextRun(text, look.is_bold)])])]


def _running(text: str | None, look: _InheritedStyle) -> TextRun:
    """Return text as a browser shows it. Spaces that it keeps become no-break spaces, which nothing trims."""
    return TextRun((text or "").replace(" ", "\xa0") if look.is_pre else _SPACES.sub(" ", text or ""), look.is_bold)


def _texts(role: Role, runs: list[TextRun]) -> list[Text]:
    """Return running text as lines, without those that are only links, such as "Home | About"."""
    unlinked = "".join(map(_without_link, runs)).split("\n")
    texts = [
        Text(re.sub(" +", " ", text).strip(" "), styles)
        for (text, styles, _), rest in zip(paragraph(role, runs).texts, unlinked, strict=True)
        if text == rest or has_letters(rest)
    ]
    return texts if texts and texts[-1].text else texts[:-1]


def _without_link(run: TextRun) -> str:
    """Return the run's text, or only the line breaks of a link."""
    return "\n" * run.text.count("\n") if isinstance(run, _Link) else run.text


def _letter_rows(element: HtmlElement) -> list[str]:
    """Return <div><span>A</span><span>B</span></div> as a row of cells, or as several if <br> divides them."""
    if len(element) < 2 or has_own_text(element):
        return []
    rows: list[list[str]] = [[]]
    for child in element:
        if child.tag == "br" or "clear" in f"{child.get('class')} {child.get('style')}":
            rows.append([])
        elif child.tag == "a" or (cell := letter(child)) is None:
            return []
        else:
            rows[-1].append(cell)
    is_grid = any(map(any, rows)) and max(map(len, rows)) > 1
    return ["\t".join(row) for row in rows if row] if is_grid else []


def _is_inline_list(element: HtmlElement) -> bool:
    """Tell whether a <div> holds only like items, as in <span>CAT</span><span>DOG</span>, which styles set apart."""
    if element.tag in _RUNNING or len(element) < 2 or has_own_text(element):
        return False
    looks = {(child.tag, *child.get("class", "").split()[:1]) for child in element}
    return len(looks) == 1 and all(child.tag in _INLINE - _BOLD and letter(child) is None for child in element)


def _unflattened(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Yield the passages. A long row with too few like it to make a grid is a whole grid, and gives a letter a line."""
    filled = [passage for passage in passages if passage.texts]
    widths = sorted(row.text.count("\t") + 1 for passage in filled if passage.role == "row" for row in passage.texts)
    third_widest = widths[-3] if len(widths) > 2 else 0
    flat_from = max(_SMALLEST_FLAT_GRID, 2 * third_widest + 1)
    for passage in filled:
        cells = passage.texts[0].text.split("\t") if passage.role == "row" and len(passage.texts) == 1 else []
        yield (
            Passage("table", [Text(cell) for cell in cells], passage.right_to_left)
            if len(cells) >= flat_from
            else passage
        )


def _take_rows(element: HtmlElement) -> list[list[HtmlElement]]:
    """Take a table's cells out of it, row by row. Unclosed tags may have left one inside another."""
    rows: list[list[HtmlElement]] = [[]]
    for part in [part for part in element.iter("tr", "td", "th") if next(part.iterancestors("table")) is element]:
        if part.tag == "tr":
            rows.append([])
        elif (parent := part.getparent()) is not None:
            rows[-1].append(part)
            parent.remove(part)
    return rows
