"""Puzzles by key: the store, with a cache of solutions in front of it."""

import re
from collections.abc import Mapping, Sequence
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

    def add(self, records: Sequence[Record], pictures: Mapping[int, bytes], shown: int, maker: str) -> str:
        """Store an upload's records, and return the key of number `shown`. If that cannot be solved, store none."""
        solved = workload.solved(records[shown - 1])
        return self._kept(key_of(self.store.add(records, pictures, maker=maker), shown), solved)

    def change(self, key: str, record: Record, maker: str) -> str:
        """Store a new version in which the puzzle at this key is that record, and return its key there."""
        solved, (parent, number) = workload.solved(record), split_key(key)
        try:
            return self._kept(
                key_of(self.store.add([record], parent=parent, maker=maker, number=number), number), solved
            )
        except ParentDeletedError:
            gone()

    def get(self, key: str) -> Solved:
        """Return the solved puzzle, or answer 404."""
        if not self.store.has(version := split_key(key)[0]):  # another process may have deleted it
            self._forget([version])
            gone()
        with nullcontext() if key in self._cache else workload.LINES["pages"].place():
            return self._solved(key)

    def record(self, key: str) -> Record:
        """Return the puzzle without solving it, or answer 404."""
        if (data := self.store.record(*split_key(key))) is None:
            gone()
        return workload.run(partial(Record.decode, data), len(data))

    def picture(self, key: str, page: int) -> bytes | None:
        version, number = split_key(key)
        return self.store.picture(version, page, number)

    def delete(self, key: str, earlier_by: str | None) -> int:
        """Delete this version and that maker's earlier ones, and return how many went."""
        keys = self.store.delete(split_key(key)[0], earlier_by)
        self._forget(keys)
        return len(keys)

    def _kept(self, key: str, solved: Solved) -> str:
        with self._lock:
            self._cache[key] = solved
        return key

    def _forget(self, versions: list[str]) -> None:
        with self._lock:
            for key in [key for key in self._cache if split_key(key)[0] in versions]:
                del self._cache[key]


def key_of(version: str, number: int) -> str:
    """Return the key of a version's puzzle. The first has the version's own, and the third ends in `~3`."""
    return version if number == 1 else f"{version}~{number}"


def split_key(key: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.+)~([1-9][0-9]{0,5})", key)
    return (match[1], int(match[2])) if match else (key, 1)


def gone() -> NoReturn:
    abort(404, "There is no puzzle at this address. It may have been deleted.")


def puzzles() -> Puzzles:
    current: Puzzles = current_app.extensions["puzzles"]
    return current
