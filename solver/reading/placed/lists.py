"""Which of a page's text goes with which of its grids."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from solver.errors import PuzzleError
from solver.grid import Grid
from solver.model import Doubts, Puzzle, first_pieces
from solver.reading.assemble import list_of
from solver.reading.assemble.answers import SeenGrids
from solver.reading.assemble.blocks import listed_words
from solver.reading.assemble.evidence import Evidence, tokens
from solver.reading.lines import Line
from solver.reading.placed.columns import Caption, Column, as_lines, columns_of
from solver.reading.placed.leaf import Box, Leaf, PageText
from solver.reading.placed.word_bank import word_bank
from solver.reading.results import WordList


def puzzles_of(leaf: Leaf, seen: SeenGrids) -> Iterator[Puzzle | PuzzleError]:
    """Yield the page's puzzles with their lists, and add them to `seen`. One that repeats a grid shows its answers."""
    witnesses = [Evidence(placed.puzzle.grid) for placed in leaf.grids]
    for (puzzle, box, error), evidence, captions in zip(leaf.grids, witnesses, _shares(leaf, witnesses), strict=True):
        if not is_puzzle(puzzle.grid, captions if leaf.has_own_text else (), seen):
            continue
        seen.add(puzzle.grid)
        if error:
            yield error
            continue
        listed = word_bank(captions, box.top, evidence, is_recognised=not leaf.has_own_text)
        if places := puzzle.places:
            patches = tuple((word, leaf.to_page(patch)) for word, patch in listed.places)
            puzzle = puzzle.with_places(places._replace(words=patches))
        yield listed.given_to(puzzle)


def is_puzzle(grid: Grid, captions: Sequence[Caption], seen: SeenGrids) -> bool:
    """Return whether the grid is new, or comes again with another list, as on an easy and a hard sheet."""
    if seen.is_new(grid):
        return True
    earlier = [Line(0, word) for word in seen.listed_for(grid)]
    if not earlier or len(captions) < 2:
        return False
    evidence = Evidence(grid)
    listed = listed_words(list(as_lines(list(captions))), evidence)
    if len(listed) < 2:  # as on most pages of answers
        return False
    known = listed_words(earlier, evidence)
    return len(known) > 1 and len(listed - known) > 1


def without_other_lists(captions: list[Caption], evidence: Evidence, grids: Sequence[Grid]) -> list[Caption]:
    """Return the captions without the columns that another of the grids holds more of."""
    if len(grids) < 2:
        return captions
    witnesses, own = [Evidence(grid) for grid in grids], []
    for column in columns_of(captions):
        if len(_held(column, evidence)) >= max(len(_held(column, witness)) for witness in witnesses):
            own += column
    return own


def list_of_pages(pages: Sequence[PageText], evidence: Evidence) -> WordList:
    """Return the list in a file of its own: that of every page with words of the grid, or else of the first."""
    read = [word_bank(captions, None, evidence, is_recognised) for captions, is_recognised in pages]
    lists = [listed for listed in read if evidence.found(listed.words)] or read[:1]
    whole = list_of(word for listed in lists for word in (*listed.words, *listed.twice))
    words = whole.words
    return whole._replace(
        notes=tuple(note for listed in lists for note in listed.notes),
        doubts=_all_doubts(lists),
        places=tuple(place for listed in lists for place in listed.places),
        left_out=first_pieces(piece for listed in read for piece in listed.left_out if piece.text not in words),
        has_clues=any(listed.has_clues for listed in lists),
    )


def _all_doubts(lists: Sequence[WordList]) -> Doubts:
    words = dict.fromkeys(word for listed in lists for word in listed.doubts.words)
    return Doubts(words=tuple(words), list=any(listed.doubts.list for listed in lists))


def _shares(leaf: Leaf, witnesses: list[Evidence]) -> list[list[Caption]]:
    """Return each grid's captions.

    A column goes to the grid that holds most of it, then to one that has not had those words, then to the nearest.
    """
    if len(witnesses) < 2:
        return [list(leaf.captions) for _ in witnesses]
    shares: list[list[Caption]] = [[] for _ in witnesses]
    for column in columns_of(leaf.captions):
        claims = []
        for placed, evidence, share in zip(leaf.grids, witnesses, shares, strict=True):
            held = _held(column, evidence)
            new = held.difference(tokens([line.text for line in share]))
            claims.append((len(held), len(new), -_distance(column, placed.box)))
        shares[claims.index(max(claims))] += column
    return shares


def _held(column: Column, evidence: Evidence) -> set[str]:
    """Return those of the column's words that are in the grid, if most are."""
    words = tokens([caption.text for caption in column])
    found = evidence.found(words)
    return found if 2 * len(found) > len(words) else set()


def _distance(column: Column, box: Box) -> float:
    """Return how far the column is from a grid. From above it counts half, since a title is for the grid below it."""
    x = fmean((caption.left + caption.right) / 2 for caption in column)
    y = fmean(caption.middle for caption in column)
    return box.distance_to(x, y) / 2 if y < box.top else box.distance_to(x, y)
