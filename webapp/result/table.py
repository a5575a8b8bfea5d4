"""The results table: every hit, filtered and sorted, of which one page is made into objects."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver import Hit
from solver.grid import Ints
from solver.model import COMPASS
from solver.search.alphabet import simplified
from solver.search.hits import Hits
from webapp.result.solved import Solved

_INDEX_BITS = 26  # enough for the limit on hits
_BUCKETS = 2**12
_BLOCK = 2**16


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
        if self.column == "word" and self.descending:
            words = words[::-1]
        elif self.column == "length":
            lengths = matches.lengths[words]
            words = words[np.argsort(-lengths if self.descending else lengths, kind="stable")]
        self.hits = Hits(matches, matching(solved, words, query))
        self._is_in_order = self.column in ("word", "length")

    def __len__(self) -> int:
        return len(self.hits)

    def rows(self, pager: Pager) -> list[Hit]:
        """Return a page of hits. Millions of keys are only counted in buckets, and just the page's are sorted."""
        if self._is_in_order or not len(self):
            return self.hits[pager.start : pager.stop]
        width = (self._ranks() << _INDEX_BITS) // _BUCKETS
        counts = np.zeros(_BUCKETS, np.int64)
        for keys in self._keys():
            counts += np.bincount(keys // width, minlength=_BUCKETS)
        first, last = np.searchsorted(counts.cumsum(), [pager.start, pager.stop - 1], "right")
        near = np.concatenate([keys[(keys >= first * width) & (keys < (last + 1) * width)] for keys in self._keys()])
        skipped = counts[:first].sum()
        return self.hits.pick(np.sort(near)[pager.start - skipped : pager.stop - skipped] & (2**_INDEX_BITS - 1))

    def position(self, word: int, nth: int) -> int | None:
        """Return how many rows come before the word's nth hit, or None if the filter hides it."""
        ranks = np.flatnonzero(self.hits.words == word)
        if not len(ranks):
            return None
        index = int(self.hits.bounds[ranks[0]]) + nth
        if self._is_in_order:
            return index
        place = self.hits.matches.places_of(word)[nth : nth + 1]
        own = (self._rank(place)[0] << _INDEX_BITS) + index
        return sum(int(np.count_nonzero(keys < own)) for keys in self._keys())

    def _keys(self) -> Iterator[Ints]:
        """Yield each hit's sort key, a block at a time: its rank, with its index in the low bits."""
        for number, block in enumerate(self.hits.blocks(_BLOCK)):
            yield (self._rank(block.places) << _INDEX_BITS) + (number * _BLOCK + np.arange(len(block.places)))

    def _ranks(self) -> int:
        """Return how many ranks there are."""
        return len(COMPASS) if self.column == "direction" else self.hits.matches.board.grid.codes.size

    def _rank(self, places: Ints) -> NDArray[np.int64]:
        """Return where these places stand in the chosen order, from 0."""
        board, grid = self.hits.matches.board, self.hits.matches.board.grid
        rows, cols, directions = board.locate(places)
        rank: Ints
        if self.column == "row":
            rank = (grid.rows - 1 - rows if self.descending else rows) * grid.cols + cols
        elif self.column == "col":
            rank = (grid.cols - 1 - cols if self.descending else cols) * grid.rows + rows
        else:
            rank = len(COMPASS) - 1 - directions if self.descending else directions
        return rank.astype(np.int64)
