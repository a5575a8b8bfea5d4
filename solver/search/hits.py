"""Hits as a sequence that makes `Hit` objects only for the part that is looked at."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, overload

import numpy as np

from solver.grid import Ints
from solver.model import COMPASS, BentHit, Direction, Hit
from solver.search.matches import Matches

BLOCK = 2**14


class HitArrays(NamedTuple):
    """Consecutive hits: the first `counts[0]` belong to word number `words[0]`, and so on."""

    words: Ints
    counts: Ints
    places: Ints
    indexes: Ints  # of those places


class Starts(NamedTuple):
    """Where consecutive hits start."""

    first: int  # the index of the first of them
    rows: Ints
    cols: Ints
    directions: Ints  # as indexes into the compass


class Hits(Sequence[Hit]):
    """The hits of the given words, word by word; each word's hits go by row, column and direction."""

    def __init__(self, matches: Matches, words: Ints | Sequence[int]) -> None:
        numbers = np.asarray(words, np.int64)
        self.matches = matches
        self.words = numbers[matches.counts[numbers] > 0]
        self.bounds = np.concatenate([[0], np.cumsum(matches.counts[self.words])])

    def __len__(self) -> int:
        return int(self.bounds[-1])

    @overload
    def __getitem__(self, index: int) -> Hit: ...
    @overload
    def __getitem__(self, index: slice) -> list[Hit]: ...
    def __getitem__(self, index: int | slice) -> Hit | list[Hit]:
        wanted = range(len(self))[index]
        if isinstance(wanted, int):
            return self.pick(np.array([wanted]))[0]
        return self.pick(np.arange(wanted.start, wanted.stop, wanted.step))

    def __iter__(self) -> Iterator[Hit]:
        for start in range(0, len(self), BLOCK):
            yield from self[start : start + BLOCK]

    def pick(self, indexes: Ints) -> list[Hit]:
        """Return the hits at these indexes."""
        matches = self.matches
        ranks = np.searchsorted(self.bounds, indexes, "right") - 1
        words = self.words[ranks]
        at = matches.starts[words] + indexes - self.bounds[ranks]
        rows, cols, directions = matches.board.locate(matches.places[at])
        hits = _hits_from_columns(
            word=[matches.words[word] for word in words.tolist()],
            row=rows.tolist(),
            col=cols.tolist(),
            direction=[COMPASS[direction] for direction in directions.tolist()],
            length=matches.lengths_at(words, at).tolist(),
        )
        if matches.bends:
            for index, word in enumerate(words.tolist()):
                if steps := matches.bends.get(word):
                    hits[index] = BentHit.along(hits[index], tuple(COMPASS[step] for step in steps))
        return hits

    def by_length(self, longest_first: bool) -> "Hits":
        """Return the same hits, with words of equal length in their present order."""
        lengths = self.matches.lengths[self.words]
        return Hits(self.matches, self.words[np.argsort(-lengths if longest_first else lengths, kind="stable")])

    def first_index_of(self, word: int) -> int | None:
        """Return where the hits of the word with this number start, if they are among these."""
        ranks = np.flatnonzero(self.words == word)
        return int(self.bounds[ranks[0]]) if len(ranks) else None

    def index_at(self, row: int, col: int, direction: Direction) -> int | None:
        """Return the index of the first hit that starts there and runs that way, if any does."""
        place = self.matches.board.place(row, col, direction)
        for word, first in zip(self.words.tolist(), self.bounds.tolist(), strict=False):
            found = np.flatnonzero(self.matches.places_of(word) == place)
            if len(found):
                return int(first + found[0])
        return None

    def starts(self, size: int) -> Iterator[Starts]:
        """Yield where all the hits start, `size` at a time."""
        for number, block in enumerate(self.blocks(size)):
            yield Starts(number * size, *self.matches.board.locate(block.places))

    def bent(self) -> dict[int, Hit]:
        """Return those that turn, by their word's number."""
        bent = np.fromiter(self.matches.bends, int)
        ranks = np.flatnonzero(np.isin(self.words, bent, kind="table"))  # the other kind imports numpy.ma
        return dict(zip(self.words[ranks].tolist(), self.pick(self.bounds[ranks]), strict=True))

    def blocks(self, size: int = BLOCK) -> Iterator[HitArrays]:
        """Yield all the hits as arrays, `size` at a time."""
        for start in range(0, len(self), size):
            stop = min(start + size, len(self))
            first, last = np.searchsorted(self.bounds, [start, stop - 1], "right")
            bounds, words = self.bounds[first - 1 : last + 1], self.words[first - 1 : last]
            counts = np.diff(bounds.clip(start, stop))
            indexes = (self.matches.starts[words] - bounds[:-1]).repeat(counts) + np.arange(start, stop)
            yield HitArrays(words, counts, self.matches.places.take(indexes), indexes)


def _hits_from_columns(**columns: list[Any]) -> list[Hit]:
    """Fill in one field of all the hits at a time. Calling a frozen dataclass for each takes nearly twice as long."""
    hits = [object.__new__(Hit) for _ in columns["word"]]
    for name, values in columns.items():
        list(map(getattr(Hit, name).__set__, hits, values))
    return hits
