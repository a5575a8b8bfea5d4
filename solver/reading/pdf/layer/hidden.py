"""Finds the text that does not show: it is covered, in the colour of its ground, or on a layer that is switched off.

A character is hidden if the page looks the same without it. Drawing is slow, so only suspects are tried.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import numpy as np
from pypdfium2 import raw

from solver.reading.pdf.layer.annotations import covers_of
from solver.reading.pdf.layer.parts import PageObject, key_of
from solver.reading.pdf.layer.pixels import Pixels, Rect
from solver.reading.pdf.layer.suspects import FAINT, suspects_among, under_pictures

_SIDE = 1400  # pixels; the longer one of the page as it is drawn here
_INKED = 0.04  # the share of a character's box that changes, beyond which it shows
_ROUNDS = 3  # of drawing, for suspects that lie on one another
_FAR_AWAY = 100_000  # points; off any page
_SCAN = 0.5  # if pictures hide more of the text, the page is a scan and the text says what they show

_Boxes = dict[bytes, list[tuple[int, Rect]]]  # each text's characters: their indexes, and the boxes of their ink


class _Traces(NamedTuple):
    """For each suspect, by its key, the pixels that change when the page is drawn without it."""

    pixels: Pixels
    changes: dict[bytes, np.ndarray]

    def hidden(self, boxes: _Boxes) -> set[int]:
        """Return the indexes of the characters that do not show."""
        hidden = set[int]()
        for key, is_changed in self.changes.items():
            hidden.update(index for index, box in boxes[key] if not _shows(is_changed[_area(box, self.pixels)]))
        return hidden


@contextmanager
def visible_text(page: Any, text: Any, parts: list[PageObject]) -> Iterator[tuple[Any, set[int]]]:
    """Give the page's text, and the indexes of its hidden characters. Wholly hidden texts are taken off the page."""
    suspects = suspects_among(parts, covers_of(page))
    if not suspects:
        yield text, set()
        return
    traces, boxes = _traces(page, suspects), _boxes_by_part(text)
    hidden = traces.hidden(boxes)
    pictured = {index for part in under_pictures(parts) for index, _ in boxes[key_of(part.handle)]}
    if len(hidden & pictured) > _SCAN * sum(map(len, boxes.values())):
        yield text, set()
        return
    for part in suspects:
        own = {index for index, _ in boxes[key_of(part.handle)]}
        if own and own <= hidden:
            _take_off(part)
    with closing(page.get_textpage()) as rest:
        yield rest, traces.hidden(_boxes_by_part(rest))


def _take_off(part: PageObject) -> None:
    """Switch a text off and move it away. PDFium skips a later copy in the same place, which may be one that shows."""
    raw.FPDFPageObj_SetIsActive(part.handle, False)
    raw.FPDFPageObj_Transform(part.handle, 1, 0, 0, 1, _FAR_AWAY, 0)


def _traces(page: Any, suspects: list[PageObject]) -> _Traces:
    whole = _drawn(page, without=[])
    pixels = Pixels.of(page, (whole.shape[1], whole.shape[0]))
    changes = {}
    for group in _apart(suspects, pixels):
        is_changed = np.abs(whole - _drawn(page, without=group)).max(axis=2) > FAINT
        for part in group:
            changes[key_of(part.handle)] = is_changed
    return _Traces(pixels, changes)


def _boxes_by_part(text: Any) -> _Boxes:
    boxes = defaultdict(list)
    for index in range(text.count_chars()):
        is_space = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF)).isspace()
        if not is_space:
            boxes[key_of(raw.FPDFText_GetTextObject(text, index))].append((index, text.get_charbox(index)))
    return boxes


def _apart(suspects: list[PageObject], pixels: Pixels) -> list[list[PageObject]]:
    """Return groups that can be left out at once, because none lies on the middle of another."""
    groups: list[list[PageObject]] = [[] for _ in range(_ROUNDS)]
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


def _drawn(page: Any, without: list[PageObject]) -> np.ndarray:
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
