"""Stores an upload's puzzles, and goes on reading a long PDF after its first ones are shown."""

import time
from contextlib import ExitStack
from dataclasses import dataclass, replace
from threading import Thread

from flask import current_app
from werkzeug.exceptions import ServiceUnavailable

from solver import PuzzleError
from solver.errors import WorkerClosed
from solver.reading import Book, Part
from webapp.serving import log
from webapp.serving.workload import Workload
from webapp.storage.claims import Claims
from webapp.storage.puzzles import Puzzles, gone, key_of, split_key
from webapp.storage.record import Record
from webapp.storage.store import Progress, StoreError, Version, new_key

_AGAIN = "Upload the file again for the rest."


@dataclass(frozen=True)
class Shelf:
    """Where a puzzle stands in its file."""

    version: Version
    number: int
    problem: str | None  # why the rest of the file will not be read

    @property
    def is_book(self) -> bool:
        return self.version.puzzles > 1 or bool(self.version.progress)

    def key(self, number: int) -> str | None:
        return key_of(self.version.key, number) if 1 <= number <= self.version.puzzles else None

    def all_keys(self) -> list[str]:
        return [key_of(self.version.key, number) for number in range(1, self.version.puzzles + 1)]


class Books:
    def __init__(self, puzzles: Puzzles, workload: Workload) -> None:
        self._puzzles, self._store, self._workload = puzzles, puzzles.store, workload
        self._claims = Claims(puzzles.store.path.parent)
        self._problems: dict[str, str] = {}  # by family; a full disk has no room to store them

    def add(self, records: list[Record], opening: Part, shown: int, maker: str) -> str:
        """Store the records of the opening, and return the key of number `shown`."""
        picture = new_key()
        records = [_pictured(record, opening, picture) for record in records]
        key = self._puzzles.add(records, opening.pictures, shown, maker)
        if opening.rest and opening.rest.bookmark and (version := self._store.version(split_key(key)[0], None)):
            with ExitStack() as claim:
                claim.enter_context(self._claims.held(version.family))
                self._store.extend(version.family, [], {}, _progress(opening, opening.rest.bookmark.total))
                rest = (claim.pop_all(), version.family, opening.rest, records[0], picture)
                Thread(target=self._read_rest, args=rest, daemon=True).start()
        return key

    def shelf(self, key: str, maker: str | None) -> Shelf:
        """Return where this puzzle stands, or answer 404."""
        version_key, number = split_key(key)
        version = self._store.version(version_key, maker) or gone()
        if not version.progress or self._claims.is_held(version.family):
            return Shelf(version, number, None)
        version = self._store.version(version_key, maker) or gone()  # its reader may have finished just now
        if not version.progress:
            return Shelf(version, number, None)
        problem = version.progress.problem or self._problems.get(version.family)
        return Shelf(version, number, problem or f"the server was stopped. {_AGAIN}")

    def _read_rest(self, claim: ExitStack, family: str, book: Book, model: Record, picture: str) -> None:
        """Add the book's puzzles as they are read, with the options of `model`, until it ends or is deleted."""
        total = book.bookmark.total if book.bookmark else 0
        with claim:
            try:
                with self._workload.lines["books"].place(sum(len(source.data) for source in book.sources)):
                    for part in book.parts(self._workload.reader(book.sources, patient=True)):
                        records = [_pictured(replace(model, puzzle=puzzle), part, picture) for puzzle in part.puzzles]
                        if not self._store.extend(family, records, part.pictures, _progress(part, total)):
                            return
            except Exception as error:
                self._give_up(family, error)

    def _give_up(self, family: str, error: Exception) -> None:
        if isinstance(error, WorkerClosed):  # the end of the claim says so
            return
        if isinstance(error, PuzzleError | StoreError | ServiceUnavailable):
            log.failure(error)
            problem = f"the server was too busy. {_AGAIN}" if isinstance(error, ServiceUnavailable) else str(error)
        else:
            log.crash(error)
            problem = "the server met a fault of its own, which its log describes."
        try:
            self._store.stop(family, problem)
        except StoreError:
            self._problems[family] = problem


def books() -> Books:
    current: Books = current_app.extensions["books"]
    return current


def _pictured(record: Record, part: Part, picture: str) -> Record:
    """Return the record with its page's picture, or without the places that only a picture needs."""
    if record.puzzle.page in part.pictures:
        return replace(record, picture_key=picture)
    return replace(record, puzzle=record.puzzle.with_places(None))


def _progress(part: Part, total: int) -> Progress | None:
    """Return how far a book of `total` pages has come with this part, or None if all of it is read."""
    if mark := part.rest and part.rest.bookmark:
        return Progress(mark.done, mark.total, time.time())
    if part.left_out:
        return Progress(total - len(part.left_out), total, time.time(), " ".join(part.left_out))
    return None
