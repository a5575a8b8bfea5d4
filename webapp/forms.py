"""Request fields -> a Record."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from flask import request

from solver import Direction, Options, Puzzle, PuzzleError, Source, read_puzzle
from solver.errors import quoted
from solver.formats import DEFAULT_NOUN
from solver.model import parse_directions
from solver.reading.decoding import decode, picture_type
from solver.reading.source import blaming
from webapp.record import Record
from webapp.workload import BIG_BYTES, claim_slot

EXAMPLES = {"one-file": ("night-sky.txt", None), "two-files": ("kitchen-grid.txt", "kitchen-words.txt")}
MOST_BYTES_SHOWN = 2**22  # of an uploaded file, put back into the form to be corrected
_PASTED = {"puzzle": "Pasted puzzle", "words": "Pasted word list"}


class Upload:
    """The puzzle and word list in the request."""

    def __init__(self) -> None:
        example = EXAMPLES.get(request.form.get("example", ""))
        self.puzzle, self.words = map(_example, example) if example else map(_source, _PASTED)
        self.picture = next((s for s in (self.puzzle, self.words) if s and picture_type(s.data)), None)

    @property
    def name(self) -> str:
        """The puzzle file's name without its suffix, which the form remembers while the text is corrected."""
        if self.puzzle and self.puzzle.name != _PASTED["puzzle"]:
            return PureWindowsPath(self.puzzle.name).stem
        return _tidy(request.form.get("name", ""))

    def record(self) -> Record:
        if not self.puzzle:
            raise PuzzleError("choose a puzzle file, or paste a puzzle.")
        if self.picture or sum(len(source.data) for source in (self.puzzle, self.words) if source) > BIG_BYTES:
            claim_slot()
        puzzle = read_puzzle(self.puzzle, self.words, page=number("page"))
        both = [part for part in _PASTED if request.files.get(part) and request.form.get(f"{part}_text", "").strip()]
        notes = [f"{_PASTED[part]}: left out, because a file was chosen too." for part in both]
        return with_options(replace(puzzle, notes=(*puzzle.notes, *notes)), self.name)

    def reduced_pages(self) -> list[bytes]:
        """Return the copy of the picture that may be kept; the upload itself never is."""
        if not self.picture:
            return []
        from solver.reading.pictures import reduced_pages

        with blaming(self.picture.name):
            return reduced_pages(self.picture.data, picture_type(self.picture.data) or "")

    def kept_texts(self) -> dict[str, str]:
        """Return the form's two texts after an error. A text file takes its box's place, to be corrected there."""
        texts = {}
        for part, source in zip(_PASTED, (self.puzzle, self.words), strict=True):
            texts[part] = request.form.get(f"{part}_text", "")
            if source and request.files.get(part) and len(source.data) <= MOST_BYTES_SHOWN:
                try:
                    texts[part] = decode(source.data)[0]
                except PuzzleError:
                    continue
        return texts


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
        )
    return Record(puzzle, options, name, noun(DEFAULT_NOUN), flag("hints"))


def option_fields(record: Record) -> list[tuple[str, str]]:
    """Return the record's options as the form would send them."""
    options = record.options
    flags = {"first": options.first, "exact": options.exact, "hints": record.hints}
    return [
        *(("directions", direction.name) for direction in options.directions),
        *((name, "on") for name, is_set in flags.items() if is_set),
        ("min_length", str(options.min_length or "")),
        ("noun", record.noun),
    ]


def noun(default: str) -> str:
    return " ".join(request.values.get("noun", "").split()) or default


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


def _source(part: str) -> Source | None:
    if file := request.files.get(part):
        return Source(_tidy(file.filename or ""), file.read())
    text = request.form.get(f"{part}_text", "")
    return Source(_PASTED[part], text.encode()) if text.strip() else None


def _tidy(name: str) -> str:
    return "".join(filter(str.isprintable, name[-200:]))


def _example(name: str | None) -> Source | None:
    return Source(name, (Path(__file__).with_name("examples") / name).read_bytes()) if name else None
