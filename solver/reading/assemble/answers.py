"""The one judge of whether a grid only shows the answers of an earlier one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from solver.grid import Flags, Grid, Ints
from solver.lazy import lazy
from solver.reading.assemble.blocks import WordsPerLine, letters_of, looked_at
from solver.reading.assemble.entries import parts
from solver.reading.evidence import Evidence, tokens
from solver.reading.lines import Line

Texts = Sequence[Sequence[Line]]  # where a grid's list may be, such as above it and below it
_CELLS_A_MISREADING = 8  # a scan has a few misread, so one cell in this many may differ
_SHORT_LIST = 4  # words of an easier version; fewer may be a key's title
_VERSIONS = 50  # of one grid, that a further one is compared with


@dataclass
class _Sheet:
    """A grid with the text around it. That is looked at only if the grid comes again."""

    grid: Grid
    texts: Texts
    side: int | None = None  # which of the texts is the list, if an earlier version has shown that

    @lazy
    def _lists(self) -> list[set[str]]:
        evidence = Evidence(self.grid)
        return [WordsPerLine([lines], evidence).hits(lines) for lines in self.texts]

    @property
    def list_side(self) -> int:
        """The first text that lists many of its words. The one after may be the next version's."""
        if self.side is not None:
            return self.side
        most = max(map(len, self._lists))
        return next(index for index, words in enumerate(self._lists) if 2 * len(words) >= most)

    @lazy
    def _mentioned(self) -> set[str]:
        texts = [line.text for line in looked_at(self.texts[self.list_side])]
        return letters_of([*tokens(texts), *(part for text in texts for part in parts(text))])

    def has_other_list_than(self, earlier: "_Sheet") -> bool:
        """Return whether two words are new or gone, or one replaces another or is in this grid alone."""
        if max(map(len, self._lists)) < 2:  # as on most keys, so the earlier list need not be looked at
            return False
        known, own = earlier._lists[earlier.list_side], self._lists[earlier.list_side]
        if len(known) < 2 or len(own) < 2:
            return False
        if not (new := own - earlier._mentioned):
            letters = " ".join(letters_of(line.text for line in looked_at(self.texts[earlier.list_side])))
            return len(own) >= _SHORT_LIST and sum(word not in letters for word in known) > 1
        return len(new) > 1 or bool(known - own) or not Evidence(earlier.grid).found(new)


class SeenGrids:
    """Grids as numbered letters. Those of one shape are a single array, so that a grid meets them all at once."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._stacks: dict[tuple[int, ...], Ints] = {}
        self._sheets: dict[tuple[int, ...], list[_Sheet]] = {}  # in the order of the stack

    def __deepcopy__(self, _memo: object) -> "SeenGrids":
        """Each job has a copy. A stack or a sheet never changes, so those are shared."""
        copy = SeenGrids()
        copy._numbers, copy._stacks = dict(self._numbers), dict(self._stacks)
        copy._sheets = {shape: list(sheets) for shape, sheets in self._sheets.items()}
        return copy

    def add(self, grid: Grid, texts: Texts = ((),)) -> None:
        """Remember a puzzle's grid."""
        letters, _ = self._letters(grid)
        earlier = self._stacks.get(letters.shape, np.empty((0, *letters.shape), letters.dtype))
        version = next(self._repeated_by(grid), None) if len(texts) > 1 else None
        self._stacks[letters.shape] = np.concatenate([earlier, [letters]])
        self._sheets.setdefault(letters.shape, []).append(_Sheet(grid, texts, version.list_side if version else None))

    def relist(self, grid: Grid, lines: Sequence[Line]) -> None:
        """Give the grid that was added last the list that a later page proves to have."""
        self._sheets[grid.codes.shape][-1] = _Sheet(grid, [lines])

    def shows_answers(self, grid: Grid, texts: Texts = ((),)) -> bool:
        """Return whether the grid is an earlier one again, whole or without its filler, and has no list of its own.

        With one, it is another version of the sheet, such as a harder one.
        """
        sheet = _Sheet(grid, texts)
        return self._has_part(grid) or any(
            self._masks(grid, earlier.grid) or not sheet.has_other_list_than(earlier)
            for earlier in islice(self._repeated_by(grid), _VERSIONS)
        )

    def _repeated_by(self, answers: Grid) -> Iterator[_Sheet]:
        """Yield the sheets whose grid this is again, perhaps with its filler masked: `C A T / O - -`."""
        if (stack := self._stacks.get(answers.codes.shape)) is None:
            return
        letters, is_shown = self._letters(answers)
        differs = (stack != letters) & is_shown
        differences, shown = np.count_nonzero(differs, axis=(1, 2)), int(is_shown.sum())

        def allowed(masked: list[int] | Ints) -> int:
            """Return how many cells may differ. The mask may be a letter, so the commonest of these is not counted."""
            mask = int(np.bincount(masked).max(initial=0))
            return mask + (shown - mask) // _CELLS_A_MISREADING

        # No grid is allowed more than if all cells differed, which rules out nearly all of them in one step.
        for index in np.flatnonzero(differences <= allowed(letters[is_shown])):
            if differences[index] <= allowed(letters[differs[index]]):
                yield self._sheets[letters.shape][index]

    def _masks(self, answers: Grid, earlier: Grid) -> bool:
        """Return whether more cells differ than a few changed words would explain."""
        (letters, _), (others, _) = self._letters(answers), self._letters(earlier)
        return bool(np.count_nonzero(letters != others) > letters.size // _CELLS_A_MISREADING + max(letters.shape))

    def _has_part(self, answers: Grid) -> bool:
        """Return whether this is a part of a larger grid: answers without their filler lose their empty edges."""
        letters, is_shown = self._letters(answers)
        if is_shown.all():
            return False
        return any(
            _holds(stack, letters, is_shown)
            for (rows, cols), stack in self._stacks.items()
            if rows >= answers.rows and cols >= answers.cols and (rows, cols) != letters.shape
        )

    def _letters(self, grid: Grid) -> tuple[Ints, Flags]:
        """Return each cell's number, whatever its case, and whether it holds a letter."""
        symbols = [symbol.lower() for symbol in grid.symbols]
        numbers = [self._numbers.setdefault(symbol, len(self._numbers)) for symbol in symbols]
        is_letter = np.array([symbol.isalnum() for symbol in symbols])
        return np.array(numbers, np.min_scalar_type(len(self._numbers)))[grid.codes], is_letter[grid.codes]


def _holds(stack: Ints, part: Ints, is_shown: Flags) -> bool:
    """Return whether the part's letters lie anywhere in one of the stacked grids."""
    down, across = (whole - size + 1 for whole, size in zip(stack.shape[1:], part.shape, strict=True))
    fits = np.ones((len(stack), down, across), bool)
    for row, col in np.argwhere(is_shown).tolist():
        fits &= stack[:, row : row + down, col : col + across] == part[row, col]
        if not fits.any():
            return False
    return True
