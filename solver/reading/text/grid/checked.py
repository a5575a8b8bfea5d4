"""A block of rows -> a checked grid, with the notes on how it was read."""

from typing import NamedTuple

from solver.cells import EMPTY
from solver.errors import PuzzleError, counted
from solver.grid import Grid
from solver.notes import Note, routine
from solver.reading.evidence import Evidence
from solver.reading.lines import span
from solver.reading.text.grid import damage
from solver.reading.text.grid.locate import line_numbers, touching, without_words
from solver.reading.text.grid.rows import SOLID, SPACED
from solver.reading.text.grid.shape import Rows, check_shape_size, in_columns
from solver.reading.text.grid.size import Size

_GAPS_NOTE = Note("The rows differ in length, so the gaps in them were read as empty cells.")


class CheckedGrid(NamedTuple):
    """A grid, and the block of lines that it was read from."""

    block: Rows
    evidence: Evidence
    notes: tuple[Note, ...] = ()
    size: Size | None = None
    extra_row: PuzzleError | None = None  # for a line that is a row too many, unless it starts the word list
    error: damage.DamagedGrid | None = None  # with this, the grid is only a stand-in: see stand_in.py

    @property
    def grid(self) -> Grid:
        return self.evidence.grid

    @property
    def numbers(self) -> range:
        return line_numbers(self.block)


def grid_of(block: Rows, size: Size | None) -> CheckedGrid:
    """Return the grid of just these rows, or refuse it. Every grid of a text, a document or a PDF passes here."""
    with damage.attach_rows_to_error(block, size):
        rows = in_columns(block, size)
        check_shape_size(rows)
        evidence = Evidence(damage.checked_grid(rows, size))
        damage.check_beside(rows, evidence)
    notes = damage.hole_note(rows)
    if not notes and EMPTY in evidence.grid.symbols and _is_typed_ragged(block):
        notes = (_GAPS_NOTE,)
    return CheckedGrid(rows, evidence, notes, size)


def grid_among(block: Rows, rows: Rows, may_end_in_words: bool = True) -> CheckedGrid:
    """Return the grid of a block that has no size line.

    Words at the block's ends are left out. A damaged row that touches it refuses it.
    """
    above, below = touching(block, rows)
    if below:
        block = without_words(block, stop_at=2)
    elif may_end_in_words and not above and block[-1].line.number == rows[-1].line.number:
        block = without_words(block, stop_at=block[0].width)
    if above:
        block = without_words(block[::-1], stop_at=2)[::-1]
    found = grid_of(block, None)
    check_edges(block, rows, found.evidence)
    above, below = touching(block, rows)
    return found._replace(notes=(_size_note(found, above[:1] + below[:1]), *found.notes))


def check_edges(block: Rows, rows: Rows, evidence: Evidence) -> None:
    """Refuse the block if the line that touches it above or below is a damaged row of it."""
    above, below = touching(block, rows)
    with damage.attach_rows_to_error(block, None):
        damage.check_edge(block, block[0], above, evidence)
        damage.check_edge(block, block[-1], below, evidence)


def _is_typed_ragged(block: Rows) -> bool:
    return block[0].style in (SOLID, SPACED) and len({len(row.line.text.rstrip()) for row in block}) > 1


def _size_note(found: CheckedGrid, neighbours: Rows) -> Note:
    """Return where the grid was read from, with advice if that is a guess."""
    grid, lines = found.grid, span([row.line for row in found.block])
    note = f"There is no size line; the grid was read from {lines} as {counted(grid.rows, 'row')} of {grid.cols:,}."
    if len(found.numbers) >= grid.rows * grid.cols:  # one letter a line
        return Note(f"{note} If that is wrong, put a line ROWS COLS above it.")
    texts = {row.text for row in neighbours if row.text.isalnum() and row.width > 1}
    if found.block[0].style == SOLID and texts - found.evidence.found(texts):
        return Note(f"{note} Nothing sets it apart from the lines beside it: if that is wrong, put a blank line there.")
    return routine(note)
