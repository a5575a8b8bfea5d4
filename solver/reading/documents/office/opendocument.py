"""An OpenDocument text (.odt) or spreadsheet (.ods) -> passages."""

from bisect import bisect_right
from collections.abc import Iterator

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
    with_marks,
)
from solver.reading.documents.tables import Hidden, TableCell, table, without_hidden

_CHARACTERS = {"tab": "\t", "line-break": "\n", "control": TICK_BOX}
_UNSEEN = ("annotation", "note", "tracked-changes", "title", "desc", "binary-data", "ruby-text", "number")
_HEADINGS = ("Heading", "Title", "Subtitle")  # the names in the file, whatever the program's language
_BOLD = ("bold", "600", "700", "800", "900")
_MARKING = ("text-underline-style", "text-transform", "font-variant", "background-color")
_UNMARKED = ("none", "normal", "transparent", "#ffffff")
_ColumnStyles = list[tuple[int, str | None]]  # where each run of columns ends, and the default style of its cells
_Properties = dict[str, str]  # that a style sets, such as font-weight


def read_opendocument(archive: Archive, content: Element, pictures: Pictures) -> list[Passage]:
    """Return the passages of content.xml, with each sheet on a page of its own."""
    styles = _Styles([archive.xml("styles.xml"), content] if "styles.xml" in archive.names else [content])
    reader = _OpenDocumentReader(styles, pictures)
    return [passage for body in content.iterfind("{*}body") for passage in reader.passages(body, "paragraph", {})]


class _Styles:
    def __init__(self, parts: list[Element]) -> None:
        self._styles = {attribute(style, "name"): style for part in parts for style in part.iterfind("*/{*}style")}
        self._looks: dict[str | None, _Properties] = {None: {}}
        self._page_direction = attribute(parts[0].find("*/{*}page-layout/{*}page-layout-properties"), "writing-mode")

    def of(self, element: Element, default: str | None = None) -> _Properties:
        """Return what an element's style sets, with what it inherits. If it has none, `default` names one."""
        return self._named(attribute(element, "style-name") or default)

    def is_right_to_left(self, table: Element) -> bool:
        direction = self.of(table).get("writing-mode", "page")
        return (self._page_direction if direction == "page" else direction) in ("rl-tb", "rl")

    def _named(self, name: str | None) -> _Properties:
        if name not in self._looks:
            look = self._looks[name] = {}  # stored first, in case the style is its own parent
            if (style := self._styles.get(name)) is not None:
                look |= self._named(attribute(style, "parent-style-name"))
                look |= {key.rpartition("}")[2]: value for group in style for key, value in group.items()}
            if (name or "").startswith(_HEADINGS) or attribute(style, "default-outline-level"):
                look["role"] = "heading"
        return self._looks[name]


class _OpenDocumentReader:
    def __init__(self, styles: _Styles, pictures: Pictures) -> None:
        self.budget = TextBudget()
        self.styles, self.pictures = styles, pictures

    def passages(self, parent: Element, role: Role, outer: _Properties) -> Iterator[Passage]:
        """Yield the passages inside an element, whose own look is `outer`."""
        for element in outermost(parent, "p", "h", "list", "table", "image", *_UNSEEN):
            name, look = tag(element), self.styles.of(element)
            if name in _UNSEEN or _is_hidden(look):
                continue
            if name == "table" and parent.find("{*}spreadsheet") is not None:
                yield PAGE_BREAK._replace(sheet=attribute(element, "name") or "")
            elif look.get("break-before") == "page":
                yield PAGE_BREAK
            if name == "table":
                yield from self._table(element)
            elif name == "image":
                yield from self.pictures(attribute(element, "href") or "")
                yield from self.passages(element, role, outer)
            elif name == "list":
                yield from self.passages(element, "list", outer)
            else:
                yield from self._paragraph(element, role, outer | look)

    def _paragraph(self, element: Element, role: Role, look: _Properties) -> Iterator[Passage]:
        """Yield a paragraph's text, then the text boxes and shapes that are anchored in it."""
        boxes: list[Element] = []
        is_heading = tag(element) == "h" or look.get("role") == "heading"
        yield paragraph("heading" if is_heading else role, self._runs(element, look, boxes))
        for box in boxes:
            yield from self.passages(box, "paragraph", {})

    def _runs(self, parent: Element, look: _Properties, boxes: list[Element]) -> Iterator[TextRun]:
        """Yield a paragraph's visible text, and collect its text boxes and shapes."""
        yield _run(parent.text, look)
        for element in parent:
            name = tag(element)
            if name == "s":
                spaces = count(attribute(element, "c"))
                self.budget.spend(spaces)
                yield TextRun(" " * spaces)
            elif name in _CHARACTERS:
                yield TextRun(_CHARACTERS[name])
            elif ":drawing:" in str(element.tag):
                boxes.append(element)
            elif name not in _UNSEEN and not _is_hidden(self.styles.of(element)):
                yield from self._runs(element, look | self.styles.of(element), boxes)
            yield _run(element.tail, look)

    def _table(self, element: Element) -> Iterator[Passage]:
        rows = list(_repeated(element, "number-rows-repeated", "table-row"))
        columns = list(_repeated(element, "number-columns-repeated", "table-column", "table-row"))
        columns = [(column, places) for column, places in columns if tag(column) == "table-column"]
        defaults = [(places.stop, attribute(column, "default-cell-style-name")) for column, places in columns]
        cells = (cell for row, numbers in rows for cell in self._cells(row, numbers, defaults))
        shown = without_hidden(cells, _collapsed(rows), _collapsed(columns))
        yield from table(shown, self.styles.is_right_to_left(element), self.budget)
        for shapes in element.iterfind("{*}shapes"):
            yield from self.passages(shapes, "paragraph", {})

    def _cells(self, row: Element, numbers: range, defaults: _ColumnStyles) -> Iterator[TableCell]:
        """Yield a row's cells as often as they repeat, but not the million empty ones that end a sheet."""
        row_default = attribute(row, "default-cell-style-name")
        row_marks = HEADER if tag(next(row.iterancestors())) == "table-header-rows" else NO_MARKS
        for cell, columns in _repeated(row, "number-columns-repeated", "table-cell", "covered-table-cell"):
            if tag(cell) != "table-cell":
                continue
            default = row_default or _default_at(columns.start, defaults)
            passages = with_marks(self._content(cell, default), row_marks) if len(cell) else []
            width, height = (max(1, count(attribute(cell, f"number-{way}-spanned"))) for way in ("columns", "rows"))
            if width > 1 or _has_content(passages):
                copies = (numbers.stop - numbers.start) * (columns.stop - columns.start)
                self.budget.spend((copies - 1) * _size(passages))
                yield from (
                    TableCell(number, column, passages, width, height) for number in numbers for column in columns
                )

    def _content(self, cell: Element, default_style: str | None) -> list[Passage]:
        """Return a cell's passages. Its shade shows through a paragraph whose own is "transparent"."""
        look = self.styles.of(cell, default_style)
        return with_marks(list(self.passages(cell, "paragraph", look)), _marks(look))


def _default_at(column: int, defaults: _ColumnStyles) -> str | None:
    index = bisect_right(defaults, column, key=lambda default: default[0])
    return defaults[index][1] if index < len(defaults) else None


def _run(text: str | None, look: _Properties) -> TextRun:
    shown = in_font((text or "").replace("\n", " "), look.get("font-name"))
    return TextRun(shown, look.get("font-weight") in _BOLD, _marks(look) if text else NO_MARKS)


def _marks(look: _Properties) -> Marks:
    if look.keys().isdisjoint(_MARKING):
        return NO_MARKS
    return Marks(look[name] for name in _MARKING if name in look and look[name].lower() not in _UNMARKED)


def _is_hidden(look: _Properties) -> bool:
    return look.get("display") in ("false", "none")


def _repeated(parent: Element, repeats: str, *tags: str) -> Iterator[tuple[Element, range]]:
    """Yield rows, columns or cells, each with the places that it stands for."""
    start = 0
    for element in outermost(parent, *tags):
        stop = start + max(1, count(attribute(element, repeats)))
        yield element, range(start, stop)
        start = stop


def _collapsed(lines: list[tuple[Element, range]]) -> Hidden:
    return Hidden(places for element, places in lines if attribute(element, "visibility") in ("collapse", "filter"))


def _has_content(passages: list[Passage]) -> bool:
    return any(line.text.strip() for passage in passages for line in passage.texts)


def _size(passages: list[Passage]) -> int:
    return 1 + sum(len(line.text) + 1 for passage in passages for line in passage.texts)
