"""What the network saw -> letters. The grid's alphabet settles those that look alike, as A, Α and А do."""

from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.grid.network import normalised
from solver.reading.pictures.grid.signs import ALPHABETS, BLANK, COVERED, NO_LETTERS, SIGNS, UNKNOWN
from solver.reading.pictures.loading import Array

SURE = 0.95  # a cell that is read with less confidence is a doubt
_LIKELY = 0.4  # the confidence that dirt does not reach
# How likely a sign is before the cell is looked at. A usual letter has about 0.04.
_RARE = 3e-4  # a pen stroke may pass for an accent
_STRAY = 1e-4  # a digit among letters, or a letter in the other case
_NO_LETTER = {BLANK: 0.01, COVERED: 0.003, UNKNOWN: 0.003}
_OWN_WEIGHT = 60  # a grid of so many cells says as much about its letters as its alphabet does
_UNUSUAL_KIND = 3.0  # the logarithm of the odds against it
_FIRST_LETTER = len(NO_LETTERS)


class Letters(NamedTuple):
    cells: Array  # of strings, a space where there is no letter
    confidence: Array

    @property
    def sure(self) -> int:
        """How many letters were read with confidence."""
        return int(((self.cells != BLANK) & (self.confidence >= SURE)).sum())

    def part(self, kept: tuple[slice, slice]) -> "Letters":
        return Letters(self.cells[kept], self.confidence[kept])


class RecognisedGrid(NamedTuple):
    """A grid that was read, and where the middles of its cells are in the picture."""

    letters: Letters
    centres: Array
    letter_size: float  # in pixels
    is_covered: bool = False  # something lies on part of it

    @property
    def pitch(self) -> float:
        """How far it is from one cell to the next, across or down, whichever is less."""
        return min(float(np.linalg.norm(np.diff(self.centres, axis=axis), axis=-1).mean()) for axis in (0, 1))

    def holds(self, points: Array) -> Array:
        """Return which points lie among its cells, or right beside them."""
        outline = cv2.convexHull(self.centres.reshape(-1, 2).astype(np.float32))
        depths = [cv2.pointPolygonTest(outline, point, True) for point in points.reshape(-1, 2).tolist()]
        return np.reshape(depths, points.shape[:-1]) > -self.pitch


class Kind(NamedTuple):
    """A kind of grid."""

    odds: Array  # of each sign
    spellings: Array  # of each sign, in the grid's case

    def chances(self, signs: Array) -> Array:
        """Return the probability of each sign in each cell, given how well the signs explain it."""
        return normalised(signs * self.odds)

    def is_likely(self, sign: str, signs: Array) -> Array:
        """Return which cells more likely show this sign than not."""
        is_likely: Array = self.chances(signs)[..., SIGNS.index(sign)] > 0.5
        return is_likely

    def has_letter(self, signs: Array) -> Array:
        """Return which cells surely hold a letter, and look much like one in particular, as dirt does not."""
        chances = self.chances(signs)[..., _FIRST_LETTER:]
        has_letter: Array = (chances.sum(axis=-1) > SURE) & (chances.max(axis=-1) > _LIKELY)
        return has_letter


def _kind(*usual: str, stray: tuple[str, ...] = ()) -> Kind:
    """Return the kind of grid that is written in these alphabets, and spelled in the case of the first."""
    common = [letter for name in usual for letter in ALPHABETS[name][0]]
    odds = _NO_LETTER | {letter: _STRAY for name in stray for letter in ALPHABETS[name][0]}
    odds |= {letter: _RARE for name in usual for letter in ALPHABETS[name][1]} | dict.fromkeys(common, 1 / len(common))
    cased = str.lower if common[0].islower() else str.upper
    spellings = [cased(sign) if len(cased(sign)) == len(sign) else sign for sign in SIGNS[_FIRST_LETTER:]]
    return Kind(np.array([odds.get(sign, 0) for sign in SIGNS]), np.array([BLANK] * _FIRST_LETTER + spellings))


_USUAL_KINDS = [
    _kind("Latin capitals", stray=("Latin small", "digits")),
    _kind("Latin small", stray=("Latin capitals", "digits")),
]
_KINDS = [
    *_USUAL_KINDS,
    _kind("Latin capitals", "Latin small"),
    _kind("Latin capitals", "digits"),
    *(_kind(name) for name in ALPHABETS if not name.startswith("Latin")),
]


def kind_of(signs: Array) -> Kind:
    """Return the kind of grid that best explains these cells."""
    fits = np.log(np.einsum("cs,ks", signs, np.array([kind.odds for kind in _KINDS]))).sum(axis=0)
    fits[len(_USUAL_KINDS) :] -= _UNUSUAL_KIND
    return _KINDS[int(fits.argmax())]


def read_letters(signs: Array) -> Letters:
    """Return the likeliest letter for each of a grid's cells. What the others hold is likelier in each."""
    kind = kind_of(signs)
    chances = kind.chances(signs)
    chances = normalised(signs * (_OWN_WEIGHT * kind.odds + chances.sum(axis=0) - chances))
    best = kind.spellings[_FIRST_LETTER + chances[:, _FIRST_LETTER:].argmax(axis=1)]
    confidence = (chances * (kind.spellings == best[:, None])).sum(axis=1)
    is_empty = chances[:, [SIGNS.index(BLANK), SIGNS.index(COVERED)]].sum(axis=1) > 0.5
    return Letters(np.where(is_empty, BLANK, best), np.where(is_empty, 0, confidence))
