"""Puzzles with one long word, and a judge of whether a picture of one marks that word. The judge knows only pixels.

A point is x + yj, in pixels. No letter of the word is anywhere else in the grid, so it names its cell.
"""

import cmath
import io
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

from solver import Options, read_puzzle, solve
from solver.model import Picture, Places
from tests.helpers import STEPS, sized

LATIN = "X", "ABCDEFGHKLMNOPRSTUVWYZ23456789"
HEBREW = "ש", "אבגדהחטכלמסעפצת"
_TINT = 25  # of 255, between the channels of a pixel; the ripples of a JPEG stay below it
_SPOT = 128
_SLACK = 0.15  # of a cell


class Case(NamedTuple):
    name: str
    rows: list[str]
    word: str
    is_bent: bool = False

    @property
    def text(self):
        return sized(self.rows) + self.word


def along(name, rows, cols, cells, script=LATIN, is_bent=False):
    filler, letters = script
    placed = dict(zip(cells, letters, strict=False))
    grid = ["".join(placed.get((row, col), filler) for col in range(cols)) for row in range(rows)]
    return Case(name, grid, "".join(placed.values()), is_bent)


def straight(rows, cols, script=LATIN):
    """Yield the longest word that fits each direction, from a corner."""
    for way, (down, across) in STEPS.items():
        length = min(rows if down else cols, cols if across else rows)
        row, col = (down < 0) * (rows - 1), (across < 0) * (cols - 1)
        if length > 1:
            cells = [(row + step * down, col + step * across) for step in range(length)]
            yield along(f"{rows}x{cols} {way}", rows, cols, cells, script)


def bent(script):
    cells = [(0, 1), (0, 2), (0, 3), (1, 4), (2, 5), (3, 5), (4, 5), (5, 4), (5, 3), (4, 2)]
    return along("bent", 6, 8, cells, script, is_bent=True)


CASES = {
    "square": [*straight(10, 10)],
    "wide": [*straight(8, 14)],
    "tall": [*straight(14, 8)],
    "one row or column": [*straight(1, 12), *straight(12, 1)],
    "very wide": [*straight(9, 32)],
    "right to left": [*straight(7, 10, HEBREW)],
    "bent": [bent(LATIN), bent(HEBREW)],
}


def photographed(case):
    """Return a tilted JPEG of the grid, and its solution. The word's letters are grey spots, and the rest is blank."""
    rows, cols, way = len(case.rows), len(case.rows[0]), -1 if case.word[0] in HEBREW[1] else 1
    side = 30 * (rows + cols + 2)
    image, cells = Image.new("L", (side, side), "white"), []
    for row, col in np.ndindex(rows, cols):
        from_middle = complex(way * (col - (cols - 1) / 2), row - (rows - 1) / 2)
        point = from_middle * cmath.rect(30, 0.2) + complex(side, side) / 2
        cells.append((point.real, point.imag))
        if case.rows[row][col] in case.word:
            ImageDraw.Draw(image).circle(cells[-1], 5, _SPOT)
    image.save(jpeg := io.BytesIO(), "JPEG", quality=95)
    puzzle = read_puzzle(case.text).read_with(picture=Picture(places=Places(side, side, tuple(cells))))
    return jpeg.getvalue(), solve(puzzle, Options(bends=case.is_bent))


def spots(unmarked, case):
    """Return the middles of the spots in a drawing of that JPEG, from one end of the word to the other."""
    is_spot = (abs(np.asarray(unmarked.convert("L"), int) - _SPOT) < 20).astype(np.uint8)
    solid = cv2.erode(is_spot, np.ones((3, 3), np.uint8))  # the edges of text are grey too
    left = [complex(x + 0.5, y + 0.5) for x, y in cv2.connectedComponentsWithStats(solid)[3][1:]]
    assert len(left) == len(case.word)
    path = [left.pop(0)]
    while left:  # the nearest to either end comes next
        end, nearest = min(((end, spot) for end in (0, -1) for spot in left), key=lambda to: abs(path[to[0]] - to[1]))
        path.insert(len(path) if end else 0, nearest)
        left.remove(nearest)
    return path


def points_of(mask):
    ys, xs = np.nonzero(mask)
    return xs + 1j * ys + (0.5 + 0.5j)


def middle_of(points):
    return complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2


def tinted(pixels):
    """Return where the picture has colour. Only the marks do."""
    channels = np.ascontiguousarray(np.moveaxis(np.asarray(pixels)[..., :3], 2, 0))
    return points_of(np.ptp(channels, axis=0) > _TINT)


def assert_marks(marked, letters, name):
    """Fail unless these points make a band through the middles of the letters, and no more."""
    steps = [other - one for one, other in pairwise(letters)]
    cell = np.median([abs(step) / (2**0.5 if _is_diagonal(step) else 1) for step in steps])
    gaps = np.min([_distances(marked, one, other) for one, other in pairwise(letters)], axis=0)
    assert gaps.max() < (0.45 + _SLACK) * cell, f"{name}: the mark strays from the word"
    for letter in letters:
        around = marked[abs(marked - letter) < 0.45 * cell]
        assert len(around) > 0 and abs(middle_of(around) - letter) < _SLACK * cell, f"{name}: a letter is not marked"


def _is_diagonal(step):
    return min(abs(step.real), abs(step.imag)) > abs(step) / 2


def _distances(points, start, end):
    shares = ((points - start) / (end - start)).real.clip(0, 1)
    return abs(points - start - shares * (end - start))
