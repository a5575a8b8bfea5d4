"""Text that has a place on a page, from a PDF or a picture alike -> a Page."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from solver.cells import EMPTY
from solver.errors import PuzzleError, counted
from solver.grid import Grid
from solver.model import Patch, Puzzle
from solver.reading.assemble import puzzles_of
from solver.reading.assemble.answers import SeenGrids
from solver.reading.cut_off import parts_that_may_be_missing
from solver.reading.evidence import Evidence, tokens
from solver.reading.lines import Line
from solver.reading.page import Finish, FoundGrid, Page
from solver.reading.placed.columns import Caption, Columns
from solver.reading.placed.repairs import as_printed, repaired, with_places
from solver.reading.results import WordList
from solver.reading.text.grid.damage import NoGrid


def _unmoved(patch: Patch) -> Patch:
    return patch


class PlacedPage(NamedTuple):
    """What a PDF's own text or the recogniser shows of one page."""

    grids: Sequence[FoundGrid] = ()
    captions: Sequence[Caption] = ()  # on the page turned upright
    to_page: Callable[[Patch], Patch] = _unmoved  # from there to the page as it is stored
    is_recognised: bool = False  # its grids were looked for in pixels
    has_own_text: bool = False  # its captions are a PDF's text, and so spelled right
    problem: str = ""  # why it cannot be read, in words that follow "page 3" or "it"
    overleaf: Sequence[Line] = ()  # as a Page has it

    def as_page(self, evidence: Evidence) -> Page:
        """Return the page with its captions in columns. `evidence` is of the grids that its words may be in."""
        if self.has_own_text:
            columns = Columns(self.captions, evidence, has_exact_sizes=True)
            finish = partial(self._finished, lambda listed, _evidence: with_places(listed, columns))
        else:
            texts = [caption.text for caption in self.captions]
            is_whole = not any(parts_that_may_be_missing(found.puzzle, tokens(texts)) for found in self.grids)
            columns = Columns(as_printed(self.captions, evidence, is_whole), evidence, has_exact_sizes=False)
            finish = partial(self._finished, partial(repaired, columns=columns, is_grid_whole=is_whole))
        return Page(self.grids, columns.blocks, finish=finish, overleaf=self.overleaf)

    def lines(self) -> list[Line]:
        """Return the text column by column, for a page that has no grid to go by."""
        return [line for block in self.as_page(Evidence(Grid([EMPTY]))).blocks for line in block.lines]

    def puzzles(self, seen: SeenGrids) -> Iterator[Puzzle | PuzzleError]:
        """Yield the puzzles that are new to `seen`."""
        if grids := [found for found in self.grids if not _is_sudoku(found.puzzle.grid)]:
            page = self.as_page(Evidence.of_all([found.evidence for found in grids]))
            yield from puzzles_of(page._replace(grids=grids), seen)

    def _finished(self, finish: Finish, listed: WordList, evidence: Evidence) -> WordList:
        listed = finish(listed, evidence)
        return listed._replace(places=tuple((word, self.to_page(patch)) for word, patch in listed.places))


def _is_sudoku(grid: Grid) -> bool:
    """Return whether this is a solved one, as a book of mixed puzzles has among its answers."""
    return all(sorted(row) == list("123456789") for row in grid.lines())


def check_page(page: int | None, count: int) -> None:
    if page is not None and not 1 <= page <= count:
        raise PuzzleError(f"there is no page {page}: the file has {counted(count, 'page')}.")


def no_grid(where: str, cause: str = "") -> PuzzleError:
    """Return the refusal. With a cause, the page may well have a grid that could not be read."""
    if cause:
        return PuzzleError(f"no grid of letters was found {where}. {cause}")
    return NoGrid(f"no grid of letters was found {where}. A grid has at least four rows and four columns.")
