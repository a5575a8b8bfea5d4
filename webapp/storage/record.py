"""A stored puzzle: the inputs to its search, as they were read, so that its address always shows the same."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from solver import Direction, Hit, Options, Puzzle, PuzzleError
from solver.cells import Cells, each_cell
from solver.dictionary.languages import ENGLISH
from solver.formats import DEFAULT_NOUN
from solver.grid import Grid
from solver.making import Remaking
from solver.model import Doubts, ListPicture, Patch, Picture, Piece, Places, WordPlaces
from solver.notes import Note, as_note
from solver.options import parse_directions
from solver.paper.choices import Printing

_USUAL_PRINTING = Printing()
_TIE = "\uffff"  # stands between the letters of one cell, in a stored row; no input may hold it


class DamagedRecordError(Exception):
    """A stored record cannot be read. The others are not affected."""


class UnreadPuzzleError(PuzzleError):
    """The address is that of a book's puzzle that could not be read."""

    def __str__(self) -> str:
        return f"this puzzle could not be read: {self.cause}"


@dataclass(frozen=True)
class UnreadRecord:
    """Keeps the number of a book's puzzle that could not be read."""

    problem: str
    name: str
    picture_key = None

    def encode(self) -> bytes:
        return _packed({"problem": self.problem, "name": self.name})


@dataclass(frozen=True)
class Record:
    puzzle: Puzzle
    options: Options
    name: str = ""  # of the uploaded file, without its suffix
    chosen_noun: str = ""
    hints: bool = False
    picture_key: str | None = None  # of its reduced pages in the store
    pages: int = 0  # of a PDF that format 1 stored page by page
    is_only_list_pictured: bool = False  # the key has a separate list's photo, and not the grid's page
    printing: Printing = _USUAL_PRINTING  # for its PDF, unless the download asks otherwise

    @property
    def has_grid_picture(self) -> bool:
        return bool(self.picture_key) and not self.is_only_list_pictured

    @property
    def has_photo(self) -> bool:
        """Whether its key can be drawn on its picture."""
        return self.has_grid_picture and bool(self.puzzle.places)

    @property
    def noun(self) -> str:
        return self.chosen_noun or DEFAULT_NOUN

    @property
    def title(self) -> str:
        return self.puzzle.title or self.name or "Word search"

    def encode(self) -> bytes:
        puzzle, options = self.puzzle, self.options
        notes = list(map(as_note, puzzle.notes))
        document = {
            "grid": "\n".join(map(_tied, puzzle.grid.as_rows())),
            "flipped": puzzle.grid.is_flipped,
            "words": puzzle.words,
            "added_words": puzzle.added_words,
            "listed_twice": puzzle.listed_twice,
            "mended": puzzle.mended,
            "ignored": [(hit.word, hit.row, hit.col, hit.way, hit.length) for hit in puzzle.ignored],
            "reference": puzzle.is_reference,
            "left_out": puzzle.left_out,
            "title": puzzle.title,
            "notes": [(note.kind, note) for note in notes],
            "note_subjects": [note.subject for note in notes],
            "format": puzzle.default_format,
            "doubts": puzzle.doubts.cells,
            "doubtful_words": puzzle.doubts.words,
            "doubtful_list": puzzle.doubts.list,
            "doubtful_grid": puzzle.doubts.grid,
            "places": puzzle.places,
            "page": puzzle.page,
            "corrected": puzzle.picture.corrected if puzzle.picture else (),
            "list_picture": puzzle.list_picture,
            "origin": puzzle.origin,
            "directions": sorted(direction.name for direction in options.directions),
            "first": options.first,
            "exact": options.exact,
            "min_length": options.min_length,
            "bends": options.bends,
            "check": options.check,
            "apart": options.apart,
            "language": options.language,
            "name": self.name,
            "noun": self.noun,
            "chosen_noun": self.chosen_noun,
            "hints": self.hints,
            "picture": self.picture_key,
            "pages": self.pages,
            "only_list_pictured": self.is_only_list_pictured,
            "printing": self.printing,
        }
        return _packed(document)

    @classmethod
    def decode(cls, data: bytes) -> "Record":
        """Return the record. Raise UnreadPuzzleError for an UnreadRecord, and DamagedRecordError for damaged bytes."""
        with _noticing_damage():
            saved = _unpacked(data)
            if "problem" not in saved:
                return cls._from_document(saved)
        raise UnreadPuzzleError(saved["problem"])

    @classmethod
    def _from_document(cls, saved: dict[str, Any]) -> "Record":
        puzzle = Puzzle(
            grid=_grid(saved),
            words=tuple(saved["words"]),
            added_words=tuple(saved["added_words"]),
            title=saved["title"],
            notes=_notes(saved),
            default_format=saved["format"],
            doubts=Doubts(
                cells=tuple(map(tuple, saved["doubts"])),
                words=tuple(saved.get("doubtful_words", ())),
                list=saved.get("doubtful_list", False),
                grid=tuple(saved.get("doubtful_grid", ())),
            ),
            picture=_picture(saved),
            left_out=tuple(Piece(*piece) for piece in saved.get("left_out", ())),
            list_picture=_list_picture(saved),
            origin=saved.get("origin", 0 if saved["format"] == "listing" else 1),
            listed_twice=tuple(saved.get("listed_twice", ())),
            mended=tuple(map(tuple, saved.get("mended", ()))),
            ignored=tuple(map(_hit, saved.get("ignored", ()))),
            is_reference=saved.get("reference", False),
        )
        options = Options(
            directions=parse_directions(",".join(saved["directions"])),
            first=saved["first"],
            exact=saved["exact"],
            min_length=saved["min_length"],
            bends=saved.get("bends", False),
            check=saved.get("check", False),
            apart=saved.get("apart", False),
            language=saved.get("language", ENGLISH),
        )
        return cls(
            puzzle,
            options,
            saved["name"],
            saved.get("chosen_noun", saved["noun"]),
            saved["hints"],
            picture_key=saved["picture"],
            pages=saved["pages"],
            is_only_list_pictured=saved.get("only_list_pictured", False),
            printing=Printing(*saved.get("printing", ())),
        )


@dataclass(frozen=True)
class Settings:
    """What a form says about all the puzzles of its upload."""

    options: Options
    name: str
    noun: str  # "" if none was given
    hints: bool
    notes: tuple[str, ...] = ()
    printing: Printing = _USUAL_PRINTING
    remaking: Remaking | None = None  # what to do to each puzzle once it is read

    def record(self, puzzle: Puzzle) -> Record:
        puzzle = puzzle.with_notes(*self.notes)
        return Record(puzzle, self.options, self.name, self.noun, self.hints, printing=self.printing)


def file_name_in(data: bytes) -> str:
    """Return the `name` of either kind of record."""
    with _noticing_damage():
        return str(_unpacked(data)["name"])


def _packed(document: dict[str, Any]) -> bytes:
    return zlib.compress(json.dumps(document, ensure_ascii=False).encode(), 1)


def _unpacked(data: bytes) -> Any:
    return json.loads(zlib.decompress(data))


@contextmanager
def _noticing_damage() -> Iterator[None]:
    """Turn any failure to read a record into one error. zlib's checksum notices any changed byte."""
    try:
        yield
    except (zlib.error, ValueError, LookupError, TypeError, AttributeError) as error:
        message = "The stored copy of this puzzle is damaged and cannot be opened. Delete it, and upload it again."
        raise DamagedRecordError(message) from error


def _tied(row: Cells) -> str:
    if isinstance(row, str):
        return row
    return "".join(_TIE.join(each_cell(cell)) for cell in row)


def _untied(row: str) -> Cells:
    if _TIE not in row:
        return row
    one_a_line = "\n".join(each_cell(row))
    return tuple(one_a_line.replace(f"\n{_TIE}\n", "").split("\n"))


def _grid(saved: dict[str, Any]) -> Grid:
    grid = Grid.restored(list(map(_untied, saved["grid"].split("\n"))))
    return grid.drawn(not grid.is_right_to_left) if saved.get("flipped") else grid


def _picture(saved: dict[str, Any]) -> Picture | None:
    places = None
    if saved.get("places"):
        width, height, cells, words = saved["places"]
        places = Places(width, height, tuple(map(tuple, cells)), _word_places(words))
    if places or saved["picture"] or saved["page"] > 1:
        return Picture(saved["page"], places, corrected=_corrected(saved))
    return None


def _list_picture(saved: dict[str, Any]) -> ListPicture | None:
    if not saved.get("list_picture"):
        return None
    width, height, tilt, words = saved["list_picture"]
    return ListPicture(width, height, tilt, _word_places(words))


def _hit(saved: list[Any]) -> Hit:
    word, row, col, direction, length = saved
    return Hit(word, row, col, Direction[direction], length)


def _word_places(saved: list[Any]) -> WordPlaces:
    return tuple((word, Patch(*patch)) for word, patch in saved)


def _corrected(saved: dict[str, Any]) -> tuple[tuple[int, int], ...]:
    """Return the corrected cells. A record that was stored without them names them only in its notes."""
    if "corrected" in saved:
        return tuple(map(tuple, saved["corrected"]))
    cells = []
    for note in _notes(saved):
        if match := re.match(r"Row (\d+), column (\d+)( \(counted from 0\))? was corrected to", note):
            origin = 0 if match[3] else 1
            cells.append((int(match[1]) - origin, int(match[2]) - origin))
    return tuple(cells)


def _notes(saved: dict[str, Any]) -> tuple[Note, ...]:
    if "note_subjects" not in saved:
        return tuple(map(_older_note, saved["notes"]))
    pairs = zip(saved["notes"], saved["note_subjects"], strict=True)
    return tuple(Note(text, kind, subject) for (kind, text), subject in pairs)


def _older_note(saved: Any) -> Note:
    """Return a note that was stored without its subject or, in format 1, its kind. Only its wording can tell them."""
    if isinstance(saved, str):
        is_doubt = re.search(r"\d cells? may be misread", saved)
        return Note(saved, "doubt" if is_doubt else "warning")
    kind, text = saved
    subject = text.partition(" was ")[0] if kind == "edit" else ""
    return Note(text, kind, subject)
