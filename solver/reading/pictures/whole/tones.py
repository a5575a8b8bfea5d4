"""How light the picture is at given places, and how much its grid's letters stand out."""

import cv2
import numpy as np

from solver.reading.pictures.grid.letters import RecognisedGrid
from solver.reading.pictures.loading import Array, darkest_channel

_ACROSS = np.linspace(-0.35, 0.35, 9)  # the places that are looked at in a cell, in cells from its middle
# Of a letter's usual contrast:
_MARK = 0.3
FADED = 0.5


class Tones:
    def __init__(self, image: Array, recognised: RecognisedGrid) -> None:
        self.size = np.array(image.shape[1::-1])
        self._darkest = cv2.blur(darkest_channel(image), (3, 3))
        cells, has_letter = self.in_cells(recognised.centres), recognised.letters.cells != " "
        self.paper = float(np.median(cells[has_letter]))
        self.contrast = float(np.median(np.ptp(cells[has_letter], axis=-1)))
        self.is_faded = np.ptp(cells, axis=-1) < FADED * self.contrast
        self.mark = _MARK * self.contrast  # by how much a mark differs from the paper, at least

    def at(self, places: Array) -> Array:
        """Return the tone at each place. Outside the picture it is that at the nearest edge."""
        x, y = np.moveaxis(places.round().astype(int).clip(0, self.size - 1), -1, 0)
        tones: Array = self._darkest[y, x].astype(float)
        return tones

    def shows(self, places: Array) -> Array:
        """Return which places lie in the picture."""
        return np.asarray(((places >= 0) & (places < self.size)).all(axis=-1))

    def in_cells(self, centres: Array) -> Array:
        """Return a spread of tones from each of these cells."""
        down, across = (step[:, :, None, None] for step in np.gradient(centres, axis=(0, 1)))
        places = centres[:, :, None, None] + down * _ACROSS[:, None, None] + across * _ACROSS[:, None]
        return self.at(places).reshape(*centres.shape[:2], -1)
