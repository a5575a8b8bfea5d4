"""Checks the rows of a grid, and says what is wrong with them.

Grids are validated, not scored: a scorer always has a winner, however damaged.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from solver import dictionary, limits
from solver.cells import EMPTY, count_cells, is_cell, is_syllable
from solver.errors import PuzzleError, counted, quoted
from solver.grid import Grid
from solver.notes import Note
from solver.reading.assemble.labels import is_prose
from solver.reading.evidence import Evidence, tokens
from solver.reading.lines import casing, has_letters
from solver.reading.text.grid.rows import SOLID, Row
from solver.reading.text.grid.shape import Rows, style_of, width_of, witness
from solver.reading.text.grid.size import Size

NEAR = 2  # a row is seldom mistyped by more letters than this


class DamagedGrid(PuzzleError):
    """Rows that make no rectangle. The error keeps them, to tell which lines and which file the grid is in."""

    rows: Sequence[Row] = ()
    size: Size | None = None

    @property
    def is_plain(self) -> bool:
        """Whether no word list would look like the rows."""
        return self.size is not None or any(row.style != SOLID for row in self.rows)


class NoGrid(PuzzleError):
    """No lines of the file are like rows."""

    CAUSE = "no grid was found. A grid is two or more lines with the same number of letters."


class OnlyWords(NoGrid):
    """What could pass for rows is a list of words."""

    CAUSE = "no grid was found: this looks like a word list. Give the grid too, in the same file or as a second one."


def no_width(letters: Rows) -> PuzzleError:
    cause = f"{len(letters):,} letters stand one on each line, and neither words nor a square settle the grid's width."
    return PuzzleError(f"{cause} Add the word list, or a line ROWS COLS above them.", letters[0].line.number)


@contextmanager
def attach_rows_to_error(block: Rows, size: Size | None) -> Iterator[None]:
    """Put the block into any DamagedGrid raised inside."""
    try:
        yield
    except DamagedGrid as error:
        error.rows, error.size = block, size
        raise


def first_rows(rows: Rows, size: Size) -> Rows:
    """Return the rows below a size line, or refuse them if they end early: with the file, or at a gap."""
    limits.CELLS.check(size.rows * size.cols, "the size line asks for", line=size.lines[0].number)
    if size.rows == 0 or size.cols == 0:
        raise PuzzleError("a grid needs at least one row and one column.", size.lines[0].number)
    with attach_rows_to_error(rows[: size.rows], size):
        if len(rows) < size.rows:
            cause = f"{size}, but the file ends after {counted(len(rows), 'row')}.{_turned_hint(rows, size)}"
            raise DamagedGrid(cause, rows[-1].line.number if rows else size.lines[0].number)
        if _ends_a_row_early(rows, size.rows):
            cause = f"{size}, but the grid ends after {counted(size.rows - 1, 'row')}."
            raise DamagedGrid(cause, rows[size.rows - 1].line.number)
    return rows[: size.rows]


def _ends_a_row_early(rows: Rows, height: int) -> bool:
    """Return whether the last row is set apart from those above it, and so belongs to the lines below."""
    if height <= 2 or len(rows) <= height:
        return False
    *inner_gaps, above_last, below_last = (row.line.gap for row in rows[1 : height + 1])
    return above_last > max(below_last, *inner_gaps)


def checked_grid(block: Rows, size: Size | None) -> Grid:
    """Return the grid, or refuse the first row that differs from the others or from the size."""
    style, width = style_of(block), size.cols if size else width_of(block)
    if len(block) > 1 and all(map(_ends_in_word, block)):
        raise _long_cell(block[0])
    for row in block:
        if size and _is_text_among_rows(row, style):
            raise DamagedGrid(f"{size}, but this line is not a row like the others.", row.line.number)
        if row.style != style or _lacks_separator(row, block, width):
            raise _long_cell(row, _sound_cells(block, width))
        if row.width != width:
            raise _wrong_width(row, block, size)
    limits.CELLS.check(len(block) * width, "the grid has")
    return Grid([row.cells for row in block])


def _ends_in_word(row: Row) -> bool:
    """Return whether the last cell is like `OX`. If that is so in every row, it is a column of short words."""
    return bool(row.cells) and row.cells[-1].isascii() and count_cells(row.cells[-1]) > 1


def _is_text_among_rows(row: Row, style: str) -> bool:
    """Return whether the other rows have separated cells, and no letter of this one stands alone."""
    return style != SOLID and row.style == SOLID and not re.search(r"\b\w\b", row.text)


def _lacks_separator(row: Row, block: Rows, width: int) -> bool:
    """Return whether letters run together in the row where they should be cells of their own."""
    if any(0 <= other.column < width for other in row.beside):
        return True
    if row.width != width and (row.beside or (row.has_long_cells and _stray_part(row, _sound_cells(block, width)))):
        return True
    return row.style == SOLID and bool(re.search(r"\w[,;]\w[,;]", row.text))


def _sound_cells(block: Rows, width: int) -> set[str]:
    """Return the cells of the rows that are right. A cell of several letters is no error if they have it too."""
    return {cell for row in block if row.width == width and row.has_long_cells for cell in row.cells}


def _stray_part(row: Row, sound: Collection[str]) -> str | None:
    """Return the first part of the line that is not surely one cell, as Dutch `IJ` and a syllable are."""
    parts = (part for part in _parts(row) if not (is_cell(part) or part in sound))
    return next((part for part in parts if part.lower() != "ij" and not is_syllable(part)), None)


def _wrong_width(row: Row, block: Rows, size: Size | None) -> DamagedGrid:
    expected = f"{size}.{_turned_hint(block, size)}" if size else f"other rows have {width_of(block):,}."
    return DamagedGrid(f"this row has {counted(row.width, 'cell')}, but {expected}", row.line.number)


def check_beside(block: Rows, evidence: Evidence) -> None:
    """Refuse `A,B,C,ok` when no such text is a word of the grid: it may be a piece of the row."""
    texts = [other.text for row in block for other in row.beside]
    if texts and not any(" " in text or is_prose(text) for text in texts) and not evidence.found(texts):
        place = f"{quoted(texts[0])} stands where the row should end."
        line = next(row.line.number for row in block if row.beside)
        raise DamagedGrid(f"words beside the grid are read only if one is in it. {place}", line)


def extra_row(below: Rows, size: Size, evidence: Evidence) -> PuzzleError | None:
    """Return the error for `GHI` right below the last row: it is as wide, and no word of the grid."""
    if not below or not all(row.width == size.cols and has_letters(row.text) for row in below):
        return None
    if evidence.share([row.text for row in below]):
        return None
    return DamagedGrid(f"{size}, but {quoted(below[0].line.text)} is one row more.", below[0].line.number)


def check_edge(block: Rows, edge: Row, side: Sequence[Row], evidence: Evidence) -> None:
    """Refuse the line that touches the grid's `edge` if it is a damaged row. `side` runs outwards from it."""
    if not side or side[0].text.endswith(":") or evidence.found([side[0].text]):
        return
    if edge.style != SOLID and _is_row_lacking_separator(edge, side):
        raise _long_cell(side[0])
    if edge.style == SOLID and side[0].width != edge.width and _is_mistyped(block, edge, side, evidence):
        cause = f"this row has {counted(side[0].width, 'cell')}, but the rows beside it have {edge.width:,}."
        raise DamagedGrid(f"{cause} If it is not a row, set it apart with a blank line.", side[0].line.number)


def hole_note(block: Rows) -> tuple[Note, ...]:
    """Return a warning for a lone empty cell, which is more likely an error than a shape, or for a lone letter."""
    for edge in (0, -1):
        filled = [index for index, row in enumerate(block) if row.cells[edge] != EMPTY]
        if len(filled) == 1 and len(block) > 3 and sum(row.cells.count(EMPTY) for row in block) == len(block) - 1:
            return (
                Note(f"The grid is full but for row {filled[0] + 1}, counted from 1, which has a letter too many."),
            )
    holed = [index for index, row in enumerate(block) if EMPTY in row.cells]
    holes = sum(block[index].cells.count(EMPTY) for index in holed)
    if holes == 0 or holes > min(3, len(block) // 3):
        return ()
    places = "; ".join(f"row {index + 1}, column {block[index].cells.index(EMPTY) + 1}" for index in holed)
    return (Note(f"The grid is full but for an empty cell at {places}, counted from 1. A letter may be missing."),)


def _is_row_lacking_separator(edge: Row, side: Sequence[Row]) -> bool:
    """Return whether the line next to a row of separated cells lacks a separator, as `D EF` does below `A B C`."""
    parts, width = _parts(side[0]), edge.width - edge.cells.count(EMPTY)
    singles = sum(map(is_cell, parts))
    grid_resumes = len(side) > 1 and side[1].shape == edge.shape and has_letters(side[1].text)
    fits = len(parts) >= max(2, width - 1) and singles > 0 and len("".join(parts)) <= width + 1
    return grid_resumes or fits or singles > max(1, width // 2)


def _is_mistyped(block: Rows, edge: Row, side: Sequence[Row], evidence: Evidence) -> bool:
    """Return whether the line next to run-together rows is a row too. `VQJXZKW` is, and a title or a word is not."""
    row, texts = side[0], [other.text for other in side]
    if _is_title_or_list(row, edge, evidence):
        return False
    is_near = abs(row.width - edge.width) <= NEAR
    is_wide = edge.width > 2 * NEAR  # in a narrower grid, any word is near its width
    words_follow = evidence.holds_some(texts)
    if _grid_resumes(edge, side, evidence):
        return (is_near and is_wide) or not words_follow
    if is_wide and row.text.isalnum() and len(block) + 1 == edge.width:  # just the row that a square lacks
        return True
    if is_wide and is_near and row.text.isalpha():
        return _is_no_word(block, edge, side, evidence)
    if words_follow:
        return False
    return is_near or (edge is block[-1] and row.text.isalnum())


def _is_title_or_list(row: Row, edge: Row, evidence: Evidence) -> bool:
    if casing(row.text) != casing(edge.text):
        return True
    words = tokens([row.line.text])
    return len(words) > 1 and not row.beside and bool(evidence.found(words))


def _grid_resumes(edge: Row, side: Sequence[Row], evidence: Evidence) -> bool:
    """Return whether the second line from the edge is like a row, and is not one of the words."""
    return len(side) > 1 and side[1].shape == edge.shape and not evidence.found([side[1].text])


def _is_no_word(block: Rows, edge: Row, side: Sequence[Row], evidence: Evidence) -> bool:
    """Return whether the first line beside the block is unlike a word, or the grid holds more words with it."""
    row, further = side[0], [other.text for other in side[1:]]
    if not dictionary.is_wordlike(row.text):
        return True
    with_it = witness([row, *block] if edge is block[0] else [*block, row])
    return with_it.found(further) > evidence.found(further)


def _long_cell(row: Row, sound: Collection[str] = ()) -> PuzzleError:
    part = _stray_part(row, sound)
    if part is None:
        return DamagedGrid("this row's cells are not separated like those of the other rows.", row.line.number)
    return DamagedGrid(f"{quoted(part)} stands where the grid needs a cell of one letter.", row.line.number)


def _turned_hint(rows: Sequence[Row], size: Size) -> str:
    turned = len(rows) >= size.cols and size.rows != size.cols and rows[0].width == size.rows
    return " The number of rows comes first, then the number of columns." if turned else ""


def _parts(row: Row) -> list[str]:
    return re.findall(r"""[^\s,;|"']+""", row.line.text[:99_999])
