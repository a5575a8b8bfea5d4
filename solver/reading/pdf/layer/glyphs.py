"""PDFium's characters -> glyphs, each with its true text, place and size.

PDFium's own spaces, line ends and boxes of ligatures are guesses that are often wrong, so they are not used.
"""

import ctypes
import math
import re
import unicodedata
from functools import lru_cache
from typing import Any, NamedTuple

from pypdfium2 import raw

from solver.cells import is_right_to_left
from solver.reading.pdf.layer.clusters import Cluster, clusters_of, is_space
from solver.reading.pdf.layer.parts import PageObject, key_of
from solver.reading.pdf.layer.pixels import Pixels, Rect
from solver.reading.pdf.words import BULLET, LINE_HEIGHT, UNKNOWN, Word

# In ems:
_MIDDLE = 0.35  # of a capital, above the baseline
_TALLEST = 4  # a taller glyph is in a font that gives no true size, as bitmap fonts do

_FINE = 100  # heights are compared in so many parts of a pixel
_LONGEST_NAME = 128  # bytes, of a font
_PICTURE_FONT = re.compile(r"(?i)wingdings|webdings|dingbats|awesome|material.?(icons|symbols)")
_HYPHENS = "\x02\ufffe"  # PDFium's codes for one that ends a line
# PDFium reverses the letters of a ligature with the line, unless Unicode has a character for it, as for these.
_LAM_ALEF_AND_ALLAH = ("لا", "لأ", "لإ", "لآ", "الله")


class _GlyphMetrics(NamedTuple):
    font: str
    is_pictures: bool  # the font has pictures in the places of letters
    size: float
    drop: float  # from the top of a glyph's box to the middle of its line


class FontNames:
    """Asks for the fonts of a page's characters, all through one buffer."""

    def __init__(self, text: Any) -> None:
        self._text, self._buffer = text, ctypes.create_string_buffer(_LONGEST_NAME)

    def at(self, index: int) -> str:
        length = raw.FPDFText_GetFontInfo(self._text, index, self._buffer, _LONGEST_NAME, None)
        is_filled = 0 < length <= _LONGEST_NAME  # or the buffer still has the last one
        return self._buffer.value.decode("latin-1") if is_filled else ""


class _GlyphMeasurer:
    """Measures glyphs. That is slow, and a page repeats few, so each is measured once in each font and size."""

    def __init__(self, text: Any, pixels: Pixels) -> None:
        self._text, self._pixels = text, pixels
        self._fonts = FontNames(text)
        self._known: dict[tuple[str, str, int], _GlyphMetrics] = {}

    def of(self, index: int, characters: str, top: float, bottom: float) -> _GlyphMetrics:
        font = self._fonts.at(index)
        key = font, characters, round(_FINE * (bottom - top))
        if key not in self._known:
            self._known[key] = self._measured(index, font, top, bottom)
        return self._known[key]

    def _measured(self, index: int, font: str, top: float, bottom: float) -> _GlyphMetrics:
        matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetMatrix(self._text, index, matrix)
        raw.FPDFText_GetCharOrigin(self._text, index, x, y)
        size = abs(raw.FPDFText_GetFontSize(self._text, index)) * math.hypot(matrix.c, matrix.d) * self._pixels.scale
        if bottom - top > _TALLEST * size:
            size = (bottom - top) / LINE_HEIGHT
        middle = self._pixels.point(x.value, y.value).imag - _MIDDLE * size
        return _GlyphMetrics(font, bool(_PICTURE_FONT.search(font)), size, middle - top)


def glyphs_of(text: Any, parts: list[PageObject], hidden: set[int], pixels: Pixels) -> list[Word]:
    """Return the glyphs that lie on the page, with the spaces that the file has, in PDFium's order."""
    drawn = drawn_characters(text.raw, hidden)
    rects = pixels.rects([box for _, _, _, box in drawn])
    clusters, types = clusters_of(parts), _GlyphMeasurer(text.raw, pixels)
    glyphs, runs, done = list[Word](), dict[bytes, tuple[_GlyphMetrics, float]](), set[bytes]()
    for (index, key, characters, _), (left, top, right, bottom) in zip(drawn, rects, strict=True):
        if key not in runs:  # the glyphs of one text object share their type and their line
            kind = types.of(index, characters, top, bottom)
            runs[key] = kind, round(top + kind.drop, 2)
        kind, y = runs[key]
        if not kind.size or not pixels.shows((left + right) / 2, y):
            continue
        if key not in clusters:
            glyphs.append(Word(_spelled(characters, kind.is_pictures), left, right, y, kind.size, kind.font))
        elif key not in done:
            done.update(key_of(part.handle) for part in clusters[key].parts)
            glyphs += _cluster_and_spaces(clusters[key], kind, pixels)
    return [glyph for glyph in glyphs if glyph.text]


def shown(text: str) -> str:
    """Return the text as it shows: ligatures as their letters, and without what only steers the layout."""
    if text.isascii() and text.isprintable():
        return text
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # an emoji comes as two halves
    return "".join(map(_shown_character, whole))


def _shown_character(character: str) -> str:
    if character in _HYPHENS:
        return "-"
    if character == "\xad":
        return "\u2010"
    if character.isspace():
        return " "
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    if not character.isprintable():
        return UNKNOWN
    is_ligature = "\ufb00" <= character <= "\ufefc"
    return unicodedata.normalize("NFKC", character) if is_ligature else character


@lru_cache(1024)
def _spelled(characters: str, is_pictures: bool) -> str:
    """Return the text of one glyph."""
    if is_pictures:
        return " " if characters.isspace() else BULLET
    text = shown(characters)
    if len(text) > 1 and is_right_to_left(text) and text not in _LAM_ALEF_AND_ALLAH:
        letters = [character for character in reversed(text) if character.isalpha()]
        marks = [character for character in reversed(text) if not character.isalpha()]
        return "".join(letters + marks)
    return text


def drawn_characters(text: Any, hidden: set[int]) -> list[tuple[int, bytes, str, Rect]]:
    """Return each glyph's index, text object, characters and box. The letters of a ligature come with one box."""
    rect, found = raw.FS_RECTF(), list[tuple[int, bytes, str, Rect]]()
    pointer = ctypes.pointer(rect)  # ctypes would make one for each call
    for index in range(raw.FPDFText_CountChars(text)):
        part = raw.FPDFText_GetTextObject(text, index)
        if not part or index in hidden or not raw.FPDFText_GetLooseCharBox(text, index, pointer):
            continue
        character = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        key, box = key_of(part), (rect.left, rect.bottom, rect.right, rect.top)
        if character.isspace() and box[:2] == box[2:]:  # one of PDFium's own
            continue
        if found and found[-1][3] == box and found[-1][1] == key:
            found[-1] = index, key, found[-1][2] + character, box
        else:
            found.append((index, key, character, box))
    return found


def _cluster_and_spaces(cluster: Cluster, kind: _GlyphMetrics, pixels: Pixels) -> list[Word]:
    """Return the cluster as one glyph, with the space on either side if the file has one."""
    left, right, baseline = cluster.extent(kind.size, pixels)
    glyph = Word(shown(cluster.text), left, right, baseline - _MIDDLE * kind.size, kind.size, kind.font)
    return [*_space(cluster.before, kind, pixels), glyph, *_space(cluster.after, kind, pixels)]


def _space(part: PageObject | None, kind: _GlyphMetrics, pixels: Pixels) -> list[Word]:
    if not part or not is_space(part):
        return []
    start = pixels.point(*part.origin())
    return [Word(" ", start.real, start.real, start.imag - _MIDDLE * kind.size, kind.size, kind.font)]
