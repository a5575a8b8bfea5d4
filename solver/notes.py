"""Notes: sentences on what was assumed, skipped or changed."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

# warning: something that may be wrong
# routine: what was done as a matter of course, such as reading a grid that has no size line
# edit: a change to the note's subject; the next change to the same subject replaces it
# temporary: a warning that goes with the next correction
NoteKind = Literal["warning", "routine", "edit", "temporary"]
LEFT_OUT = "left out"  # the subject of the warning on pieces that may be words
CUT_OFF = "cut off"  # the subject of the warning that part of the grid may be missing
CLUES = "clues"  # the subject of the warning that there are clues in place of a list; it goes when a list is made
UNREAD_LIST = "unread list"  # the subject of the warning that asks for the list to be typed; it goes likewise
LONG_CELLS = "long cells"  # the subject of the warning on cells of several letters
DICTIONARY = "dictionary"  # the subject of the note on which one stands in for a list
IGNORED = "ignored"  # the subject of the note on an ignored hit
MADE = "made"  # the subject of the note that the grid is new
MENDED = "mended"  # the subject of the notes on what a mending changed
UNMENDED = "unmended"  # and of those on the faults that it left
NAMED = 12  # cells or words in one note; the others are counted


class Note(NamedTuple):
    """A sentence with a kind and a subject, so that no code goes by its wording."""

    text: str
    kind: NoteKind = "warning"
    subject: str = ""

    @property
    def is_routine(self) -> bool:
        return self.kind in ("routine", "edit")


def routine(text: str) -> Note:
    return Note(text, "routine")


def notes_on(subject: str, notes: Iterable[Note]) -> tuple[str, ...]:
    """Return the sentences on this subject."""
    return tuple(note.text for note in notes if note.subject == subject)


def without_notes_on(subject: str, notes: Iterable[Note]) -> tuple[Note, ...]:
    return tuple(note for note in notes if note.subject != subject)


def some_of(names: Sequence[str], total: int = 0) -> str:
    """Return the first few names, and how many more there are: of these, or of the `total`."""
    shown, more = "; ".join(names[:NAMED]), (total or len(names)) - NAMED
    return f"{shown}; and {more} more" if more > 0 else shown
