"""The size line: `R C`, `RxC`, `N`, or the two numbers on a line each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.errors import counted
from solver.reading.text.grid.rows import SOLID, Row
from solver.reading.text.lines import Line

_SIZE = re.compile(r"\s*+(?:size\s*+:?\s*+)?([0-9]{1,18})(?:(?:\s*+[x×,;]\s*+|\s++)([0-9]{1,18}))?[\s,;]*+", re.I)
_TITLE_LINES = 2


class Size(NamedTuple):
    rows: int
    cols: int
    lines: tuple[Line, ...]

    def __str__(self) -> str:
        return f"the size on line {self.lines[0].number} says {counted(self.rows, 'row')} of {self.cols:,}"


def numbers_in(text: str) -> list[int]:
    """Return the one or two numbers of a line that is shaped like a size line."""
    match = _SIZE.fullmatch(text)
    return [int(number) for number in match.groups() if number] if match else []


def find_size(rows: Sequence[Row]) -> Size | None:
    """Return the size line, taking neither a row of digits nor a number in the word list for one."""
    index = next((i for i, row in enumerate(rows) if numbers_in(row.line.text)), None)
    if index is None:
        return None
    row, following = rows[index], rows[index + 1 : index + 3]
    numbers = numbers_in(row.line.text)
    if index and not _may_stand_below(rows[:index], following, numbers):
        return None
    if len(numbers) == 1 and len(following) == 2 and following[0].shape != following[1].shape:
        both = (numbers + numbers_in(following[0].line.text))[-2:]  # or a count of puzzles, and then the size
        if len(both) == 2 and following[1].width in (both[1], both[0] * both[1]):
            return Size(both[0], both[1], (row.line, following[0].line))
    if following and _continues(row, following[0], numbers[-1]):
        return None
    return Size(numbers[0], numbers[-1], (row.line,))


def _continues(row: Row, below: Row, cols: int) -> bool:
    """`123` above `456` is itself the first row of a grid."""
    digits = row.cells.isdigit() and any(map(str.isdigit, below.cells))
    return digits and below.width != cols and (row.shape == below.shape or (row.style == SOLID and row.width > 2))


def _may_stand_below(above: Sequence[Row], following: Sequence[Row], numbers: list[int]) -> bool:
    """A size may follow a title or the words. A lone `3` after a grid counts the words instead."""
    fits = bool(following) and following[0].width == numbers[-1]
    after_rows = len(above) > 1 and above[-1].shape == above[-2].shape
    only_title = len(above) <= _TITLE_LINES and not after_rows
    if len(numbers) == 2:
        return bool(following) and (fits or only_title)
    return fits and (not after_rows or following[0].style != SOLID)
