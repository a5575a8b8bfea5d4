"""The lines of a text or a document, and how notes speak of them."""

import csv
from collections.abc import Sequence
from typing import Literal, NamedTuple

from solver.errors import quoted
from solver.notes import Note, NoteKind

# How a document sets a text. An item is one of a list. Emphasis is underlining, shading or a table's header row.
Style = Literal["plain", "heading", "bold", "emphasis", "item"]
_QUOTED = 4  # lines in one note; the others are counted


class Line(NamedTuple):
    """A line that is not blank. The text of a table's row has tabs between its fields, which no field holds."""

    number: int
    text: str
    gap: int = 0  # how many blank or ruled lines stand directly above
    styles: tuple[Style, ...] = ()  # of each cell, or one for the whole line; none if the file does not say
    right_to_left: bool | None = None  # whether its table starts on the right, if the file says
    y: float | None = None  # how far down its page it stands, if it has one
    size: float = 1  # of its type
    fields: Sequence[str] = ()  # its cells, or what its delimiter parts; a string if each is one character
    delimiter: str = ""  # between the fields in the file; a tab for a table's cells
    sheet: str | None = None  # the name of the spreadsheet's sheet that it is the first line of

    def with_fields(self, fields: Sequence[str]) -> "Line":
        """Return the line as a table's row of these fields."""
        return self._replace(text="\t".join(fields), fields=tuple(fields), delimiter=self.delimiter or "\t")

    def with_text(self, text: str) -> "Line":
        """Return the line with other text, which is not split yet."""
        return self._replace(text=text, fields=(), delimiter="")

    def part(self, columns: slice) -> "Line":
        """Return these fields, with their styles, as a row of their own."""
        styles = self.styles[columns] if len(self.styles) == len(self.fields) else self.styles
        return self.with_fields(self.fields[columns])._replace(styles=styles)

    def fields_at(self, delimiter: str) -> Sequence[str]:
        """Return its fields in a table that has this delimiter. Any other line is all in the first column."""
        return self.fields if self.delimiter == delimiter else (self.text.strip(),)

    @property
    def position(self) -> float:
        """How far down it stands, among the lines of its own page or text."""
        return self.number if self.y is None else self.y

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip().startswith("#")

    @property
    def mention(self) -> str:
        """How a note names it. On a page, its number only orders it, and would tell the user nothing."""
        text = quoted(self.text.strip(" ,;"))
        return f"line {self.number} ({text})" if self.y is None else text


def fields(text: str, delimiter: str) -> list[str]:
    """Return the fields as a spreadsheet reads them: `a,"b, c"` has two."""
    if '"' not in text and " " not in text:  # the usual case, and several times as quick
        return text.split(delimiter) if text else []
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:  # a field far too long to be a cell or a word
        return [text]


def has_letters(text: str) -> bool:
    return any(map(str.isalnum, text))


def casing(text: str) -> Literal["upper", "lower", "mixed", "none"]:
    if text.isupper():
        return "upper"
    if text.islower():
        return "lower"
    return "none" if text == text.lower() else "mixed"


def span(lines: Sequence[Line]) -> str:
    """Return, for example, 'line 3' or 'lines 3 to 9'."""
    if lines[0].y is not None:
        return "the page"
    first, last = lines[0].number, lines[-1].number
    return f"line {first}" if first == last else f"lines {first} to {last}"


def skipped_note(lines: Sequence[Line], what: str, kind: NoteKind = "warning") -> tuple[Note, ...]:
    """Return a note that quotes the first few of these lines, or none if there are no lines."""
    if not lines:
        return ()
    shown = ", ".join(line.mention for line in lines[:_QUOTED])
    more = f" and {len(lines) - _QUOTED:,} more" if len(lines) > _QUOTED else ""
    return (Note(f"Skipped as {what}: {shown}{more}.", kind),)
