"""A shape is a set of open cells. Each outline is symmetrical, and is given as its right half from the top down."""

import numpy as np

from solver.grid import Flags
from solver.recipe import Size

_HALF_TURN = np.linspace(0, np.pi, 60)
# Points as across + down * 1j, at any scale.
_HALVES = {
    "heart": np.array([*(1 - 1.03 * np.exp(1.27j * _HALF_TURN[5:])), 2.75j]),
    "star": np.array([0, 3 + 5.8j, 10 + 5.8j, 10 + 7.6j, 5.2 + 11.6j, 7.2 + 19j, 5 + 19j, 15.4j]),
    "circle": -1j * np.exp(1j * _HALF_TURN),
    "diamond": np.array([0, 1 + 1j, 2j]),
    "tree": np.array([0, 5 + 5.5j, 2.5 + 5.5j, 7.5 + 10.5j, 4.5 + 10.5j, 10 + 16j, 1.8 + 16j, 1.8 + 19j, 19j]),
    "triangle": np.array([0, 1 + 2j, 2j]),
    "house": np.array([0, 10 + 8j, 10 + 10j, 7.6 + 10j, 7.6 + 20j, 20j]),
}
_MARGIN = 0.15  # cells between the outermost middles and the outline; with more, a tip would have no cell


def open_cells(shape: str, size: Size) -> Flags:
    """Return by row and column which cells are in the shape, when it fills a grid of this size."""
    if not shape:
        return np.ones(size, bool)
    rows, cols = size
    half = _HALVES[shape]
    reach = max(_MARGIN, 0.5 * (shape in ("heart", "circle")))  # a round edge takes a whole line
    xs = half.real / half.real.max() * ((cols - 1) / 2 + reach + _MARGIN)
    ys = (half.imag - half.imag.min()) / np.ptp(half.imag) * (rows - 1 + 2 * reach) - reach
    y, x = np.arange(rows)[:, None, None], np.abs(np.arange(cols) - (cols - 1) / 2)[None, :, None]
    # A cell is inside if the outline crosses its row an odd number of times further out.
    is_level = (ys[:-1] <= y) != (ys[1:] <= y)
    crossings = xs[:-1] + (y - ys[:-1]) * np.diff(xs) / np.where(np.diff(ys), np.diff(ys), 1)
    is_open: Flags = (is_level & (crossings >= x)).sum(axis=-1) % 2 == 1
    return is_open
