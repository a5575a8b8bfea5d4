"""Finds the text that the picture's edge runs through, or may have cut more from."""

from collections.abc import Sequence

import numpy as np

from solver.reading.pictures.loading import Array, pixels_at
from solver.reading.placed.columns import Caption, Cut, columns_of

_INSET = 2  # pixels; the very edge is blended with the paper that a turned page is laid on
_BEYOND = 0.3  # of a line's height; its box may stop so far short of the edge
_PLAIN = 12  # of 255; the rim of a photo varies more
_INK = 0.45  # of the line's own contrast


def rim_of(image: Array, turn: Array) -> Array:
    """Return where the picture's outer pixels lie on the turned page."""
    right, bottom = image.shape[1] - 1 - _INSET, image.shape[0] - 1 - _INSET
    corners = np.array([[_INSET, _INSET], [right, _INSET], [right, bottom], [_INSET, bottom]])
    turned = corners @ turn[:, :2].T + turn[:, 2]
    return np.linspace(turned, np.roll(turned, 1, axis=0), max(image.shape)).reshape(-1, 2)


def with_cuts(captions: Sequence[Caption], page: Array, rim: Array) -> list[Caption]:
    """Return the captions, of which those that are cut say where."""
    cut = {caption for caption in captions if _has_ink_on_rim(caption, page, rim, caption)}
    for column in columns_of(captions):
        if cut.intersection(column):  # in the others that reach the edge, it falls between two letters
            cut.update(caption for caption in column if len(_rim_in(caption, rim)))
    open_ended = _open_ended(captions, page, rim)
    return [
        caption._replace(cut=_cut(caption, rim) if caption in cut else None, may_go_on=caption in open_ended)
        for caption in captions
    ]


def _open_ended(captions: Sequence[Caption], page: Array, rim: Array) -> set[Caption]:
    """Return the first and last lines of columns, beyond which the picture ends before another line would show.

    A screenshot that ends as close to its text at the top as at the bottom was trimmed to fit.
    """
    tops, bottoms = set[Caption](), set[Caption]()
    for column in columns_of(captions):
        step = (column[-1].middle - column[0].middle) / (len(column) - 1) if len(column) > 1 else column[0].height
        for ends, line, way in ((tops, column[0], -1), (bottoms, column[-1], 1)):
            if _may_have_next(line, way * step, page, rim):
                ends.add(line)
    return set() if tops and bottoms and _contrast(page, rim) < _PLAIN else tops | bottoms


def _may_have_next(line: Caption, step: float, page: Array, rim: Array) -> bool:
    """Return whether a line one step on would lie outside the picture, or shows on its edge."""
    further = line._replace(middle=line.middle + step)
    points = rim[(rim[:, 0] > line.left) & (rim[:, 0] < line.right)]
    rooms = (points[:, 1] - line.middle) / step
    is_outside = rooms[rooms > 0].min(initial=np.inf) < 1 - _BEYOND * line.height / abs(step)
    return bool(is_outside) or _has_ink_on_rim(further, page, rim, line)


def _rim_in(caption: Caption, rim: Array) -> Array:
    beyond = _BEYOND * caption.height
    is_level = np.abs(rim[:, 1] - caption.middle) < caption.height / 2 + _INSET
    points: Array = rim[is_level & (rim[:, 0] > caption.left - beyond) & (rim[:, 0] < caption.right + beyond)]
    return points


def _has_ink_on_rim(caption: Caption, page: Array, rim: Array, like: Caption) -> bool:
    """Return whether the rim has ink in this place that is as dark as that line's."""
    points = _rim_in(caption, rim)
    if len(points) == 0:
        return False
    middle_line = np.linspace([like.left, like.middle], [like.right, like.middle], 200)
    return _contrast(page, points) > _INK * _contrast(page, middle_line)


def _contrast(page: Array, points: Array) -> float:
    return float(np.ptp(pixels_at(page, points), axis=0).max())


def _cut(caption: Caption, rim: Array) -> Cut:
    across = _rim_in(caption, rim)[:, 0]
    if across.min() > caption.right - caption.height:
        return "end"
    return "start" if across.max() < caption.left + caption.height else "along"
