"""Every hit, filtered and sorted. There may be millions, so only one page of them is made into objects."""

from collections.abc import Iterator

import numpy as np

from solver import Hit
from solver.grid import Ints
from solver.model import COMPASS
from webapp.result.pager import Pager
from webapp.result.solved import Solved

_INDEX_BITS = 26  # enough for the limit on hits
_BUCKETS = 2**12
_BLOCK = 2**16


class SortedHits:
    """An order by word or length only rearranges the words. For the others, each hit gets a number to sort by."""

    def __init__(self, solved: Solved, sort: str, query: str, exact_first: bool) -> None:
        """With `exact_first`, a word that is the whole of the query goes before those that only contain it."""
        self.column, self.descending = sort.removeprefix("-"), sort.startswith("-")
        solution, words = solved.solution, solved.alphabetical
        if self.column == "word" and self.descending:
            words = words[::-1]
        elif self.column == "length":
            words = solution.hits_of(words).by_length(longest_first=self.descending).words
        passed = solved.matching(words, query, exact_first=False)
        shown = solved.matching(passed, query, exact_first)
        self.is_out_of_order = not np.array_equal(shown, passed)
        self.hits = solution.hits_of(shown)
        self._grid = solution.puzzle.grid
        self._is_in_order = self.column in ("word", "length")

    def __len__(self) -> int:
        return len(self.hits)

    def rows(self, pager: Pager) -> list[Hit]:
        """Return a page of hits. All keys are counted into buckets, and only the page's buckets are sorted."""
        if self._is_in_order or not len(self):
            return self.hits[pager.start : pager.stop]
        width = (self._rank_count() << _INDEX_BITS) // _BUCKETS
        counts = np.zeros(_BUCKETS, np.int64)
        for keys in self._keys():
            counts += np.bincount(keys // width, minlength=_BUCKETS)
        first, last = np.searchsorted(counts.cumsum(), [pager.start, pager.stop - 1], "right")
        near = np.concatenate([keys[(keys >= first * width) & (keys < (last + 1) * width)] for keys in self._keys()])
        skipped = counts[:first].sum()
        return self.hits.pick(np.sort(near)[pager.start - skipped : pager.stop - skipped] & (2**_INDEX_BITS - 1))

    def position(self, word: int, nth: int) -> int | None:
        """Return how many rows come before the word's nth hit, or None if the filter hides it."""
        first = self.hits.first_index_of(word)
        if first is None:
            return None
        index = first + nth
        if self._is_in_order:
            return index
        hit = self.hits[index]
        rank = self._ranks(np.array([hit.row]), np.array([hit.col]), np.array([COMPASS.index(hit.direction)]))[0]
        own = (rank << _INDEX_BITS) + index
        return sum(int(np.count_nonzero(keys < own)) for keys in self._keys())

    def _keys(self) -> Iterator[Ints]:
        """Yield each hit's sort key, a block at a time: its rank, with its index in the low bits."""
        for first, rows, cols, directions in self.hits.starts(_BLOCK):
            yield (self._ranks(rows, cols, directions) << _INDEX_BITS) + (first + np.arange(len(rows)))

    def _rank_count(self) -> int:
        return len(COMPASS) if self.column == "direction" else self._grid.rows * self._grid.cols

    def _ranks(self, rows: Ints, cols: Ints, directions: Ints) -> Ints:
        """Return where these starts stand in the chosen order, from 0."""
        grid = self._grid
        ranks: Ints
        if self.column == "row":
            ranks = self._directed(rows, grid.rows) * grid.cols + cols
        elif self.column == "col":
            ranks = self._directed(cols, grid.cols) * grid.rows + rows
        else:
            ranks = self._directed(directions, len(COMPASS))
        return ranks.astype(np.int64)

    def _directed(self, numbers: Ints, count: int) -> Ints:
        return count - 1 - numbers if self.descending else numbers
