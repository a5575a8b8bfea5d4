"""Compares a version with the others that one maker has made of its family.

Back and a second tab both lead to an older version. What is changed or printed there keeps the maker's later
corrections of the other puzzles. It does not keep a later change to the whole book, because Back is how that is undone.
"""

import sqlite3
from typing import NamedTuple

WHOLE_BOOK = "book:"  # starts the id of a record that a change to the whole book made; no random id has a colon
# Rowids give the order of making, even when the clock is coarse or is set back.
# A copy that only hides the answers is no change, and has no place in this.
RELATIVES = """versions this JOIN versions other
    ON this.id = ? AND other.family = this.family AND other.maker = ? AND other.copy_of IS NULL"""
# The relatives' records that were made after the one which this version has at the same number.
_NEWER_RECORDS = f"""{RELATIVES}
    JOIN contents theirs ON theirs.version = other.id
    JOIN contents ours ON ours.version = this.id AND ours.number = theirs.number
    JOIN puzzles newer ON newer.id = theirs.puzzle
    JOIN puzzles older ON older.id = ours.puzzle AND older.rowid < newer.rowid"""
_IS_LATER = "other.rowid > this.rowid"
_IS_OF_WHOLE_BOOK = f"newer.id GLOB '{WHOLE_BOOK}*'"


class History(NamedTuple):
    """What one maker's other versions have that this one lacks."""

    newest: str | None  # their last version, if it is later than this one
    corrected: tuple[int, ...]  # the numbers of the puzzles that they have corrected since
    has_book_change: bool  # the newest has a change to the whole book
    undone: str | None  # the version just before this one, if this one leaves out its change to the whole book


def history_of(db: sqlite3.Connection, key: str, maker: str | None) -> History:
    newest = _last_relative(db, key, maker, _IS_LATER)
    previous = _last_relative(db, key, maker, "other.rowid < this.rowid")
    return History(
        newest=newest,
        corrected=tuple(later_corrections(db, key, maker)),
        has_book_change=_has_book_change(db, key, maker, newest),
        undone=previous if _has_book_change(db, key, maker, previous) else None,
    )


def later_corrections(db: sqlite3.Connection, key: str, maker: str | None) -> dict[int, str]:
    """Return the id of the maker's last record of each puzzle that they have corrected since this version."""
    query = f"""SELECT theirs.number, newer.id FROM {_NEWER_RECORDS}
        WHERE {_IS_LATER} AND NOT {_IS_OF_WHOLE_BOOK} ORDER BY theirs.number, newer.rowid"""
    return dict(db.execute(query, (key, maker)))


def starting_point(db: sqlite3.Connection, key: str, maker: str | None) -> dict[int, str]:
    """Return the ids of the records, by number, on which this maker's change to this version is built."""
    shown = db.execute("SELECT number, puzzle FROM contents WHERE version = ? ORDER BY number", (key,))
    return dict(shown) | later_corrections(db, key, maker)


def _last_relative(db: sqlite3.Connection, key: str, maker: str | None, condition: str) -> str | None:
    query = f"SELECT other.id FROM {RELATIVES} WHERE {condition} ORDER BY other.rowid DESC LIMIT 1"
    row = db.execute(query, (key, maker)).fetchone()
    return str(row[0]) if row else None


def _has_book_change(db: sqlite3.Connection, key: str, maker: str | None, relative: str | None) -> bool:
    query = f"SELECT 1 FROM {_NEWER_RECORDS} WHERE other.id = ? AND {_IS_OF_WHOLE_BOOK}"
    return db.execute(query, (key, maker, relative)).fetchone() is not None
