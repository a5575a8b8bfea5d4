"""Straightens a lattice's part of the picture, and cuts its ink into a tile for each cell."""

import cv2
import numpy as np

from solver.reading.pictures.grid.ink import ink_of
from solver.reading.pictures.grid.lattice import Lattice
from solver.reading.pictures.loading import Array

LETTER = 28  # pixels that a letter's height is scaled to
_RULE = 1.4  # cells; a longer straight line is no part of a letter
_LIGHTER = 60  # summed over three channels, by how much a light letter outdoes twice the dark marks in its cell


def cut_tiles(image: Array, lattice: Lattice, low: Array, high: Array) -> tuple[Array, Array]:
    """Return the centre and the ink of each cell from `low` up to `high`."""
    cols, rows = high - low
    width, height = np.maximum(8, np.hypot(*lattice.steps.T) * LETTER / lattice.letter_size).round().astype(int)
    # Resizing cannot extrapolate, so the map is made a cell wider all round.
    cells = np.stack(np.meshgrid(np.arange(low[0] - 1, high[0] + 1), np.arange(low[1] - 1, high[1] + 1)), axis=-1)
    centres = lattice.pixels(cells).astype(np.float32)
    places = cv2.resize(centres, ((cols + 2) * width, (rows + 2) * height))[height:-height, width:-width]
    if lattice.letter_size > 1.5 * LETTER:
        image = cv2.GaussianBlur(image, (0, 0), 0.4 * lattice.letter_size / LETTER)
    straight = cv2.remap(image, places[..., 0], places[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    tiles = _tiles(straight, width, height)
    is_light = _is_light(straight, width, height)
    if is_light.any():
        tiles[is_light] = _tiles(255 - straight, width, height)[is_light]
    return centres[1:-1, 1:-1], tiles


def _is_light(straight: Array, width: int, height: int) -> Array:
    """Return which cells hold a letter that is lighter than what closely surrounds it, as games mark found words."""
    tiles = straight.reshape(len(straight) // height, height, -1, width, 3).swapaxes(1, 2)
    # An ellipse around where the letter stands is the paper that it is compared with.
    y, x = np.abs(np.mgrid[:height, :width] - np.array([height - 1, width - 1])[:, None, None] / 2) / LETTER
    reach = np.hypot(x / min(0.6, 0.47 * width / LETTER), y / min(0.68, 0.47 * height / LETTER))
    ring, middle = (tiles[:, :, part][:, :, ::3].astype(np.int16) for part in (abs(reach - 1) < 0.07, reach < 0.7))
    differences = middle - np.median(ring, axis=2, keepdims=True).astype(np.int16)
    lighter, darker = (np.quantile(np.maximum(0, sign * differences).sum(axis=-1), 0.92, axis=-1) for sign in (1, -1))
    is_light: Array = lighter > 2 * darker + _LIGHTER
    return is_light


def _tiles(straight: Array, width: int, height: int) -> Array:
    ink = _without_rules(ink_of(straight, LETTER // 2), int(_RULE * max(width, height)))
    return ink.reshape(len(ink) // height, height, -1, width).swapaxes(1, 2)


def _without_rules(ink: Array, length: int) -> Array:
    """Return the ink without straight lines longer than a cell, keeping letters that are darker than them."""
    rules = np.zeros_like(ink)  # both ways at once: taking out one set would cut the other into short pieces
    for along, across in (((1, length), (3, 1)), ((length, 1), (1, 3))):
        thick = cv2.dilate(ink, np.ones(across, np.uint8))
        rules = np.maximum(rules, cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(along, np.uint8)))
    return cv2.subtract(ink, rules)
