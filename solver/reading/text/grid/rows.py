"""A line -> the grid row that it would be: a run of short fields. What stands beside the run is text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import filterfalse, pairwise
from typing import NamedTuple

from solver.cells import EMPTY, count_cells, is_cell, is_long_cell, is_syllable, joined, without_marks
from solver.reading.text.lines import Line, fields, has_letters

SOLID, SPACED = "", " "  # a row's style is its separator
_DELIMITERS = "\t,;|"
_LOOK_ALIKES = str.maketrans("│║，、", "||,,")
_FRAME = re.compile(r"\s*+(?:\|(.*)\||[\[{]++(.*[^\]}])[\]}]++[,;]?)\s*+")
_PLAIN_WORDS = re.compile(r"\w{2,}+(?: \w{2,}+)++", re.ASCII)
_TWO_LETTERS = re.compile(r"\w\w")
_TWO_CELLS = re.compile(r"\S\S")
_SPACED_RUN = re.compile(r"(?<!\S)\S( {1,4})\S(?:\1\S(?!\S))++")
_PHRASE = re.compile(r"\S++(?: \S++)*+")
_LETTERS = {*"ch cs dd dz ff gy ij lj ll ly ng nj ny ph qu rh rr sz th ty zs".split()}  # noqa: SIM905
_LONGEST_CELL = 12  # code points of a cell of several letters
_LONGEST_WITH_TEXT = 9_999  # characters of a line that may have text beside its cells


class Row(NamedTuple):
    line: Line
    style: str
    cells: str  # run together, with a space for an empty cell
    width: int
    beside: tuple[tuple[int, str], ...] = ()  # other texts of the line, each with its field's index or else -1

    @property
    def shape(self) -> tuple[str, int]:
        return self.style, self.width

    def with_cells(self, cells: str) -> "Row":
        return self._replace(cells=cells, width=count_cells(cells))


def as_row(line: Line, like: Row | None = None) -> Row:
    """Return the line as a row. Where it could be read in two ways, it is read `like` its neighbour."""
    text, mark = line.text, line.text[1:2]
    if text.isalnum() or _PLAIN_WORDS.fullmatch(text):
        return Row(line, SOLID, text, count_cells(text))
    if mark in " ,;\t" and len(text) % 2 and text.isascii() and text[::2].isalnum() and not text[1::2].strip(mark):
        return Row(line, mark, text[::2], len(text) // 2 + 1)  # the usual case, which slices decide much faster
    if len(text) > _LONGEST_WITH_TEXT and len(_TWO_LETTERS.findall(text, 0, _LONGEST_WITH_TEXT)) > 999:
        return Row(line, SOLID, "", 0).with_cells(text.strip())  # `AB,CD,…` shows at its start that it is words
    text = text if text.isascii() else text.translate(_LOOK_ALIKES)
    if frame := _FRAME.fullmatch(text):
        text = (frame[1] or "") + (frame[2] or "").replace("'", '"')
    for mark in filter(text.__contains__, _DELIMITERS):
        if len(parts := fields(text, mark)) > 1 and (row := _delimited(line, mark, parts)):
            return row
    if " " in text.strip() and not _TWO_CELLS.search(without_marks(text)):
        return Row(line, SPACED, "", 0).with_cells("".join(text.split()))
    return (
        _with_long_cells(line, text)
        or _among_text(line, text, like)
        or Row(line, SOLID, "", 0).with_cells(text.strip().replace("\t", " "))
    )


def _delimited(line: Line, mark: str, parts: list[str]) -> Row | None:
    """`,C,A,T,,DOG` is a row with a word beside it. `1,CAT,it purrs` is none."""
    parts = [part.strip() for part in parts]
    cells = {part: part if is_cell(part) else EMPTY for part in set(parts)}
    if long := _long_cells(parts, cells.keys() - {""}):
        # `OX` with only empty fields beside it is a word of the list.
        near = {
            part
            for n, part in enumerate(parts)
            if part in long and any(parts[max(0, n - 1) : n] + parts[n + 1 : n + 2])
        }
        cells |= {part: joined(part) for part in near}
    beside = tuple((index, part) for index, part in enumerate(parts) if part and cells[part] == EMPTY)
    empty = parts.count("")
    letters = len(parts) - empty - len(beside)
    if beside and not (letters > max(2, len(beside)) or (letters and empty > 3 * len(beside))):
        return None
    return Row(line, mark, "".join(map(cells.__getitem__, parts)), len(parts), beside)


def _with_long_cells(line: Line, text: str) -> Row | None:
    """`IJ S Q Z` is a row, and so it is with text some way off. In `C A T  OX`, the gap makes a word of the last."""
    if len(text) > _LONGEST_WITH_TEXT:
        return None
    pieces = re.split(r"\s{4,}|\t", text.strip()) if "\t" in text or "    " in text else [text]
    text = max(pieces, key=lambda piece: piece.count(" "))
    parts, beside = text.split(), tuple((-1, piece) for piece in pieces if piece is not text and piece)
    if len(parts) < 3 or max(map(len, parts)) > _LONGEST_CELL or not (long := _long_cells(parts, set(parts))):
        return None
    gaps = [len(gap) for gap in re.findall(r"\s+", text.strip())]
    is_set_apart = any(parts[end] in long and gaps[end] > min(gaps) + 1 for end in (0, -1))
    if is_set_apart or not all(part in long or is_cell(part) for part in parts):
        return None
    return Row(line, SPACED, "".join(map(joined, parts)), len(parts), beside)


def _long_cells(parts: list[str], distinct: set[str]) -> set[str]:
    """Return the parts that are cells of several letters. Pairs that no alphabet has need single ones around them."""
    singles = sum(map(is_cell, parts))
    long = set(filter(is_long_cell, distinct)) if singles or not "".join(distinct).isascii() else set()
    return (
        long
        if singles >= sum(part in long and part.lower() not in _LETTERS and not is_syllable(part) for part in parts)
        else set()
    )


def _among_text(line: Line, text: str, like: Row | None) -> Row | None:
    """`C A T S    DOG`, `CATS    DOG` and `"CATS",,` each hold a row."""
    if len(text) > _LONGEST_WITH_TEXT:
        return None
    for mark in filter(text.__contains__, ",;"):
        text = "\t".join(fields(text, mark))
    if run := max(_SPACED_RUN.finditer(text), key=lambda run: len(run[0]), default=None):
        style, beside = SPACED, [text[: run.start()].strip(), text[run.end() :].strip()]
    elif ("\t" in text or "  " in text.strip()) and (phrases := list(_PHRASE.finditer(text))):
        is_first = bool(like and like.line.text.lstrip().startswith(like.cells))
        run = max(phrases if is_first else phrases[::-1], key=lambda part: len(part[0]) * (" " not in part[0]))
        style, beside = SOLID, [part[0] for part in phrases if part is not run]
        if " " in run[0] or (beside and len(run[0]) < 4) or ", " in line.text:
            return None
    else:
        return None
    return Row(line, style, "", 0, tuple((-1, part) for part in beside if part)).with_cells(run[0].replace(" ", ""))


def candidate_rows(lines: Sequence[Line]) -> tuple[list[Row], list[Line]]:
    """Return a row for every line that is neither a comment nor a rule, and then those other lines."""
    rows = _like_neighbours([as_row(line) for line in lines])
    blanks = _blank_marks(rows)
    kept, others, gap = [], [], 0
    for row in rows:
        gap += row.line.gap
        marks = blanks.get(row.shape, ())
        if row.line.is_comment and "#" not in marks:
            others.append(row.line)
        elif row.beside or has_letters(row.cells) or set(row.cells) <= {".", *marks}:
            kept.append(row if gap == row.line.gap else row._replace(line=row.line._replace(gap=gap)))
            gap = 0
        else:
            others.append(row.line)
            gap += 1
    return kept, others


def _blank_marks(rows: Sequence[Row]) -> dict[tuple[str, int], set[str]]:
    """Return what lettered rows use for a blank cell: beside `-A-`, the line `---` is a row and no rule."""
    marks, starts = defaultdict[tuple[str, int], set[str]](set), defaultdict[tuple[str, int], set[int]](set)
    for row in rows:
        if not row.cells.isalnum() and not row.line.is_comment and has_letters(row.cells):
            marks[shape := row.shape].update(filterfalse(str.isalnum, row.cells))
            starts[shape].add(len(row.cells.lstrip()))
    # Empty cells that only frame a spreadsheet's grid start every row alike, where those of a shape do not.
    return {shape: found if len(starts[shape]) > 1 else found - {EMPTY} for shape, found in marks.items()}


def _like_neighbours(rows: list[Row]) -> list[Row]:
    """Return the rows with two kinds of line read like the row that they touch."""
    for step in (1, -1):
        for before, index in pairwise(range(len(rows))[::step]):
            row, like = rows[index], rows[before]
            if (like.style != SPACED and not like.beside) or rows[max(before, index)].line.gap:
                continue
            if row.shape == (SOLID, 1) and row.line.text[0] == " " and like.style == SPACED:  # a shape's tip
                rows[index] = row._replace(style=SPACED)
            elif row.shape == like.shape and any(len(text) == row.width for _, text in row.beside):  # `CATS  OXEN`
                rows[index] = as_row(row.line, like)
    return rows
