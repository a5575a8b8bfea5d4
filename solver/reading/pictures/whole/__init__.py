"""Judges from the pixels whether a grid that was read is all of the grid."""

from typing import NamedTuple

from solver.model import PARTS, Part
from solver.reading.pictures.grid.letters import Sighting
from solver.reading.pictures.loading import Array
from solver.reading.pictures.whole.glare import glare_on
from solver.reading.pictures.whole.sides import Side
from solver.reading.pictures.whole.tones import Tones

_OPPOSITE: dict[Part, Part] = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
_MORE_ROOM = 0.25  # cells


class Wholeness(NamedTuple):
    missing: tuple[Part, ...]  # the picture shows that the grid goes on there
    open_sides: tuple[Part, ...]  # it shows neither that nor the grid's end


def wholeness(image: Array, sighting: Sighting) -> Wholeness:
    tones = Tones(image, sighting)
    sides = {part: Side(tones, sighting, part) for part in _OPPOSITE}
    open_sides = tuple(part for part in sides if _is_open(part, sides))
    missing = {part for part, side in sides.items() if side.is_cut or _lacks_frame(part, sides)}
    missing |= {part for part in open_sides if sides[part].touches_edge}
    missing |= glare_on(tones, sighting)
    return Wholeness(tuple(part for part in PARTS if part in missing), open_sides)


def _lacks_frame(part: Part, sides: dict[Part, Side]) -> bool:
    """Return whether a frame goes round the other three sides, and would have shown on this one with their room."""
    side, others = sides[part], [sides[other] for other in sides if other != part]
    is_tighter = side.is_at_edge and sides[_OPPOSITE[part]].room > side.room + _MORE_ROOM
    return is_tighter and not side.is_framed and all(other.is_framed for other in others)


def _is_open(part: Part, sides: dict[Part, Side]) -> bool:
    """Return whether the grid runs up to the picture's edge on this side alone. A tight crop is tight on several."""
    side, others = sides[part], [sides[other] for other in sides if other != part]
    return side.is_at_edge and not side.is_closed and all(other.room > side.room + _MORE_ROOM for other in others)
