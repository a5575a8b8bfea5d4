"""Reads a photo, a screenshot or a PDF. Imported only when one arrives, since it needs the extra `scan`."""

import cv2
import numpy as np

from solver.errors import PuzzleError, counted
from solver.model import Grid, Patch, Places, Puzzle
from solver.notes import Routine
from solver.reading.evidence import Evidence
from solver.reading.pictures.book import read_pages
from solver.reading.pictures.captions import read_around_grid, read_whole_page
from solver.reading.pictures.grids import Sighting, find_grid
from solver.reading.pictures.letters import SURE, Letters
from solver.reading.pictures.pages import Array, Page, as_jpeg, count_pages, load_page
from solver.reading.pictures.word_bank import word_bank
from solver.reading.results import Reading, WordList
from solver.reading.words import checked

__all__ = ["read_pages", "read_picture_list", "reduced_page"]

_SMALLEST_SIDE = 1200  # small pictures are enlarged, so that their letters are more than a few pixels
_MOST_LIST_PAGES = 5


def read_picture(data: bytes, kind: str, page: int | None, alone: bool) -> Reading:
    """Return the reading of this page, or of the first with a grid. The list is read if the file is `alone`."""
    count = count_pages(data, kind)
    if page is not None and not 1 <= page <= count:
        raise PuzzleError(f"there is no page {page}: the file has {counted(count, 'page')}.")
    for number in [page] if page else range(1, count + 1):
        if reading := _read_page(load_page(data, kind, number), number, count, alone):
            return reading
    where = "in the picture" if kind != "PDF" else f"on page {page}" if page else "in the PDF"
    raise PuzzleError(f"no grid of letters was found {where}. It must be whole, in focus, and in the Latin alphabet.")


def read_picture_list(data: bytes, kind: str, evidence: Evidence) -> WordList:
    """Return the list in a file of its own: that of every page with words of the grid, or else of the first."""
    count = count_pages(data, kind)
    images = (_enlarged(load_page(data, kind, number + 1))[0] for number in range(min(count, _MOST_LIST_PAGES)))
    pages = [word_bank(read_whole_page(image), None, evidence) for image in images]
    lists = [listed for listed in pages if evidence.found(listed.words)] or pages[:1]
    return WordList(
        checked(word for listed in lists for word in listed.words),
        doubtful_words=tuple(dict.fromkeys(word for listed in lists for word in listed.doubtful_words)),
        doubtful_list=count > _MOST_LIST_PAGES or any(listed.doubtful_list for listed in lists),
    )


def reduced_page(data: bytes, kind: str, number: int) -> bytes:
    """Return the page as a JPEG without metadata, still sharp enough to be read."""
    return as_jpeg(load_page(data, kind, number).image)


def _read_page(page: Page, number: int, count: int, alone: bool) -> Reading | None:
    image, scale = _enlarged(page)
    if not (sighting := find_grid(image)):
        return None
    letters = _with_text_layer(sighting, page)
    grid = Grid(["".join(row) for row in letters.cells])
    listed = _list_around(image, sighting.centres, grid, scale) if alone else WordList()
    notes: list[str] = [Routine("The puzzle was read from a picture, so check it against the original.")]
    if count > 1:
        notes.append(f"This is page {number} of {count}; you can choose another page.")
    cells = tuple((round(x, 1), round(y, 1)) for x, y in (sighting.centres.reshape(-1, 2) / scale).tolist())
    puzzle = Puzzle(
        grid,
        listed.words,
        listed.title,
        tuple(notes),
        doubts=tuple((row, col) for row, col in np.argwhere(letters.confidence < SURE).tolist()),
        page=number,
        doubtful_words=listed.doubtful_words,
        doubtful_list=listed.doubtful_list,
        places=Places(*page.image.size, cells, listed.places),
    )
    return Reading(puzzle)


def _enlarged(page: Page) -> tuple[Array, float]:
    """Return the page's pixels, enlarged if they are few, and by how much."""
    scale = max(1, _SMALLEST_SIDE / max(page.image.size))
    return cv2.resize(np.asarray(page.image), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC), scale


def _list_around(image: Array, centres: Array, grid: Grid, scale: float) -> WordList:
    """Return the list that shares the grid's picture, placed on the page as it was before it was enlarged."""
    captions, grid_top, to_picture = read_around_grid(image, centres)
    listed = word_bank(captions, grid_top, Evidence(grid))

    def on_page(patch: Patch) -> Patch:
        numbers = np.array([*to_picture @ [patch.x, patch.y, 1], patch.width, patch.height]) / scale
        return Patch(*numbers.round(1).tolist())

    return listed._replace(places=tuple((word, on_page(patch)) for word, patch in listed.places))


def _with_text_layer(sighting: Sighting, page: Page) -> Letters:
    """Return the letters, settled by a PDF's text layer if that agrees with nearly all that was surely seen."""
    letters, centres = sighting
    if not page.characters:
        return letters
    texts, *places = zip(*page.characters, strict=True)
    layer = letters.cells.copy()
    reach = 0.4 * np.hypot(*np.diff(centres, axis=1).reshape(-1, 2).T).min()
    for index, centres_of_row in enumerate(centres):
        distances: Array = np.linalg.norm(centres_of_row[:, None] - np.column_stack(places), axis=-1)
        layer[index] = np.where(distances.min(axis=1) < reach, np.array(texts)[distances.argmin(axis=1)], " ")
    sure = (letters.confidence >= SURE) & (letters.cells != " ")
    if (np.strings.lower(layer) == np.strings.lower(letters.cells))[sure].mean() < 0.95:
        return letters
    trusted = (layer != " ") & ((letters.confidence < 0.99) | (letters.cells == " "))
    return Letters(np.where(trusted, layer, letters.cells), np.where(trusted, 1, letters.confidence))
