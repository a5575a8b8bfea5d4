"""Searches a board for words and keeps the hits in arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from solver import limits
from solver.model import Ints, Options
from solver.search.board import Board, direction_numbers
from solver.search.threads import map_ahead
from solver.search.trie import Trie
from solver.search.walk import Batch, Progress, Walk

THREADED_SORT = 2**20  # hits
_TOO_MANY = "Keep only each word's first hit, or skip short words."


@dataclass(frozen=True, eq=False)
class Matches:
    """Word `i` starts at `places[starts[i]:][:counts[i]]`, in order. Words spelled alike share a run."""

    board: Board
    words: Sequence[str]
    lengths: Ints
    starts: Ints
    counts: Ints
    places: Ints

    def places_of(self, word: int) -> Ints:
        return self.places[self.starts[word] :][: self.counts[word]]


def match(
    board: Board,
    words: Sequence[str],
    options: Options,
    progress: Progress = lambda _share: None,
    budget: limits.Limit | None = None,
) -> Matches:
    spellings = board.alphabet.spell(words)
    longest, absent = max(board.grid.rows, board.grid.cols), board.alphabet.absent
    possible = list(dict.fromkeys([s for s in spellings if 0 < len(s) <= longest and absent not in s]))
    batches: Iterable[Batch] = ()
    if possible and options.directions:
        trie = Trie(possible, board.alphabet.size)
        batches = Walk(board, trie, direction_numbers(options.directions), budget or limits.STEPS).hits(progress)
    packed = _first_hits(batches, len(possible)) if options.first else _all_hits(batches)

    # The impossible spellings share one more number, whose run is empty.
    bounds = np.searchsorted(packed, np.arange(len(possible) + 2, dtype=np.int64) << 32)
    numbers = dict(zip(possible, range(len(possible)), strict=True))
    number = np.fromiter(map(numbers.get, spellings, repeat(len(possible))), np.int64, len(words))
    counts = np.diff(bounds)[number]
    limits.HITS.check(int(counts.sum()), "the puzzle has", _TOO_MANY)
    lengths = np.fromiter(map(len, spellings), np.int64, len(words))
    return Matches(board, words, lengths, bounds[number], counts, packed.astype(np.int32))


def _all_hits(batches: Iterable[Batch]) -> Ints:
    """Return the hits as `word << 32 | place`, sorted."""
    buffer = bytearray()  # grows in place, where joining arrays would need twice the memory
    for words, places in batches:
        buffer += (np.left_shift(words, 32, dtype=np.int64) | places).data
        limits.HITS.check(len(buffer) // 8, "the puzzle has at least", _TOO_MANY)
    return _sort(np.frombuffer(buffer, np.int64))


def _sort(numbers: Ints) -> Ints:
    """Sort in place: a long array as its lower and upper half, side by side."""
    if len(numbers) < THREADED_SORT:
        numbers.sort()
    else:
        middle = len(numbers) // 2
        numbers.partition(middle)
        list(map_ahead(np.ndarray.sort, np.split(numbers, [middle]), threaded=True))
    return numbers


def _first_hits(batches: Iterable[Batch], word_count: int) -> Ints:
    """Return each word's first hit as `word << 32 | place`, sorted."""
    nowhere = 2**32
    first = np.full(word_count, nowhere, np.int64)
    for words, places in batches:
        np.minimum.at(first, words, places)
    found = np.flatnonzero(first != nowhere)
    return found << 32 | first[found]
