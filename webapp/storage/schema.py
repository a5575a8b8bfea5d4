"""The store's tables, as the steps that lead from each format to the next. A released step never changes."""

import re
import sqlite3

_RECORDS_AND_PICTURES = (
    "CREATE TABLE puzzles (id TEXT PRIMARY KEY, created REAL NOT NULL, picture TEXT, record BLOB NOT NULL)",
    "CREATE TABLE pictures (id TEXT, page INTEGER, jpeg BLOB NOT NULL, PRIMARY KEY (id, page))",
    "CREATE INDEX puzzles_by_picture ON puzzles (picture)",
)
_VERSIONS = (
    "CREATE TABLE versions (id TEXT PRIMARY KEY, created REAL NOT NULL, family TEXT NOT NULL, maker TEXT)",
    """CREATE TABLE contents (
        version TEXT NOT NULL, number INTEGER NOT NULL, puzzle TEXT NOT NULL, PRIMARY KEY (version, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE progress (
        family TEXT PRIMARY KEY, done INTEGER NOT NULL, total INTEGER NOT NULL, updated REAL NOT NULL, problem TEXT
    )""",
    "CREATE INDEX versions_by_family ON versions (family)",
    "CREATE INDEX contents_by_puzzle ON contents (puzzle)",
    "INSERT INTO versions SELECT id, created, lower(hex(randomblob(16))), NULL FROM puzzles",
    "INSERT INTO contents SELECT id, 1, id FROM puzzles",
    # Deleting a version takes along whatever nothing else refers to.
    """CREATE TRIGGER version_deleted AFTER DELETE ON versions BEGIN
        DELETE FROM contents WHERE version = old.id;
        DELETE FROM progress WHERE family = old.family
            AND NOT EXISTS (SELECT 1 FROM versions WHERE family = old.family);
    END""",
    """CREATE TRIGGER content_deleted AFTER DELETE ON contents BEGIN
        DELETE FROM puzzles WHERE id = old.puzzle AND NOT EXISTS (SELECT 1 FROM contents WHERE puzzle = old.puzzle);
    END""",
    """CREATE TRIGGER puzzle_deleted AFTER DELETE ON puzzles BEGIN
        DELETE FROM pictures WHERE id = old.picture AND NOT EXISTS (SELECT 1 FROM puzzles WHERE picture = old.picture);
    END""",
)
_STEPS = (_RECORDS_AND_PICTURES, _VERSIONS)
FORMAT = len(_STEPS)


def migrate(db: sqlite3.Connection) -> int:
    """Bring an older store up to date, in a transaction that the caller ends. Return the format that it has then."""
    if not _format(db):
        db.execute("PRAGMA auto_vacuum = FULL")  # possible only before the first table
    if _format(db) < FORMAT:
        db.execute("BEGIN IMMEDIATE")
        found = _format(db)  # another process may have come first
        for reached, statements in enumerate(_STEPS[found:], found + 1):
            for statement in statements:
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {reached}")
    return _format(db)


def emulate_steps(db: sqlite3.Connection) -> None:
    """Take the steps that the store lacks in this connection's memory, so that it can be read and deleted from."""
    for statements in _STEPS[_format(db) :]:
        for statement in statements:
            db.execute(re.sub("^CREATE (?=TABLE|TRIGGER)", "CREATE TEMP ", statement))


def _format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
