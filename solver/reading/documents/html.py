"""A saved web page -> Lines. Nothing is fetched or run."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from solver import limits
from solver.errors import PuzzleError
from solver.reading.documents.clutter import letter, remove_clutter
from solver.reading.documents.passages import Budget, Passage, Role, as_lines, count, table
from solver.reading.text.lines import Line, has_letters

_STYLING = ("font", "b", "i", "u", "em", "strong", "big", "small", "tt", "nobr", "wbr", "mark", "sub", "sup", "s")
_INLINE = {"span", "a", "label", "button", "input", "code", "kbd", "abbr", "ins", "ruby", "time", "tspan", "o:p"}
_ROLES: dict[str, Role] = {"li": "list", **{f"h{level}": "heading" for level in range(1, 7)}}
_PREFORMATTED = re.compile(r"white-space\s*:\s*pre(?!-line)", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # browsers read on past these
_CHARSET = re.compile(rb"""<meta\b[^<>]*?charset\s*=[\s"']*+([\w.:-]{1,40})""", re.IGNORECASE)
_SMALLEST_FLAT_GRID = 16
_ADVICE = "Open it in a browser, copy the puzzle and paste it as text."


class _Link(str):
    """The text of a link."""


Piece = str | Passage  # running text, with "\n" for a line break, or a finished passage


def declared_encoding(data: bytes) -> str | None:
    """Return the codec that the page's meta tag names, if the tag could be written in it."""
    if not (match := _CHARSET.search(data[:65_536])):
        return None
    try:
        name = codecs.lookup(match[1].decode()).name
        if b"<meta \\u0041+->".decode(name, "replace") != "<meta \\u0041+->":
            return None
    except (LookupError, ValueError):
        return None
    return "cp1252" if name in ("ascii", "iso8859-1") else name  # as browsers do


def read_html(text: str) -> list[Line]:
    """Return the lines that a browser would show, without menus and controls."""
    limits.TAGS.check(text.count("<"), "the web page has", _ADVICE)
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(_PAGE_END.sub("", text).replace("\0", "").encode(errors="replace") or b" ", parser)
    too_deep = PuzzleError(f"the web page's tags are nested too deeply. {_ADVICE}")
    if parser.error_log.filter_from_fatals():
        raise too_deep
    if page is None:
        return []
    remove_clutter(page)
    etree.strip_tags(page, *_STYLING)
    try:
        return as_lines(_unflattened(_passages(page, "paragraph", False, Budget())))
    except RecursionError:
        raise too_deep from None


def _passages(element: HtmlElement, role: Role, pre: bool, budget: Budget) -> Iterator[Passage]:
    """Yield an element's passages, gathering the running text between them into lines."""
    pre = pre or _is_preformatted(element)
    role = _ROLES.get(str(element.tag), role)
    rows = _take_rows(element) if element.tag == "table" else []
    for is_passage, pieces in groupby(_pieces(element, role, pre, budget), lambda piece: isinstance(piece, Passage)):
        if is_passage:
            yield from (piece for piece in pieces if isinstance(piece, Passage))
        elif texts := _texts([piece for piece in pieces if isinstance(piece, str)]):
            yield Passage(role, texts)
    yield from table(_placed(rows, budget), budget)


def _pieces(element: HtmlElement, role: Role, pre: bool, budget: Budget) -> Iterator[Piece]:
    """Yield what the element holds, in order. `pre` says that its spaces and line ends are shown as they are."""
    if not pre and role != "heading" and (rows := _letter_rows(element)):
        yield Passage("row", rows)
        return
    is_list = not pre and _is_inline_list(element)
    yield _running(element.text, pre)
    for child in element:
        if child.tag == "br":
            yield "\n"
        elif child.tag in _INLINE and not is_list:
            yield from _inline_pieces(child, role, pre, budget)
        elif child.tag != "a":
            yield from list(_passages(child, "list" if is_list else role, pre, budget)) or [Passage(role, [])]
        yield _running(child.tail, pre)


def _inline_pieces(element: HtmlElement, role: Role, pre: bool, budget: Budget) -> Iterator[Piece]:
    for piece in _pieces(element, role, pre or _is_preformatted(element), budget):
        yield _Link(piece) if element.tag == "a" and isinstance(piece, str) else piece


def _is_preformatted(element: HtmlElement) -> bool:
    return element.tag in ("pre", "textarea", "xmp") or bool(_PREFORMATTED.search(element.get("style", "")))


def _running(text: str | None, pre: bool) -> str:
    """Return text as a browser shows it. Spaces that it keeps become no-break spaces, which nothing trims."""
    return (text or "").replace(" ", "\xa0") if pre else _SPACES.sub(" ", text or "")


def _texts(pieces: list[str]) -> list[str]:
    """Return running text as lines, without those that are only links, such as "Home | About"."""
    whole = "".join(pieces).split("\n")
    unlinked = "".join(map(_without_link, pieces)).split("\n")
    kept = [text for text, rest in zip(whole, unlinked, strict=True) if text == rest or has_letters(rest)]
    texts = [re.sub(" +", " ", text).strip(" ") for text in kept]
    return texts if texts and texts[-1] else texts[:-1]


def _without_link(piece: str) -> str:
    """Return the piece, or only the line breaks of one that is a link."""
    return "\n" * piece.count("\n") if isinstance(piece, _Link) else piece


def _has_own_text(element: HtmlElement) -> bool:
    return any(text and text.strip() for text in [element.text, *(child.tail for child in element)])


def _letter_rows(element: HtmlElement) -> list[str]:
    """Return <div><span>A</span><span>B</span></div> as a row of cells, or as several if <br> divides them."""
    if len(element) < 2 or _has_own_text(element):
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
    if element.tag in ("p", "span", *_ROLES) or len(element) < 2 or _has_own_text(element):
        return False
    looks = {(child.tag, *child.get("class", "").split()[:1]) for child in element}
    return len(looks) == 1 and all(child.tag in _INLINE and letter(child) is None for child in element)


def _unflattened(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Yield the passages. A long row with too few like it to make a grid is a whole grid, and gives a letter a line."""
    filled = [passage for passage in passages if passage.texts]
    widths = sorted(text.count("\t") + 1 for role, texts in filled if role == "row" for text in texts)
    third_widest = widths[-3] if len(widths) > 2 else 0
    flat_from = max(_SMALLEST_FLAT_GRID, 2 * third_widest + 1)
    for passage in filled:
        cells = passage.texts[0].split("\t") if passage.role == "row" and len(passage.texts) == 1 else []
        yield Passage("table", cells) if len(cells) >= flat_from else passage


def _take_rows(element: HtmlElement) -> list[list[HtmlElement]]:
    """Take a table's cells out of it, row by row. Unclosed tags may have left one inside another."""
    rows: list[list[HtmlElement]] = [[]]
    for part in [part for part in element.iter("tr", "td", "th") if next(part.iterancestors("table")) is element]:
        if part.tag == "tr":
            rows.append([])
        elif (parent := part.getparent()) is not None:
            rows[-1].append(part)
            parent.remove(part)
    return [row for row in rows if row]


def _placed(rows: list[list[HtmlElement]], budget: Budget) -> Iterator[dict[int, list[Passage]]]:
    """Yield each row's cells by column, leaving room for merged cells."""
    free_from: dict[int, int] = {}  # for each column, the first row that no cell above reaches
    for number, row in enumerate(rows):
        cells, column = {}, 0
        for cell in row:
            while free_from.get(column, 0) > number:
                column += 1
            text = letter(cell) if cell.find(".//a") is None else None
            if text:
                cells[column] = [Passage("paragraph", [text])]
            else:
                cells[column] = list(_passages(cell, "paragraph", False, budget))
            width, height = max(1, count(cell.get("colspan"))), min(count(cell.get("rowspan")), len(rows))
            budget.spend(width * max(1, height) - 1)
            free_from |= dict.fromkeys(range(column, column + width), number + height)
            column += width
        yield cells
