"""Tells a document's clip art from the pictures that may be grids, at a glance. It needs the extra `scan`.

The search for a grid is slowest where there is none, because it tries every way of looking before it gives up.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import cv2
import numpy as np

from solver import limits
from solver.errors import PuzzleError
from solver.reading.pictures.grid.ink import Blobs, blobs_of, ink_of, level_of
from solver.reading.pictures.grid.lattice import grown_lattices
from solver.reading.pictures.loading import load_picture

_SIDE = 800  # pixels; a smaller picture is enlarged, so that its letters count as marks
_ENLARGEMENT = 3  # times at most; letters that need more are too small to be read
_STROKES_A_SIDE = 70  # as in the search for a grid
_FEWEST_IN_LINE = 4


class _Glance(NamedTuple):
    has_lattice: bool
    lined_up: int  # marks of one size at one height, as letters in a line are


def worth_reading(pictures: Mapping[str, bytes]) -> list[str]:
    """Return the parts whose marks stand in rows and columns, in their order.

    A glance can miss a grid, such as one in a proportional font, so the few others most like text are taken too.
    """
    glances = {}
    for part, data in pictures.items():
        with suppress(PuzzleError):  # it is damaged
            glances[part] = _glance(data)
    others = [part for part, glance in glances.items() if not glance.has_lattice]
    others.sort(key=lambda part: -glances[part].lined_up)
    clip_art = set(others[limits.UNLIKELY_PICTURES.most :])
    return [part for part in glances if part not in clip_art]


def _glance(data: bytes) -> _Glance:
    grey = np.asarray(load_picture(data).convert("L"))
    scale = min(_ENLARGEMENT, max(1, _SIDE / max(grey.shape)))
    grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    inks = [ink_of(image, max(grey.shape) // _STROKES_A_SIDE) for image in (grey, 255 - grey)]
    dark_and_light = [blobs_of(ink > level_of(ink)) for ink in inks]
    has_lattice = any(any(grown_lattices(marks)) for marks in dark_and_light)
    return _Glance(has_lattice, max(map(_lined_up, dark_and_light)))


def _lined_up(marks: Blobs) -> int:
    lines = Counter(zip(marks.centres[:, 1].round().tolist(), marks.sizes.tolist(), strict=True))
    return sum(count for count in lines.values() if count >= _FEWEST_IN_LINE)
