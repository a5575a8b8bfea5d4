"""The faults that have a place in the grid."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from solver import limits
from solver.checks.fault import Fault
from solver.dictionary import rude
from solver.grid import Grid
from solver.levels import LEVELS
from solver.model import Hit, Options
from solver.search.board import Board
from solver.search.hits import Hits
from solver.search.matches import Matches, match

Footprint = frozenset[tuple[int, int]]  # the cells of a hit
_FORWARDS = LEVELS["medium"]


class Cover:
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


def grid_faults(grid: Grid, hits: Sequence[Hit], meant: Sequence[Hit], language: str) -> list[Fault]:
    """Return the faults, given every hit of the list, and those that its misspelt entries mean."""
    reported = rude.reported(language)
    faults = [
        Fault("rude", word := _as_read(grid, hit), replace(hit, word=word), *reported[hit.word])
        for hit in rude_hits(grid, reported, [*hits, *meant])
    ]
    return faults + copy_faults(hits, meant)


def copy_faults(hits: Sequence[Hit], meant: Sequence[Hit] = ()) -> list[Fault]:
    """Return the faults of the words that stand in their own right twice, or never."""
    faults = []
    first_hits = {hit.word: hit for hit in reversed(hits)}
    for word, copies in own_hits(hits, meant).items():
        if not copies:
            faults.append(Fault("inside", word, first_hits[word]))
        faults += [Fault("repeated", word, hit) for hit in copies[1:]]
    return faults


def own_hits(hits: Sequence[Hit], meant: Sequence[Hit] = ()) -> dict[str, list[Hit]]:
    """Return where each word stands in its own right: not within a longer one, and not as a word's mirror."""
    cover = Cover([*hits, *meant])
    copies = {
        word: [hit for hit in _distinct(run) if not cover.holds(hit, spare_cells=1)]
        for word, run in groupby(hits, lambda hit: hit.word)
    }
    forwards = {frozenset(hit.cells) for own in copies.values() for hit in own if hit.direction in _FORWARDS}
    for own in copies.values():  # with SOL and LOS both forwards, each is also the other backwards
        mirrors = [hit for hit in own if hit.direction not in _FORWARDS and frozenset(hit.cells) in forwards]
        if len(own) > 1 and len(mirrors) == 1:
            own.remove(mirrors[0])
    return copies


def hits_to_check(matches: Matches) -> list[Hit]:
    """Return every hit, in the list's order."""
    limits.CHECKED_LETTERS.check(int(matches.counts @ matches.lengths), "the hits to check have")
    return list(Hits(matches, np.arange(len(matches.words))))


def rude_hits(grid: Grid, words: Collection[str], listed: Sequence[Hit]) -> list[Hit]:
    """Return the longest of these words from each start, in any direction, but those within the listed hits.

    Accents hide nothing.
    """
    found = sorted(hits_to_check(match(Board.plain(grid), list(words), Options())), key=lambda hit: hit.length)
    longest, cover = {(hit.row, hit.col, hit.direction.name): hit for hit in found}, Cover(listed)
    return [hit for hit in _distinct(longest[key] for key in sorted(longest)) if not cover.holds(hit)]


def _as_read(grid: Grid, hit: Hit) -> str:
    return "".join(grid[cell] for cell in hit.cells).replace("İ", "i").lower()


def _distinct(hits: Iterable[Hit]) -> Iterator[Hit]:
    """Yield the hits but those over the same cells as an earlier one."""
    seen: set[Footprint] = set()
    for hit in hits:
        if (cells := frozenset(hit.cells)) not in seen:
            seen.add(cells)
            yield hit
