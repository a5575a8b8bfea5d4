"""Reads a PDF: from its own text where that holds, and otherwise as pictures. It needs the extra `scan`."""

from copy import deepcopy

from solver import limits
from solver.errors import PuzzleError, UnreadPage
from solver.reading.assemble import list_of_pages
from solver.reading.assemble.evidence import Evidence
from solver.reading.bookmark import Bookmark, Memory
from solver.reading.pdf.document import open_pdf
from solver.reading.pdf.pages import read_on
from solver.reading.pdf.text_pages import TextPages
from solver.reading.pictures.loading import as_jpeg
from solver.reading.placed import check_page, no_grid
from solver.reading.results import Reading, Readings, Task, WordList


class PdfReader:
    def __init__(self, data: bytes, has_recogniser: bool = True) -> None:
        self._data, self._has_recogniser = data, has_recogniser

    def readings(self, task: Task) -> Readings:
        with open_pdf(self._data, self._has_recogniser) as pdf:
            check_page(task.page, pdf.page_count)
            if task.bookmark:
                mark = deepcopy(task.bookmark)  # the caller's stays as it is, for a second try
            elif task.page:
                mark = Bookmark(task.page - 1, task.page, Memory())
            else:
                mark = Bookmark(0, pdf.page_count, Memory())
            # A separate list goes to one puzzle, and the others of a book keep their own.
            readings = read_on(pdf, mark, with_lists=task.list_sample is None or pdf.page_count > 1)
        end = readings.bookmark
        if end and end.done == end.total and not end.memory.has_puzzle:
            raise _refusal(end.memory.first_error, task.page)
        return readings

    def word_list(self, reading: Reading) -> WordList:
        with open_pdf(self._data, self._has_recogniser) as pdf:
            count, pages = pdf.page_count, TextPages(pdf, Memory())
            texts = [pages.captions(number + 1) for number in range(min(count, limits.LIST_PAGES.most))]
        evidence = Evidence(reading.puzzle.grid)
        listed = list_of_pages([text.as_page(evidence) for text in texts], evidence)
        if count == len(texts):
            return listed
        note = f"It has {count:,} pages, and a list is read from the first {limits.LIST_PAGES} only."
        return listed._replace(notes=(*listed.notes, note), doubts=listed.doubts._replace(list=True))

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
