"""Draws the grid as SVG, for the page and for the `svg` export alike."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from solver.cells import count_cells
from solver.formats.lines import batched
from solver.grid import Flags, Grid
from solver.lazy import lazy
from solver.model import COMPASS, BentHit, Direction, Hit
from solver.solution import Solution

if TYPE_CHECKING:
    from jinja2 import Template

CELL = 40
BAND = 29  # a highlight's width
BENT_BAND = 22  # narrower, so that neighbouring stretches of one path stay apart
_NAMED_STEPS = 3
_LINK_START = 0.34  # of the way from one letter's middle to the next, which clears the letter
# Okabe and Ito's palette, which colour-blind readers can tell apart.
PALETTE = ("#e69f00", "#56b4e9", "#009e73", "#e5d52c", "#0072b2", "#d55e00", "#cc79a7")

_escaped = lru_cache(1024)(escape)  # words and letters repeat


class Highlight(NamedTuple):
    hit: Hit
    colour: int
    link: str = ""
    selected: bool = False
    odd: int | None = None  # on a near miss, the index of the cell that is off


class Hinted(NamedTuple):
    """A first letter that an earlier hint gave away."""

    row: int
    col: int
    colour: int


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
    changed: Iterable[tuple[int, int]] = ()  # by a mending
    hinted: Iterable[Hinted] = ()  # earlier hints; unlike the rings, they are not zoomed to

    @lazy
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
        if len(self.cols) > 34:
            step = 5
        elif self.cols.stop < 100:
            step = 1
        elif self.cols.stop < 10**5:
            step = 2
        else:
            step = 4
        return self.cols[-(self.cols.start + self.origin) % step :: step]

    @property
    def ruler_size(self) -> int:
        """Larger grids are shown smaller, so their rulers are drawn larger."""
        return min(21, 11 + max(len(self.rows), len(self.cols)) // 3)

    def x(self, col: int) -> int:
        from_left = self.cols.stop - 1 - col if self.grid.is_right_to_left else col - self.cols.start
        return from_left * CELL + CELL // 2

    def y(self, row: int) -> int:
        return (row - self.rows.start) * CELL + CELL // 2

    def at(self, row: int, col: int) -> tuple[float, float]:
        return self.x(col), self.y(row)

    @property
    def lit_cells(self) -> list[list[int]]:
        return [] if self.lit is None else np.argwhere(self.lit).tolist()

    def svg(self) -> Iterator[str]:
        return template("grid.svg.jinja").generate(drawing=self, cell=CELL)

    def letter_markup(self, row: int) -> str:
        """Return a row's letters, each as an element."""
        window = row, slice(self.cols.start, self.cols.stop)
        letters = map(_letter, self.grid.symbols[self.grid.codes[window]].tolist())
        tags = self._letter_tags
        if self.lit is not None:
            lit = self.lit[window].tolist()
            tags = [tag.replace(">", ' class="lit">') if is_lit else tag for tag, is_lit in zip(tags, lit, strict=True)]
        return "".join([f"{tag}{letter}</text>" for tag, letter in zip(tags, letters, strict=True)])

    def highlight_markup(self) -> Iterator[str]:
        """Yield each highlight: a group that names its hit, around its shape."""
        for hit, colour, link, selected, odd in self.highlights:
            word, row, col, way = _escaped(hit.word), str(hit.row), str(hit.col), hit.direction.name
            kind, ring = ("hit", "") if odd is None else ("near-miss", self._odd_ring(*hit.cell(odd)))
            state = ' data-selected=""' if selected else ""
            group = (
                f'<g data-{kind}="{row},{col},{way}" data-word="{word}" data-row="{row}" data-col="{col}" '
                f'data-direction="{hit.way}"{state}>\n{self._shape(hit, PALETTE[colour])}{ring}</g>'
            )
            yield f"{self._link_tag(hit, link)}{group}</a>\n" if link else f"{group}\n"

    @lazy
    def _letter_tags(self) -> list[str]:
        """Each column's opening tag."""
        return [f'<text x="{x}">' for x in map(self.x, self.cols)]

    def _shape(self, hit: Hit, colour: str) -> str:
        """Return a band from the first letter to the last, with its outline and arrow."""
        x, y = self.x(hit.col), self.y(hit.row)
        across, down, angle, outline = _straight(as_drawn(self.grid, hit.direction), hit.length, colour)
        if isinstance(hit, BentHit):
            points = [complex(*self.at(*cell)) for cell in hit.cells]
            arrow = f'<g transform="translate({x} {y}) rotate({angle})">{_arrow(colour)}</g>\n'
            return bent_line(points, colour, BENT_BAND) + arrow
        return (
            f'<line x1="{x}" y1="{y}" x2="{x + across}" y2="{y + down}" stroke="{colour}" '
            'stroke-opacity=".32" stroke-width="29" stroke-linecap="round"/>\n'
            f'<g transform="translate({x} {y}) rotate({angle})">\n{outline}</g>\n'
        )

    def _odd_ring(self, row: int, col: int) -> str:
        return '<circle class="odd" cx="{}" cy="{}" r="17"/>\n'.format(*self.at(row, col))

    def _link_tag(self, hit: Hit, link: str) -> str:
        label = f"{hit.word}, row {hit.row + self.origin}, column {hit.col + self.origin}, {short_way(hit)}"
        return f'<a href="{escape(link)}" tabindex="-1" aria-label="{escape(label)}">'


def short_way(hit: Hit) -> str:
    """Return the direction as a page writes it. Many steps are easier to follow in the drawing."""
    return "bends" if isinstance(hit, BentHit) and len(hit.steps) > _NAMED_STEPS else hit.way


def as_drawn(grid: Grid, direction: Direction) -> Direction:
    """Return the way that a direction points on the page. In Hebrew and Arabic, E runs to the left."""
    return COMPASS[-COMPASS.index(direction)] if grid.is_right_to_left else direction


@lru_cache(1024)
def _straight(direction: Direction, length: int, colour: str) -> tuple[int, int, int, str]:
    """Return what straight highlights share wherever they lie: reach across and down, angle, and outline."""
    down, across = (step * (length - 1) * CELL for step in direction.value)
    outline = (
        f'<rect class="outline" x="-14.5" y="-14.5" width="{math.hypot(down, across) + 29:.1f}" height="29" '
        f'rx="14.5" fill="none" stroke="{colour}"/>\n'
        f"{_arrow(colour)}"
    )
    return across, down, COMPASS.index(direction) * 45 - 90, outline


def bent_line(points: Sequence[complex], colour: str, width: float) -> str:
    """Return a rounded band through the points, each x + yj. Thin links between the letters show which way it goes."""
    band = " ".join(map(_point, points))
    links = "".join(
        f"M{_point(one + _LINK_START * (other - one))} {_point(other + _LINK_START * (one - other))}"
        for one, other in pairwise(points)
    )
    return (
        f'<polyline points="{band}" fill="none" stroke="{colour}" stroke-opacity=".38" stroke-width="{width:.1f}" '
        f'stroke-linecap="round" stroke-linejoin="round"/>\n<path class="outline thread" d="{links}" fill="none"/>\n'
    )


def _point(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}".replace(".0", "")


def _arrow(colour: str) -> str:
    return (
        f'<path class="arrow" d="M14 -5.5l8 5.5l-8 5.5z" fill="{colour}" stroke="#344054" stroke-width=".8" '
        'stroke-linejoin="round"/>\n'
    )


@lru_cache(1024)
def _letter(cell: str) -> str:
    """Return a cell's markup. Several letters are set smaller, to fit."""
    count = count_cells(cell)
    return escape(cell) if count == 1 else f'<tspan font-size="{18 if count == 2 else 13}">{escape(cell)}</tspan>'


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
def template(name: str) -> "Template":
    from jinja2 import Template  # only here, to keep the command's start quick

    source = Path(__file__).with_name(name).read_text("utf-8")
    loaded: Template = Template(
        source, autoescape=True, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    return loaded
