"""A picture or a PDF -> its puzzles, a part at a time, each with its own title and list."""

import time
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from solver import limits
from solver.errors import PuzzleError, counted
from solver.grid import Grid
from solver.model import Puzzle
from solver.notes import routine
from solver.reading.page.columns import Caption, Column, columns_of
from solver.reading.page.word_bank import word_bank
from solver.reading.pdf.document import Pdf, open_pdf
from solver.reading.pictures.leaves import Known, Leaf, TextPages, recognised_leaf
from solver.reading.pictures.loading import load_page
from solver.reading.repeats import SeenGrids
from solver.reading.results import Reading, WordList
from solver.reading.text.evidence import Evidence, tokens
from solver.reading.text.words import checked

_PAGES_A_PART = 120  # of text; their puzzles can be shown while the rest is read
# A job begins no further page after so much processor time. So the caps on reading apply to each page, and
# others get their turn during a long book.
JOB_SECONDS = 1.0


class Bookmark(NamedTuple):
    """How far a PDF has been read, in pages, and what is known of it so far."""

    done: int
    total: int
    grids: SeenGrids
    known: Known
    recognised: int = 0
    is_paused: bool = False  # its job's time was up in the middle of a part
    left_out: tuple[str, ...] = ()  # a sentence for each page that passed a limit


def read_pages(
    data: bytes, kind: str, page: int | None, with_lists: bool, bookmark: Bookmark | None = None
) -> tuple[list[Reading], Bookmark | None]:
    """Return the next puzzles, and how far a PDF has been read. With `page`, only that page is read."""
    if kind != "PDF":
        _check_page(page, 1)
        leaf = recognised_leaf(load_page(data, kind, 1), with_lists)
        if not (puzzles := list(_puzzles_of(leaf, SeenGrids()))):
            raise _no_grid("in the picture", [f"It {leaf.excess}"] if leaf.excess else [])
        return [Reading(puzzle) for puzzle in puzzles], None
    with open_pdf(data) as pdf:
        _check_page(page, pdf.pages)
        start = Bookmark((page or 1) - 1, page or pdf.pages, SeenGrids(), Known())
        puzzles, mark = _read_on(pdf, deepcopy(bookmark) if bookmark else start, with_lists)  # reading adds to it
    if mark.done == mark.total and not mark.grids:
        raise _no_grid(f"on page {page}" if page else "in the PDF", mark.left_out)
    return [Reading(puzzle) for puzzle in puzzles], mark


def _no_grid(where: str, causes: Sequence[str]) -> PuzzleError:
    cause = causes[0] if causes else "It must be whole, in focus, and in the Latin alphabet."
    return PuzzleError(f"no grid of letters was found {where}. {cause}")


def _check_page(page: int | None, count: int) -> None:
    if page is not None and not 1 <= page <= count:
        raise PuzzleError(f"there is no page {page}: the file has {counted(count, 'page')}.")


def _read_on(pdf: Pdf, mark: Bookmark, with_lists: bool) -> tuple[list[Puzzle], Bookmark]:
    """Read pages until the job's time is up or the part ends. The recogniser is slow, so a page for it ends one."""
    pages, puzzles = TextPages(pdf, mark.known), list[Puzzle]()
    with_lists = with_lists or pdf.pages > 1
    deadline = time.process_time() + JOB_SECONDS
    while True:
        number = mark.done + 1
        leaf = pages.leaf(number, partial(_is_new, seen=mark.grids))
        leaf = leaf or recognised_leaf(pdf.image(number), with_lists, pdf.text(number).letters)
        neighbours = [other for other in (number + 1, number - 1) if 1 <= other <= pdf.pages]
        grids = [puzzle.grid for puzzle in leaf.puzzles]
        for puzzle in _puzzles_of(leaf, mark.grids):
            notes = (routine(f"This is page {number} of {pdf.pages}."),) if pdf.pages > 1 else ()
            paged = replace(
                puzzle, picture=puzzle.picture and puzzle.picture._replace(page=number), notes=puzzle.notes + notes
            )
            puzzles.append(_with_list_overleaf(paged, pages, neighbours, grids))
        mark = mark._replace(done=number, is_paused=False)
        if leaf.excess:
            mark = mark._replace(left_out=(*mark.left_out, f"Page {number} was left out: it {leaf.excess}"))
        if leaf.is_recognised:
            return puzzles, _after_scan(mark)
        if number == mark.total or number % _PAGES_A_PART == 0:
            return puzzles, mark
        if time.process_time() > deadline:
            return puzzles, mark._replace(is_paused=True)


def _after_scan(mark: Bookmark) -> Bookmark:
    """Count a recognised page, and give up a scan that has shown no grid for too long."""
    if not mark.grids:
        advice = "Name the page that has the puzzle, with --page or under Options."
        limits.SCANS_WITHOUT_GRID.check(mark.recognised + 1, "no grid was found on the first", advice)
    return mark._replace(recognised=mark.recognised + 1)


def _is_new(grid: Grid, seen: SeenGrids) -> bool:
    """Return whether the grid is a puzzle, and not the answers to an earlier one or to a sudoku."""
    if all(sorted(row) == list("123456789") for row in grid.lines()):
        return False
    return not (seen.is_repeated_by(grid) or seen.has_part(grid))


def _puzzles_of(leaf: Leaf, seen: SeenGrids) -> Iterator[Puzzle]:
    """Yield the page's puzzles with their lists, and add them to `seen`. One that repeats a grid shows its answers."""
    witnesses = [Evidence(puzzle.grid) for puzzle in leaf.puzzles]
    for puzzle, box, evidence, captions in zip(
        leaf.puzzles, leaf.boxes, witnesses, _shares(leaf, witnesses), strict=True
    ):
        if _is_new(puzzle.grid, seen) and puzzle.places:
            seen.add(puzzle.grid)
            listed = word_bank(captions, float(box[0, 1]), evidence, not leaf.has_own_text)
            patches = tuple((word, leaf.to_page(patch)) for word, patch in listed.places)
            yield _with_list(
                replace(puzzle, title=listed.title).with_places(puzzle.places._replace(words=patches)), listed
            )


def _shares(leaf: Leaf, witnesses: list[Evidence]) -> list[list[Caption]]:
    """Return each grid's captions. A column goes to the grid that holds most of it, or else to the nearest."""
    if len(witnesses) < 2:
        return [list(leaf.captions) for _ in witnesses]
    shares: list[list[Caption]] = [[] for _ in witnesses]
    for column in columns_of(leaf.captions):
        middle = np.mean([((c.left + c.right) / 2, c.middle) for c in column], 0)
        held = [_held(column, evidence) for evidence in witnesses]
        gaps = [np.maximum(0, np.maximum(box[0] - middle, middle - box[1])) for box in leaf.boxes]
        # A title is meant for the grid below it.
        far = [gap.sum() * (0.5 if middle[1] < box[0, 1] else 1) for gap, box in zip(gaps, leaf.boxes, strict=True)]
        shares[max(range(len(shares)), key=lambda index: (held[index], -far[index]))] += column
    return shares


def _held(column: Column, evidence: Evidence) -> int:
    """Return how many of the column's words are in the grid, if most are; or else 0."""
    words = tokens([caption.text for caption in column])
    found = len(evidence.found(words))
    return found if 2 * found > len(words) else 0


def _without_other_lists(captions: list[Caption], evidence: Evidence, grids: Sequence[Grid]) -> list[Caption]:
    """Return the captions without the columns that another of the grids holds more of."""
    if len(grids) < 2:
        return captions
    witnesses = [Evidence(grid) for grid in grids]
    own = (one for one in columns_of(captions) if _held(one, evidence) >= max(_held(one, w) for w in witnesses))
    return [caption for column in own for caption in column]


def _with_list_overleaf(puzzle: Puzzle, pages: TextPages, neighbours: Sequence[int], grids: Sequence[Grid]) -> Puzzle:
    """Return the puzzle with its list, or the rest of it, from a neighbouring page. `grids` are those of its own."""
    evidence = Evidence(puzzle.grid)
    own = puzzle.words if len(evidence.found(puzzle.words)) > 1 else ()
    for number in neighbours:
        has_grid = pages.has_grid(number)
        if (own or has_grid) and (number < puzzle.page or not pages.is_text(number)):
            continue
        captions, is_recognised = (pages.captions_above_grids(number), False) if has_grid else pages.captions(number)
        listed = word_bank(_without_other_lists(captions, evidence, grids), None, evidence, is_recognised)
        new = [word for word in listed.words if word not in own]
        if len(evidence.found(new)) > max(1, len(new) * (0.9 if own or has_grid else 0.5)):
            note = routine(f"The word list {'goes on' if own else 'is'} on page {number}.")
            return _with_list(replace(puzzle, notes=(*puzzle.notes, note)), listed._replace(words=own + listed.words))
    return puzzle


def _with_list(puzzle: Puzzle, listed: WordList) -> Puzzle:
    doubts = puzzle.doubts._replace(words=listed.doubtful_words, list=listed.doubtful_list)
    return replace(puzzle, words=checked(listed.words), doubts=doubts)
