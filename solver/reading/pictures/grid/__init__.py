"""A picture -> its grid."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from solver import limits
from solver.reading.pictures.grid.ink import Blobs, blobs_of, ink_of, level_of, outermost, outlines_of
from solver.reading.pictures.grid.lattice import FEWEST, Lattice, find_lattices, grown_lattices
from solver.reading.pictures.grid.letters import SURE, Letters, legibility, read_letters, variety
from solver.reading.pictures.grid.margins import without_margins
from solver.reading.pictures.grid.plausible import is_puzzle
from solver.reading.pictures.grid.ragged import read_ragged
from solver.reading.pictures.grid.sheet import Sheet, cut_sheet, sample_glyphs
from solver.reading.pictures.loading import Array

_LATTICES_TRIED = 4
_SAMPLE = 12  # glyphs that are read to tell which way is up
_TIDY = 0.08
_CROWDED = 5000  # blobs; so many are noise or a pattern, and not worth another look
_COSTLY = 900  # cells; so many are read only if a sample shows different letters
_LARGE = 64  # cells; a full rectangle of so many does not come about by chance


class Sighting(NamedTuple):
    letters: Letters
    centres: Array  # of the cells, in the picture


class _Attempt(NamedTuple):
    sighting: Sighting
    is_whole: bool  # a large, tidy and full rectangle
    is_closed: bool


def find_grid(image: Array) -> Sighting | None:
    """Return the picture's largest legible grid."""
    smooth = cv2.GaussianBlur(image, (0, 0), 1)
    dark = _blob_sets(smooth)
    sets = [next(dark)]
    lattices = [(lattice, image) for lattice in find_lattices(sets[0])]
    attempts: dict[int, _Attempt | None] = {}
    # Most pictures are plain, and the first look settles them.
    found = _best([pair for pair in _ranked(lattices)[:1] if len(pair[0].cells) >= _LARGE], attempts)
    if found and found.is_whole and found.is_closed:
        return found.sighting
    negative = 255 - image
    views = [(image, [*sets, *dark]), (negative, list(_blob_sets(255 - smooth)))]
    edges = outlines_of(smooth)
    further = [(view, blobs) for view, sets in views for blobs in sets[1:]]
    further.append((image, outermost(blobs_of(edges > 0.7 * level_of(edges)))))
    further = [(negative, views[1][1][0]), *(pair for pair in further if len(pair[1].sizes) < _CROWDED)]
    lattices += [(lattice, view) for view, blobs in further for lattice in find_lattices(blobs)]
    found = _best(_ranked(lattices)[:_LATTICES_TRIED], attempts) or found
    if found and found.is_whole:
        return found.sighting
    return _by_line(views, found.sighting if found else None)


def find_grids(image: Array) -> list[Sighting]:
    """Return the legible grids from the top, and those side by side from the left. It stops one past the limit."""
    found: list[Sighting] = []
    while len(found) <= limits.PICTURE_GRIDS.most and (sighting := find_grid(image)):
        found.append(sighting)
        image = _blanked(image, sighting.centres)
        if not _full_lattices(image):  # a full search that finds nothing is the slowest kind
            break
    bands: list[list[Sighting]] = []
    for sighting in sorted(found, key=lambda one: one.centres[..., 1].min()):
        if not bands or sighting.centres[..., 1].min() > bands[-1][0].centres[..., 1].max():
            bands.append([])
        bands[-1].append(sighting)
    return [one for band in bands for one in sorted(band, key=lambda one: one.centres[..., 0].mean())]


def largest_lattice(image: Array) -> int:
    """Return how many cells the largest lattice of dark marks has, counted to just past the limit."""
    lattices = grown_lattices(next(_blob_sets(cv2.GaussianBlur(image, (0, 0), 1))))
    return max((len(lattice.cells) for lattice in lattices), default=0)


def has_illegible_lattice(image: Array) -> bool:
    """Return whether marks stand in rows and columns as a grid's do, but are no clear letters in any turn."""
    for lattice in _full_lattices(image):
        glyphs = sample_glyphs(image, lattice)
        if not len(glyphs) or max(_legibility_by_turn(glyphs)) < SURE:
            return True
    return False


def _full_lattices(image: Array) -> list[Lattice]:
    """Return the lattices of dark marks that are large, and fill most of their rectangle."""
    lattices = find_lattices(next(_blob_sets(cv2.GaussianBlur(image, (0, 0), 1))))
    return [
        one for one in lattices if len(one.cells) >= max(0.6 * _LARGE, 0.6 * (np.ptp(one.cells, axis=0) + 1).prod())
    ]


def _legibility_by_turn(glyphs: Array) -> Array:
    return np.array([legibility(np.rot90(glyphs, quarter, axes=(1, 2))) for quarter in range(4)])


def _blanked(image: Array, centres: Array) -> Array:
    """Return the picture with these cells painted over."""
    painted = image.copy()
    outline = [cv2.convexHull(centres.reshape(-1, 2).astype(np.int32))]
    pitch = int(np.linalg.norm(np.diff(centres, axis=0), axis=-1).max())
    colour = np.median(image[::8, ::8], axis=(0, 1)).tolist()
    cv2.fillPoly(painted, outline, colour)
    cv2.polylines(painted, outline, True, colour, pitch)
    return painted


def _best(lattices: list[tuple[Lattice, Array]], attempts: dict[int, _Attempt | None]) -> _Attempt | None:
    """Return the reading with the most sure letters. `attempts` remembers the lattices that have been read."""
    best = None
    for lattice, view in lattices:
        if best and len(lattice.cells) < 0.5 * best.sighting.letters.sure:
            break
        if id(lattice) not in attempts:
            attempts[id(lattice)] = _attempt(view, lattice)
        if not (attempt := attempts[id(lattice)]):
            continue
        if not best or attempt.sighting.letters.sure > best.sighting.letters.sure:
            best = attempt
        if attempt.sighting.letters.confidence.mean() > 0.97:
            break
    return best


def _attempt(image: Array, lattice: Lattice) -> _Attempt | None:
    """Return the puzzle that stands on this lattice, if there is one."""
    if len(lattice.cells) < 0.25 * (np.ptp(lattice.cells, axis=0) + 1).prod():  # it wandered through text
        return None
    upright = _upright(image, lattice)
    if not upright or not (sheet := cut_sheet(image, upright)) or not _is_tidy(sheet):
        return None
    letters = read_letters(sheet)
    kept = without_margins(letters, sheet.glyphs)
    letters = Letters(letters.cells[kept], letters.confidence[kept])
    if sheet.inked[kept].mean() > 0.9:
        letters.confidence[~sheet.inked[kept]] = 0
    if not is_puzzle(letters):
        return None
    is_whole = sheet.untidy < _TIDY and letters.sure >= _LARGE and bool(sheet.inked[kept].all())
    return _Attempt(Sighting(letters, sheet.centres[kept]), is_whole, sheet.is_closed)


def _is_tidy(sheet: Sheet) -> bool:
    is_large = sheet.inked.sum() >= _LARGE and not sheet.is_shaped
    return bool(sheet.inked.sum() >= FEWEST and sheet.untidy <= _TIDY * (3 if is_large else 1.5))


def _by_line(views: list[tuple[Array, list[Blobs]]], by_lattice: Sighting | None) -> Sighting | None:
    """A proportional font has rows but no columns, though a lattice may fit a part of it."""
    for view, sets in views:
        for blobs, level in zip(sets, (0.45, 0.2), strict=False):  # hairlines show only at the low level
            ragged = read_ragged(view, blobs, level)
            if ragged and is_puzzle(ragged[0]) and (not by_lattice or _covers(ragged[0], by_lattice.letters)):
                return Sighting(*ragged)
    return by_lattice


def _covers(by_line: Letters, by_lattice: Letters) -> bool:
    if sorted(by_line.cells.shape) == sorted(by_lattice.cells.shape):  # the same cells, perhaps on their side
        return by_line.sure > by_lattice.sure
    return len(by_line.cells) >= len(by_lattice.cells) and by_line.sure > 0.8 * by_lattice.sure


def _blob_sets(image: Array) -> Iterator[Blobs]:
    """Return the blobs at three levels: faint ink needs a low one, and pencil marks a high one."""
    ink = ink_of(image, max(image.shape) // 70)
    level = level_of(ink)
    return (blobs_of(ink > share * level) for share in (1, 0.5, 1.45))


def _promise(lattice: Lattice) -> float:
    """Rank by size, but put the paper between letters or rules, which also forms a lattice, behind the letters."""
    pitch = np.hypot(*lattice.steps.T).max()
    return len(lattice.cells) * (0.5 if lattice.letter_size > 0.85 * pitch else 1)


def _ranked(lattices: list[tuple[Lattice, Array]]) -> list[tuple[Lattice, Array]]:
    """Return the lattices, best first, without those that repeat a better one at another level."""
    kept: list[tuple[Lattice, Array]] = []
    for lattice, view in sorted(lattices, key=lambda pair: -_promise(pair[0])):
        middle = lattice.points[len(lattice.points) // 2]
        if not any(v is view and np.hypot(*(k.points - middle).T).min() < 0.3 * k.letter_size for k, v in kept):
            kept.append((lattice, view))
    return kept


def _upright(image: Array, lattice: Lattice) -> Lattice | None:
    """Return the lattice in whichever quarter turn reads best, or nothing if none can be read."""
    turns = [lattice]
    for _ in range(3):
        turns.append(turns[-1].turned())
    level = int(np.argmax([turn.steps[0, 0] / np.hypot(*turn.steps[0]) for turn in turns]))
    glyphs = sample_glyphs(image, turns[level])
    if len(glyphs) < FEWEST // 2 or (len(lattice.cells) > _COSTLY and variety(glyphs) < 3):
        return None
    for sample in (glyphs[:_SAMPLE], glyphs):
        scores = np.array([legibility(np.rot90(sample, quarter, axes=(1, 2))) for quarter in range(4)])
        if scores.max() < 0.5:
            return None
        # The model knows vertical writing: upright glyphs also read well a quarter turn on, but not in the other two.
        merits = 1.5 * scores + np.roll(scores, -1) - 0.5 * np.roll(scores, 2)
        merits[0] += 0.08  # the picture's own turn, if they are close
        if merits.argmax() == 0 or np.diff(np.sort(merits))[-1] > 0.3:
            break
    return turns[(level + int(merits.argmax())) % 4]
