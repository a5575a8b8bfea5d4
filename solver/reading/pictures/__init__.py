"""Reads a photo or a screenshot. This is imported only when one arrives, since it needs the extra `scan`."""

from PIL import Image

from solver.errors import PuzzleError
from solver.model import Puzzle
from solver.reading.assemble.answers import SeenGrids
from solver.reading.bare import lists_in
from solver.reading.evidence import Evidence
from solver.reading.page import NOWHERE, FoundGrid
from solver.reading.pictures.causes import RETAKE, has_blurred_text, illegible_grid
from solver.reading.pictures.lists import recognised_captions, recognised_list, shows_only_list
from solver.reading.pictures.loading import as_jpeg, enlarged, load_picture
from solver.reading.pictures.recognise import FROM_PICTURE, recognised_page
from solver.reading.placed import PlacedPage, check_page, no_grid
from solver.reading.results import ListSample, Outcomes, Reading, WordList
from solver.reading.text.grid.damage import OnlyWords


class PictureReader:
    def __init__(self, data: bytes, page: int | None = None) -> None:
        self._data, self._page = data, page

    def readings(self, list_sample: ListSample) -> Outcomes:
        check_page(self._page, 1)
        image = load_picture(self._data)
        placed = recognised_page(image, with_captions=list_sample is None)
        if not (puzzles := _puzzles_of(placed)):
            raise _refusal(image, placed.problem)
        return [Reading(puzzle) for puzzle in puzzles]

    def puzzles(self, list_sample: ListSample) -> list[Puzzle]:
        """Return those that it shows, if any. To say why there are none would take longer than the search."""
        return _puzzles_of(recognised_page(load_picture(self._data), with_captions=list_sample is None))

    def word_list(self, puzzle: Puzzle) -> WordList:
        return recognised_list(load_picture(self._data), FoundGrid(puzzle, Evidence(puzzle.grid), NOWHERE))

    def bare_lists(self) -> list[WordList]:
        page = PlacedPage(captions=recognised_captions(load_picture(self._data)))
        return [listed._replace(notes=(FROM_PICTURE, *listed.notes)) for listed in lists_in(page.lines())]

    def word_sample(self) -> list[str]:
        return []  # they would take the recogniser

    def picture(self, page: int) -> bytes:
        return as_jpeg(load_picture(self._data))


def _puzzles_of(placed: PlacedPage) -> list[Puzzle]:
    return [puzzle for puzzle in placed.puzzles(SeenGrids()) if isinstance(puzzle, Puzzle)]


def _refusal(image: Image.Image, problem: str) -> PuzzleError:
    if cause := problem or illegible_grid(image):
        return PuzzleError(f"the picture {cause}")
    if shows_only_list(image):
        return OnlyWords("the picture shows a word list, but no grid. Get both into view, or give the grid as well.")
    is_blurred = has_blurred_text(enlarged(image)[0])
    return no_grid("in the picture", f"It is blurred. {RETAKE}" if is_blurred else "")
