"""A picture -> how much ink each pixel holds -> the blobs that could be letters."""

from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.loading import Array

_BLOBS_KEPT = 12_000  # the largest; about twice the cells of the largest grid


class Blobs(NamedTuple):
    centres: Array  # x, y
    sizes: Array  # the longer side


def ink_of(image: Array, stroke: int) -> Array:
    """Return how much darker than its surroundings each pixel is, for marks thinner than `stroke`.

    The channel with the most contrast counts, since grey on cyan has almost none in greyscale.
    """
    paper = cv2.morphologyEx(image, cv2.MORPH_CLOSE, np.ones((stroke | 1, stroke | 1), np.uint8))
    darkness, brightness = (np.maximum.reduce(cv2.split(part)) for part in (cv2.subtract(paper, image), paper))
    ink: Array = cv2.divide(darkness, np.maximum(brightness, 48), scale=255)
    return ink


def outlines_of(image: Array) -> Array:
    """Return the edges of all marks, which are the same for dark letters and light ones."""
    edges = cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    strongest: Array = np.maximum.reduce(cv2.split(edges))
    return strongest


def outermost(blobs: Blobs) -> Blobs:
    """Return the blobs without those that lie in the middle of a larger one, as the inner edge of an O does."""
    if len(blobs.sizes) < 2:
        return blobs
    centres = blobs.centres.astype(np.float32)
    gaps, nearest = cv2.batchDistance(centres, centres, cv2.CV_32F, K=min(4, len(centres)))
    around = blobs.sizes[nearest.astype(int)]
    kept = ~((gaps < 0.4 * around) & (around > blobs.sizes[:, None]) & (around < 3 * blobs.sizes[:, None])).any(axis=1)
    return Blobs(blobs.centres[kept], blobs.sizes[kept])


def level_of(ink: Array) -> float:
    """Return the level that best parts ink from paper."""
    return max(12.0, cv2.threshold(ink, 0, 255, cv2.THRESH_OTSU)[0])


def blobs_of(mask: Array) -> Blobs:
    stats = cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:]
    size = stats[:, 2:4].max(axis=1)
    stats = stats[(size >= 7) & (size <= max(mask.shape) / 5) & (stats[:, 4] >= 12)]
    stats = stats[np.argsort(-stats[:, 4])[:_BLOBS_KEPT]]
    return Blobs(stats[:, :2] + (stats[:, 2:4] - 1) / 2, stats[:, 2:4].max(axis=1))
