"""The faults that have a place in the grid."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import numpy as np

from solver import dictionary, limits
from solver.checks.fault import Fault
from solver.grid import Grid
from solver.model import Hit, Options
from solver.search.board import Board
from solver.search.hits import Hits
from solver.search.matches import Matches, match

Footprint = frozenset[tuple[int, int]]  # the cells of a hit


class _Cover:
    """Which cells the list's hits lie on."""

    def __init__(self, hits: Sequence[Hit]) -> None:
        self._through = defaultdict[tuple[int, int], list[Footprint]](list)
        for cells in {frozenset(hit.cells) for hit in hits}:
            for cell in cells:
                self._through[cell].append(cells)

    def holds(self, hit: Hit, spare_cells: int = 0) -> bool:
        """Return whether the hit lies within one of the list's that has at least `spare_cells` more."""
        around, own = self._through.get(hit.cell(0), ()), hit.cells
        return any(len(cells) >= hit.length + spare_cells and cells.issuperset(own) for cells in around)


def grid_faults(grid: Grid, hits: Sequence[Hit]) -> list[Fault]:
    """Return the faults, given every hit of the list. Rude words count in any direction."""
    cover = _Cover(hits)
    faults = [
        Fault("rude", hit.word, hit, dictionary.is_mild(hit.word)) for hit in _rude_hits(grid) if not cover.holds(hit)
    ]
    first_hits = {hit.word: hit for hit in reversed(hits)}
    for word, copies in own_hits(hits).items():
        if not copies:
            faults.append(Fault("inside", word, first_hits[word]))
        faults += [Fault("repeated", word, hit) for hit in copies[1:]]
    return faults


def own_hits(hits: Sequence[Hit]) -> dict[str, list[Hit]]:
    """Return where each word stands in its own right: not within a longer one, and not as a palindrome's mirror."""
    cover = _Cover(hits)
    return {
        word: [hit for hit in _distinct(run) if not cover.holds(hit, spare_cells=1)]
        for word, run in groupby(hits, lambda hit: hit.word)
    }


def hits_to_check(matches: Matches) -> list[Hit]:
    """Return every hit, in the list's order."""
    limits.CHECKED_LETTERS.check(int(matches.counts @ matches.lengths), "the hits to check have")
    return list(Hits(matches, np.arange(len(matches.words))))


def _rude_hits(grid: Grid) -> Iterator[Hit]:
    """Yield the longest rude word from each start."""
    matches = match(Board(grid, for_english=True), dictionary.rude_words(), Options())
    rude = sorted(hits_to_check(matches), key=lambda hit: hit.length)
    longest = {(hit.row, hit.col, hit.direction.name): hit for hit in rude}
    return _distinct(longest[key] for key in sorted(longest))


def _distinct(hits: Iterable[Hit]) -> Iterator[Hit]:
    """Yield the hits but those over the same cells as an earlier one."""
    seen: set[Footprint] = set()
    for hit in hits:
        if (cells := frozenset(hit.cells)) not in seen:
            seen.add(cells)
            yield hit
