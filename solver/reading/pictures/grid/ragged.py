"""Reads a grid set in a proportional font, whose letters stand in rows but not in columns."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from solver.reading.gaps import chained
from solver.reading.pictures.grid.ink import Blobs
from solver.reading.pictures.grid.lens import Lens
from solver.reading.pictures.grid.letters import Letters, RecognisedGrid, read_letters
from solver.reading.pictures.grid.margins import without_margins
from solver.reading.pictures.loading import Array

_FEWEST = 5  # rows and columns; smaller blocks of equal lines occur by chance
_CROWDED = 4000  # blobs; more are a page of prose
_SMALLER, _LARGER = 0.6, 1.8  # how much a letter's size may differ from the usual one
_REACH = 3  # letters' sizes from one to the next, along a line or down to the second line
_MOST_TOUCHING = 2  # letters by which a row may seem short, because some touch
_MOST_OTHER_LINES = 2  # in a grid's paragraph


def read_ragged(image: Array, blobs: Blobs) -> RecognisedGrid | None:
    """Return the largest block of lines that have equally many letters."""
    if not _FEWEST**2 <= len(blobs.centres) <= _CROWDED:
        return None
    size = float(np.median(blobs.sizes))
    is_letter = (blobs.sizes > _SMALLER * size) & (blobs.sizes < _LARGER * size)
    points = blobs.centres[is_letter]
    if len(points) < _FEWEST**2:
        return None
    across, down = _line_direction(points)
    upright = np.array([[across, down], [-down, across]])
    for turn in (upright, -upright):
        block = max(_blocks(_lines(points @ turn.T, size), size), key=lambda block: block.size, default=None)
        if block is not None and (recognised := _read(image, _levelled(block) @ turn, turn * size)):
            return recognised
    return None


def _line_direction(points: Array) -> Array:
    """Return the direction in which letters have their nearest neighbours, pointing right."""
    offsets = points[None] - points[:: 1 + len(points) // 300, None]
    nearest = np.argsort((offsets**2).sum(axis=-1), axis=1)[:, 1]
    x, y = offsets[np.arange(len(offsets)), nearest].T
    angle = np.angle(np.exp(2j * np.arctan2(y, x)).mean()) / 2
    return np.array([np.cos(angle), np.sin(angle)])


def _lines(points: Array, size: float) -> list[Array]:
    """Return the points chained from left to right."""

    def goes_on(line: list[list[float]], point: list[float]) -> bool:
        return abs(point[1] - line[-1][1]) < size / 2 and point[0] - line[-1][0] < _REACH * size

    lines = chained(points[points[:, 0].argsort()].tolist(), goes_on)  # one by one, floats are far quicker than arrays
    return sorted((np.array(line) for line in lines if len(line) >= _FEWEST - 1), key=lambda line: line[:, 1].mean())


def _blocks(lines: list[Array], size: float) -> Iterator[Array]:
    """Yield each paragraph whose lines all have the same number of letters."""
    for paragraph in _paragraphs(lines, size):
        width = Counter(map(len, paragraph)).most_common(1)[0][0]
        # A line of nearly that length is a row with letters that touch; without it the grid would be wrong.
        rows = [line for line in paragraph if abs(len(line) - width) <= _MOST_TOUCHING]
        is_rectangle = min(width, len(rows)) >= _FEWEST and all(len(row) == width for row in rows)
        if is_rectangle and len(paragraph) <= len(rows) + _MOST_OTHER_LINES and not _lacks_a_row(rows):
            yield np.array(rows)


def _paragraphs(lines: list[Array], size: float) -> list[list[Array]]:
    """Return the lines in groups that stand below one another at an even step."""

    def goes_on(paragraph: list[Array], line: Array) -> bool:
        across, down = np.abs(line.mean(axis=0) - paragraph[-1].mean(axis=0))
        usual = paragraph[-1][:, 1].mean() - paragraph[-2][:, 1].mean() if len(paragraph) > 1 else _REACH * size
        return bool(across < 0.3 * np.ptp(paragraph[-1][:, 0]) and down < 1.25 * usual)

    return chained(lines, goes_on)


def _lacks_a_row(rows: list[Array]) -> bool:
    gaps = np.diff([row[:, 1].mean() for row in rows])
    return bool(gaps.max() >= 1.5 * gaps.min())


def _levelled(block: Array) -> Array:
    """Return the letters' middles, each at the height of its line's."""
    heights = [np.polyval(np.polyfit(line[:, 0], line[:, 1], 1), line[:, 0]) for line in block]
    return np.dstack([block[..., 0], heights])


def _read(image: Array, centres: Array, axes: Array) -> RecognisedGrid | None:
    """Return the letters at these places, if they stand upright along these axes."""
    places = centres.reshape(-1, 2)
    lens = Lens(image, places, axes)
    axes = axes * np.median(lens.look(places[:: 1 + len(places) // 25], axes).scales)
    seen = lens.look(places, axes)
    if seen.turns.sum(axis=0).argmax() != 0:
        return None
    letters = Letters(*(part.reshape(centres.shape[:2]) for part in read_letters(seen.signs)))
    kept = without_margins(letters.cells)
    return RecognisedGrid(letters.part(kept), centres[kept], float(np.hypot(*axes[0])))
