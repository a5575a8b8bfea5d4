"""Finds the grids that a file has beside its main one. These need more evidence, since words can line up too."""

from collections.abc import Iterator

from solver import dictionary, limits
from solver.grid import Grid
from solver.reading.evidence import tokens
from solver.reading.text.grid.checked import CheckedGrid, check_edges, grid_among, grid_of
from solver.reading.text.grid.damage import DamagedGrid
from solver.reading.text.grid.locate import find_blocks, line_numbers, position
from solver.reading.text.grid.rows import SOLID
from solver.reading.text.grid.shape import Rows, witness
from solver.reading.text.grid.size import Size, numbers_in
from solver.reading.text.grid.stand_in import across_odd_lines, stand_in

_NEARBY = 15  # lines on each side of a block in which its words are looked for
_FEW_ROWS = 6  # fewer run-together rows may as well be words
_FEW_COLUMNS = 6
_FEW_LETTERS = 12  # fewer separated letters may be a title


def further_grids(main: CheckedGrid, rows: Rows) -> Iterator[CheckedGrid]:
    """Yield the file's other grids, the heaviest first."""
    taken = set(main.numbers)
    for block in _candidates(rows, taken):
        if taken.isdisjoint(line_numbers(block)) and (found := _further_grid(block, main, rows)):
            taken.update(line_numbers(block), found.numbers)
            yield found


def _further_grid(block: Rows, main: CheckedGrid, rows: Rows) -> CheckedGrid | None:
    """Return the block's grid, a stand-in if it is damaged, or None if it is only text."""
    size = _size_above(block, rows)
    try:
        if _is_grid(block, size, main, rows):
            return grid_of(block, size) if size or _has_size_of(block, main.grid) else grid_among(block, rows)
        if _is_damaged_grid(block, main, rows):
            check_edges(block, rows, witness(block))  # raises if that line is a row, and no word or title
    except DamagedGrid as error:
        return _damaged(error, main, rows)
    return None


def _is_damaged_grid(block: Rows, main: CheckedGrid, rows: Rows) -> bool:
    """Return whether run-together rows would be a grid if a line that touches them were as wide."""
    if block[0].style != SOLID or block[0].width < _FEW_COLUMNS:
        return False
    whole = across_odd_lines(block, rows)
    if block[0].width == main.grid.cols and main.grid.rows - len(whole) in (0, 1):
        return True
    if 2 * sum(row.width == block[0].width for row in whole) <= len(whole):  # as in a list, which may be very long
        return False
    return len(whole) > len(block) and _is_grid(whole, None, main, rows)


def _damaged(error: DamagedGrid, main: CheckedGrid, rows: Rows) -> CheckedGrid | None:
    """Return a stand-in for a damaged grid, or None if the rows are only a few odd lines.

    If many rows are nothing like a rectangle, the file is refused.
    """
    found = stand_in(error, rows)
    if not found:
        if len(error.rows) >= _FEW_ROWS:
            raise error
        return None
    block = found.block
    if _has_size_of(block, main.grid):
        return found
    if dictionary.could_be_words([row.text for row in error.rows]):  # a list may be written as `O T T E R`
        return None
    return found if len(block) >= _FEW_ROWS or _holds_nearby_words(block, rows) else None


def _candidates(rows: Rows, taken: set[int]) -> list[Rows]:
    """Return the blocks among the lines that are not taken, or refuse a file that has too many."""
    free = [row for row in rows if row.line.number not in taken and row.shape != (SOLID, 1)]
    blocks = find_blocks(free, ())
    count = 1 + len({block[0].line.number for block in blocks if _is_large_enough(block)})
    limits.FREE_GRIDS.check(count, "the file has about", "Split it into several files.")
    return blocks


def _size_above(block: Rows, rows: Rows) -> Size | None:
    """Return the size on the line above the block, if that is the block's own."""
    start, height, width = position(rows, block[0].line), len(block), block[0].width
    if start > 0 and numbers_in(rows[start - 1].line.text) in ([height, width], [height]):
        return Size(height, width, (rows[start - 1].line,))
    return None


def _has_size_of(block: Rows, grid: Grid) -> bool:
    return (len(block), block[0].width) == (grid.rows, grid.cols)


def _is_large_enough(block: Rows) -> bool:
    if block[0].style == SOLID:
        return len(block) >= _FEW_ROWS and block[0].width >= _FEW_COLUMNS
    return len(block) > 1


def _is_grid(block: Rows, size: Size | None, main: CheckedGrid, rows: Rows) -> bool:
    """Return whether the block is a grid, and not words such as `CAT / COW / EMU`."""
    if len(block) < max(2, min(3, main.grid.rows)):
        return False
    texts, is_alike = [row.text for row in block], _has_size_of(block, main.grid)
    could_be_words = block[0].style == SOLID and (" " in texts[-1] or texts[-1].isalnum())
    if is_alike and not could_be_words:  # another puzzle, or answers such as `O..`
        return True
    return _has_signs_of_grid(block, size, is_alike, rows) and not main.evidence.share(texts)


def _has_signs_of_grid(block: Rows, size: Size | None, is_alike: bool, rows: Rows) -> bool:
    """Return whether the block has separated letters or a size line. If neither, it needs many rows and more proof."""
    if block[0].style != SOLID:
        return sum(map(str.isalpha, "".join(row.text for row in block))) >= _FEW_LETTERS
    if size:
        return True
    return _is_large_enough(block) and (is_alike or _holds_nearby_words(block, rows))


def _holds_nearby_words(block: Rows, rows: Rows) -> bool:
    start = position(rows, block[0].line)
    stop = start + len(block)
    evidence, sides = witness(block), (rows[max(0, start - _NEARBY) : start], rows[stop : stop + _NEARBY])
    return any(evidence.holds_some(tokens([row.line.text for row in side])) for side in sides)
