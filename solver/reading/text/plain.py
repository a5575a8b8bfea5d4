"""Plain text -> Lines."""

import re
from collections.abc import Iterator
from itertools import islice

from solver import limits
from solver.reading.assemble.title import as_title
from solver.reading.lines import Line, has_letters
from solver.reading.text.fields import each_split
from solver.reading.text.transcript import is_transcript, with_tags_read

_NOT_BLANK = re.compile(r"^[^\S\n]*+.+", re.MULTILINE)


def split_lines(text: str, first: int = 1) -> list[Line]:
    """Return the lines that are not blank, comments included, with their fields."""
    lines = typed_lines(text, first)
    return list(each_split(with_tags_read(lines) if is_transcript(text) else lines))


def typed_lines(text: str, first: int = 1) -> list[Line]:
    """Return the lines that are not blank, just as they stand."""
    if text.count("\n") > limits.FREE_LINES.most:
        advice = "A grid with more rows needs a first line ROWS COLS, and its cells run together."
        if next(islice(_NOT_BLANK.finditer(text), limits.FREE_LINES.most, None), None):
            limits.FREE_LINES.check(text.rstrip().count("\n") + 1, "the file has", advice)
    return list(_numbered(text, first))


def _numbered(text: str, number: int) -> Iterator[Line]:
    position = 0
    for match in _NOT_BLANK.finditer(text):
        ends = text.count("\n", position, match.start())
        number, position = number + ends, match.end()
        yield Line(number, match[0], max(0, ends - 1))


def comment_title(text: str) -> str:
    """Return the opening comment, if it is one short line."""
    match = re.match(r"\s*+#++(?![\t,;]) *+([^\n]{1,60})\n(?!#[^\n]*\w)", text)
    return as_title(match[1]) if match and has_letters(match[1]) else ""


def is_one_word_a_line(text: str) -> bool:
    """Return whether the text is nothing but letters and line ends, as a dictionary is."""
    return text.count("\n") <= limits.FREE_LINES.most and text.replace("\n", "").isalnum()


def tall_rectangle(text: str) -> list[str]:
    """Return the rows of a text that is only rows of one width, if they are too many to become Lines."""
    if text.count("\n") < limits.FREE_LINES.most:
        return []
    rows = text.strip()
    width, count = rows.find("\n"), rows.count("\n") + 1
    is_even = len(rows) == count * (width + 1) - 1 and not rows[width :: width + 1].strip("\n")
    if count > limits.FREE_LINES.most and is_even and rows.replace("\n", "").isalnum():
        return rows.split()
    return []
