"""A line of a table -> its fields, and what each of them could be."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from solver.cells import is_cell, is_long_cell, is_syllable
from solver.reading.lines import Line
from solver.reading.text.grid.rows import delimited_fields, is_plain_row

# What a field can be, as one character, so that a row's kinds are a string.
LETTER, NUMBER, SIGN, PAIR, TEXT, EMPTY = "a", "1", "*", "p", "t", " "
FEWEST_LETTERS = 3  # in a grid's widest row


class TableRow(NamedTuple):
    """A line that has cells. Any other line is a row with no mark and no kinds."""

    mark: str = ""  # between its fields
    kinds: str = ""

    @property
    def letters(self) -> int:
        return self.kinds.count(LETTER)


def table_row(line: Line) -> TableRow:
    text = line.text
    if text.isalnum():
        return TableRow()
    if is_plain_row(text) and text[1] != " " and text[::2].isalpha():  # spares a huge grid the splitting
        return TableRow(text[1], LETTER * len(text[::2]))
    for mark, texts in delimited_fields(text):
        kinds = "".join(map(_kind, texts))
        if LETTER in kinds or kinds.count(NUMBER) >= FEWEST_LETTERS:
            return TableRow(mark, kinds)
    return TableRow()


def fields_of(line: Line, mark: str) -> list[str]:
    return next((texts for own, texts in delimited_fields(line.text) if own == mark), [line.text.strip()])


def written(texts: Sequence[str], mark: str) -> str:
    """Return the line that has these fields."""
    if mark == "|":
        return f"|{'|'.join(texts)}|"
    return mark.join(_quoted(text) if mark in text or text.startswith('"') else text for text in texts)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


@lru_cache(10_000)
def _kind(text: str) -> str:
    if not text:
        return EMPTY
    if text.rstrip(".)").isdecimal() and len(text) < 5:
        return NUMBER
    if is_cell(text) or is_syllable(text):
        return LETTER if text[0].isalnum() else SIGN
    return PAIR if is_long_cell(text) else TEXT
