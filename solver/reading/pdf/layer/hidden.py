"""Finds the text that does not show: it is covered, in the colour of its ground, or on a layer that is switched off.

A character is hidden if the page looks the same without it. Drawing is slow, so only suspects are tried.
"""

import ctypes
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import numpy as np
from pypdfium2 import raw

from solver.reading.pdf.layer.annotations import covers_of
from solver.reading.pdf.layer.parts import Part, key_of
from solver.reading.pdf.layer.pixels import Pixels, Rect

_SIDE = 1400  # pixels; the longer one of the page as it is drawn here
_FAINT = 10  # of 255; colours that differ by no more look the same
_INKED = 0.04  # the share of a character's box that changes, beyond which it shows
_RULE = 3  # points; a thinner shape hides no letter
_ROUNDS = 3  # of drawing, for suspects that lie on one another
_FAR_AWAY = 100_000  # points; off any page
_SCAN = 0.5  # if pictures hide more of the text, the page is a scan and the text says what they show

_Colour = tuple[int, int, int]
_PAPER = (255, 255, 255)


class _Traces(NamedTuple):
    """For each suspect, by its key, the pixels that change when the page is drawn without it."""

    pixels: Pixels
    changes: dict[bytes, np.ndarray]

    def hidden_characters(self, text: Any) -> set[int]:
        """Return the indexes of the characters that do not show."""
        hidden = set()
        for key, boxes in _boxes_by_part(text).items():
            hidden.update(self.hidden_among(key, boxes))
        return hidden

    def hidden_among(self, key: bytes, boxes: list[tuple[int, Rect]]) -> list[int]:
        if key not in self.changes:
            return []
        return [index for index, box in boxes if not _shows(self.changes[key][_area(box, self.pixels)])]


@contextmanager
def visible_text(page: Any, text: Any, parts: list[Part]) -> Iterator[tuple[Any, set[int]]]:
    """Give the page's text, and the indexes of its hidden characters. Wholly hidden texts are taken off the page."""
    suspects = _suspects(parts, covers_of(page))
    if not suspects:
        yield text, set()
        return
    traces, boxes = _traces(page, suspects), _boxes_by_part(text)
    hidden = {key: len(traces.hidden_among(key, own)) for key, own in boxes.items()}
    pictured = sum(hidden.get(key_of(part.handle), 0) for part in _under_pictures(parts))
    if pictured > _SCAN * sum(map(len, boxes.values())):
        yield text, set()
        return
    for part in suspects:
        key = key_of(part.handle)
        if key in hidden and hidden[key] == len(boxes[key]):
            _take_off(part)
    with closing(page.get_textpage()) as rest:
        yield rest, traces.hidden_characters(rest)


def _take_off(part: Part) -> None:
    """Switch a text off and move it away. PDFium skips a later copy in the same place, which may be one that shows."""
    raw.FPDFPageObj_SetIsActive(part.handle, False)
    raw.FPDFPageObj_Transform(part.handle, 1, 0, 0, 1, _FAR_AWAY, 0)


def _traces(page: Any, suspects: list[Part]) -> _Traces:
    whole = _drawn(page, without=[])
    pixels = Pixels.of(page, (whole.shape[1], whole.shape[0]))
    changes = {}
    for group in _apart(suspects, pixels):
        is_changed = np.abs(whole - _drawn(page, without=group)).max(axis=2) > _FAINT
        for part in group:
            changes[key_of(part.handle)] = is_changed
    return _Traces(pixels, changes)


def _under_pictures(parts: list[Part]) -> Iterator[Part]:
    """Yield the texts over which a picture is drawn."""
    pictures = {order: part for order, part in enumerate(parts) if part.kind == raw.FPDF_PAGEOBJ_IMAGE}
    orders, rects = np.array(list(pictures)), _bounds_of(pictures.values())
    for order, part in enumerate(parts[: max(pictures, default=0)]):
        if part.kind == raw.FPDF_PAGEOBJ_TEXT and _overlaps(part, rects[orders > order]):
            yield part


def _suspects(parts: list[Part], covers: list[Rect]) -> list[Part]:
    """Return the texts that may not show. `covers` lie above all parts."""
    shapes = {order: part for order, part in enumerate(parts) if _is_shape(part)}
    rects = np.array([*(part.bounds() for part in shapes.values()), *covers]).reshape(-1, 4)
    orders = [*shapes, *[len(parts)] * len(covers)]
    colours = np.array([*map(_colour_of, shapes.values()), *[_PAPER] * len(covers)]).reshape(-1, 3)
    pictures = _bounds_of(part for part in parts if part.kind == raw.FPDF_PAGEOBJ_IMAGE)
    suspects, alike = [], dict[_Colour, np.ndarray]()  # the shapes in each colour of text
    for order, part in enumerate(parts):
        if part.kind != raw.FPDF_PAGEOBJ_TEXT:
            continue
        colour = _colour_of(part)
        if raw.FPDFTextObj_GetTextRenderMode(part.handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            is_suspect = not _overlaps(part, pictures)  # or it says what the picture shows
        elif part.form or part.is_optional or min(colour) >= 255 - _FAINT:  # a form may be cropped, or be a layer
            is_suspect = True
        elif len(rects):
            if colour not in alike:
                alike[colour] = rects[np.abs(colours - colour).max(axis=1) <= _FAINT]
            above = rects[bisect(orders, order) :]
            is_suspect = _overlaps(part, above) or _overlaps(part, alike[colour])
        else:
            is_suspect = False
        if is_suspect:
            suspects.append(part)
    return suspects


def _is_shape(part: Part) -> bool:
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


def _colour_of(part: Part) -> _Colour:
    """Return the colour that it is filled with; that of paper if it is clear, or has no one colour."""
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
    raw.FPDFPageObj_GetFillColor(part.handle, red, green, blue, alpha)
    return (red.value, green.value, blue.value) if alpha.value > _FAINT else _PAPER


def _bounds_of(parts: Iterable[Part]) -> np.ndarray:
    return np.array([part.bounds() for part in parts]).reshape(-1, 4)


def _overlaps(part: Part, others: np.ndarray) -> bool:
    if not len(others):
        return False
    rect = part.bounds()
    return bool(((others[:, :2] < rect[2:]) & (others[:, 2:] > rect[:2])).all(axis=1).any())


def _boxes_by_part(text: Any) -> dict[bytes, list[tuple[int, Rect]]]:
    """Return each text's characters: their indexes, and the boxes of their ink."""
    boxes = defaultdict(list)
    for index in range(text.count_chars()):
        is_space = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF)).isspace()
        if not is_space:
            boxes[key_of(raw.FPDFText_GetTextObject(text, index))].append((index, text.get_charbox(index)))
    return boxes


def _apart(suspects: list[Part], pixels: Pixels) -> list[list[Part]]:
    """Return groups that can be left out at once, because none lies on the middle of another."""
    groups: list[list[Part]] = [[] for _ in range(_ROUNDS)]
    taken = np.zeros((_ROUNDS, pixels.height, pixels.width), bool)
    for part in suspects:
        left, bottom, right, top = part.bounds()
        margin = min(right - left, top - bottom) / 4
        middle = _area((left + margin, bottom + margin, right - margin, top - margin), pixels)
        for group, is_taken in zip(groups, taken, strict=True):
            if not is_taken[middle].any():
                is_taken[middle] = True
                group.append(part)
                break
    return [group for group in groups if group]


def _drawn(page: Any, without: list[Part]) -> np.ndarray:
    for part in without:
        raw.FPDFPageObj_SetIsActive(part.handle, False)
    with closing(page.render(scale=_SIDE / max(page.get_size()))) as bitmap:
        colours: np.ndarray = bitmap.to_numpy()[:, :, :3].astype(np.int16)
    for part in without:
        raw.FPDFPageObj_SetIsActive(part.handle, True)
    return colours


def _area(rect: Rect, pixels: Pixels) -> tuple[slice, slice]:
    """Return the pixels of a rectangle: at least one, unless it is off the page."""
    left, top, right, bottom = (round(side) for side in pixels.rect(rect))
    return slice(max(0, top), max(0, top + 1, bottom)), slice(max(0, left), max(0, left + 1, right))


def _shows(is_changed: np.ndarray) -> bool:
    """Return whether a character shows. One without a box cannot be judged, and is kept."""
    return is_changed.size <= 1 or bool(is_changed.mean() > _INKED)
