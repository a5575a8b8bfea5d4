"""Every limit on input, in one place."""

from typing import NamedTuple

from solver.errors import FileTooLarge, PuzzleError


class Limit(NamedTuple):
    most: int
    unit: str
    error: type[PuzzleError] = PuzzleError

    def check(self, amount: int, subject: str, advice: str = "", line: int | None = None) -> None:
        """Refuse an amount past the limit; `subject` starts the sentence, as in 'the grid has'."""
        if amount > self.most:
            cause = f"{subject} {amount:,} {self.unit}; the limit is {self.most:,}. {advice}"
            raise self.error(cause.strip(), line)


FILE_BYTES = Limit(64 * 2**20, "bytes", FileTooLarge)
CELLS = Limit(16_000_000, "cells")
CELL_CODE_POINTS = Limit(32, "code points")
SYMBOLS = Limit(1_000_000, "different letters")
WORDS = Limit(1_000_000, "words")
WORD_LETTERS = Limit(1_000, "letters")
HITS = Limit(50_000_000, "hits")
STEPS = Limit(800_000_000, "steps")
FREE_LINES = Limit(1_200_000, "lines")
JSON_CONTAINERS = Limit(4_000_000, "arrays and objects")
PIXELS = Limit(50_000_000, "pixels")
PDF_PAGES = Limit(50, "pages")
UNPACKED_BYTES = Limit(50_000_000, "bytes")
TAGS = Limit(2_000_000, "tags")
DOCUMENT_TEXT = Limit(5_000_000, "characters")
