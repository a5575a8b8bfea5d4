"""One file -> its puzzles or its word list, by the reader for its kind."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from itertools import chain
from typing import Any

from solver import limits
from solver.errors import PuzzleError, quoted
from solver.grid import Grid
from solver.lazy import lazy
from solver.model import Puzzle
from solver.notes import routine
from solver.reading.results import Reading, WordList
from solver.reading.source import PICTURES, Source, blaming, decode, kind_of
from solver.reading.text.evidence import SAMPLE, Evidence, tokens
from solver.reading.text.grid.damage import NoGrid
from solver.reading.text.json import json_in, read_json, read_json_words
from solver.reading.text.layout import read_layout
from solver.reading.text.lines import Line
from solver.reading.text.plain import comment_title, is_one_word_a_line, split_lines, tall_rectangle
from solver.reading.text.reference import read_reference, read_reference_list
from solver.reading.text.words import checked, read_list

_MARKUP = re.compile(
    r"\s*+(?:[^<\n]{0,99}\n)?\s*+<(?:!doctype|!--|\?xml|html|head|body|meta|table|div|pre|svg|[ph]\d?\b)", re.I
)


class File:
    """A source, which is decoded or unpacked once however often it is asked."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        self.name, self.data, self.kind, self._encoding = source.name, source.data, kind_of(source.data), encoding
        self.bookmark: Any = None  # where `readings` goes on from, in a PDF

    def readings(self, page: int | None = None, listed: Sequence[str] | None = None) -> Iterator[Reading]:
        """Yield its puzzles. `listed` is what may be words in a separate list, if there is one."""
        with self._blamed("puzzle"):
            if self.kind in PICTURES:
                read_pages = self._pictures().read_pages
                readings, self.bookmark = read_pages(self.data, self.kind, page, listed is None, self.bookmark)
                yield from readings
            elif self._document is not None:
                yield from read_layout(self._document, listed or ())
            else:
                text, notes = self._text
                for reading in _read_text(text, listed or ()):
                    yield replace(reading, puzzle=replace(reading.puzzle, notes=notes + reading.puzzle.notes))

    def word_list(self, reading: Reading) -> WordList:
        """Return its words, as the list for this reading's grid."""
        with self._blamed("words"):
            evidence = Evidence(reading.puzzle.grid)
            words: WordList
            if self.kind in PICTURES:
                words = self._pictures().read_picture_list(self.data, self.kind, evidence)
            elif self._document is not None:
                words = read_list(self._document, evidence)
            else:
                words = _read_text_list(self._text[0], evidence, reading.is_reference)
                words = words._replace(notes=self._text[1] + words.notes)
            if not words.words:
                raise PuzzleError("the word list holds no words.")
            return words

    def picture(self, page: int) -> bytes:
        """Return a page as a JPEG without metadata."""
        with self._blamed("puzzle"):
            jpeg: bytes = self._pictures().reduced_page(self.data, self.kind, page)
        return jpeg

    def clues(self) -> list[str]:
        """Return a sample of what may be words in it, before any grid is known."""
        if self.kind in PICTURES:
            return []
        try:
            with self._blamed("words"):
                lines = self._document or split_lines(self._text[0][: 2**16])
        except PuzzleError:  # it is raised again when the file is read
            return []
        return tokens([line.text for line in lines])[: 10 * SAMPLE]

    @lazy
    def _text(self) -> tuple[str, tuple[str, ...]]:
        return decode(self.data, self._encoding)

    @lazy
    def _document(self) -> list[Line] | None:
        """The lines of an office file or a web page, whose libraries are slow to import; None for plain text."""
        if self.kind == "RTF":
            raise PuzzleError("a Rich Text (.rtf) file cannot be read. Save it as .docx or as plain text.")
        if self.kind == "office":
            from solver.reading.documents.office import read_office

            return read_office(self.data)
        if self.kind == "text" and _MARKUP.match(re.sub(rb"[^\t-~]", b"", self.data[:4096]).decode()):
            from solver.reading.documents.html import declared_encoding, read_html

            return read_html(decode(self.data, self._encoding or declared_encoding(self.data))[0])
        return None

    def _pictures(self) -> Any:
        try:
            return import_module("solver.reading.pictures")
        except ImportError as error:
            advice = 'In the folder of the Wordsearch source, run: pip install ".[scan]"'
            raise PuzzleError(f'reading a {self.kind} file needs the extra "scan" ({error}). {advice}') from None

    @contextmanager
    def _blamed(self, part: str) -> Iterator[None]:
        """Name this file in errors. A document shows no line numbers, so its line is quoted too."""
        with blaming(self.name, part):
            limits.FILE_BYTES.check(len(self.data), "the file has")
            try:
                yield
            except PuzzleError as error:
                for line in vars(self).get("_document") or ():
                    error.cause += f" It reads {quoted(line.text)}." * (line.number == error.line)
                if isinstance(error, NoGrid) and vars(self).get("_document") is not None:
                    error.cause += " If the grid is a picture, or is drawn by a script, give a PDF or a screenshot."
                raise


def _read_text(text: str, listed: Sequence[str]) -> Iterator[Reading]:
    if (document := json_in(text)) is not None:
        is_book = isinstance(document, list) and document and all(isinstance(one, dict) for one in document)
        return map(read_json, document if is_book else [document])
    if first := next(readings := read_reference(text), None):
        return chain([first], readings)
    if rows := tall_rectangle(text):
        note = routine("There is no size line, so every line was read as a row.")
        return iter([Reading(Puzzle(Grid(rows), notes=(note,)))])
    return read_layout(split_lines(text), listed, comment_title(text))


def _read_text_list(text: str, evidence: Evidence, is_reference: bool) -> WordList:
    if (document := json_in(text)) is not None:
        return read_json_words(document, evidence)
    if is_reference:
        return read_reference_list(text, evidence)
    if is_one_word_a_line(text) and text.count("\n") > 10 * SAMPLE:  # a dictionary has no title
        return WordList(checked(text.split()))
    return read_list(split_lines(text), evidence)
