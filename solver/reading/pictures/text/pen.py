"""Takes a coloured pen's strokes out of a line of black print."""

import numpy as np

from solver.reading.pictures.loading import Array

_INK = 0.25  # of the paper's brightness
_SOME = 0.02  # of the line's pixels


def without_coloured_ink(crop: Array) -> Array | None:
    """Return the line as dark as it is in all of red, green and blue; or None unless it has both kinds of ink."""
    light = crop / np.maximum(1, np.quantile(crop[::2, ::2], 0.8, axis=(0, 1)))
    most, least = light.max(axis=2), light.min(axis=2)
    if min((most < 1 - _INK).mean(), (most - least > _INK).mean()) < _SOME:
        return None
    return np.dstack([(255 * most.clip(0, 1)).astype(np.uint8)] * 3)
