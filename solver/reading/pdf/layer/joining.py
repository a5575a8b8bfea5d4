"""Glyphs -> words, by the gaps between them."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

import numpy as np

from solver.cells import is_right_to_left, starts_with_mark
from solver.reading.gaps import split_when
from solver.reading.pdf.words import BULLET, UNKNOWN, Word, font_of, from_the_right, lines_of

# In ems:
_TOUCHING = 0.14  # if the usual gap between a line's letters is wider, each stands alone
_SLACK = 0.11  # by how much a gap within a word may exceed the usual one
_FAR = 3.5  # a wider gap ends a stretch of text
_SAME_LINE = 0.4
_HOLAM_OFFSET = 0.15  # from that point back to its letter

_HOLAM = "\u05b9"  # the Hebrew point that is written past its letter's left edge


def words_of(glyphs: list[Word]) -> list[Word]:
    """Return the glyphs joined where they touch. The file's order keeps apart texts that lie on one another."""
    if _has_right_to_left(glyphs):  # PDFium turns some parts of such lines round, and leaves others
        glyphs = [glyph for line in lines_of(_marks_on_nearest(glyphs)) for glyph in line]
    return [word for stretch in _stretches(_marks_on_previous(glyphs)) for word in _words(stretch)]


def _has_right_to_left(glyphs: list[Word]) -> bool:
    return any(is_right_to_left([text]) for text in {glyph.text for glyph in glyphs} if not text.isascii())


def _marks_on_previous(glyphs: list[Word]) -> list[Word]:
    """Return the glyphs with each accent or vowel sign as a part of the letter that it follows."""
    joined: list[Word] = []
    for glyph in glyphs:
        if joined and not glyph.text.isascii() and starts_with_mark(glyph.text):
            joined[-1] = _joined([joined[-1], glyph])
        else:
            joined.append(glyph)
    return joined


def _marks_on_nearest(glyphs: list[Word]) -> list[Word]:
    """Return the glyphs with each mark as a part of the letter that it stands on."""
    letters = [glyph for glyph in glyphs if not starts_with_mark(glyph.text)]
    bases = [index for index, letter in enumerate(letters) if letter.text != " "]
    if not bases:
        return letters
    left, right, y = np.array([(letters[index].left, letters[index].right, letters[index].y) for index in bases]).T
    for mark in glyphs:
        if starts_with_mark(mark.text):
            x = mark.x + _HOLAM_OFFSET * mark.size if mark.text == _HOLAM else mark.x
            index = bases[int((np.maximum(left - x, x - right) + np.abs(y - mark.y)).argmin())]
            letters[index] = letters[index]._replace(text=letters[index].text + mark.text)
    return letters


def _stretches(glyphs: list[Word]) -> Iterator[list[Word]]:
    """Yield the runs of glyphs on one line that no space parts."""
    stretch: list[Word] = []
    for glyph in glyphs:
        if stretch and (glyph.text == " " or not _follows(stretch[-1], glyph)):
            yield stretch
            stretch = []
        if glyph.text != " ":
            stretch.append(glyph)
    if stretch:
        yield stretch


def _follows(before: Word, after: Word) -> bool:
    size = before.size
    if abs(after.y - before.y) > _SAME_LINE * size or not before.left - size < after.left < before.right + _FAR * size:
        return False
    is_picture = before.text in (BULLET, UNKNOWN) or after.text in (BULLET, UNKNOWN)
    return before.font == after.font or not is_picture


def _words(stretch: list[Word]) -> list[Word]:
    """Return the stretch cut at its wide gaps. Letters that are set apart may be cells, so they stay apart here."""
    if len(stretch) == 1:
        return stretch
    gaps = [after.left - before.right for before, after in pairwise(stretch)]
    usual, size = max(0, median_low(gaps)), stretch[0].size
    is_spaced = usual > _TOUCHING * size
    widest = min(usual / 4, _TOUCHING * size) if is_spaced else usual + _SLACK * size
    runs = split_when(stretch, lambda before, after: after.left - before.right > widest)
    return [_joined(run, is_spaced) for run in runs]


def _joined(glyphs: list[Word], is_spaced: bool = False) -> Word:
    first = glyphs[0]
    if len(glyphs) == 1:
        return Word(first.text, first.left, first.right, first.y, first.size, first.font, is_spaced)
    texts = [glyph.text for glyph in glyphs]
    text = "".join(texts)
    if not text.isascii() and is_right_to_left(texts):
        text = from_the_right(texts)
    left, right = min(glyph.left for glyph in glyphs), max(glyph.right for glyph in glyphs)
    return Word(text, left, right, first.y, first.size, font_of(glyphs), is_spaced)
