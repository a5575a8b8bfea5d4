"""Finds the one grid that a file surely has: that of its size line, or else the likeliest block."""

from collections.abc import Sequence

from solver.errors import PuzzleError
from solver.reading.evidence import tokens
from solver.reading.text.grid import damage
from solver.reading.text.grid.checked import CheckedGrid, grid_among, grid_of
from solver.reading.text.grid.locate import WIDER_THAN_WORDS, find_blocks, folded, position, touching
from solver.reading.text.grid.rows import SOLID, as_typed
from solver.reading.text.grid.shape import Rows, witness
from solver.reading.text.grid.size import Size, find_size
from solver.reading.text.grid.stand_in import stand_in

_RIVALS = 4  # blocks that are tried


def main_grid(rows: Rows, list_sample: Sequence[str]) -> CheckedGrid:
    """Return the grid, or a stand-in if it is damaged. `list_sample` is what may be words in a separate list."""
    size = find_size(rows)
    try:
        return _sized(rows, size) if size else _likeliest(rows, list_sample)
    except damage.DamagedGrid as error:
        if found := stand_in(error, rows):
            return found
        raise


def _sized(rows: Rows, size: Size) -> CheckedGrid:
    """Return the rows right below the size line, or else a block further down that has just that size."""
    below = rows[position(rows, size.lines[-1]) + 1 :]
    if run := _unbroken_run(below, size):
        return grid_of(folded(run, size.cols), size)
    try:
        found = grid_of(damage.first_rows(below, size), size)
    except PuzzleError:
        if lower := _below_words(below, size):
            return grid_of(lower, size)
        raise
    return found._replace(extra_row=_extra_row(found, below, size))


def _unbroken_run(below: Rows, size: Size) -> Rows | None:
    """Return the lines that give all the cells without rows: one letter on each line, or all on one."""
    if not below or min(size.rows, size.cols) < 2:
        return None
    cells = size.rows * size.cols
    run = below[:cells] if below[0].width == 1 else below[:1]
    is_whole = sum(row.width for row in run) == cells and len({row.shape for row in run}) == 1
    return run if is_whole else None


def _extra_row(found: CheckedGrid, below: Rows, size: Size) -> PuzzleError | None:
    """Refuse a row beyond the size. At the file's end it may be a word, so the error is then returned, not raised."""
    _, extra = touching(found.block, below)
    is_solid = found.block[-1].style == SOLID
    if is_solid:
        error = damage.extra_row([as_typed(row) for row in extra], size, found.evidence)
    else:
        error = damage.extra_row([row for row in extra[:1] if row.style == below[0].style], size, found.evidence)
    may_be_words = is_solid and len(below) <= size.rows + len(extra)
    if error and not may_be_words:
        with damage.attach_rows_to_error(found.block, size):
            raise error
    return error


def _below_words(rows: Rows, size: Size) -> Rows | None:
    """Return a block of the right size that has only a label or its own words above it."""
    for block in find_blocks(rows, ())[:_RIVALS]:
        above = [row.line.text for row in rows[: position(rows, block[0].line)]]
        words = tokens([text for text in above if not text.rstrip().endswith(":")])
        fits = len(block) == size.rows and all(row.width == size.cols for row in block)
        if above and fits and (not words or witness(block).holds_most(words)):
            return block
    return None


def _likeliest(rows: Rows, list_sample: Sequence[str]) -> CheckedGrid:
    """Return the block that holds most of the other lines' words, or else the heaviest."""
    maybe_words = [*list_sample, *tokens([row.line.text for row in rows if row.width > 1])]
    blocks = find_blocks(rows, maybe_words)[:_RIVALS]
    if not blocks:
        raise damage.NoGrid(damage.NoGrid.CAUSE)

    def words_held(block: Rows) -> int:
        return len(witness(block).found(set(maybe_words) - {row.text for row in block}))

    best = blocks[0]
    if len(blocks) > 1 and best[0].width < WIDER_THAN_WORDS:
        best = max(blocks, key=words_held)
    return grid_among(best, rows, may_end_in_words=not list_sample)
