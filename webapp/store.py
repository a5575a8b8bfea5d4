"""Keeps records and pictures in one SQLite file, which several processes may share."""

import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from webapp.record import Record

VERSION = 1
DEFAULT_MEGABYTES = 1024
_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS puzzles (id TEXT PRIMARY KEY, created REAL NOT NULL, picture TEXT, record BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS pictures (id TEXT, page INTEGER, jpeg BLOB NOT NULL, PRIMARY KEY (id, page));
CREATE INDEX IF NOT EXISTS puzzles_by_picture ON puzzles (picture);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class StoreError(Exception):
    """The data folder cannot be used. Nothing already stored is harmed."""


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Store:
    def __init__(self, folder: Path, megabytes: int = DEFAULT_MEGABYTES, keep_days: float | None = None) -> None:
        self.path, self._megabytes, self._keep_days = folder / "puzzles.sqlite3", megabytes, keep_days
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"The data folder cannot be made: {error.strerror}.") from None
        with self._connect() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise StoreError("The data folder was written by a newer Wordsearch. Upgrade to open it.")
            if not version:
                db.executescript(_SCHEMA)

    def add(self, record: Record, pages: Sequence[bytes] = ()) -> str:
        """Store the record, with the pages of its picture if that is new, and return its key."""
        key, data = new_key(), record.encode()
        with self._connect() as db:
            db.execute("BEGIN IMMEDIATE")
            (used,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
            if used + len(data) + sum(map(len, pages)) > self._megabytes * 2**20:
                raise StoreError(
                    f"The puzzle store is full: its limit is {self._megabytes:,} MB. "
                    "Delete some puzzles, or start the server with a larger --store-mb."
                )
            db.execute("INSERT INTO puzzles VALUES (?, ?, ?, ?)", (key, time.time(), record.picture, data))
            numbered = [(record.picture, number, jpeg) for number, jpeg in enumerate(pages, 1)]
            db.executemany("INSERT INTO pictures VALUES (?, ?, ?)", numbered)
        return key

    def has(self, key: str) -> bool:
        with self._connect() as db:
            return db.execute("SELECT 1 FROM puzzles WHERE id = ?", (key,)).fetchone() is not None

    def record(self, key: str) -> bytes | None:
        return self._blob("SELECT record FROM puzzles WHERE id = ?", key)

    def picture(self, key: str, page: int) -> bytes | None:
        """Return a page of this puzzle's picture."""
        query = "SELECT jpeg FROM puzzles JOIN pictures ON picture = pictures.id WHERE puzzles.id = ? AND page = ?"
        return self._blob(query, key, page)

    def delete(self, key: str) -> None:
        self._delete("id = ?", key)

    def clear_old(self) -> None:
        if self._keep_days is not None:
            self._delete("created < ?", time.time() - self._keep_days * 24 * 3600)

    def _delete(self, condition: str, value: object) -> None:
        with self._connect() as db:
            db.execute("PRAGMA secure_delete = ON")
            db.execute(f"DELETE FROM puzzles WHERE {condition}", (value,))
            db.execute("DELETE FROM pictures WHERE NOT EXISTS (SELECT 1 FROM puzzles WHERE picture = pictures.id)")

    def _blob(self, query: str, *values: object) -> bytes | None:
        with self._connect() as db:
            row = db.execute(query, values).fetchone()
        return bytes(row[0]) if row else None

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection whose changes are kept together or not at all."""
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
                yield db
        except sqlite3.DatabaseError as error:
            raise StoreError(
                f"The data folder cannot be used: {error}. Check its free space and permissions."
            ) from None
