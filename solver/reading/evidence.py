"""The grid as a witness: text that can be found in it is a word."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import TypeVar

from solver import limits
from solver.errors import PuzzleError
from solver.model import Grid, Options
from solver.search.board import Board
from solver.search.matches import match

T = TypeVar("T")
SAMPLE = 200
_BUDGET = limits.Limit(limits.STEPS.most // 40, "steps")


class Evidence:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    @cached_property
    def _board(self) -> Board:
        return Board(self.grid)

    def found(self, texts: Iterable[str]) -> set[str]:
        """Return those of the texts that are in the grid."""
        words = [text for text in texts if len(text) <= 2 * limits.WORD_LETTERS.most]
        if not words:
            return set()
        try:
            counts = match(self._board, words, Options(first=True), budget=_BUDGET).counts
        except PuzzleError:  # a grid that matches nearly anything proves nothing
            return set()
        return set(compress(words, counts.tolist()))

    def share(self, texts: Sequence[str]) -> float:
        """Return about what share of the texts is in the grid. A single letter always is, and does not count."""
        tried = set(sample(texts))
        return len(self.found(text for text in tried if len(text) > 1)) / max(1, len(tried))


def sample(items: Sequence[T]) -> Sequence[T]:
    """Return a bounded number of the items, evenly spread."""
    return items[:: 1 + len(items) // SAMPLE]
