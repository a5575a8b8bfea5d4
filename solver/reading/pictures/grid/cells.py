"""Cuts cells out of a picture as the network takes them, in reading and in training alike."""

from functools import reduce

import cv2
import numpy as np

from solver.reading.pictures.loading import Array

SIDE = 32  # pixels of a cell
LETTER = 17  # pixels that a letter's longer side is scaled to
_DARKEST_PAPER = 48  # of 255; ink on darker paper is measured as if against this, or noise would be ink
_FAINTEST = 0.04  # the contrast of print
_STRONGEST = 2  # times the print's contrast; a darker pen is cut to this
_AT_ONCE = 1000  # cells; OpenCV maps no more than 32,767 rows
_ALONG = (np.arange(SIDE, dtype=np.float32) - (SIDE - 1) / 2) / LETTER


def cut_cells(image: Array, centres: Array, axes: Array) -> Array:
    """Return how much darker than its paper each cell is: at least and at most, of red, green and blue.

    Black print is in both, and coloured ink in one. Each cell's `axes` go a letter's size across and down.
    """
    parts = range(0, len(centres), _AT_ONCE)
    return np.concatenate([_darkness(_pixels(image, centres[n : n + _AT_ONCE], axes[n : n + _AT_ONCE])) for n in parts])


def contrast_of(cells: Array) -> float:
    """Return that of the print in these cells. Many may be under a darker pen, so it is that of the fainter ones."""
    middles = cells[:, :, SIDE // 4 : -SIDE // 4, SIDE // 4 : -SIDE // 4]
    return max(_FAINTEST, float(np.quantile(np.ptp(middles, axis=(2, 3)).max(axis=1), 0.3)))


def levelled(cells: Array, contrast: float) -> Array:
    levels: Array = np.clip(cells / np.float32(contrast), -_STRONGEST, _STRONGEST)
    return levels


def _pixels(image: Array, centres: Array, axes: Array) -> Array:
    centres, axes = centres.astype(np.float32), axes.astype(np.float32)
    xs, ys = (
        (centres[:, n, None] + axes[:, 1, n, None] * _ALONG)[:, :, None] + (axes[:, 0, n, None] * _ALONG)[:, None]
        for n in (0, 1)
    )
    stack = cv2.remap(image, xs.reshape(-1, SIDE), ys.reshape(-1, SIDE), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return stack.reshape(-1, SIDE, SIDE, 3)


def _darkness(pixels: Array) -> Array:
    colours = np.ascontiguousarray(np.moveaxis(pixels, 3, 0), np.float32)
    samples = np.sort(colours[..., 3:-3:3, 3:-3:3].reshape(3, len(pixels), -1))
    paper = samples[..., samples.shape[-1] // 2, None, None]
    darker = (paper - colours) / np.maximum(colours, np.maximum(paper, _DARKEST_PAPER))
    return np.stack([reduce(np.minimum, darker), reduce(np.maximum, darker)], axis=1)
