"""Finds the text that a thumb or a reflection cuts short."""

from collections.abc import Sequence

import cv2
import numpy as np

from solver.reading.pictures.loading import Array, pixels_at
from solver.reading.placed.columns import Caption, Cut, columns_of, height_of

_LINE = 5  # pixels that a line's height is reduced to
_PROBES = np.array([0.25, 0.6])  # in heights of a line from its box: the edge of what covers it, and further in
_WORDS = 3  # of an entry, at most
_DARKER, _REDDER = 0.8, 1.13  # than the paper
_WHITE, _BRIGHTER = 232, 12  # of 255: glare, and by how much it outdoes the paper
_SMOOTH = (6, 6, 6)  # of 255, from one pixel of a thumb to the next
# Shares of the picture:
_LARGEST_GLARE = 0.5  # a larger white patch is the page around a grey box
_LARGEST_THUMB = 0.7  # a longer patch is a frame or a table
_MARGIN = 0.15  # a thumb comes so near the edge, and a drawing's parts end sooner


def with_covers(captions: Sequence[Caption], page: Array) -> list[Caption]:
    """Return the captions, of which those that run under something say where, as may a column that ends early."""
    columns = [column for column in columns_of(captions) if len(column) > 1]
    if not columns:
        return list(captions)
    ground, changed = _Ground(page, height_of([line for column in columns for line in column])), {}
    for column in columns:
        last, step = column[-1], column[-1].middle - column[-2].middle
        is_short = any(other[0].middle < last.middle + step / 2 < other[-1].middle for other in columns)
        below = np.array([column[0].middle, last.middle + step, last.middle + 1.4 * step])
        if is_short and ground.is_hidden(np.full(3, (last.left + last.right) / 2), below):
            changed[last] = last._replace(may_go_on=True)
        changed |= {line: line._replace(cut=cut) for line in column if (cut := _cut(line, ground))}
    return [changed.get(caption, caption) for caption in captions]


def _cut(line: Caption, ground: "_Ground") -> Cut | None:
    if len(line.text.split()) > _WORDS and "," not in line.text:  # an instruction, beside its drawing
        return None
    level, after, before = (
        np.full(3, line.middle),
        line.right + _PROBES * line.height,
        line.left - _PROBES * line.height,
    )
    if ground.is_hidden(np.array([before[0], *after]), level):
        return "end"
    return "start" if ground.is_hidden(np.array([after[0], *before]), level) else None


def _is_like_skin(colour: Array, paper: Array) -> bool:
    """Return whether it is darker than the paper, and redder. A shadow or a frame keeps its hue."""
    red, green, blue = (colour + 1) / (paper + 1)
    return bool(blue < _DARKER and red > _REDDER * green and green > 0.9 * blue)


class _Ground:
    """The page without its print."""

    def __init__(self, page: Array, line_height: float) -> None:
        self._step = max(1, round(line_height / _LINE))
        self._colours = cv2.medianBlur(np.ascontiguousarray(page[:: self._step, :: self._step]), _LINE)

    def is_hidden(self, xs: Array, ys: Array) -> bool:
        """Return whether, unlike the first place, the other two show glare, or a thumb that reaches in."""
        points = (np.column_stack([xs, ys]) / self._step).round().astype(int)
        paper, near, deep = pixels_at(self._colours, points).astype(float)
        is_glare = min(near.min(), deep.min()) > max(_WHITE, paper.min() + _BRIGHTER)
        if not (is_glare or (_is_like_skin(near, paper) and _is_like_skin(deep, paper))):
            return False
        patch = self._patch(points[2], is_glare)
        left, top, width, height = np.divide(cv2.boundingRect(patch), patch.shape[::-1] * 2)
        if is_glare:
            return bool(max(width, height) < _LARGEST_GLARE)
        is_shadow = pixels_at(patch, points[0])  # it fades into the paper
        is_from_outside = min(left, top, 1 - left - width, 1 - top - height) < _MARGIN
        return bool(is_from_outside and max(width, height) < _LARGEST_THUMB and not is_shadow)

    def _patch(self, point: Array, is_glare: bool) -> Array:
        """Return the pixels around this one that are like it, if it is glare, or else like their neighbours."""
        mask = np.zeros(np.add(self._colours.shape[:2], 2), np.uint8)
        start = point.clip(0, np.array(self._colours.shape[1::-1]) - 1).tolist()
        flags = cv2.FLOODFILL_MASK_ONLY | (cv2.FLOODFILL_FIXED_RANGE if is_glare else 0)
        cv2.floodFill(self._colours, mask, start, (0, 0, 0), _SMOOTH, _SMOOTH, flags)
        return np.ascontiguousarray(mask[1:-1, 1:-1])
