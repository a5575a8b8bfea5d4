"""Stores an upload's puzzles, and goes on reading a long scan after its first one is shown."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Thread

from werkzeug.exceptions import ServiceUnavailable

from solver import PuzzleError
from solver.reading import Book, Part
from webapp import workload
from webapp.puzzles import Puzzles, key_of, split_key
from webapp.record import Record
from webapp.store import Progress, Store, StoreError, Version, new_key

_SILENT_SECONDS = 600  # longer than a page waits in a full line; after this, the server that read it has stopped


@dataclass(frozen=True)
class Shelf:
    """Where a puzzle stands in its file."""

    version: Version
    number: int

    @property
    def is_book(self) -> bool:
        return self.version.puzzles > 1 or bool(self.version.progress)

    @property
    def problem(self) -> str | None:
        """Why the rest of the file will not be read."""
        left = self.version.progress
        is_silent = left and time.time() - left.updated > _SILENT_SECONDS
        return (left.problem or ("the server was stopped." if is_silent else None)) if left else None

    def key(self, number: int) -> str | None:
        return key_of(self.version.key, number) if 1 <= number <= self.version.puzzles else None


def add_book(puzzles: Puzzles, records: list[Record], opening: Part, shown: int, maker: str) -> str:
    """Store the records of the opening, and return the key of number `shown`."""
    picture = new_key()
    key = puzzles.add([_pictured(record, opening, picture) for record in records], opening.pictures, shown, maker)
    if opening.rest and (version := puzzles.store.version(split_key(key)[0], None)):
        puzzles.store.extend(version.family, [], {}, _progress(opening.rest))
        rest = (puzzles.store, version.family, opening.rest, records[0], picture)
        Thread(target=_read_rest, args=rest, daemon=True).start()
    return key


def _read_rest(store: Store, family: str, book: Book, model: Record, picture: str) -> None:
    """Add the book's puzzles as they are read, with the options of `model`, until it ends or is deleted."""
    left = _progress(book)
    try:
        with workload.LINES["books"].place(sum(len(source.data) for source in book.sources)):
            for part in book.parts(workload.reader(book.sources)):
                records = [_pictured(replace(model, puzzle=puzzle), part, picture) for puzzle in part.puzzles]
                if not store.extend(family, records, part.pictures, _progress(part.rest)):
                    return
                left = _progress(part.rest)
    except (PuzzleError, StoreError, ServiceUnavailable) as error:
        problem = (
            "the server was too busy. Upload the file again." if isinstance(error, ServiceUnavailable) else str(error)
        )
        with suppress(StoreError):  # the page then says that the reading has stopped, a little later
            store.extend(family, [], {}, left and left._replace(problem=problem))


def _pictured(record: Record, part: Part, picture: str) -> Record:
    """Return the record with its page's picture, or without the places that only a picture needs."""
    if record.puzzle.page in part.pictures:
        return replace(record, picture=picture)
    return replace(record, puzzle=replace(record.puzzle, places=None))


def _progress(book: Book | None) -> Progress | None:
    return Progress(book.bookmark.done, book.bookmark.total, time.time()) if book and book.bookmark else None
