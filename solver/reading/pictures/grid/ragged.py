"""Reads a grid set in a proportional font, whose letters stand in rows but not in columns."""

from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from solver.reading.gaps import chained
from solver.reading.pictures.grid.ink import Blobs, ink_of
from solver.reading.pictures.grid.letters import RecognisedGrid, read_letters
from solver.reading.pictures.grid.likeness import tallness
from solver.reading.pictures.grid.margins import without_margins
from solver.reading.pictures.grid.sheet import GlyphSheet
from solver.reading.pictures.grid.tiles import LETTER
from solver.reading.pictures.loading import Array

_FEWEST = 5  # rows and columns; smaller blocks of equal lines occur by chance
_CROWDED = 4000  # blobs; more are a page of prose
_SMALLER, _LARGER = 0.6, 1.8  # how much a letter's size may differ from the usual one
_REACH = 3  # letters' sizes from one to the next, along a line or down to the second line
_OWN_WAY_UP = 0.1  # the head start, in confidence, of the way in which the picture lies
_MOST_TOUCHING = 2  # letters by which a row may seem short, because some touch
_MOST_OTHER_LINES = 2  # in a grid's paragraph
_TILE = 64  # pixels


def read_ragged(image: Array, blobs: Blobs, level: float) -> RecognisedGrid | None:
    """Return the largest block of lines that have equally many letters.

    `level` is the share of a letter's darkness at which the blobs were taken, roughly.
    """
    if not _FEWEST**2 <= len(blobs.centres) <= _CROWDED:
        return None
    size = float(np.median(blobs.sizes))
    is_letter = (blobs.sizes > _SMALLER * size) & (blobs.sizes < _LARGER * size)
    points = blobs.centres[is_letter]
    if len(points) < _FEWEST**2:
        return None
    across, down = _line_direction(points)
    upright = np.array([[across, down], [-down, across]])
    best, best_merit = None, -1.0
    for turn, head_start in ((upright, _OWN_WAY_UP), (-upright, 0)):
        block = max(_blocks(_lines(points @ turn.T, size), size), key=lambda block: block.size, default=None)
        if block is None:
            return None
        sheet = _sheet(image, block, turn, float(np.quantile(blobs.sizes[is_letter], 0.75)), level)
        if tallness(sheet.glyphs[sheet.inked]) < 1:  # these lines are columns, and the model would read them too
            return None
        letters = read_letters(sheet)
        merit = letters.confidence.mean() + head_start
        if merit > best_merit:
            kept = without_margins(letters, sheet.glyphs)
            best, best_merit = RecognisedGrid(letters.part(kept), sheet.centres[kept], size), merit
        if merit > 1:  # the other way up cannot beat it
            break
    return best


def _line_direction(points: Array) -> Array:
    """Return the direction in which letters have their nearest neighbours, pointing right."""
    offsets = points[None] - points[:: 1 + len(points) // 300, None]
    nearest = np.argsort((offsets**2).sum(axis=-1), axis=1)[:, 1]
    x, y = offsets[np.arange(len(offsets)), nearest].T
    angle = np.angle(np.exp(2j * np.arctan2(y, x)).mean()) / 2
    return np.array([np.cos(angle), np.sin(angle)])


def _lines(points: Array, size: float) -> list[Array]:
    """Return the points chained from left to right."""

    def goes_on(line: list[Array], point: Array) -> bool:
        across, down = point - line[-1]
        return bool(abs(down) < size / 2 and across < _REACH * size)

    lines = chained(points[points[:, 0].argsort()], goes_on)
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


def _sheet(image: Array, block: Array, turn: Array, size: float, level: float) -> GlyphSheet:
    """Return the glyphs at these places, each without its neighbours."""
    scale, ink = size / LETTER, ink_of(image, max(5, int(size / 2)))
    glyphs = np.zeros((*block.shape[:2], _TILE, _TILE), np.uint8)
    for row, line in enumerate(block):
        middles = np.polyval(np.polyfit(line[:, 0], line[:, 1], 1), line[:, 0])
        for col, (x, y) in enumerate(zip(line[:, 0], middles, strict=True)):
            corner = (np.array([x, y]) - scale * _TILE / 2) @ turn
            tile = cv2.warpAffine(
                ink,
                np.column_stack([turn.T * scale, corner]),
                (_TILE, _TILE),
                flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
            )
            glyphs[row, col] = _middle_glyph(tile, level)
    return GlyphSheet(glyphs, np.ones(block.shape[:2], bool), block @ turn, 0)


def _middle_glyph(tile: Array, level: float) -> Array:
    """Return the marks in the middle of the tile, at full contrast."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((tile > level * tile.max()).astype(np.uint8))
    central = (np.abs(stats[:, :2] + stats[:, 2:4] / 2 - _TILE / 2) < [0.2 * LETTER, 0.8 * LETTER]).all(axis=1)
    central[0] = False
    mask = cv2.dilate(central[labels].astype(np.uint8), np.ones((3, 3), np.uint8))
    glyph: Array = (tile * (255 / max(1, int(tile.max())))).astype(np.uint8) * mask
    return glyph
