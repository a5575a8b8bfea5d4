"""Notes: sentences on what was assumed or skipped. A plain string is a warning; these types mark the others."""

import re
from dataclasses import replace

import numpy as np

from solver.cells import count_cells, is_syllable
from solver.errors import counted, quoted
from solver.model import Puzzle

_NAMED = 12


class Routine(str):
    """What the reader did as a matter of course, such as reading a grid that has no size line."""


class EditNote(Routine):
    """Starts with the part that was edited. A later edit of that part replaces it."""


class DoubtNote(str):
    """Names the parts of a picture that may be misread. A correction writes it anew."""


def prefixed(note: str, prefix: str) -> str:
    """Return the note with the name of what it is about in front, and of the same type."""
    return type(note)(f"{prefix}: {note}")


def with_doubt_note(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with notes on the doubts that it has now."""
    notes = [note for note in puzzle.notes if not isinstance(note, DoubtNote)]
    grid, origin = puzzle.grid, puzzle.origin
    cells = [f"row {r + origin}, column {c + origin} ({grid[r, c].strip() or 'empty'})" for r, c in puzzle.doubts]
    if cells:
        notes.append(DoubtNote(f"{counted(len(cells), 'cell')} may be misread{puzzle.origin_remark}: {_some(cells)}."))
    if words := list(map(quoted, puzzle.doubtful_words)):
        notes.append(DoubtNote(f"{counted(len(words), 'word')} of the list may be misread: {_some(words)}."))
    if puzzle.doubtful_list:
        notes.append(DoubtNote("Part of the word list may be unread. Compare it with the picture."))
    return replace(puzzle, notes=tuple(notes))


def long_cell_note(puzzle: Puzzle) -> tuple[str, ...]:
    """Return a warning that names the cells of several letters, any of which may be a typing slip."""
    grid, origin = puzzle.grid, puzzle.origin
    codes = [code for code, cell in enumerate(grid.symbols) if count_cells(cell) > 1 and not _is_plain_syllable(cell)]
    if not codes:
        return ()
    places = np.argwhere(np.isin(grid.codes, codes))
    names = [f"{grid[r, c]} at row {r + origin}, column {c + origin}" for r, c in places[:_NAMED].tolist()]
    names += [""] * (len(places) - len(names))
    return (f"Several letters were read as one cell{puzzle.origin_remark}: {_some(names)}.",)


def _is_plain_syllable(cell: str) -> bool:
    """Two bare Thai consonants may be one cell, but they may as well be a slip."""
    return is_syllable(cell) and not re.fullmatch("[ก-ฮກ-ຮ]+", cell)


def _some(names: list[str]) -> str:
    more = len(names) - _NAMED
    return "; ".join(names[:_NAMED] + [f"and {more} more"] * (more > 0))
