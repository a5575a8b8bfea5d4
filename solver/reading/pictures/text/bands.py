"""Finds the bands of a page that hold print, so that the slow detector need not look at the rest."""

import cv2
import numpy as np

from solver.reading.pictures.loading import Array

_LINES_A_SIDE = 25  # a list's line is no taller than this part of the page's longer side
_SHADE = 60  # added to the grey levels, or noise in the dark would outdo print
_FAINTEST = 0.02  # corners of print are sharper than this
_OF_SHARPEST = 0.3  # and than this share of the page's sharpest, which the grain of a table is not
# In heights of a line:
_GAP = 0.4  # between the letters of a word
_SHORTEST = 0.9  # a word
_MARGINS = (1.2, 3)  # down and across; with less, two columns would pass for one line


def printed_bands(page: Array, pitch: float) -> tuple[Array, Array]:
    """Return the rows and the columns of pixels that run through print, or near it."""
    line = min(pitch, max(page.shape) / _LINES_A_SIDE)
    words = cv2.morphologyEx(_corners(page), cv2.MORPH_CLOSE, _block(1, _GAP * line))
    words = cv2.morphologyEx(words, cv2.MORPH_OPEN, _block(3, _SHORTEST * line))
    near = cv2.dilate(words, _block(_MARGINS[0] * line, _MARGINS[1] * line))
    return np.flatnonzero(near.any(axis=1)), np.flatnonzero(near.any(axis=0))


def _corners(page: Array) -> Array:
    """Return where edges bend or end. Letters are full of such places, and a frame or a page's edge has few."""
    grey = np.log(cv2.cvtColor(page, cv2.COLOR_RGB2GRAY).astype(np.float32) + _SHADE)
    sharpness = np.sqrt(np.abs(cv2.cornerMinEigenVal(grey, 3)))
    level = max(_FAINTEST, _OF_SHARPEST * float(np.quantile(sharpness[::2, ::2], 0.998)))
    corners: Array = (sharpness > level).astype(np.uint8)
    return corners


def _block(height: float, width: float) -> Array:
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)
