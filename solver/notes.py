"""Notes: sentences on what was assumed, skipped or changed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from solver.cells import DIGRAPHS, count_cells, is_syllable
from solver.errors import counted, quoted
from solver.model import Part, Puzzle

# warning: something that may be wrong
# routine: what was done as a matter of course, such as reading a grid that has no size line
# edit: a change to the note's subject; the next change to the same subject replaces it
# temporary: a warning that goes with the next correction
# doubt: what may be misread, as `doubt_notes` words it from the puzzle's data; these are never stored
NoteKind = Literal["warning", "routine", "edit", "temporary", "doubt"]
LEFT_OUT = "left out"  # the subject of the warning on pieces that may be words
CUT_OFF = "cut off"  # the subject of the warning that part of the grid may be missing
CLUES = "clues"  # the subject of the warning that there are clues in place of a list; it goes when a list is made
LONG_CELLS = "long cells"  # the subject of the warning on cells of several letters
DICTIONARY = "dictionary"  # the subject of the note on which one stands in for a list
IGNORED = "ignored"  # the subject of the note on an ignored hit
MADE = "made"  # the subject of the note that the grid is new
MENDED = "mended"  # the subject of the notes on what a mending changed
UNMENDED = "unmended"  # and of those on the faults that it left
_NAMED = 12  # cells or words in one note; the others are counted


class Note(str):
    """A sentence with a kind and a subject, so that no code goes by its wording. To the public API it is a string."""

    kind: NoteKind
    subject: str

    def __new__(cls, text: str, kind: NoteKind = "warning", subject: str = "") -> "Note":
        note = super().__new__(cls, text)
        note.kind, note.subject = kind, subject
        return note

    @property
    def is_routine(self) -> bool:
        return self.kind in ("routine", "edit")


def routine(text: str) -> Note:
    return Note(text, "routine")


def as_note(text: str) -> Note:
    """Return one of a puzzle's notes with its kind. A plain string is a warning."""
    return text if isinstance(text, Note) else Note(text)


def notes_on(subject: str, notes: Sequence[str]) -> tuple[str, ...]:
    return tuple(note for note in notes if as_note(note).subject == subject)


def without_notes_on(subject: str, notes: Sequence[str]) -> tuple[str, ...]:
    return tuple(note for note in notes if as_note(note).subject != subject)


def prefixed(text: str, prefix: str) -> Note:
    """Return the note with the name of its file in front."""
    note = as_note(text)
    return Note(f"{prefix}: {note}", note.kind, note.subject)


def with_doubt_notes(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with notes on the doubts that it has now, in place of earlier and temporary ones."""
    kept = [note for note in puzzle.notes if as_note(note).kind not in ("doubt", "temporary")]
    return replace(puzzle, notes=(*kept, *doubt_notes(puzzle)))


def doubt_notes(puzzle: Puzzle) -> tuple[str, ...]:
    """Return the puzzle's doubts in words, with those on text that was left out."""
    doubts, texts = puzzle.doubts, []
    if doubts.cells:
        cells = [f"{puzzle.place(*cell)} ({puzzle.grid[cell].strip() or 'empty'})" for cell in doubts.cells]
        texts.append(f"{counted(len(cells), 'cell')} may be misread{puzzle.origin_remark}: {_some(cells, len(cells))}.")
    if doubts.words:
        words = list(map(quoted, doubts.words))
        texts.append(f"{counted(len(words), 'word')} of the list may be misread: {_some(words, len(words))}.")
    if doubts.list:
        texts.append("Part of the word list may be unread. Compare it with the picture.")
    misread = [Note(text, "doubt") for text in texts]
    return (*_cut_off_note(puzzle), *misread, *_left_out_note(puzzle))


def missing_parts(parts: Sequence[Part]) -> str:
    """Return a warning that says where the grid may lack letters."""
    sides = " and ".join(f"at the {part}" for part in parts if part != "middle")
    sentences = [f"Part of the grid may be missing {sides}."] if sides else []
    if "middle" in parts:
        sentences.append("Glare or something else may cover part of the grid.")
    return " ".join(sentences)


def _cut_off_note(puzzle: Puzzle) -> tuple[str, ...]:
    if not puzzle.doubts.grid:
        return ()
    advice = "A word that was not found may be there. Take the photo again with the whole grid in view."
    return (Note(f"{missing_parts(puzzle.doubts.grid)} {advice}", "doubt", CUT_OFF),)


def _left_out_note(puzzle: Puzzle) -> tuple[str, ...]:
    pieces = list(map(quoted, puzzle.possible_words))
    if not pieces:
        return ()
    return (
        Note(f"Some text was left out that may belong in the list: {_some(pieces, len(pieces))}.", "doubt", LEFT_OUT),
    )


def long_cell_note(puzzle: Puzzle) -> tuple[str, ...]:
    """Return a note on the cells of several letters. It is a warning that names those that may be typing errors."""
    grid = puzzle.grid
    long = {code: cell for code, cell in enumerate(grid.symbols) if count_cells(cell) > 1}
    long = {code: cell for code, cell in long.items() if not _is_plain_syllable(cell)}
    if not long:
        return ()
    doubtful = [code for code, cell in long.items() if not is_meant_as_one(cell, puzzle)]
    if not doubtful:
        return (Note(f"Each {_some(list(long.values()), len(long))} was read as one cell.", "routine", LONG_CELLS),)
    places = np.argwhere(np.isin(grid.codes, doubtful))
    names = [f"{grid[row, col]} at {puzzle.place(row, col)}" for row, col in places[:_NAMED].tolist()]
    text = f"Several letters were read as one cell{puzzle.origin_remark}: {_some(names, len(places))}."
    return (Note(text, "warning", LONG_CELLS),)


def is_meant_as_one(letters: str, puzzle: Puzzle) -> bool:
    """Return whether the letters are Dutch `IJ`, or another alphabet's pair, such as `CH`, that the list has too."""
    pair = letters.lower()
    return pair in DIGRAPHS and (pair == "ij" or any(pair in word.lower() for word in puzzle.words))


def _is_plain_syllable(cell: str) -> bool:
    """Return whether the cell is surely one syllable. Two bare Thai or Lao consonants may as well be an error."""
    return is_syllable(cell) and not re.fullmatch("[ก-ฮກ-ຮ]+", cell)


def _some(names: list[str], total: int) -> str:
    """Return the first few names, and how many more there are."""
    shown = "; ".join(names[:_NAMED])
    return f"{shown}; and {total - _NAMED} more" if total > _NAMED else shown
