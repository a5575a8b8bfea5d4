"""Finds a puzzle's list, or the rest of it, on the next page or the one before."""

from collections.abc import Sequence

from solver.grid import Grid
from solver.model import Puzzle
from solver.notes import routine
from solver.reading.page.lists import without_other_lists
from solver.reading.page.word_bank import word_bank
from solver.reading.pdf.text_pages import TextPages
from solver.reading.results import WordList
from solver.reading.text.evidence import Evidence
from solver.reading.text.words import checked

# How many of a neighbouring page's entries must be in the grid.
_LIST_SHARE = 0.5
_REST_SHARE = 0.9  # if the puzzle has words already, or that page has a grid of its own


def with_list_overleaf(puzzle: Puzzle, pages: TextPages, neighbours: Sequence[int], grids: Sequence[Grid]) -> Puzzle:
    """Return the puzzle with the words on one of the neighbouring pages, if any. `grids` are those of its own page."""
    evidence = Evidence(puzzle.grid)
    own = puzzle.words if len(evidence.found(puzzle.words)) > 1 else ()
    for number in neighbours:
        can_only_run_on = bool(own) or pages.has_grid(number)  # so this must be the next page, in text
        if can_only_run_on and (number < puzzle.page or not pages.is_text(number)):
            continue
        listed = _list_on(number, pages, evidence, grids)
        new = [word for word in listed.words if word not in own]
        if len(evidence.found(new)) > max(1, len(new) * (_REST_SHARE if can_only_run_on else _LIST_SHARE)):
            note = routine(f"The word list {'goes on' if own else 'is'} on page {number}.")
            return listed._replace(words=checked(own + listed.words), notes=(note, *listed.notes)).given_to(puzzle)
    return puzzle


def _list_on(number: int, pages: TextPages, evidence: Evidence, grids: Sequence[Grid]) -> WordList:
    if pages.has_grid(number):
        captions, is_recognised = pages.captions_above_grids(number), False
    else:
        captions, is_recognised = pages.captions(number)
    return word_bank(without_other_lists(captions, evidence, grids), None, evidence, is_recognised)
