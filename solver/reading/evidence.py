"""The grid as a witness: text that can be found in it is a word."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from solver import limits
from solver.cells import EMPTY, packed
from solver.errors import PuzzleError
from solver.grid import Grid
from solver.lazy import lazy
from solver.model import Options
from solver.search.board import Board
from solver.search.matches import match

T = TypeVar("T")
SAMPLE = 200
_BUDGET = limits.Limit(limits.STEPS.most // 40, "steps")
_SMALL_GRID = 1_000  # cells; to look for a few texts in one, starting the engine costs more than the search
_SOME, _MOST, _NEARLY_ALL = 1 / 3, 1 / 2, 9 / 10
_TOKEN = re.compile(r"[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0e4e]++")  # with the usual marks
_FIRST_SYLLABIC = "\u0900"  # the scripts from here on have so many letters that two are telling


class Evidence:
    """Answers whether texts are in a grid, and remembers the answers."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._is_there: dict[str, bool] = {}

    @classmethod
    def of_all(cls, several: Sequence["Evidence"]) -> "Evidence":
        """Return the evidence of these grids together, laid one below another."""
        if len(several) == 1:
            return several[0]
        width = max(each.grid.cols for each in several)
        rows = [row for each in several for row in (*each.grid.cells(), ())]
        return cls(Grid([packed([*row, *[EMPTY] * (width - len(row))]) for row in rows]))

    @lazy
    def _board(self) -> Board:
        return Board(self.grid)

    @lazy
    def _lines(self) -> str:
        """The board's lines in all eight directions, as one spelling. Its blank border keeps them apart."""
        cells = "".join(map(chr, self._board.cells.tolist()))
        strides = [stride for stride in self._board.strides.tolist() if stride > 0]
        forwards = "".join(cells[start::stride] for stride in strides for start in range(stride))
        return forwards + forwards[::-1]

    def found(self, texts: Iterable[str]) -> set[str]:
        """Return those of the texts that are in the grid. A single letter always is, and does not count."""
        asked = {text for text in texts if 1 < len(text) <= 2 * limits.WORD_LETTERS.most}
        if new := list(asked - self._is_there.keys()):
            self._is_there.update(zip(new, self._search(new), strict=True))
        return set(filter(self._is_there.__getitem__, asked))

    def _search(self, texts: list[str]) -> list[bool]:
        try:
            if self._is_small_search(texts):
                return [len(spelling) > 1 and spelling in self._lines for spelling in self._board.alphabet.spell(texts)]
            matches = match(self._board, texts, Options(first=True), budget=_BUDGET)
        except PuzzleError:  # a grid that matches nearly anything proves nothing
            return [False] * len(texts)
        return list(((matches.counts > 0) & (matches.lengths > 1)).tolist())

    def _is_small_search(self, texts: list[str]) -> bool:
        """Return whether the grid is small, and the texts are few and have one spelling each."""
        if self.grid.codes.size > _SMALL_GRID or len(texts) > SAMPLE:
            return False
        return not self._board.alphabet.other_spellings(texts, self._board.longest_line)

    def holds_several(self, texts: Iterable[str]) -> bool:
        """Return whether more are in the grid than a title or a chance would explain."""
        return len(self.found(texts)) > 1

    def holds_some(self, texts: Sequence[str]) -> bool:
        """Return whether the grid's list is among the texts, though there may be more besides."""
        return self.share(texts) >= _SOME

    def holds_list(self, texts: Sequence[str]) -> bool:
        """Return whether it holds some of the texts, and that is more than one."""
        return self.holds_some(texts) and self.holds_several(sample(texts))

    def holds_most(self, texts: Sequence[str]) -> bool:
        """Return whether the texts are the grid's list."""
        return self.share(texts) > _MOST

    def holds_nearly_all(self, texts: Sequence[str]) -> bool:
        """Return whether the texts are the grid's list, although they stand where another's would."""
        return self.share(texts) > _NEARLY_ALL

    def share(self, texts: Sequence[str]) -> float:
        """Return about what share of the texts is in the grid."""
        tried = set(sample(texts))
        return len(self.found(tried)) / max(1, len(tried))


def sample(items: Sequence[T]) -> Sequence[T]:
    """Return a bounded number of the items, evenly spread."""
    return items[:: 1 + len(items) // SAMPLE]


def is_telling(text: str) -> bool:
    """Return whether finding the text means anything: `OF` is in most grids by chance."""
    letters = text if text.isalnum() else "".join(filter(str.isalnum, text))
    return len(letters) > 2 or (len(letters) == 2 and letters[0] >= _FIRST_SYLLABIC)


def tokens(texts: Sequence[str]) -> list[str]:
    """Return what could be words in a sample of these texts, however those are laid out."""
    return [token for text in sample(texts) for token in _TOKEN.findall(text[:999]) if is_telling(token)]
