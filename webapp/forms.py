"""Request fields -> a Record."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from flask import request

from solver import Direction, Options, Puzzle, PuzzleError, Source, limits
from solver.errors import quoted
from solver.formats import DEFAULT_NOUN
from solver.model import parse_directions
from solver.reading import Book, parse_choice
from solver.reading.source import blaming, check_encoding, decode, kind_of
from webapp.storage.record import Record

EXAMPLES = {
    "one-file": ("night-sky.txt", None),
    "two-files": ("kitchen-grid.txt", "kitchen-words.txt"),
    "photo": ("river-life.jpg", None),
}
_PASTED = {"puzzle": "Pasted puzzle", "words": "Pasted word list"}
_LINES_MARKED = 20


class Kept(NamedTuple):
    """What one part of the form, the puzzle or the words, holds after an error."""

    text: str = ""
    origin: str = ""  # the file that the text came from, as `_origin` writes it
    awaited: str = ""  # the name of a file that the form cannot hold


class Upload:
    """The puzzle and word list in the request."""

    def __init__(self) -> None:
        example = EXAMPLES.get(request.form.get("example", ""))
        self.is_example = bool(example)
        self.puzzle, self.words = map(_example, example) if example else map(_source, _PASTED)

    def book(self, keep_pictures: bool) -> Book:
        """Return the files, still to be read. Only reduced copies of their pictures may be kept."""
        check_fields()
        if not self.puzzle:
            raise PuzzleError("choose a puzzle file, or paste a puzzle.")
        if not (self.words or self.is_example) and (awaited := _awaited("words")):
            with field("words"):
                raise PuzzleError(f'the word list {awaited} is missing. Choose it again, or tick "Go on without it".')
        with field("options"):
            page, encoding, chosen = number("page"), _encoding(), parse_choice(request.values.get("puzzle") or "all")
        for part in _PASTED:
            if source := self._given(part):
                with blaming(source.name, part):  # before it waits in a line only to be refused
                    limits.FILE_BYTES.check(len(source.data), "the file has")
        sources = tuple(source for source in (self.puzzle, self.words) if source)
        return Book(sources, page, encoding, chosen, keep_pictures)

    def record(self, puzzle: Puzzle) -> Record:
        """Return a record of one of the book's puzzles, with the request's options."""
        both = [part for part in _PASTED if request.files.get(part) and _typed(part).strip()]
        notes = [f"{_PASTED[part]}: left out, because a file was chosen too." for part in both]
        name = self._file_name("words" if puzzle.swapped else "puzzle")
        return with_options(replace(puzzle, notes=(*puzzle.notes, *notes)), PureWindowsPath(name).stem)

    def kept(self) -> dict[str, Kept]:
        """Return both parts of the form as they come back after an error."""
        return {part: self._kept(part) for part in _PASTED}

    def _kept(self, part: str) -> Kept:
        """A small text file moves into its box, to be corrected there, unless that would replace typed text."""
        file, source, typed = request.files.get(part), self._given(part), _typed(part)
        if not file:
            return Kept(typed, request.form.get(f"{part}_origin", ""), _awaited(part))
        if source and not self.is_example and not typed.strip() and len(source.data) <= limits.RETURNED_BYTES.most:
            with suppress(PuzzleError):
                if kind_of(source.data) == "text" and (text := decode(source.data, _encoding())[0]):
                    return Kept(text, _origin(source.name, text))
        return Kept(typed, awaited=_tidy(file.filename or ""))

    def _given(self, part: str) -> Source | None:
        return self.puzzle if part == "puzzle" else self.words

    def _file_name(self, part: str) -> str:
        """Return the name of this part's file. Text in a box has that of its origin, while most of it is unchanged."""
        if (source := self._given(part)) and source.name != _PASTED[part]:
            return source.name
        marks, _, name = request.form.get(f"{part}_origin", "").partition("/")
        before = set(marks.split())
        return _tidy(name) if 2 * len(before & _marks(_typed(part))) > len(before) else ""


def check_fields() -> None:
    """Refuse a form whose fields, but for the puzzle's and the words' text, are too long to be worked on here."""
    length = sum(len(value) for name, value in request.form.items(multi=True) if not name.endswith("_text"))
    with field("options"):
        limits.OPTION_CHARACTERS.check(length, "the form's other fields have")


def with_options(puzzle: Puzzle, name: str) -> Record:
    """Return a record of the puzzle with the request's options."""
    values = request.values
    with field("options"):
        # The page always sends one empty value, so that ticking nothing differs from not asking.
        names = ",".join(values.getlist("directions")).split(",") if "directions" in values else Direction.__members__
        options = Options(
            directions=parse_directions(names),
            first=flag("first"),
            exact=flag("exact"),
            min_length=number("min_length"),
            bends=flag("bends"),
            check=flag("check"),
        )
    return Record(puzzle, options, name, noun(DEFAULT_NOUN), flag("hints"))


def option_fields(record: Record) -> list[tuple[str, str]]:
    """Return the record's options as the form would send them."""
    options = record.options
    flags = {"first": options.first, "exact": options.exact, "bends": options.bends, "hints": record.hints}
    return [
        *(("directions", direction.name) for direction in options.directions),
        *((name, "on") for name, is_set in flags.items() if is_set),
        ("min_length", str(options.min_length or "")),
        ("noun", record.noun),
    ]


def noun(default: str) -> str:
    limits.NOUN.check(len(text := request.values.get("noun", "")), "the noun has")
    return " ".join(text.split()) or default


def flag(name: str) -> bool:
    return request.values.get(name, "").lower() not in ("", "0", "false", "no", "off")


def number(name: str) -> int | None:
    text = request.values.get(name, "").strip()
    if text and not (text.isdecimal() and len(text) < 10 and int(text)):
        raise PuzzleError(f"{name} must be a whole number from 1 up, not {quoted(text)}.")
    return int(text) if text else None


@contextmanager
def field(part: str) -> Iterator[None]:
    """Put any PuzzleError raised inside next to this part of the form."""
    try:
        yield
    except PuzzleError as error:
        error.part = part
        raise


def _encoding() -> str | None:
    if name := request.values.get("encoding", "").strip():
        check_encoding(name)
    return name or None


def _source(part: str) -> Source | None:
    if file := request.files.get(part):
        return Source(_tidy(file.filename or ""), file.read())
    text = _typed(part)
    return Source(_PASTED[part], text.encode()) if text.strip() else None


def _typed(part: str) -> str:
    return request.form.get(f"{part}_text", "")


def _awaited(part: str) -> str:
    """Return the name of the file that an earlier error dropped, unless the user has given it up."""
    return "" if flag(f"{part}_given_up") else _tidy(request.form.get(f"{part}_awaited", ""))


def _origin(name: str, text: str) -> str:
    """Return a file's name, with enough of its text to tell a correction from another puzzle."""
    return f"{' '.join(sorted(_marks(text)))}/{name}"


def _marks(text: str) -> set[str]:
    """Return a checksum for each of the first lines."""
    lines = text.split("\n", _LINES_MARKED)[:_LINES_MARKED]
    return {f"{zlib.crc32(line.strip().encode()):x}" for line in lines if line.strip()}


def _tidy(name: str) -> str:
    return "".join(filter(str.isprintable, name[-200:]))


def _example(name: str | None) -> Source | None:
    return Source(name, (Path(__file__).with_name("examples") / name).read_bytes()) if name else None
