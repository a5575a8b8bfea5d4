"""Every limit on input, in one place."""

import math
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


class Caps(NamedTuple):
    """What one job in a worker process may take."""

    job: str
    seconds: Limit
    megabytes: Limit
    advice: str = ""

    def check(self, seconds: float, megabytes: int) -> None:
        self.seconds.check(math.ceil(seconds), f"{self.job} takes at least", self.advice)
        self.megabytes.check(megabytes, f"{self.job} needs at least", self.advice)


FILE_BYTES = Limit(64 * 2**20, "bytes", FileTooLarge)
CELLS = Limit(16_000_000, "cells")
CELL_CODE_POINTS = Limit(32, "code points")
SYMBOLS = Limit(1_000_000, "different letters")
WORDS = Limit(1_000_000, "words")
WORD_LETTERS = Limit(1_000, "letters")
HITS = Limit(50_000_000, "hits")
STEPS = Limit(800_000_000, "steps")
BENT_STEPS = Limit(5_000_000, "steps")
SPELLINGS = Limit(4_096, "spellings")
CHECKED_LETTERS = Limit(1_000_000, "letters")
FREE_LINES = Limit(1_200_000, "lines")
NOUN = Limit(200, "characters")
JSON_CONTAINERS = Limit(4_000_000, "arrays and objects")
PIXELS = Limit(210_000_000, "pixels")
PDF_PAGES = Limit(1_000, "pages")
UNPACKED_BYTES = Limit(50_000_000, "bytes")
TAGS = Limit(2_000_000, "tags")
DOCUMENT_TEXT = Limit(5_000_000, "characters")
SCANS_WITHOUT_GRID = Limit(10, "scanned pages")
READING = Caps("reading it", Limit(22, "seconds"), Limit(1_250, "MB"), "Give a screenshot of the puzzle, or its text.")
SEARCHING = Caps("the puzzle", Limit(180, "seconds"), Limit(1_500, "MB"), "The command has no such limit.")
