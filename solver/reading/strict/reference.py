"""The reference layouts, with no guessing: `ROWS COLS`, run-together rows, and a list of one entry a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from solver import dictionary, limits
from solver.cells import count_cells, starts_with_mark
from solver.errors import PuzzleError
from solver.grid import Grid
from solver.model import AsRead, Puzzle, first_pieces
from solver.notes import Note
from solver.reading.assemble import list_of, read_list
from solver.reading.assemble.labels import ANSWERS, RULE, ends_in_colon
from solver.reading.assemble.left_out import plain
from solver.reading.evidence import Evidence, sample
from solver.reading.lines import Line, skipped_note
from solver.reading.results import Reading, WordList
from solver.reading.text.grid.damage import NEAR, checked_grid, extra_row, first_rows
from solver.reading.text.grid.rows import SOLID, as_row, as_typed
from solver.reading.text.grid.size import Size
from solver.reading.text.plain import comment_title, is_one_word_a_line, split_lines

_CONTENT = re.compile(r"^[^\S\n]*+[^#\n].*", re.MULTILINE)
_SIZE = re.compile(r"^[^\S\n]*+(?P<rows>[0-9]{1,9})[^\S\n]++(?P<cols>[0-9]{1,9})[^\S\n]*+$", re.MULTILINE)
_DAMAGED_HEIGHTS = range(3, 1_000)  # rows of a grid that can be told to be damaged here; others go to the free layout
_TITLE_CHARACTERS = 99
_BELOW_CHARACTERS = 2**16  # after a grid, in which rows too many are looked for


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
        line_above_next = rest.rstrip()[-_TITLE_CHARACTERS:].rpartition("\n")[2]
        title = comment_title(line_above_next + "\n")
    return outcomes


def read_reference_list(text: str, evidence: Evidence, first_line: int = 1) -> WordList:
    """Return one entry a line, unless another reading finds two or more in the grid, and over twice as many."""
    if is_one_word_a_line(text):
        return list_of(text.split())
    lines = [line for line in split_lines(text, first_line) if not line.is_comment]
    entries, skipped = _entries(lines)
    tried = sample(entries)
    found = len(evidence.found(tried)) * len(entries) / max(1, len(tried))
    is_short = len(entries) == len(tried)
    if is_short or found < len(entries) / 2:  # a long list that is mostly found is not worth a second reading
        other = read_list(lines, evidence)
        if evidence.share(other.words) * len(other.words) > max(1, 2 * found):
            note = "The list was not read as one entry a line, because far fewer of those are in the grid."
            return other._replace(notes=(Note(note), *other.notes))
    notes = skipped_note(skipped, "a label, rule or answer key")
    return list_of(entries)._replace(notes=notes, left_out=first_pieces(plain(skipped)))


def _entries(lines: Sequence[Line]) -> tuple[list[str], list[Line]]:
    """Return the entries, and the other lines: rules, those that end in a colon, and what stands below `Answers:`."""
    entries, skipped, in_answers = [], [], False
    for line in lines:
        if is_label := ends_in_colon(line.text):
            in_answers = bool(ANSWERS.match(line.text))
        if is_label or in_answers or RULE.fullmatch(line.text):
            skipped.append(line)
        else:
            entries.append(line.text.strip())
    return entries, skipped


def _reading(size: Size, grid: Grid, rest: str, number: int, title: str) -> Reading:
    """Return the puzzle whose words are in `rest`, which starts at the end of line `number`."""
    evidence = Evidence(grid)
    words = read_reference_list(rest, evidence, number)
    below = split_lines(rest[: _BELOW_CHARACTERS + 2 * grid.cols], number)
    end = next((index for index, line in enumerate(below) if line.gap or line.is_comment), len(below))
    error, notes = extra_row([as_typed(as_row(line)) for line in below[:end]], size, evidence), words.notes
    if error and end < len(below) and not below[end].is_comment:
        notes += (Note(f"Line {error.line} was read as a word because {size}. If it is a row, correct the size."),)
    as_read = AsRead(left_out=words.left_out, listed_twice=words.twice, is_reference=True)
    puzzle = Puzzle(grid, words.words, title, noted=notes, as_read=as_read)
    return Reading(puzzle, extra_row=error)


def _sized_grids(text: str) -> Iterator[_Sized]:
    """Yield the grid that opens the text, if one does, and then every further one."""
    first = _CONTENT.search(text)
    header = _SIZE.match(text, first.start()) if first else None
    sized = _grid_below(header, text.count("\n", 0, header.start()) + 1, len(text)) if header else None
    while sized:
        yield sized
        sized = _next_grid(text, sized)


def _next_grid(text: str, last: _Sized) -> _Sized | None:
    position, number = last.start, last.size.lines[0].number
    for header, following in pairwise(chain(_SIZE.finditer(text, last.end), [None])):
        # Two small numbers may be an entry, so a further puzzle has rows of some width.
        if header and int(header["cols"]) > 2:
            position, number = header.start(), number + text.count("\n", position, header.start())
            if sized := _grid_below(header, number, following.start() if following else len(text)):
                return sized
    return None


def _grid_below(header: re.Match[str], number: int, stop: int) -> _Sized | None:
    """Return the grid that the size on this line announces, if its rows follow before the index `stop`."""
    size = Size(int(header["rows"]), int(header["cols"]), (Line(number, ""),))
    if not 0 < size.rows * size.cols <= limits.CELLS.most:
        return None
    rows, lines, end = [], [], 0
    for line in islice(_CONTENT.finditer(header.string, header.end(), stop), size.rows):
        row = _fitted(line[0], size.cols)
        if row is None:
            return _damaged_below(header, size, stop)
        rows.append(row)
        lines.append(line[0])
        end = line.end()
    if _has_short_row(rows, lines):
        return _damaged_below(header, size, stop)
    if len(rows) < size.rows or _are_separated(rows, size):
        return None
    return _Sized(header.start(), end, size, Grid(rows))


def _damaged_below(header: re.Match[str], size: Size, stop: int) -> _Sized | None:
    """Return the error of rows that do not fit their size, unless they are words or are laid out in some other way."""
    if size.rows not in _DAMAGED_HEIGHTS:
        return None
    matches = list(islice(_CONTENT.finditer(header.string, header.end(), stop), size.rows))
    texts, end = [match[0].strip() for match in matches], matches[-1].end()
    near = [text for text in texts if abs(count_cells(text) - size.cols) <= NEAR]
    if 3 * len(near) < 2 * size.rows or _are_separated(near, size) or dictionary.could_be_words(near):
        return None
    lines = split_lines(header.string[header.end() : end], size.lines[0].number)
    try:
        checked_grid(first_rows([as_typed(as_row(line)) for line in lines if not line.is_comment], size), size)
    except PuzzleError as error:
        return _Sized(header.start(), end, size, error)
    return None


def _has_short_row(rows: list[str], lines: list[str]) -> bool:
    """Return whether a row only fits by a space at its end that the full rows' lines have too."""
    spaced = [line for row, line in zip(rows, lines, strict=True) if row.endswith(" ")]
    if not spaced:
        return False
    full = (count_cells(line) for row, line in zip(rows, lines, strict=True) if not row.endswith(" "))
    return min(map(count_cells, spaced)) < min(full, default=0)


def _are_separated(rows: list[str], size: Size) -> bool:
    """Return whether rows such as `A B` only have the right length by chance."""
    return size.cols > 2 and all(as_row(Line(0, row)).style != SOLID for row in rows)


def _fitted(line: str, cols: int) -> str | None:
    """Return the row if it has this many cells. Spaces past them do not count."""
    if len(line) == cols and line.isascii() and "\t" not in line:
        return line
    row = line.rstrip()
    spare = cols - count_cells(row)
    if spare < 0 or spare > len(line) - len(row) or "\t" in row or starts_with_mark(row):
        return None
    return row + " " * spare
