"""The drawn grid, and the user's own picture with the same marks."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from solver import Hit, limits
from solver.formats.drawing import Drawing, Highlight, Hinted
from solver.formats.photo import PhotoDrawing, PhotoView
from solver.grid import Flags
from solver.model import Patch
from webapp.result.selection import Selection
from webapp.result.solved import Solved
from webapp.result.state import State
from webapp.result.window import window_at, window_on

FAULT_COLOUR = 5  # of the palette, for a near miss or a finding
_CLOSE_UP_HEIGHT = 2  # in heights of the word's line
_CLOSE_UP_WIDTH = 2  # at least, in its own heights


class CloseUp(NamedTuple):
    """Where a picture shows a word of the list."""

    image: str  # the id of the page's element that holds the picture, turned upright
    box: tuple[float, float, float, float]  # left, top, width and height


class Figure:
    def __init__(self, solved: Solved, state: State, focus: Hit | None) -> None:
        """On a huge grid, the window is where the state says, or else on the `focus`."""
        self._solved, self._state = solved, state
        puzzle = solved.record.puzzle
        self._origin = state.origin_for(puzzle)
        if state.row is not None and state.col is not None:
            self.window = window_at(puzzle.grid, state.row - self._origin, state.col - self._origin)
        elif focus:
            self.window = window_on(puzzle.grid, focus)
        else:
            self.window = window_at(puzzle.grid, 0, 0)
        self.view: PhotoView | None = None  # of the picture, if that is stored with its cells' places
        if puzzle.places and solved.record.has_grid_picture and self.window.is_whole:
            self.view = PhotoView(puzzle.places, puzzle.grid.cols)
        self.most_drawn = solved.at_most(limits.DRAWN_HITS.most)

    @property
    def here(self) -> dict[str, int]:
        """The state that keeps the window where it is."""
        return {} if self.window.is_whole else self.window.middle(self._origin)

    def hits_of(self, selection: Selection | None) -> list[Hit]:
        """Return the selected word's hits that are in the window whole, and the one that is looked at."""
        if not (selection and selection.hits and selection.focus):
            return []
        others = filter(self.window.holds, self.window.hits_inside(selection.hits, self.most_drawn))
        return list(dict.fromkeys([*others, selection.focus]))

    def draw(
        self,
        highlights: list[Highlight],
        picture: str,
        rings: Sequence[tuple[int, int]] = (),
        hinted: Sequence[Hinted] = (),
        lit: Flags | None = None,
        changed: Sequence[tuple[int, int]] = (),
    ) -> Markup:
        """Return the grid, with the picture at this address if there is one. Only one of the two is shown."""
        puzzle = self._solved.record.puzzle
        marks = (puzzle.grid, self.window.rows, self.window.cols, highlights, rings, puzzle.as_read.doubts.cells, lit)
        grid = _markup(Drawing(*marks, origin=self._origin, changed=changed, hinted=hinted))
        if not self.view:
            return grid
        labels, missing = self.view.labels(puzzle), puzzle.as_read.doubts.grid
        on_photo = PhotoDrawing(*marks, origin=self._origin, hinted=hinted, view=self.view, address=picture)
        photo = _markup(replace(on_photo, labels=labels, missing=missing))
        shown, hidden = (grid, photo) if self._state.letters else (photo, grid)
        return Markup("{}<div hidden>{}</div>").format(shown, hidden)

    def close_up(self, word: str) -> CloseUp | None:
        """Return the word in the list's own photo, or else in the picture of the grid."""
        photo = self._solved.record.puzzle.as_read.list_picture
        if photo and (patch := dict(photo.words).get(word)):
            return CloseUp("list-image", _box(patch, cmath.rect(1, -math.radians(photo.tilt))))
        if self.view and (patch := dict(self.view.places.words).get(word)):
            return CloseUp("page-image", _box(patch, self.view.turn))
        return None


def near_miss_marks(selection: Selection | None) -> list[Highlight]:
    if not (selection and selection.near_miss):
        return []
    miss = selection.near_miss
    marks = [Highlight(miss.line, FAULT_COLOUR, selected=True, odd=miss.odd)]
    if miss.cause and miss.cause != miss.line.cell(miss.odd):
        marks.append(Highlight(Hit(miss.word, *miss.cause, miss.direction, 1), FAULT_COLOUR, selected=True, odd=0))
    return marks


def _box(patch: Patch, turn: complex) -> tuple[float, float, float, float]:
    """Return the patch with some of what is around it, in a picture whose points are multiplied by `turn`."""
    middle, height = complex(patch.x, patch.y) * turn, _CLOSE_UP_HEIGHT * patch.height * abs(turn)
    width = max(_CLOSE_UP_WIDTH * height, patch.width * abs(turn) + height)
    return middle.real - width / 2, middle.imag - height / 2, width, height


def _markup(drawing: Drawing) -> Markup:
    return Markup("".join(drawing.svg()))
