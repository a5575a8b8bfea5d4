"""A picture -> its grids. Most pictures are plain, so each further way of looking is tried only if it is needed."""

from typing import NamedTuple

import cv2
import numpy as np

from solver import limits
from solver.lazy import lazy
from solver.reading.pictures.grid.attempt import LARGE, LatticeReading, attempt, legibility_by_turn
from solver.reading.pictures.grid.ink import Blobs, blobs_of, ink_of, level_of, outermost, outlines_of
from solver.reading.pictures.grid.lattice import Lattice, find_lattices, grown_lattices
from solver.reading.pictures.grid.letters import SURE, Letters, RecognisedGrid
from solver.reading.pictures.grid.plausible import is_puzzle
from solver.reading.pictures.grid.ragged import read_ragged
from solver.reading.pictures.grid.sheet import sample_glyphs
from solver.reading.pictures.loading import Array

_OTHER_LEVELS = (0.5, 1.45)  # of the usual one between ink and paper: faint ink needs a low one, pencil marks a high
_RAGGED_LEVELS = (0.45, 0.2)  # the usual level and the low one, as shares of a letter's darkness
_OUTLINE_LEVEL = 0.7
_STROKES_A_SIDE = 70  # a letter's stroke is no thicker than this part of the picture's longer side
_CROWDED = 5000  # blobs; so many are noise or a pattern, and not worth another look
_LATTICES_TRIED = 4
_CLEAN = 0.97  # a mean confidence that no other lattice will beat
_FULL = 0.6  # the share of its rectangle that a lattice fills, if it may be a further grid
_PAPER_SIZE = 0.85  # of the pitch; blobs so large are the paper between letters or rules
_COVERED = 0.8  # of a lattice's sure letters, for a reading by lines to replace it


class _InkedImage:
    """The picture or its negative, with its blobs. Each set of them is taken when it is first asked for."""

    def __init__(self, image: Array) -> None:
        self.image = image
        self.smooth = cv2.GaussianBlur(image, (0, 0), 1)
        self._ink = ink_of(self.smooth, max(image.shape) // _STROKES_A_SIDE)
        self._level = level_of(self._ink)

    @lazy
    def usual_blobs(self) -> Blobs:
        return blobs_of(self._ink > self._level)

    @lazy
    def other_blobs(self) -> list[Blobs]:
        return [blobs_of(self._ink > share * self._level) for share in _OTHER_LEVELS]

    @lazy
    def lattices(self) -> list[Lattice]:
        return find_lattices(self.usual_blobs)

    @property
    def full_lattices(self) -> list[Lattice]:
        """Those that are large, and fill most of their rectangle."""
        return [lattice for lattice in self.lattices if len(lattice.cells) >= _FULL * max(LARGE, lattice.area)]


class _Candidate(NamedTuple):
    lattice: Lattice
    image: Array  # in which its letters are dark


def recognise_grids(image: Array) -> list[RecognisedGrid]:
    """Return the legible grids from the top, and those side by side from the left. It stops one past the limit."""
    found: list[RecognisedGrid] = []
    view = _InkedImage(image)
    while len(found) <= limits.PICTURE_GRIDS.most and (recognised := _largest_grid(view)):
        found.append(recognised)
        if not _may_have_another(view, recognised):  # a full search that finds nothing is the slowest kind
            break
        view = _InkedImage(_blanked(view.image, recognised.centres))
    bands: list[list[RecognisedGrid]] = []
    for recognised in sorted(found, key=lambda one: one.centres[..., 1].min()):
        if not bands or recognised.centres[..., 1].min() > bands[-1][0].centres[..., 1].max():
            bands.append([])
        bands[-1].append(recognised)
    return [one for band in bands for one in sorted(band, key=lambda one: one.centres[..., 0].mean())]


def _largest_grid(dark: _InkedImage) -> RecognisedGrid | None:
    """Return the picture's largest legible grid."""
    candidates = [_Candidate(lattice, dark.image) for lattice in dark.lattices]
    attempts: dict[int, LatticeReading | None] = {}
    found = _best([one for one in _ranked(candidates)[:1] if len(one.lattice.cells) >= LARGE], attempts)
    if found and found.is_whole and found.is_closed:
        return found.recognised
    light = _InkedImage(255 - dark.image)
    candidates += _further_candidates(dark, light)
    found = _best(_ranked(candidates)[:_LATTICES_TRIED], attempts) or found
    if found and found.is_whole:
        return found.recognised
    by_lattice = found.recognised if found else None
    return _by_lines([dark, light], by_lattice) or by_lattice


def largest_lattice(image: Array) -> int:
    """Return how many cells the largest lattice of dark marks has, counted to just past the limit."""
    return max((len(lattice.cells) for lattice in grown_lattices(_InkedImage(image).usual_blobs)), default=0)


def illegible_lattice(image: Array) -> Lattice | None:
    """Return marks that stand in rows and columns as a grid's do, but are no clear letters in any turn."""
    for view in map(_InkedImage, (image, 255 - image)):
        for lattice in view.full_lattices:
            glyphs = sample_glyphs(view.image, lattice)
            if len(glyphs) == 0 or legibility_by_turn(glyphs).max() < SURE:
                return lattice
    return None


def _may_have_another(view: _InkedImage, recognised: RecognisedGrid) -> bool:
    """Return whether a full lattice lies outside the grid that was read."""
    outline = cv2.convexHull(recognised.centres.reshape(-1, 2).astype(np.float32))
    middles = [lattice.points.mean(axis=0).tolist() for lattice in view.full_lattices]
    return any(cv2.pointPolygonTest(outline, middle, False) < 0 for middle in middles)


def _further_candidates(dark: _InkedImage, light: _InkedImage) -> list[_Candidate]:
    """Return the lattices of light letters, of the other levels, and of the marks' outlines."""
    edges = outlines_of(dark.smooth)
    others = [(view.image, blobs) for view in (dark, light) for blobs in view.other_blobs]
    others.append((dark.image, outermost(blobs_of(edges > _OUTLINE_LEVEL * level_of(edges)))))
    looks = [(light.image, light.usual_blobs)]
    looks += [(image, blobs) for image, blobs in others if len(blobs.sizes) < _CROWDED]
    return [_Candidate(lattice, image) for image, blobs in looks for lattice in find_lattices(blobs)]


def _ranked(candidates: list[_Candidate]) -> list[_Candidate]:
    """Return the candidates, best first, without those that repeat a better one at another level."""
    kept: list[_Candidate] = []
    for candidate in sorted(candidates, key=lambda one: -_promise(one.lattice)):
        if not any(_repeats(candidate, better) for better in kept):
            kept.append(candidate)
    return kept


def _promise(lattice: Lattice) -> float:
    """Return the lattice's size, or half of it if it seems to be that of the paper between the letters."""
    is_paper = lattice.letter_size > _PAPER_SIZE * np.hypot(*lattice.steps.T).max()
    return len(lattice.cells) / 2 if is_paper else len(lattice.cells)


def _repeats(candidate: _Candidate, better: _Candidate) -> bool:
    if candidate.image is not better.image:
        return False
    points = candidate.lattice.points
    distances = np.hypot(*(better.lattice.points - points[len(points) // 2]).T)
    return bool(distances.min() < 0.3 * better.lattice.letter_size)


def _best(candidates: list[_Candidate], attempts: dict[int, LatticeReading | None]) -> LatticeReading | None:
    """Return the reading with the most sure letters. `attempts` remembers the lattices that have been read."""
    best = None
    for lattice, image in candidates:
        if best and 2 * len(lattice.cells) < best.recognised.letters.sure:
            break
        if id(lattice) not in attempts:
            attempts[id(lattice)] = attempt(image, lattice)
        tried = attempts[id(lattice)]
        if not tried:
            continue
        if not best or tried.recognised.letters.sure > best.recognised.letters.sure:
            best = tried
        if tried.recognised.letters.confidence.mean() > _CLEAN:
            break
    return best


def _by_lines(views: list[_InkedImage], by_lattice: RecognisedGrid | None) -> RecognisedGrid | None:
    """Return a grid in a proportional font, which has rows but no columns. A lattice may have fitted a part of it."""
    for view in views:
        for blobs, level in zip([view.usual_blobs, *view.other_blobs], _RAGGED_LEVELS, strict=False):
            ragged = read_ragged(view.image, blobs, level)
            if ragged and is_puzzle(ragged.letters) and (not by_lattice or _covers(ragged.letters, by_lattice.letters)):
                return ragged
    return None


def _covers(by_lines: Letters, by_lattice: Letters) -> bool:
    if sorted(by_lines.cells.shape) == sorted(by_lattice.cells.shape):  # the same cells, perhaps on their side
        return by_lines.sure > by_lattice.sure
    return len(by_lines.cells) >= len(by_lattice.cells) and by_lines.sure > _COVERED * by_lattice.sure


def _blanked(image: Array, centres: Array) -> Array:
    """Return the picture with these cells painted over."""
    painted = image.copy()
    outline = [cv2.convexHull(centres.reshape(-1, 2).astype(np.int32))]
    pitch = int(np.linalg.norm(np.diff(centres, axis=0), axis=-1).max())
    colour = np.median(image[::8, ::8], axis=(0, 1)).tolist()
    cv2.fillPoly(painted, outline, colour)
    cv2.polylines(painted, outline, True, colour, pitch)
    return painted
