"""An OpenDocument text (.odt) or spreadsheet (.ods) -> passages."""

from collections.abc import Iterator

from solver.reading.documents.archive import Element, attribute, outermost, tag
from solver.reading.documents.passages import PAGE_BREAK, Budget, Passage, Role, count, table

_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_UNSEEN = ("annotation", "note", "tracked-changes", "title", "desc", "binary-data", "ruby-text", "number")


def read_opendocument(content: Element) -> list[Passage]:
    """Return the passages of content.xml, with each sheet on a page of its own."""
    reader = _Reader(content)
    return [passage for body in content.iterfind("{*}body") for passage in reader.passages(body)]


class _Reader:
    def __init__(self, content: Element) -> None:
        self.budget = Budget()
        self.page_starts = _styles_with(content, "break-before", "page")
        self.hidden = _styles_with(content, "display", "false") | _styles_with(content, "display", "none")

    def passages(self, parent: Element, role: Role = "paragraph") -> Iterator[Passage]:
        """Yield the passages inside an element."""
        for element in outermost(parent, "p", "h", "list", "table", *_UNSEEN):
            name, style = tag(element), attribute(element, "style-name")
            if name in _UNSEEN or style in self.hidden:
                continue
            if style in self.page_starts or (name == "table" and parent.find("{*}spreadsheet") is not None):
                yield PAGE_BREAK
            if name == "table":
                yield from self._table(element)
            elif name == "list":
                yield from self.passages(element, "list")
            else:
                boxes: list[Element] = []
                yield Passage("heading" if name == "h" else role, "".join(self._text(element, boxes)).split("\n"))
                for box in boxes:
                    yield from self.passages(box)

    def _text(self, parent: Element, boxes: list[Element]) -> Iterator[str]:
        """Yield a paragraph's visible text, and collect its text boxes and shapes."""
        yield (parent.text or "").replace("\n", " ")
        for element in parent:
            name = tag(element)
            if name == "s":
                spaces = count(attribute(element, "c"))
                self.budget.spend(spaces)
                yield " " * spaces
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif ":drawing:" in str(element.tag):
                boxes.append(element)
            elif name not in _UNSEEN and attribute(element, "style-name") not in self.hidden:
                yield from self._text(element, boxes)
            yield (element.tail or "").replace("\n", " ")

    def _table(self, element: Element) -> Iterator[Passage]:
        yield from table(self._rows(element), self.budget)
        for shapes in element.iterfind("{*}shapes"):
            yield from self.passages(shapes)

    def _rows(self, element: Element) -> Iterator[dict[int, list[Passage]]]:
        """Yield each row as often as it repeats, but not the million empty ones that end a sheet."""
        empty = 0
        for row in outermost(element, "table-row"):
            repeats = max(1, count(attribute(row, "number-rows-repeated")))
            if cells := self._cells(row):
                self.budget.spend(empty + (repeats - 1) * sum(map(_size, cells.values())))
                yield from [{}] * empty + [cells] * repeats
                empty = 0
            else:
                empty += repeats

    def _cells(self, row: Element) -> dict[int, list[Passage]]:
        """Return the cells that hold text, by column."""
        cells: dict[int, list[Passage]] = {}
        column = 0
        for cell in outermost(row, "table-cell", "covered-table-cell"):
            repeats = max(1, count(attribute(cell, "number-columns-repeated")))
            passages = list(self.passages(cell)) if tag(cell) == "table-cell" else []
            if any(text.strip() for passage in passages for text in passage.texts):
                self.budget.spend((repeats - 1) * _size(passages))
                cells |= dict.fromkeys(range(column, column + repeats), passages)
            column += repeats
        return cells


def _size(passages: list[Passage]) -> int:
    return sum(1 + sum(len(text) + 1 for text in passage.texts) for passage in passages)


def _styles_with(content: Element, name: str, value: str) -> set[str]:
    """Return the names of the styles that give a property this value."""
    styles = content.iterfind("{*}automatic-styles/{*}style")
    return {attribute(style, "name") or "" for style in styles if any(attribute(p, name) == value for p in style)}
