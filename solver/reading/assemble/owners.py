"""Which of a page's text goes with which of its grids."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from solver.reading.assemble.blocks import listed_words
from solver.reading.assemble.looks import traits
from solver.reading.evidence import Evidence, tokens
from solver.reading.lines import Line
from solver.reading.page import Block, Box, FoundGrid, Page

_CHANCE_LETTERS = 3  # a word so short may be in either grid by chance


def blocks_by_grid(page: Page) -> list[list[Block]]:
    """Return each grid's blocks in reading order, each with the side of the grid that it is on."""
    shares = [[replace(block, side="beside") for block in found.beside] for found in page.grids]
    for block in page.blocks:
        if block.x is None:
            for share, (above, below) in zip(shares, _cut_at_grids(block.lines, page.grids), strict=True):
                share[:] = [Block(above, side="above"), *share, Block(below)]
        elif page.grids:
            index = _claimant(block, block.x, page.grids, shares)
            is_above = block.lines[-1].position < page.grids[index].box.top - block.size
            shares[index].append(replace(block, side="above") if is_above else block)
    return [[block for block in share if block.lines] for share in shares]


def without_other_lists(blocks: Sequence[Block], evidence: Evidence, others: Sequence[Evidence]) -> list[Block]:
    """Return the blocks without those that another grid holds more of."""
    return [
        block for block in blocks if all(len(_held(block, evidence)) >= len(_held(block, other)) for other in others)
    ]


def _claimant(block: Block, x: float, grids: Sequence[FoundGrid], shares: list[list[Block]]) -> int:
    """Return the grid that holds most of a column, then one that has not had those words, then the nearest."""
    if len(grids) == 1:
        return 0
    y, claims = (block.top + block.bottom) / 2, []
    for found, share in zip(grids, shares, strict=True):
        held = _held(block, found.evidence)
        new = held.difference(tokens([line.text for own in share for line in own.lines]))
        claims.append((len(held), len(new), -_distance(x, y, found.box)))
    return claims.index(max(claims))


def _held(block: Block, evidence: Evidence) -> set[str]:
    """Return those of the block's words that are in the grid, if most are."""
    words = tokens([line.text for line in block.lines])
    return evidence.found(words) if evidence.holds_most(words) else set()


def _distance(x: float, y: float, box: Box) -> float:
    """Return how far a point is from a grid. From above it counts half, since a title is for the grid below it."""
    return box.distance_to(x, y) / 2 if y < box.top else box.distance_to(x, y)


def _cut_at_grids(lines: list[Line], grids: Sequence[FoundGrid]) -> Iterator[tuple[list[Line], list[Line]]]:
    """Yield the lines above and below each grid."""
    starts = [bisect_left(lines, found.box.top, key=lambda line: line.position) for found in grids]
    first = 0
    for index, (found, start) in enumerate(zip(grids, starts, strict=True)):
        above, last = lines[first:start], len(lines)
        if index + 1 < len(grids):
            beside = [line for block in found.beside for line in block.lines]
            has_list = len(listed_words([*above, *beside], found.evidence)) > 1
            last = start + upper_share(
                lines[start : starts[index + 1]], found.evidence, grids[index + 1].evidence, has_list
            )
        yield above, lines[start:last]
        first = last


def upper_share(lines: list[Line], upper: Evidence, lower: Evidence, upper_has_list: bool) -> int:
    """Return how many of the lines between two grids go with the upper: the cut that leaves most words found.

    A word that is in both goes to the upper grid, unless that has its list already.
    """
    words = [{line.text, *tokens([line.text])} for line in lines]
    every = set().union(*words)
    in_upper, in_lower = upper.found(every), lower.found(every)
    in_both = in_upper & in_lower
    for index, line in enumerate(lines):
        if follows_break(lines, index) and not upper.holds_most(tokens([line.text])):  # so it may be a title
            words[index] -= in_both
    if upper_has_list:
        in_upper -= in_both
    else:
        in_lower -= in_both
    gains = [sum(map(len, own & in_upper)) - sum(map(len, own & in_lower)) for own in words]
    totals = list(accumulate(gains, initial=0))
    enough = max(totals) - _CHANCE_LETTERS
    best = [index for index, total in enumerate(totals) if total >= enough]
    return max(best, key=lambda index: (_break_above(lines, index), totals[index], index == len(lines)))


def _break_above(lines: list[Line], index: int) -> tuple[int, bool]:
    """Return how plainly a list ends above this line: by the gap there, and by whether the looks change."""
    if index == len(lines):  # a title stays with the grid below it
        return 0, False
    is_unlike = index == 0 or bool(traits(lines[index]) - traits(lines[index - 1]) - {"phrase"})
    is_alone = follows_break(lines, index) and all(below.gap for below in lines[index + 1 : index + 2])
    return lines[index].gap, is_unlike or is_alone


def follows_break(lines: list[Line], index: int) -> bool:
    """Return whether the gap above a line is wider than that above the line before."""
    return index > 0 and lines[index].gap > lines[index - 1].gap
