"""A line -> the grid row that it would be: a run of short fields. What stands beside the run is text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.cells import (
    DIGRAPHS,
    EMPTY,
    Cells,
    as_text,
    count_cells,
    is_cell,
    is_long_cell,
    is_syllable,
    packed,
    split_cells,
    without_marks,
)
from solver.reading.lines import Line
from solver.reading.text.fields import LONGEST_WITH_TEXT, is_long_text, is_plain_row, split_fields, unframed

SOLID, SPACED = "", " "  # a row's style is what separates its cells: nothing, spaces, or one of the delimiters
OUTSIDE = -1
_PLAIN_WORDS = re.compile(r"\w{2,}+(?: \w{2,}+)++", re.ASCII)
_TWO_CELLS = re.compile(r"\S\S")
_SPACED_RUN = re.compile(r"(?<!\S)\S( {1,4})\S(?:\1\S(?!\S))++")  # three or more letters, evenly spaced
_PHRASE = re.compile(r"\S++(?: \S++)*+")
_LONGEST_CELL = 12  # code points of a cell of several letters


class Beside(NamedTuple):
    """Text on a row's line that is not a cell."""

    column: int  # of a table; OUTSIDE if the line has no columns, or this one is beyond the grid
    text: str


class Row(NamedTuple):
    line: Line
    style: str
    cells: Cells  # with a space for an empty cell
    beside: tuple[Beside, ...] = ()

    @property
    def width(self) -> int:
        return len(self.cells)

    @property
    def shape(self) -> tuple[str, int]:
        return self.style, len(self.cells)

    @property
    def text(self) -> str:
        """The cells run together."""
        return as_text(self.cells)

    @property
    def initials(self) -> str:
        """One character for each cell, so that a pattern can find columns in it."""
        if isinstance(self.cells, str):
            return self.cells
        return "".join(cell[0] for cell in self.cells)

    @property
    def has_long_cells(self) -> bool:
        return isinstance(self.cells, tuple) and any(count_cells(cell) > 1 for cell in set(self.cells))

    def padded(self, width: int) -> "Row":
        """Return the row with empty cells at its end, if it is narrower than this."""
        if isinstance(self.cells, str):
            return self._replace(cells=self.cells.ljust(width, EMPTY))
        return self._replace(cells=self.cells + (EMPTY,) * (width - self.width))


def as_row(line: Line, like: Row | None = None) -> Row:
    """Return the line as a row. Where it could be read in two ways, it is read `like` its neighbour."""
    line = split_fields(line)
    if row := _plain_row(line) or _delimited(line, line.delimiter, line.fields) or _in_one_field(line):
        return row
    text = unframed(line.text)
    if " " in text.strip() and not _TWO_CELLS.search(without_marks(text)):
        return Row(line, SPACED, split_cells("".join(text.split())))
    if len(text) <= LONGEST_WITH_TEXT and (row := _with_long_cells(line, text) or _among_text(line, text, like)):
        return row
    return Row(line, SOLID, split_cells(text.strip().replace("\t", " ")))


def as_typed(row: Row) -> Row:
    """Return the row with every character of its line as a cell."""
    return Row(row.line, SOLID, split_cells(row.line.text.strip()))


def _plain_row(line: Line) -> Row | None:
    """Return the row if a quick look settles it, as it does for nearly every line of a huge file."""
    text = line.text
    if text.isalnum() or _PLAIN_WORDS.fullmatch(text):
        return Row(line, SOLID, split_cells(text))
    if is_plain_row(text):
        return Row(line, line.delimiter or SPACED, text[::2])
    if is_long_text(text):
        return Row(line, SOLID, split_cells(text.strip()))
    return None


def _in_one_field(line: Line) -> Row | None:
    """Return the row that is typed as `C,A,T` into the only filled cell of a table's row."""
    if len(line.fields) - line.fields.count("") != 1:
        return None
    typed = split_fields(line.with_text("".join(line.fields)))
    return _delimited(line, typed.delimiter, typed.fields)


def _delimited(line: Line, mark: str, parts: Sequence[str]) -> Row | None:
    """Return the row that these fields make, if any. `,C,A,T,,DOG` is one with a word beside it; `1,CAT` is none."""
    if len(parts) < 2:
        return None
    cells = set(filter(is_cell, set(parts))) | _long_cells(parts)
    beside = tuple(Beside(index, part) for index, part in enumerate(parts) if part and part not in cells)
    empty = parts.count("")
    letters = len(parts) - empty - len(beside)
    is_mostly_letters = letters > max(2, len(beside))
    is_mostly_empty = letters > 0 and empty > 3 * len(beside)  # as at the tip of a shape
    if beside and not (is_mostly_letters or is_mostly_empty):
        return None
    return Row(line, mark, packed([part if part in cells else EMPTY for part in parts]), beside)


def _with_long_cells(line: Line, text: str) -> Row | None:
    """Return a spaced row such as `IJ S Q Z`, which may have text four or more spaces away."""
    pieces = re.split(r"\s{4,}|\t", text.strip()) if "\t" in text or "    " in text else [text]
    run = max(pieces, key=lambda piece: piece.count(" "))
    parts = run.split()
    if len(parts) < 3 or max(map(len, parts)) > _LONGEST_CELL:
        return None
    long = _long_cells(parts)
    if not long or _has_word_at_an_end(run, long) or not all(part in long or is_cell(part) for part in parts):
        return None
    pieces.remove(run)
    return Row(line, SPACED, packed(parts), _outside(pieces))


def _has_word_at_an_end(run: str, long: set[str]) -> bool:
    """Return whether a wider gap sets apart what could be a long cell, as it does `OX` in `C A T   OX`."""
    parts, gaps = run.split(), [len(gap) for gap in re.findall(r"\s+", run.strip())]
    return any(parts[end] in long and gaps[end] > min(gaps) + 1 for end in (0, -1))


def _long_cells(parts: Sequence[str]) -> set[str]:
    """Return the parts that are cells of several letters.

    Known digraphs such as CH, and syllables, always count. Other pairs count only in a row of mostly single letters.
    """
    distinct = set(parts) - {""}
    letters = set(filter(is_cell, distinct))
    singles = sum(map(letters.__contains__, parts))
    if not singles and "".join(distinct).isascii():
        return set()
    long = set(filter(is_long_cell, distinct))
    unknown = {part for part in long if part.lower() not in DIGRAPHS and not is_syllable(part)}
    if unknown and sum(part in unknown for part in parts) > singles:
        return set()
    return long


def _among_text(line: Line, text: str, like: Row | None) -> Row | None:
    """Return the row that stands among other text, as in `C A T S    DOG`, `CATS    DOG` and `"CATS",,`."""
    if line.delimiter in (",", ";"):
        text = "\t".join(line.fields)
    if runs := list(_SPACED_RUN.finditer(text)):
        run = max(runs, key=lambda run: len(run[0]))
        around = [text[: run.start()].strip(), text[run.end() :].strip()]
        return Row(line, SPACED, split_cells(run[0].replace(" ", "")), _outside(around))
    if ("\t" in text or "  " in text.strip()) and ", " not in line.text:
        return _solid_among(line, _PHRASE.findall(text), like)
    return None


def _solid_among(line: Line, phrases: list[str], like: Row | None) -> Row | None:
    """Return the longest phrase without spaces as a row. The last wins a tie, unless `like` starts with its row."""
    indexes = [index for index, phrase in enumerate(phrases) if " " not in phrase]
    if not indexes:
        return None
    if not (like and like.line.text.lstrip().startswith(like.text)):
        indexes.reverse()
    run = phrases.pop(max(indexes, key=lambda index: len(phrases[index])))
    if phrases and len(run) < 4:
        return None
    return Row(line, SOLID, split_cells(run), _outside(phrases))


def _outside(texts: list[str]) -> tuple[Beside, ...]:
    return tuple(Beside(OUTSIDE, text) for text in texts if text)
