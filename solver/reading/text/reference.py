"""The reference layouts, with no guessing: `ROWS COLS`, run-together rows, and a list of one entry a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from solver import limits
from solver.cells import count_cells, starts_with_mark
from solver.errors import PuzzleError
from solver.grid import Grid
from solver.model import Puzzle
from solver.reading.results import Reading, WordList
from solver.reading.text.evidence import Evidence, sample
from solver.reading.text.grid.damage import checked_grid, extra_row
from solver.reading.text.grid.rows import SOLID, as_row, as_typed
from solver.reading.text.grid.size import Size
from solver.reading.text.lines import Line, skipped_note
from solver.reading.text.plain import comment_title, is_one_word_a_line, split_lines
from solver.reading.text.words import checked, read_list
from solver.reading.text.words.non_words import ANSWERS, RULE, ends_in_colon

_CONTENT = re.compile(r"^[^\S\n]*+[^#\n].*", re.MULTILINE)
_SIZE = re.compile(r"^[^\S\n]*+(?P<rows>[0-9]{1,9})[^\S\n]++(?P<cols>[0-9]{1,9})[^\S\n]*+$", re.MULTILINE)
_SLIPS = 3  # rows that do not fit the size; with more, the file is laid out in some other way


class _Sized(NamedTuple):
    """A size line and its rows, which lie between two indexes of the text."""

    start: int
    end: int
    size: Size
    grid: Grid | PuzzleError


def read_reference(text: str) -> list[Reading | PuzzleError]:
    """Return the file's puzzles, or none if it is laid out otherwise. Beside sound ones, a damaged one is its error."""
    grids = list(_sized_grids(text))
    if not any(isinstance(sized.grid, Grid) for sized in grids):
        return []
    outcomes: list[Reading | PuzzleError] = []
    title = comment_title(text)
    for sized, stop in zip(grids, [*(sized.start for sized in grids[1:]), len(text)], strict=True):
        rest = text[sized.end : stop]
        if isinstance(sized.grid, Grid):
            last_line = sized.size.lines[0].number + text.count("\n", sized.start, sized.end)
            outcomes.append(_reading(sized.size, sized.grid, rest, last_line, title))
        else:
            outcomes.append(sized.grid)
        line_above_next = rest.rstrip()[-99:].rpartition("\n")[2]
        title = comment_title(line_above_next + "\n")
    return outcomes


def read_reference_list(text: str, evidence: Evidence, first_line: int = 1) -> WordList:
    """Return one entry a line, unless another reading finds two or more in the grid, and over twice as many."""
    if is_one_word_a_line(text):
        return WordList(checked(text.split()))
    lines = [line for line in split_lines(text, first_line) if not line.is_comment]
    entries, notes = _entries(lines)
    tried = sample(entries)
    found = len(evidence.found(tried)) * len(entries) / max(1, len(tried))
    is_short = len(entries) == len(tried)
    if is_short or found < len(entries) / 2:  # a long list that is mostly found is not worth a second reading
        other = read_list(lines, evidence)
        if evidence.share(other.words) * len(other.words) > max(1, 2 * found):
            note = "The list was not read as one entry a line, because far fewer of those are in the grid."
            return other._replace(notes=(note, *other.notes))
    return WordList(checked(entries), notes=notes)


def _entries(lines: Sequence[Line]) -> tuple[list[str], tuple[str, ...]]:
    """Return every line but rules, those that end in a colon, and what stands below `Answers:`."""
    entries, skipped, in_answers = [], [], False
    for line in lines:
        if is_label := ends_in_colon(line.text):
            in_answers = bool(ANSWERS.match(line.text))
        if is_label or in_answers or RULE.fullmatch(line.text):
            skipped.append(line)
        else:
            entries.append(line.text.strip())
    return entries, skipped_note(skipped, "a label, rule or answer key")


def _reading(size: Size, grid: Grid, rest: str, line: int, title: str) -> Reading:
    """Return the puzzle whose words are in `rest`, which starts at the end of this line."""
    evidence = Evidence(grid)
    words = read_reference_list(rest, evidence, line)
    below = split_lines(rest[: 2**16 + 2 * grid.cols], line)
    end = next((index for index, line in enumerate(below) if line.gap or line.is_comment), len(below))
    error, notes = extra_row([as_typed(as_row(line)) for line in below[:end]], size, evidence), words.notes
    if error and end < len(below) and not below[end].is_comment:
        notes += (f"Line {error.line} was read as a word because {size}. If it is a row, correct the size.",)
    return Reading(Puzzle(grid, words.words, title, notes), is_reference=True, extra_row=error)


def _sized_grids(text: str) -> Iterator[_Sized]:
    """Yield the grid that opens the text, if one does, and then every further one."""
    first = _CONTENT.search(text)
    header = _SIZE.match(text, first.start()) if first else None
    sized = _grid_below(header, text.count("\n", 0, header.start()) + 1) if header else None
    while sized:
        yield sized
        sized = _next_grid(text, sized)


def _next_grid(text: str, last: _Sized) -> _Sized | None:
    position, number = last.start, last.size.lines[0].number
    for header in _SIZE.finditer(text, last.end):
        position, number = header.start(), number + text.count("\n", position, header.start())
        # Two small numbers may be an entry, so a further puzzle has rows of some width.
        if int(header["cols"]) > 2 and (sized := _grid_below(header, number)):
            return sized
    return None


def _grid_below(header: re.Match[str], number: int) -> _Sized | None:
    """Return the grid that the size on this line announces, if its rows follow, or all but a few of them do."""
    size = Size(int(header["rows"]), int(header["cols"]), (Line(number, ""),))
    if not 0 < size.rows * size.cols <= limits.CELLS.most:
        return None
    rows, slips, end = [], 0, 0
    for line in islice(_CONTENT.finditer(header.string, header.end()), size.rows):
        end = line.end()
        if (row := _fitted(line[0], size.cols)) is not None:
            rows.append(row)
            continue
        slips += 1
        if slips > min(_SLIPS, size.rows // 3):
            return None
    if len(rows) + slips < size.rows or _are_separated(rows, size):
        return None
    grid = _damage(header.string[header.end() : end], size) if slips else Grid(rows)
    return _Sized(header.start(), end, size, grid) if grid else None


def _are_separated(rows: list[str], size: Size) -> bool:
    """Return whether rows such as `A B` only have the right length by chance."""
    return size.cols > 2 and all(as_row(Line(0, row)).style != SOLID for row in rows)


def _damage(text: str, size: Size) -> PuzzleError | None:
    """Return what is wrong with these rows, which start on the size's line."""
    lines = [line for line in split_lines(text, size.lines[0].number) if not line.is_comment]
    try:
        checked_grid([as_typed(as_row(line)) for line in lines], size)
    except PuzzleError as error:
        return error
    return None


def _fitted(line: str, cols: int) -> str | None:
    """Return the row if it has this many cells. Spaces past them do not count."""
    if len(line) == cols and line.isascii() and "\t" not in line:
        return line
    row = line.rstrip()
    spare = cols - count_cells(row)
    if spare < 0 or spare > len(line) - len(row) or "\t" in row or starts_with_mark(row):
        return None
    return row + " " * spare
