"""Keeps records and pictures in one SQLite file, which several processes may share."""

import logging
import secrets
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from platformdirs import user_data_path

from webapp.storage.history import RELATIVES, WHOLE_BOOK, History, history_of, starting_point
from webapp.storage.privacy import create_private, make_private
from webapp.storage.record import Record, UnreadRecord
from webapp.storage.schema import FORMAT, format_of, megabytes_to_migrate, migrate

DEFAULT_MEGABYTES = 1024
LOCK_SECONDS = 5  # how long to wait for another writer
_LOCKED = "The puzzle store is locked by another program or request. Try again shortly."
_ON_DISK = "DELETE"  # SQLite's usual journal mode, which survives a crash
_RECORD_AT = "contents JOIN puzzles ON puzzle = puzzles.id AND version = ? AND number = ?"
# What may be deleted along with a version, given its key and a maker: that maker's earlier versions, and the hidden
# copies of them all. A copy that someone else made is theirs to delete.
_EARLIER = f"SELECT other.id FROM {RELATIVES} WHERE other.rowid < this.rowid"
_COPIES = """SELECT copy.id FROM versions this
    JOIN versions copy ON this.id = ? AND copy.family = this.family
    JOIN versions original ON original.id = copy.copy_of AND original.maker = copy.maker
    WHERE original.id = this.id OR (original.maker = ? AND original.rowid < this.rowid)"""
_ADD_RECORD = "INSERT INTO puzzles VALUES (?, ?, ?, ?)"


class StoreError(Exception):
    """The data folder cannot be used. Nothing already stored is harmed."""


class DiskFullError(StoreError):
    """The disk has no room for a change."""


class StoreLockedError(StoreError):
    """Another connection has held the store for too long."""


class ParentDeletedError(Exception):
    """A version was deleted while an edit of it, or a move on it, was being made."""


class ReadingProgress(NamedTuple):
    """How many pages of a book were read, and why no more will be, if that is so."""

    done: int
    total: int
    problem: str | None = None


class Version(NamedTuple):
    """An address as one maker sees it, with how many others of its family they made before and after it."""

    key: str
    family: str
    created: float
    maker: str | None  # unknown if it was stored with no cookie
    is_hidden: bool  # its answers are
    has_copies: bool  # deleting it, or the earlier ones, may take along a copy that hides the answers
    earlier: int
    later: int
    puzzles: int
    progress: ReadingProgress | None  # of a book that is not read to its end
    history: History


def new_key() -> str:
    return secrets.token_urlsafe(16)


def data_folder(given: str | PathLike[str] | None) -> Path:
    """Return this folder, or else the user's own for Wordsearch. It is made if it is not there."""
    folder = Path(given or user_data_path("wordsearch", appauthor=False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"The data folder cannot be made: {error.strerror}.") from None
    return folder


class Store:
    def __init__(
        self, folder: str | PathLike[str] | None, megabytes: int = DEFAULT_MEGABYTES, keep_days: float | None = None
    ) -> None:
        self.path, self._megabytes, self._keep_days = data_folder(folder) / "puzzles.sqlite3", megabytes, keep_days
        self._writer = Lock()
        # Earlier releases left these open to others.
        make_private(Path(f"{self.path.resolve()}{end}") for end in ("", "-journal", "-wal", "-shm"))
        with self._connect():  # a store that cannot be used is refused at the start
            pass

    def add(
        self,
        records: Sequence[Record | UnreadRecord],
        pictures: Mapping[int, bytes] | None = None,
        *,
        parent: str | None = None,
        maker: str | None = None,
        number: int = 1,
        hidden: bool | None = None,
    ) -> str:
        """Store a version with these records, from `number` on, and its starting point's others. Return its key."""
        encoded = [(record.picture_key, record.encode()) for record in records]
        with self.writing() as db:
            key = _new_version(db, parent, maker, hidden)
            self._insert(db, [key], number, encoded, pictures or {})
            if parent:
                _fill(db, key, starting_point(db, parent, maker))
        return key

    def hide(self, parent: str, maker: str, number: int) -> str:
        """Return the key of a copy with the answers hidden. As in any change, puzzle `number` is as it was shown."""
        with self.writing() as db:
            shown = starting_point(db, parent, None)
            if number not in shown:
                raise ParentDeletedError
            contents = starting_point(db, parent, maker) | {number: shown[number]}
            copies = """SELECT copy.id FROM versions this JOIN versions copy USING (family)
                WHERE this.id = ? AND copy.copy_of = this.id AND copy.maker = ?"""
            for key in _keys(db, copies, parent, maker):
                if starting_point(db, key, None) == contents:
                    return key
            key = _new_version(db, parent, maker, hidden=True)
            db.execute("UPDATE versions SET copy_of = ? WHERE id = ?", (parent, key))
            _fill(db, key, contents)
        return key

    def replace_many(self, parent: str, maker: str, records: Mapping[str, Record]) -> tuple[str, dict[int, str]]:
        """Store a change to a whole book, in which each record takes the place of the one with that id.

        A puzzle that was corrected while the change was worked out has another id by now, and keeps its correction.
        Return the new key, and the ids by number on which it was built.
        """
        encoded = {old: (record.picture_key, record.encode()) for old, record in records.items()}
        with self.writing() as db:
            self.check_room(db, sum(len(data) for _, data in encoded.values()))
            key, start = _new_version(db, parent, maker), starting_point(db, parent, maker)
            contents = dict(start)
            for number, old in start.items():
                if old in encoded:
                    contents[number] = WHOLE_BOOK + new_key()
                    db.execute(_ADD_RECORD, (contents[number], time.time(), *encoded[old]))
            _fill(db, key, contents)
        return key, start

    def extend(
        self,
        family: str,
        records: Sequence[Record | UnreadRecord],
        pictures: Mapping[int, bytes],
        left: ReadingProgress | None,
    ) -> bool:
        """Add the next puzzles of a book to all its versions, and say what is `left`. Return whether any remains."""
        encoded = [(record.picture_key, record.encode()) for record in records]
        with self.writing() as db:
            if keys := _keys(db, "SELECT id FROM versions WHERE family = ?", family):
                self._insert(db, keys, _count(db, keys[0]) + 1, encoded, pictures)
                db.execute("DELETE FROM progress WHERE family = ?", (family,))
                if left:
                    db.execute("INSERT INTO progress VALUES (?, ?, ?, ?)", (family, *left))
        return bool(keys)

    def stop(self, family: str, problem: str) -> None:
        """Say why no more of a book will be read."""
        with self.writing() as db:
            db.execute("UPDATE progress SET problem = ? WHERE family = ?", (problem, family))

    def has(self, key: str) -> bool:
        with self.transaction() as db:
            return db.execute("SELECT 1 FROM versions WHERE id = ?", (key,)).fetchone() is not None

    def version(self, key: str, maker: str | None) -> Version | None:
        with self.transaction() as db:
            row = db.execute("SELECT family, created, maker, hidden FROM versions WHERE id = ?", (key,)).fetchone()
            if not row:
                return None
            family, created, made_by, hidden = row
            counts = "total(other.rowid < this.rowid), total(other.rowid > this.rowid)"
            earlier, later = db.execute(f"SELECT {counts} FROM {RELATIVES}", (key, maker)).fetchone()
            left = db.execute("SELECT done, total, problem FROM progress WHERE family = ?", (family,)).fetchone()
            return Version(
                key,
                family,
                created,
                maker=made_by,
                is_hidden=bool(hidden),
                has_copies=bool(_keys(db, _COPIES, key, maker)),
                earlier=int(earlier),
                later=int(later),
                puzzles=_count(db, key),
                progress=ReadingProgress(*left) if left else None,
                history=history_of(db, key, maker),
            )

    def record_ids(self, key: str, corrected_by: str | None = None) -> dict[int, str]:
        """Return the ids of the version's records by number, with that maker's later corrections."""
        with self.transaction() as db:
            return starting_point(db, key, corrected_by)

    def record_by_id(self, record_id: str) -> bytes | None:
        return self._blob("SELECT CAST(record AS BLOB) FROM puzzles WHERE id = ?", record_id)

    def record(self, key: str, number: int = 1) -> bytes | None:
        return self._blob(f"SELECT CAST(record AS BLOB) FROM {_RECORD_AT}", key, number)

    def picture(self, key: str, page: int, number: int = 1) -> bytes | None:
        """Return a page of this puzzle's picture."""
        query = f"SELECT CAST(jpeg AS BLOB) FROM {_RECORD_AT} JOIN pictures ON picture = pictures.id AND page = ?"
        return self._blob(query, key, number, page)

    def picture_of(self, record: Record) -> bytes | None:
        """Return the page that this record's grid is on."""
        query = "SELECT CAST(jpeg AS BLOB) FROM pictures WHERE id = ? AND page = ?"
        return self._blob(query, record.picture_key, record.puzzle.page)

    def delete(self, key: str, earlier_by: str | None = None) -> list[str]:
        """Delete this version and the earlier ones of its family by that maker, with their copies. Return the keys."""
        condition = f"id = ? OR id IN ({_EARLIER}) OR id IN ({_COPIES})"
        return self._delete_where(condition, key, key, earlier_by, key, earlier_by)

    def clear_old(self) -> None:
        """Delete what is past `keep_days`. A disk that is too full even for that must not stop the server."""
        if self._keep_days is not None:
            try:
                self._delete_where("created < ?", time.time() - self._keep_days * 24 * 3600)
            except DiskFullError as error:
                logging.getLogger("wordsearch").warning("Old puzzles were not deleted. %s", error)

    def _delete_where(self, condition: str, *values: object) -> list[str]:
        """Delete these versions and return their keys. If the disk has no room for the journal, keep it in memory."""

        def attempt(journal: str) -> list[str]:
            with self.transaction("IMMEDIATE", journal) as db:
                keys = _keys(db, f"SELECT id FROM versions WHERE {condition}", *values)
                db.executemany("DELETE FROM versions WHERE id = ?", [(key,) for key in keys])
            return keys

        try:
            return attempt(_ON_DISK)
        except DiskFullError:
            return attempt("MEMORY")

    def _insert(
        self,
        db: sqlite3.Connection,
        keys: list[str],
        first: int,
        records: list[tuple[str | None, bytes]],
        pictures: Mapping[int, bytes],
    ) -> None:
        """Put the records into these versions, from number `first` on. Each comes with the key of its picture."""
        if records:
            self.check_room(db, sum(len(data) for _, data in records) + sum(map(len, pictures.values())))
        for number, (picture, data) in enumerate(records, first):
            puzzle = new_key()
            db.execute(_ADD_RECORD, (puzzle, time.time(), picture, data))
            db.executemany("INSERT INTO contents VALUES (?, ?, ?)", [(key, number, puzzle) for key in keys])
        for picture in {picture for picture, _ in records if picture}:
            db.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", [(picture, *p) for p in pictures.items()])

    def check_room(self, db: sqlite3.Connection, size: int) -> None:
        (used,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
        if used + size > self._megabytes * 2**20:
            raise StoreError(
                f"The puzzle store is full: its limit is {self._megabytes:,} MB. "
                "Delete some puzzles, or ask whoever runs the server for more room."
            )

    def _blob(self, query: str, *values: object) -> bytes | None:
        with self.transaction() as db:
            row = db.execute(query, values).fetchone()
        return bytes(row[0]) if row else None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection to add with. Threads queue here, because SQLite's retries let some wait for ever."""
        if not self._writer.acquire(timeout=4 * LOCK_SECONDS):
            raise StoreLockedError(_LOCKED)
        try:
            with self._connect() as db:
                db.execute("BEGIN IMMEDIATE")
                yield db
        finally:
            self._writer.release()

    @contextmanager
    def transaction(self, lock: str = "DEFERRED", journal: str = _ON_DISK) -> Iterator[sqlite3.Connection]:
        """Yield a connection to read or delete with."""
        with self._connect() as db:
            if journal != _ON_DISK:
                db.execute(f"PRAGMA journal_mode = {journal}")
            db.execute("PRAGMA temp_store = MEMORY")
            db.execute(f"BEGIN {lock}")
            yield db

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection whose changes are kept together or not at all."""
        create_private(self.path)  # SQLite gives its journal the same mode
        try:
            with closing(sqlite3.connect(self.path, timeout=LOCK_SECONDS)) as db, db:
                db.execute("PRAGMA secure_delete = ON")  # inserts also move data, and would leave copies behind
                _bring_up_to_date(db)
                yield db
        except sqlite3.DatabaseError as error:
            raise _explained(error) from None


def _bring_up_to_date(db: sqlite3.Connection) -> None:
    if format_of(db) < FORMAT:
        needed = megabytes_to_migrate(db)
        try:
            migrate(db)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):  # as a quota gives
                raise
            raise DiskFullError(
                "The disk is full, so the puzzle store cannot be brought up to date. Nothing stored is harmed. "
                f"Free some space on it, about {needed:,} MB, and start again."
            ) from None
    if format_of(db) > FORMAT:
        raise StoreError("The data folder was written by a newer Wordsearch. Upgrade to open it.")


def _explained(error: sqlite3.DatabaseError) -> StoreError:
    """Return the error with its cause, and what to do about it."""
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:  # the higher bits only give detail
        case sqlite3.SQLITE_FULL:
            return DiskFullError("The server's disk is full. Delete some puzzles, or free other space on it.")
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return StoreLockedError(_LOCKED)
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return StoreError(f"The puzzle store's file is damaged: {error}. Restore it from a backup.")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return StoreError(f"The data folder cannot be used: {error}. Check its permissions.")
    return StoreError(f"The data folder cannot be used: {error}.")


def _keys(db: sqlite3.Connection, query: str, *values: object) -> list[str]:
    return [key for (key,) in db.execute(query, values)]


def _count(db: sqlite3.Connection, key: str) -> int:
    return int(db.execute("SELECT count(*) FROM contents WHERE version = ?", (key,)).fetchone()[0])


def _fill(db: sqlite3.Connection, key: str, record_ids: Mapping[int, str]) -> None:
    """Give the version these records, at the numbers where it has none yet."""
    db.executemany("INSERT OR IGNORE INTO contents VALUES (?, ?, ?)", [(key, *item) for item in record_ids.items()])


def _new_version(db: sqlite3.Connection, parent: str | None, maker: str | None, hidden: bool | None = None) -> str:
    """Add a version that has no contents yet. Unless it is told otherwise, it hides its answers if its parent does."""
    query = "SELECT family, hidden FROM versions WHERE id = ?"
    inherited = db.execute(query, (parent,)).fetchone() if parent else (new_key(), False)
    if inherited is None:
        raise ParentDeletedError
    key, (family, was_hidden) = new_key(), inherited
    row = (key, time.time(), family, maker, was_hidden if hidden is None else hidden)
    db.execute("INSERT INTO versions (id, created, family, maker, hidden) VALUES (?, ?, ?, ?, ?)", row)
    return key
