"""PDFium's characters -> glyphs, each with its true text, place and size.

PDFium's own spaces, line ends and boxes of ligatures are guesses that are often wrong, so they are not used.
"""

import ctypes
import math
import re
import unicodedata
from typing import Any, NamedTuple

from pypdfium2 import raw

from solver.cells import is_right_to_left
from solver.reading.pdf.layer.clusters import Cluster, clusters_of, is_space
from solver.reading.pdf.layer.parts import Part, key_of
from solver.reading.pdf.layer.pixels import Pixels, Rect
from solver.reading.pdf.words import BULLET, LINE_HEIGHT, UNKNOWN, Word

# In ems:
_MIDDLE = 0.35  # of a capital, above the baseline
_TALLEST = 4  # a taller glyph is in a font that gives no true size, as bitmap fonts do

_LONGEST_NAME = 128  # bytes, of a font
_PICTURE_FONT = re.compile(r"(?i)wingdings|webdings|dingbats|awesome|material.?(icons|symbols)")
_HYPHENS = "\x02\ufffe"  # PDFium's codes for one that ends a line
# PDFium reverses the letters of a ligature with the line, unless Unicode has a character for it, as for these.
_LAM_ALEF_AND_ALLAH = ("لا", "لأ", "لإ", "لآ", "الله")


class _Font(NamedTuple):
    name: str
    is_pictures: bool  # it has pictures in the places of letters


class _Run(NamedTuple):
    """What the glyphs of one text object share."""

    font: _Font
    size: float
    y: float


class _Runs:
    """Measures text objects. A page may have one for each letter, so fonts and buffers are kept between them."""

    def __init__(self, text: Any, pixels: Pixels) -> None:
        self._text, self._pixels, self._scale = text, pixels, pixels.scale
        self._matrix, self._x, self._y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        self._name = ctypes.create_string_buffer(_LONGEST_NAME)
        self._fonts: dict[bytes, _Font] = {}

    def at(self, index: int, height: float) -> _Run:
        """Return the run of a character whose box is so high."""
        text, matrix = self._text, self._matrix
        raw.FPDFText_GetMatrix(text, index, matrix)
        raw.FPDFText_GetCharOrigin(text, index, self._x, self._y)
        size = abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d) * self._scale
        if height > _TALLEST * size:
            size = height / LINE_HEIGHT
        baseline = self._pixels.point(self._x.value, self._y.value).imag
        return _Run(self._font(index), size, baseline - _MIDDLE * size)

    def _font(self, index: int) -> _Font:
        length = raw.FPDFText_GetFontInfo(self._text, index, self._name, _LONGEST_NAME, None)
        name = self._name.value if 0 < length <= _LONGEST_NAME else b""  # or the buffer still has the last one
        if name not in self._fonts:
            decoded = name.decode("latin-1")
            self._fonts[name] = _Font(decoded, bool(_PICTURE_FONT.search(decoded)))
        return self._fonts[name]


def glyphs_of(text: Any, parts: list[Part], hidden: set[int], pixels: Pixels) -> list[Word]:
    """Return the glyphs that lie on the page, with the spaces that the file has, in PDFium's order."""
    clusters, measure = clusters_of(parts), _Runs(text.raw, pixels)
    glyphs, runs, done = list[Word](), dict[bytes, _Run](), set[bytes]()
    for index, key, characters, box in _drawn_characters(text.raw, hidden):
        left, top, right, bottom = pixels.rect(box)
        if key not in runs:
            runs[key] = measure.at(index, bottom - top)
        font, size, y = runs[key]
        if key not in clusters:
            glyphs.append(Word(_spelled(characters, font.is_pictures), left, right, y, size, font.name))
        elif key not in done:
            done.update(key_of(part.handle) for part in clusters[key].parts)
            glyphs += _cluster_and_spaces(clusters[key], runs[key], pixels)
    return [glyph for glyph in glyphs if glyph.text and glyph.size and pixels.shows(glyph.x, glyph.y)]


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


def _drawn_characters(text: Any, hidden: set[int]) -> list[tuple[int, bytes, str, Rect]]:
    """Return each glyph's index, text object, characters and box. The letters of a ligature come with one box."""
    rect, found = raw.FS_RECTF(), list[tuple[int, bytes, str, Rect]]()
    for index in range(raw.FPDFText_CountChars(text)):
        part = raw.FPDFText_GetTextObject(text, index)
        if not part or index in hidden or not raw.FPDFText_GetLooseCharBox(text, index, rect):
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


def _cluster_and_spaces(cluster: Cluster, run: _Run, pixels: Pixels) -> list[Word]:
    """Return the cluster as one glyph, with the space on either side if the file has one."""
    left, right, baseline = cluster.extent(run.size, pixels)
    glyph = Word(shown(cluster.text), left, right, baseline - _MIDDLE * run.size, run.size, run.font.name)
    return [*_space(cluster.before, run, pixels), glyph, *_space(cluster.after, run, pixels)]


def _space(part: Part | None, run: _Run, pixels: Pixels) -> list[Word]:
    if not part or not is_space(part):
        return []
    start = pixels.point(*part.origin())
    return [Word(" ", start.real, start.real, start.imag - _MIDDLE * run.size, run.size, run.font.name)]
