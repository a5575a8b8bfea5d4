"""Every refusal of a grid. Grids are validated, not scored: a scorer always has a winner, however damaged."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from solver import dictionary, limits
from solver.cells import EMPTY, JOINER, is_cell
from solver.errors import PuzzleError, counted, quoted
from solver.model import Grid
from solver.reading.text.evidence import Evidence, tokens
from solver.reading.text.grid.rows import SOLID, Row
from solver.reading.text.grid.shape import Block, style_of, witness
from solver.reading.text.grid.size import Size
from solver.reading.text.lines import casing, has_letters
from solver.reading.text.words.non_words import is_prose

_NEAR = 2  # a row is seldom mistyped by more letters than this


class DamagedGrid(PuzzleError):
    """Rows that are no rectangle. They are kept, to tell which of two files was meant as the grid."""

    rows: Sequence[Row] = ()
    is_plain = False  # whether no word list would look like them


class NoGrid(PuzzleError):
    """No lines of the file are like rows."""

    CAUSE = "no grid was found. A grid is two or more lines with the same number of letters."


def no_width(letters: Block) -> PuzzleError:
    cause = f"{len(letters):,} letters stand one on each line, and neither words nor a square settle the grid's width."
    return PuzzleError(f"{cause} Add the word list, or a line ROWS COLS above them.", letters[0].line.number)


@contextmanager
def keeping(block: Block, size: Size | None) -> Iterator[None]:
    """Put the block into any DamagedGrid raised inside."""
    try:
        yield
    except DamagedGrid as error:
        error.rows, error.is_plain = block, bool(size) or any(row.style != SOLID for row in block)
        raise


def first_rows(rows: Block, size: Size) -> Block:
    """Return the rows below a size line, or refuse them if they end early: with the file, or at a gap."""
    limits.CELLS.check(size.rows * size.cols, "the size line asks for", line=size.lines[0].number)
    if not size.rows * size.cols:
        raise PuzzleError("a grid needs at least one row and one column.", size.lines[0].number)
    gaps = [row.line.gap for row in rows[1 : size.rows + 1]]
    with keeping(rows[: size.rows], size):
        if len(rows) < size.rows:
            cause = f"{size}, but the file ends after {counted(len(rows), 'row')}.{_turned_hint(rows, size)}"
            raise DamagedGrid(cause, rows[-1].line.number if rows else size.lines[0].number)
        if len(gaps) == size.rows > 2 and gaps[-2] > max(gaps[-1], *gaps[:-2]):
            cause = f"{size}, but the grid ends after {counted(size.rows - 1, 'row')}."
            raise DamagedGrid(cause, rows[size.rows - 1].line.number)
    return rows[: size.rows]


def checked_grid(block: Block, size: Size | None) -> Grid:
    """Return the grid, or refuse the first row that differs from the others or from the size."""
    style = style_of(block)
    width = size.cols if size else Counter(row.width for row in block).most_common(1)[0][0]
    ends_in_words = len(block) > 1 and all(row.cells[-2:-1] == JOINER and row.cells[-1].isascii() for row in block)
    for row in block:
        if size and row.style == SOLID != style and not re.search(r"\b\w\b", row.cells):
            raise DamagedGrid(f"{size}, but this line is not a row like the others.", row.line.number)
        has_long_cell = any(0 <= index < width for index, _ in row.beside) or (row.beside and row.width != width)
        has_long_cell = has_long_cell or (JOINER in row.cells and (row.width != width or ends_in_words))
        if row.style != style or has_long_cell or (style == SOLID and re.search(r"\w[,;]\w[,;]", row.cells)):
            raise _long_cell(row)
        if row.width != width:
            expected = f"{size}.{_turned_hint(block, size)}" if size else f"other rows have {width:,}."
            raise DamagedGrid(f"this row has {counted(row.width, 'cell')}, but {expected}", row.line.number)
    limits.CELLS.check(len(block) * width, "the grid has")
    return Grid([row.cells for row in block])


def check_beside(block: Block, evidence: Evidence) -> None:
    """Refuse `A,B,C,ok` when no such text is a word of the grid: it may be a piece of the row."""
    texts = [text for row in block for _, text in row.beside]
    if texts and not any(" " in text or is_prose(text) for text in texts) and not evidence.found(texts):
        place = f"{quoted(texts[0])} stands where the row should end."
        line = next(row.line.number for row in block if row.beside)
        raise DamagedGrid(f"words beside the grid are read only if one is in it. {place}", line)


def extra_row(below: Block, size: Size, evidence: Evidence) -> PuzzleError | None:
    """Return the error for `GHI` right below the last row: it is as wide, and no word of the grid."""
    if below and all(row.width == size.cols and has_letters(row.cells) for row in below):
        error = DamagedGrid(f"{size}, but {quoted(below[0].line.text)} is one row more.", below[0].line.number)
        return None if evidence.share([row.cells for row in below]) else error
    return None


def check_edge(block: Block, edge: Row, side: Sequence[Row], evidence: Evidence) -> None:
    """Refuse the line that touches the grid's `edge` if it is a damaged row. `side` runs outwards from it."""
    if not side or side[0].cells.endswith(":") or evidence.found([side[0].cells]):
        return
    if edge.style != SOLID and _has_slipped(edge, side):
        raise _long_cell(side[0])
    if edge.style == SOLID and side[0].width != edge.width and _is_mistyped(block, edge, side, evidence):
        cause = f"this row has {counted(side[0].width, 'cell')}, but the rows beside it have {edge.width:,}."
        raise DamagedGrid(f"{cause} If it is not a row, set it apart with a blank line.", side[0].line.number)


def hole_note(block: Block) -> tuple[str, ...]:
    """Return a warning for a lone empty cell, which is more likely a slip than a shape."""
    holed = [index for index, row in enumerate(block) if EMPTY in row.cells]
    if not 0 < sum(block[index].cells.count(EMPTY) for index in holed) <= min(3, len(block) // 3):
        return ()
    places = "; ".join(f"row {index + 1}, column {block[index].cells.index(EMPTY) + 1}" for index in holed)
    return (f"The grid is full but for an empty cell at {places}, counted from 1. A letter may be missing.",)


def _has_slipped(edge: Row, side: Sequence[Row]) -> bool:
    """`D EF` beside `A B C` is a row with a separator missing."""
    parts, width = _parts(side[0]), edge.width - edge.cells.count(EMPTY)
    singles = sum(map(is_cell, parts))
    grid_resumes = len(side) > 1 and side[1].shape == edge.shape and has_letters(side[1].cells)
    fits = len(parts) >= max(2, width - 1) and singles > 0 and len("".join(parts)) <= width + 1
    return grid_resumes or fits or singles > max(1, width // 2)


def _is_mistyped(block: Block, edge: Row, side: Sequence[Row], evidence: Evidence) -> bool:
    """`VQJXZKW` beside rows of eight is a row, where a title or a missing word such as `WALRUS` is not."""
    line, texts = side[0], [row.cells for row in side]
    parts = tokens([line.line.text])
    if (len(parts) > 1 and not line.beside and evidence.found(parts)) or casing(line.cells) != casing(edge.cells):
        return False
    is_near, is_wide = abs(line.width - edge.width) <= _NEAR, edge.width > 2 * _NEAR
    words_follow = 3 * len(evidence.found(texts)) >= len(texts)
    if len(side) > 1 and side[1].shape == edge.shape and not evidence.found(texts[1:2]):  # the grid goes on
        return (is_near and is_wide) or not words_follow
    if is_wide and line.cells.isalnum() and len(block) + 1 == edge.width:  # just the row that a square lacks
        return True
    if is_wide and is_near and line.cells.isalpha():
        with_it = witness([line, *block] if edge is block[0] else [*block, line])
        return not dictionary.is_wordlike(line.cells) or with_it.found(texts[1:]) > evidence.found(texts[1:])
    return not words_follow and (is_near or (edge is block[-1] and line.cells.isalnum()))


def _long_cell(row: Row) -> PuzzleError:
    part = next((part for part in _parts(row) if not is_cell(part)), None)
    if part is None:
        return DamagedGrid("this row's cells are not separated like those of the other rows.", row.line.number)
    return DamagedGrid(f"{quoted(part)} stands where the grid needs a cell of one letter.", row.line.number)


def _turned_hint(rows: Sequence[Row], size: Size) -> str:
    turned = len(rows) >= size.cols and size.rows != size.cols and rows[0].width == size.rows
    return " The number of rows comes first, then the number of columns." if turned else ""


def _parts(row: Row) -> list[str]:
    return re.findall(r"""[^\s,;|"']+""", row.line.text[:99_999])
