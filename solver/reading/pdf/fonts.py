"""Checks a PDF's text layer against what is drawn, because a font may map its shapes to the wrong letters."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from solver.reading.pdf.words import Word
from solver.reading.pictures.grid.lens import Lens
from solver.reading.pictures.grid.letters import read_letters
from solver.reading.pictures.grid.signs import SIGNS
from solver.reading.pictures.loading import Array

_SAMPLES = 2  # of each letter: one may be under a mark
_LETTERS = 40  # different ones that are looked at
_AGREEING_SHARE = 0.6
_KNOWN_SHARE = 0.85  # some letters of an unknown script look like known ones, but if so many do, they are
_FEW_LETTERS = 10  # too few to say that
_LETTER = 0.68  # of an em
# How well the claimed letter explains what is drawn, of how well the best one does:
_AGREES, _CONTRADICTS = 0.02, 0.001


def _plain(letter: str) -> str:
    return unicodedata.normalize("NFD", letter.lower())[0] if len(letter) == 1 else ""


_PLAIN_SIGNS = np.array([_plain(sign) for sign in SIGNS])


def is_known_script(letters: Sequence[Word]) -> bool:
    known = set(_PLAIN_SIGNS.tolist()) - {""}
    return 2 * sum(_plain(letter.text[:1]) in known for letter in letters) > len(letters)


def tells_truth(image: Array, letters: Sequence[Word]) -> bool:
    """Return whether these characters of one font are drawn as the letters that they claim to be.

    Most must look as claimed, and none may look clearly otherwise in both of its copies.
    """
    chosen = _samples(letters)
    if not chosen:
        return False
    signs = _signs_at(image, chosen)
    if not is_known_script(chosen):
        return len(chosen) < _SAMPLES * _FEW_LETTERS or read_letters(signs).sure < _KNOWN_SHARE * len(chosen)
    is_claimed = np.array([_plain(letter.text) for letter in chosen])[:, None] == _PLAIN_SIGNS
    fits = ((signs * is_claimed).max(axis=1) / signs.max(axis=1)).reshape(-1, _SAMPLES).max(axis=1)
    fits = fits[is_claimed[::_SAMPLES].any(axis=1)]
    return bool((fits > _AGREES).mean() > _AGREEING_SHARE and fits.min() > _CONTRADICTS)


def _samples(letters: Sequence[Word]) -> list[Word]:
    """Return two copies of each letter in the commoner case, one after the other."""
    is_lower = 2 * sum(letter.text.islower() for letter in letters) > len(letters)
    copies = defaultdict[str, list[Word]](list)
    for letter in letters:
        if len(letter.text) == 1 and letter.text.isalnum() and letter.text.islower() == is_lower:
            copies[letter.text].append(letter)
    return [letter for same in list(copies.values())[:_LETTERS] for letter in (same[0], same[len(same) // 2])]


def _signs_at(image: Array, letters: Sequence[Word]) -> Array:
    centres = np.array([(letter.x, letter.y) for letter in letters])
    axes = np.array([_LETTER * letter.size * np.eye(2) for letter in letters])
    return Lens(image, centres, axes).look(centres, axes).signs
