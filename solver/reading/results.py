"""What a reader is asked, and what it hands back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver import limits
from solver.errors import PuzzleError
from solver.model import NO_DOUBTS, Doubts, Patch, Piece, Puzzle
from solver.reading.bookmark import Bookmark

_CLUES = "The sheet has clues and no word list, so the dictionary was searched. Add each answer as a word."


class Task(NamedTuple):
    """Which puzzles of a file to read."""

    page: int | None = None  # only those on this page
    bookmark: Bookmark | None = None  # those after this place in a PDF
    clues: Sequence[str] | None = None  # what may be words in a separate list; None if there is no such list


class WordList(NamedTuple):
    words: tuple[str, ...] = ()
    title: str = ""
    notes: tuple[str, ...] = ()
    doubts: Doubts = NO_DOUBTS
    places: tuple[tuple[str, Patch], ...] = ()  # of the words, on a page
    left_out: tuple[Piece, ...] = ()
    has_clues: bool = False  # sentences stand where the words would

    def given_to(self, puzzle: Puzzle) -> Puzzle:
        """Return the puzzle with these words in place of its own, and with the notes and doubts on them."""
        doubts = self.doubts._replace(cells=puzzle.doubts.cells)
        # What the puzzle's own page left out was judged beside another list, or beside none.
        taken = {*self.words, *(piece.text for piece in self.left_out)}
        earlier = [Piece(piece.text) for piece in puzzle.left_out if piece.text not in taken]
        left_out = (*self.left_out, *earlier)[: limits.LEFT_OUT.most]
        listed = replace(puzzle, words=self.words, title=puzzle.title or self.title, doubts=doubts, left_out=left_out)
        return listed.with_notes(*self.notes, *([_CLUES] if self.has_clues else []))


@dataclass(frozen=True)
class Reading:
    """A puzzle as its own file gives it, and what matters if a word list comes too."""

    puzzle: Puzzle
    is_reference: bool = False
    could_be_list: bool = False  # run-together rows with no size line look like words of one length
    extra_row: PuzzleError | None = None  # for a line that is a row too many, unless it starts the word list


class Readings(NamedTuple):
    """A file's puzzles in order. Where one of several cannot be read, its error stands in its place."""

    outcomes: Sequence[Reading | PuzzleError]
    bookmark: Bookmark | None = None  # how far a PDF has been read

    @property
    def first(self) -> Reading | None:
        return next((outcome for outcome in self.outcomes if isinstance(outcome, Reading)), None)
