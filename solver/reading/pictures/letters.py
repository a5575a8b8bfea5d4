"""Reads glyphs whose places are known, by packing them into a strip that looks like a word."""

import string
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.pages import Array
from solver.reading.pictures.recogniser import FRAME, HEIGHT, characters, frames
from solver.reading.pictures.sheet import Sheet

SURE = 0.9
_GAP = 9
_ACCENTED = "àáâãäåąçćčďèéêëęěğìíîïłñńňòóôõöøőřśşšťùúûüůűýźżžæœß"
_SYMBOLS = [*string.ascii_letters, *string.digits, *_ACCENTED, *_ACCENTED[:-1].upper(), "|"]
# What the model calls a glyph that can only be this letter, given the kind of grid it stands in.
_LOOK_ALIKES = {
    "upper": {"l": "I", "1": "I", "|": "I", "0": "O"},
    "lower": {"I": "l", "1": "l", "|": "l", "0": "o"},
    "digits": {"O": "0", "o": "0", "I": "1", "l": "1", "|": "1"},
}


class Letters(NamedTuple):
    cells: Array  # of strings, a space where there is no ink
    confidence: Array

    @property
    def sure(self) -> int:
        """How many letters were read with confidence."""
        return int(((self.cells != " ") & (self.confidence >= SURE)).sum())


def read_letters(sheet: Sheet) -> Letters:
    scores = np.zeros((*sheet.inked.shape, len(_SYMBOLS)))
    for row, inked in enumerate(sheet.inked):
        scores[row, inked] = _scores(sheet.glyphs[row, inked])
    letters = _decide(scores, sheet.inked)
    # The model leans on a glyph's neighbours, so a doubtful one is read again between two sure ones.
    doubts, sure = np.argwhere(letters.confidence < 0.98), sheet.glyphs[sheet.inked & (letters.confidence > 0.99)]
    if 0 < len(doubts) <= 60 and len(sure):
        company = sure[np.random.default_rng(0).integers(len(sure), size=len(doubts) * 2 + 1)]
        company[1::2] = sheet.glyphs[tuple(doubts.T)]
        scores[tuple(doubts.T)] = (scores[tuple(doubts.T)] + _scores(company)[1::2]) / 2
        letters = _decide(scores, sheet.inked)
    if not sheet.is_shaped or sheet.inked.mean() > 0.9:
        letters.confidence[~sheet.inked] = 0  # a hole in a rectangle is more likely a letter that was missed
    return letters


def legibility(glyphs: Array) -> float:
    """Return how sure the model is of these glyphs, on average."""
    scores = _scores(glyphs)[None]
    return float(_decide(scores, np.ones(scores.shape[:2], bool)).confidence.mean())


def _scores(glyphs: Array) -> Array:
    """Return, for each glyph, the probability of each symbol at the frame where the model speaks of it."""
    scores = np.zeros((len(glyphs), len(_SYMBOLS)))
    for first in range(0, len(glyphs), 30):
        strip, edges = _pack(glyphs[first : first + 30])
        output = frames(strip)
        # The model's blank and space say where a glyph is, not which it is, so they count little against it.
        spoken = np.maximum(1 - output[:, 0] - output[:, characters().index(" ")], 0.5)
        columns, starts = _symbol_columns()
        probabilities = np.add.reduceat(output[:, columns], starts, axis=1)
        for index, (start, stop) in enumerate(pairwise(edges), first):
            frame = start + probabilities[start:stop].sum(axis=1).argmax()
            scores[index] = probabilities[frame] / spoken[frame]
    return scores


def _pack(glyphs: Sequence[Array] | Array) -> tuple[Array, list[int]]:
    """Return the glyphs side by side, black on white, and the frame at which each one's slot begins."""
    pieces: list[Array] = [np.zeros((HEIGHT, FRAME), np.uint8)]
    for glyph in glyphs:
        left, _, width, _ = cv2.boundingRect((glyph > 60).astype(np.uint8))
        slot = -(-max(width + _GAP, 2 * FRAME + 1) // FRAME) * FRAME
        shift = np.array([[1, 0, (slot - width) // 2 - left], [0, 1, (HEIGHT - len(glyph)) // 2]], np.float32)
        pieces.append(cv2.warpAffine(glyph, shift, (slot, HEIGHT)))
    edges = np.cumsum([piece.shape[1] // FRAME for piece in pieces]).tolist()
    return 255 - np.hstack([*pieces, pieces[0]]), edges


@cache
def _symbol_columns() -> tuple[Array, Array]:
    """Return the model's columns grouped by symbol, and where each group starts. A full-width A is an A."""
    symbols, columns = np.nonzero(np.array(_SYMBOLS)[:, None] == np.array(characters()))
    return columns, np.searchsorted(symbols, np.arange(len(_SYMBOLS)))


def _decide(scores: Array, inked: Array) -> Letters:
    totals = scores.sum(axis=(0, 1))
    tests = {"upper": str.isupper, "lower": str.islower, "digits": str.isdigit}
    weights = {kind: totals[list(map(test, _SYMBOLS))].sum() for kind, test in tests.items()}
    kind = max(weights, key=weights.__getitem__)
    cased = str.lower if kind == "lower" else str.upper
    meanings = [_LOOK_ALIKES[kind].get(s) or (s if s == "ß" else cased(s)) for s in _SYMBOLS]
    choices = np.array(sorted(set(meanings)))
    merged = scores @ (np.array(meanings)[:, None] == choices)
    # Dirt looks like an accent and a flawed letter like a digit, so those need clear evidence.
    likely = [1 if tests[kind](choice) and choice.isascii() else 0.2 for choice in choices]
    best = (merged * likely).argmax(axis=-1)
    confidence = np.take_along_axis(merged, best[..., None], axis=-1)[..., 0]
    return Letters(np.where(inked, choices[best], " "), np.where(inked, confidence, 1))
