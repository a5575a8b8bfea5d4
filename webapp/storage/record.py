"""A stored puzzle: the inputs to its search, as they were read, so that its address always shows the same."""

import json
import re
import zlib
from dataclasses import dataclass
from typing import Any

from solver import Options, Puzzle
from solver.formats import DEFAULT_NOUN
from solver.model import Grid, Patch, Places, parse_directions
from solver.notes import DoubtNote, EditNote, Routine

_NOTE_TYPES: dict[str, type[str]] = {"warning": str, "routine": Routine, "edit": EditNote, "doubt": DoubtNote}
_NOTE_KINDS = {note_type: kind for kind, note_type in _NOTE_TYPES.items()}


class DamagedRecordError(Exception):
    """A stored record cannot be read. The others are not affected."""


@dataclass(frozen=True)
class Record:
    puzzle: Puzzle
    options: Options
    name: str = ""  # of the uploaded file, without its suffix
    noun: str = DEFAULT_NOUN
    hints: bool = False
    picture: str | None = None  # the key of its reduced pages in the store
    pages: int = 0

    @property
    def title(self) -> str:
        return self.puzzle.title or self.name or "Word search"

    def encode(self) -> bytes:
        puzzle, options = self.puzzle, self.options
        document = {
            "grid": "\n".join(puzzle.grid.joined_lines()),
            "words": puzzle.words,
            "added_words": puzzle.added_words,
            "title": puzzle.title,
            "notes": [(_NOTE_KINDS[type(note)], note) for note in puzzle.notes],
            "format": puzzle.default_format,
            "doubts": puzzle.doubts,
            "doubtful_words": puzzle.doubtful_words,
            "doubtful_list": puzzle.doubtful_list,
            "places": puzzle.places,
            "page": puzzle.page,
            "directions": sorted(direction.name for direction in options.directions),
            "first": options.first,
            "exact": options.exact,
            "min_length": options.min_length,
            "bends": options.bends,
            "check": options.check,
            "name": self.name,
            "noun": self.noun,
            "hints": self.hints,
            "picture": self.picture,
            "pages": self.pages,
        }
        return zlib.compress(json.dumps(document, ensure_ascii=False).encode(), 1)

    @classmethod
    def decode(cls, data: bytes) -> "Record":
        """Return the record, or raise DamagedRecordError. zlib's checksum notices any changed byte."""
        try:
            return cls._from_document(json.loads(zlib.decompress(data)))
        except (zlib.error, ValueError, LookupError, TypeError, AttributeError) as error:
            raise DamagedRecordError(
                "The stored copy of this puzzle is damaged and cannot be opened. Delete it, and upload it again."
            ) from error

    @classmethod
    def _from_document(cls, saved: dict[str, Any]) -> "Record":
        puzzle = Puzzle(
            grid=Grid._restored(saved["grid"].split("\n")),
            words=tuple(saved["words"]),
            added_words=tuple(saved["added_words"]),
            title=saved["title"],
            notes=tuple(map(_note, saved["notes"])),
            default_format=saved["format"],
            doubts=tuple(map(tuple, saved["doubts"])),
            doubtful_words=tuple(saved.get("doubtful_words", ())),
            doubtful_list=saved.get("doubtful_list", False),
            places=_places(*saved["places"]) if saved.get("places") else None,
            page=saved["page"],
        )
        options = Options(
            directions=parse_directions(saved["directions"]),
            first=saved["first"],
            exact=saved["exact"],
            min_length=saved["min_length"],
            bends=saved.get("bends", False),
            check=saved.get("check", False),
        )
        return cls(puzzle, options, saved["name"], saved["noun"], saved["hints"], saved["picture"], saved["pages"])


def _places(width: int, height: int, cells: list[list[float]], words: list[Any]) -> Places:
    return Places(width, height, tuple((x, y) for x, y in cells), tuple((word, Patch(*patch)) for word, patch in words))


def _note(saved: str | list[str]) -> str:
    """Return the note with its type. Format 1 kept only the text."""
    if isinstance(saved, str):
        return DoubtNote(saved) if re.search(r"\d cells? may be misread", saved) else saved
    kind, text = saved
    return _NOTE_TYPES[kind](text)
