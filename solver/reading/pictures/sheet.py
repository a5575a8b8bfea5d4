"""Straightens the grid, cuts out each cell's glyph, and decides where the grid ends."""

from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.ink import ink_of
from solver.reading.pictures.lattice import Lattice
from solver.reading.pictures.pages import Array

LETTER = 28  # pixels that a letter's height is scaled to
_MARGIN = 2  # cells looked at beyond the lattice


class Sheet(NamedTuple):
    """The grid's cells, by row and column."""

    glyphs: Array  # each cell's ink, with stray marks taken out
    inked: Array
    centres: Array  # in the picture
    untidy: float  # the share of cells whose ink is not one centred letter, those beside the grid included
    is_shaped: bool = False


def cut_sheet(image: Array, lattice: Lattice) -> Sheet | None:
    """Return the lattice's cells, or nothing if it was fitted to running text."""
    low, high = lattice.cells.min(axis=0) - _MARGIN, lattice.cells.max(axis=0) + _MARGIN + 1
    cols, rows = high - low
    width, height = np.maximum(8, np.hypot(*lattice.steps.T) * LETTER / lattice.letter_size).round().astype(int)
    cells = np.stack(np.meshgrid(np.arange(low[0], high[0]), np.arange(low[1], high[1])), axis=-1)
    centres = lattice.pixels(cells).astype(np.float32)
    places = cv2.resize(centres, (cols * width, rows * height))
    if lattice.letter_size > 1.5 * LETTER:
        image = cv2.GaussianBlur(image, (0, 0), 0.4 * lattice.letter_size / LETTER)
    straight = cv2.remap(image, places[..., 0], places[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)

    seen = tuple((lattice.cells - low).T[::-1])
    tiles = _tiles(straight, width, height)
    usual = float(np.median(tiles[seen].max(axis=(1, 2))))
    cut = [_glyph(tile, usual) for row in tiles for tile in row]
    glyphs, inked, tidy = (np.array(part).reshape(rows, cols, *np.shape(part[0])) for part in zip(*cut, strict=True))
    blemished = inked & ~tidy
    seen = _without_title(seen, blemished)
    tidy[seen] = inked[seen]

    down, across, is_shaped = _extent(tidy, seen)
    if _lacks_gutters(tiles[down, across]):
        return None
    inside = np.zeros_like(tidy)
    inside[down, across] = True
    if not is_shaped and (inside & ~tidy).any():  # a highlighted cell may have light ink among dark
        reverse = _tiles(255 - straight, width, height)
        for cell in map(tuple, np.argwhere(inside & ~tidy)):
            glyph, _, is_tidy = _glyph(reverse[cell], usual)
            if is_tidy and reverse[cell].sum() > tiles[cell].sum():
                glyphs[cell], inked[cell], tidy[cell] = glyph, True, True
    # Pencil marks are forgiven in a full rectangle; a shape is less evidence, and must be clean.
    untidy = float((blemished if is_shaped else inked & ~tidy)[down, max(0, across.start - 1) : across.stop + 1].mean())
    kept = _joined(tidy, inked) if is_shaped else inked
    return Sheet(glyphs[down, across], kept[down, across], centres[down, across], untidy, is_shaped)


def _lacks_gutters(tiles: Array) -> bool:
    """Letters of running text straddle the sides of their narrow cells, where a grid has paper."""
    height, width = tiles.shape[2:]
    if min(height, width) > 0.7 * max(height, width):  # squarish cells may have remains of rules there
        return False
    ink = tiles.mean(axis=(0, 1, 2 if width < height else 3))
    quarter = len(ink) // 4
    return bool(ink[[0, -1]].mean() > 0.45 * ink[quarter:-quarter].mean())


def _without_title(seen: tuple[Array, ...], blemished: Array) -> tuple[Array, ...]:
    """Return the lattice's cells without an outer line that it grew into a title or a word."""
    kept = np.ones(len(seen[0]), bool)
    for edge in (index == extreme for index in seen for extreme in (index.min(), index.max())):
        kept &= ~edge | (blemished[seen][edge].mean() < 0.6)
    return tuple(index[kept] for index in seen) if kept.any() else seen


def _tiles(straight: Array, width: int, height: int) -> Array:
    ink = _without_rules(ink_of(straight, LETTER // 2), int(1.4 * max(width, height)))
    return ink.reshape(len(ink) // height, height, -1, width).swapaxes(1, 2)


def _without_rules(ink: Array, length: int) -> Array:
    """Return the ink without straight lines longer than a cell, keeping letters that are darker than them."""
    rules = np.zeros_like(ink)  # both ways at once: taking out one set would cut the other into short pieces
    for along, across in (((1, length), (3, 1)), ((length, 1), (1, 3))):
        thick = cv2.dilate(ink, np.ones(across, np.uint8))
        rules = np.maximum(rules, cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(along, np.uint8)))
    return cv2.subtract(ink, rules)


def _glyph(tile: Array, usual: float) -> tuple[Array, bool, bool]:
    """Return the tile's letter at full contrast, whether there is one, and whether it is alone and centred."""
    height, width = tile.shape
    top, left = max(0, (height - LETTER) // 2), max(0, (width - LETTER) // 2)
    darkest = min(usual, float(tile[top : height - top, left : width - left].max()))  # a blot may outdo the letter
    if darkest <= 0.25 * usual:
        return np.zeros_like(tile), False, False
    _, labels, stats, _ = cv2.connectedComponentsWithStats((tile > 0.42 * darkest).astype(np.uint8))
    offsets = np.abs(stats[:, :2] + stats[:, 2:4] / 2 - [width / 2, height / 2])
    central = (offsets < np.minimum([0.36 * width, 0.45 * height], [0.55 * LETTER, 0.85 * LETTER])).all(axis=1)
    central &= stats[:, 4] >= 6
    central[0] = False
    mask = central[labels].astype(np.uint8)
    x, y, across, down = cv2.boundingRect(mask)
    if max(across, down) < 0.45 * LETTER:
        return np.zeros_like(tile), False, False
    strays = ~central[1:] & (stats[1:, 2:4].min(axis=1) > 0.2 * LETTER) & (stats[1:, 3] > 0.45 * LETTER)
    centred = abs(x + across / 2 - width / 2) < 0.22 * width and abs(y + down / 2 - height / 2) < 0.25 * height
    glyph = np.clip((tile / darkest - 0.12) * 320, 0, 255).astype(np.uint8) * cv2.dilate(
        mask, np.ones((5, 5), np.uint8)
    )
    return glyph, True, centred and not strays.any() and 0.55 * LETTER < down < 1.6 * LETTER


def _extent(tidy: Array, seen: tuple[Array, ...]) -> tuple[slice, slice, bool]:
    """Return the grid's rows and columns, and whether it is a shape and not a full rectangle."""
    hull = [int(seen[0].min()), int(seen[0].max()) + 1, int(seen[1].min()), int(seen[1].max()) + 1]
    box = hull.copy()
    while box[1] - box[0] > 2 and box[3] - box[2] > 2:  # drop the emptiest edge, while it is mostly empty
        shares = _edge_shares(tidy, box)
        if min(shares) >= 0.6:
            break
        side = int(np.argmin(shares))
        box[side] += -1 if side % 2 else 1
    core = tidy[box[0] : box[1], box[2] : box[3]]
    corners = sum(int(core[row, col]) for row in (0, -1) for col in (0, -1))
    if core.mean() < (0.97 if corners < 3 else 0.88) or core.sum() < 0.88 * len(seen[0]):
        return slice(*hull[:2]), slice(*hull[2:]), True
    for side in [*range(4)] * _MARGIN:  # take in edges that the lattice missed, as when they touch a frame
        wider = box.copy()
        wider[side] += 1 if side % 2 else -1
        if 0 <= wider[side] <= tidy.shape[side // 2] and _edge_shares(tidy, wider)[side] >= 0.7:
            box = wider
    return slice(*box[:2]), slice(*box[2:]), False


def _edge_shares(tidy: Array, box: list[int]) -> list[float]:
    inside = tidy[box[0] : box[1], box[2] : box[3]]
    return [edge.mean() for edge in (inside[0], inside[-1], inside[:, 0], inside[:, -1])]


def _joined(tidy: Array, inked: Array) -> Array:
    """Return the cells of a shape: the tidy ones, and inked ones among them."""
    among: Array = cv2.filter2D(tidy.astype(np.uint8), -1, np.ones((3, 3)), borderType=cv2.BORDER_CONSTANT) >= 4
    joined: Array = tidy | inked & among
    return joined
