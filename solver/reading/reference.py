"""The reference layout, `ROWS COLS` and then run-together rows. A file that fits it is read no other way."""

import re
from itertools import islice

from solver import limits
from solver.cells import count_cells, starts_with_mark
from solver.model import Grid
from solver.reading.evidence import Evidence
from solver.reading.lines import CONTENT, Line, comment_title, has_letters, split_lines
from solver.reading.rows import SOLID, as_row
from solver.reading.size import Size, extra_row
from solver.reading.source import Reading
from solver.reading.word_list import read_words

_SIZE = re.compile(r"\s*+([0-9]{1,9})\s++([0-9]{1,9})\s*+")


def read_reference(text: str, alone: bool) -> Reading | None:
    """Return the reading, or None if the text is laid out otherwise. It is `alone` if no word list came too."""
    lines = CONTENT.finditer(text)
    header = next(lines, None)
    if not header or not (numbers := _SIZE.fullmatch(header[0])):
        return None
    size = Size(int(numbers[1]), int(numbers[2]), (Line(text.count("\n", 0, header.start()) + 1, header[0]),))
    if not 0 < size.rows * size.cols <= limits.CELLS.most:
        return None
    rows, end = [], 0
    for line in islice(lines, size.rows):
        if (row := _fitted(line[0], size.cols)) is None:
            return None
        rows.append(row)
        end = line.end()
    if len(rows) < size.rows or (size.cols > 2 and _all_separated(rows)):
        return None

    evidence, rest, last = Evidence(Grid(rows)), text[end:], text.count("\n", 0, end) + 1
    words = read_words(rest, evidence, first_line=last, strict=True)
    notes = _extra_row_notes(split_lines(rest[: 2**16 + 2 * size.cols], last), size, evidence, alone)
    return Reading(evidence.grid, words.words, comment_title(text), notes + words.notes)


def read_rectangle(text: str) -> Reading | None:
    """Return the reading of a text that is only rows of one width, however many there are."""
    rows = text.strip()
    width = rows.find("\n")
    count = rows.count("\n") + 1
    if width < 1 or len(rows) != count * (width + 1) - 1 or rows[width :: width + 1].strip("\n"):
        return None
    if count <= limits.FREE_LINES.most or not rows.replace("\n", "").isalnum():
        return None
    limits.CELLS.check(count * width, "the grid has")
    return Reading(Grid(rows.split()), notes=("There is no size line, so every line was read as a row.",))


def _fitted(line: str, cols: int) -> str | None:
    """Return the row if it has this many cells. Spaces past them do not count."""
    if len(line) == cols and line.isascii() and "\t" not in line:
        return line
    row = line.rstrip()
    spare = cols - count_cells(row)
    if not 0 <= spare <= len(line) - len(row) or "\t" in row or starts_with_mark(row):
        return None
    return row + " " * spare


def _all_separated(rows: list[str]) -> bool:
    return all(as_row(Line(0, row)).style != SOLID for row in rows)


def _extra_row_notes(rest: list[Line], size: Size, evidence: Evidence, alone: bool) -> tuple[str, ...]:
    """Look at a line right below the grid that is as wide as a row and is not a word of the grid."""
    end = next((i for i, line in enumerate(rest) if line.gap or line.is_comment), len(rest))
    texts = [line.text.strip() for line in rest[:end]]
    if not texts or any(count_cells(text) != size.cols or not has_letters(text) for text in texts):
        return ()
    if evidence.found(texts):
        return ()
    if not alone:
        raise extra_row(rest[0], size)
    if end == len(rest) or rest[end].is_comment:
        return ()
    return (f"Line {rest[0].number} was read as a word because {size}. If it is a row, correct the size.",)
