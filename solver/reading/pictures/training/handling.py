"""What happens to a printed sheet before it is read: a pen, a thumb and a camera."""

import cmath
from random import Random

import cv2
import numpy as np

from solver.reading.pictures.grid.signs import COVERED
from solver.reading.pictures.loading import Array
from solver.reading.pictures.training.printing import SIZE, Sheet, any_colour, any_word, paint, stroke

_HIDDEN = 0.55  # of a letter's box, for it to count as covered
_BALLPOINT, _PENCIL, _BLACK = (0.15, 0.22, 0.65), (0.5, 0.5, 0.52), (0.15, 0.15, 0.17)


def mark(rng: Random, sheet: Sheet) -> None:
    """Ring, box or strike out some words, all with one pen."""
    colour, width, ways = _pen(rng, float(sheet.pitch.min()))
    way, shake = rng.choice(ways), rng.uniform(0.01, 0.09) * SIZE
    mask = np.zeros(sheet.image.shape[:2], np.uint8)
    for _ in range(rng.randint(4, 14 if way == "strike" else 9)):
        line = np.array([sheet.centres[cell] for cell in any_word(rng, sheet.centres)]) @ [1, 1j]
        for path in _paths(rng, way, line, float(sheet.pitch.min())):
            shaky = np.array([point + complex(rng.gauss(0, shake), rng.gauss(0, shake)) for point in path])
            stroke(mask, shaky, width * rng.uniform(0.85, 1.15), rng.randint(200, 255))
    if rng.random() < 0.25:  # pressure and grain
        mask = (mask * _clouds(rng, mask.shape, rng.choice([8, 30, 100]), 0.4, 1)).astype(np.uint8)
    if rng.random() < 0.8 and sheet.image.mean() > 0.5:
        sheet.image[:] *= 1 - mask[..., None] * ((1 - colour) / 255)
    else:  # drawn on a screen, or in paint
        paint(sheet.image, mask, colour, rng.uniform(0.5, 1) if width < 0.22 * SIZE else rng.uniform(0.2, 0.55))


def _pen(rng: Random, pitch: float) -> tuple[Array, float, list[str]]:
    """Return a pen's colour and width, and the ways in which it is used."""
    kind, thin = rng.random(), ["ring"] * 3 + ["strike"] * 5 + ["box", "twice", "each"]
    if kind < 0.16:
        bright = rng.sample([rng.uniform(0.9, 1), rng.uniform(0.5, 1), rng.uniform(0.1, 0.8)], 3)
        return np.array(bright, np.float32), pitch * rng.uniform(0.3, 0.85), ["strike"]
    if kind < 0.45:
        felt = rng.sample([rng.uniform(0.45, 1), rng.uniform(0.1, 0.7), rng.uniform(0, 0.4)], 3)
        return np.array(felt, np.float32), SIZE * rng.uniform(0.08, 0.3), thin
    colour = np.array(rng.choice([_BALLPOINT, _PENCIL, _BLACK, _BLACK]), np.float32) * rng.uniform(0.5, 1.35)
    return colour, SIZE * rng.choice([0.05, 0.05, 0.09, 0.09, 0.13]), thin


def _paths(rng: Random, way: str, line: Array, pitch: float) -> list[list[complex]]:
    along = (line[-1] - line[0]) / abs(line[-1] - line[0]) if len(line) > 1 else 1
    out = along * 1j * min(pitch, 2.2 * SIZE) * rng.uniform(0.33, 0.6)
    line = line + complex(rng.gauss(0, 0.07), rng.gauss(0, 0.07)) * SIZE
    if way == "each":
        return [[middle + out * cmath.exp(0.5j * n) for n in range(rng.randint(12, 15))] for middle in line]
    if way in ("strike", "twice"):
        through = np.array([line[0] - along * SIZE * rng.random(), *line[1:-1], line[-1] + along * SIZE * rng.random()])
        return [list(through + out * rng.gauss(0, 0.15)) for _ in range(1 + (way == "twice"))]
    turns = [1 - 1j, -1 - 1j] if way == "box" else [cmath.exp(-0.52j * n) for n in range(1, 6)]
    end, start = ([middle + side * turn for turn in turns] for middle, side in ((line[-1], out), (line[0], -out)))
    return [[*(line + out), *end, *(line[::-1] - out), *start, line[0] + out, line[0] + out * (1.1 - 1j)]]


def cover(rng: Random, sheet: Sheet) -> None:
    """Lay a thumb, a pen or a scribble on the sheet, and change the signs that it hides."""
    mask = np.zeros(sheet.image.shape[:2], np.uint8)
    start = complex(*sheet.centres[rng.randrange(len(sheet.centres)), rng.randrange(len(sheet.centres))])
    if rng.random() < 0.3:
        path = [start + complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) * 0.7 * SIZE for _ in range(40)]
        stroke(mask, path, rng.uniform(2, 4))
        paint(sheet.image, mask, any_colour(rng, 0, 0.25))
    else:
        end = start + cmath.rect(rng.uniform(0, 10) * SIZE, rng.uniform(0, 7))
        stroke(mask, [start, end], SIZE * rng.uniform(1, 4))
        shadow = cv2.blur(np.roll(mask, rng.randint(-6, 6), rng.randrange(2)), (13, 13))
        paint(sheet.image, shadow, np.zeros(3, np.float32), rng.uniform(0, 0.5))
        skin = np.array([0.9, 0.66, 0.55], np.float32) * rng.uniform(0.35, 1.05)
        shades = _clouds(rng, mask.shape, rng.choice([4, 10, 30]), rng.uniform(0.4, 0.95), 1)[..., None]
        paint(sheet.image, cv2.blur(mask, (rng.randint(1, 5),) * 2), shades * rng.choice([skin, any_colour(rng)]))
    for cell in np.ndindex(sheet.signs.shape):
        x, y, width, height = sheet.boxes[cell]
        over = cv2.getRectSubPix(mask, (int(width), int(height)), (x, y))
        if over.mean() > _HIDDEN * 255:
            sheet.signs[cell] = COVERED


def photographed(rng: Random, image: Array) -> Array:
    """Return the sheet's bytes in some light, focus, resolution and compression."""
    height, width = image.shape[:2]
    if rng.random() < 0.6:
        light = _clouds(rng, (height, width), rng.choice([2, 3, 6]), rng.uniform(0.45, 1), 1)
        image = image * light[..., None] * (any_colour(rng, 0.8) * rng.uniform(0.5, 1.1)) + rng.uniform(0, 0.12)
    if rng.random() < 0.1:  # glare fades the print
        image = image + (1 - image) * _clouds(rng, (height, width), 4, -0.5, 0.7).clip(0)[..., None]
    if rng.random() < 0.55:
        sigma = rng.uniform(0.3, rng.choice([1, 1.2, 2.1]))
        image = cv2.GaussianBlur(image, (0, 0), sigma, sigmaY=sigma * rng.uniform(0.6, 1.2))
    scale = rng.choice([1, 1, rng.uniform(0.5, 1), rng.uniform(0.28, 0.6)])
    small = cv2.resize(image, (round(width * scale), round(height * scale)), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.5:
        noise = np.random.default_rng(rng.getrandbits(32)).standard_normal((*small.shape[:2], 1), np.float32)
        small = small + noise * rng.uniform(0, 0.05) * float(small.max() - small.min())
    if rng.random() < 0.2:  # phones sharpen
        small = cv2.addWeighted(small, 1.8, cv2.GaussianBlur(small, (0, 0), 1.5), -0.8, 0)
    pixels = (small * 255).clip(0, 255).astype(np.uint8)
    if rng.random() < 0.65:
        jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 95)])[1]
        pixels = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return cv2.resize(pixels, (width, height), interpolation=cv2.INTER_CUBIC)


def _clouds(rng: Random, shape: tuple[int, ...], count: int, low: float, high: float) -> Array:
    """Return values that wander between two levels, about so many times across."""
    knots = np.random.default_rng(rng.getrandbits(32)).uniform(low, high, (count, count)).astype(np.float32)
    return cv2.resize(knots, shape[::-1])
