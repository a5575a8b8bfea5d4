"""Draws a small puzzle as a printer or a screen would: letters, rules or tiles, and whatever stands beside a grid."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.grid.signs import BLANK, UNKNOWN
from solver.reading.pictures.loading import Array
from solver.reading.pictures.training.fonts import Font, Glyph

CELLS = 7  # a side
SIZE = 22  # pixels of a capital's height
_EDGES = (np.s_[0, :], np.s_[-1, :], np.s_[:, 0], np.s_[:, -1])


class Sheet(NamedTuple):
    """Its arrays of cells are by row and column."""

    image: Array  # from 0 to 1
    signs: Array
    centres: Array  # where a lattice would put the cells
    boxes: Array  # the middle and the size of each sign's ink
    pitch: Array


def paint(image: Array, mask: Array, colour: Array, opacity: float = 1) -> None:
    alpha = mask * np.float32(opacity / 255)
    image[:] = cv2.blendLinear(image, np.broadcast_to(colour, image.shape).astype(np.float32), 1 - alpha, alpha)


def any_colour(rng: Random, low: float = 0, high: float = 1) -> Array:
    return np.array([rng.uniform(low, high) for _ in range(3)], np.float32)


def stroke(mask: Array, points: Sequence[complex] | Array, width: float, level: int = 255) -> None:
    path = (np.column_stack([np.real(points), np.imag(points)]) * 8).astype(np.int32)
    cv2.polylines(mask, [path], False, [level], max(1, round(width)), cv2.LINE_AA, 3)


def any_word(rng: Random, centres: Array) -> list[tuple[int, int]]:
    """Return a run of cells in one of the eight directions."""
    row, col = rng.randrange(CELLS), rng.randrange(CELLS)
    down, across = rng.choice([(0, 1), (0, 1), (1, 0), (1, 0), (1, 1), (1, -1)])
    steps = range(-rng.randint(0, 4), rng.randint(1, 5))
    cells = [(row + n * down, col + n * across) for n in steps]
    return [cell for cell in cells if min(cell) >= 0 and max(cell) < len(centres)]


def printed(rng: Random, font: Font, texts: Array, signs: Array, ornaments: Sequence[Glyph]) -> Sheet:
    """Return a sheet that shows these texts, which are those signs. Some cells are left out."""
    signs, outside = signs.copy(), _outside(rng)
    signs[outside] = BLANK
    glyphs = {cell: font.glyph(str(texts[cell])) for cell in np.ndindex(texts.shape) if not outside[cell]}
    widths = np.array([glyph.width for glyph in glyphs.values()])
    pitch = _pitch(rng, float(np.quantile(widths, 0.9)))
    places = (np.stack(np.meshgrid(range(CELLS), range(CELLS)), axis=-1) + 1) * pitch
    ink = np.zeros(((CELLS + 1) * pitch).astype(int)[::-1], np.uint8)
    is_ragged = rng.random() < 0.1
    boxes = _set_letters(rng, ink, glyphs, places, pitch, is_ragged)
    centres = places + (boxes[..., :2] - places)[~outside].mean(axis=0)
    if is_ragged:
        centres[~outside, 0] = boxes[~outside, 0]
    paper, colour = _colours(rng)
    image = np.full((*ink.shape, 3), paper, np.float32)
    if not is_ragged and pitch.min() > 1.3 * SIZE:
        _rule(rng, image, centres[~outside], pitch, colour)
    for edge in _EDGES:
        if outside[edge].all():
            signs[edge] = _beside_grid(rng, image, centres[edge], font, ornaments, colour)
    if rng.random() < 0.5:
        _draw_over(rng, image, centres[signs == BLANK], colour)
    if outside.any() and rng.random() < 0.3:  # print on the back of the page
        paint(image, cv2.blur(np.roll(ink[:, ::-1], rng.randrange(SIZE), 0), (3, 3)), colour, rng.uniform(0.03, 0.2))
    ink = _reweighted(rng, ink)
    if rng.random() < 0.04:  # games give their letters an outline or a shadow
        paint(image, np.roll(cv2.dilate(ink, np.ones((3, 3), np.uint8)), rng.choice([0, 0, 1, 2]), (0, 1)), colour)
        colour = rng.choice([paper, _ground_for(rng, colour)])
    paint(image, ink, colour)
    if not is_ragged and rng.random() < 0.2:
        _show_found(rng, image, ink, centres, pitch, colour)
    return Sheet(image, signs, centres, boxes, pitch)


def _outside(rng: Random) -> Array:
    """Return which cells have no letter: lines beside the grid, the corner of a shape, or holes."""
    outside = np.zeros((CELLS, CELLS), bool)
    for edge in _EDGES:
        outside[edge] |= rng.random() < 0.14
    if rng.random() < 0.16:
        outside |= np.rot90(np.tri(CELLS, k=-rng.randint(2, 5), dtype=bool), rng.randrange(4))
    if rng.random() < 0.3:
        outside[rng.randrange(CELLS), rng.randrange(CELLS)] = True
    return outside


def _pitch(rng: Random, width: float) -> Array:
    down = rng.choice([rng.uniform(1.2, 1.7), rng.uniform(1.4, 2.2), rng.uniform(1.4, 3)])
    across = down if rng.random() < 0.6 else down * rng.uniform(0.5, 1.3)
    return np.array([max(across, 1.08 * width) * SIZE, down * SIZE])


def _set_letters(
    rng: Random, ink: Array, glyphs: dict[tuple[int, ...], Glyph], places: Array, pitch: Array, is_ragged: bool
) -> Array:
    """Stamp the letters, centred, flush left or running on, and return their boxes."""
    boxes = np.dstack([places, np.full_like(places, SIZE)])
    is_flush, gap = rng.random() < 0.08, rng.choice([0, rng.uniform(0, max(0.05, pitch[0] / SIZE - 0.9))])
    ends = np.full(CELLS, 0.6 * pitch[0])
    for (row, col), glyph in glyphs.items():
        size = SIZE * min(1, (1 + 0.9 * pitch[0] / SIZE) / 2 / glyph.width, 0.98 * pitch[0] / SIZE / glyph.width)
        x, y = places[row, col] + [-0.4 * SIZE if is_flush else -glyph.advance * size / 2, size / 2]
        if is_ragged:
            x, size = ends[row], SIZE
            ends[row] += (glyph.advance + gap) * SIZE
        boxes[row, col] = _stamp(ink, glyph, x, y, size)
    return boxes


def _stamp(ink: Array, glyph: Glyph, x: float, y: float, size: float) -> list[float]:
    width, height = max(1, round(glyph.width * size)), max(1, round(glyph.height * size))
    left, top = round(x + glyph.left * size), round(y + glyph.top * size)
    room = ink[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
    scaled = cv2.resize(glyph.ink, (width, height), interpolation=cv2.INTER_AREA)
    np.maximum(room, scaled[max(0, -top) :, max(0, -left) :][: room.shape[0], : room.shape[1]], out=room)
    return [left + (width - 1) / 2, top + (height - 1) / 2, width, height]


def _reweighted(rng: Random, ink: Array) -> Array:
    """Return the ink as it is, spread as on newsprint, or starved."""
    if rng.random() < 0.6:
        return ink
    gain, loss = rng.choice([(rng.uniform(1.2, 2.5), 0), (1.4, rng.uniform(20, 60))])
    return cv2.addWeighted(cv2.GaussianBlur(ink, (0, 0), 0.7), gain, ink, 0, -loss)


def _colours(rng: Random) -> tuple[Array, Array]:
    """Return those of the paper and the print."""
    kind = rng.random()
    paper = any_colour(rng, 0.85) if rng.random() < 0.8 else any_colour(rng, 0.5)
    if kind < 0.68:
        return paper, paper * (any_colour(rng, 0, 0.06) + rng.uniform(0, 0.35))
    if kind < 0.75:
        return paper, paper * rng.uniform(0.4, 0.8)
    if kind < 0.87:
        return paper, paper * np.array(rng.sample([rng.uniform(0, 0.4), rng.random(), rng.random()], 3))
    return any_colour(rng, 0, rng.choice([0.2, 0.5, 0.8])), any_colour(rng, 0.8)


def _rule(rng: Random, image: Array, centres: Array, pitch: Array, colour: Array) -> None:
    """Draw nothing, a frame, rules, or a tile for each letter."""
    mask, kind = np.zeros(image.shape[:2], np.uint8), rng.choice("---FFRRRTO")
    width, half = rng.choice([1, 1, 2, 2, 3, 4]), pitch / 2
    shift = np.array([rng.gauss(0, 0.25), rng.gauss(0, 0.35)]).clip(-0.8, 0.8) * (half - 0.55 * SIZE)
    is_filled = kind in "TO" and rng.random() < 0.7
    if kind == "F":
        room = half * rng.uniform(0.8, 2.4)
        _box(mask, centres.min(axis=0) - room, centres.max(axis=0) + room, width + rng.choice([0, 0, 3]))
    half = half * (1 if kind == "R" else rng.uniform(0.84, 0.97))
    for centre in centres + shift if kind in "RTO" else []:
        if kind == "O":
            cv2.circle(mask, centre.astype(int).tolist(), int(half.min()), [255], -1 if is_filled else width)
        else:
            _box(mask, (centre - half).round(), (centre + half).round(), -1 if is_filled else width)
    if is_filled:
        paint(image, mask, _ground_for(rng, colour))
    elif kind != "-":
        paint(image, mask, colour if rng.random() < 0.7 else any_colour(rng), rng.choice([1, 1, 0.6, 0.3]))


def _box(mask: Array, start: Array, stop: Array, width: int) -> None:
    cv2.rectangle(mask, start.astype(int).tolist(), stop.astype(int).tolist(), [255], width)


def _ground_for(rng: Random, colour: Array) -> Array:
    """Return a colour on which print of this one shows."""
    grounds = [any_colour(rng) for _ in range(3)] + [np.full(3, rng.random(), np.float32), any_colour(rng, 0.7)]
    shown = [ground for ground in grounds if np.abs(ground - colour).mean() > 0.4]
    return rng.choice(shown) if shown else np.full(3, float(colour.mean() < 0.5), np.float32)


def _beside_grid(
    rng: Random, image: Array, centres: Array, font: Font, ornaments: Sequence[Glyph], colour: Array
) -> str:
    """Draw what may stand on a line beside a grid, and return its sign."""
    mask, kind = np.zeros(image.shape[:2], np.uint8), rng.choice("--SSLOODDD.")
    letters = [text for text in "etaoinshrdlucmfwypTASWCBMPEOINRאבהולמרת" if font.has(text)]
    points = centres @ [1, 1j]
    if kind in "SL" and letters:
        size = SIZE * (rng.uniform(0.25, 0.5) if kind == "S" else rng.uniform(1.9, 2.8))
        _write(rng, mask, [font.glyph(letter) for letter in letters], centres, size)
    for x, y in centres if kind == "O" else []:
        glyph, size = rng.choice(ornaments), SIZE * rng.uniform(0.7, 1.3)
        _stamp(mask, glyph, x - (glyph.left + glyph.width / 2) * size, y - (glyph.top + glyph.height / 2) * size, size)
    for point in points if kind == "." else []:
        stroke(mask, [point, point + (points[1] - points[0]).real % 7], rng.uniform(2, 4))
    if kind == "D":
        _draw_along(rng, mask, points)
    paint(image, mask, colour if rng.random() < 0.6 else any_colour(rng, 0, 0.8))
    return UNKNOWN if kind == "O" else BLANK


def _draw_along(rng: Random, mask: Array, points: Array) -> None:
    """Draw frames and wavy borders along a line of cells."""
    for _ in range(rng.randint(1, 5)):
        wobble = rng.choice([0, 0, 0.1, 0.25]) * SIZE
        shift = (points[1] - points[0]) * 1j * rng.uniform(-0.4, 0.4)
        path = [point + shift + complex(rng.gauss(0, wobble), rng.gauss(0, wobble)) for point in points]
        stroke(mask, [2 * path[0] - path[1], *path, 2 * path[-1] - path[-2]], rng.choice([1, 2, 3, 5, 9]))


def _draw_over(rng: Random, image: Array, centres: Array, colour: Array) -> None:
    """Draw lines, corners and arcs through cells that have no letter, as a shape's outline or a picture does."""
    mask, width = np.zeros(image.shape[:2], np.uint8), rng.choice([1, 2, 2, 3, 4, 6])
    for centre in centres @ [1, 1j]:
        for _ in range(rng.choice([0, 1, 1, 1, 2])):
            point = centre + complex(rng.gauss(0, 0.25), rng.gauss(0, 0.25)) * SIZE
            way = np.exp(1j * rng.choice([rng.uniform(0, 2 * np.pi), rng.randrange(4) * np.pi / 2])) * 0.3 * SIZE
            bend, corner = rng.choice([(0, 0), (0, 0), (rng.gauss(0, 0.2), 0), (0, rng.choice([1.57, -2.1, 0.8]))])
            arms = [point + np.cumsum(way * np.exp(1j * (bend * side * np.arange(4) + turn)))
                    for side, turn in ((1, 0), (-1, np.pi + corner))]  # fmt: skip
            stroke(mask, [*arms[0][::-1], point, *arms[1]], width)
    paint(image, mask, colour if rng.random() < 0.7 else any_colour(rng, 0, 0.8))


def _write(rng: Random, mask: Array, glyphs: Sequence[Glyph], centres: Array, size: float) -> None:
    """Stamp running text along a line of cells. Large print stays clear of the next line."""
    (left, top), (right, bottom) = centres.min(axis=0) - SIZE / 2, centres.max(axis=0) + SIZE / 2
    if size > SIZE and right - left < bottom - top:
        return
    outwards = max(0, size - SIZE) / 2 * (-1 if top < len(mask) / 2 else 1)
    for y in np.arange(top + SIZE / 2 + size / 2 + outwards, bottom + size / 2 + outwards, 1.7 * size):
        x = left
        while x < right:
            glyph = rng.choice(glyphs)
            _stamp(mask, glyph, x, y, size)
            x += (glyph.advance + 0.4 * (rng.random() < 0.2)) * size


def _show_found(rng: Random, image: Array, ink: Array, centres: Array, pitch: Array, colour: Array) -> None:
    """Mark words as games do: on capsules or coloured cells, where the letters may change colour too."""
    is_capsule, half = rng.random() < 0.5, rng.choice([pitch / 2, pitch / 2, np.array([0.55, 0.8]) * SIZE])
    new = rng.choice([colour, colour, np.ones(3, np.float32), any_colour(rng)])
    for _ in range(rng.randint(1, 4)):
        mask, middles = np.zeros_like(ink), np.array([centres[cell] for cell in any_word(rng, centres)])
        if is_capsule:
            stroke(mask, middles[[0, -1]] @ [1, 1j], max(1.25 * SIZE, pitch.min() * rng.uniform(0.7, 0.95)))
        for middle in [] if is_capsule else middles:
            _box(mask, middle - half, middle + half, -1)
        paint(image, mask, _ground_for(rng, new))
        paint(image, cv2.min(mask, ink), new)
