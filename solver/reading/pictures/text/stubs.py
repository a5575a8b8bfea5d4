"""Finds the text that the picture's edge runs through."""

import re
from collections.abc import Sequence

import numpy as np

from solver.reading.page.columns import Caption, columns_of
from solver.reading.pictures.loading import Array

_INSET = 2  # pixels; the very edge is blended with the paper that a turned page is laid on
_BEYOND = 0.3  # of a line's height; its box may stop so far short of the edge
_INK = 0.45  # of the line's own contrast
_SEPARATOR = re.compile(r"[,;]")


def rim_of(image: Array, turn: Array) -> Array:
    """Return where the picture's outer pixels lie on the turned page."""
    is_rim = np.zeros(image.shape[:2], bool)
    inner = is_rim[_INSET:-_INSET, _INSET:-_INSET]
    inner[:1], inner[-1:], inner[:, :1], inner[:, -1:] = True, True, True, True
    rim: Array = np.argwhere(is_rim)[:, ::-1] @ turn[:, :2].T + turn[:, 2]
    return rim


def with_cuts(captions: Sequence[Caption], page: Array, rim: Array) -> list[Caption]:
    """Return the captions, of which those that are cut say what is intact."""
    cut = {caption for caption in captions if _has_ink_on_rim(caption, page, rim)}
    for column in columns_of(captions):
        if len(cut.intersection(column)) > 1:  # in the others that reach the edge, it falls between two letters
            cut.update(caption for caption in column if len(_rim_in(caption, rim)))
    return [caption._replace(intact=_intact(caption, rim)) if caption in cut else caption for caption in captions]


def _rim_in(caption: Caption, rim: Array) -> Array:
    beyond = _BEYOND * caption.height
    is_level = np.abs(rim[:, 1] - caption.middle) < caption.height / 2 + _INSET
    points: Array = rim[is_level & (rim[:, 0] > caption.left - beyond) & (rim[:, 0] < caption.right + beyond)]
    return points


def _has_ink_on_rim(caption: Caption, page: Array, rim: Array) -> bool:
    points = _rim_in(caption, rim)
    if len(points) == 0:
        return False
    middle_line = np.linspace([caption.left, caption.middle], [caption.right, caption.middle], 200)
    return _contrast(page, points) > _INK * _contrast(page, middle_line)


def _contrast(page: Array, points: Array) -> float:
    x, y = points.round().astype(int).clip(0, np.array(page.shape[1::-1]) - 1).T
    return float(np.ptp(page[y, x], axis=0).max())


def _intact(caption: Caption, rim: Array) -> tuple[int, int]:
    """Return the span of the entries that stand clear of the edge. Only a line with commas has any."""
    across = _rim_in(caption, rim)[:, 0]
    commas = [match.start() for match in _SEPARATOR.finditer(caption.text)]
    if commas and across.min() > caption.right - caption.height:
        return 0, commas[-1]
    if commas and across.max() < caption.left + caption.height:
        return commas[0] + 1, len(caption.text)
    return 0, 0
