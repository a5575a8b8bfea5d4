"""One lattice -> the grid that stands on it, if there is one."""

from typing import NamedTuple

import numpy as np

from solver.reading.pictures.grid.lattice import FEWEST, Lattice
from solver.reading.pictures.grid.letters import NEARLY_FULL, Letters, RecognisedGrid, legibility, read_letters, variety
from solver.reading.pictures.grid.likeness import tallness
from solver.reading.pictures.grid.margins import without_margins
from solver.reading.pictures.grid.plausible import is_puzzle
from solver.reading.pictures.grid.sheet import GlyphSheet, cut_sheet, sample_glyphs
from solver.reading.pictures.loading import Array

LARGE = 64  # cells; a full rectangle of so many does not come about by chance
_COSTLY = 900  # cells; so many are read only if a sample shows different letters
_FULL = 0.6  # of its rectangle, for a large lattice to be read without a sample
_SPARSE = 0.25  # of its rectangle; a lattice that fills less has wandered through text
# The share of cells that may be blemished:
_TIDY = 0.08  # in a grid that needs no second look
_TIDY_IF_SMALL = 0.12  # in a small or shaped one, which is less evidence
_TIDY_IF_LARGE = 0.24
# Which way is up:
_SAMPLE = 12  # glyphs that are read first
_LEGIBLE = 0.5
_PLAINLY_LEGIBLE = 0.97  # a mean confidence that letters do not reach upside down
_TALL = 1.1  # of their width; letters that stand upright are taller than this, on average
_OWN_TURN = 0.08  # the head start of the way in which the picture lies
_CLEAR_LEAD = 0.3  # of another turn, for the sample to be enough


class LatticeReading(NamedTuple):
    recognised: RecognisedGrid
    is_whole: bool  # a large, tidy and full rectangle
    is_closed: bool  # no line of letters lies beside it


def attempt(image: Array, lattice: Lattice) -> LatticeReading | None:
    if len(lattice.cells) < _SPARSE * lattice.area:
        return None
    turns = _turns(lattice)
    # Most pictures are upright and clear. Then it is quicker to read all the letters than a sample in four turns.
    is_likely = max(LARGE, _FULL * lattice.area) <= len(lattice.cells) <= _COSTLY
    sheet = cut_sheet(image, turns[0]) if is_likely else None
    as_it_lies = _read(sheet, lattice) if sheet and tallness(sheet.glyphs[sheet.inked]) > _TALL else None
    if as_it_lies and _is_plainly_legible(as_it_lies.recognised.letters):
        return as_it_lies
    upright = _upright(image, turns)
    if as_it_lies and upright is turns[0]:
        return as_it_lies
    sheet = cut_sheet(image, upright) if upright else None
    return _read(sheet, lattice) if sheet else None


def _read(sheet: GlyphSheet, lattice: Lattice) -> LatticeReading | None:
    if not _is_tidy(sheet):
        return None
    read = read_letters(sheet)
    kept = without_margins(read, sheet.glyphs)
    letters, inked = read.part(kept), sheet.inked[kept]
    if inked.mean() > NEARLY_FULL:  # without its margins, a shape may prove to be a rectangle with holes
        letters.confidence[~inked] = 0
    if not is_puzzle(letters):
        return None
    is_whole = sheet.untidy < _TIDY and letters.sure >= LARGE and bool(inked.all())
    return LatticeReading(RecognisedGrid(letters, sheet.centres[kept], lattice.letter_size), is_whole, sheet.is_closed)


def legibility_by_turn(glyphs: Array) -> Array:
    """Return how well the glyphs read as they are, and after each further quarter turn."""
    return np.array([legibility(np.rot90(glyphs, quarter, axes=(1, 2))) for quarter in range(4)])


def _is_plainly_legible(letters: Letters) -> bool:
    return bool(letters.confidence[letters.cells != " "].mean() > _PLAINLY_LEGIBLE)


def _is_tidy(sheet: GlyphSheet) -> bool:
    is_large = sheet.inked.sum() >= LARGE and not sheet.is_shaped
    return bool(sheet.inked.sum() >= FEWEST and sheet.untidy <= (_TIDY_IF_LARGE if is_large else _TIDY_IF_SMALL))


def _turns(lattice: Lattice) -> list[Lattice]:
    """Return the lattice in each quarter turn, first that in which its rows run rightwards."""
    turns = [lattice]
    for _ in range(3):
        turns.append(turns[-1].turned())
    level = int(np.argmax([turn.steps[0, 0] / np.hypot(*turn.steps[0]) for turn in turns]))
    return turns[level:] + turns[:level]


def _upright(image: Array, turns: list[Lattice]) -> Lattice | None:
    """Return the turn that reads best, or nothing if none can be read."""
    glyphs = sample_glyphs(image, turns[0])
    if len(glyphs) < FEWEST // 2 or (len(turns[0].cells) > _COSTLY and variety(glyphs) < 3):
        return None
    for sample in (glyphs[:_SAMPLE], glyphs):
        scores = legibility_by_turn(sample)
        if scores.max() < _LEGIBLE:
            return None
        # The model knows vertical writing: upright glyphs also read well a quarter turn on, but not in the other two.
        merits = 1.5 * scores + np.roll(scores, -1) - 0.5 * np.roll(scores, 2)
        merits[0] += _OWN_TURN
        second, best = np.sort(merits)[-2:]
        if merits.argmax() == 0 or best - second > _CLEAR_LEAD:
            break
    return turns[int(merits.argmax())]
