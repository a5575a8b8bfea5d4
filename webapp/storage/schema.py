"""The store's tables, as the steps that lead from each format to the next. A released step never changes."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator

from webapp.storage.old_records import as_format_3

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
# A server of format 1 that ran on after an upgrade added to `puzzles` alone, and deleted from it alone.
_STRAYS = "puzzles WHERE id NOT IN (SELECT puzzle FROM contents)"
_STRAYS_SETTLED = (
    f"INSERT INTO versions SELECT id, created, lower(hex(randomblob(16))), NULL FROM {_STRAYS}",
    f"INSERT INTO contents SELECT id, 1, id FROM {_STRAYS}",
    """DELETE FROM versions WHERE id IN (
        SELECT version FROM contents WHERE number = 1 AND puzzle NOT IN (SELECT id FROM puzzles)
    )""",
)
# The table is made anew, because SQLite can drop a column only since 3.35.
_PROGRESS_WITHOUT_TIME = (
    "CREATE TABLE kept AS SELECT family, done, total, problem FROM progress",
    "DROP TABLE progress",
    "CREATE TABLE progress (family TEXT PRIMARY KEY, done INTEGER NOT NULL, total INTEGER NOT NULL, problem TEXT)",
    "INSERT INTO progress SELECT * FROM kept",
    "DROP TABLE kept",
)
_GAMES = (
    "ALTER TABLE versions ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE versions ADD COLUMN copy_of TEXT",
    """CREATE TABLE moves (
        family TEXT NOT NULL, game TEXT NOT NULL, puzzle TEXT NOT NULL, id TEXT NOT NULL, word TEXT NOT NULL,
        entry TEXT NOT NULL, player TEXT NOT NULL, UNIQUE (family, game, puzzle, id, word)
    )""",
    """CREATE TABLE joined (
        family TEXT NOT NULL, player TEXT NOT NULL, game TEXT NOT NULL, PRIMARY KEY (family, player)
    )""",
    """CREATE TRIGGER family_deleted AFTER DELETE ON versions
    WHEN NOT EXISTS (SELECT 1 FROM versions WHERE family = old.family) BEGIN
        DELETE FROM moves WHERE family = old.family;
        DELETE FROM joined WHERE family = old.family;
    END""",
)
_REWRITE = "UPDATE puzzles SET record = ? WHERE rowid = ?"


def _records(db: sqlite3.Connection) -> Iterator[tuple[int, bytes]]:
    """Yield one at a time, which bounds the memory. They are changed in place, because history goes by their rowids."""
    following = "SELECT rowid, CAST(record AS BLOB) FROM puzzles WHERE rowid > ? ORDER BY rowid LIMIT 1"
    rowid = 0
    while row := db.execute(following, (rowid,)).fetchone():
        rowid, data = row
        yield rowid, data


def _convert_records(db: sqlite3.Connection) -> None:
    for rowid, old in _records(db):
        if new := as_format_3(old):
            db.execute(_REWRITE, (new, rowid))


def _hide_versions(db: sqlite3.Connection) -> None:
    """Hide each version of which any record has `hints`. The records lose that key, and gain `respelt`."""
    holders = "SELECT version FROM contents JOIN puzzles ON puzzle = puzzles.id WHERE puzzles.rowid = ?"
    for rowid, old in _records(db):
        try:
            document = json.loads(zlib.decompress(old))
            was_hidden = document.pop("hints")
        except (zlib.error, ValueError, LookupError, TypeError, AttributeError):  # it is damaged, or was never read
            continue
        text = json.dumps(document | {"respelt": []}, ensure_ascii=False)
        db.execute(_REWRITE, (zlib.compress(text.encode(), 1), rowid))
        if was_hidden:
            db.execute(f"UPDATE versions SET hidden = 1 WHERE id IN ({holders})", (rowid,))


_Step = tuple[str | Callable[[sqlite3.Connection], None], ...]
_STEPS: tuple[_Step, ...] = (
    _RECORDS_AND_PICTURES,
    _VERSIONS,
    (*_STRAYS_SETTLED, *_PROGRESS_WITHOUT_TIME, _convert_records),
    (*_GAMES, _hide_versions),
)
FORMAT = len(_STEPS)


def format_of(db: sqlite3.Connection) -> int:
    """Return the store's format, which is 0 for an empty file."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Take the steps that the store lacks, in one transaction. If that is cut short, the store is as it was."""
    if not format_of(db):
        db.execute("PRAGMA auto_vacuum = FULL")  # possible only before the first table
    with db:
        db.execute("BEGIN IMMEDIATE")
        found = format_of(db)  # another process may have come first
        for reached, step in enumerate(_STEPS[found:], found + 1):
            for action in step:
                if isinstance(action, str):
                    db.execute(action)
                else:
                    action(db)
            db.execute(f"PRAGMA user_version = {reached}")


def megabytes_to_migrate(db: sqlite3.Connection) -> int:
    """Return the free space that is enough. The journal holds the old records, and the new ones are a little larger."""
    query = "SELECT total(length(record)), count(*) FROM puzzles"
    size, count = db.execute(query).fetchone() if format_of(db) else (0, 0)
    return int(2 * size + 1024 * count) // 2**20 + 1
