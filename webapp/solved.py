"""A record with its solution, and what its pages need again and again."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solver import NearMiss, PuzzleError, Solution, limits
from solver.model import Ints
from solver.search.alphabet import simplified
from solver.search.bends import with_bends
from solver.search.near_misses import BUDGET, NearMisses, find_near_misses
from webapp.record import Record

LEFTOVER_SHOWN = 400
_BYTES_PER_WORD = 400
_MOST_TRIED_BENT = 500
_SHORT_SEARCH = limits.Limit(50_000, "steps")


class Leftover(NamedTuple):
    first_letters: str
    total: int
    share: float  # of the grid

    @property
    def may_be_message(self) -> bool:
        """A puzzle with a hidden message uses nearly every cell; in others the leftovers are random filler."""
        return 0 < self.total <= 160 and self.share <= 0.2


@dataclass(frozen=True, eq=False)
class Solved:
    record: Record
    solution: Solution
    _looked_further: dict[str, tuple[NearMiss, ...]] = field(default_factory=dict)

    def prepared(self) -> "Solved":
        """Return this with everything below filled in, so that a worker does it and not the server."""
        for name in ("numbers", "alphabetical", "near_misses", "would_bend", "leftover"):
            getattr(self, name)
        return self

    @cached_property
    def size(self) -> int:
        """About how many bytes this holds, once everything below is filled in."""
        matches = self.solution.matches
        words = self.record.puzzle.words or matches.words
        arrays = matches.places.nbytes + 3 * matches.board.cells.nbytes
        return 2**14 + arrays + len(words) * _BYTES_PER_WORD + 2 * sum(map(len, words))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.solution.words)}

    @cached_property
    def simplified_words(self) -> list[str]:
        return list(map(simplified, self.solution.words))

    @cached_property
    def alphabetical(self) -> Ints:
        """The numbers of the words that were found."""
        found = np.flatnonzero(self.solution.matches.counts).tolist()
        return np.array(sorted(found, key=self.simplified_words.__getitem__), np.int64)

    @cached_property
    def near_misses(self) -> NearMisses:
        """What a short search finds. `near_misses_of` looks further for the one word that is selected."""
        solution = self.solution
        return find_near_misses(solution.matches.board, solution.not_found, solution.options.directions, BUDGET // 8)

    def near_misses_of(self, word: str) -> tuple[NearMiss, ...]:
        if not self.near_misses.cut_short:
            return tuple(miss for miss in self.near_misses.found if miss.word == word)
        if word not in self._looked_further:
            board, directions = self.solution.matches.board, self.solution.options.directions
            self._looked_further[word] = find_near_misses(board, [word], directions).found
        return self._looked_further[word]

    @cached_property
    def would_bend(self) -> int:
        """How many missing words a short search finds with bends, if so many that chance does not explain it."""
        solution, missing = self.solution, len(self.solution.not_found)
        if solution.options.bends or not 2 <= missing <= _MOST_TRIED_BENT:
            return 0
        try:
            alone = solution.matches.only(solution.matches.counts == 0)
            count = len(with_bends(alone, solution.options.directions, lambda _share: None, _SHORT_SEARCH).bends)
        except PuzzleError:
            return 0
        return count if 2 * count >= missing and count >= (2 if 2 * missing > len(solution.words) else 3) else 0

    @cached_property
    def leftover(self) -> Leftover:
        grid, unused = self.record.puzzle.grid, self.solution.unused
        count = int(unused.sum())
        return Leftover("".join(grid.symbols[grid.codes[unused][:LEFTOVER_SHOWN]]), count, count / unused.size)
