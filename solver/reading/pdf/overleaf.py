"""Looks on the next page and the one before for a puzzle's list, the rest of it, or a row of its grid."""

from collections.abc import Sequence

from solver.model import Piece, Puzzle, first_pieces
from solver.notes import Note, routine
from solver.reading.assemble import list_on, unique_words
from solver.reading.assemble.owners import without_other_lists
from solver.reading.evidence import Evidence, is_telling, tokens
from solver.reading.pdf.text_pages import TextPages
from solver.reading.results import WordList


def with_list_overleaf(
    puzzle: Puzzle, pages: TextPages, neighbours: Sequence[int], grids: Sequence[Evidence]
) -> Puzzle:
    """Return the puzzle with the words on one of the neighbouring pages, if any. `grids` are those of its own page."""
    evidence = Evidence(puzzle.grid)
    own = puzzle.words if evidence.holds_several(puzzle.words) else ()
    for number in neighbours:
        has_grid = pages.has_grid(number)
        if (own or has_grid) and (number < puzzle.page or not pages.is_text(number)):
            continue  # a list can then only run on, in the next page's text
        listed = _list_on(number, pages, evidence, grids)
        new = [word for word in listed.words if word not in own]
        # Above another grid, a word that this one lacks may be that one's.
        if evidence.holds_several(new) and (evidence.holds_nearly_all(new) if has_grid else evidence.holds_most(new)):
            note = routine(f"The word list {'goes on' if own else 'is'} on page {number}.")
            left_out = (*listed.left_out, *puzzle.as_read.left_out)
            whole = listed._replace(
                words=unique_words(own + listed.words), notes=(note, *listed.notes), left_out=left_out
            )
            return whole.given_to(puzzle)
        if own:
            puzzle = _with_left_out(puzzle, listed, evidence, has_grid)
    return puzzle


def with_row_warning(puzzle: Puzzle, pages: TextPages, neighbours: Sequence[int]) -> Puzzle:
    """Return the puzzle with a warning if a page's end may have parted a row from its grid."""
    for number in neighbours:
        if pages.has_loose_row(number, puzzle.grid.cols):
            advice = "If so, add it under Edit, or export the grid on one page."
            return puzzle.with_notes(
                Note(f"Page {number} has a line of letters that may be a row of this grid. {advice}")
            )
    return puzzle


def _with_left_out(puzzle: Puzzle, listed: WordList, evidence: Evidence, has_grid: bool) -> Puzzle:
    """Return the puzzle with the next page's words as left-out text.

    If that page has a grid, they are taken to be its words, unless this grid holds some of them.
    """
    # A line or two that ran over the page's end are too few for a list.
    strays = [] if has_grid else [piece.text for piece in listed.left_out if piece.may_be_word]
    words = [word for word in listed.words or strays if word not in puzzle.words]
    may_be_words = evidence.holds_some(list(filter(is_telling, words)))
    if has_grid and not may_be_words:
        return puzzle
    pieces = [Piece(word, may_be_words) for word in words]
    return puzzle.read_with(left_out=first_pieces([*puzzle.as_read.left_out, *pieces]))


def _list_on(number: int, pages: TextPages, evidence: Evidence, grids: Sequence[Evidence]) -> WordList:
    has_grid = pages.has_grid(number)
    placed = pages.captions_above_grids(number) if has_grid else pages.captions(number)
    if has_grid and not evidence.found(tokens([caption.text for caption in placed.captions])):
        return WordList()  # mostly they are that grid's title
    page = placed.as_page(evidence)
    return list_on(page._replace(blocks=without_other_lists(page.blocks, evidence, grids)), evidence)
