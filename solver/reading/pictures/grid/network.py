"""The small network that looks at one cell. `training/` makes its weights."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from solver.reading.pictures.grid.signs import SIGNS
from solver.reading.pictures.loading import Array
from solver.reading.pictures.runtime import load_model

WEIGHTS = Path(__file__).with_name("letters.onnx")
TURNS = 8  # four quarter turns, and then their mirror images
POSES = 4
_AT_ONCE = 64  # cells, which fit the processor's cache


class Seen(NamedTuple):
    """What the network says of each cell."""

    signs: Array  # how well each sign explains it, as shares of 1
    turns: Array  # the logarithm of that for each turn
    offsets: Array  # how far across and down its letter stands, in sizes of a letter
    scales: Array  # how much larger the print is than was supposed
    gaps: Array  # the paper between the letter and the next, in sizes of a letter; running text has next to none


def look_at(cells: Array) -> Seen:
    parts = [letter_model().run(None, {"cells": cells[n : n + _AT_ONCE]})[0] for n in range(0, len(cells), _AT_ONCE)]
    signs, turns, poses = np.split(np.concatenate(parts), [len(SIGNS), -POSES], axis=1)
    return Seen(_shares(signs), np.log(_shares(turns)), poses[:, :2], np.exp(poses[:, 2]), poses[:, 3])


def normalised(weights: Array) -> Array:
    shares: Array = weights / weights.sum(axis=-1, keepdims=True)
    return shares


def _shares(logarithms: Array) -> Array:
    return normalised(np.exp(logarithms.astype(float) - logarithms.max(axis=1, keepdims=True)))


@cache
def letter_model() -> Any:
    return load_model(WEIGHTS)
