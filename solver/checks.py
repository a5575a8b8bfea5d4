"""Looks for faults in a puzzle before it is handed out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from solver import dictionary, limits
from solver.model import Grid, Hit, Options
from solver.search.board import Board
from solver.search.hits import Hits
from solver.search.matches import Matches, match

Cells = frozenset[tuple[int, int]]
_FAULTS = {"rude": "is a rude word", "repeated": "occurs again", "inside": "lies only inside another word"}


class Finding(NamedTuple):
    kind: Literal["rude", "repeated", "inside"]
    hit: Hit

    @property
    def masked_word(self) -> str:
        word = self.hit.word
        return word[0] + "•" * (len(word) - 1) if self.kind == "rude" else word

    @property
    def fault(self) -> str:
        return _FAULTS[self.kind]


def find_faults(grid: Grid, listed: Matches | None) -> tuple[Finding, ...]:
    """Return the findings, given every hit of the list if there is one. Rude words count in any direction."""
    hits = _hits(listed) if listed else []
    covering = defaultdict[tuple[int, int], list[Cells]](list)
    for hit in hits:
        for cell in (cells := frozenset(hit.cells)):
            covering[cell].append(cells)

    def is_inside(hit: Hit, spare_cells: int = 0) -> bool:
        around = covering.get(hit.cell(0), ())
        return any(len(cells) >= hit.length + spare_cells and cells.issuperset(hit.cells) for cells in around)

    board = Board(grid)
    words = [word.replace("i", "ı") for word in dictionary.rude_words() if "i" in word and board.alphabet.is_turkish]
    words += dictionary.rude_words()  # in a Turkish grid, an English I is a dotless one
    rude = sorted(_hits(match(board, words, Options())), key=lambda hit: hit.length)
    longest = {(hit.row, hit.col, hit.direction.name): hit for hit in rude}
    findings = [
        Finding("rude", hit) for hit in _distinct([longest[key] for key in sorted(longest)]) if not is_inside(hit)
    ]
    for _, run in groupby(hits, lambda hit: hit.word):
        first, *again = _distinct(list(run))
        findings += [Finding("repeated", hit) for hit in again]
        findings += [Finding("inside", first)] * all(is_inside(hit, spare_cells=1) for hit in (first, *again))
    return tuple(findings)


def check_notes(findings: Sequence[Finding], missing: Sequence[str], origin: int) -> list[str]:
    """Return a sentence for each finding and each missing word, or the all-clear."""
    notes = [
        f"{one.masked_word} {one.fault}: row {one.hit.row + origin}, column {one.hit.col + origin}, {one.hit.way}."
        for one in findings
    ]
    notes += [f"{word} was not found." for word in missing]
    return [*(notes or ["No fault was found."]), "Only English rude words are known."]


def _hits(matches: Matches) -> list[Hit]:
    limits.CHECKED_LETTERS.check(int(matches.counts @ matches.lengths), "the hits to check have")
    return list(Hits(matches, np.arange(len(matches.words))))


def _distinct(hits: Sequence[Hit]) -> Iterator[Hit]:
    """Yield the hits but those over the same cells as an earlier one, as a palindrome's mirror is."""
    seen: set[Cells] = set()
    for hit in hits:
        if (cells := frozenset(hit.cells)) not in seen:
            seen.add(cells)
            yield hit
