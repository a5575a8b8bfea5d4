"""Judges from the pixels whether a grid that was read is all of the grid."""

from typing import NamedTuple

from solver.doubts import PARTS, Part
from solver.model import Framing
from solver.reading.pictures.grid.letters import RecognisedGrid
from solver.reading.pictures.grid.signs import BLANK
from solver.reading.pictures.loading import Array
from solver.reading.pictures.whole.glare import glare_on
from solver.reading.pictures.whole.sides import GridSide
from solver.reading.pictures.whole.tones import Tones

_OPPOSITE: dict[Part, Part] = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
_WHOLE_LETTER = 0.45  # of its height, from its middle
# Cells by which the opposite side has more room:
_ROOM_FOR_FRAME = 0.25  # if this one's frame would have shown there
_LOPSIDED = 0.8  # if this is more than the unevenness of a crop by hand


class Wholeness(NamedTuple):
    missing: tuple[Part, ...]  # the picture shows that the grid goes on there
    framing: Framing
    damaged: Array  # which cells have lost part of their letter with it


def wholeness(image: Array, recognised: RecognisedGrid) -> Wholeness:
    tones = Tones(image, recognised)
    sides = {part: GridSide(tones, recognised, part) for part in _OPPOSITE}
    open_sides = tuple(part for part in sides if _is_open(part, sides))
    is_cropped = sum(side.is_at_edge for side in sides.values()) > 1
    missing = {part for part, side in sides.items() if side.is_cut or _lacks_frame(part, sides)}
    missing |= {part for part in open_sides if sides[part].touches_edge and not is_cropped}
    missing |= glare_on(tones, recognised)
    if recognised.is_covered:
        missing.add("middle")
    damaged = _damaged(tones, recognised) & bool(missing)
    return Wholeness(tuple(part for part in PARTS if part in missing), Framing(open_sides, is_cropped), damaged)


def _damaged(tones: Tones, recognised: RecognisedGrid) -> Array:
    """Return which letters are faded, or reach past the picture's edge."""
    reach = _WHOLE_LETTER * recognised.letter_size
    is_cut = ~(tones.shows(recognised.centres - reach) & tones.shows(recognised.centres + reach))
    damaged: Array = (is_cut | tones.is_faded) & (recognised.letters.cells != BLANK)
    return damaged


def _lacks_frame(part: Part, sides: dict[Part, GridSide]) -> bool:
    """Return whether a frame goes round the other three sides, and would have shown on this one with their room."""
    side, others = sides[part], [sides[other] for other in sides if other != part]
    is_tighter = side.is_at_edge and sides[_OPPOSITE[part]].room > side.room + _ROOM_FOR_FRAME
    return is_tighter and not side.is_framed and all(other.is_framed for other in others)


def _is_open(part: Part, sides: dict[Part, GridSide]) -> bool:
    """Return whether the grid runs up to the picture's edge here, and not on the opposite side."""
    side = sides[part]
    return side.is_at_edge and not side.is_closed and sides[_OPPOSITE[part]].room > side.room + _LOPSIDED
