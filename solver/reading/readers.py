"""Which reader takes which kind of file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, Protocol

from solver import limits
from solver.errors import PuzzleError
from solver.lazy import lazy
from solver.reading.documents.reader import DocumentReader
from solver.reading.results import Reading, Readings, Task, WordList
from solver.reading.source import Kind, Source, blaming, decode, kind_of, picture_format
from solver.reading.text import TextReader


class Reader(Protocol):
    def readings(self, task: Task) -> Readings:
        """Return the file's puzzles, or the next few of a PDF. Refuse a file that has none."""

    def word_list(self, reading: Reading) -> WordList:
        """Return the file's words, as the list for this reading's grid."""

    def clues(self) -> list[str]:
        """Return a sample of what may be words in the file, before any grid is known."""

    def picture(self, page: int) -> bytes | None:
        """Return a page as a JPEG without metadata, if the file has pages."""


class File:
    """A source with its reader. It is opened once however often it is asked, and its errors carry its name."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        self.name = source.name
        self._data, self._encoding = source.data, encoding

    def readings(self, task: Task) -> Readings:
        with blaming(self.name, "puzzle"):
            return self._reader.readings(task)

    def word_list(self, reading: Reading) -> WordList:
        with blaming(self.name, "words"):
            listed = self._reader.word_list(reading)
            if listed.has_clues:
                raise PuzzleError("the word list holds clues, and no words. Leave it out to search the dictionary.")
            if not listed.words:
                raise PuzzleError("the word list holds no words.")
            return listed

    def clues(self) -> list[str]:
        try:
            return self._reader.clues()
        except PuzzleError:  # it is raised again when the file is read
            return []

    def picture(self, page: int) -> bytes | None:
        with blaming(self.name, "puzzle"):
            return self._reader.picture(page)

    @lazy
    def _reader(self) -> Reader:
        limits.FILE_BYTES.check(len(self._data), "the file has")
        return _OPENERS[kind_of(self._data)](self._data, self._encoding)


def load_recogniser() -> None:
    """Prepare a worker for pictures. Without the extra `scan`, it is the job that says what to install."""
    with suppress(ImportError):
        from solver.reading.pictures.recogniser import characters

        characters()


# The libraries for all but text are slow to import, so each is imported when its kind of file arrives.


def _open_html(data: bytes, encoding: str | None) -> Reader:
    from solver.reading.documents.html import declared_encoding, read_html

    text, _ = decode(data, encoding or declared_encoding(data))
    return DocumentReader(read_html(text))


def _open_office(data: bytes, _encoding: str | None) -> Reader:
    from solver.reading.documents.office import read_office

    return DocumentReader(read_office(data))


def _refuse_rtf(_data: bytes, _encoding: str | None) -> NoReturn:
    raise PuzzleError("a Rich Text (.rtf) file cannot be read. Save it as .docx or as plain text.")


def _open_pdf(data: bytes, _encoding: str | None) -> Reader:
    with _needing_scan("PDF"):
        from solver.reading.pdf import PdfReader
    return PdfReader(data)


def _open_picture(data: bytes, _encoding: str | None) -> Reader:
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


_OPENERS: dict[Kind, Callable[[bytes, str | None], Reader]] = {
    Kind.TEXT: TextReader,
    Kind.HTML: _open_html,
    Kind.OFFICE: _open_office,
    Kind.RTF: _refuse_rtf,
    Kind.PDF: _open_pdf,
    Kind.PICTURE: _open_picture,
}
