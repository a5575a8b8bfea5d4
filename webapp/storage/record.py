"""A stored puzzle: the inputs to its search, as they were read, so that its address always shows the same."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from solver import Direction, Hit, Options, Puzzle, PuzzleError, limits
from solver.doubts import Doubts
from solver.formats import DEFAULT_NOUN
from solver.grid import Grid
from solver.model import NOT_MADE, AsMade, AsRead, AsShown, ListPicture, Patch, Picture, Piece, Places, WordPlaces
from solver.notes import Note
from solver.options import option_texts, parse_options
from solver.paper.choices import Printing
from solver.recipe import Recipe

_USUAL_PRINTING = Printing()
_COMPARED = 30  # words of an edit, and letters of each, in the search for respellings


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
    picture_key: str | None = None  # of its reduced pages in the store
    pages: int = 0  # of a PDF that format 1 stored page by page
    is_only_list_pictured: bool = False  # the key has a separate list's photo, and not the grid's page
    printing: Printing = _USUAL_PRINTING  # for its PDF, unless the download asks otherwise
    respelt: tuple[tuple[str, str], ...] = ()  # words, each with its first spelling, by which games know it

    def with_puzzle(self, puzzle: Puzzle) -> "Record":
        """Return the record of an edit. A word that went is taken to be respelt as the likest one that came."""
        if puzzle.words == self.puzzle.words or max(len(puzzle.words), len(self.puzzle.words)) > limits.MARKS.most:
            return replace(self, puzzle=puzzle)
        firsts, old, new = dict(self.respelt), set(self.puzzle.words), set(puzzle.words)
        gone = {word[:_COMPARED].casefold(): word for word in sorted(old - new)[:_COMPARED]}
        for word in sorted(new - old)[:_COMPARED]:
            for like in get_close_matches(word[:_COMPARED].casefold(), gone, 1):
                was = gone.pop(like)
                firsts[word] = firsts.get(was, was)
        respelt = tuple((word, first) for word, first in firsts.items() if word in new and first not in new)
        return replace(self, puzzle=puzzle, respelt=respelt)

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
        puzzle = self.puzzle
        document = {
            "rows": puzzle.grid.as_rows(),
            "flipped": puzzle.grid.is_flipped,
            "words": puzzle.words,
            "added_words": puzzle.added_words,
            "listed_twice": puzzle.as_read.listed_twice,
            "mended": puzzle.as_shown.mended,
            "ignored": [(hit.word, hit.row, hit.col, hit.way, hit.length) for hit in puzzle.ignored],
            "reference": puzzle.as_read.is_reference,
            "left_out": puzzle.as_read.left_out,
            "title": puzzle.title,
            "notes": puzzle.noted,
            "format": puzzle.as_shown.default_format,
            "doubts": puzzle.as_read.doubts._asdict(),
            "places": puzzle.places,
            "page": puzzle.page,
            "corrected": puzzle.as_read.picture.corrected if puzzle.as_read.picture else (),
            "list_picture": puzzle.as_read.list_picture,
            "origin": puzzle.as_shown.origin,
            "options": option_texts(self.options),
            "name": self.name,
            "noun": self.chosen_noun,
            "picture": self.picture_key,
            "pages": self.pages,
            "only_list_pictured": self.is_only_list_pictured,
            "printing": self.printing,
            "respelt": self.respelt,
        }
        return _packed(document | ({"made": puzzle.as_made} if puzzle.as_made != NOT_MADE else {}))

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
        return cls(
            _puzzle(saved),
            parse_options(saved["options"]),
            saved["name"],
            saved["noun"],
            picture_key=saved["picture"],
            pages=saved["pages"],
            is_only_list_pictured=saved["only_list_pictured"],
            printing=Printing(*saved["printing"]),
            respelt=tuple(map(tuple, saved["respelt"])),
        )


@dataclass(frozen=True)
class Settings:
    """What a form says about all the puzzles of its upload."""

    options: Options
    name: str
    noun: str  # "" if none was given
    hides_answers: bool
    notes: tuple[Note, ...] = ()
    printing: Printing = _USUAL_PRINTING
    title: str = ""  # in place of each puzzle's own
    mends: bool = False
    recipe: Recipe | None = None  # for new grids of the puzzles' words

    def record(self, puzzle: Puzzle) -> Record:
        puzzle = replace(puzzle, title=self.title or puzzle.title).with_notes(*self.notes)
        return Record(puzzle, self.options, self.name, self.noun, printing=self.printing)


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


def _puzzle(saved: dict[str, Any]) -> Puzzle:
    doubts = saved["doubts"]
    return Puzzle(
        grid=_grid(saved),
        words=tuple(saved["words"]),
        added_words=tuple(saved["added_words"]),
        title=saved["title"],
        noted=tuple(Note(*note) for note in saved["notes"]),
        ignored=tuple(map(_hit, saved["ignored"])),
        as_read=AsRead(
            doubts=Doubts(_cells(doubts["cells"]), tuple(doubts["words"]), doubts["list"], tuple(doubts["grid"])),
            picture=_picture(saved),
            left_out=tuple(Piece(*piece) for piece in saved["left_out"]),
            list_picture=_list_picture(saved),
            listed_twice=tuple(saved["listed_twice"]),
            is_reference=saved["reference"],
        ),
        as_shown=AsShown(default_format=saved["format"], origin=saved["origin"], mended=_cells(saved["mended"])),
        as_made=_as_made(*saved["made"]) if "made" in saved else NOT_MADE,
    )


def _as_made(recipe: list[Any], number: int, version: str, instruction: str, clues: list[Any]) -> AsMade:
    return AsMade(tuple(map(tuple, recipe)), number, version, instruction, tuple(map(tuple, clues)))


def _grid(saved: dict[str, Any]) -> Grid:
    grid = Grid.restored([row if isinstance(row, str) else tuple(row) for row in saved["rows"]])
    return grid.drawn(not grid.is_right_to_left) if saved["flipped"] else grid


def _cells(saved: list[Any]) -> tuple[tuple[int, int], ...]:
    return tuple(map(tuple, saved))


def _picture(saved: dict[str, Any]) -> Picture | None:
    places = None
    if saved["places"]:
        width, height, middles, words = saved["places"]
        places = Places(width, height, tuple(map(tuple, middles)), _word_places(words))
    if places or saved["picture"] or saved["page"] > 1:
        return Picture(saved["page"], places, corrected=_cells(saved["corrected"]))
    return None


def _list_picture(saved: dict[str, Any]) -> ListPicture | None:
    if not saved["list_picture"]:
        return None
    width, height, tilt, words = saved["list_picture"]
    return ListPicture(width, height, tilt, _word_places(words))


def _hit(saved: list[Any]) -> Hit:
    word, row, col, direction, length = saved
    return Hit(word, row, col, Direction[direction], length)


def _word_places(saved: list[Any]) -> WordPlaces:
    return tuple((word, Patch(*patch)) for word, patch in saved)
