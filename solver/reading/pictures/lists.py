"""A picture that should show a word list, or that shows nothing else."""

import re

import numpy as np
from PIL import Image

from solver.errors import PuzzleError
from solver.grid import Grid
from solver.model import ListPicture, Puzzle
from solver.notes import Note
from solver.reading.assemble import list_of_pages
from solver.reading.evidence import Evidence, tokens
from solver.reading.page import FoundGrid
from solver.reading.pictures.causes import MIRRORED, RETAKE, has_blurred_text, unread_list
from solver.reading.pictures.grid import recognise_grids
from solver.reading.pictures.grid.letters import RecognisedGrid
from solver.reading.pictures.loading import Array, enlarged
from solver.reading.pictures.text import Surroundings, read_around_grids, read_whole_page
from solver.reading.pictures.whole import wholeness
from solver.reading.placed import PlacedPage
from solver.reading.placed.columns import Caption, columns_of
from solver.reading.placed.grid_rows import without_grid_rows
from solver.reading.results import WordList

_TYPEWRITTEN = 1.3  # letters' sizes from one to the next, at most
_FEWEST_ENTRIES = 4
_ENTRY = re.compile(r"(\S+ )?\S*[^\W\d]{3}\S*( \S+)?")  # a word, with at most one more on each side


def recognised_captions(page: Image.Image) -> list[Caption]:
    """Return the text of a page that has no grid."""
    return read_whole_page(enlarged(page)[0]).captions


def shows_only_list(page: Image.Image) -> bool:
    """Return whether most of the text on a page that has no grid is short lines in columns."""
    captions = [caption for caption in recognised_captions(page) if caption.text]
    stacked = [caption for column in columns_of(captions) if len(column) > 1 for caption in column]
    entries = [caption for caption in stacked if _ENTRY.fullmatch(caption.text) and not caption.unsure]
    return len(entries) >= max(_FEWEST_ENTRIES, len(captions) / 2)


def check_script(grid: Grid) -> None:
    if cause := unread_list(grid):
        raise PuzzleError(f"a {cause}")


def recognised_list(page: Image.Image, found: FoundGrid) -> WordList:
    """Return the list in a photo of its own, with where each word stands. The photo may show the grid too."""
    check_script(found.puzzle.grid)
    (image, scale), evidence = enlarged(page), found.evidence
    text = _text_beside_grids(image, found.puzzle)
    captions = without_grid_rows(text.captions, evidence.grid)
    proved = _proved(captions, evidence)
    is_soft = has_blurred_text(image, proved)
    if is_soft and not proved:
        raise PuzzleError(f"the photo of the word list is too blurred to be read. {RETAKE}")
    if 2 * len(proved) < len(captions) and _reads_mirrored(image, evidence, len(proved)):
        raise PuzzleError(f"the photo of the word list {MIRRORED}")
    placed = PlacedPage([found], captions, text.to_page(scale))
    listed = list_of_pages([placed.as_page(evidence)], evidence)
    if is_soft:  # the detector passes over such lines without a trace
        notes = (*listed.notes, Note(f"The photo is blurred. {RETAKE}"))
        listed = listed._replace(notes=notes, doubts=listed.doubts._replace(list=True))
    tilt = float(np.degrees(np.arctan2(text.to_picture[1, 0], text.to_picture[0, 0])))
    return listed._replace(picture=ListPicture(*page.size, round(tilt, 2), listed.places))


def _text_beside_grids(image: Array, puzzle: Puzzle) -> Surroundings:
    grids = [grid for grid in recognise_grids(image) if not _may_be_list(grid, puzzle)]
    if not grids:
        return read_whole_page(image)
    missing = [wholeness(image, grid).missing for grid in grids]
    return read_around_grids(image, [grid.centres for grid in grids], missing)


def _may_be_list(grid: RecognisedGrid, puzzle: Puzzle) -> bool:
    """Return whether these may be typewritten words of one length."""
    return grid.pitch < _TYPEWRITTEN * grid.letter_size and grid.letters.cells.shape[1] < puzzle.grid.cols


def _proved(captions: list[Caption], evidence: Evidence) -> list[Caption]:
    return [caption for caption in captions if evidence.found(tokens([caption.text]))]


def _reads_mirrored(image: Array, evidence: Evidence, proved: int) -> bool:
    flipped = read_whole_page(np.ascontiguousarray(image[:, ::-1]))
    return len(_proved(flipped.captions, evidence)) > 2 * proved + 1
