"""What the readers hand back."""

from dataclasses import dataclass
from typing import NamedTuple

from solver.errors import PuzzleError
from solver.model import Patch, Puzzle


class WordList(NamedTuple):
    words: tuple[str, ...] = ()
    title: str = ""
    notes: tuple[str, ...] = ()
    doubtful_words: tuple[str, ...] = ()
    doubtful_list: bool = False
    places: tuple[tuple[str, Patch], ...] = ()  # of the words, on a page


@dataclass(frozen=True)
class Reading:
    """A puzzle as its own file gives it, and what matters if a word list comes too."""

    puzzle: Puzzle
    is_reference: bool = False
    could_be_list: bool = False  # run-together rows with no size line look like words of one length
    extra_row: PuzzleError | None = None  # for a line that is a row too many, unless it starts the word list
