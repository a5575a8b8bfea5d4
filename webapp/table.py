"""The results table: every hit, filtered and sorted, of which one page is made into objects."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver import Hit
from solver.model import Ints
from solver.search.alphabet import simplified
from solver.search.hits import Hits
from webapp.solved import Solved

_INDEX_BITS = 26  # enough for the limit on hits


class Pager(NamedTuple):
    total: int
    size: int
    wanted: int

    @property
    def last(self) -> int:
        return max(1, -(-self.total // self.size))

    @property
    def number(self) -> int:
        return min(max(1, self.wanted), self.last)

    @property
    def start(self) -> int:
        return (self.number - 1) * self.size

    @property
    def stop(self) -> int:
        return min(self.start + self.size, self.total)


def matching(solved: Solved, words: Ints, query: str) -> Ints:
    """Return those of these word numbers that pass the filter, an exact match first."""
    if not (needle := simplified(query)):
        return words
    texts = solved.simplified_words
    passed = [word for word in words.tolist() if needle in texts[word]]
    return np.array(sorted(passed, key=lambda word: texts[word] != needle), np.int64)


class Table:
    def __init__(self, solved: Solved, sort: str, query: str) -> None:
        self.column, self.descending = sort.removeprefix("-"), sort.startswith("-")
        matches, words = solved.solution.matches, solved.alphabetical
        self._sign = -1 if self.descending else 1
        if self.column == "word":
            words = words[:: self._sign]
        elif self.column == "length":
            words = words[np.argsort(self._sign * matches.lengths[words], kind="stable")]
        words = matching(solved, words, query)
        self.hits = Hits(matches, words)
        self._keys = None if self.column in ("word", "length") else self._sort_keys()

    def __len__(self) -> int:
        return len(self.hits)

    def rows(self, pager: Pager) -> list[Hit]:
        if self._keys is None or not len(self):
            return self.hits[pager.start : pager.stop]
        self._keys.partition(pager.start)  # finds one page without sorting the rest
        rest = self._keys[pager.start :]
        rest.partition(pager.stop - pager.start - 1)
        return self.hits.pick(np.sort(rest[: pager.stop - pager.start]) & (2**_INDEX_BITS - 1))

    def position(self, word: int, nth: int) -> int | None:
        """Return how many rows come before the word's nth hit, or None if the filter hides it."""
        ranks = np.flatnonzero(self.hits.words == word)
        if not len(ranks):
            return None
        index = int(self.hits.bounds[ranks[0]]) + nth
        if self._keys is None:
            return index
        place = self.hits.matches.places_of(word)[nth : nth + 1]
        return int(np.count_nonzero(self._keys < self._key(place)[0] + index))

    def _sort_keys(self) -> Ints:
        """Return each hit's sort key, with its index in the low bits."""
        keys, start = np.arange(len(self)), 0
        for block in self.hits.blocks():
            keys[start : start + len(block.places)] += self._key(block.places)
            start += len(block.places)
        return keys

    def _key(self, places: Ints) -> NDArray[np.int64]:
        board, sign = self.hits.matches.board, self._sign
        rows, cols, directions = board.locate(places)
        key: Ints
        if self.column == "row":
            key = sign * rows * board.width + cols
        elif self.column == "col":
            key = sign * cols * board.grid.rows + rows
        else:
            key = sign * directions
        return key.astype(np.int64) << _INDEX_BITS
