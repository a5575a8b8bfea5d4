"""A page's pixels -> a PlacedPage: its grids, and the text around them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from solver import limits
from solver.cells import is_right_to_left, packed
from solver.doubts import Doubts
from solver.grid import Grid
from solver.model import AsRead, Picture, Places, Puzzle
from solver.notes import UNREAD_LIST, Note, routine
from solver.reading.evidence import Evidence
from solver.reading.page import NOWHERE, FoundGrid
from solver.reading.pictures.causes import oversize_grid, unread_list
from solver.reading.pictures.grid import recognise_grids
from solver.reading.pictures.grid.letters import SURE, Letters, RecognisedGrid
from solver.reading.pictures.grid.network import letter_model
from solver.reading.pictures.grid.signs import BLANK
from solver.reading.pictures.loading import Array, enlarged
from solver.reading.pictures.recogniser import line_models
from solver.reading.pictures.text import read_around_grids
from solver.reading.pictures.whole import Wholeness, wholeness
from solver.reading.placed import PlacedPage

_AGREEMENT = 0.95  # of the sure letters with a PDF's text layer, for that to be believed about the others
_CERTAIN = 0.99  # a letter that was read with this confidence stays, whatever the layer says
FROM_PICTURE = routine("The puzzle was read from a picture, so check it against the original.")


class Claim(NamedTuple):
    """A letter that a PDF's text layer says is at this place."""

    text: str
    x: float
    y: float


def load_models() -> None:
    letter_model()
    line_models()


def recognised_page(page: Image.Image, with_captions: bool, claims: Sequence[Claim] = ()) -> PlacedPage:
    """Return what the recogniser sees. The `claims` may settle its doubts."""
    image, scale = enlarged(page)
    recognised_grids = _without_lists(recognise_grids(image))
    if not recognised_grids:
        return PlacedPage(is_recognised=True, problem=oversize_grid(image))
    wholes = [wholeness(image, recognised) for recognised in recognised_grids]
    kept = zip(recognised_grids[: limits.PICTURE_GRIDS.most], wholes, strict=False)
    puzzles = [_puzzle(recognised, whole, claims, page.size, scale) for recognised, whole in kept]
    if len(recognised_grids) > len(puzzles):
        note = f"Only {limits.PICTURE_GRIDS} are read from one picture, and this has more. Give them in another."
        puzzles = [puzzle.with_notes(Note(note)) for puzzle in puzzles]
    if all(unread_list(puzzle.grid) for puzzle in puzzles) or (not with_captions and len(puzzles) == 1):
        return PlacedPage([FoundGrid(puzzle, Evidence(puzzle.grid), NOWHERE) for puzzle in puzzles], is_recognised=True)
    text = read_around_grids(image, [each.centres for each in recognised_grids], [whole.missing for whole in wholes])
    grids = [FoundGrid(puzzle, Evidence(puzzle.grid), box) for puzzle, box in zip(puzzles, text.boxes, strict=False)]
    return PlacedPage(grids, text.captions, text.to_page(scale), is_recognised=True)


def _without_lists(recognised_grids: list[RecognisedGrid]) -> list[RecognisedGrid]:
    """Return the grids, without a narrow one whose rows are in the widest: that is its list, lined up by chance."""
    if len(recognised_grids) < 2:
        return recognised_grids
    grids = [_grid(recognised.letters) for recognised in recognised_grids]
    widest = max(grids, key=lambda grid: grid.cols)
    are_lists = [grid.cols < widest.cols and Evidence(widest).holds_most(list(grid.lines())) for grid in grids]
    return [recognised for recognised, is_list in zip(recognised_grids, are_lists, strict=True) if not is_list]


def _grid(letters: Letters) -> Grid:
    return Grid([packed(row) for row in letters.cells.tolist()])


def _puzzle(
    recognised: RecognisedGrid, whole: Wholeness, claims: Sequence[Claim], size: tuple[int, int], scale: float
) -> Puzzle:
    letters = _settled(recognised, claims) if claims else recognised.letters
    order = np.s_[:, :: -1 if is_right_to_left(letters.cells.ravel().tolist()) else 1]  # as its rows are read
    letters, middles, damaged = letters.part(order), recognised.centres[order], whole.damaged[order]
    centres = tuple((round(x, 1), round(y, 1)) for x, y in (middles.reshape(-1, 2) / scale).tolist())
    doubtful = tuple((row, col) for row, col in np.argwhere((letters.confidence < SURE) | damaged).tolist())
    grid = _grid(letters)
    cause = unread_list(grid)
    return Puzzle(
        grid,
        noted=(FROM_PICTURE, Note(f"A {cause}", subject=UNREAD_LIST)) if cause else (FROM_PICTURE,),
        as_read=AsRead(
            doubts=Doubts(cells=doubtful, grid=whole.missing),
            picture=Picture(places=Places(*size, centres), is_recognised=True, framing=whole.framing),
        ),
    )


def _settled(recognised: RecognisedGrid, claims: Sequence[Claim]) -> Letters:
    """Return the letters with their doubts settled by the claims, if those agree with nearly all that is sure."""
    letters, claimed = recognised.letters, _claimed_cells(recognised, claims)
    is_sure = (letters.confidence >= SURE) & (letters.cells != BLANK)
    agrees = np.strings.lower(claimed) == np.strings.lower(letters.cells)
    if agrees[is_sure].mean() < _AGREEMENT:
        return letters
    is_taken = (claimed != BLANK) & ((letters.confidence < _CERTAIN) | (letters.cells == BLANK))
    return Letters(np.where(is_taken, claimed, letters.cells), np.where(is_taken, 1, letters.confidence))


def _claimed_cells(recognised: RecognisedGrid, claims: Sequence[Claim]) -> Array:
    """Return the letter that is claimed near the middle of each cell, or a space."""
    texts = np.array([claim.text for claim in claims])
    places = np.array([(claim.x, claim.y) for claim in claims])
    reach = 0.4 * np.hypot(*np.diff(recognised.centres, axis=1).reshape(-1, 2).T).min()
    cells = recognised.letters.cells.copy()
    for row, centres in enumerate(recognised.centres):
        distances: Array = np.linalg.norm(centres[:, None] - places, axis=-1)
        cells[row] = np.where(distances.min(axis=1) < reach, texts[distances.argmin(axis=1)], BLANK)
    return cells
