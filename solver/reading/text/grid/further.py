"""Finds the grids that a file has beside its main one. These need more evidence, since words can line up too."""

from collections.abc import Iterator

from solver import limits
from solver.errors import PuzzleError
from solver.grid import Grid
from solver.reading.text.evidence import tokens
from solver.reading.text.grid.found import Found, checked, checked_among
from solver.reading.text.grid.locate import find_blocks, line_numbers, position
from solver.reading.text.grid.rows import SOLID
from solver.reading.text.grid.shape import Block, witness
from solver.reading.text.grid.size import Size, numbers_in

_NEARBY = 30  # lines on each side of a block in which its words are looked for
_NEARBY_SHARE = 0.15  # of their words; fewer are in any block by chance
_FEW_ROWS = 6  # fewer run-together rows may as well be words
_FEW_LETTERS = 12  # fewer separated letters may be a title


def further_grids(main: Found, rows: Block) -> Iterator[Found]:
    """Yield the file's other grids, the heaviest first."""
    taken = set(main.numbers)
    for block in _candidates(rows, taken):
        size = _size_above(block, rows)
        if not taken.isdisjoint(line_numbers(block)) or not _is_grid(block, size, main, rows):
            continue
        try:
            if size or _has_size_of(block, main.grid):
                yield checked(block, size)
            else:
                yield checked_among(block, rows)
        except PuzzleError:
            if len(block) >= _FEW_ROWS:
                raise
            continue  # a few odd lines are only text
        taken.update(line_numbers(block))


def _candidates(rows: Block, taken: set[int]) -> list[Block]:
    """Return the blocks among the lines that are not taken, or refuse a file that has too many."""
    free = [row for row in rows if row.line.number not in taken and row.shape != (SOLID, 1)]
    blocks = find_blocks(free, ())
    count = 1 + len({block[0].line.number for block in blocks if _looks_like_grid(block)})
    limits.FREE_GRIDS.check(count, "the file has about", "Split it into several files.")
    return blocks


def _size_above(block: Block, rows: Block) -> Size | None:
    """Return the size on the line above the block, if that is the block's own."""
    start, height, width = position(rows, block[0].line), len(block), block[0].width
    if start > 0 and numbers_in(rows[start - 1].line.text) in ([height, width], [height]):
        return Size(height, width, (rows[start - 1].line,))
    return None


def _has_size_of(block: Block, grid: Grid) -> bool:
    return (len(block), block[0].width) == (grid.rows, grid.cols)


def _looks_like_grid(block: Block) -> bool:
    if block[0].style == SOLID:
        return min(len(block), block[0].width) >= _FEW_ROWS
    return len(block) > 1


def _is_grid(block: Block, size: Size | None, main: Found, rows: Block) -> bool:
    """Return whether the block is a grid, and not words such as `CAT / COW / EMU`."""
    if len(block) < max(2, min(3, main.grid.rows)):
        return False
    texts, is_alike = [row.text for row in block], _has_size_of(block, main.grid)
    could_be_words = block[0].style == SOLID and (" " in texts[-1] or texts[-1].isalnum())
    if is_alike and not could_be_words:  # another puzzle, or answers such as `O..`
        return True
    return _is_likely(block, size, is_alike, rows) and not main.evidence.share(texts)


def _is_likely(block: Block, size: Size | None, is_alike: bool, rows: Block) -> bool:
    """Return whether the block has separated letters or a size, or has many rows and the words that stand near it."""
    if block[0].style != SOLID:
        return sum(map(str.isalpha, "".join(row.text for row in block))) >= _FEW_LETTERS
    if size:
        return True
    if not _looks_like_grid(block):
        return False
    start = position(rows, block[0].line)
    stop = start + len(block)
    nearby = rows[max(0, start - _NEARBY) : start] + rows[stop : stop + _NEARBY]
    return is_alike or witness(block).share(tokens([row.line.text for row in nearby])) > _NEARBY_SHARE
