"""Underlining and shading, which set a heading apart as bold type does."""

from collections import defaultdict

from lxml.html import HtmlElement

from solver.reading.documents.emphasis import are_few
from solver.reading.documents.web.clutter import has_own_text
from solver.reading.documents.web.stylesheet import Declarations, Stylesheet

BOLD_WEIGHTS = ("bold", "bolder", "600", "700", "800", "900")
_NO_SHADES = {"", "none", "transparent", "inherit", "initial", "unset", "white", "#fff", "#ffffff", "rgb(255,255,255)"}
_ROWS = ("tr", "thead")
_CELLS = ("td", "th")
_BREAKS = ("br", "p", "div", "li", "tr", "pre")


def emphasised(page: HtmlElement, styles: Stylesheet) -> list[HtmlElement]:
    """Return the elements that are underlined or shaded where few around them are, and the cells of bold rows."""
    found: list[HtmlElement] = []
    marked: dict[tuple[HtmlElement, str], list[HtmlElement]] = defaultdict(list)  # by what holds them, and their mark
    for element in page.iterdescendants():
        declared = styles.of(element)
        if element.tag in _ROWS and declared.get("font-weight") in BOLD_WEIGHTS:
            found += element.iter(*_CELLS)
        elif mark := _mark(element, declared):
            for part in element.iter(*_CELLS) if element.tag in _ROWS else [element]:
                if _count_texts(part) and not _has_lines(part):
                    marked[_holder(part), mark].append(part)
    sizes = {holder: _count_lines(holder) for holder in {holder for holder, _ in marked}}
    for (holder, _), elements in marked.items():
        if are_few(_count_marked(elements, holder), sizes[holder]):
            found += elements
    return found


def _count_marked(elements: list[HtmlElement], holder: HtmlElement) -> int:
    if holder.tag != "table":
        return len(elements)
    return len({next(element.iterancestors("tr"), element) for element in elements})


def _mark(element: HtmlElement, declared: Declarations) -> str:
    """Return "underline", the colour of the element's shading, or nothing. A link's look says only that it is one."""
    if element.tag == "a":
        return ""
    if "underline" in declared.get("text-decoration", "underline" if element.tag == "u" else ""):
        return "underline"
    shade = declared.get("background") or element.get("bgcolor", "yellow" if element.tag == "mark" else "")
    return "" if shade.lower().replace(" ", "") in _NO_SHADES else shade


def _has_lines(element: HtmlElement) -> bool:
    return next(element.iterdescendants(*_BREAKS), None) is not None and _count_texts(element) > 1


def _holder(element: HtmlElement) -> HtmlElement:
    """Return the nearest element that holds more than this one: for a cell, its table."""
    for outer in element.iterancestors():
        if outer.tag == "tr":
            return next(outer.iterancestors("table"), outer)
        if len(outer) > 1 or has_own_text(outer):
            return outer
    return element


def _count_lines(holder: HtmlElement) -> int:
    return sum(map(bool, map(_count_texts, holder.iter("tr")))) if holder.tag == "table" else _count_texts(holder)


def _count_texts(element: HtmlElement) -> int:
    """Count the stretches of text that are more than a grid's letter."""
    return sum(len(text.strip()) > 1 for text in element.itertext())
