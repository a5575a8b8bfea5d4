"""Puzzles by key: the store, with a cache of solutions in front of it."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from threading import Condition
from typing import NoReturn

from cachetools import LRUCache, cached
from flask import abort, current_app

from webapp import workload
from webapp.record import Record
from webapp.solved import Solved
from webapp.store import ParentDeletedError, Store

CACHE_BYTES = 256 * 2**20


class Puzzles:
    def __init__(self, store: Store) -> None:
        self.store = store
        # A solution larger than the whole cache is still kept, alone.
        self._cache: LRUCache[str, Solved] = LRUCache(CACHE_BYTES, lambda solved: min(solved.size, CACHE_BYTES))
        self._lock = Condition()
        # With a condition, requests for a solution that is being made wait for it.
        self._solved = cached(self._cache, key=str, condition=self._lock)(lambda key: workload.solved(self.record(key)))

    def add(self, record: Record, pages: Sequence[bytes], parent: str | None, maker: str) -> str:
        """Solve and store the record, and return its key. One that cannot be solved is not stored."""
        solved = workload.solved(record)
        try:
            key = self.store.add(record, pages, parent=parent, maker=maker)
        except ParentDeletedError:
            gone()
        with self._lock:
            self._cache[key] = solved
        return key

    def get(self, key: str) -> Solved:
        """Return the solved puzzle, or answer 404."""
        if not self.store.has(key):  # another process may have deleted it
            self._forget([key])
            gone()
        with nullcontext() if key in self._cache else workload.LINES["pages"].place():
            return self._solved(key)

    def record(self, key: str) -> Record:
        """Return the puzzle without solving it, or answer 404."""
        if (data := self.store.record(key)) is None:
            gone()
        return workload.run(partial(Record.decode, data), len(data))

    def delete(self, key: str, earlier_by: str | None) -> int:
        """Delete this version and that maker's earlier ones, and return how many went."""
        keys = self.store.delete(key, earlier_by)
        self._forget(keys)
        return len(keys)

    def _forget(self, keys: list[str]) -> None:
        with self._lock:
            for key in keys:
                self._cache.pop(key, None)


def gone() -> NoReturn:
    abort(404, "There is no puzzle at this address. It may have been deleted.")


def puzzles() -> Puzzles:
    current: Puzzles = current_app.extensions["puzzles"]
    return current
