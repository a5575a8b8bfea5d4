"""Draws the highlights on the user's own picture, along the printed letters."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean

from solver.formats.drawing import BAND, BENT_BAND, CELL, Drawing, bent_line, template
from solver.lazy import lazy
from solver.model import BentHit, Hit, Part, Patch, Places

_MARGIN = 0.9 * CELL  # around the outer letters' middles
_CLOSE_UP = 2.5 * CELL


@dataclass(frozen=True)
class View:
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
        rows = len(self.centres) // self.cols

        def pitch(row: int, col: int) -> float:
            near = [(row, abs(col - 1)), (abs(row - 1), col)]
            gaps = [abs(self.at(r, c) - self.at(row, col)) for r, c in near if r < rows and c < self.cols]
            return min(gaps, default=CELL)

        return BAND / CELL * mean(pitch(*hit.cell(index)) for index in range(hit.length))

    def box_of(self, word: str) -> tuple[float, float, float, float] | None:
        """Return the part of the picture where the list has this word, with some of what is around it."""
        patch: Patch | None = dict(self.places.words).get(word)
        if not patch:
            return None
        middle, height = complex(patch.x, patch.y) * self.turn, 2 * patch.height * abs(self.turn)
        width = max(_CLOSE_UP, patch.width * abs(self.turn) + height)
        return middle.real - width / 2, middle.imag - height / 2, width, height


@dataclass(frozen=True, kw_only=True)
class PhotoDrawing(Drawing):
    view: View
    address: str  # of the picture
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
        path, band = self.view.path(hit), self.view.band(hit)
        tip = _points(arrow(path[0], self.view.heading(hit), band / 2))
        tip = f'<polygon class="arrow" points="{tip}" fill="{colour}" stroke="#344054" stroke-width=".8"/>\n'
        if isinstance(hit, BentHit):
            return bent_line(_points(path), colour, band * BENT_BAND / BAND) + tip
        return (
            f'<polyline points="{_points(path + path[-1:])}" fill="none" stroke="{colour}" stroke-opacity=".38" '
            f'stroke-width="{band:.1f}" stroke-linecap="round" stroke-linejoin="round"/>\n'
            f'<polygon class="outline" points="{_points(outline(path, band / 2))}" fill="none" stroke="{colour}"/>\n'
            f"{tip}"
        )


def outline(path: list[complex], radius: float) -> list[complex]:
    """Return the edge of a band along the path: up one side, round the end, and back."""

    def side(points: list[complex], end: complex) -> Iterator[complex]:
        pairs = zip(points[:1] + points[:-1], points[1:] + points[-1:], strict=True)
        ways = [cmath.phase(after - before or end) for before, after in pairs]
        yield from (point + cmath.rect(radius, way - math.pi / 2) for point, way in zip(points, ways, strict=True))
        yield from (points[-1] + cmath.rect(radius, ways[-1] + math.pi * step / 8) for step in range(-3, 4))

    return [*side(path, 1), *side(path[::-1], -1)]


def arrow(start: complex, heading: complex, radius: float) -> list[complex]:
    return [start + corner * cmath.rect(radius, cmath.phase(heading)) for corner in (1 - 0.38j, 1.52, 1 + 0.38j)]


def _points(points: list[complex]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
