"""What a reader is asked, and what it hands back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.doubts import NO_DOUBTS, Doubts
from solver.errors import PuzzleError
from solver.model import ListPicture, Patch, Piece, Puzzle, first_pieces
from solver.notes import CLUES, UNREAD_LIST, Note, without_notes_on
from solver.reading.lines import Line

_LIST_OF_CLUES = "The word list looks like clues. Without it, the dictionary is searched."
_ONLY_CLUES = "The sheet has clues and no word list. To search only for their answers, give those as the list."


class WordList(NamedTuple):
    words: tuple[str, ...] = ()
    title: str = ""
    notes: tuple[Note, ...] = ()
    doubts: Doubts = NO_DOUBTS
    places: tuple[tuple[str, Patch], ...] = ()  # of the words, on a page
    left_out: tuple[Piece, ...] = ()
    has_clues: bool = False  # sentences stand where the words would
    picture: ListPicture | None = None  # of a list that has a photo of its own
    twice: tuple[str, ...] = ()  # the first few words that stand in it more than once
    lines: Sequence[Line] = ()  # that the words were read from
    clues: tuple[tuple[str, str], ...] = ()  # of a list for a new grid, each after its word
    instruction: str = ""  # of such a list

    def given_to(self, puzzle: Puzzle) -> Puzzle:
        """Return the puzzle with these words in place of its own, and with the notes and doubts on them."""
        doubts = puzzle.as_read.doubts.with_list(self.doubts)
        # What the puzzle's own page left out was judged beside another list, or beside none.
        taken = {*self.words, *(piece.text for piece in self.left_out)}
        earlier = [Piece(piece.text) for piece in puzzle.as_read.left_out if piece.text not in taken]
        left_out = first_pieces([*self.left_out, *earlier])
        notes = [*without_notes_on(CLUES, puzzle.noted), *self.notes]
        if self.words:
            notes = list(without_notes_on(UNREAD_LIST, notes))
        if self.has_clues:
            notes.append(Note(_LIST_OF_CLUES if self.words else _ONLY_CLUES, "warning", CLUES))
        puzzle = replace(puzzle, words=self.words, title=puzzle.title or self.title).read_with(listed_twice=self.twice)
        return replace(puzzle, noted=tuple(notes)).read_with(doubts=doubts, left_out=left_out)


@dataclass(frozen=True)
class Reading:
    """A puzzle as its own file gives it, and what matters if a word list comes too."""

    puzzle: Puzzle
    could_be_list: bool = False  # run-together rows with no size line look like words of one length
    extra_row: PuzzleError | None = None  # for a line that is a row too many, unless it starts the word list


Outcomes = Sequence[Reading | PuzzleError]  # a file's puzzles in order; an error stands in for one that is unreadable
# What may be words in a separate list, or None if there is no such list. It helps to tell the grid from other text.
ListSample = Sequence[str] | None


def first_reading(outcomes: Outcomes) -> Reading | None:
    return next((outcome for outcome in outcomes if isinstance(outcome, Reading)), None)
