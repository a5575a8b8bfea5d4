"""Text -> numbered lines, without blanks and comments."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from solver import limits
from solver.errors import quoted

CONTENT = re.compile(r"^[^\S\n]*+[^#\n].*", re.MULTILINE)
_NOT_BLANK = re.compile(r"^[^\S\n]*+.+", re.MULTILINE)


class Line(NamedTuple):
    number: int
    text: str
    gap: int = 0  # how many blank or ruled lines stand directly above

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip().startswith("#")


def split_lines(text: str, first: int = 1) -> list[Line]:
    """Return the lines that are not blank, comments included."""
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


def has_letters(text: str) -> bool:
    return any(map(str.isalnum, text))


def span(lines: Sequence[Line]) -> str:
    """Return, for example, 'line 3' or 'lines 3 to 9'."""
    first, last = lines[0].number, lines[-1].number
    return f"line {first}" if first == last else f"lines {first} to {last}"


def skipped_note(lines: Sequence[Line], what: str) -> tuple[str, ...]:
    """Return a note that quotes the first few of these lines, or none if there are no lines."""
    shown = [f"line {line.number} ({quoted(line.text)})" for line in lines[:4]]
    more = f" and {len(lines) - 4:,} more" if len(lines) > 4 else ""
    return (f"Skipped as {what}: {', '.join(shown)}{more}.",) if lines else ()


def comment_title(text: str) -> str:
    """Return the opening comment, if it is one short line."""
    match = re.match(r"\s*+#++ *+([^\n]{1,60})\n(?!#[^\n]*\w)", text)
    return as_title(match[1]) if match and has_letters(match[1]) else ""


def as_title(text: str) -> str:
    text = re.sub(r"^title\s*:", "", text[:200].strip(' \t*=_~#-,;"|'), flags=re.IGNORECASE)
    return " ".join(text.split())
