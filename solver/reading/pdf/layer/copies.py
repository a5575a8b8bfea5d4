"""Finds the glyphs that are drawn more than once, for a shadow, an outline or a bolder look."""

import numpy as np

from solver.reading.pdf.words import Word

_SHIFT = 0.16  # ems; how far a copy may lie from its glyph. The two of a narrow `ll` are further apart


def without_copies(glyphs: list[Word]) -> list[Word]:
    """Return the glyphs with the first of each set of copies. PDFium has already dropped some of the later ones."""
    if not glyphs:
        return glyphs
    texts, lefts, _, ys, sizes, *_ = zip(*glyphs, strict=True)
    text, left, y, reach = np.array(texts), np.array(lefts), np.array(ys), _SHIFT * np.array(sizes)
    order = np.lexsort((left, text, _line_numbers(y, reach)))  # so copies are neighbours
    one, other = order[:-1], order[1:]
    shift = np.maximum(np.abs(left[one] - left[other]), np.abs(y[one] - y[other]))
    is_copy = (text[one] == text[other]) & (shift < np.minimum(reach[one], reach[other]))
    starts = np.flatnonzero(np.concatenate(([True], ~is_copy)))
    firsts = np.minimum.reduceat(order, starts)
    return [glyphs[index] for index in np.sort(firsts).tolist()]


def _line_numbers(y: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """Return a number for each glyph, which those share that are within reach above or below."""
    order = np.argsort(y)
    numbers = np.zeros(len(y), int)
    numbers[order[1:]] = np.cumsum(np.diff(y[order]) > reach[order[1:]])
    return numbers
