"""Looks for faults in a puzzle before it is handed out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from solver import dictionary, limits
from solver.grid import Grid
from solver.model import Hit, Options, Puzzle
from solver.search.board import Board
from solver.search.hits import Hits
from solver.search.matches import Matches, match

Footprint = frozenset[tuple[int, int]]  # the cells of a hit
FaultKind = Literal["rude", "repeated", "inside"]
_FAULTS = {"rude": "is a rude word", "repeated": "occurs again", "inside": "lies only inside another word"}


class Finding(NamedTuple):
    kind: FaultKind
    hit: Hit
    cell: tuple[int, int]  # the best one to change
    is_free: bool  # no other hit of the list needs that cell

    @property
    def masked_word(self) -> str:
        word = self.hit.word
        return word[0] + "•" * (len(word) - 1) if self.kind == "rude" else word

    @property
    def fault(self) -> str:
        return _FAULTS[self.kind]


class _Cover:
    """Which cells the list's hits lie on."""

    def __init__(self, hits: Sequence[Hit]) -> None:
        self._hits = {(hit.word, frozenset(hit.cells)) for hit in hits}
        self._users = Counter(cell for _, cells in self._hits for cell in cells)
        # Words that are spelled alike lie on the same cells, and count once here.
        self._through = defaultdict[tuple[int, int], list[Footprint]](list)
        for cells in {cells for _, cells in self._hits}:
            for cell in cells:
                self._through[cell].append(cells)

    def holds(self, hit: Hit, spare_cells: int = 0) -> bool:
        """Return whether the hit lies within one of the list's that has at least `spare_cells` more."""
        around, own = self._through.get(hit.cell(0), ()), hit.cells
        return any(len(cells) >= hit.length + spare_cells and cells.issuperset(own) for cells in around)

    def cell_to_change(self, hit: Hit) -> tuple[tuple[int, int], bool]:
        """Return a cell near the hit's middle, one that no other hit needs if possible, and whether that is so."""
        cells = hit.cells
        own_use = 1 if (hit.word, frozenset(cells)) in self._hits else 0
        from_middle = [cells[index] for index in sorted(range(len(cells)), key=lambda n: abs(n - len(cells) // 2))]
        free = [cell for cell in from_middle if self._users[cell] == own_use]
        return (free[0], True) if free else (from_middle[0], False)


def find_faults(grid: Grid, listed: Matches | None) -> tuple[Finding, ...]:
    """Return the findings, given every hit of the list if there is one. Rude words count in any direction."""
    hits = _hits(listed) if listed else []
    cover = _Cover(hits)
    faults: list[tuple[FaultKind, Hit]] = [("rude", hit) for hit in _rude_hits(grid) if not cover.holds(hit)]
    for _, run in groupby(hits, lambda hit: hit.word):
        first, *again = _distinct(list(run))
        faults += [("repeated", hit) for hit in again]
        if all(cover.holds(hit, spare_cells=1) for hit in (first, *again)):
            faults.append(("inside", first))
    return tuple(Finding(kind, hit, *cover.cell_to_change(hit)) for kind, hit in faults)


def _rude_hits(grid: Grid) -> Iterator[Hit]:
    """Yield the longest rude word from each start."""
    matches = match(Board(grid, for_english=True), dictionary.rude_words(), Options())
    rude = sorted(_hits(matches), key=lambda hit: hit.length)
    longest = {(hit.row, hit.col, hit.direction.name): hit for hit in rude}
    return _distinct([longest[key] for key in sorted(longest)])


def check_notes(findings: Sequence[Finding], missing: Sequence[str], puzzle: Puzzle) -> list[str]:
    """Return a sentence for each finding and each missing word, or the all-clear."""
    notes = [_finding_note(finding, puzzle) for finding in findings]
    notes += [f"{word} was not found{puzzle.extent_remark}." for word in missing]
    if not notes:
        but = ", but some text was left out that may belong in the list" if puzzle.possible_words else ""
        notes.append(f"No fault was found{puzzle.extent_remark}{but}.")
    elif puzzle.doubts.grid:
        notes.append("Only the part that was read was checked.")
    return [*notes, "Only English rude words are known."]


def _finding_note(finding: Finding, puzzle: Puzzle) -> str:
    hit = finding.hit
    place = f"row {hit.row + puzzle.origin}, column {hit.col + puzzle.origin}, {hit.way}{puzzle.origin_remark}"
    return f"{finding.masked_word} {finding.fault}: {place}."


def _hits(matches: Matches) -> list[Hit]:
    limits.CHECKED_LETTERS.check(int(matches.counts @ matches.lengths), "the hits to check have")
    return list(Hits(matches, np.arange(len(matches.words))))


def _distinct(hits: Sequence[Hit]) -> Iterator[Hit]:
    """Yield the hits but those over the same cells as an earlier one, as a palindrome's mirror is."""
    seen: set[Footprint] = set()
    for hit in hits:
        if (cells := frozenset(hit.cells)) not in seen:
            seen.add(cells)
            yield hit
