"""One lattice -> the grid that stands on it, if there is one."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.reading.pictures.grid.cover import covered_cells
from solver.reading.pictures.grid.extent import beside, grid_cells
from solver.reading.pictures.grid.lattice import Lattice
from solver.reading.pictures.grid.lens import Lens
from solver.reading.pictures.grid.letters import SURE, Kind, Letters, RecognisedGrid, kind_of, read_letters
from solver.reading.pictures.grid.margins import without_margins
from solver.reading.pictures.grid.network import TURNS
from solver.reading.pictures.grid.plausible import is_puzzle
from solver.reading.pictures.grid.signs import BLANK
from solver.reading.pictures.grid.survey import Survey, surveyed
from solver.reading.pictures.loading import Array

_LARGE = 64  # cells; a full rectangle of so many does not come about by chance
_SPARSE = 0.15  # of its rectangle; a lattice that fills less has wandered through text
_NEARLY_FULL = 0.9  # of the cells; an empty one among so many letters is more likely a letter that was missed
_SAMPLE = 25  # cells that are looked at first
_OWN_TURN = 4.0  # the logarithm of the odds that the picture lies the right way up
_LEGIBLE = 0.5  # the share of the sample that is sure, for the rest to be worth a look
_LARGEST_LETTER = 0.8  # of the pitch; a larger blob is a tile, or the paper between rules
# The share of a grid's letters that may be out of step:
_TIDY = 0.08  # if it needs no second look
_TIDY_IF_SMALL = 0.12  # in a small or shaped one, which is less evidence
_TIDY_IF_LARGE = 0.2
# How far along the row most letters are from their places, in cells:
_IN_COLUMNS = 0.06  # at most, unless the font is proportional
_IN_WORDS = 0.08  # at least, in running text
_WIDE = 1.6  # letters' sizes from one to the next, which no running text has


class LatticeReading(NamedTuple):
    recognised: RecognisedGrid
    is_plain: bool  # a large and tidy rectangle, which no other way of looking will better


class Sample(NamedTuple):
    """A first look at a few of a lattice's cells."""

    lattice: Lattice  # upright, and with the size that the letters prove to have
    lens: Lens
    signs: Array
    offsets: Array  # of each letter along its row, in cells
    is_mirrored: bool

    @property
    def is_legible(self) -> bool:
        letters = read_letters(self.signs)
        return letters.sure >= _LEGIBLE * len(self.signs) and len(set(letters.cells[letters.confidence >= SURE])) > 1


def read_lattice(image: Array, lattice: Lattice) -> LatticeReading | None:
    if len(lattice.cells) < _SPARSE * lattice.area:
        return None
    sample = sample_of(image, lattice)
    if sample.is_mirrored or not sample.is_legible or _is_running_text(sample.offsets, sample.lattice):
        return None
    kind = kind_of(sample.signs)
    survey = surveyed(sample.lens, sample.lattice, kind)
    return _read(image, survey, kind, sample.lattice) if survey else None


def sample_of(image: Array, lattice: Lattice) -> Sample:
    turns = _turns(lattice)
    chosen = np.argsort(np.abs(lattice.cells - lattice.cells.mean(axis=0)).sum(axis=1))[:_SAMPLE]
    lattice, centres = turns[0], lattice.pixels(lattice.cells[chosen])
    lens = Lens(image, centres, lattice.axes(lattice.cells[chosen]))
    seen = lens.look(centres, lattice.axes(lattice.cells[chosen]))
    turn = int((seen.turns.sum(axis=0) + _OWN_TURN * (np.arange(TURNS) == 0)).argmax())
    if turn:
        lattice = turns[-turn % len(turns)]
        seen = lens.look(centres, lattice.axes(lattice.cells[chosen]))
    for _ in range(2):
        if abs(np.log(scale := float(np.median(seen.scales)))) > 0.08:
            lattice = replace(lattice, letter_size=lattice.letter_size * scale)
            seen = lens.look(centres, lattice.axes(lattice.cells[chosen]))
    return Sample(lattice, lens, seen.signs, seen.offsets[:, 0] / lattice.spacing, is_mirrored=turn >= len(turns))


def _is_running_text(offsets: Array, lattice: Lattice) -> bool:
    return lattice.spacing < _WIDE and _scatter(offsets) > _IN_WORDS


def _scatter(offsets: Array) -> float:
    return float(np.quantile(np.abs(offsets), 0.8))


def _turns(lattice: Lattice) -> list[Lattice]:
    """Return the lattice in each quarter turn, first that in which its rows run rightwards."""
    pitch = float(np.hypot(*lattice.steps.T).max())
    turns = [replace(lattice, letter_size=0.6 * pitch) if lattice.letter_size > _LARGEST_LETTER * pitch else lattice]
    for _ in range(3):
        turns.append(turns[-1].turned())
    level = int(np.argmax([turn.steps[0, 0] / np.hypot(*turn.steps[0]) for turn in turns]))
    return turns[level:] + turns[:level]


def _read(image: Array, survey: Survey, kind: Kind, lattice: Lattice) -> LatticeReading | None:
    is_covered, is_inked = covered_cells(image, survey, kind), ~kind.is_likely(BLANK, survey.signs)
    is_inside, is_rectangle = grid_cells(survey.is_own, survey.has_letter, is_inked, is_covered)
    untidy = (survey.has_letter & ~survey.is_own)[is_inside if is_rectangle else is_inside | beside(is_inside)].mean()
    is_large = is_rectangle and is_inside.sum() >= _LARGE
    offsets = survey.offsets[is_inside & survey.has_letter]
    if untidy > (_TIDY_IF_LARGE if is_large else _TIDY_IF_SMALL) or _is_running_text(offsets, lattice):
        return None
    letters, kept = _letters(survey.signs, is_inside)
    if not is_puzzle(letters):
        return None
    is_hidden = bool((is_covered[kept] & (letters.cells == BLANK)).any())
    recognised = RecognisedGrid(letters, survey.centres[kept], lattice.letter_size, is_hidden)
    return LatticeReading(recognised, is_plain=bool(is_large and untidy < _TIDY and _scatter(offsets) < _IN_COLUMNS))


def _letters(signs: Array, is_inside: Array) -> tuple[Letters, tuple[slice, slice]]:
    """Return the letters in these cells without the grid's margins, and which rows and columns that leaves."""
    read = read_letters(signs[is_inside])
    letters = Letters(np.full(is_inside.shape, BLANK, read.cells.dtype), np.ones(is_inside.shape))
    letters.cells[is_inside], letters.confidence[is_inside] = read
    kept = without_margins(letters.cells)
    letters = letters.part(kept)
    is_empty = letters.cells == BLANK
    if is_empty.mean() < 1 - _NEARLY_FULL:  # without its margins, a shape may prove to be a rectangle with holes
        letters.confidence[is_empty] = 0
    return letters, kept
