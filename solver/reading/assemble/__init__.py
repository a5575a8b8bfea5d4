"""The one back end: a Page -> its puzzles. It never asks what kind of file the page came from."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import reduce

from solver.doubts import Doubts
from solver.errors import PuzzleError
from solver.model import Puzzle, first_pieces
from solver.reading.assemble import left_out
from solver.reading.assemble.answers import SeenGrids
from solver.reading.assemble.blocks import EDGE
from solver.reading.assemble.looks import is_sentence
from solver.reading.assemble.owners import blocks_by_grid
from solver.reading.assemble.roles import explain, log, roles_of
from solver.reading.assemble.title import as_title, comment_headings
from solver.reading.assemble.word_list import list_of, typed_word, unique_words, word_list
from solver.reading.evidence import Evidence
from solver.reading.lines import Line
from solver.reading.page import Block, FoundGrid, Page
from solver.reading.results import WordList

__all__ = ["list_of", "list_of_pages", "list_on", "puzzles_of", "read_list", "typed_word", "unique_words"]


def puzzles_of(page: Page, seen: SeenGrids | None = None) -> Iterator[Puzzle | PuzzleError]:
    """Yield each grid's puzzle, or its error. With `seen`, pass over the grids of answers, and add the others to it."""
    first_lines = (line for block in page.blocks for line in block.lines[:EDGE])
    headings, end = comment_headings([*page.skipped, *first_lines]), 0.0
    for found, blocks in zip(page.grids, blocks_by_grid(page), strict=True):
        first, last = (bisect_left(headings, place, key=lambda line: line.position) for place in (end, found.box.top))
        end = max([found.box.bottom, *(block.bottom for block in blocks)])
        log.debug("\n%s has the lines below  <- owners.blocks_by_grid", found.puzzle.grid)
        lines = (line for block in blocks for line in block.lines)
        if seen and seen.shows_answers(found.puzzle.grid, [[*lines, *page.overleaf]]):
            log.debug("It only shows answers  <- answers.SeenGrids.shows_answers")
            continue
        outcome = found.error or _puzzle(page, found, blocks, headings[first:last])
        if seen:
            seen.add(found.puzzle.grid, [[] if isinstance(outcome, PuzzleError) else _listed(outcome)])
        yield outcome


def read_list(lines: Sequence[Line], evidence: Evidence) -> WordList:
    """Return the list in a text of its own."""
    return list_on(Page((), [Block(list(lines))]), evidence)


def list_on(page: Page, evidence: Evidence) -> WordList:
    """Return the list on a page that does not have its grid."""
    return page.finish(word_list(roles_of(page.blocks, evidence), evidence), evidence)


def list_of_pages(pages: Sequence[Page], evidence: Evidence) -> WordList:
    """Return the list in a file of its own: that of every page with words of the grid, or else of the first."""
    read = [list_on(page, evidence) for page in pages]
    lists = [listed for listed in read if evidence.found(listed.words)] or read[:1]
    whole = reduce(_followed_by, lists)
    pieces = (piece for listed in read for piece in listed.left_out if piece.text not in whole.words)
    return whole._replace(title=lists[0].title, left_out=first_pieces(pieces))


def _followed_by(first: WordList, second: WordList) -> WordList:
    doubtful = dict.fromkeys((*first.doubts.words, *second.doubts.words))
    return list_of((*first.words, *first.twice, *second.words, *second.twice))._replace(
        notes=first.notes + second.notes,
        doubts=Doubts(words=tuple(doubtful), list=first.doubts.list or second.doubts.list),
        places=first.places + second.places,
        has_clues=first.has_clues or second.has_clues,
    )


def _puzzle(page: Page, found: FoundGrid, blocks: list[Block], headings: list[Line]) -> Puzzle:
    """The first of the comments that are `headings` is the title, unless the text has one that is no sentence."""
    roles = roles_of(blocks, found.evidence, grid_top=found.box.top)
    is_titled_by_comment = headings and (not roles.title or any(is_sentence(line.text) for line in roles.title))
    if is_titled_by_comment:
        explain(headings[0], "title", "title.comment_headings")
        roles = roles._replace(title=[], labels=[*roles.title, *roles.labels])
    listed = page.finish(word_list(roles, found.evidence), found.evidence)
    if is_titled_by_comment:
        listed = listed._replace(title=as_title(headings[0].text))
    puzzle = listed.given_to(found.puzzle)
    if places := puzzle.places:
        puzzle = puzzle.with_places(places._replace(words=listed.places))
    return _with_skipped(puzzle, page.skipped) if found is page.grids[-1] else puzzle


def _with_skipped(puzzle: Puzzle, lines: Sequence[Line]) -> Puzzle:
    pieces = [piece for piece in left_out.plain(lines) if as_title(piece.text) != puzzle.title]
    new = [piece for piece in pieces if piece.text not in puzzle.words]
    return puzzle.read_with(left_out=first_pieces([*puzzle.as_read.left_out, *new]))


def _listed(puzzle: Puzzle) -> list[Line]:
    return [Line(0, word) for word in (*puzzle.words, *puzzle.possible_words)]
