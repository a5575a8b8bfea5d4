"""Shows the network places in a picture, at the size and the contrast of one grid's print."""

import cv2
import numpy as np

from solver.reading.pictures.grid.cells import LETTER, contrast_of, cut_cells, levelled
from solver.reading.pictures.grid.network import Seen, look_at
from solver.reading.pictures.loading import Array

_LARGEST = 1.8 * LETTER  # pixels; larger letters are reduced first, or their thin strokes would fall between samples


class Lens:
    def __init__(self, image: Array, centres: Array, axes: Array) -> None:
        """Focus on the letters at these places. Each one's `axes` go a letter's size across and down."""
        self._image, self._scale = image, 1.0
        while self._scale * np.linalg.norm(axes, axis=-1).mean() > _LARGEST:
            self._image, self._scale = cv2.pyrDown(self._image), self._scale / 2
        self._contrast = contrast_of(self._cells(centres, axes))

    def look(self, centres: Array, axes: Array) -> Seen:
        """Return what the network sees there. A cell whose middle lies outside the picture is blank."""
        cells = levelled(self._cells(centres, axes), self._contrast)
        cells[((centres < 0) | (self._scale * centres >= self._image.shape[1::-1])).any(axis=1)] = 0
        return look_at(cells)

    def _cells(self, centres: Array, axes: Array) -> Array:
        return cut_cells(self._image, self._scale * centres, self._scale * np.broadcast_to(axes, (len(centres), 2, 2)))
