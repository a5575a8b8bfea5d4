"""PDFium's characters -> glyphs, each with its true text, place and size.

PDFium's own spaces, line ends and boxes of ligatures are guesses that are often wrong, so they are not used.
"""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from typing import Any, NamedTuple

from pypdfium2 import raw

from solver.cells import is_right_to_left
from solver.reading.pdf.layer.parts import Part, key_of
from solver.reading.pdf.layer.pixels import Pixels, Rect
from solver.reading.pdf.words import BULLET, LINE_HEIGHT, UNKNOWN, Word

# In ems:
_MIDDLE = 0.35  # of a capital, above the baseline
_BEARING = 0.04  # the white on each side of a glyph's ink
_TALLEST = 4  # a taller glyph is in a font that gives no true size, as bitmap fonts do

_PICTURE_FONT = re.compile(r"(?i)wingdings|webdings|dingbats|awesome|material.?(icons|symbols)")
_HYPHENS = "\x02\ufffe"  # PDFium's codes for one that ends a line
# PDFium reverses the letters of a ligature with the line, unless Unicode has a character for it, as for these.
_LAM_ALEF_AND_ALLAH = ("لا", "لأ", "لإ", "لآ", "الله")


class _Run(NamedTuple):
    """What the glyphs of one text object share."""

    font: str
    size: float
    y: float
    is_pictures: bool  # its font has pictures in the places of letters


def glyphs_of(text: Any, parts: list[Part], hidden: set[int], pixels: Pixels) -> list[Word]:
    """Return the glyphs that lie on the page, with the spaces that the file has, in PDFium's order."""
    clusters = _clusters(parts)
    glyphs, runs, done = [], dict[bytes, _Run](), set[bytes]()
    for index, key, characters, box in _drawn_characters(text.raw, hidden):
        if key not in runs:
            runs[key] = _run_of(text.raw, index, box, pixels)
        font, size, y, is_pictures = runs[key]
        if key not in clusters:
            left, _, right, _ = pixels.rect(box)
            glyph = Word(_spelled(characters, is_pictures), left, right, y, size, font)
        elif key not in done:
            done.update(key_of(part.handle) for part in clusters[key])
            glyph = _whole_cluster(clusters[key], runs[key], pixels)
        else:
            continue
        if glyph.text and size and pixels.shows((glyph.left + glyph.right) / 2, glyph.y):
            glyphs.append(glyph)
    return glyphs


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


def _run_of(text: Any, index: int, box: Rect, pixels: Pixels) -> _Run:
    name, matrix = ctypes.create_string_buffer(99), raw.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
    raw.FPDFText_GetMatrix(text, index, matrix)
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    font = name.value.decode("latin-1")
    size = abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d) * pixels.scale
    _, top, _, bottom = pixels.rect(box)
    if bottom - top > _TALLEST * size:
        size = (bottom - top) / LINE_HEIGHT
    return _Run(font, size, pixels.point(x.value, y.value).imag - _MIDDLE * size, bool(_PICTURE_FONT.search(font)))


def _clusters(parts: list[Part]) -> dict[bytes, list[Part]]:
    """Return, for each text object in a cluster, all that cluster's objects. PDFium measures only the first."""
    members = defaultdict(list)
    for part in parts:
        if part.cluster:
            members[part.cluster.key].append(part)
    return {key_of(part.handle): same for same in members.values() for part in same}


def _whole_cluster(parts: list[Part], run: _Run, pixels: Pixels) -> Word:
    """Return the cluster as one glyph. Its largest part is a letter; the others may be marks, off the baseline."""
    rects = [pixels.rect(part.bounds()) for part in parts]
    origins = [pixels.point(*part.origin()) for part in parts]
    extents = [max(right - left, bottom - top) for left, top, right, bottom in rects]
    start = origins[extents.index(max(extents))]
    baseline = start.imag
    rects = [rect for rect, origin in zip(rects, origins, strict=True) if abs(origin.imag - baseline) <= run.size]
    left = min(start.real, *(rect[0] for rect in rects))
    right = max(rect[2] for rect in rects) + _BEARING * run.size
    text = shown(parts[0].cluster.text) if parts[0].cluster else ""
    return Word(text, left, right, baseline - _MIDDLE * run.size, run.size, run.font)
