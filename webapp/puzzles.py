"""Puzzles by key: the store, with a cache of solutions in front of it."""

from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock
from typing import NoReturn

from flask import abort, current_app

from webapp.record import Record
from webapp.solved import Solved
from webapp.store import ParentDeletedError, Store
from webapp.workload import BIG_BYTES, claim_slot, solve_fairly

CACHE_BYTES = 256 * 2**20


class Puzzles:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._cache: OrderedDict[str, Solved] = OrderedDict()
        self._cached_bytes = 0
        self._lock = Lock()

    def add(self, record: Record, pages: Sequence[bytes], parent: str | None, maker: str) -> str:
        """Solve and store the record, and return its key. One that cannot be solved is not stored."""
        solved = Solved(record, solve_fairly(record.puzzle, record.options))
        try:
            key = self.store.add(record, pages, parent=parent, maker=maker)
        except ParentDeletedError:
            gone()
        self._remember(key, solved)
        return key

    def get(self, key: str) -> Solved:
        """Return the solved puzzle, or answer 404."""
        solved = self._cache.get(key)
        if not (solved and self.store.has(key)):  # another process may have deleted it
            self._forget(key)
            solved = self._solve_stored(key)
        self._remember(key, solved)
        return solved

    def delete(self, key: str, earlier_by: str | None) -> int:
        """Delete this version and that maker's earlier ones, and return how many went."""
        keys = self.store.delete(key, earlier_by)
        for deleted in keys:
            self._forget(deleted)
        return len(keys)

    def _solve_stored(self, key: str) -> Solved:
        data = self.store.record(key)
        if data is None:
            gone()
        if len(data) > BIG_BYTES:
            claim_slot()
        record = Record.decode(data)
        return Solved(record, solve_fairly(record.puzzle, record.options))

    def _remember(self, key: str, solved: Solved) -> None:
        """Keep this solution, and drop the least recently used ones until the rest fit."""
        with self._lock:
            replaced = self._cache.get(key)
            self._cache[key] = solved
            self._cache.move_to_end(key)
            self._cached_bytes += solved.size - (replaced.size if replaced else 0)
            while self._cached_bytes > CACHE_BYTES and len(self._cache) > 1:
                self._cached_bytes -= self._cache.popitem(last=False)[1].size

    def _forget(self, key: str) -> None:
        with self._lock:
            if solved := self._cache.pop(key, None):
                self._cached_bytes -= solved.size


def gone() -> NoReturn:
    abort(404, "There is no puzzle at this address. It may have been deleted.")


def puzzles() -> Puzzles:
    current: Puzzles = current_app.extensions["puzzles"]
    return current
