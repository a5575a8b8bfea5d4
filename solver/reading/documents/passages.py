"""The passages that every document is made of, and how they become Lines."""

import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Literal, NamedTuple

from solver import limits
from solver.cells import FORBIDDEN_PATTERN, INVISIBLE
from solver.reading.text.lines import Line

Role = Literal["paragraph", "heading", "list", "row", "table", "page"]
TableRow = Mapping[int, list[str]]  # a row: the lines of each cell, by column from 0

_DROPPED = re.compile(rf"(?![\t-\r]){FORBIDDEN_PATTERN.pattern}|[{INVISIBLE}]")  # tabs and line ends are spaces
_SPACE = re.compile(r"[^\S\t]")
_PAGE_GAP = 3


class Passage(NamedTuple):
    role: Role
    texts: list[str]  # a line each, blank ones included


PAGE_BREAK = Passage("page", [])


class Budget:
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


def cell_lines(texts: Iterable[str]) -> list[str]:
    """Return the lines of a cell that are not blank, with single spaces."""
    return [line for text in texts if (line := " ".join(_DROPPED.sub("", text).split()))]


def tabulate(rows: Mapping[int, TableRow], budget: Budget) -> list[str]:
    """Return rows, numbered from 0, as lines of equally many cells. A cell of several lines runs down its column."""
    width = max((column + 1 for cells in rows.values() for column, lines in cells.items() if lines), default=0)
    texts: list[str] = []
    previous = -1
    for number, cells in sorted(rows.items()):
        if _is_grid_row(cells):  # a list beside it must not push the next row down
            cells = {column: ["   ".join(lines)] for column, lines in cells.items()}
        if height := max(map(len, cells.values()), default=0):
            skipped = number - previous - 1
            budget.spend(skipped + height * width + sum(len(line) for lines in cells.values() for line in lines))
            texts += [""] * skipped
            texts += map("\t".join, zip_longest(*(cells.get(column, []) for column in range(width)), fillvalue=""))
            previous = number
    return texts


def _is_grid_row(cells: TableRow) -> bool:
    letters = [lines for lines in cells.values() if len(lines) == 1 and len(lines[0]) == 1]
    return len(letters) > 3


def table(rows: Iterable[Mapping[int, list[Passage]]], budget: Budget) -> list[Passage]:
    """Return a table as a passage. A row that only lays out other tables gives its cells' passages in reading order."""
    passages: list[Passage] = []
    plain: dict[int, TableRow] = {}
    for cells in rows:
        inner = [passage for cell in cells.values() for passage in cell]
        if any(map(_is_tabular, inner)):
            passages += _table_passage(tabulate(plain, budget)) + inner
            plain = {}
        else:
            plain[len(plain)] = {
                column: cell_lines(text for passage in cell for text in passage.texts) for column, cell in cells.items()
            }
    return passages + _table_passage(tabulate(plain, budget))


def _is_tabular(passage: Passage) -> bool:
    return passage.role in ("row", "table") and any("\t" in text for text in passage.texts)


def _table_passage(texts: list[str]) -> list[Passage]:
    """Return a lone row as a "row", which joins the next: some grids are a table for each row."""
    return [Passage("table" if len(texts) > 1 else "row", texts)] if texts else []


def as_lines(passages: Iterable[Passage]) -> list[Line]:
    """Return the lines that are not blank, with a gap where one kind of passage ends and a wider one at a new page."""
    lines: list[Line] = []
    number = blanks = least_gap = 0
    previous = None
    for role, texts in passages:
        if lines and (role != previous or role == "table"):
            least_gap = max(least_gap, _PAGE_GAP if role == "page" else 1)
        previous = role
        for written in texts:
            text = _SPACE.sub(" ", _DROPPED.sub("", written)) if written else ""
            if text.strip():
                gap = max(blanks, least_gap)
                number += gap + 1
                lines.append(Line(number, text, gap))
                blanks = least_gap = 0
            else:
                blanks += 1
    limits.FREE_LINES.check(len(lines), "the document has")
    return lines
