"""A form's fields -> what to read, and how to search it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from flask import request

from solver import PuzzleError, Source, limits
from solver.dictionary.languages import ENGLISH, LANGUAGES
from solver.notes import Note
from solver.options import NAMES, is_on, option_texts, parse_number, parse_options
from solver.paper.choices import Printing
from solver.reading import (
    Cursor,
    Kind,
    OnlyWords,
    Request,
    blaming,
    check_encoding,
    decode,
    given_title,
    kind_of,
    parse_choice,
    typed_source,
)
from solver.recipe import parse_recipe
from webapp.storage.record import Record, Settings


class Example(NamedTuple):
    puzzle: str
    words: str | None = None
    is_game: bool = False
    opens_check: bool = False


EXAMPLES = {
    "one-file": Example("night-sky.txt"),
    "two-files": Example("kitchen-grid.txt", "kitchen-words.txt"),
    "photo": Example("river-life.jpg"),
    "game": Example("in-the-garden.txt", is_game=True),
    "worksheet": Example("on-the-farm.txt", opens_check=True),
}
_EXAMPLE_FOLDER = Path(__file__).with_name("examples")
_LETTER_REGIONS = ("US", "CA")
_PASTED = {"puzzle": "Pasted puzzle", "words": "Pasted word list"}


class Kept(NamedTuple):
    """What one part of the form, the puzzle or the words, holds after an error."""

    text: str = ""
    copy: str = ""  # the text's digest if it is a file's, by which the next request can tell that it was not edited
    awaited: str = ""  # the name of a file that the form cannot hold


class FileText(NamedTuple):
    """A file as a text box shows it, to be corrected there."""

    text: str = ""
    is_guess: bool = False  # its encoding was assumed


class Upload:
    """The puzzle and word list in the request."""

    def __init__(self) -> None:
        self.example = example = EXAMPLES.get(request.form.get("example", ""))
        given = map(_example, (example.puzzle, example.words)) if example else map(_source, _PASTED)
        self.puzzle, self.words = given
        self.is_for_making = bool(request.values.get("make", "").strip())

    def to_read(self, keep_pictures: bool) -> Request:
        """Return the files, still to be read. Only reduced copies of their pictures may be kept."""
        check_fields()
        puzzle, words = self._files()
        if not (self.words or self.example) and (awaited := _awaited("words")):
            with field("words"):
                raise PuzzleError(f'the word list {awaited} is missing. Choose it again, or tick "Go on without it".')
        with field("options"):
            page, encoding, chosen = page_number(), _encoding(), parse_choice(request.values.get("puzzle") or "all")
        settings("")  # a bad option is refused before the files are read
        for part in _PASTED:
            if source := self._given(part):
                with blaming(source.name, part):  # before it waits in a line only to be refused
                    limits.FILE_BYTES.check(len(source.data), "the file has")
        return Request(puzzle, words, page, encoding, chosen, keep_pictures, may_be_list=self.is_for_making)

    def settings(self, cursor: Cursor) -> Settings:
        """Return the options, and the name of the file that turned out to have the grids."""
        part = "words" if cursor.is_swapped or not self.puzzle else "puzzle"
        source = self._given(part)
        name = source.name if source and source.name != _PASTED[part] else ""
        both = [part for part in _PASTED if request.files.get(part) and _typed(part).strip()]
        notes = tuple(Note(f"{_PASTED[part]}: left out, because a file was chosen too.") for part in both)
        chosen = settings(PureWindowsPath(name).stem, notes)
        return replace(chosen, hides_answers=True) if self.example and self.example.is_game else chosen

    def kept(self, error: Exception) -> dict[str, Kept]:
        """Return both parts of the form as they come back without their files, after this error."""
        return {part: self._kept(part, error) for part in _PASTED}

    def file_text(self, part: str, error: Exception) -> FileText:
        """Return the text of a small file that was chosen for this part, unless its box holds the user's own."""
        source = self._given(part)
        if not (source and request.files.get(part)) or self.example or _typed(part).strip():
            return FileText()
        plain = _small_text(source)
        if isinstance(error, PuzzleError) and error.part == part and error.text:  # a document's lines
            return plain._replace(text=error.text) if _fits_box(error.text.encode()) else FileText()
        return plain

    def _files(self) -> tuple[Source, Source | None]:
        """Return the puzzle and the word list. For a new grid, the list alone will do."""
        if self.puzzle:
            return self.puzzle, self.words
        if self.words and self.is_for_making:
            return self.words, None
        if self.words:
            raise OnlyWords("there is a word list, but no puzzle. Choose a puzzle file, or paste a puzzle.")
        if self.is_for_making:
            raise PuzzleError("choose a file with the words, or paste them, one on each line.")
        raise PuzzleError("choose a puzzle file, or paste a puzzle.")

    def _kept(self, part: str, error: Exception) -> Kept:
        file, typed = request.files.get(part), _typed(part)
        if not file:
            return Kept(typed, copy=_digest(typed) if _is_copy(part) else "", awaited=_awaited(part))
        text, is_guess = self.file_text(part, error)
        if text and not is_guess:  # once it is in the box, no Encoding could put a wrong guess right
            return Kept(text, copy=_digest(text))
        return Kept(typed, awaited=_tidy(file.filename or ""))

    def _given(self, part: str) -> Source | None:
        return self.puzzle if part == "puzzle" else self.words


def is_sent_by_script() -> bool:
    return request.headers.get("X-Requested-With") == "sending.js"


def check_fields() -> None:
    """Refuse a form whose fields, but for the puzzle's and the words' text, are too long to be worked on here."""
    length = sum(len(value) for name, value in request.form.items(multi=True) if not name.endswith("_text"))
    with field("options"):
        limits.OPTION_CHARACTERS.check(length, "the form's other fields have")


def settings(name: str, notes: tuple[Note, ...] = ()) -> Settings:
    """Return the form's options, for the puzzles of a file with this name."""
    values = request.values
    with field("options"):
        texts = values.to_dict()
        if "directions" in texts:  # the page always sends one empty value, so ticking nothing differs from not asking
            texts["directions"] = ",".join(values.getlist("directions"))
        if texts.get("bends") == "apart":  # the page has one choice for both
            texts["apart"] = "on"
        options = parse_options(texts)
        recipe, title = parse_recipe(texts), given_title(texts.get("title", ""))
    choices = printing()._replace(language="")  # so that the labels follow a later change of language
    return Settings(options, name, noun(""), flag("hints"), notes, choices, title, flag("mend") and not recipe, recipe)


def option_fields(record: Record, is_hidden: bool = False) -> dict[str, str]:
    """Return the record's options as the form would send them. It has no field for the check."""
    fields = option_texts(replace(record.options, check=False)) | {"noun": record.chosen_noun}
    return fields | {"hints": "on"} if is_hidden else fields


def has_option_set(values: Mapping[str, str]) -> bool:
    """Return whether any option is filled in, apart from the two that always are. Its text may be a wrong one."""
    return any(values.get(name) for name in set(NAMES) - {"directions", "language"})


def browser_language() -> str:
    """Return the first language of the browser's that has a dictionary. `de-CH` is German."""
    codes = (tag.lower().partition("-")[0] for tag in request.accept_languages.values())
    return next(filter(LANGUAGES.__contains__, codes), ENGLISH)


def noun(default: str) -> str:
    text = request.values.get("noun", "")
    limits.NOUN.check(len(text), "the noun has")
    return " ".join(text.split()) or default


def printing(stored: Printing | None = None, fields: Mapping[str, str] | None = None) -> Printing:
    """Return the request's choices for a PDF. What it leaves empty is as stored, or as usual."""
    given = request.values if fields is None else fields
    with field("options"):
        return (stored or Printing()).changed_by({name: text for name, text in given.items() if text})


def printing_fields(choices: Printing) -> dict[str, str]:
    return {name: str(value) for name, value in choices._asdict().items() if value}


def browser_printing() -> Printing:
    """Return the paper and the language that the browser suggests."""
    region = (request.accept_languages.best or "").replace("_", "-").upper().partition("-")[2]
    return Printing(paper="letter" if region in _LETTER_REGIONS else "a4", language=browser_language())


def flag(name: str) -> bool:
    return is_on(request.values.get(name, ""))


def page_number() -> int | None:
    return parse_number(request.values.get("page", ""), "the page")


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


def given_file(part: str) -> Source | None:
    file = request.files.get(part)
    return Source(_tidy(file.filename or ""), file.read()) if file else None


def _source(part: str) -> Source | None:
    text = _typed(part)
    return given_file(part) or (typed_source(_PASTED[part], text) if text.strip() else None)


def _typed(part: str) -> str:
    """Return the text in this part's box. A file takes the place of an earlier file's text that was not edited."""
    if request.files.get(part) and _is_copy(part):
        return ""
    return request.form.get(f"{part}_text", "")


def _is_copy(part: str) -> bool:
    digest = request.form.get(f"{part}_copy")
    return bool(digest) and digest == _digest(request.form.get(f"{part}_text", ""))


def _digest(text: str) -> str:
    return sha256(text.replace("\r\n", "\n").encode()).hexdigest()  # browsers send a box's lines with CRLF


def _awaited(part: str) -> str:
    """Return the name of the file that an earlier error dropped, unless the user has given it up."""
    return "" if flag(f"{part}_given_up") else _tidy(request.form.get(f"{part}_awaited", ""))


def _small_text(source: Source) -> FileText:
    """Return the text of a file that can be put into a box as it is, or none for any other."""
    if not _fits_box(source.data) or kind_of(source.data) not in (Kind.TEXT, Kind.HTML):
        return FileText()
    try:
        text, notes = decode(source.data, _encoding())
    except PuzzleError:
        return FileText()
    return FileText(text, is_guess=bool(notes))


def _fits_box(data: bytes) -> bool:
    return len(data) <= limits.RETURNED_BYTES.most


def _tidy(name: str) -> str:
    return "".join(filter(str.isprintable, name[-200:]))


def example_words() -> str:
    return (_EXAMPLE_FOLDER / "at-the-beach.txt").read_text("utf-8")


def _example(name: str | None) -> Source | None:
    return Source(name, (_EXAMPLE_FOLDER / name).read_bytes()) if name else None
