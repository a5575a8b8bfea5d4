"""Judges from the pixels whether a grid that was read is all of the grid."""

from typing import NamedTuple

from solver.model import PARTS, Part
from solver.reading.pictures.grid.letters import Sighting
from solver.reading.pictures.loading import Array
from solver.reading.pictures.whole.glare import glare_on
from solver.reading.pictures.whole.sides import Side
from solver.reading.pictures.whole.tones import Tones

_OPPOSITE: dict[Part, Part] = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}


class Wholeness(NamedTuple):
    missing: tuple[Part, ...]  # the picture shows that the grid goes on there
    open_sides: tuple[Part, ...]  # it shows neither that nor the grid's end


def wholeness(image: Array, sighting: Sighting) -> Wholeness:
    tones = Tones(image, sighting)
    sides = {part: Side(tones, sighting, part) for part in _OPPOSITE}
    missing = {part for part, side in sides.items() if side.is_cut} | glare_on(tones, sighting)
    # A screenshot that is cropped to its grid is as tight on one side as on the other.
    open_sides = tuple(part for part, side in sides.items() if side.is_open and sides[_OPPOSITE[part]].is_roomy)
    return Wholeness(tuple(part for part in PARTS if part in missing), open_sides)
