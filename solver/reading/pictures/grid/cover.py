"""Tells cells that a thumb, a pen or a scribble hides from those that a shape leaves out."""

import cv2
import numpy as np

from solver.reading.pictures.grid.extent import Extent, beside
from solver.reading.pictures.grid.letters import Kind
from solver.reading.pictures.grid.signs import COVERED
from solver.reading.pictures.grid.survey import Survey
from solver.reading.pictures.loading import Array, spread_in_cells

# By how much a cell's colour must differ from the paper's around it, as a share:
_OTHER_TONE = 0.2
_OTHER_HUE = 0.07
_LARGEST = 0.4  # of the rectangle; the ground around a shape is more


def covered_cells(image: Array, survey: Survey, kind: Kind) -> Array:
    """Return the holes among the grid's letters of which half or more is not bare paper."""
    extent, is_hole = Extent.around(survey.is_own), np.zeros_like(survey.is_own)
    is_hole[extent.cells] = ~survey.has_letter[extent.cells]
    is_around = beside(is_hole) & survey.is_own
    if not is_around.any():
        return np.zeros_like(is_hole)
    colours = np.median(spread_in_cells(image, survey.centres), axis=2) + 1
    shades = colours / np.median(colours[is_around], axis=0)
    is_other = (np.abs(np.log(shades.mean(axis=-1))) > _OTHER_TONE) | (np.log(shades).std(axis=-1) > _OTHER_HUE)
    is_other |= kind.is_likely(COVERED, survey.signs)
    holes = np.asarray(cv2.connectedComponents(is_hole.astype(np.uint8), connectivity=4)[1], int)
    is_hidden = np.bincount(holes.ravel(), is_other.ravel()) >= np.bincount(holes.ravel()) / 2
    covered: Array = is_hole & is_hidden[holes]
    return np.zeros_like(covered) if _is_design(covered[extent.cells]) else covered


def _is_design(cells: Array) -> bool:
    """Return whether these are many, or lie symmetrically as black squares or a picture do. A thumb lies on an edge."""
    is_symmetrical = np.array_equal(cells, cells[:, ::-1]) or np.array_equal(cells, cells[::-1, ::-1])
    patches = cv2.connectedComponents(cells.astype(np.uint8))[0] - 1
    may_be_thumb = patches == 1 and cells.sum() > cells[1:-1, 1:-1].sum()
    return bool(cells.mean() > _LARGEST or (is_symmetrical and not may_be_thumb))
