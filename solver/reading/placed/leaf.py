"""What one page shows. A PDF's own text and the recogniser both hand over a Leaf."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solver.errors import PuzzleError, counted
from solver.model import Patch, Puzzle
from solver.reading.placed.columns import Caption
from solver.reading.text.grid.damage import NoGrid


class Box(NamedTuple):
    """The part of the upright page between the middles of a grid's outer cells."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Sequence[Sequence[float]]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    def distance_to(self, x: float, y: float) -> float:
        return max(0, self.left - x, x - self.right) + max(0, self.top - y, y - self.bottom)


class PageGrid(NamedTuple):
    puzzle: Puzzle  # still without its words and title
    box: Box
    error: PuzzleError | None = None  # with this, the grid only stands in for a damaged one


class PageText(NamedTuple):
    """The text of a page that is only looked at for a list."""

    captions: list[Caption]
    is_recognised: bool


def _unmoved(patch: Patch) -> Patch:
    return patch


class Leaf(NamedTuple):
    grids: Sequence[PageGrid] = ()
    captions: Sequence[Caption] = ()  # on the page turned upright
    to_page: Callable[[Patch], Patch] = _unmoved  # from there to the page as it is stored
    is_recognised: bool = False  # its grids were looked for in pixels
    has_own_text: bool = False  # its captions are a PDF's text, and so spelled right
    problem: str = ""  # why it cannot be read, in words that follow "page 3" or "it"


def check_page(page: int | None, count: int) -> None:
    if page is not None and not 1 <= page <= count:
        raise PuzzleError(f"there is no page {page}: the file has {counted(count, 'page')}.")


def no_grid(where: str, cause: str = "") -> PuzzleError:
    """Return the refusal. With a cause, the page may well have a grid that could not be read."""
    if cause:
        return PuzzleError(f"no grid of letters was found {where}. {cause}")
    return NoGrid(f"no grid of letters was found {where}. A grid has at least four rows and four columns.")
