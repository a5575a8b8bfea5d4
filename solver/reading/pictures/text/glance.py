"""A quick look for lines of text. The detector's time grows with the pixels, so it gets as few as will do."""

import cv2
import numpy as np

from solver.reading.pictures.loading import Array, darkest_channel
from solver.reading.pictures.recogniser import find_lines

_PIXELS = 270_000  # they show the lines of a usual page
_LINES_A_SIDE = 25  # a list's line is no taller than this part of the page's longer side
_TITLE = 3  # times as tall as a list's line
_FAINTEST = 0.012  # corners of print are sharper than this
_OF_SHARPEST = 0.25  # and than this share of the page's sharpest, which the grain of a table is not
_DENSE, _DENSE_TITLE = 0.27, 0.45  # the share of a word's pixels that are at corners
# In heights of a line:
_SPECK = 0.8  # squared; a smaller patch that stands alone is no word
_SHORTEST = 1.5  # a word
_ABOVE, _BESIDE = 0.8, 1.5  # the paper that is kept around print; with less, two columns would pass for one line


def glance(page: Array) -> list[Array]:
    """Return the corners of each line of text that shows in a small copy of the page."""
    scale = glance_scale(page)
    return [box / scale for box in find_lines(_scaled(page, scale))]


def glance_at_print(page: Array, pitch: float, zoom: float = 1) -> list[Array]:
    """Do the same on an upright page, without the rows and columns of pixels that run through no print."""
    scale = glance_scale(page)
    small = _scaled(page, scale)
    near = _near_print(small, min(pitch * scale, max(small.shape) / _LINES_A_SIDE))
    if zoom != 1:
        scale *= zoom
        small = _scaled(page, scale)
        near = cv2.resize(near.astype(np.uint8), small.shape[1::-1])
    rows, cols = np.flatnonzero(near.any(axis=1)), np.flatnonzero(near.any(axis=0))
    if len(rows) == 0:
        return []
    boxes = find_lines(small[rows][:, cols])
    if any(_runs_on(box, cols, small.shape[1]) for box in boxes):  # some print was too faint to be kept
        return [box / scale for box in find_lines(small)]
    return [np.column_stack([_among_all(box[:, 0], cols), _among_all(box[:, 1], rows)]) / scale for box in boxes]


def glance_scale(page: Array) -> float:
    return float(max((_PIXELS / (page.shape[0] * page.shape[1])) ** 0.5, 32 / min(page.shape[:2])))


def _scaled(page: Array, scale: float) -> Array:
    return cv2.resize(page, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _runs_on(box: Array, kept: Array, width: int) -> bool:
    """Return whether a line reaches columns that were left out."""
    gaps = np.flatnonzero(np.diff(kept, prepend=-1, append=width) > 1)
    return bool(((box[:, 0].min() - 1 < gaps) & (gaps < box[:, 0].max() + 2)).any())


def _among_all(places: Array, kept: Array) -> Array:
    """Return where places among the kept rows or columns lie in the whole page."""
    moved: Array = np.interp(places, np.arange(len(kept)), kept)
    return moved


def _near_print(page: Array, line: float) -> Array:
    """Return which pixels are in or near words, of this height or of a title's."""
    height, width = page.shape[:2]
    smaller = cv2.resize(page, (1 + width // _TITLE, 1 + height // _TITLE), interpolation=cv2.INTER_AREA)
    titles = cv2.resize(_density(smaller, line), (width, height)) > _DENSE_TITLE
    words = (titles | (_density(page, line) > _DENSE)).astype(np.uint8)
    near = cv2.dilate(words, np.ones((int(2 * _ABOVE * line) | 1, int(2 * _BESIDE * line) | 1), np.uint8))
    count, patches = cv2.connectedComponents(near)
    has_word = np.bincount(patches[words > 0], minlength=count) > _SPECK * line**2
    is_near: Array = has_word[np.asarray(patches, np.int32)]
    return is_near


def _density(page: Array, line: float) -> Array:
    """Return the share of pixels that are at corners, in a short word's room around each."""
    return cv2.blur(_corners(page), (int(_SHORTEST * line) | 1, int(line / 2) | 1))


def _corners(page: Array) -> Array:
    """Return where edges bend or end. Letters are full of such places, and a frame or a page's edge has few."""
    sharpness = np.sqrt(np.abs(cv2.cornerMinEigenVal(darkest_channel(page), 3)))
    level = max(_FAINTEST, _OF_SHARPEST * float(np.quantile(sharpness[::2, ::2], 0.998)))
    corners: Array = (sharpness > level).astype(np.float32)
    return corners
