"""A picture -> its grids. Most pictures are plain, so each further way of looking is tried only if it is needed."""

from collections.abc import Sequence

import cv2
import numpy as np

from solver import limits
from solver.lazy import lazy
from solver.reading.pictures.grid.attempt import LatticeReading, Sample, read_lattice, sample_of
from solver.reading.pictures.grid.ink import Blobs, blobs_of, gaps, ink_of, level_of, outermost, outlines_of
from solver.reading.pictures.grid.lattice import Lattice, find_lattices, grown_lattices
from solver.reading.pictures.grid.letters import Letters, RecognisedGrid
from solver.reading.pictures.grid.plausible import is_puzzle
from solver.reading.pictures.grid.ragged import read_ragged
from solver.reading.pictures.loading import Array

_OTHER_LEVELS = (0.5, 1.45)  # of the usual one between ink and paper: faint ink needs a low one, pencil marks a high
_OUTLINE_LEVEL = 0.7
_STROKES_A_SIDE = 70  # a letter's stroke is no thicker than this part of the picture's longer side
_CROWDED = 5000  # blobs; so many are noise or a pattern, and not worth another look
_FAILURES = 5  # lattices that give no better grid, before a way of looking is given up
_MANY = 38  # cells; so many do not line up by chance
_FULL = 0.6  # the share of its rectangle that a lattice fills, if it is a grid although it cannot be read
_OTHER_SIZE = 0.3  # the logarithm of how much a further grid's letters may differ, if it is under marks
_PAPER_SIZE = 0.85  # of the pitch; blobs so large are the paper between letters or rules
_NEARLY_ALL = 0.8  # of a lattice's sure letters, for a reading by lines to replace it


class _InkedImage:
    """The picture or its negative, with its blobs. Each set of them is taken when it is first asked for."""

    def __init__(self, image: Array) -> None:
        self._image, self.smooth = image, cv2.GaussianBlur(image, (0, 0), 1)
        self._ink = ink_of(self.smooth, max(image.shape) // _STROKES_A_SIDE)
        self._level = level_of(self._ink)

    @lazy
    def negative(self) -> "_InkedImage":
        return _InkedImage(255 - self._image)

    @lazy
    def usual_blobs(self) -> Blobs:
        return blobs_of(self._ink > self._level)

    @lazy
    def black_blobs(self) -> list[Blobs]:
        ink = ink_of(self.smooth, max(self.smooth.shape) // _STROKES_A_SIDE, is_black=True)
        return [blobs_of(ink > share * level_of(ink)) for share in (1, max(_OTHER_LEVELS))]

    @lazy
    def other_blobs(self) -> list[Blobs]:
        return [blobs_of(self._ink > share * self._level) for share in _OTHER_LEVELS]


def recognise_grids(image: Array) -> list[RecognisedGrid]:
    """Return the legible grids from the top, and those side by side from the left. It stops one past the limit."""
    view, readings = _InkedImage(image), list[LatticeReading]()
    for look in (_plain_lattices, _further_lattices):
        readings = _with_grids_on(look(view), image, readings)
        if plain := [reading.recognised for reading in readings if reading.is_plain]:
            readings = _with_grids_on(_lattices_like(plain, view.usual_blobs), image, readings)
            return _in_order(_without_chance([reading.recognised for reading in readings]))
    if not any(reading.recognised.letters.sure >= _MANY for reading in readings):
        readings = _with_grids_on(_lattices_under_marks(view), image, readings)
    return _in_order(_without_chance(_with_grid_by_lines(image, view, [reading.recognised for reading in readings])))


def largest_lattice(image: Array) -> int:
    """Return how many cells the largest lattice of dark marks has, counted to just past the limit."""
    return max((len(lattice.cells) for lattice in grown_lattices(_InkedImage(image).usual_blobs)), default=0)


def unread_sample(image: Array) -> Sample | None:
    """Return a look at marks that stand in rows and columns as a grid's do, but are mirrored or no clear letters."""
    dark = _InkedImage(image)
    for view in (dark, dark.negative):
        for lattice in find_lattices(view.usual_blobs):
            if _is_large(lattice):
                sample = sample_of(image, lattice)
                if sample.is_mirrored or not sample.is_legible:
                    return sample
    return None


def _plain_lattices(dark: _InkedImage) -> list[Lattice]:
    return find_lattices(dark.usual_blobs)


def _further_lattices(dark: _InkedImage) -> list[Lattice]:
    """Return those of light letters, of other levels, and of the marks' outlines."""
    light, edges = dark.negative, outlines_of(dark.smooth)
    others = [*dark.other_blobs, *light.other_blobs, outermost(blobs_of(edges > _OUTLINE_LEVEL * level_of(edges)))]
    looks = [light.usual_blobs, *(blobs for blobs in others if len(blobs.sizes) < _CROWDED)]
    return [lattice for blobs in looks for lattice in find_lattices(blobs)]


def _lattices_under_marks(dark: _InkedImage) -> list[Lattice]:
    """Return those of the few letters that a pen has left alone, and of black print under a coloured one."""
    looks = [blobs for blobs in (dark.usual_blobs, *dark.other_blobs, *dark.black_blobs) if len(blobs.sizes) < _CROWDED]
    return [lattice for blobs in looks for lattice in find_lattices(blobs, has_gaps=True)]


def _lattices_like(grids: list[RecognisedGrid], blobs: Blobs) -> list[Lattice]:
    """Return those of the other letters that are as large and as far apart as these grids'. A pen may have left few."""
    is_alike = np.abs(np.log(blobs.sizes / grids[0].letter_size)) < _OTHER_SIZE
    kept = (
        is_alike & (gaps(blobs) > 0.6 * grids[0].pitch) & ~np.any([grid.holds(blobs.centres) for grid in grids], axis=0)
    )
    return find_lattices(Blobs(blobs.centres[kept], blobs.sizes[kept]), has_gaps=True)


def _with_grids_on(lattices: list[Lattice], image: Array, readings: list[LatticeReading]) -> list[LatticeReading]:
    """Return the readings with those of these lattices."""
    failures = 0
    for lattice in _ranked(lattices):
        if failures == _FAILURES or len(readings) > limits.PICTURE_GRIDS.most:
            break
        if not _is_worth_reading(lattice, [reading.recognised for reading in readings if reading.is_plain]):
            continue
        if (new := read_lattice(image, lattice)) and (better := _with_reading(readings, new)):
            readings = better
        else:
            failures += 1
    return readings


def _with_reading(readings: list[LatticeReading], new: LatticeReading) -> list[LatticeReading]:
    """Return the readings with the new one in place of those that it overlaps, or none unless it is surer."""
    rivals = [old.recognised for old in readings if _overlap(old.recognised, new.recognised)]
    if any(rival.letters.sure >= new.recognised.letters.sure for rival in rivals):
        return []
    return [new, *(old for old in readings if not _overlap(old.recognised, new.recognised))]


def _is_worth_reading(lattice: Lattice, grids: Sequence[RecognisedGrid]) -> bool:
    """Return whether the lattice may be a further grid: it lies beside these, and is large or as widely spaced."""
    if any(grid.holds(lattice.points.mean(axis=0)) for grid in grids):
        return False
    spacing = np.hypot(*lattice.steps.T).min() / lattice.letter_size
    return _is_large(lattice) or all(spacing > 0.8 * grid.pitch / grid.letter_size for grid in grids)


def _is_large(lattice: Lattice) -> bool:
    return len(lattice.cells) >= max(_MANY, _FULL * lattice.area)


def _overlap(one: RecognisedGrid, other: RecognisedGrid) -> bool:
    return bool(one.holds(other.centres.mean(axis=(0, 1))) or other.holds(one.centres.mean(axis=(0, 1))))


def _without_chance(grids: list[RecognisedGrid]) -> list[RecognisedGrid]:
    """Return the grids, the largest first, without small ones beside a far larger one."""
    grids = sorted(grids, key=lambda grid: -grid.letters.sure)
    return [grid for grid in grids if grid.letters.sure >= min(_MANY, grids[0].letters.sure / 2)]


def _in_order(grids: list[RecognisedGrid]) -> list[RecognisedGrid]:
    bands: list[list[RecognisedGrid]] = []
    for grid in sorted(grids, key=lambda one: one.centres[..., 1].min()):
        if not bands or grid.centres[..., 1].min() > bands[-1][0].centres[..., 1].max():
            bands.append([])
        bands[-1].append(grid)
    return [one for band in bands for one in sorted(band, key=lambda one: one.centres[..., 0].mean())]


def _ranked(lattices: list[Lattice]) -> list[Lattice]:
    """Return the lattices, best first, without those that repeat a better one at another level."""
    kept: list[Lattice] = []
    for lattice in sorted(lattices, key=_promise, reverse=True):
        if not any(_repeats(lattice, better) for better in kept):
            kept.append(lattice)
    return kept


def _promise(lattice: Lattice) -> float:
    """Return the lattice's size, or half of it if it seems to be that of the paper between the letters."""
    is_paper = lattice.letter_size > _PAPER_SIZE * np.hypot(*lattice.steps.T).max()
    return len(lattice.cells) / 2 if is_paper else len(lattice.cells)


def _repeats(lattice: Lattice, better: Lattice) -> bool:
    distances = np.hypot(*(better.points - lattice.points[len(lattice.points) // 2]).T)
    return bool(distances.min() < 0.3 * better.letter_size)


def _with_grid_by_lines(image: Array, dark: _InkedImage, grids: list[RecognisedGrid]) -> list[RecognisedGrid]:
    """Add a grid in a proportional font, which has rows but no columns. A lattice may have fitted a part of it."""
    for view in (dark, dark.negative):
        for blobs in (view.usual_blobs, view.other_blobs[0]):
            ragged = read_ragged(image, blobs)
            if not ragged or not is_puzzle(ragged.letters):
                continue
            if all(_covers(ragged.letters, grid.letters) for grid in grids if _overlap(grid, ragged)):
                return [ragged, *(grid for grid in grids if not _overlap(grid, ragged))]
    return grids


def _covers(by_lines: Letters, by_lattice: Letters) -> bool:
    if sorted(by_lines.cells.shape) == sorted(by_lattice.cells.shape):  # the same cells, perhaps on their side
        return by_lines.sure >= by_lattice.sure
    return len(by_lines.cells) >= len(by_lattice.cells) and by_lines.sure > _NEARLY_ALL * by_lattice.sure
