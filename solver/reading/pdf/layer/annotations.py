"""What a viewer added to a page: text that was typed in, and shapes that may cover the page's own."""

import ctypes
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pypdfium2 import raw

from solver import limits
from solver.cells import is_right_to_left
from solver.reading.pdf.layer.glyphs import shown
from solver.reading.pdf.layer.pixels import Pixels, Rect
from solver.reading.pdf.words import LINE_HEIGHT, TYPED_IN, Word

_USUAL_SIZE = 12  # points, for text that does not give its own
_ADVANCE = 0.55  # ems; about what a character takes
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


class _Annotation(NamedTuple):
    rect: Rect
    text: str  # that it puts on the page
    style: str


def covers_of(page: Any) -> list[Rect]:
    return [annotation.rect for annotation in _annotations(page)]


def typed_in(page: Any, pixels: Pixels) -> list[Word]:
    """Return the words of the page's text boxes. PDFium gives only a box's text and frame, so places are estimates."""
    words = []
    for rect, text, style in _annotations(page):
        left, top, right, bottom = pixels.rect(rect)
        lines = text[: limits.PAGE_CHARACTERS.most].rstrip().splitlines()
        if not lines or not (left < right and top < bottom):
            continue
        size = min(_size_in(style) * pixels.scale, (bottom - top) / len(lines))
        step = min(LINE_HEIGHT * size, (bottom - top) / len(lines))
        advance = min(_ADVANCE * size, (right - left) / max(map(len, lines)))
        for index, line in enumerate(lines):
            y = top + (index + 0.5) * step
            for word in re.finditer(r"\S+", line):
                start, stop = left + word.start() * advance, left + word.end() * advance
                if is_right_to_left(line):
                    start, stop = left + right - stop, left + right - start
                words.append(Word(shown(word[0]), start, stop, y, size, TYPED_IN))
    return [word for word in words if word.text and pixels.shows(word.x, word.y)]


def _annotations(page: Any) -> Iterator[_Annotation]:
    """Yield those that show."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        handle, rect = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        kind = raw.FPDFAnnot_GetSubtype(handle)
        is_seen = kind != raw.FPDF_ANNOT_LINK and not raw.FPDFAnnot_GetFlags(handle) & _UNSEEN
        raw.FPDFAnnot_GetRect(handle, rect)
        text = _value(handle, b"Contents") if kind == raw.FPDF_ANNOT_FREETEXT else ""
        style = _value(handle, b"DA")
        raw.FPDFPage_CloseAnnot(handle)
        if is_seen:
            (left, right), (bottom, top) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
            yield _Annotation((left, bottom, right, top), text, style)


def _value(handle: Any, key: bytes) -> str:
    length = raw.FPDFAnnot_GetStringValue(handle, key, None, 0)
    value = (ctypes.c_ushort * (length // 2))()
    raw.FPDFAnnot_GetStringValue(handle, key, value, length)
    return bytes(value).decode("utf-16-le", "replace").rstrip("\0")


def _size_in(style: str) -> float:
    """Return the size of type in `/Helv 12 Tf`."""
    match = re.search(r"\s([1-9]\d{0,2}(?:\.\d+)?)\s+Tf", style)
    return float(match[1]) if match else _USUAL_SIZE
