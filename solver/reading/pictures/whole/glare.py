"""Finds cells that a reflection has washed out."""

import cv2
import numpy as np

from solver.model import Part
from solver.reading.pictures.grid.letters import Sighting
from solver.reading.pictures.loading import Array
from solver.reading.pictures.whole.tones import Tones

_WHITE = 225  # of 255
_BRIGHTER = 12  # than the paper, both under the grid and around it
_FADED = 0.5  # of a letter's usual contrast
_FEWEST = 2  # cells
_EDGES: dict[Part, tuple[slice | int, slice | int]] = {
    "top": np.s_[0, :],
    "bottom": np.s_[-1, :],
    "left": np.s_[:, 0],
    "right": np.s_[:, -1],
}


def glare_on(tones: Tones, sighting: Sighting) -> set[Part]:
    """Return the parts of the grid whose letters may be lost in glare."""
    cells = tones.in_cells(np.pad(sighting.centres, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd"))
    is_read = np.pad(sighting.letters.cells != " ", 1)
    paper, contrast = np.median(cells, axis=-1), np.ptp(cells, axis=-1)
    usual = max(tones.paper, float(np.median(np.concatenate([paper[edge] for edge in _EDGES.values()]))))
    is_bright = paper > max(_WHITE, usual + _BRIGHTER)
    is_washed = is_bright & ~is_read & (contrast < _FADED * tones.contrast)
    if is_washed[1:-1, 1:-1].sum() >= _FEWEST:
        return {"middle"}
    # The bright side of a page is no glare: that also fades the letters beside it, or spares some of their line.
    is_faded = is_bright & is_read & (contrast < _FADED * tones.contrast)
    beside_faded = cv2.dilate(is_faded.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    is_spared = contrast > tones.contrast * _FADED
    return {
        part
        for part, edge in _EDGES.items()
        if is_washed[edge].sum() >= _FEWEST and max(is_spared[edge].sum(), (is_washed & beside_faded)[edge].sum()) >= _FEWEST
    }
