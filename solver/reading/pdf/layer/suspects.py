"""Finds the texts that may not show, from their colours and from what lies over and under them."""

import ctypes
from bisect import bisect
from collections.abc import Iterator

import numpy as np
from pypdfium2 import raw

from solver.reading.pdf.layer.parts import PageObject
from solver.reading.pdf.layer.pixels import Rect

FAINT = 10  # of 255; colours that differ by no more look the same
_RULE = 3  # points; a thinner shape hides no letter

_Colour = tuple[int, int, int]
_PAPER = (255, 255, 255)


class _Areas:
    """What fills areas of a page. `covers` lie above all parts."""

    def __init__(self, parts: dict[int, PageObject], covers: list[Rect]) -> None:
        self._orders = list(parts)  # the places of the parts in the order of drawing
        self._rects = np.array([*(part.bounds() for part in parts.values()), *covers]).reshape(-1, 4)
        self._colours = np.array([*map(_colour_of, parts.values()), *[_PAPER] * len(covers)]).reshape(-1, 3)
        self._by_colour: dict[_Colour, np.ndarray] = {}

    def touch(self, text: PageObject) -> bool:
        return _overlaps(text, self._rects)

    def lie_over(self, text: PageObject, order: int) -> bool:
        return _overlaps(text, self._rects[bisect(self._orders, order) :])

    def touch_in(self, text: PageObject, colour: _Colour) -> bool:
        if colour not in self._by_colour:
            self._by_colour[colour] = self._rects[np.abs(self._colours - colour).max(axis=1) <= FAINT]
        return _overlaps(text, self._by_colour[colour])


def suspects_among(parts: list[PageObject], covers: list[Rect]) -> list[PageObject]:
    """Return the texts that may not show. `covers` are a viewer's shapes."""
    shapes = _Areas({order: part for order, part in enumerate(parts) if _is_shape(part)}, covers)
    pictures = _pictures(parts)
    return [text for order, text in _texts(parts) if _is_suspect(text, order, shapes, pictures)]


def under_pictures(parts: list[PageObject]) -> list[PageObject]:
    """Return the texts over which a picture is drawn."""
    pictures = _pictures(parts)
    return [text for order, text in _texts(parts) if pictures.lie_over(text, order)]


def _texts(parts: list[PageObject]) -> Iterator[tuple[int, PageObject]]:
    return ((order, part) for order, part in enumerate(parts) if part.kind == raw.FPDF_PAGEOBJ_TEXT)


def _pictures(parts: list[PageObject]) -> _Areas:
    return _Areas({order: part for order, part in enumerate(parts) if part.kind == raw.FPDF_PAGEOBJ_IMAGE}, [])


def _is_suspect(text: PageObject, order: int, shapes: _Areas, pictures: _Areas) -> bool:
    if raw.FPDFTextObj_GetTextRenderMode(text.handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
        return not pictures.touch(text)  # or it says what the picture shows
    if text.form or text.is_optional:  # a form may be cropped, or be a layer
        return True
    colour = _colour_of(text)
    return min(colour) >= 255 - FAINT or shapes.lie_over(text, order) or shapes.touch_in(text, colour)


def _is_shape(part: PageObject) -> bool:
    """Return whether the part fills an area. A form stands for all that it holds."""
    if part.kind == raw.FPDF_PAGEOBJ_TEXT or part.form:
        return False
    if part.kind == raw.FPDF_PAGEOBJ_PATH:
        fill, stroke, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
        raw.FPDFPath_GetDrawMode(part.handle, fill, stroke)
        raw.FPDFPageObj_GetStrokeWidth(part.handle, width)
        if fill.value == raw.FPDF_FILLMODE_NONE and width.value <= _RULE:
            return False
    left, bottom, right, top = part.bounds()
    return min(right - left, top - bottom) > _RULE


def _colour_of(part: PageObject) -> _Colour:
    """Return the colour that it is filled with; that of paper if it is clear, or has no one colour."""
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
    raw.FPDFPageObj_GetFillColor(part.handle, red, green, blue, alpha)
    return (red.value, green.value, blue.value) if alpha.value > FAINT else _PAPER


def _overlaps(part: PageObject, others: np.ndarray) -> bool:
    if not len(others):
        return False
    rect = part.bounds()
    return bool(((others[:, :2] < rect[2:]) & (others[:, 2:] > rect[:2])).all(axis=1).any())
