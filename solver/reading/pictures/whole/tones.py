"""How light the picture is at given places, and how much its grid's letters stand out."""

import cv2
import numpy as np

from solver.reading.pictures.grid.letters import RecognisedGrid
from solver.reading.pictures.grid.signs import BLANK
from solver.reading.pictures.loading import Array, darkest_channel, pixels_at, spread_in_cells

# Of a letter's usual contrast:
_MARK = 0.3
FADED = 0.5


class Tones:
    def __init__(self, image: Array, recognised: RecognisedGrid) -> None:
        self.size = np.array(image.shape[1::-1])
        self._darkest = cv2.blur(darkest_channel(image), (3, 3))
        cells, has_letter = self.in_cells(recognised.centres), recognised.letters.cells != BLANK
        self.paper = float(np.median(cells[has_letter]))
        self.contrast = float(np.median(np.ptp(cells[has_letter], axis=-1)))
        self.is_faded = np.ptp(cells, axis=-1) < FADED * self.contrast
        self.mark = _MARK * self.contrast  # by how much a mark differs from the paper, at least

    def at(self, places: Array) -> Array:
        return pixels_at(self._darkest, places).astype(float)

    def shows(self, places: Array) -> Array:
        """Return which places lie in the picture."""
        return np.asarray(((places >= 0) & (places < self.size)).all(axis=-1))

    def in_cells(self, centres: Array) -> Array:
        return spread_in_cells(self._darkest, centres).astype(float)
