"""Searches a board for words and keeps the hits in arrays."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, compress, repeat
from typing import NamedTuple

import numpy as np

from solver import limits
from solver.grid import Flags, Ints
from solver.model import Options
from solver.search.board import Board, direction_numbers
from solver.search.threads import map_ahead
from solver.search.trie import Trie
from solver.search.walk import Endings, OnProgress, Walk, ignore_progress

THREADED_SORT = 2**20  # hits
_TOO_MANY = "Keep only each word's first hit, or skip short words."


class HitRun(NamedTuple):
    """The hits that some words share: their places in order, and how many cells each takes."""

    words: Sequence[int]
    places: Ints
    spans: Ints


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

    def with_runs(self, runs: Sequence[HitRun]) -> "Matches":
        """Return the matches with new hits for the words of these runs."""
        if not runs:
            return self
        lengths, starts, counts, start = self.lengths.copy(), self.starts.copy(), self.counts.copy(), len(self.places)
        for words, places, spans in runs:
            lengths[words], starts[words], counts[words] = spans.max(), start, len(places)
            start += len(places)
        old_spans = np.zeros(len(self.places), np.uint16) if self.spans is None else self.spans
        return replace(
            self,
            lengths=lengths,
            starts=starts,
            counts=counts,
            places=np.concatenate([self.places, *(run.places for run in runs)], dtype=np.int32),
            spans=np.concatenate([old_spans, *(run.spans for run in runs)], dtype=np.uint16, casting="unsafe"),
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
    progress: OnProgress = ignore_progress,
    budget: limits.Limit | None = None,
) -> Matches:
    """Search for every spelling of the words. One with several gets the hits of them all."""
    others = board.alphabet.other_spellings(words, board.longest_line)
    spellings = board.alphabet.spell(words) + list(chain.from_iterable(others.values()))
    matches = _match_spellings(board, spellings, options, progress, budget)
    if others:
        runs = _merged_runs(matches, others, options.first)
        matches = matches.with_runs(runs).only(np.arange(len(spellings)) < len(words))
    limits.HITS.check(int(matches.counts.sum()), "the puzzle has", _TOO_MANY)
    return replace(matches, words=words)


def _merged_runs(matches: Matches, others: Mapping[int, list[str]], first: bool) -> list[HitRun]:
    """Return the hits of the words that have several spellings. Those with the same spellings found share a run."""
    found = {matches.words[number]: number for number in np.flatnonzero(matches.counts).tolist()}
    sharing = defaultdict[tuple[int, ...], list[int]](list)
    for word, spellings in others.items():
        if numbers := tuple(found[spelling] for spelling in spellings if spelling in found):
            sharing[numbers].append(word)
    runs, total = [], 0
    for numbers, words in sharing.items():
        places, spans = _merged(matches, numbers)
        runs.append(HitRun(words, places[:1], spans[:1]) if first else HitRun(words, places, spans))
        total += len(runs[-1].places)
        limits.HITS.check(total, "the puzzle has at least", _TOO_MANY)
    return runs


def _merged(matches: Matches, spellings: Sequence[int]) -> tuple[Ints, Ints]:
    """Return the places and lengths of the hits of all these spellings. Of KA and KAE at one place, KAE counts."""
    longest_first = sorted(spellings, key=lambda number: -matches.lengths[number])
    every_place = np.concatenate([matches.places_of(number) for number in longest_first])
    every_length = matches.lengths[longest_first].astype(np.uint16).repeat(matches.counts[longest_first])
    places, firsts = np.unique(every_place, return_index=True)
    return places, every_length[firsts]


def _match_spellings(
    board: Board, spellings: list[str], options: Options, progress: OnProgress, budget: limits.Limit | None
) -> Matches:
    longest, absent = board.longest_line, board.alphabet.absent
    possible = list(dict.fromkeys([s for s in spellings if 0 < len(s) <= longest and absent not in s]))
    batches: Iterable[Endings] = ()
    if possible and options.directions:
        trie = Trie(possible, board.alphabet.size)
        batches = Walk(board, trie, direction_numbers(options.directions), budget or limits.STEPS).hits(progress)
    packed = _first_hits(batches, len(possible)) if options.first else _all_hits(batches)

    # The impossible spellings share one more number, whose run is empty.
    bounds = np.searchsorted(packed, np.arange(len(possible) + 2, dtype=np.int64) << 32)
    numbers = dict(zip(possible, range(len(possible)), strict=True))
    number = np.fromiter(map(numbers.get, spellings, repeat(len(possible))), np.int64, len(spellings))
    counts = np.diff(bounds)[number]
    lengths = np.fromiter(map(len, spellings), np.int64, len(spellings))
    return Matches(board, spellings, lengths, bounds[number], counts, packed.astype(np.int32))


def _all_hits(batches: Iterable[Endings]) -> Ints:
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


def _first_hits(batches: Iterable[Endings], word_count: int) -> Ints:
    """Return each word's first hit as `word << 32 | place`, sorted."""
    nowhere = 2**32
    first = np.full(word_count, nowhere, np.int64)
    for words, places in batches:
        np.minimum.at(first, words, places)
    found = np.flatnonzero(first != nowhere)
    return found << 32 | first[found]
