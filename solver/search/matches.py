"""Searches a board for words and keeps the hits in arrays."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, compress, pairwise, repeat

import numpy as np

from solver import limits
from solver.model import Flags, Ints, Options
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
    spans: Ints | None = None  # the cells of each place's hit, if some word's hits may differ in that
    bends: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # the steps of each bent word

    def places_of(self, word: int) -> Ints:
        return self.places[self.starts[word] :][: self.counts[word]]

    def lengths_at(self, words: Ints, indexes: Ints) -> Ints:
        """Return how many cells the hits of these words at these indexes of `places` take."""
        lengths = self.lengths[words]
        return lengths if self.spans is None else np.where(self.spans[indexes], self.spans[indexes], lengths)

    def with_runs(self, runs: Mapping[int, tuple[Sequence[int], Sequence[int]]]) -> "Matches":
        """Return the matches with new places for some words, and the length of the hit at each."""
        lengths, starts, counts, start = self.lengths.copy(), self.starts.copy(), self.counts.copy(), len(self.places)
        for word, (places, spans) in runs.items():
            lengths[word], starts[word], counts[word] = max(spans), start, len(places)
            start += len(places)
        new = [np.fromiter(chain.from_iterable(run[part] for run in runs.values()), np.int32) for part in (0, 1)]
        old = np.zeros(len(self.places), np.uint16) if self.spans is None else self.spans
        return replace(
            self,
            lengths=lengths,
            starts=starts,
            counts=counts,
            places=np.append(self.places, new[0]),
            spans=np.append(old, new[1].astype(np.uint16)),
        )

    def only(self, kept: Flags) -> "Matches":
        """Return the matches of these words alone."""
        numbers, words = np.cumsum(kept) - 1, tuple(compress(self.words, kept.tolist()))
        bends = {int(numbers[word]): steps for word, steps in self.bends.items() if kept[word]}
        return replace(
            self,
            words=words,
            lengths=self.lengths[kept],
            starts=self.starts[kept],
            counts=self.counts[kept],
            bends=bends,
        )


def match(
    board: Board,
    words: Sequence[str],
    options: Options,
    progress: Progress = lambda _share: None,
    budget: limits.Limit | None = None,
) -> Matches:
    """Search for every spelling of the words. One with several gets the hits of them all."""
    others = board.alphabet.other_spellings(words)
    spellings = board.alphabet.spell(words) + list(chain.from_iterable(others.values()))
    matches = _match_spellings(board, spellings, options, progress, budget)
    if not others:
        return replace(matches, words=words)
    starts = accumulate(map(len, others.values()), initial=len(words))
    runs = {
        word: _merged(matches, range(*ends), options.first) for word, ends in zip(others, pairwise(starts), strict=True)
    }
    merged = matches.with_runs({word: run for word, run in runs.items() if run[0]})
    return replace(merged.only(np.arange(len(spellings)) < len(words)), words=words)


def _merged(matches: Matches, spellings: range, first: bool) -> tuple[list[int], list[int]]:
    """Return the places and lengths of the hits of all these spellings. Of KA and KAE, the longer counts."""
    found = sorted((len(matches.words[one]), one) for one in spellings if matches.counts[one])
    lengths = {place: length for length, one in found for place in matches.places_of(one).tolist()}
    places = sorted(lengths)[: 1 if first else None]
    return places, [lengths[place] for place in places]


def _match_spellings(
    board: Board, spellings: list[str], options: Options, progress: Progress, budget: limits.Limit | None
) -> Matches:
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
    number = np.fromiter(map(numbers.get, spellings, repeat(len(possible))), np.int64, len(spellings))
    counts = np.diff(bounds)[number]
    limits.HITS.check(int(counts.sum()), "the puzzle has", _TOO_MANY)
    lengths = np.fromiter(map(len, spellings), np.int64, len(spellings))
    return Matches(board, spellings, lengths, bounds[number], counts, packed.astype(np.int32))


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
