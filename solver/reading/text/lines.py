"""The lines that every kind of file becomes, and how notes speak of them."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.errors import quoted


class Line(NamedTuple):
    """A line that is not blank. A table's row keeps its cells apart by tabs, which no cell holds."""

    number: int
    text: str
    gap: int = 0  # how many blank or ruled lines stand directly above

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip().startswith("#")


def fields(text: str, delimiter: str) -> list[str]:
    """Return the fields as a spreadsheet reads them: `a,"b, c"` has two."""
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:  # a field far too long to be a cell or a word
        return [text]


def has_letters(text: str) -> bool:
    return any(map(str.isalnum, text))


def casing(text: str) -> str:
    return "upper" if text.isupper() else "lower" if text.islower() else "mixed" if text != text.lower() else "none"


def span(lines: Sequence[Line]) -> str:
    """Return, for example, 'line 3' or 'lines 3 to 9'."""
    first, last = lines[0].number, lines[-1].number
    return f"line {first}" if first == last else f"lines {first} to {last}"


def skipped_note(lines: Sequence[Line], what: str, kind: type[str] = str) -> tuple[str, ...]:
    """Return a note that quotes the first few of these lines, or none if there are no lines."""
    shown = [f"line {line.number} ({quoted(line.text.strip(' ,;'))})" for line in lines[:4]]
    more = f" and {len(lines) - 4:,} more" if len(lines) > 4 else ""
    return (kind(f"Skipped as {what}: {', '.join(shown)}{more}."),) if lines else ()


def as_title(text: str) -> str:
    text = re.sub(r"^title\s*:", "", text[:200].strip(' \t*=_~#-,;"|'), flags=re.IGNORECASE)
    return " ".join(re.split(r"\t|[,;]{2}", text)[0].split())
