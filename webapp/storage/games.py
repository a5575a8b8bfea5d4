"""Keeps games, each as the list of its moves. A move only adds to that list, so tabs and devices cannot disagree.

A move has an id from its sender, and is kept once however often it is sent.
"""

import hashlib
import sqlite3
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from solver import limits
from webapp.storage.store import ParentDeletedError, Store, new_key

# What a move enters for its word, if that is not the word's line.
HINTED, TICKED, UNTICKED = "h", "t", "untick"
# And what it enters for no word.
CLEARED, UNDONE = "again", "undo"
_OF_PUZZLE = "moves WHERE family = ? AND game = ? AND puzzle = ?"
_ADD = "INSERT OR IGNORE INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)"
_JOIN = "INSERT OR REPLACE INTO joined VALUES (?, ?, ?)"
_Where = tuple[str, str, str]  # a family, a game and a puzzle


class Seat(NamedTuple):
    """One browser at one family of versions."""

    family: str
    player: str


class Played(NamedTuple):
    """What the moves on one puzzle come to."""

    marks: dict[str, list[str]]  # each word's entries, the latest last
    can_undo: bool  # some were cleared
    latest: int  # grows with each move


class Games:
    def __init__(self, store: Store) -> None:
        self._store = store

    def key(self, seat: Seat) -> str:
        """Open the game to another browser, and return what that needs to join. It gives no other right."""
        with self._store.writing() as db:
            _check_family(db, seat)
            game = _game_at(db, seat)
            db.execute(_JOIN, (*seat, game))
        return game

    def played(self, seat: Seat, puzzle: str) -> Played:
        with self._store.transaction() as db:
            return _played(db, (seat.family, _game_at(db, seat), puzzle))

    def all_played(self, seat: Seat) -> dict[str, Played]:
        with self._store.transaction() as db:
            return _all_played(db, seat.family, _game_at(db, seat))

    def add(self, seat: Seat, puzzle: str, move: str, entries: Mapping[str, str], seen: int) -> None:
        """Keep the move with this id. It takes away nothing that another device has marked since the move `seen`."""
        if not entries:
            return
        with self._store.writing() as db:
            _check_family(db, seat)
            where = (seat.family, _game_at(db, seat), puzzle)
            unseen = _played(db, where, "rowid > ? AND player != ?", seen, seat.player).marks
            kept = {word: entry for word, entry in entries.items() if entry != UNTICKED or word not in unseen}
            self._insert(db, where, seat.player, move, kept)
            if CLEARED in entries.values():
                self._insert(db, where, "", move, _strongest_of(unseen))

    def join(self, seat: Seat, game: str) -> bool:
        """Have this browser, and those in its own game, play that one if there is such. Their marks come along."""
        with self._store.writing() as db:
            if not db.execute("SELECT 1 FROM joined WHERE family = ? AND game = ?", (seat.family, game)).fetchone():
                return False
            old = _game_at(db, seat)
            for puzzle, own in _all_played(db, seat.family, old).items():
                where = (seat.family, game, puzzle)
                theirs, best = _played(db, where).marks, _strongest_of(own.marks)
                new = {word: entry for word, entry in best.items() if adds_to(theirs.get(word, []), entry)}
                self._insert(db, where, seat.player, new_key(), new)
            db.execute("UPDATE joined SET game = ? WHERE family = ? AND game = ?", (game, seat.family, old))
            db.execute(_JOIN, (*seat, game))
        return True

    def _insert(
        self, db: sqlite3.Connection, where: _Where, player: str, move: str, entries: Mapping[str, str]
    ) -> None:
        """Add a move. A list of moves that has grown long is replaced by the marks that it comes to."""
        self._store.check_room(db, sum(len(word) + len(entry) for word, entry in entries.items()))
        db.executemany(_ADD, [(*where, move, word, entry, player) for word, entry in entries.items()])
        marks = _played(db, where).marks
        limits.MARKS.check(len(marks), "this game would have")
        if db.execute(f"SELECT count(*) FROM {_OF_PUZZLE}", where).fetchone()[0] > 2 * limits.MARKS.most:
            db.execute(f"DELETE FROM {_OF_PUZZLE}", where)
            db.executemany(_ADD, [(*where, move, *mark, player) for mark in _strongest_of(marks).items()])


def strongest(entries: list[str]) -> str:
    """Return the entry that stands for a word: its latest line, or else its tick, or else its hint."""
    return max(reversed(entries), key=_strength)


def adds_to(entries: list[str], entry: str) -> bool:
    return _strength(entry) > max(map(_strength, entries), default=0)


def _strongest_of(marks: Mapping[str, list[str]]) -> dict[str, str]:
    return {word: strongest(entries) for word, entries in marks.items()}


def _strength(entry: str) -> int:
    return {HINTED: 1, TICKED: 2}.get(entry, 3)


def _game_at(db: sqlite3.Connection, seat: Seat) -> str:
    joined = db.execute("SELECT game FROM joined WHERE family = ? AND player = ?", seat).fetchone()
    return str(joined[0]) if joined else hashlib.sha256(" ".join(seat).encode()).hexdigest()[:32]


def _check_family(db: sqlite3.Connection, seat: Seat) -> None:
    """Nothing would ever delete a game that came after its puzzle had gone."""
    if not db.execute("SELECT 1 FROM versions WHERE family = ?", (seat.family,)).fetchone():
        raise ParentDeletedError


def _all_played(db: sqlite3.Connection, family: str, game: str) -> dict[str, Played]:
    puzzles = db.execute("SELECT DISTINCT puzzle FROM moves WHERE family = ? AND game = ?", (family, game)).fetchall()
    return {puzzle: _played(db, (family, game, puzzle)) for (puzzle,) in puzzles}


def _played(db: sqlite3.Connection, where: _Where, condition: str = "1", *values: object) -> Played:
    query = f"SELECT rowid, word, entry FROM {_OF_PUZZLE} AND {condition} ORDER BY rowid"
    rows = db.execute(query, (*where, *values)).fetchall()
    marks, cleared = _replayed(row[1:] for row in rows)
    return Played(marks, bool(cleared), rows[-1][0] if rows else 0)


def _replayed(moves: Iterable[tuple[str, str]]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Return the marks after these moves, and those that an undoing would bring back."""
    marks: dict[str, list[str]] = {}
    cleared: dict[str, list[str]] = {}
    for word, entry in moves:
        if entry == CLEARED:
            marks, cleared = {}, marks or cleared
        elif entry == UNDONE:
            marks, cleared = {each: cleared.get(each, []) + marks.get(each, []) for each in cleared | marks}, {}
        elif entry == UNTICKED:
            marks.pop(word, None)
        else:
            marks.setdefault(word, []).append(entry)
    return marks, cleared
