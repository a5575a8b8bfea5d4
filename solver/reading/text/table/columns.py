"""What each field of a table could be, and which columns hold its grid."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from solver.cells import is_cell, is_long_cell, is_syllable
from solver.reading.lines import Line
from solver.reading.text.grid.numbering import counts_up

# What a field can be, as one character, so that a row's kinds are a string.
LETTER, NUMBER, SIGN, PAIR, TEXT, EMPTY = "a", "1", "*", "p", "t", " "
FEWEST_LETTERS = 3  # in a grid's widest row
_FEWEST_LETTERED = 5  # markers such as a, b, c; fewer may be in order by chance
_NUMBER = re.compile(r"\(?(\d{1,4})(?:[.,]0++|[.)])?")  # a sheet may show 1 as 1.0


class TableRow(NamedTuple):
    """A line that has cells. Any other line is a row with no mark and no kinds."""

    mark: str = ""  # between its fields
    kinds: str = ""

    @property
    def letters(self) -> int:
        return self.kinds.count(LETTER)


def table_row(line: Line) -> TableRow:
    if isinstance(line.fields, str) and line.fields.isalpha():  # spares a huge grid the look at each cell
        return TableRow(line.delimiter, LETTER * len(line.fields))
    kinds = "".join(map(_kind, line.fields))
    return TableRow(line.delimiter, kinds) if LETTER in kinds or kinds.count(NUMBER) >= FEWEST_LETTERS else TableRow()


@lru_cache(10_000)
def _kind(text: str) -> str:
    if not text:
        return EMPTY
    if _NUMBER.fullmatch(text):
        return NUMBER
    if is_cell(text) or is_syllable(text):
        return LETTER if text[0].isalnum() else SIGN
    return PAIR if is_long_cell(text) else TEXT


def grid_columns(lines: Sequence[Line], rows: Sequence[TableRow]) -> range | None:
    """Return the stretch with most letters between columns of text, or None if there is no such column."""
    if not _has_letters_and_text(rows):
        return None
    columns = _tallies(rows)
    filled = [index for index, column in enumerate(columns) if column.keys() - {EMPTY}]
    taken = {index for index in filled if _is_text(columns[index], len(rows))}
    taken |= {left for left, right in pairwise(filled) if right in taken and _are_markers(left, lines, columns)}
    stretches = [list(stretch) for is_taken, stretch in groupby(filled, taken.__contains__) if not is_taken]
    best = max(stretches, key=lambda stretch: sum(columns[index][LETTER] for index in stretch), default=[])
    return range(best[0], best[-1] + 1) if taken and len(best) >= FEWEST_LETTERS else None


def is_number(text: str) -> bool:
    return _kind(text) == NUMBER


def as_entry_number(text: str) -> str:
    """Return `1.` for each way in which a column may number an entry, and any other text as it is."""
    number = _NUMBER.fullmatch(text)
    return f"{number[1]}." if number else text


def _has_letters_and_text(rows: Sequence[TableRow]) -> bool:
    has_text = any(TEXT in row.kinds or PAIR in row.kinds for row in rows)
    return len(rows) > 1 and has_text and any(row.letters >= FEWEST_LETTERS for row in rows)


def _tallies(rows: Sequence[TableRow]) -> list[Counter[str]]:
    """Return how many fields of each kind each column has."""
    columns: list[Counter[str]] = [Counter() for _ in range(max(len(row.kinds) for row in rows))]
    for kinds, count in Counter(row.kinds for row in rows).items():
        for column, kind in zip(columns, kinds, strict=False):
            column[kind] += count
    return columns


def _is_text(column: Counter[str], height: int) -> bool:
    """Return whether a column holds words. `OX` is one among other words, and a cell in a column full of letters."""
    if column[PAIR] + column[LETTER] == height:
        return False
    return column[TEXT] + column[PAIR] > column[LETTER] + column[NUMBER]


def _texts_in(column: int, lines: Sequence[Line]) -> list[str]:
    return [text for line in lines for text in line.fields[column : column + 1] if text]


def _are_markers(index: int, lines: Sequence[Line], columns: Sequence[Counter[str]]) -> bool:
    """Return whether a column holds the numbers, letters or bullets of the words on its right, under any heading."""
    column, texts = columns[index], _texts_in(index, lines)
    if column[LETTER] > 1:
        letters = [text for text in texts if _kind(text) == LETTER]
        return len(letters) >= _FEWEST_LETTERED and counts_up(letters, may_be_letters=True)
    is_apart = index > 0 and not columns[index - 1].keys() - {EMPTY}
    if not column[NUMBER]:
        return is_apart or not column[LETTER]
    numbers = [number[1] for number in filter(None, map(_NUMBER.fullmatch, texts))]
    if sum(other[LETTER] > other[NUMBER] for other in columns) >= FEWEST_LETTERS:  # so the grid is not one of digits
        return is_apart or not column[LETTER] or int(numbers[0]) == 1
    return counts_up(numbers) or numbers == ["1", "2"]
