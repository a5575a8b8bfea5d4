"""Compares glyphs with each other: one letter looks the same all over one grid."""

import cv2
import numpy as np

from solver.reading.pictures.loading import Array

TWINS = 0.16  # a distance that no two different letters come within
_SIDE = 16  # pixels of the small copies that are compared
_WINDOW = 48  # pixels of a glyph that go into one
_INKED = 60  # of 255


def distances(glyphs: Array) -> Array:
    """Return how much each pair differs at the spot where they differ most, since a Q is mostly an O."""
    prints = _prints(glyphs)
    worst = np.zeros((len(prints), len(prints)), np.uint8)
    for index, one in enumerate(prints[:-1]):
        later = prints[index + 1 :]
        worst[index, index + 1 :] = (np.maximum(later, one) - np.minimum(later, one)).max(axis=1)
    return (worst + worst.T) / np.float32(255)


def originals(apart: Array) -> Array:
    """Return for each glyph the first one that is its twin, which may be itself."""
    first = np.full(len(apart), -1)
    for index in range(len(apart)):
        if first[index] < 0:
            first[(first < 0) & (apart[index] < TWINS)] = index
    return first


def boxes(glyphs: Array) -> Array:
    """Return each glyph's left, top, width and height."""
    return np.array([cv2.boundingRect(inked) for inked in (glyphs > _INKED).astype(np.uint8)])


def tallness(glyphs: Array) -> float:
    """Return their height by their width, on average. That is above 1 unless they lie on their side."""
    _, _, width, height = boxes(glyphs).mean(axis=0)
    return float(height / max(width, 1))


def _prints(glyphs: Array) -> Array:
    """Return each glyph centred on its weight, softened and small. They are stacked, to be filtered in one go."""
    stack = cv2.GaussianBlur(np.vstack([_centred(glyph) for glyph in glyphs]), (0, 0), 1.5)
    small = cv2.resize(stack, (_SIDE, _SIDE * len(glyphs)), interpolation=cv2.INTER_AREA).reshape(len(glyphs), -1)
    prints: Array = (small * (255 / np.maximum(1, small.max(axis=1, keepdims=True)))).round().astype(np.uint8)
    return prints


def _centred(glyph: Array) -> Array:
    moments = cv2.moments(glyph)
    centre = [moments[name] / max(1, moments["m00"]) for name in ("m10", "m01")]
    return cv2.getRectSubPix(glyph, (_WINDOW, _WINDOW), centre)
