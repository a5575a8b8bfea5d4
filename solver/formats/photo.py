"""Draws the highlights on the user's own picture, along the printed letters."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from solver.cells import count_cells
from solver.doubts import Part
from solver.formats.drawing import BAND, BENT_BAND, CELL, Drawing, bent_line, template
from solver.lazy import lazy
from solver.model import BentHit, Hit, Places, Puzzle

_MARGIN = 0.9 * CELL  # around the outer letters' middles
_LABEL = 0.92  # of a cell's sides: enough to hide its letter, and to spare its neighbours
_LABEL_LETTER = 0.8  # of a label's shorter side
_OBLONG = 1.5  # the most that a label's sides differ by, where rows or columns stand far apart


class CellLabel(NamedTuple):
    """A corrected cell's letter, stuck over the printed one."""

    row: int
    col: int
    text: str
    middle: complex
    width: float
    height: float

    @property
    def font_size(self) -> float:
        return _LABEL_LETTER * min(self.height, self.width / max(1, count_cells(self.text)) ** 0.7)

    def markup(self) -> str:
        middle = f"{self.middle.real:.1f} {self.middle.imag:.1f}"
        return (
            f'<g data-corrected="{self.row},{self.col}" transform="translate({middle})" text-anchor="middle">\n'
            f'<rect x="{-self.width / 2:.1f}" y="{-self.height / 2:.1f}" width="{self.width:.1f}" '
            f'height="{self.height:.1f}" rx="4"/>\n'
            f'<text dy=".35em" font-size="{self.font_size:.1f}">{escape(self.text)}</text>\n</g>\n'
        )


@dataclass(frozen=True)
class PhotoView:
    """The picture turned upright, cropped to its grid, and scaled to the cells of a drawing. A point is x + yj."""

    places: Places
    cols: int

    @lazy
    def turn(self) -> complex:
        """What a point of the picture is multiplied by."""
        cells = [complex(*cell) for cell in self.places.cells]
        across = sum(cells[start + self.cols - 1] - cells[start] for start in range(0, len(cells), self.cols))
        down = sum(cells[-self.cols :]) - sum(cells[: self.cols])
        if across and (down / across).imag < 0:  # Hebrew rows run leftwards
            across = -across
        rows = len(cells) // self.cols
        pitch = min(abs(across) / max(1, rows * (self.cols - 1)), abs(down) / max(1, self.cols * (rows - 1)))
        return cmath.rect(CELL / (pitch or CELL), -cmath.phase(across))

    @lazy
    def centres(self) -> list[complex]:
        return [complex(*cell) * self.turn for cell in self.places.cells]

    @lazy
    def box(self) -> tuple[int, int, int, int]:
        """The left, top, width and height of the part that is shown."""
        xs, ys = [point.real for point in self.centres], [point.imag for point in self.centres]
        left, top = round(min(xs) - _MARGIN), round(min(ys) - _MARGIN)
        return left, top, round(max(xs) + _MARGIN) - left, round(max(ys) + _MARGIN) - top

    def at(self, row: int, col: int) -> complex:
        return self.centres[row * self.cols + col]

    def path(self, hit: Hit) -> list[complex]:
        return [self.at(*hit.cell(index)) for index in range(hit.length)]

    def heading(self, hit: Hit) -> complex:
        if hit.length > 1:
            return self.at(*hit.cell(1)) - self.at(*hit.cell(0))
        down, across = hit.direction.value
        return complex(across, down)

    def band(self, hit: Hit) -> float:
        """Return how wide a highlight is there: perspective makes the far cells smaller."""
        return BAND / CELL * sum(min(self._sides(*hit.cell(index))) for index in range(hit.length)) / hit.length

    def labels(self, puzzle: Puzzle) -> list[CellLabel]:
        """Return a label for each cell that was corrected."""
        labels = []
        for row, col in puzzle.as_read.picture.corrected if puzzle.as_read.picture else ():
            sides = self._sides(row, col)
            width, height = (_LABEL * min(side, _OBLONG * min(sides)) for side in sides)
            labels.append(CellLabel(row, col, puzzle.grid[row, col], self.at(row, col), width, height))
        return labels

    def hit_markup(self, hit: Hit, colour: str) -> str:
        """Return a band along the hit's letters, with its outline and arrow."""
        path, band = self.path(hit), self.band(hit)
        tip = _points(_arrow(path[0], self.heading(hit), band / 2))
        tip = f'<polygon class="arrow" points="{tip}" fill="{colour}" stroke="#344054" stroke-width=".8"/>\n'
        if isinstance(hit, BentHit):
            return bent_line(path, colour, band * BENT_BAND / BAND) + tip
        return (
            f'<polyline points="{_points(path + path[-1:])}" fill="none" stroke="{colour}" stroke-opacity=".38" '
            f'stroke-width="{band:.1f}" stroke-linecap="round" stroke-linejoin="round"/>\n'
            f'<polygon class="outline" points="{_points(_outline(path, band / 2))}" fill="none" stroke="{colour}"/>\n'
            f"{tip}"
        )

    def _sides(self, row: int, col: int) -> tuple[float, float]:
        """Return a cell's width and height, which are how far its neighbours are."""
        here, has_rows = self.at(row, col), len(self.centres) > self.cols
        width = abs(self.at(row, abs(col - 1)) - here) if self.cols > 1 else CELL
        height = abs(self.at(abs(row - 1), col) - here) if has_rows else CELL
        return width, height


@dataclass(frozen=True, kw_only=True)
class PhotoDrawing(Drawing):
    view: PhotoView
    address: str  # of the picture
    labels: Sequence[CellLabel] = ()
    missing: Sequence[Part] = ()  # of the grid

    @property
    def cut_edges(self) -> list[str]:
        """The points of each edge of the view beyond which the grid may go on."""
        left, top, width, height = self.view.box
        right, bottom = left + width, top + height
        edges = {
            "top": f"{left},{top} {right},{top}",
            "bottom": f"{left},{bottom} {right},{bottom}",
            "left": f"{left},{top} {left},{bottom}",
            "right": f"{right},{top} {right},{bottom}",
        }
        return [edges[part] for part in self.missing if part in edges]

    def svg(self) -> Iterator[str]:
        return template("photo.svg.jinja").generate(drawing=self, view=self.view)

    def at(self, row: int, col: int) -> tuple[float, float]:
        point = self.view.at(row, col)
        return round(point.real, 1), round(point.imag, 1)

    def _shape(self, hit: Hit, colour: str) -> str:
        return self.view.hit_markup(hit, colour)


def _outline(path: list[complex], radius: float) -> list[complex]:
    """Return the edge of a band along the path: up one side, round the end, and back."""

    def side(points: list[complex], end: complex) -> Iterator[complex]:
        pairs = zip(points[:1] + points[:-1], points[1:] + points[-1:], strict=True)
        ways = [cmath.phase(after - before or end) for before, after in pairs]
        yield from (point + cmath.rect(radius, way - math.pi / 2) for point, way in zip(points, ways, strict=True))
        yield from (points[-1] + cmath.rect(radius, ways[-1] + math.pi * step / 8) for step in range(-3, 4))

    return [*side(path, 1), *side(path[::-1], -1)]


def _arrow(start: complex, heading: complex, radius: float) -> list[complex]:
    return [start + corner * cmath.rect(radius, cmath.phase(heading)) for corner in (1 - 0.38j, 1.52, 1 + 0.38j)]


def _points(points: list[complex]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
