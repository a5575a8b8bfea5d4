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


class Seat(NamedTuple):
    """One browser at one family of versions."""

    family: str
    player: str


class Played(NamedTuple):
    """What the moves on one puzzle come to."""

    marks: dict[str, list[str]]  # each word's entries, the latest last
    can_undo: bool  # the last move cleared some
    moves: int


class Games:
    def __init__(self, store: Store) -> None:
        self._store = store

    def key(self, seat: Seat) -> str:
        """Return what another browser needs to join this game. It gives none of the player's other rights."""
        with self._store.transaction() as db:
            return _game_at(db, seat)

    def played(self, seat: Seat, puzzle: str) -> Played:
        with self._store.transaction() as db:
            return _played(db, (seat.family, _game_at(db, seat), puzzle))

    def all_played(self, seat: Seat) -> dict[str, Played]:
        with self._store.transaction() as db:
            return _all_played(db, seat.family, _game_at(db, seat))

    def add(self, seat: Seat, puzzle: str, move: str, entries: Mapping[str, str]) -> None:
        """Keep the move with this id. A game that has grown too long can only be started again, and then for good."""
        if not entries:
            return
        with self._store.writing() as db:
            _check_family(db, seat)
            where = (seat.family, _game_at(db, seat), puzzle)
            (count,) = db.execute(f"SELECT count(*) FROM {_OF_PUZZLE}", where).fetchone()
            if CLEARED not in entries.values():
                advice = "Choose Start again to play on."
                limits.MOVES.check(count + len(entries), "this game would have", advice)
            elif count >= limits.MOVES.most:
                db.execute(f"DELETE FROM {_OF_PUZZLE}", where)
            self._insert(db, where, move, entries)

    def join(self, seat: Seat, game: str) -> None:
        """Have this browser play that game from now on. It brings along the marks that the game lacks."""
        with self._store.writing() as db:
            _check_family(db, seat)
            for puzzle, own in _all_played(db, seat.family, _game_at(db, seat)).items():
                theirs = _played(db, (seat.family, game, puzzle)).marks
                best = {word: strongest(entries) for word, entries in own.marks.items()}
                new = {word: entry for word, entry in best.items() if adds_to(theirs.get(word, []), entry)}
                self._insert(db, (seat.family, game, puzzle), new_key(), new)
            self._store.check_room(db, len(game))
            db.execute("INSERT OR REPLACE INTO joined VALUES (?, ?, ?)", (*seat, game))

    def _insert(self, db: sqlite3.Connection, where: tuple[str, ...], move: str, entries: Mapping[str, str]) -> None:
        self._store.check_room(db, sum(len(word) + len(entry) for word, entry in entries.items()))
        rows = [(*where, move, word, entry) for word, entry in entries.items()]
        db.executemany("INSERT OR IGNORE INTO moves VALUES (?, ?, ?, ?, ?, ?)", rows)


def strongest(entries: list[str]) -> str:
    """Return the entry that stands for a word: its latest line, or else its tick, or else its hint."""
    return max(reversed(entries), key=_strength)


def adds_to(entries: list[str], entry: str) -> bool:
    return _strength(entry) > max(map(_strength, entries), default=0)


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


def _played(db: sqlite3.Connection, where: tuple[str, ...]) -> Played:
    moves = db.execute(f"SELECT word, entry FROM {_OF_PUZZLE} ORDER BY rowid", where).fetchall()
    marks, cleared = _replayed(moves)
    return Played(marks, bool(cleared) and moves[-1][1] == CLEARED, len(moves))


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
