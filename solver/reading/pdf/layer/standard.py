"""Proves that one of PDF's standard fonts tells the truth, which spares loading the recogniser.

PDFium has these fonts itself. So a text can be set again from the letters that it claims, and the two compared.
"""

import ctypes
from collections import defaultdict
from contextlib import closing
from typing import Any

from pypdfium2 import raw

from solver.reading.pdf.layer.glyphs import FontNames, drawn_characters
from solver.reading.pdf.layer.parts import PageObject, key_of, parts_of

_EM = 40  # pixels, at which texts are compared
_LONGEST = 200  # characters; a longer text would make a large picture


def has_standard_letters(page: Any, font: str) -> bool:
    """Return whether the font draws each letter as the standard font does. False does not prove that it lies."""
    parts = parts_of(page)
    if any(part.kind == raw.FPDF_PAGEOBJ_IMAGE for part in parts):  # a scan may show other letters than its text
        return False
    handles = {key_of(part.handle): part.handle for part in parts}
    proved = set[str]()
    for key, text in _texts_in(page, font).items():
        if not proved.issuperset(text):
            if key not in handles or len(text) > _LONGEST or not _is_as_claimed(page.pdf, handles[key], font, text):
                return False
            proved.update(text)
    return bool(proved)


def _texts_in(page: Any, font: str) -> dict[bytes, str]:
    """Return what each text object in this font claims to say, by the object's key."""
    texts = defaultdict[bytes, str](str)
    with closing(page.get_textpage()) as text:
        names = FontNames(text.raw)
        for index, key, characters, _ in drawn_characters(text.raw, set()):
            if names.at(index) == font:
                texts[key] += characters
    return texts


def _is_as_claimed(document: Any, handle: Any, font: str, text: str) -> bool:
    """Return whether a text object looks like this text in the standard font. It is moved to the origin for that."""
    size = ctypes.c_float()
    raw.FPDFTextObj_GetFontSize(handle, size)
    twin = raw.FPDFPageObj_NewTextObj(document, font.encode("latin-1"), size) if size.value > 0 else None
    if not twin:  # it is no standard font
        return False
    codes = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le", "surrogatepass"))
    raw.FPDFText_SetText(twin, ctypes.cast(codes, raw.FPDF_WIDESTRING))
    raw.FPDFPageObj_SetMatrix(handle, raw.FS_MATRIX(1, 0, 0, 1, 0, 0))
    is_alike = _look_alike(document, handle, twin, _EM / size.value)
    raw.FPDFPageObj_Destroy(twin)
    return is_alike


def _look_alike(document: Any, one: Any, other: Any, scale: float) -> bool:
    # Widely spaced letters would make a huge picture, so the sizes are compared first.
    if PageObject(one, raw.FPDF_PAGEOBJ_TEXT).bounds() != PageObject(other, raw.FPDF_PAGEOBJ_TEXT).bounds():
        return False
    ink = _ink(document, one, scale)
    return any(ink) and ink == _ink(document, other, scale)


def _ink(document: Any, handle: Any, scale: float) -> bytes:
    """Return how much of each pixel a text covers, whatever its colour."""
    bitmap = raw.FPDFTextObj_GetRenderedBitmap(document, None, handle, scale)
    if not bitmap:
        return b""
    length = raw.FPDFBitmap_GetStride(bitmap) * raw.FPDFBitmap_GetHeight(bitmap)
    pixels = ctypes.string_at(raw.FPDFBitmap_GetBuffer(bitmap), length)
    raw.FPDFBitmap_Destroy(bitmap)
    return pixels[3::4]  # each is blue, green, red and alpha
