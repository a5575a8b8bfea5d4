"""The passages that every document is made of, and how they become Lines."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from solver import limits
from solver.cells import FORBIDDEN_PATTERN, INVISIBLE
from solver.reading.documents.emphasis import NO_MARKS, Marks, rare_marks
from solver.reading.lines import Line, Style, has_letters
from solver.reading.text.fields import split_fields

Role = Literal["paragraph", "heading", "list", "row", "table", "page", "formula"]

TICK_BOX = "☐"
_TICK_BOXES = re.compile(r"[☐☑☒\ue000-\uf8ff]")  # symbol fonts keep their signs among the private characters
_SYMBOL_FONT = re.compile(r"wingdings|webdings|dingbats|marlett", re.IGNORECASE)
_DROPPED = re.compile(rf"(?![\t-\r]){FORBIDDEN_PATTERN.pattern}|[{INVISIBLE}]")  # tabs and line ends are spaces
_SPACE = re.compile(r"[^\S\t]")
_STYLES: dict[Role, Style] = {"heading": "heading", "list": "item"}
_PAGE_GAP = 3


class TextRun(NamedTuple):
    """A stretch of a paragraph in one type, with "\\n" for a line break."""

    text: str
    is_bold: bool = False
    marks: Marks = NO_MARKS


class Text(NamedTuple):
    """A line of a passage, which may be blank."""

    text: str
    styles: tuple[Style, ...] = ("plain",)
    marks: Marks = NO_MARKS  # those that all its letters have

    @property
    def is_worded(self) -> bool:
        """Whether it is more than a grid's letter."""
        return len(self.text.strip()) > 1


class Passage(NamedTuple):
    role: Role
    texts: list[Text]
    right_to_left: bool | None = None
    sheet: str | None = None  # the name of the one that a new page is


PAGE_BREAK = Passage("page", [])
BARE_FORMULAS = Passage("formula", [])  # follows a sheet that has formulas without their results
Pictures = Callable[[str], list[Passage]]  # gives what stands for the picture in this part of the file


class TextBudget:
    """Counts a document's text before it is built, because a few bytes can ask for a billion cells."""

    def __init__(self) -> None:
        self.spent = 0

    def spend(self, characters: int) -> None:
        """Refuse the document once it is past the limit."""
        self.spent += characters
        advice = "Copy just the puzzle into a new file, or save it as plain text."
        limits.DOCUMENT_TEXT.check(self.spent, "with its empty cells, the document has at least", advice)


def count(attribute: str | None, default: int = 1) -> int:
    """Return the number in an attribute such as colspan="2"."""
    return int(attribute) if attribute and attribute.isdecimal() and len(attribute) < 20 else default


def in_font(text: str, font: str | None) -> str:
    """Return the text, or a tick box for a lone character that a font such as Wingdings draws as a sign."""
    if font and len(text.strip()) == 1 and _SYMBOL_FONT.search(font):
        return text.replace(text.strip(), TICK_BOX)
    return text


def paragraph(role: Role, runs: Iterable[TextRun]) -> Passage:
    """Return the runs as a passage, with a text for each of its lines."""
    return Passage(role, [styled(role, line) for line in split_runs(runs, "\n")])


def split_runs(runs: Iterable[TextRun], mark: str) -> list[list[TextRun]]:
    """Return the runs between one mark and the next."""
    parts: list[list[TextRun]] = [[]]
    for run in runs:
        first, *others = run.text.split(mark)
        parts[-1].append(TextRun(first, run.is_bold, run.marks))
        parts += ([TextRun(text, run.is_bold, run.marks)] for text in others)
    return parts


def styled(role: Role, runs: list[TextRun]) -> Text:
    """Return the runs of one line as a text. It is bold if all its letters are."""
    lettered = [run for run in runs if has_letters(run.text)] or [TextRun("")]
    style = _STYLES.get(role, "bold" if all(run.is_bold for run in lettered) else "plain")
    return Text("".join(run.text for run in runs), (style,), Marks.intersection(*(run.marks for run in lettered)))


def with_marks(passages: list[Passage], marks: Marks) -> list[Passage]:
    """Return the passages of a cell that has these marks."""
    if not marks:
        return passages
    return [
        passage._replace(texts=[text._replace(marks=text.marks | marks) for text in passage.texts])
        for passage in passages
    ]


def emphasised(rows: Sequence[Sequence[Text]]) -> Sequence[Sequence[Text]]:
    """Return the rows of cells, with emphasis on each cell whose mark few of the rows have."""
    if not any(text.marks for row in rows for text in row):
        return rows
    worded = ([text.marks for text in row if text.is_worded] for row in rows)
    rare = rare_marks([NO_MARKS.union(*marks) for marks in worded if marks])
    return [[_with_emphasis(text) if text.marks & rare else text for text in row] for row in rows]


def _with_emphasis(text: Text) -> Text:
    return text._replace(styles=("emphasis",)) if text.styles == ("plain",) else text


def _emphasised_paragraphs(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Yield the passages. A paragraph is compared with those that no table or new page parts from it."""
    for _, group in groupby(passages, lambda passage: passage.role in ("row", "table", "page")):
        together = list(group)
        rows = iter(emphasised([[text] for passage in together for text in passage.texts]))
        for passage in together:
            yield passage._replace(texts=[next(rows)[0] for _ in passage.texts])


def cleaned(text: str) -> str:
    """Return the text with plain spaces, bullets for its tick boxes, and no character that shows nothing."""
    text = _SPACE.sub(" ", _DROPPED.sub("", text))
    return "\t".join(map(_with_bullets, text.split("\t"))) if _TICK_BOXES.search(text) else text


def _with_bullets(text: str) -> str:
    """Return the text with a bullet for each box that has something after it. A box alone would pass for a cell."""
    first, *others = _TICK_BOXES.split(text)
    if not others:
        return text
    return " • ".join([first.rstrip(), *(part.strip() for part in others if part.strip())]).strip()


def as_lines(passages: Iterable[Passage]) -> list[Line]:
    """Return the lines that are not blank, with a gap where one kind of passage ends and a wider one at a new page."""
    lines: list[Line] = []
    number = blanks = least_gap = 0
    previous = sheet = None
    for passage in _emphasised_paragraphs(passages):
        if lines and (passage.role != previous or passage.role == "table"):
            least_gap = max(least_gap, _PAGE_GAP if passage.role == "page" else 1)
        previous, sheet = passage.role, sheet if passage.sheet is None else cleaned(passage.sheet)
        for written, styles, _ in passage.texts:
            text = cleaned(written) if written else ""
            if text.strip():
                gap = max(blanks, least_gap)
                number += gap + 1
                line = Line(number, text, gap, styles, passage.right_to_left, sheet=sheet)
                has_cells = passage.role in ("row", "table") and "\t" in text
                lines.append(line.with_fields(text.split("\t")) if has_cells else split_fields(line))
                blanks, least_gap, sheet = 0, 0, None
            else:
                blanks += 1
    limits.FREE_LINES.check(len(lines), "the document has")
    return lines
