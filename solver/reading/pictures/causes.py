"""Why a picture gave no grid, or no list."""

import unicodedata
from collections.abc import Sequence
from statistics import mode

import cv2
import numpy as np
from PIL import Image

from solver import limits
from solver.grid import Grid
from solver.reading.pictures.focus import is_blurred
from solver.reading.pictures.grid import largest_lattice, unread_sample
from solver.reading.pictures.loading import Array, enlarged
from solver.reading.placed.columns import Caption, height_of

RETAKE = "Take the photo again, closer, in good light and with a steady hand."
MIRRORED = "is a mirror image, as a phone's front camera takes. Flip it, or take it again with the back camera."
# What the names begin with of the characters that the model for lines of text knows.
_READ_SCRIPTS = ("Latin", "Greek", "Digit", "Cjk", "Hiragana", "Katakana", "Fullwidth")
_SMALLEST_LETTER = 10  # pixels
_LETTER_IN_LINE = 0.6  # of its height
_USUAL_LETTER = 0.025  # of a photo's longer side


def oversize_grid(image: Array) -> str:
    cells, most = largest_lattice(image), limits.PICTURE_CELLS.most
    return f"shows a grid or pattern of at least {cells:,} cells; the limit is {most:,}." if cells > most else ""


def illegible_grid(page: Image.Image) -> str:
    """Return why the page's grid cannot be read, in words that follow "page 3"; or '' if no grid is seen."""
    image, _ = enlarged(page)
    sample = unread_sample(image)
    if not sample:
        return ""
    lattice = sample.lattice
    left, top, width, height = cv2.boundingRect(lattice.points.astype(np.int32).clip(0))
    size = lattice.letter_size
    if size < _SMALLEST_LETTER or is_blurred(image[top : top + height, left : left + width], size):
        return f"shows a grid that is too blurred or too small to be read. {RETAKE}"
    if sample.is_mirrored:
        return MIRRORED
    return "shows a grid whose letters cannot be read. Only print in Latin, Greek, Cyrillic or Hebrew letters can be."


def unread_list(grid: Grid) -> str:
    """Return why this grid's list cannot be read from a picture, in words that follow "a"; or '' if it can."""
    names = (unicodedata.name(symbol[0], "") for symbol in grid.symbols if symbol[0].isalnum())
    script = mode([name.partition(" ")[0].title() for name in names] or _READ_SCRIPTS)
    if script in _READ_SCRIPTS:
        return ""
    return f"word list in {script} letters cannot be read from a picture. Type the words, or give them as text."


def has_blurred_text(image: Array, captions: Sequence[Caption] = ()) -> bool:
    """Return whether the picture is too soft for these lines, or else for print of a usual size."""
    if captions:
        return is_blurred(image, _LETTER_IN_LINE * height_of(list(captions)))
    return is_blurred(image, _USUAL_LETTER * max(image.shape))
