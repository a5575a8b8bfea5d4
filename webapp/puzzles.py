"""Puzzles by key: the store, with caches of what workers made of them in front of it."""

import pickle
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from threading import Condition
from typing import Any, NoReturn, TypeVar

from cachetools import LRUCache, cached
from flask import abort, current_app

from solver import Hit, PuzzleError, limits
from solver.dictionary.spacing import words_of_message
from solver.errors import WorkerLost
from webapp.book.summary import Summary, summarise
from webapp.result.check import Check, check, misspellings
from webapp.result.sizes import bytes_of, size_of
from webapp.result.solved import Misses, Solved, find_misses, solve_for_page
from webapp.serving import log
from webapp.serving.workload import Workload
from webapp.storage.record import DamagedRecordError, Record, UnreadRecord, file_name_in
from webapp.storage.store import Store

T = TypeVar("T")
CACHE_BYTES = 256 * 2**20
REPORT_BYTES = 2**23  # as pickles; in memory they take several times as much
GONE = "There is no puzzle at this address. It may have been deleted."
_SUMMARY = "summary"


class Puzzles:
    def __init__(self, store: Store, workload: Workload) -> None:
        self.store, self._workload = store, workload
        # A solution larger than the whole cache is still kept, alone.
        self._solutions = LRUCache[str, Solved](CACHE_BYTES, lambda one: min(bytes_of(one.solution), CACHE_BYTES))
        # Checks, summaries and near misses, by a puzzle's key or a record's id, and a name.
        self._reports = LRUCache[tuple[str, str], Any](REPORT_BYTES, lambda report: len(pickle.dumps(report)))
        self._lock = Condition()
        # With a condition, requests for what is being made wait for it.
        self._solved = cached(self._solutions, key=_first, condition=self._lock)(self._solve_stored)
        self._reported = cached(self._reports, key=_first, condition=self._lock)(self._make_report)

    def add(
        self,
        records: Sequence[Record | UnreadRecord],
        pictures: Mapping[int, bytes],
        shown: int,
        maker: str,
        hidden: bool = False,
    ) -> str:
        """Store an upload's records, and return the key of number `shown`. If that cannot be solved, store none."""
        record = records[shown - 1]
        solved = self.solve(record) if isinstance(record, Record) else None
        key = key_of(self.store.add(records, pictures, maker=maker, hidden=hidden), shown)
        return self._kept(key, solved) if solved else key

    def change(self, key: str, record: Record, maker: str, hidden: bool | None = None) -> str:
        """Store a new version in which the puzzle at this key is that record, and return its key there."""
        solved, (parent, number) = self.solve(record), split_key(key)
        version = self.store.add([record], parent=parent, maker=maker, number=number, hidden=hidden)
        return self._kept(key_of(version, number), solved)

    def get(self, key: str) -> Solved:
        """Return the solved puzzle, or answer 404."""
        version, _ = split_key(key)
        if not self.store.has(version):  # another process may have deleted it
            self._forget([version])
            gone()
        with nullcontext() if key in self._solutions else self._workload.page_place():
            solved: Solved = self._solved(key)
        return solved

    def solve(self, record: Record) -> Solved:
        """Return the record solved, without keeping that."""
        return self._workload.run(partial(solve_for_page, record), size_of(record.puzzle))

    def record(self, key: str) -> Record:
        """Return the puzzle without solving it, or answer 404."""
        data = self._data_at(key)
        return self._workload.run(partial(Record.decode, data), len(data))

    def file_name(self, key: str) -> str:
        data = self._data_at(key)
        return self._workload.run(partial(file_name_in, data), len(data))

    def check(self, key: str, record: Record) -> Check:
        report = self._report(key, "check", partial(check, record), size_of(record.puzzle))
        return Check(problem=report) if isinstance(report, str) else report

    def meant_by(self, key: str, record: Record, word: str) -> Hit | None:
        """Return where the grid has the real word that this missing one misspells, if it does."""
        report = self._report(key, "misspellings", partial(misspellings, record), size_of(record.puzzle))
        return None if isinstance(report, str) else report.get(word)

    def spaced(self, key: str, letters: str, language: str) -> str:
        """Return a hidden message with spaces between its words, as far as that can be done."""
        report = self._report(key, f"message {letters}", partial(words_of_message, letters, language), len(letters))
        return letters if isinstance(report, str) else " ".join(report)

    def stored(self, record_id: str) -> bytes:
        """Return the record's bytes, or answer 404."""
        data = self.store.record_by_id(record_id)
        return gone() if data is None else data

    def summaries(self, record_ids: Mapping[int, str]) -> dict[int, Summary]:
        """Return the summary of each of these records, by its number."""
        return {number: self._summary(record_id) for number, record_id in record_ids.items()}

    def misses(self, key: str, solved: Solved, words: Sequence[str]) -> Misses:
        """Return the near misses of these missing words. If the short search did not finish, they get a long one."""
        if not (words and solved.misses.cut_short):
            return solved.misses
        grid = solved.record.puzzle.grid
        job = partial(find_misses, grid, solved.record.options, words, limits.NEAR_MISS_STEPS.most)
        name = f"misses of word {solved.numbers[words[0]]}, among {len(words)}"
        report = self._report(key, name, job, grid.rows * grid.cols + len(words))
        return Misses({}, report) if isinstance(report, str) else report

    def picture(self, key: str, page: int) -> bytes | None:
        version, number = split_key(key)
        return self.store.picture(version, page, number)

    def delete(self, key: str, earlier_by: str | None) -> None:
        """Delete this version and that maker's earlier ones."""
        keys = self.store.delete(split_key(key)[0], earlier_by)
        self._forget(keys)
        if keys:
            self._forget_summaries()

    def _data_at(self, key: str) -> bytes:
        data = self.store.record(*split_key(key))
        return gone() if data is None else data

    def _summary(self, record_id: str) -> Summary:
        """It is kept under the record's id, so the overview after a correction has only one puzzle to check."""
        data = self.stored(record_id)
        report = self._report(record_id, _SUMMARY, partial(summarise, data), len(data))
        return Summary.of_problem(report) if isinstance(report, str) else report

    def _solve_stored(self, key: str) -> Solved:
        return self.solve(self.record(key))

    def _report(self, key: str, name: str, job: Callable[[], T], size: int) -> T | str:
        """Return what the job returns, or a message that says why there is nothing. It is done only once."""
        is_kept = (key, name) in self._reports
        try:
            with nullcontext() if is_kept else self._workload.page_place():
                report: T | str = self._reported((key, name), job, size)
        except WorkerLost as error:  # unlike a refusal, this is not kept: the next try may work
            log.failure(error)
            return str(error)
        return report

    def _make_report(self, _name: tuple[str, str], job: Callable[[], Any], size: int) -> Any:
        try:
            return self._workload.run(job, size, wait_if_full=True)  # it has a place among the pages
        except WorkerLost:
            raise
        except (PuzzleError, DamagedRecordError) as error:
            log.failure(error)
            return str(error)

    def _kept(self, key: str, solved: Solved) -> str:
        with self._lock:
            self._solutions[key] = solved
        return key

    def _forget(self, versions: list[str]) -> None:
        with self._lock:
            for key in [key for key in self._solutions if split_key(key)[0] in versions]:
                del self._solutions[key]
            for name in [name for name in self._reports if split_key(name[0])[0] in versions]:
                del self._reports[name]

    def _forget_summaries(self) -> None:
        """They hold titles and words, and do not say which versions they are of."""
        with self._lock:
            for name in [name for name in self._reports if name[1] == _SUMMARY]:
                del self._reports[name]


def _first(key: T, *_others: object) -> T:
    """A cache goes by the first argument alone."""
    return key


def key_of(version: str, number: int) -> str:
    """Return the key of a version's puzzle. The first has the version's own, and the third ends in `~3`."""
    return version if number == 1 else f"{version}~{number}"


def split_key(key: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.+)~([1-9][0-9]{0,5})", key)
    return (match[1], int(match[2])) if match else (key, 1)


def gone() -> NoReturn:
    abort(404, GONE)


def puzzles() -> Puzzles:
    current: Puzzles = current_app.extensions["puzzles"]
    return current
