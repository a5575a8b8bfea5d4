"""Straightens the grid, cuts out each cell's glyph, and decides where the grid ends."""

from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.grid.ink import ink_of
from solver.reading.pictures.grid.lattice import Lattice
from solver.reading.pictures.loading import Array

LETTER = 28  # pixels that a letter's height is scaled to
_MARGIN = 2  # cells looked at beyond the lattice


class Sheet(NamedTuple):
    """The grid's cells, by row and column."""

    glyphs: Array  # each cell's ink, with stray marks taken out
    inked: Array
    centres: Array  # in the picture
    untidy: float  # the share of cells whose ink is not one centred letter, those beside the grid included
    is_shaped: bool = False
    is_closed: bool = False  # no line of letters lies beside it


def cut_sheet(image: Array, lattice: Lattice) -> Sheet | None:
    """Return the lattice's cells, or nothing if it was fitted to running text."""
    low, high = lattice.cells.min(axis=0) - _MARGIN, lattice.cells.max(axis=0) + _MARGIN + 1
    seen = tuple((lattice.cells - low).T[::-1])
    centres, tiles = _straightened(image, lattice, low, high)
    glyphs, inked, tidy = _glyphs(tiles, seen)
    blemished = inked & ~tidy
    seen = _without_title(seen, blemished)
    tidy[seen] = inked[seen]

    down, across, is_shaped = _extent(tidy, seen)
    if _lacks_gutters(tiles[down, across]):
        return None
    # Pencil marks are forgiven in a full rectangle; a shape is less evidence, and must be clean.
    untidy = float((blemished if is_shaped else inked & ~tidy)[down, max(0, across.start - 1) : across.stop + 1].mean())
    kept = _joined(tidy, inked) if is_shaped else inked
    around = [max(0, down.start - 1), down.stop + 1, max(0, across.start - 1), across.stop + 1]
    is_closed = max(_edge_shares(tidy, around)) < 0.3
    return Sheet(glyphs[down, across], kept[down, across], centres[down, across], untidy, is_shaped, is_closed)


def sample_glyphs(image: Array, lattice: Lattice) -> Array:
    """Return the glyphs of a patch in the middle, which is enough to tell whether all are worth cutting."""
    middle = lattice.cells[np.abs(lattice.cells - lattice.cells.mean(axis=0)).sum(axis=1).argmin()]
    seen = tuple((lattice.cells[np.abs(lattice.cells - middle).max(axis=1) <= 2] - middle + 2).T[::-1])
    glyphs, inked, _ = _glyphs(_straightened(image, lattice, middle - 2, middle + 3)[1], seen)
    sample: Array = glyphs[seen][inked[seen]]
    return sample


def _straightened(image: Array, lattice: Lattice, low: Array, high: Array) -> tuple[Array, Array]:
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
    if (is_light := _is_light(straight, width, height)).any():
        tiles[is_light] = _tiles(255 - straight, width, height)[is_light]
    return centres[1:-1, 1:-1], tiles


def _is_light(straight: Array, width: int, height: int) -> Array:
    """Return which cells hold a letter that is lighter than what closely surrounds it, as games mark found words."""
    tiles = straight.reshape(len(straight) // height, height, -1, width, 3).swapaxes(1, 2)
    y, x = np.abs(np.mgrid[:height, :width] - np.array([height - 1, width - 1])[:, None, None] / 2) / LETTER
    reach = np.hypot(x / min(0.6, 0.47 * width / LETTER), y / min(0.68, 0.47 * height / LETTER))
    ring, middle = (tiles[:, :, part][:, :, ::3].astype(np.int16) for part in (abs(reach - 1) < 0.07, reach < 0.7))
    differences = middle - np.median(ring, axis=2, keepdims=True).astype(np.int16)
    lighter, darker = (np.quantile(np.maximum(0, sign * differences).sum(axis=-1), 0.92, axis=-1) for sign in (1, -1))
    is_light: Array = lighter > 2 * darker + 60
    return is_light


def _glyphs(tiles: Array, seen: tuple[Array, ...]) -> tuple[Array, Array, Array]:
    """Return each cell's glyph, whether it has one, and whether that is alone and centred."""
    usual = float(np.median(tiles[seen].max(axis=(1, 2))))
    cut = [_glyph(tile, usual) for row in tiles for tile in row]
    glyphs, inked, tidy = (
        np.array(part).reshape(*tiles.shape[:2], *np.shape(part[0])) for part in zip(*cut, strict=True)
    )
    return glyphs, inked, tidy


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
    is_frame = stats[:, 2:4].min(axis=1) > 1.4 * LETTER
    if (central & ~is_frame & (stats[:, 3] > 0.6 * LETTER)).any():
        central &= ~is_frame
    central |= _pair(stats, width, height)
    central |= _pieces(stats, central, width)
    mask = central[labels].astype(np.uint8)
    x, y, across, down = cv2.boundingRect(mask)
    if max(across, down) < 0.45 * LETTER:
        return np.zeros_like(tile), False, False
    strays = ~(central | is_frame)[1:] & (stats[1:, 2:4].min(axis=1) > 0.2 * LETTER) & (stats[1:, 3] > 0.45 * LETTER)
    centred = abs(x + across / 2 - width / 2) < 0.22 * width and abs(y + down / 2 - height / 2) < 0.25 * height
    glyph = np.clip((tile / darkest - 0.12) * 320, 0, 255).astype(np.uint8) * cv2.dilate(
        mask, np.ones((5, 5), np.uint8)
    )
    return glyph, True, centred and not strays.any() and 0.55 * LETTER < down < 1.6 * LETTER


def _pair(stats: Array, width: int, height: int) -> Array:
    """Return which marks are two letters that share the middle of the cell, such as CH."""
    left, top, across, down = stats[:, :4].T
    letters: Array = (left > 0) & (left + across < width) & (down > 0.6 * LETTER) & (down < 1.35 * LETTER)
    letters &= np.abs(top + down / 2 - height / 2) < 0.3 * LETTER
    if letters.sum() != 2:
        return np.zeros_like(letters)
    start, stop = left[letters].min(), (left + across)[letters].max()
    is_close = stop - start - across[letters].sum() < 0.35 * LETTER
    return letters if is_close and abs(start + stop - width) < 0.5 * LETTER else np.zeros_like(letters)


def _pieces(stats: Array, central: Array, width: int) -> Array:
    """Return which marks broke off the central ones at a hairline: level with them, and all but touching."""
    if not central.any() or central[1:].all():
        return central
    starts, stops = stats[:, :2], stats[:, :2] + stats[:, 2:4]
    (left, top), (right, bottom) = starts[central].min(axis=0), stops[central].max(axis=0)
    is_level = (starts[:, 1] >= top - 2) & (stops[:, 1] <= bottom + 2)
    is_near: Array = (starts[:, 0] <= right + 5) & (stops[:, 0] >= left - 5)
    pieces: Array = is_level & is_near & (starts[:, 0] > 1) & (stops[:, 0] < width - 1)
    return pieces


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
