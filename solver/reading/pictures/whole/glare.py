"""Finds cells that a reflection has washed out."""

import numpy as np

from solver.doubts import Part
from solver.reading.pictures.grid.extent import beside
from solver.reading.pictures.grid.letters import RecognisedGrid
from solver.reading.pictures.grid.signs import BLANK
from solver.reading.pictures.loading import Array
from solver.reading.pictures.whole.tones import FADED, Tones

_WHITE = 232  # of 255
_BRIGHTER = 12  # than the paper, both under the grid and around it
_FEWEST = 2  # cells
_EDGES: dict[Part, tuple[slice | int, slice | int]] = {
    "top": np.s_[0, :],
    "bottom": np.s_[-1, :],
    "left": np.s_[:, 0],
    "right": np.s_[:, -1],
}


def glare_on(tones: Tones, recognised: RecognisedGrid) -> set[Part]:
    """Return the parts of the grid whose letters may be lost in glare."""
    cells = tones.in_cells(np.pad(recognised.centres, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd"))
    is_read = np.pad(recognised.letters.cells != BLANK, 1)
    paper, is_plain = np.median(cells, axis=-1), np.ptp(cells, axis=-1) < FADED * tones.contrast
    is_white = is_plain & (paper > max(_WHITE, tones.paper + _BRIGHTER))
    around = np.median(np.concatenate([paper[edge] for edge in _EDGES.values()]))
    is_washed = is_white & ~is_read & (paper > np.maximum(_evenly_lit(paper), around) + _BRIGHTER)
    if is_washed[1:-1, 1:-1].sum() >= _FEWEST:
        return {"middle"}
    # Beyond the grid a bright patch may cover nothing. If it does, it fades the letters beside it or spares some.
    is_faded = is_read & is_plain & (paper > tones.paper + _BRIGHTER)
    is_fading = is_white & beside(is_faded)
    parts = set()
    for part, edge in _EDGES.items():
        spares_some = min(is_washed[edge].sum(), (~is_plain[edge]).sum()) >= _FEWEST
        if spares_some or is_fading[edge].sum() > _FEWEST:
            parts.add(part)
    return parts


def _evenly_lit(paper: Array) -> Array:
    """Return the closest tones that only slope, as those of a page do that is lit from one side."""
    terms = np.dstack([*np.indices(paper.shape), np.ones(paper.shape)])
    sloping: Array = terms @ np.linalg.lstsq(terms.reshape(-1, 3), paper.ravel())[0]
    return sloping
