"""A picture -> how much ink each pixel holds -> the blobs that could be letters."""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.loading import Array

_BLOBS_KEPT = 12_000  # the largest; about twice the cells of the largest grid
_DARKEST_PAPER = 48  # of 255; ink on darker paper is measured as if against this, or noise would be ink
_FAINTEST_INK = 12.0  # of 255
_SMALLEST_BLOB = 7  # pixels on its longer side
_LEAST_AREA = 12  # pixels
_BLOBS_A_SIDE = 5  # a letter is no larger than this part of the picture's longer side


class Blobs(NamedTuple):
    centres: Array  # x, y
    sizes: Array  # the longer side


def ink_of(image: Array, stroke: int, is_black: bool = False) -> Array:
    """Return how much darker than its surroundings each pixel is, for marks thinner than `stroke`.

    The channel with the most contrast counts, since grey on cyan has almost none in greyscale. For black ink it is
    that with the least, in which a coloured pen leaves little.
    """
    paper = cv2.morphologyEx(image, cv2.MORPH_CLOSE, np.ones((stroke | 1, stroke | 1), np.uint8))
    darkness = reduce(cv2.min if is_black else cv2.max, cv2.split(cv2.subtract(paper, image)))
    brightness = reduce(cv2.max, cv2.split(paper))
    ink: Array = cv2.divide(darkness, np.maximum(brightness, _DARKEST_PAPER), scale=255)
    return ink


def outlines_of(image: Array) -> Array:
    """Return the edges of all marks, which are the same for dark letters and light ones."""
    edges = cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return reduce(cv2.max, cv2.split(edges))


def outermost(blobs: Blobs) -> Blobs:
    """Return the blobs without those that lie in the middle of a larger one, as the inner edge of an O does."""
    if len(blobs.sizes) < 2:
        return blobs
    centres = blobs.centres.astype(np.float32)
    gaps, nearest = cv2.batchDistance(centres, centres, cv2.CV_32F, K=min(4, len(centres)))
    around = blobs.sizes[nearest.astype(int)]
    own = blobs.sizes[:, None]
    is_inside = (gaps < 0.4 * around) & (around > own) & (around < 3 * own)
    kept = ~is_inside.any(axis=1)
    return Blobs(blobs.centres[kept], blobs.sizes[kept])


def gaps(blobs: Blobs) -> Array:
    """Return how far it is from each blob's middle to the next."""
    if len(blobs.sizes) < 2:
        return np.full(len(blobs.sizes), np.inf)
    centres = blobs.centres.astype(np.float32)
    return np.asarray(cv2.batchDistance(centres, centres, cv2.CV_32F, K=2)[0][:, 1])


def level_of(ink: Array) -> float:
    """Return the level that best parts ink from paper."""
    return max(_FAINTEST_INK, cv2.threshold(ink, 0, 255, cv2.THRESH_OTSU)[0])


def blobs_of(mask: Array) -> Blobs:
    """Return the marks that have a size which a letter could have."""
    stats = cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:]
    corners, extents, areas = stats[:, :2], stats[:, 2:4], stats[:, 4]
    sizes = extents.max(axis=1)
    fits = (sizes >= _SMALLEST_BLOB) & (sizes <= max(mask.shape) / _BLOBS_A_SIDE) & (areas >= _LEAST_AREA)
    kept = np.flatnonzero(fits)[np.argsort(-areas[fits])[:_BLOBS_KEPT]]
    return Blobs(corners[kept] + (extents[kept] - 1) / 2, sizes[kept])
