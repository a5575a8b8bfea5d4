"""Lines -> Readings: finds the grids, and gives each the text that belongs to it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from solver.model import Puzzle
from solver.reading.results import Reading
from solver.reading.text.evidence import tokens
from solver.reading.text.grid import Found, find_grids
from solver.reading.text.grid.abreast import one_after_another
from solver.reading.text.grid.rows import SOLID
from solver.reading.text.lines import Line, casing
from solver.reading.text.words import read_around


def read_layout(lines: list[Line], listed: Sequence[str] = (), title: str = "") -> Iterator[Reading]:
    """Yield the puzzles in order. `listed` is what may be words in a separate list, and `title` the default one."""
    grids, text = find_grids(one_after_another(lines), listed)
    starts = [bisect_left(text, found.numbers.start, key=lambda line: line.number) for found in grids]
    between = zip(pairwise(grids), pairwise(starts), strict=True)
    cuts = [0, *(start + _cut(text[start:stop], *pair) for pair, (start, stop) in between), len(text)]
    for found, start, (first, last) in zip(grids, starts, pairwise(cuts), strict=True):
        beside = [row.line._replace(text="\t".join(t for _, t in row.beside)) for row in found.block if row.beside]
        words = read_around(text[first:start], beside, text[start:last], found.evidence)
        puzzle = Puzzle(found.evidence.grid, words.words, words.title or title, found.notes + words.notes)
        yield Reading(puzzle, could_be_list=not found.size and found.block[0].style == SOLID, extra_row=found.extra_row)


def _cut(lines: list[Line], upper: Found, lower: Found) -> int:
    """Return how many of the lines between two grids go with the upper: the cut that leaves most words found."""
    words = [{line.text, *tokens([line.text])} for line in lines]
    in_upper, in_lower = (found.evidence.found(set().union(*words)) for found in (upper, lower))
    gains = [sum(map(len, found & in_upper)) - sum(map(len, found & in_lower)) for found in words]
    totals = list(accumulate(gains, initial=0))
    # Among equals, a list ends at a gap or where the case changes, and a title stays with the grid below it.
    changes = [True, *(casing(above.text) != casing(below.text) for above, below in pairwise(lines))]
    breaks = [*zip((line.gap for line in lines), changes, strict=False), (0, False)]
    enough = max(totals) - 3  # a short word may be chance
    best = [index for index, total in enumerate(totals) if total >= enough]
    return max(best, key=lambda index: (breaks[index], totals[index]))
