"""Whether print is out of focus."""

import cv2
import numpy as np

from solver.reading.pictures.loading import Array

_LETTER = 24  # pixels that a letter's height is reduced to
_BLANK = 12  # of 255; with less contrast there is no print
_SOFT = 4.7  # pixels from paper to ink; in sharp print they are fewer


def is_blurred(image: Array, letter_size: float) -> bool:
    """Return whether the edges of the print are wide, for letters so many pixels high."""
    return _edge_width(image, letter_size) > _SOFT


def _edge_width(image: Array, letter_size: float) -> float:
    size = np.maximum(3, np.array(image.shape[1::-1]) * _LETTER / max(_LETTER, letter_size)).astype(int)
    grey = cv2.resize(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), size.tolist(), interpolation=cv2.INTER_AREA)
    grey = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 0.8)  # noise has sharp edges
    contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((_LETTER // 2, _LETTER // 2), np.uint8))
    slope = cv2.dilate(np.hypot(*np.gradient(grey)), np.ones((_LETTER // 2, _LETTER // 2), np.uint8))
    is_print = contrast > max(_BLANK, contrast.max() / 3)
    return float(np.median(contrast[is_print] / slope[is_print])) if is_print.any() else 0
