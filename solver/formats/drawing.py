"""Draws the grid as SVG, for the page and for the `svg` export alike."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from solver.formats.lines import batched
from solver.model import COMPASS, Flags, Grid, Hit
from solver.solution import Solution

if TYPE_CHECKING:
    from jinja2 import Template

CELL = 40
# Okabe and Ito's palette, which colour-blind readers can tell apart.
PALETTE = ("#e69f00", "#56b4e9", "#009e73", "#e5d52c", "#0072b2", "#d55e00", "#cc79a7")


class Highlight(NamedTuple):
    hit: Hit
    colour: int
    link: str = ""
    selected: bool = False
    odd: int | None = None  # on a near miss, the index of the cell that is off

    @property
    def angle(self) -> int:
        return COMPASS.index(self.hit.direction) * 45 - 90

    @property
    def extent(self) -> float:
        """The distance from the first letter to the last."""
        return round(math.hypot(*self.hit.direction.value) * (self.hit.length - 1) * CELL, 1)


@dataclass(frozen=True)
class Drawing:
    """A window on a grid, and what to mark in it."""

    grid: Grid
    rows: range
    cols: range
    highlights: Iterable[Highlight]
    rings: Iterable[tuple[int, int]] = ()  # first letters given away as a hint
    doubts: Iterable[tuple[int, int]] = ()
    lit: Flags | None = None
    title: str = ""
    standalone: bool = False
    origin: int = 1  # of the rulers

    @cached_property
    def margin(self) -> int:
        """The width of the row ruler."""
        return 10 + self.ruler_size * 2 // 3 * max(2, len(str(self.rows.stop)))

    @property
    def width(self) -> int:
        return self.margin + len(self.cols) * CELL + 4

    @property
    def height(self) -> int:
        return 24 + len(self.rows) * CELL + 4

    @property
    def numbered_cols(self) -> range:
        """Where the numbers would touch, only some columns get one."""
        step = 5 if len(self.cols) > 34 else 1 if self.cols.stop < 100 else 2 if self.cols.stop < 10**5 else 4
        return self.cols[-(self.cols.start + self.origin) % step :: step]

    @property
    def ruler_size(self) -> int:
        """Larger grids are shown smaller, so their rulers are drawn larger."""
        return min(21, 11 + max(len(self.rows), len(self.cols)) // 3)

    def x(self, col: int) -> int:
        return (col - self.cols.start) * CELL + CELL // 2

    def y(self, row: int) -> int:
        return (row - self.rows.start) * CELL + CELL // 2

    def letters(self, row: int) -> Iterator[tuple[int, str]]:
        cells = self.grid.symbols[self.grid.codes[row, self.cols.start : self.cols.stop]]
        return zip(self.cols, cells, strict=True)

    def svg(self) -> Iterator[str]:
        return _template().generate(drawing=self, cell=CELL, palette=PALETTE)


def colour_of(word_number: int) -> int:
    return word_number % len(PALETTE)


def as_svg(solution: Solution, _noun: str) -> Iterator[bytes]:
    grid, numbers = solution.puzzle.grid, {word: number for number, word in enumerate(solution.words)}
    highlights = (Highlight(hit, colour_of(numbers[hit.word])) for hit in solution.hits)
    drawing = Drawing(
        grid, range(grid.rows), range(grid.cols), highlights, title=solution.puzzle.title, standalone=True
    )
    return batched(drawing.svg())


@cache
def _template() -> "Template":
    from jinja2 import Template  # only here, to keep the command's start quick

    source = Path(__file__).with_name("grid.svg.jinja").read_text("utf-8")
    template: Template = Template(
        source, autoescape=True, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    return template
