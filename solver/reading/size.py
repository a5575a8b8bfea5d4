"""The size line: `R C`, `RxC`, `N`, or the two numbers on a line each."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from solver import limits
from solver.errors import PuzzleError, counted, quoted
from solver.reading.evidence import Evidence
from solver.reading.lines import Line
from solver.reading.rows import SOLID, Row

_SIZE = re.compile(
    r"\s*+(?:size\s*+:?\s*+)?([0-9]{1,18})(?:(?:\s*+[x×,;]\s*+|\s++)([0-9]{1,18}))?[\s,;]*+", re.IGNORECASE
)
_MOST_TITLE_LINES = 2


class Size(NamedTuple):
    rows: int
    cols: int
    lines: tuple[Line, ...]

    def check(self) -> None:
        try:
            limits.CELLS.check(self.rows * self.cols, "the size line asks for")
        except PuzzleError as error:
            raise PuzzleError(error.cause, self.lines[0].number) from None
        if not self.rows * self.cols:
            raise PuzzleError("a grid needs at least one row and one column.", self.lines[0].number)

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
        second = numbers_in(following[0].line.text)
        if second[-1:] == [following[1].width]:  # rows and then columns, or a count of puzzles and then the size
            return Size((numbers + second)[-2], second[-1], (row.line, following[0].line))
    if following and _continues(row, following[0], numbers[-1]):
        return None
    return Size(numbers[0], numbers[-1], (row.line,))


def _continues(row: Row, below: Row, cols: int) -> bool:
    """Return whether the line is itself the first row of a grid with digits."""
    digits = row.cells.isdigit() and any(map(str.isdigit, below.cells))
    return digits and below.width != cols and (row.shape == below.shape or (row.style == SOLID and row.width > 2))


def _may_stand_below(above: Sequence[Row], following: Sequence[Row], numbers: list[int]) -> bool:
    """A size may follow a title or the words. A lone number after a grid counts the words instead."""
    fits = bool(following) and following[0].width == numbers[-1]
    after_rows = len(above) > 1 and above[-1].shape == above[-2].shape
    only_title = len(above) <= _MOST_TITLE_LINES and not after_rows
    if len(numbers) == 2:
        return bool(following) and (fits or only_title)
    return fits and (not after_rows or following[0].style != SOLID)


def take_rows(rows: Sequence[Row], size: Size) -> Sequence[Row]:
    """Return as many of the rows as the size says."""
    if len(rows) < size.rows:
        raise PuzzleError(
            f"{size}, but the file ends after {counted(len(rows), 'row')}.{turned_hint(rows, size)}",
            rows[-1].line.number if rows else size.lines[0].number,
        )
    block, rest = rows[: size.rows], rows[size.rows :]
    gaps = [row.line.gap for row in block[1:]]
    if len(gaps) > 1 and rest and gaps[-1] > max(rest[0].line.gap, *gaps[:-1]):  # it stands with the words
        raise PuzzleError(f"{size}, but the grid ends after {counted(size.rows - 1, 'row')}.", block[-1].line.number)
    return block


def turned_hint(rows: Sequence[Row], size: Size) -> str:
    turned = len(rows) >= size.cols and size.rows != size.cols and rows[0].width == size.rows
    return " The number of rows comes first, then the number of columns." if turned else ""


def check_no_more_rows(block: Sequence[Row], rest: Sequence[Row], size: Size, evidence: Evidence, alone: bool) -> None:
    """Refuse lines right below the last row that are shaped like rows, unless they could be the word list."""
    extra = list(takewhile(lambda row: row.line.gap <= block[-1].line.gap, rest))
    if not extra or extra[0].shape != block[-1].shape or evidence.share([row.cells for row in extra[:1]]):
        return
    all_alike = all(row.shape == extra[0].shape for row in extra) and not evidence.share([row.cells for row in extra])
    if extra[0].style != SOLID or (all_alike and (not alone or len(rest) > len(extra))):
        raise extra_row(extra[0].line, size)


def extra_row(line: Line, size: Size) -> PuzzleError:
    return PuzzleError(f"{size}, but {quoted(line.text)} is one row more.", line.number)
