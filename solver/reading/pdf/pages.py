"""Reads a PDF's pages in order, as many as one job should."""

import time

import numpy as np

from solver import limits
from solver.errors import PuzzleError, UnreadPage
from solver.model import Puzzle
from solver.notes import routine
from solver.reading.lines import Line
from solver.reading.pdf.document import Pdf
from solver.reading.pdf.overleaf import with_list_overleaf, with_row_warning
from solver.reading.pdf.text_pages import TextPages
from solver.reading.pictures.causes import illegible_grid
from solver.reading.pictures.recognise import Claim, recognised_page
from solver.reading.placed import PlacedPage
from solver.reading.request import Cursor
from solver.reading.results import Outcomes, Reading

_PAGES_A_BATCH = 120  # of text; their puzzles can be shown while the rest is read
# A job begins no further page after so much processor time. So the caps on reading apply to each page, and
# others get their turn during a long book.
JOB_SECONDS = 1.0
_PLAIN_PAPER = 8  # the standard deviation of a blank page's grey, of 255, stays below this


def read_on(pdf: Pdf, cursor: Cursor, with_lists: bool) -> Outcomes:
    """Move the cursor on until the job's time is up or the batch ends. A page for the slow recogniser ends one."""
    pages, outcomes = TextPages(pdf, cursor), list[Reading | PuzzleError]()
    deadline = time.process_time() + JOB_SECONDS
    is_opening, cursor.is_paused = not cursor.has_puzzle, False
    while not cursor.is_paused:
        number = cursor.page = cursor.page + 1
        placed = pages.placed(number) or _scanned_page(pdf, pages, number, with_lists, cursor)
        outcomes += _outcomes(placed, number, pdf.page_count, pages, cursor)
        if placed.is_recognised:
            _count_scan(cursor)
        if placed.is_recognised or not cursor.is_unfinished or number % _PAGES_A_BATCH == 0:
            break
        # The first job ends with the first puzzle, so that no later page can cost that.
        cursor.is_paused = cursor.is_careful or (is_opening and cursor.has_puzzle) or time.process_time() > deadline
    return outcomes


def _scanned_page(pdf: Pdf, pages: TextPages, number: int, with_lists: bool, cursor: Cursor) -> PlacedPage:
    """Return what the recogniser sees on a page. If that is no grid, say whether the page may yet have had one."""
    image = pdf.image(number)
    claims = [Claim(letter.text, letter.x, letter.y) for letter in pdf.text(number).letters if letter.text.isalnum()]
    placed = recognised_page(image, with_lists, claims)
    if placed.grids or placed.problem:
        return placed
    if problem := illegible_grid(image):
        return placed._replace(problem=problem)
    # Before the first puzzle, a page with nothing legible is more likely a cover.
    may_be_puzzle = cursor.has_puzzle and np.asarray(image.convert("L")).std() > _PLAIN_PAPER
    if may_be_puzzle and not any(caption.text for caption in pages.captions(number).captions):
        return placed._replace(problem="is not blank, but shows nothing that can be read.")
    return placed


def _outcomes(
    placed: PlacedPage, number: int, count: int, pages: TextPages, cursor: Cursor
) -> list[Reading | PuzzleError]:
    """Return the new puzzles of page `number`, of `count`, and remember what it gave."""
    read = [UnreadPage(f"page {number} {placed.problem}")] if placed.problem else placed.puzzles(cursor.seen)
    neighbours = [other for other in (number + 1, number - 1) if 1 <= other <= count]
    grids = [found.evidence for found in placed.grids]
    outcomes: list[Reading | PuzzleError] = []
    for outcome in read:
        if isinstance(outcome, PuzzleError):
            cursor.first_error = cursor.first_error or outcome
            outcomes.append(outcome)
        else:
            cursor.has_puzzle = True
            puzzle = with_list_overleaf(_on_page(outcome, number, count), pages, neighbours, grids)
            if puzzle.words != outcome.words:
                cursor.seen.relist(puzzle.grid, [Line(0, word) for word in puzzle.words])
            outcomes.append(Reading(with_row_warning(puzzle, pages, neighbours)))
    return outcomes


def _on_page(puzzle: Puzzle, number: int, count: int) -> Puzzle:
    if puzzle.as_read.picture:
        puzzle = puzzle.read_with(picture=puzzle.as_read.picture._replace(page=number))
    return puzzle.with_notes(routine(f"This is page {number} of {count}.")) if count > 1 else puzzle


def _count_scan(cursor: Cursor) -> None:
    """Count a recognised page, and give up a scan that has shown no grid for too long."""
    cursor.scans += 1
    if not cursor.has_puzzle:
        advice = "Name the page that has the puzzle, with --page."
        limits.SCANS_WITHOUT_GRID.check(cursor.scans, "no grid was found on the first", advice)
