"""What every front end hands to the back end: grids, and the text around them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from solver.errors import PuzzleError
from solver.lazy import lazy
from solver.model import Puzzle
from solver.reading.evidence import Evidence, sample
from solver.reading.lines import Line
from solver.reading.results import WordList

Side = Literal["above", "beside", "below"]  # of a grid. A list with no grid on its page is below.
Finish = Callable[[WordList, Evidence], WordList]


class Box(NamedTuple):
    """The part of the upright page between the middles of a grid's outer cells. In a text, it counts lines."""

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


NOWHERE = Box(0, 0, 0, 0)  # of a grid that is on another page than the text


@dataclass(frozen=True)
class Block:
    """Lines that stand one below another. There is at least one."""

    lines: list[Line]
    x: float | None = None  # the middle of a column; None for text that flows past the grids
    side: Side = "below"  # the back end sets this, once it knows whose the block is
    follows: bool = False  # it was cut from the block before, and may go on with that

    @lazy
    def size(self) -> float:
        """The usual size of its type."""
        sizes = sorted(line.size for line in sample(self.lines))
        return (sizes[len(sizes) // 2] + sizes[(len(sizes) - 1) // 2]) / 2  # `statistics` is slow to import

    @property
    def top(self) -> float:
        return self.lines[0].position - self.size / 2

    @property
    def bottom(self) -> float:
        return self.lines[-1].position + self.size / 2

    def is_level_with(self, other: "Block") -> bool:
        return other.top <= (self.top + self.bottom) / 2 <= other.bottom


class FoundGrid(NamedTuple):
    puzzle: Puzzle  # still without its words and title
    evidence: Evidence
    box: Box
    error: PuzzleError | None = None  # with this, the grid only stands in for a damaged one
    beside: Sequence[Block] = ()  # the text on its own lines


def _as_it_is(listed: WordList, _evidence: Evidence) -> WordList:
    return listed


class Page(NamedTuple):
    """A page of a PDF, a picture, or the whole of a text or a document."""

    grids: Sequence[FoundGrid]  # in order
    blocks: Sequence[Block]
    skipped: Sequence[Line] = ()  # surely no words: rules, comments and the text of answers
    finish: Finish = _as_it_is  # the front end's last word on each list
    overleaf: Sequence[Line] = ()  # the next page, if it has no grid: a list there makes a repeated grid a puzzle
