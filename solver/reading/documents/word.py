"""A Word document (.docx) -> passages."""

from collections.abc import Iterator

from solver.reading.documents.archive import Element, attribute, outermost, tag
from solver.reading.documents.passages import PAGE_BREAK, Budget, Passage, Role, count, table

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A Fallback repeats a text box for older programs, and rt is the pronunciation above a word.
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rt")


def read_docx(document: Element) -> list[Passage]:
    """Return the passages of the document's body; page headers, footers and comments are in other parts."""
    return list(_passages(document, Budget()))


def _passages(parent: Element, budget: Budget) -> Iterator[Passage]:
    for element in outermost(parent, "p", "tbl", *_UNSEEN):
        if tag(element) == "tbl":
            yield from table((_cells(row, budget) for row in outermost(element, "tr")), budget)
        elif tag(element) == "p":
            yield from _paragraph(element, budget)


def _cells(row: Element, budget: Budget) -> dict[int, list[Passage]]:
    cells = {}
    column = count(attribute(row.find("{*}trPr/{*}gridBefore"), "val"), 0)
    for cell in outermost(row, "tc"):
        cells[column] = list(_passages(cell, budget))
        column += max(1, count(attribute(cell.find("{*}tcPr/{*}gridSpan"), "val")))
    return cells


def _paragraph(paragraph: Element, budget: Budget) -> Iterator[Passage]:
    """Yield a paragraph's text, then the text boxes that are anchored in it."""
    if _is_on(paragraph.find("{*}pPr/{*}pageBreakBefore")):
        yield PAGE_BREAK
    boxes: list[Element] = []
    for index, page in enumerate("".join(_text(paragraph, boxes)).split("\f")):
        if index:
            yield PAGE_BREAK
        yield Passage(_role(paragraph), page.split("\n"))
    for box in boxes:
        yield from _passages(box, budget)


def _text(parent: Element, boxes: list[Element]) -> Iterator[str]:
    """Yield the visible text, with a form feed for a page break, and collect the text boxes."""
    for element in parent:
        name = tag(element)
        if name == "t":
            yield (element.text or "").replace("\n", " ")
        elif name in _CHARACTERS:
            yield "\f" if attribute(element, "type") == "page" else _CHARACTERS[name]
        elif name == "txbxContent":
            boxes.append(element)
        elif len(element) and name not in _UNSEEN and not _is_on(element.find("{*}rPr/{*}vanish")):
            yield from _text(element, boxes)


def _role(paragraph: Element) -> Role:
    style = (attribute(paragraph.find("{*}pPr/{*}pStyle"), "val") or "").lower()
    if style.startswith(("heading", "title")):
        return "heading"
    return "list" if style.startswith("list") or paragraph.find("{*}pPr/{*}numPr") is not None else "paragraph"


def _is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")
