"""A picture -> its grid."""

from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.ink import Blobs, blobs_of, ink_of, level_of
from solver.reading.pictures.lattice import FEWEST, Lattice, find_lattices
from solver.reading.pictures.letters import Letters, legibility, read_letters
from solver.reading.pictures.pages import Array
from solver.reading.pictures.plausible import is_puzzle
from solver.reading.pictures.ragged import read_ragged
from solver.reading.pictures.sheet import Sheet, cut_sheet

_MOST_TRIED = 3
_TIDY = 0.08
_LARGE = 64  # cells; a full rectangle of so many does not come about by chance


class Sighting(NamedTuple):
    letters: Letters
    centres: Array  # of the cells, in the picture


def find_grid(image: Array) -> Sighting | None:
    """Return the picture's largest legible grid."""
    smooth = cv2.GaussianBlur(image, (0, 0), 1)
    views = [(image, _blob_sets(smooth)), (255 - image, _blob_sets(255 - smooth))]  # dark ink, and light
    lattices = [(lattice, view) for view, sets in views for blobs in sets for lattice in find_lattices(blobs)]
    lattices.sort(key=lambda pair: -_promise(pair[0]))
    found, is_beyond_doubt = None, False
    for lattice, view in _distinct(lattices)[:_MOST_TRIED]:
        sheet = _upright(view, lattice)
        if not sheet or not is_puzzle(letters := read_letters(sheet)):
            continue
        if not found or letters.sure > found.letters.sure:
            found = _without_rulers(Sighting(letters, sheet.centres))
            is_beyond_doubt = sheet.untidy < _TIDY and letters.sure >= _LARGE and bool(sheet.inked.all())
        if letters.confidence.mean() > 0.97:
            break
    # A proportional font has rows but no columns, though a lattice may fit a part of it.
    for view, sets in [] if is_beyond_doubt else views:
        ragged = read_ragged(view, sets[0])
        if ragged and is_puzzle(ragged[0]) and (not found or _covers(ragged[0], found.letters)):
            return Sighting(*ragged)
    return found


def _covers(by_line: Letters, by_lattice: Letters) -> bool:
    return len(by_line.cells) >= len(by_lattice.cells) and by_line.sure > 0.8 * by_lattice.sure


def _blob_sets(image: Array) -> list[Blobs]:
    """Return the blobs at three levels: faint ink needs a low one, and pencil marks a high one."""
    ink = ink_of(image, max(image.shape) // 70)
    level = level_of(ink)
    return [blobs_of(ink > share * level) for share in (1, 0.5, 1.45)]


def _promise(lattice: Lattice) -> float:
    """Rank by size, but put the paper between letters or rules, which also forms a lattice, behind the letters."""
    pitch = np.hypot(*lattice.steps.T).max()
    return len(lattice.cells) * (0.5 if lattice.letter_size > 0.85 * pitch else 1)


def _distinct(lattices: list[tuple[Lattice, Array]]) -> list[tuple[Lattice, Array]]:
    """Return the lattices without those that repeat a better one at another level."""
    kept: list[tuple[Lattice, Array]] = []
    for lattice, view in lattices:
        middle = lattice.points[len(lattice.points) // 2]
        if not any(v is view and np.hypot(*(k.points - middle).T).min() < 0.3 * k.letter_size for k, v in kept):
            kept.append((lattice, view))
    return kept


def _upright(image: Array, lattice: Lattice) -> Sheet | None:
    """Return the sheet in whichever quarter turn reads best, the picture's own if they are close."""
    turns = [lattice]
    for _ in range(3):
        turns.append(turns[-1].turned())
    level = int(np.argmax([turn.steps[0, 0] / np.hypot(*turn.steps[0]) for turn in turns]))
    if not (sheet := cut_sheet(image, turns[level])):
        return None
    is_large = sheet.inked.sum() >= _LARGE and not sheet.is_shaped
    if sheet.inked.sum() < FEWEST or sheet.untidy > _TIDY * (3 if is_large else 1.5):
        return None
    glyphs = sheet.glyphs[sheet.inked]
    glyphs = glyphs[:: 1 + len(glyphs) // 25]
    scores = np.array([legibility(np.rot90(glyphs, quarter, axes=(1, 2))) for quarter in range(4)])
    # The model knows vertical writing: upright glyphs also read well a quarter turn on, and the other two turns do not.
    quarters = int(np.argmax(1.5 * scores + np.roll(scores, -1) + [0.05, 0, 0, 0]))
    return cut_sheet(image, turns[(level + quarters) % 4]) if quarters else sheet


def _without_rulers(sighting: Sighting) -> Sighting:
    """Return the grid without an edge of row or column numbers."""
    cells = sighting.letters.cells
    digits = np.strings.isdigit(cells)
    if digits.mean() > 0.5:
        return sighting
    rows, cols = (np.flatnonzero(digits.mean(axis=axis) < 0.3) for axis in (1, 0))
    if not len(rows) or not len(cols):
        return sighting
    kept = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    return Sighting(Letters(cells[kept], sighting.letters.confidence[kept]), sighting.centres[kept])
