"""The reference layouts, with no guessing: `ROWS COLS`, run-together rows, and a list of one entry a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from solver import limits
from solver.cells import count_cells, starts_with_mark
from solver.grid import Grid
from solver.model import Puzzle
from solver.reading.results import Reading, WordList
from solver.reading.text.evidence import Evidence, sample
from solver.reading.text.grid.damage import extra_row
from solver.reading.text.grid.rows import SOLID, as_row, as_typed
from solver.reading.text.grid.size import Size
from solver.reading.text.lines import Line, skipped_note
from solver.reading.text.plain import comment_title, is_one_word_a_line, split_lines
from solver.reading.text.words import checked, read_list
from solver.reading.text.words.non_words import ANSWERS, RULE, ends_in_colon

_CONTENT = re.compile(r"^[^\S\n]*+[^#\n].*", re.MULTILINE)
_SIZE = re.compile(r"^[^\S\n]*+([0-9]{1,9})[^\S\n]++([0-9]{1,9})[^\S\n]*+$", re.MULTILINE)


def read_reference(text: str) -> Iterator[Reading]:
    """Yield the file's puzzles, or none if it is laid out otherwise."""
    first = _CONTENT.search(text)
    header = first and _SIZE.match(text, first.start())
    current, title = header and _grid_at(text, header), comment_title(text)
    while current:
        start, grid, end = current
        # Two small numbers may be an entry, so a further puzzle has rows of some width.
        later = (_grid_at(text, header) for header in _SIZE.finditer(text, end) if int(header[2]) > 2)
        current = next(filter(None, later), None)
        rest = text[end : current[0] if current else None]
        size = Size(grid.rows, grid.cols, (Line(text.count("\n", 0, start) + 1, ""),))
        yield _reading(size, grid, rest, text.count("\n", 0, end) + 1, title)
        title = comment_title(rest.rstrip()[-99:].rpartition("\n")[2] + "\n")


def read_reference_list(text: str, evidence: Evidence, first_line: int = 1) -> WordList:
    """Return one entry a line, unless another reading finds two or more in the grid, and over twice as many."""
    if is_one_word_a_line(text):
        return WordList(checked(text.split()))
    lines = [line for line in split_lines(text, first_line) if not line.is_comment]
    entries, notes = _entries(lines)
    tried = sample(entries)
    found = len(evidence.found(tried)) * len(entries) / max(1, len(tried))
    if len(entries) == len(tried) or found < len(entries) / 2:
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
    evidence = Evidence(grid)
    words = read_reference_list(rest, evidence, line)
    below = split_lines(rest[: 2**16 + 2 * grid.cols], line)
    end = next((index for index, line in enumerate(below) if line.gap or line.is_comment), len(below))
    error, notes = extra_row([as_typed(as_row(line)) for line in below[:end]], size, evidence), words.notes
    if error and end < len(below) and not below[end].is_comment:
        notes += (f"Line {error.line} was read as a word because {size}. If it is a row, correct the size.",)
    return Reading(Puzzle(grid, words.words, title, notes), is_reference=True, extra_row=error)


def _grid_at(text: str, header: re.Match[str]) -> tuple[int, Grid, int] | None:
    """Return the grid that this size line announces, between its start and its end, if its rows follow."""
    height, width, rows, end = int(header[1]), int(header[2]), [], 0
    if not 0 < height * width <= limits.CELLS.most:
        return None
    for line in islice(_CONTENT.finditer(text, header.end()), height):
        if (row := _fitted(line[0], width)) is None:
            return None
        rows.append(row)
        end = line.end()
    if len(rows) < height or (width > 2 and all(as_row(Line(0, row)).style != SOLID for row in rows)):
        return None
    return header.start(), Grid(rows), end


def _fitted(line: str, cols: int) -> str | None:
    """Return the row if it has this many cells. Spaces past them do not count."""
    if len(line) == cols and line.isascii() and "\t" not in line:
        return line
    row = line.rstrip()
    spare = cols - count_cells(row)
    if not 0 <= spare <= len(line) - len(row) or "\t" in row or starts_with_mark(row):
        return None
    return row + " " * spare
