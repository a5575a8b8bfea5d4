"""The text that the reader left out, as the pages list it."""

from solver import Puzzle, limits
from solver.reading.text.lines import has_letters


class LeftOut:
    def __init__(self, puzzle: Puzzle) -> None:
        self.possible = puzzle.possible_words
        self.others = [piece.text for piece in puzzle.left_out if not piece.may_be_word]

    @staticmethod
    def can_be_added(text: str) -> bool:
        """Return whether the piece gets a button, which has to hold all of it."""
        return len(text) <= limits.WORD_LETTERS.most and has_letters(text)
