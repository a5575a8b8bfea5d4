"""Finds what looks like lines of text, by its ink alone: the detector passes over faint and soft ones."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from solver.reading.pictures.loading import Array
from solver.reading.placed.columns import Caption, columns_of

_LINE = 20  # pixels that a line's height is scaled to
_FAINTEST = 0.07  # of the strokes in the lines that were read
_GRAIN = 2  # what noise leaves on bare paper
_RIDGE = 1.1  # how much denser the strokes are along a line than just above and below it
_SHORTEST = 1.3  # line heights across
_SOLID = 0.25  # of its box, that a line's ridge fills
_KNOWN = 0.2  # of a ridge within lines that were seen, beyond which it is one of them
_CLOSER, _FURTHER = 0.8, 1.25  # how much the steps between a list's lines may differ


def find_smudges(page: Array, seen: Sequence[Caption], pitch: float) -> list[Caption]:
    """Return the lines of about the size of those `seen`, or else of the grid's rows, that are not among them."""
    height = median([caption.height for caption in seen] if len(seen) > 3 else [0.8 * pitch])
    scale = min(_LINE / height, 2)
    strokes = _strokes(page, scale)
    known = _covered(seen, strokes.shape, scale)
    level = np.percentile(strokes[known], 75) if known.any() else np.percentile(strokes, 99.5)
    ridges = (strokes > max(_FAINTEST * level, _GRAIN)) & (strokes > _RIDGE * cv2.blur(strokes, (1, _LINE + 1)))
    _, _, stats, _ = cv2.connectedComponentsWithStats(ridges.astype(np.uint8))
    smudges = []
    for x, y, across, down, area in stats[1:].tolist():
        is_line = across > _SHORTEST * _LINE and down < _LINE and area > _SOLID * _LINE * across
        if is_line and known[y : y + down, x : x + across].mean() < _KNOWN:
            start, stop = _whole_run(strokes[y + down // 2], x, x + across)
            known[y : y + down, start:stop] = True
            smudges.append(Caption("", start / scale, stop / scale, (y + down / 2) / scale, height))
    return smudges


def has_other_ink(page: Array, seen: Sequence[Caption], pitch: float) -> bool:
    """Return whether anything wider than a frame's side stands outside the lines `seen`."""
    scale = min(2 * _LINE / pitch, 2)
    strokes = _strokes(page, scale)
    other = (strokes > 3 * _GRAIN) & ~_covered(seen, strokes.shape, scale)
    return bool(cv2.erode(other.astype(np.uint8), np.ones((_LINE // 4, 2 * _LINE), np.uint8)).any())


def _covered(seen: Sequence[Caption], shape: tuple[int, ...], scale: float) -> Array:
    covered = np.zeros(shape, bool)
    for line in seen:
        edges = np.array([line.middle - line.height / 2, line.middle + line.height / 2, line.left, line.right]) * scale
        top, bottom, start, stop = edges.clip(0).astype(int)
        covered[top:bottom, start:stop] = True
    return covered


def _whole_run(strokes: Array, start: int, stop: int) -> tuple[int, int]:
    """Return the span widened to the paper on each side: a ridge ends early where lines run into each other."""
    paper = np.flatnonzero(strokes < 0.4 * np.median(strokes[start:stop]))
    return int(paper[paper <= start].max(initial=0)), int(paper[paper >= stop - 1].min(initial=len(strokes)))


def in_step(smudges: Sequence[Caption], seen: Sequence[Caption]) -> list[Caption]:
    """Return the smudges that are spaced like lines of a list, as ornaments and frames seldom are."""
    pairs = [pair for column in columns_of(seen) for pair in pairwise(column)]
    steps = [below.middle - above.middle for above, below in pairs]
    lines: set[Caption] = set()
    for column in columns_of([*seen, *smudges]):
        for run in zip(column, column[1:], column[2:], strict=False):
            gaps = [below.middle - above.middle for above, below in pairwise(run)]
            step = median(steps) if len(steps) > 2 else gaps[0]
            if all(_CLOSER < gap / step < _FURTHER for gap in gaps):
                lines.update(run)
        for pair in pairwise(column):  # two are enough beside two that were seen
            if any(all(map(_is_level, pair, other)) for other in pairs):
                lines.update(pair)
    return [smudge for smudge in smudges if smudge in lines]


def _is_level(one: Caption, other: Caption) -> bool:
    return abs(one.middle - other.middle) < 0.25 * other.height


def _strokes(page: Array, scale: float) -> Array:
    """Return how dense upright strokes are, beyond the paper's grain. Rules under the text have none."""
    grey = cv2.resize(cv2.cvtColor(page, cv2.COLOR_RGB2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    edges = np.abs(cv2.Sobel(cv2.GaussianBlur(grey, (0, 0), 0.7), cv2.CV_32F, 1, 0))
    dense: Array = cv2.blur(edges, (_LINE, 3))
    dense -= np.median(dense[::5, ::5])
    return dense
