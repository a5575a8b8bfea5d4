"""Looks into a store, and makes the stores of earlier releases."""

import sqlite3
import zlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from solver import Options, read_puzzle
from tests.helpers import ROOT
from webapp.storage.record import Record

CAT = "1 3\nCAT\ncat"
STORES = ROOT / "tests/data/stores"


def restore(name, folder):
    """Put the store of this dump into the folder."""
    with closing(sqlite3.connect(folder / "puzzles.sqlite3")) as db:
        db.create_function("compress", 1, lambda text: zlib.compress(text.encode()))
        db.executescript("PRAGMA synchronous = OFF;" + (STORES / f"{name}.sql").read_text("utf-8"))


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / "puzzles.sqlite3")) as db, db:
        return db.execute(statement, values).fetchall()


def row_counts(folder):
    tables = ("versions", "contents", "puzzles", "pictures", "progress")
    return [sql(folder, f"SELECT count(*) FROM {table}")[0][0] for table in tables]


def titled(title):
    return Record(replace(read_puzzle(CAT), title=title), Options())


def fill_disk(monkeypatch, folder):
    """Make every statement fail that needs a journal file, as it does on a full disk."""
    connect, journal = sqlite3.connect, Path(folder, "puzzles.sqlite3-journal")

    class OnFullDisk(sqlite3.Connection):
        def execute(self, *args):
            cursor = super().execute(*args)
            if journal.exists():
                error = sqlite3.OperationalError("database or disk is full")
                error.sqlite_errorcode = sqlite3.SQLITE_FULL
                raise error
            return cursor

    monkeypatch.setattr(sqlite3, "connect", lambda *args, **kwargs: connect(*args, **kwargs, factory=OnFullDisk))
