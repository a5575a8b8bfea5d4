"""Checks a PDF's text layer against what is drawn, because a font may map its shapes to the wrong letters."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import cv2
import numpy as np

from solver.reading.pdf.words import Word
from solver.reading.pictures.grid.ink import ink_of
from solver.reading.pictures.grid.letters import SURE, read_letters
from solver.reading.pictures.grid.sheet import GlyphSheet
from solver.reading.pictures.grid.tiles import LETTER
from solver.reading.pictures.loading import Array

_TILE = 48
_SAMPLES = 2  # of each letter: one may be under a mark
_LETTERS = 40  # different ones that are looked at
_AGREEING_SHARE = 0.6
_LATIN_SHARE = 0.85  # some letters of another script look Latin, but if so many do, they are
_FEW_LETTERS = 10  # too few to say that
_CAPITAL = 0.72  # of an em
_ALIKE = str.maketrans("l1j0q", "iiioo")


def is_known_script(letters: Sequence[Word]) -> bool:
    return 2 * sum(_unaccented(letter.text).isascii() for letter in letters) > len(letters)


def tells_truth(image: Array, letters: Sequence[Word]) -> bool:
    """Return whether these characters of one font are drawn as the letters that they claim to be."""
    chosen = _samples(letters)
    if not chosen:
        return False
    glyphs = np.array([[_glyph(image, letter) for letter in chosen]])
    read = read_letters(GlyphSheet(glyphs, np.ones(glyphs.shape[:2], bool), np.zeros((1, len(chosen), 2)), 0))
    seen, is_sure = read.cells.reshape(-1, _SAMPLES), (read.confidence >= SURE).reshape(-1, _SAMPLES)
    if not is_known_script(chosen):
        is_latin = np.array([[_unaccented(text).isascii() for text in copies] for copies in seen])
        return len(seen) < _FEW_LETTERS or bool((is_sure & is_latin).all(axis=1).mean() < _LATIN_SHARE)
    return _agree([letter.text for letter in chosen[::_SAMPLES]], seen, is_sure)


def _samples(letters: Sequence[Word]) -> list[Word]:
    """Return two copies of each letter in the commoner case, one after the other."""
    is_lower = 2 * sum(letter.text.islower() for letter in letters) > len(letters)
    copies = defaultdict[str, list[Word]](list)
    for letter in letters:
        if letter.text.isalnum() and letter.text.islower() == is_lower:
            copies[letter.text].append(letter)
    return [letter for same in list(copies.values())[:_LETTERS] for letter in (same[0], same[len(same) // 2])]


def _agree(claims: list[str], seen: Array, is_sure: Array) -> bool:
    """Return whether the recogniser bears out the text layer.

    Most letters must be seen as claimed. No plain letter may be surely seen as another in both of its copies.
    """
    pairs = zip(seen, claims, strict=True)
    agrees = np.array([[_likeness(text) == _likeness(claim) for text in copies] for copies, claim in pairs])
    is_plain = np.array([claim.isascii() and claim.isalpha() for claim in claims])
    is_contradicted = (is_sure & ~agrees).all(axis=1) & is_plain
    return bool(agrees.any(axis=1).mean() > _AGREEING_SHARE and not is_contradicted.any())


def _likeness(letter: str) -> str:
    return _unaccented(letter).lower().translate(_ALIKE)


def _unaccented(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[:1]


def _glyph(image: Array, letter: Word) -> Array:
    """Return the ink of one character, at the size that the recogniser reads."""
    scale = LETTER / (_CAPITAL * letter.size)
    place = np.array([[scale, 0, _TILE / 2 - scale * letter.x], [0, scale, _TILE / 2 - scale * letter.y]])
    ink = ink_of(cv2.warpAffine(image, place, (_TILE, _TILE), borderMode=cv2.BORDER_REPLICATE), LETTER // 2)
    ink[:, np.abs(np.arange(_TILE) - _TILE / 2) > scale * (letter.right - letter.left) / 2 + 1] = 0
    glyph: Array = (ink * (255 / max(1, int(ink.max())))).astype(np.uint8)
    return glyph
