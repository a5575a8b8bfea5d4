"""The words as a trie in arrays, one level for each letter position."""

from collections.abc import Sequence

import numpy as np

from solver.grid import Ints
from solver.search.board import letter_numbers, pick

DEAD = 0
ROOT = 1
NO_WORD = -1
DENSE_ENTRIES = 2**24  # in all levels together; a Chinese word list would need billions


class Level:
    """The nodes at one depth, numbered from 1. An *edge* is `parent * alphabet size + letter`."""

    def __init__(self, edges: Ints, span: int, dense: bool) -> None:
        self.dense = dense
        self.word: Ints = np.full(len(edges) + 1, NO_WORD, np.int32)
        self.has_words = False
        if dense:
            self._children = np.zeros(span, np.int32)
            self._children[edges] = np.arange(1, len(edges) + 1)
        else:
            self._edges = edges
            self._filter = np.zeros(1 << (len(edges) * 8).bit_length(), bool)
            self._filter[edges & (len(self._filter) - 1)] = True

    def follow(self, edges: Ints) -> Ints:
        """Return the node that each edge leads to, or DEAD."""
        if self.dense:
            return pick(self._children, edges)
        # Binary search is slow, so the edges' low bits rule out most of them first.
        likely = np.flatnonzero(self._filter.take(edges & (len(self._filter) - 1)))
        index = np.searchsorted(self._edges[:-1], edges[likely])
        nodes = np.zeros(len(edges), np.int32)
        nodes[likely] = np.where(self._edges[index] == edges[likely], index + 1, DEAD)
        return nodes


class Trie:
    """Builds a level only when the search reaches it, so a long word costs nothing until the grid spells it."""

    def __init__(self, spellings: Sequence[str], alphabet_size: int) -> None:
        """Take distinct, non-empty spellings; a word's number is its index."""
        self.alphabet_size = np.int64(alphabet_size)
        self._letters = letter_numbers("".join(spellings))
        self._lengths = np.fromiter(map(len, spellings), np.int64, len(spellings))
        self._offsets = np.cumsum(self._lengths) - self._lengths
        self.height = int(self._lengths.max())
        self._levels: list[Level] = []
        self._unfinished = np.arange(len(spellings))
        self._nodes = np.full(len(spellings), ROOT)
        self._dense_left = DENSE_ENTRIES

    def level(self, depth: int) -> Level:
        """Return the level that the letter at this index leads into."""
        while len(self._levels) <= depth:
            self._levels.append(self._next_level())
        return self._levels[depth]

    def _next_level(self) -> Level:
        depth, words = len(self._levels), self._unfinished
        letters = self._letters[self._offsets[words] + depth]
        span = (len(self._levels[-1].word) if depth else ROOT + 1) * int(self.alphabet_size)
        taken, dense = self._nodes * self.alphabet_size + letters, span <= self._dense_left
        edges, index = _unique_below(taken, span) if dense else np.unique(taken, return_inverse=True)
        level = Level(edges, span, dense)
        if dense:
            self._dense_left -= span
        ends = self._lengths[words] == depth + 1
        level.word[index[ends] + 1] = words[ends]
        level.has_words = bool(ends.any())
        self._unfinished, self._nodes = words[~ends], index[~ends] + 1
        return level


def _unique_below(numbers: Ints, span: int) -> tuple[Ints, Ints]:
    """Return what `np.unique` does with `return_inverse`, from a table, which is quicker than its sort."""
    is_present, ranks = np.zeros(span, bool), np.empty(span, np.int32)
    is_present[numbers] = True
    distinct = np.flatnonzero(is_present)
    ranks[distinct] = np.arange(len(distinct))
    return distinct, ranks[numbers]
