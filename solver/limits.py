"""Every limit that a user can meet, in one place. The reference lists them all."""

import math
from typing import NamedTuple

from solver.errors import FileTooLarge, PastCaps, PastLimit


class Limit(NamedTuple):
    most: int
    unit: str
    error: type[PastLimit] = PastLimit

    def __str__(self) -> str:
        return f"{self.most:,} {self.unit}"

    def check(self, amount: int, subject: str, advice: str = "", line: int | None = None) -> None:
        """Refuse an amount past the limit; `subject` starts the sentence, as in 'the grid has'."""
        if amount > self.most:
            cause = f"{subject} {amount:,} {self.unit}; the limit is {self.most:,}. {advice}"
            error = self.error(cause.strip(), line)
            error.limit = str(self)
            raise error

    def scaled(self, factor: float) -> "Limit":
        return self._replace(most=math.ceil(self.most * factor))


class Caps(NamedTuple):
    """What one job in a worker process may take. The clock is only there to end a job that hangs."""

    job: str
    processor: Limit
    memory: Limit
    clock: Limit
    advice: str = ""
    kept_share: float = 0.6  # of the memory, by an idle worker; more would count against the next job

    def check(self, seconds: float, megabytes: int) -> None:
        """Refuse a job that has used more processor time or memory than it may."""
        self.processor.check(math.ceil(seconds), f"{self.job} takes at least", self.advice)
        self.memory.check(megabytes, f"{self.job} needs at least", self.advice)

    def scaled(self, factor: float) -> "Caps":
        clock = self.clock.scaled(max(1, factor))  # starting a process takes no less time for smaller caps
        return self._replace(processor=self.processor.scaled(factor), memory=self.memory.scaled(factor), clock=clock)


# Past these, the input is refused.
FILE_BYTES = Limit(64 * 2**20, "bytes", FileTooLarge)
CELLS = Limit(16_000_000, "cells")
CELL_CODE_POINTS = Limit(32, "code points")
SYMBOLS = Limit(1_000_000, "different letters")
WORDS = Limit(1_000_000, "words")
WORD_LETTERS = Limit(1_000, "letters")
WORD_CHARACTERS = Limit(10_000, "characters")
HITS = Limit(50_000_000, "hits")
STEPS = Limit(800_000_000, "steps")
BENT_STEPS = Limit(5_000_000, "steps")
SPELLINGS = Limit(4_096, "spellings")
CHECKED_LETTERS = Limit(1_000_000, "letters")
MADE_CELLS = Limit(10_000, "cells")  # of a grid that is mended or made
MADE_WORDS = Limit(500, "words")
MADE_LINES = Limit(20_000, "lines")
MADE_TEXT = Limit(200_000, "characters")  # on the Make page
MADE_PUZZLES = Limit(300, "puzzles")
VERSIONS = Limit(26, "versions")
MESSAGE = Limit(300, "characters")
MADE_WORD_LETTERS = Limit(50, "letters")
MAKING_STEPS = Limit(4_000_000, "steps")  # of one mending, or of one new grid
FREE_LINES = Limit(1_200_000, "lines")
FREE_GRIDS = Limit(10_000, "grids")
GRIDS_ABREAST = Limit(100, "grids side by side")
SHAPE_CHARACTERS = Limit(2**20, "characters")
TITLE = Limit(1_000, "characters")
MARKS = Limit(5_000, "marked words")  # in one game
NOUN = Limit(200, "characters")
OPTION_CHARACTERS = Limit(100_000, "characters")
JSON_CONTAINERS = Limit(4_000_000, "arrays and objects")
PIXELS = Limit(210_000_000, "pixels")
PDF_PAGES = Limit(1_000, "pages")
UNPACKED_BYTES = Limit(50_000_000, "bytes")
TAGS = Limit(2_000_000, "tags")
DOCUMENT_TEXT = Limit(5_000_000, "characters")
SCANS_WITHOUT_GRID = Limit(10, "scanned pages")
PAGES_PAST_CAPS = Limit(3, "pages that exceed the caps")
PRINTED_SIDE = Limit(100, "cells on a side")
PRINTED_TITLE = Limit(300, "characters")
INSTRUCTION = Limit(500, "characters")
PRINTED_LIST = Limit(20_000, "characters")
PRINTED_HITS = Limit(3_000, "hits")  # in one key, or on a downloaded picture
PRINTED_LAYOUT = Limit(850_000, "units of layout")  # of one PDF, which then takes up to 4/5 of the cap on memory
LEAST_CELL_MM = 3  # on a sheet, or a key that has its own page
LEAST_KEY_CELL_MM = 2  # where keys share a page
READING = Caps(
    "reading it",
    Limit(22, "seconds of processor time", PastCaps),
    Limit(1_250, "MB", PastCaps),
    Limit(600, "seconds"),
    "Give a plain picture of just the puzzle, or its text. Whoever starts Wordsearch can allow more with --scale-caps.",
)
SEARCHING = Caps(
    "the puzzle",
    Limit(180, "seconds of processor time", PastCaps),
    Limit(1_500, "MB", PastCaps),
    Limit(3_600, "seconds"),
    "The command has no such limit, and whoever starts the server can allow more with --scale-caps.",
)
PRINTING = Caps(
    "making the PDF",
    Limit(60, "seconds of processor time", PastCaps),
    Limit(1_250, "MB", PastCaps),
    Limit(600, "seconds"),
    "Print sheets and keys apart, or fewer at once. Whoever starts Wordsearch can allow more with --scale-caps.",
    kept_share=0.2,  # Typst holds on to what it has laid out
)

# The server first tries a small job for this long. One that takes more is not refused, but joins the slow ones.
BRIEF_SECONDS = 0.25  # shared with those that wait behind it
BRIEFEST_SECONDS = 0.05
TRYING = Caps("it", Limit(2, "seconds of processor time", PastCaps), Limit(500, "MB", PastCaps), Limit(600, "seconds"))

# Past these, the rest is left out, and a note says so.
PAGE_CHARACTERS = Limit(200_000, "characters")
PICTURE_CELLS = Limit(6_400, "cells")  # beyond 80 by 80, letters have too few pixels
PICTURE_GRIDS = Limit(6, "grids")
PICTURE_LINES = Limit(250, "lines of text")
LIST_PAGES = Limit(5, "pages")
APART_STEPS = Limit(5_000_000, "steps")
NEAR_MISS_STEPS = Limit(60_000_000, "steps")

# Of a document's pictures that seem at a glance to be no grids, so many are read all the same.
UNLIKELY_PICTURES = Limit(3, "pictures")

# How much is shown.
NEAR_MISSES = Limit(3, "near misses")
PICTURED_PUZZLES = Limit(4, "puzzles")  # those from a PDF's own text need no picture to be checked against
LISTED_FINDINGS = Limit(100, "findings")
DRAWN_HITS = Limit(1_000, "hits")
SHOWN_CHARACTERS = Limit(300_000, "characters")  # of words, in one table or list
LEFT_OUT = Limit(200, "pieces")  # of text that the reader did not use; the first so many are kept
SHOWN_LEFTOVERS = Limit(400, "letters")
FILTER_CHARACTERS = Limit(200, "characters")
EDITED_CHARACTERS = Limit(2**20, "characters")  # browsers crawl on a larger text box
RETURNED_BYTES = Limit(2**22, "bytes")  # of a bad file, put back into the form to be corrected
