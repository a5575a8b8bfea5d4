"""Stores an upload's puzzles, and goes on reading a long PDF after its first ones are shown."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from threading import Thread

from flask import current_app
from werkzeug.exceptions import ServiceUnavailable

from solver import Puzzle, PuzzleError
from solver.errors import WorkerClosed
from solver.making import mended
from solver.reading import Batch, Cursor, PuzzleOrError, Request, batches, shown_number
from webapp.puzzles import Puzzles, gone, key_of, split_key
from webapp.result.sizes import size_of
from webapp.serving import log
from webapp.serving.workload import Workload
from webapp.storage.claims import Claims
from webapp.storage.record import Record, Settings, UnreadRecord
from webapp.storage.store import ReadingProgress, StoreError, Version, new_key

_AGAIN = "Upload the file again for the rest."


@dataclass(frozen=True)
class BookPosition:
    """Where a puzzle stands in its file."""

    version: Version
    number: int
    problem: str | None  # why the rest of the file will not be read

    @property
    def is_book(self) -> bool:
        return self.version.puzzles > 1 or bool(self.version.progress)

    @property
    def is_being_read(self) -> bool:
        return bool(self.version.progress) and not self.problem

    def key_in(self, version: str, number: int | None = None) -> str:
        """Return the key of this puzzle, or of that number, in another version."""
        return key_of(version, number or self.number)

    def key(self, number: int) -> str | None:
        return key_of(self.version.key, number) if 1 <= number <= self.version.puzzles else None


@dataclass(frozen=True)
class _Book:
    """An upload that is being stored."""

    request: Request
    settings: Settings
    picture_key: str
    workload: Workload

    def records(self, batch: Batch) -> list[Record | UnreadRecord]:
        return [self._record(outcome, batch) for outcome in batch.noted()]

    def _record(self, outcome: PuzzleOrError, batch: Batch) -> Record | UnreadRecord:
        if isinstance(outcome, PuzzleError):
            return UnreadRecord(str(outcome), self.settings.name)
        is_in_book = batch.cursor.count > 1 or batch.cursor.is_unfinished
        outcome = mended_if_asked(outcome, self.settings, self.workload, is_in_book)
        if outcome.as_read.picture and outcome.page in batch.pictures:
            return replace(self.settings.record(outcome), picture_key=self.picture_key)
        record = self.settings.record(outcome.with_places(None))  # only a picture needs them
        if outcome.as_read.list_picture:
            return replace(record, picture_key=self.picture_key, is_only_list_pictured=True)
        return record


class Books:
    def __init__(self, puzzles: Puzzles, workload: Workload) -> None:
        self._puzzles, self._store, self._workload = puzzles, puzzles.store, workload
        self._claims = Claims(puzzles.store.path.parent)
        self._problems: dict[str, str] = {}  # by family; a full disk has no room to store them

    def add(self, request: Request, opening: Batch, settings: Settings, maker: str) -> str:
        """Store the opening's puzzles, go on reading in the background, and return the key of the one to show."""
        book = _Book(request, settings, new_key(), self._workload)
        shown = shown_number(request, opening) or 1
        key = self._puzzles.add(book.records(opening), opening.pictures, shown, maker, settings.hides_answers)
        if opening.cursor.is_unfinished and (version := self._store.version(split_key(key)[0], None)):
            with ExitStack() as claim:
                claim.enter_context(self._claims.held(version.family))
                self._store.extend(version.family, [], {}, _progress(opening))
                rest = (claim.pop_all(), version.family, book, opening.cursor)
                Thread(target=self._read_rest, args=rest, daemon=True).start()
        return key

    def position(self, key: str, maker: str | None) -> BookPosition:
        """Return where this puzzle stands, or answer 404."""
        version_key, number = split_key(key)
        version = self._store.version(version_key, maker) or gone()
        if not version.progress or self._claims.is_held(version.family):
            return BookPosition(version, number, None)
        version = self._store.version(version_key, maker) or gone()  # its reader may have finished just now
        if not version.progress:
            return BookPosition(version, number, None)
        problem = version.progress.problem or self._problems.get(version.family)
        return BookPosition(version, number, problem or f"the server was stopped. {_AGAIN}")

    def is_hidden(self, key: str) -> bool:
        return self.position(key, None).version.is_hidden

    def _read_rest(self, claim: ExitStack, family: str, book: _Book, cursor: Cursor) -> None:
        """Add the book's puzzles as they are read, until it ends or is deleted."""
        with claim:
            try:
                with self._workload.book_place(book.request.size):
                    for batch in batches(book.request, self._workload.reader(book.request, wait_if_full=True), cursor):
                        if not self._store.extend(family, book.records(batch), batch.pictures, _progress(batch)):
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


def mended_if_asked(puzzle: Puzzle, settings: Settings, workload: Workload, is_one_of_several: bool) -> Puzzle:
    if not settings.mends:
        return puzzle
    job = partial(mended, puzzle, settings.options, is_one_of_several)
    return workload.run(job, size_of(puzzle), wait_if_full=is_one_of_several)


def books() -> Books:
    current: Books = current_app.extensions["books"]
    return current


def _progress(batch: Batch) -> ReadingProgress | None:
    """Return how far a book has come with this batch, or None if all of it is read."""
    cursor = batch.cursor
    return ReadingProgress(cursor.page, cursor.last_page) if cursor.is_unfinished else None
