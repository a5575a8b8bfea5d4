"""The text that the reader left out, as the pages list it."""

from solver import Puzzle, limits


class LeftOut:
    def __init__(self, puzzle: Puzzle) -> None:
        self.possible = puzzle.possible_words
        self.others = [piece.text for piece in puzzle.as_read.left_out if not piece.may_be_word]

    @staticmethod
    def can_be_added(text: str) -> bool:
        """Return whether a list would take the piece, so that it gets a button."""
        return len(text) <= limits.WORD_CHARACTERS.most and 0 < sum(map(str.isalnum, text)) <= limits.WORD_LETTERS.most
