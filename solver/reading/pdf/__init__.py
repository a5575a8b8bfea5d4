"""Reads a PDF: from its own text where that holds, and otherwise as pictures. It needs the extra `scan`."""

from solver import limits
from solver.errors import PuzzleError, UnreadPage
from solver.model import Puzzle
from solver.notes import Note
from solver.reading.assemble import list_of_pages
from solver.reading.bare import lists_in
from solver.reading.evidence import Evidence
from solver.reading.page import NOWHERE, FoundGrid
from solver.reading.pdf.document import open_pdf
from solver.reading.pdf.pages import read_on
from solver.reading.pdf.text_pages import TextPages
from solver.reading.pictures.lists import check_script
from solver.reading.pictures.loading import as_jpeg
from solver.reading.placed import check_page, no_grid
from solver.reading.request import Cursor
from solver.reading.results import ListSample, Outcomes, WordList
from solver.reading.results import Reading as Reading


class PdfReader:
    def __init__(self, data: bytes, page: int | None, cursor: Cursor) -> None:
        self._data, self._page, self._cursor = data, page, cursor

    def readings(self, list_sample: ListSample) -> Outcomes:
        cursor = self._cursor
        with open_pdf(self._data) as pdf:
            check_page(self._page, pdf.page_count)
            if not cursor.page:
                cursor.page, cursor.last_page = (self._page or 1) - 1, self._page or pdf.page_count
            # A separate list goes to one puzzle, and the others of a book keep their own.
            outcomes = read_on(pdf, cursor, with_lists=list_sample is None or pdf.page_count > 1)
        if not cursor.is_unfinished and not cursor.has_puzzle:
            raise _refusal(cursor.first_error, self._page)
        return outcomes

    def word_list(self, puzzle: Puzzle) -> WordList:
        with open_pdf(self._data) as pdf:
            count, pages = pdf.page_count, TextPages(pdf, self._cursor)
            texts = [pages.captions(number + 1) for number in range(min(count, limits.LIST_PAGES.most))]
        if not any(text.has_own_text and text.captions for text in texts):
            check_script(puzzle.grid)
        evidence = Evidence(puzzle.grid)
        grids = [FoundGrid(puzzle, evidence, NOWHERE)]
        listed = list_of_pages([text._replace(grids=grids).as_page(evidence) for text in texts], evidence)
        if count == len(texts):
            return listed
        note = f"It has {count:,} pages, and a list is read from the first {limits.LIST_PAGES} only."
        return listed._replace(notes=(*listed.notes, Note(note)), doubts=listed.doubts._replace(list=True))

    def bare_lists(self) -> list[WordList]:
        with open_pdf(self._data) as pdf:
            limits.LIST_PAGES.check(pdf.page_count, "the PDF with the lists has", "Copy its words, and paste them.")
            pages = TextPages(pdf, self._cursor)
            return lists_in([line for number in range(pdf.page_count) for line in pages.captions(number + 1).lines()])

    def word_sample(self) -> list[str]:
        return []  # they might take the recogniser

    def picture(self, page: int) -> bytes:
        with open_pdf(self._data) as pdf:
            return as_jpeg(pdf.image(page))


def _refusal(first_error: PuzzleError | None, page: int | None) -> PuzzleError:
    """Return why a PDF has no puzzle."""
    if first_error and not isinstance(first_error, UnreadPage):
        return first_error
    cause = first_error.cause[:1].upper() + first_error.cause[1:] if first_error else ""
    return no_grid(f"on page {page}" if page else "in the PDF", cause)
