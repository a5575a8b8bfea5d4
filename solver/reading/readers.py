"""Which reader takes which kind of file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple, NoReturn, Protocol

from solver import limits
from solver.errors import PuzzleError, RecogniserNeeded
from solver.lazy import lazy
from solver.reading.results import Reading, Readings, Task, WordList
from solver.reading.source import Kind, Source, blaming, kind_of, picture_format
from solver.reading.text import TextReader

if TYPE_CHECKING:
    from solver.reading.pictures import PictureReader


class OpenOptions(NamedTuple):
    """What the files of one job are opened with."""

    encoding: str | None
    has_recogniser: bool


class Reader(Protocol):
    def readings(self, task: Task) -> Readings:
        """Return the file's puzzles, or the next few of a PDF. Refuse a file that has none."""

    def word_list(self, reading: Reading) -> WordList:
        """Return the file's words, as the list for this reading's grid."""

    def word_sample(self) -> list[str]:
        """Return a sample of what may be words in the file, before any grid is known."""

    def picture(self, page: int) -> bytes | None:
        """Return a page as a JPEG without metadata, if the file has pages."""


class File:
    """A source with its reader. It is opened once however often it is asked, and its errors carry its name."""

    def __init__(self, source: Source, opening: OpenOptions) -> None:
        self.name = source.name
        self._data, self._opening = source.data, opening

    @property
    def is_picture(self) -> bool:
        return kind_of(self._data) is Kind.PICTURE

    def readings(self, task: Task) -> Readings:
        with blaming(self.name, "puzzle"):
            return self._reader.readings(task)

    def word_list(self, reading: Reading) -> WordList:
        with blaming(self.name, "words"):
            listed = self._reader.word_list(reading)
            if not listed.words:
                raise PuzzleError("the word list holds no words.")
            return listed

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
        limits.FILE_BYTES.check(len(self._data), "the file has")
        return _OPENERS[kind_of(self._data)](self._data, self._opening)


def load_recogniser() -> None:
    """Prepare a worker for pictures. Without the extra `scan`, it is the job that says what to install."""
    with suppress(ImportError):
        from solver.reading.pictures.recogniser import characters

        characters()


# The libraries for all but text are slow to import, so each is imported when its kind of file arrives.


def _open_text(data: bytes, opening: OpenOptions) -> Reader:
    return TextReader(data, opening.encoding)


def _open_html(data: bytes, opening: OpenOptions) -> Reader:
    from solver.reading.documents.web import WebReader
    from solver.reading.documents.web.saved_page import open_html

    return WebReader(open_html(data, opening.encoding))


def _open_mhtml(data: bytes, opening: OpenOptions) -> Reader:
    from solver.reading.documents.web import WebReader
    from solver.reading.documents.web.saved_page import open_mhtml

    return WebReader(open_mhtml(data, opening.encoding))


def _open_office(data: bytes, opening: OpenOptions) -> Reader:
    from solver.reading.documents.office import OfficeReader

    return OfficeReader(data, lambda picture: _open_picture(picture, opening))


def _refuse_web_archive(_data: bytes, _opening: OpenOptions) -> NoReturn:
    advice = "In Safari, export the page as PDF, or copy the puzzle and paste it as text."
    raise PuzzleError(f"a Safari web archive (.webarchive) cannot be read. {advice}")


def _refuse_rtf(_data: bytes, _opening: OpenOptions) -> NoReturn:
    raise PuzzleError("a Rich Text (.rtf) file cannot be read. Save it as .docx or as plain text.")


def _open_pdf(data: bytes, opening: OpenOptions) -> Reader:
    with _needing_scan("PDF"):
        from solver.reading.pdf import PdfReader
    return PdfReader(data, opening.has_recogniser)


def _open_picture(data: bytes, opening: OpenOptions) -> "PictureReader":
    if not opening.has_recogniser:
        raise RecogniserNeeded
    with _needing_scan(picture_format(data)):
        from solver.reading.pictures import PictureReader
    return PictureReader(data)


@contextmanager
def _needing_scan(format: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        advice = 'In the folder of the Wordsearch source, run: pip install ".[scan]"'
        raise PuzzleError(f'reading a {format} file needs the extra "scan" ({error}). {advice}') from None


_OPENERS: dict[Kind, Callable[[bytes, OpenOptions], Reader]] = {
    Kind.TEXT: _open_text,
    Kind.HTML: _open_html,
    Kind.MHTML: _open_mhtml,
    Kind.WEB_ARCHIVE: _refuse_web_archive,
    Kind.OFFICE: _open_office,
    Kind.RTF: _refuse_rtf,
    Kind.PDF: _open_pdf,
    Kind.PICTURE: _open_picture,
}
