"""Which reader takes which kind of file."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import TYPE_CHECKING, NoReturn, Protocol

from solver import limits
from solver.errors import PuzzleError, RecogniserNeeded
from solver.lazy import lazy
from solver.libraries import LibraryError, loading_libraries
from solver.model import Puzzle
from solver.reading.request import Cursor, Request
from solver.reading.results import ListSample, Outcomes, WordList
from solver.reading.source import Kind, Source, blaming, kind_of, picture_format
from solver.reading.text import TextReader

if TYPE_CHECKING:
    from solver.reading.pictures import PictureReader


class Reader(Protocol):
    def readings(self, list_sample: ListSample) -> Outcomes:
        """Return the file's puzzles, or the next few of a PDF. Refuse a file that has none."""

    def word_list(self, puzzle: Puzzle) -> WordList:
        """Return the file's words, as the list for this puzzle's grid."""

    def bare_lists(self) -> list[WordList]:
        """Return the file's lists, when it has no grid and new ones are to be made."""

    def word_sample(self) -> list[str]:
        """Return a sample of what may be words in the file, before any grid is known."""

    def picture(self, page: int) -> bytes | None:
        """Return a page as a JPEG without metadata, if the file has pages."""


class File:
    """A source with its reader. It is opened once however often it is asked, and its errors carry its name."""

    def __init__(self, source: Source, request: Request, cursor: Cursor) -> None:
        self.name, self.data, self.request = source.name, source.data, request
        self.cursor = deepcopy(cursor)  # reading moves this on; the caller's stays as it is, for a second try

    @property
    def is_picture(self) -> bool:
        return kind_of(self.data) is Kind.PICTURE

    def readings(self, list_sample: ListSample) -> Outcomes:
        with blaming(self.name, "puzzle"):
            return self._reader.readings(list_sample)

    def word_list(self, puzzle: Puzzle) -> WordList:
        with blaming(self.name, "words"):
            listed = self._reader.word_list(puzzle)
            if not listed.words:
                raise PuzzleError("the word list holds no words.")
            return listed

    def bare_lists(self) -> list[WordList]:
        with blaming(self.name, "words"):
            return self._reader.bare_lists()

    def word_sample(self) -> list[str]:
        try:
            return self._reader.word_sample()
        except PuzzleError:  # it is raised again when the file is read
            return []

    def picture(self, page: int) -> bytes | None:
        with blaming(self.name, "puzzle"):
            return self._reader.picture(page)

    @lazy
    def _reader(self) -> Reader:
        limits.FILE_BYTES.check(len(self.data), "the file has")
        return _OPENERS[kind_of(self.data)](self)


def load_recogniser() -> None:
    """Prepare a worker for pictures. If a library is lacking, it is the job that says what to do."""
    with suppress(LibraryError), loading_libraries("reading a picture"):
        from solver.reading.pictures.recognise import load_models

        load_models()


# The libraries for all but text are slow to import, so each is imported when its kind of file arrives.


def _open_text(file: File) -> Reader:
    return TextReader(file.data, file.request.encoding)


def _open_html(file: File) -> Reader:
    with loading_libraries("reading a web page"):
        from solver.reading.documents.web import WebReader
        from solver.reading.documents.web.saved_page import open_html
    return WebReader(open_html(file.data, file.request.encoding))


def _open_mhtml(file: File) -> Reader:
    with loading_libraries("reading a web page"):
        from solver.reading.documents.web import WebReader
        from solver.reading.documents.web.saved_page import open_mhtml
    return WebReader(open_mhtml(file.data, file.request.encoding))


def _open_office(file: File) -> Reader:
    with loading_libraries("reading a document"):
        from solver.reading.documents.office import OfficeReader
    return OfficeReader(file.data, lambda picture: _picture_reader(picture, file.request))


def _refuse_web_archive(_file: File) -> NoReturn:
    advice = "In Safari, export the page as PDF, or copy the puzzle and paste it as text."
    raise PuzzleError(f"a Safari web archive (.webarchive) cannot be read. {advice}")


def _refuse_rtf(_file: File) -> NoReturn:
    raise PuzzleError("a Rich Text (.rtf) file cannot be read. Save it as .docx or as plain text.")


def _open_pdf(file: File) -> Reader:
    with loading_libraries("reading a PDF"):
        from solver.reading.pdf import PdfReader
    return PdfReader(file.data, file.request.page, file.cursor)


def _open_picture(file: File) -> Reader:
    return _picture_reader(file.data, file.request, file.request.page)


def _picture_reader(data: bytes, request: Request, page: int | None = None) -> "PictureReader":
    if not request.has_picture:
        raise RecogniserNeeded
    with loading_libraries(f"reading a {picture_format(data)} picture"):
        from solver.reading.pictures import PictureReader
    return PictureReader(data, page)


_OPENERS: dict[Kind, Callable[[File], Reader]] = {
    Kind.TEXT: _open_text,
    Kind.HTML: _open_html,
    Kind.MHTML: _open_mhtml,
    Kind.WEB_ARCHIVE: _refuse_web_archive,
    Kind.OFFICE: _open_office,
    Kind.RTF: _refuse_rtf,
    Kind.PDF: _open_pdf,
    Kind.PICTURE: _open_picture,
}
