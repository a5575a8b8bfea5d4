"""Reads glyphs whose places are known, by packing them into a strip that looks like a word."""

import math
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.grid.alphabets import SYMBOLS, alphabet_of
from solver.reading.pictures.grid.likeness import TWINS, boxes, distances, originals
from solver.reading.pictures.grid.sheet import GlyphSheet
from solver.reading.pictures.grid.tiles import LETTER
from solver.reading.pictures.loading import Array
from solver.reading.pictures.recogniser import FRAME, HEIGHT, characters, frames

# Confidence:
SURE = 0.9  # a letter below this is a doubt
_CONFIRMED = 0.95  # that of one which looks like a sure one; any below it is read a second time
_CLEAR = 0.98  # beyond this, one is good company for a doubtful one, and is trusted under a pen stroke
_LIKELY = 0.7  # beyond this, ruling out its rivals may settle one
_DOUBTED = 0.5  # that of one which something contradicts
_HINT = 0.01  # of another letter, for that to be considered
_UNLIKE = 1.5 * TWINS  # a distance between glyphs
NEARLY_FULL = 0.9  # of the cells; an empty one among so many letters is more likely a letter that was missed
_DOUBTS_REREAD = 40
_GLYPHS_A_STRIP = 30
_GAP = 9  # pixels between them
_LENIENCE = 0.6  # how much of what the model gives to other scripts, or to nothing, is not held against a letter
_EXTRA_WIDTH = 0.45  # of a letter's height; a glyph that is so much wider than its like holds a second letter


class Letters(NamedTuple):
    cells: Array  # of strings, a space where there is no ink
    confidence: Array

    @property
    def sure(self) -> int:
        """How many letters were read with confidence."""
        return int(((self.cells != " ") & (self.confidence >= SURE)).sum())

    def part(self, kept: tuple[slice, slice]) -> "Letters":
        return Letters(self.cells[kept], self.confidence[kept])


class RecognisedGrid(NamedTuple):
    """A grid that was read, and where the middles of its cells are in the picture."""

    letters: Letters
    centres: Array
    letter_size: float  # in pixels


def read_letters(sheet: GlyphSheet) -> Letters:
    glyphs = sheet.glyphs[sheet.inked]
    apart = distances(glyphs)
    read, copies = np.unique(originals(apart), return_inverse=True)  # the model is slow, so twins are read once
    scores, is_double = _scores(glyphs[read])
    scores = _reread(glyphs[read], scores)[copies]
    found = _by_elimination(scores, apart)
    confidence = _by_likeness(found, apart)
    confidence[is_double[copies] | _is_too_wide(found, glyphs) | _may_be_absent_letter(found, scores, apart)] = _DOUBTED
    letters = Letters(np.full(sheet.inked.shape, " "), np.ones(sheet.inked.shape))
    letters.cells[sheet.inked], letters.confidence[sheet.inked] = found.cells, confidence
    if not sheet.is_shaped or sheet.inked.mean() > NEARLY_FULL:
        letters.confidence[~sheet.inked] = 0
    return letters


def legibility(glyphs: Array) -> float:
    """Return how sure the model is of these glyphs, on average."""
    return float(_decide(_scores(glyphs)[0], lenience=0).confidence.mean())


def variety(glyphs: Array) -> int:
    """Return how many different letters are surely among these glyphs."""
    cells, confidence = _decide(_scores(glyphs)[0])
    return len(set(cells[confidence >= SURE]))


def _reread(glyphs: Array, scores: Array) -> Array:
    """Return the scores after reading each doubtful glyph again between two clear ones, which sway the model."""
    confidence = _decide(scores).confidence
    doubts = np.argsort(confidence)[: min(_DOUBTS_REREAD, (confidence < _CONFIRMED).sum())]
    sure = glyphs[confidence > _CLEAR]
    if len(doubts) and len(sure):
        company = sure[np.random.default_rng(0).integers(len(sure), size=len(doubts) * 2 + 1)]
        company[1::2] = glyphs[doubts]
        scores[doubts] = (scores[doubts] + _scores(company)[0][1::2]) / 2
    return scores


def _by_elimination(scores: Array, apart: Array) -> Letters:
    """Return the letters, without the doubt that one may be another which looks clearly different in this grid."""
    cells, confidence = _decide(scores)
    alphabet = alphabet_of(scores)
    by_letter = alphabet.scores(scores)
    is_sure = confidence >= SURE
    has_twin = (apart < TWINS).sum(axis=1) > 1
    for index in np.flatnonzero(~is_sure & (confidence > _LIKELY) & has_twin):
        nearest = {cell: apart[index, is_sure & (cells == cell)].min() for cell in set(cells[is_sure])}
        if cells[index] not in nearest:
            unlike = [cell for cell, distance in nearest.items() if distance > 2 * TWINS]
            confidence[index] += by_letter[index, np.isin(alphabet.letters, unlike)].sum()
    return Letters(cells, np.minimum(confidence, 1))


def _by_likeness(letters: Letters, apart: Array) -> Array:
    """Return the confidence, raised where the closest glyphs were read alike, and lowered where they were not."""
    cells, confidence = letters
    is_same = cells[:, None] == cells
    others = np.where(np.eye(len(cells), dtype=bool), 1, apart)
    # How far each glyph is from the nearest that was read otherwise, read alike, and surely read alike.
    rival = np.where(~is_same & (confidence >= _DOUBTED), others, 1).min(axis=1)
    friend = np.where(is_same, others, 1).min(axis=1)
    witness = np.where(is_same & (confidence >= SURE), others, 1).min(axis=1)
    is_confirmed = (confidence >= _DOUBTED) & (witness < 0.6 * rival) & (witness < 2.5 * TWINS)
    is_contradicted = (rival < 0.7 * friend) & (rival < np.maximum(TWINS, np.median(friend)))
    return np.select([is_contradicted, is_confirmed], [_DOUBTED, np.maximum(confidence, _CONFIRMED)], confidence)


def _may_be_absent_letter(letters: Letters, scores: Array, apart: Array) -> Array:
    """Return which glyphs are unlike others of their letter, and a little like one that the grid seems to lack.

    So a soft Q shows among the Os.
    """
    alphabet = alphabet_of(scores)
    is_absent = ~np.isin(alphabet.letters, letters.cells) & (alphabet.likely == 1)
    is_hinted = alphabet.scores(scores)[:, is_absent].max(axis=1, initial=0) > _HINT
    to_plain = np.where((letters.cells[:, None] == letters.cells) & ~is_hinted, apart, np.inf).min(axis=1)
    may_be: Array = is_hinted & (to_plain > _UNLIKE) & np.isfinite(to_plain)
    return may_be


def _is_too_wide(letters: Letters, glyphs: Array) -> Array:
    """Return which glyphs hold more than the letter that they were read as does elsewhere."""
    cells, confidence = letters
    lefts, _, widths, heights = boxes(glyphs).T
    usual = {cell: np.median(widths[cells == cell]) for cell in set(cells)}
    broad = np.quantile(widths, 0.85)  # for a letter that has no other copy
    usual = {cell: width if cell.upper() in "MWÆŒ" else min(width, broad) for cell, width in usual.items()}
    is_wider = widths > np.array([usual[cell] for cell in cells]) + _EXTRA_WIDTH * LETTER
    # A second letter stays on the line and in the cell, where a stroke of the pen runs on.
    is_marked = (heights > 1.4 * LETTER) | (lefts == 0) | (lefts + widths == glyphs.shape[2])
    is_too_wide: Array = is_wider & ~(is_marked & (confidence > _CLEAR))
    return is_too_wide


def _scores(glyphs: Array) -> tuple[Array, Array]:
    """Return each glyph's probability of each symbol, and whether the model saw two letters in it."""
    scores, is_double = np.zeros((len(glyphs), len(SYMBOLS))), np.zeros(len(glyphs), bool)
    for batch in np.array_split(np.arange(len(glyphs)), 1 + len(glyphs) // _GLYPHS_A_STRIP):
        strip, edges = _pack(glyphs[batch])
        output = frames(strip)
        # The model's blank and space say where a glyph is, not which it is, so they count little against it.
        spoken = np.maximum(1 - output[:, 0] - output[:, characters().index(" ")], 0.5)
        columns, starts = _symbol_columns()
        probabilities = np.add.reduceat(output[:, columns], starts, axis=1)
        for index, (start, stop) in zip(batch, pairwise(edges), strict=True):
            slot = probabilities[start:stop]
            frame = start + slot.sum(axis=1).argmax()
            scores[index] = probabilities[frame] / spoken[frame]
            is_double[index] = _count_letters(slot) > 1
    return scores, is_double


def _count_letters(slot: Array) -> int:
    """Return how many letters the model spells in these frames."""
    said = np.where(slot.max(axis=1) > 0.5, slot.argmax(axis=1), -1)
    return int(((np.diff(said, prepend=-1) != 0) & (said >= 0)).sum())


def _pack(glyphs: Array) -> tuple[Array, list[int]]:
    """Return the glyphs side by side, black on white, and the frame at which each one's slot begins."""
    pieces: list[Array] = [np.zeros((HEIGHT, FRAME), np.uint8)]
    for glyph, (left, _, width, _) in zip(glyphs, boxes(glyphs).tolist(), strict=True):
        slot = FRAME * max(3, math.ceil((width + _GAP) / FRAME))
        shift = np.array([[1, 0, (slot - width) // 2 - left], [0, 1, (HEIGHT - len(glyph)) // 2]], np.float32)
        pieces.append(cv2.warpAffine(glyph, shift, (slot, HEIGHT)))
    edges = np.cumsum([piece.shape[1] // FRAME for piece in pieces]).tolist()
    return 255 - np.hstack([*pieces, pieces[0]]), edges


@cache
def _symbol_columns() -> tuple[Array, Array]:
    """Return the model's columns grouped by symbol, and where each group starts. A full-width A is an A."""
    symbols, columns = np.nonzero(np.array(SYMBOLS)[:, None] == np.array(characters()))
    return columns, np.searchsorted(symbols, np.arange(len(SYMBOLS)))


def _decide(scores: Array, lenience: float = _LENIENCE) -> Letters:
    """Return the likeliest letter for each glyph's scores."""
    alphabet = alphabet_of(scores)
    by_letter = alphabet.scores(scores)
    best = (by_letter * alphabet.likely).argmax(axis=-1)
    confidence = np.take_along_axis(by_letter, best[..., None], axis=-1)[..., 0]
    confidence /= 1 - lenience * np.maximum(0, 1 - by_letter.sum(axis=-1))
    return Letters(alphabet.letters[best], confidence)
