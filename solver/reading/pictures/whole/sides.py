"""What the picture shows between one side of the grid and its own edge.

Rays leave the outer letters, several from each. Lengths are in cells, from a letter's middle.
"""

import numpy as np

from solver.doubts import Part
from solver.lazy import lazy
from solver.reading.pictures.grid.letters import RecognisedGrid
from solver.reading.pictures.grid.signs import BLANK
from solver.reading.pictures.loading import Array
from solver.reading.pictures.whole.tones import Tones

_RAYS = np.linspace(-0.5, 0.5, 21)  # where they start, along the side
_GUTTER = abs(_RAYS) > 0.39  # the rays between two letters
_MIDDLE = abs(_RAYS) < 0.26
_PAST_RULE = 0.62  # a ruled grid has ended before this
_FRAME = 1.6  # a frame stands no further out
_FAR = 9.0  # the reach of a ray that runs along an edge
_DENSE = 0.72  # letters that fill so much of a cell leave no clear gutters
_FAINT_FRAME, _FAINT_RULE = 0.5, 0.2  # of the strength of other marks
_TURNS = {"right": 0, "bottom": 1, "left": 2, "top": 3}  # that bring a side to the right
# In heights of a letter, from its middle. A picture that ends sooner cuts it:
_HALF_HEIGHT, _HALF_WIDTH = 0.4, 0.28
# Shares of the side's cells:
_SOME = 0.2
_MOST = 0.7
_NEARLY_ALL = 0.85
_CLEAR_GUTTERS = 0.3  # of the ink in the middles


class GridSide:
    def __init__(self, tones: Tones, recognised: RecognisedGrid, part: Part) -> None:
        self._tones = tones
        centres = np.rot90(recognised.centres, _TURNS[part])
        has_letter = np.rot90(recognised.letters.cells != BLANK, _TURNS[part])
        rows = np.flatnonzero(has_letter.any(axis=1))
        outer = rows, has_letter.shape[1] - 1 - has_letter[rows, ::-1].argmax(axis=1)
        along, outwards = (step[outer][:, None] for step in np.gradient(centres, axis=(0, 1)))
        self._starts, self._outwards = centres[outer][:, None] + along * _RAYS[:, None], outwards
        self._reaches = self._reach_of_rays()
        self._reach = self._reaches[:, len(_RAYS) // 2]  # of each outer letter
        self._letter = recognised.letter_size / float(np.median(np.linalg.norm(outwards, axis=-1)))
        self.room = float(np.median(self._reach))
        self._lacks_corner = not tones.shows(centres[:, -1]).all()
        self._lacks_gutters = recognised.letter_size > _DENSE * np.median(np.linalg.norm(along, axis=-1))
        self._half = self._letter * (_HALF_HEIGHT if part in ("top", "bottom") else _HALF_WIDTH)

    @property
    def is_cut(self) -> bool:
        """Whether the picture's edge runs through the outer letters, or through a further line of the grid."""
        is_near = self._reach < 1 + self._letter
        if self._some(self._reach < self._half) or (self._lacks_corner and is_near.sum() > 1):
            return True
        return self._some(is_near) and (self._letters_go_on() or self._rules_go_on())

    @property
    def touches_edge(self) -> bool:
        """Whether one of the outer letters does."""
        return bool(self._ink_ahead()[self._reach < self._letter / 2][:, _MIDDLE].any())

    @property
    def is_at_edge(self) -> bool:
        """Whether the picture ends before a further line would show."""
        return bool((self._reach < 1 - self._half / 2).mean() > _MOST)

    @lazy
    def is_framed(self) -> bool:
        """Whether nearly all rays cross a line. In a ruled grid that may be any rule."""
        tones = np.array([self._tones_at(length) for length in np.linspace(0.6 * self._letter, _FRAME, 50)])
        return bool(np.mean(np.ptp(tones, axis=0) > _FAINT_FRAME * self._tones.mark) > _MOST)

    @property
    def is_closed(self) -> bool:
        """Whether the picture shows a frame, and paper beyond it."""
        return self.room > _PAST_RULE and self.is_framed

    def _some(self, cells: Array) -> bool:
        return bool(cells.sum() >= max(2, _SOME * len(cells)))

    def _reach_of_rays(self) -> Array:
        """Return how far each ray runs before it leaves the picture."""
        edges = np.where(self._outwards > 0, self._tones.size - 0.5, -0.5)
        with np.errstate(divide="ignore"):
            reaches = np.where(self._outwards == 0, _FAR, (edges - self._starts) / self._outwards)
        nearest: Array = reaches.min(axis=-1)
        return nearest

    def _tones_at(self, length: float) -> Array:
        """Return the tone so far along each ray, or at its end."""
        return self._tones.at(self._starts + self._outwards * np.minimum(self._reaches, length)[..., None])

    def _ink_ahead(self, faintest: float = 1) -> Array:
        """Return which rays have a mark at the next line, or at their end. `faintest` is a share of a usual mark."""
        tones = self._tones_at(1)
        is_ink: Array = np.abs(tones - np.quantile(tones, 0.8, axis=1, keepdims=True)) > faintest * self._tones.mark
        return is_ink

    def _letters_go_on(self) -> bool:
        """Return whether marks stand where the next line would, in step with the cells. A title's do not."""
        is_ink = self._ink_ahead()[self._reach > _PAST_RULE]
        marked = is_ink[is_ink.any(axis=1)]
        if len(marked) < max(2, _SOME * len(is_ink)):
            return False
        if self._lacks_gutters:
            return len(marked) > _MOST * len(is_ink)
        return bool(marked[:, _GUTTER].mean() < _CLEAR_GUTTERS * marked[:, _MIDDLE].mean())

    def _rules_go_on(self) -> bool:
        """Return whether, beyond the last rule along the side, one crosses each cell at the same place."""
        is_past = self._reach > _PAST_RULE
        if not self._some(is_past):
            return False
        is_ink = self._ink_ahead(_FAINT_RULE)[is_past, :-1]  # a cell's last ray is the first of the next
        is_near_ink = is_ink | np.roll(is_ink, 1) | np.roll(is_ink, -1)
        shares = is_near_ink.mean(axis=0)  # of the cells, at each place across them
        return bool(shares.max() > _NEARLY_ALL and shares.min() < _SOME) and self.is_framed
