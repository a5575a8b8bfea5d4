"""The size line: `R C`, `RxC`, `N`, or the two numbers on a line each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.errors import counted
from solver.reading.lines import Line
from solver.reading.text.grid.rows import SOLID, Row

_SIZE = re.compile(r"\s*+(?:size\s*+:?\s*+)?([0-9]{1,18})(?:(?:\s*+[x×,;]\s*+|\s++)([0-9]{1,18}))?[\s,;]*+", re.I)
_TITLE_LINES = 2
_FAR_WIDER = 20  # a lone number over so many times the width of the rows below it is no size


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
    if len(numbers) == 1 and (size := _on_two_lines(row, following)):
        return size
    if len(numbers) == 1 and following and numbers[0] > _FAR_WIDER * max(row.width for row in following):
        return None  # such as a year, as the title
    if following and _continues(row, following[0], numbers[-1]):
        return None
    return Size(numbers[0], numbers[-1], (row.line,))


def _on_two_lines(row: Row, following: Sequence[Row]) -> Size | None:
    """Return a size that takes two lines: the rows above the columns, or a count of puzzles above both."""
    if len(following) < 2 or following[0].shape == following[1].shape:
        return None
    second, first_row = following
    numbers = numbers_in(row.line.text) + numbers_in(second.line.text)
    if len(numbers) < 2:
        return None
    height, width = numbers[-2:]
    return Size(height, width, (row.line, second.line)) if first_row.width in (width, height * width) else None


def _continues(row: Row, below: Row, cols: int) -> bool:
    """Return whether what looks like a size is the first row of a grid of digits, as `123` is above `456`."""
    digits = row.text.isdigit() and any(map(str.isdigit, below.text))
    return digits and below.width != cols and (row.shape == below.shape or (row.style == SOLID and row.width > 2))


def _may_stand_below(above: Sequence[Row], following: Sequence[Row], numbers: list[int]) -> bool:
    """Return whether numbers below other lines are a size. A lone `3` after a grid counts the words instead."""
    fits = bool(following) and following[0].width == numbers[-1]
    after_rows = len(above) > 1 and above[-1].shape == above[-2].shape
    only_title = len(above) <= _TITLE_LINES and not after_rows
    if len(numbers) == 2:
        return bool(following) and (fits or only_title)
    return fits and (not after_rows or following[0].style != SOLID)
