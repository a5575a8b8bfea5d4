"""Drawn sheets -> cells as the network will get them, each with what it should say."""

import math
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.grid.cells import contrast_of, cut_cells, levelled
from solver.reading.pictures.grid.signs import ALPHABETS, BLANK, NO_LETTERS, SIGNS, UNKNOWN
from solver.reading.pictures.loading import Array
from solver.reading.pictures.training.fonts import UNREAD, Font, Glyph, family
from solver.reading.pictures.training.handling import cover, mark, photographed
from solver.reading.pictures.training.printing import CELLS, SIZE, Sheet, printed

STEP = 60  # cells are kept as bytes, of which so many make the print's contrast
SCRIPTS = [*ALPHABETS, UNKNOWN]
_SHARES = (38, 16, 3, 7, 6, 9, 7, 8, 6)  # of the sheets, in each of those
_RARE = 0.004  # how often each rare letter is drawn, at most
_WIDEST_GAP = 0.5  # of a letter's size; a cell shows no more
_INDEXES = {sign: index for index, sign in enumerate(SIGNS)}


class Examples(NamedTuple):
    cells: Array
    signs: Array  # as indexes
    poses: Array  # how far across and down the letter is, in its own sizes, the logarithm of its scale, and its gap
    scripts: Array  # as indexes
    is_marked: Array


def examples(families: list[str], folder: Path, seeds: range) -> Examples:
    """Return the cells of a sheet for each seed."""
    cv2.setNumThreads(1)
    sheets = [_examples(Random(seed), tuple(families), folder) for seed in seeds]
    return Examples(*map(np.concatenate, zip(*sheets, strict=True)))


def _examples(rng: Random, families: tuple[str, ...], folder: Path) -> Examples:
    (script,) = rng.choices(SCRIPTS, _SHARES)
    font, texts, signs = _unread(rng, folder) if script == UNKNOWN else _letters(rng, script, families, folder)
    sheet = printed(rng, font, texts, signs, _ornaments(folder))
    pens = rng.choice([0, 0, 0, 1, 1, 1, 1, 2])
    for _ in range(pens):
        mark(rng, sheet)
    if rng.random() < 0.12:
        cover(rng, sheet)
    cells, indexes, poses = _cut(rng, sheet, photographed(rng, sheet.image))
    return Examples(cells, indexes, poses, np.full(len(cells), SCRIPTS.index(script)), np.full(len(cells), pens > 0))


def _letters(rng: Random, script: str, families: tuple[str, ...], folder: Path) -> tuple[Font, Array, Array]:
    """Return a font, the text of each cell, and its sign. A few Latin cells hold two letters that are no known pair."""
    usual, rare = ALPHABETS[script]
    fonts = rng.choice(_families_with("".join(usual), families, folder))
    (font,) = rng.choices(fonts, [font.usage for font in fonts])
    rare = [letter for letter in rare if font.has(letter)]
    if script.startswith("Latin"):
        rare += [rng.choice(usual) + rng.choice(usual), *rng.sample(["Ñ", "Ä", "Ö", "Ü", "É", "IJ"], 3)]
        rare = [text for text in (text.lower() if "small" in script else text for text in rare) if font.has(text)]
    weights = [1 / len(usual)] * len(usual) + [max(_RARE, 0.12 / len(rare)) for _ in rare]
    texts = np.array(rng.choices(usual + rare, weights, k=CELLS**2), object).reshape(CELLS, CELLS)
    return font, texts, np.where(np.isin(texts, SIGNS), texts, UNKNOWN)


def _unread(rng: Random, folder: Path) -> tuple[Font, Array, Array]:
    name = rng.choice(list(UNREAD))
    font = rng.choice([font for font in family(name, folder) if _in_range(font, *UNREAD[name])])
    texts = np.array(rng.choices(_in_range(font, *UNREAD[name]), k=CELLS**2), object).reshape(CELLS, CELLS)
    return font, texts, np.full(texts.shape, UNKNOWN, object)


@cache
def _families_with(letters: str, families: tuple[str, ...], folder: Path) -> list[list[Font]]:
    able = ([font for font in family(name, folder) if all(map(font.has, letters))] for name in families)
    return [fonts for fonts in able if fonts]


@cache
def _in_range(font: Font, first: str, last: str) -> list[str]:
    characters = sorted(character for character in font.characters if first <= character <= last)
    return [character for character in characters[:: 1 + len(characters) // 600] if font.has(character)]


@cache
def _ornaments(folder: Path) -> list[Glyph]:
    font = family("fonts-noto-core:NotoSansSymbols2", folder)[0]
    return [font.glyph(character) for character in _in_range(font, "■", "➿") + _in_range(font, "🌀", "🙏")]


def _cut(rng: Random, sheet: Sheet, image: Array) -> tuple[Array, Array, Array]:
    """Return the cells, cut as a lattice would that is a little off in place, size and slant."""
    noise = np.random.default_rng(rng.getrandbits(32))
    signs, boxes = sheet.signs.ravel(), sheet.boxes.reshape(-1, 4)
    is_printed = signs != BLANK
    size = float(boxes[is_printed, 2:].max(axis=1).mean())
    scale = math.exp(rng.gauss(0, 0.08) if rng.random() < 0.8 else rng.uniform(-0.3, 0.42))
    stretch, turn, shear = math.exp(rng.gauss(0, 0.11)), rng.gauss(0, 0.035), rng.gauss(0, 0.05)
    axes = np.array([[stretch, turn], [shear - turn, 1]]) * size * scale
    reach = np.minimum(0.3 * sheet.pitch, 0.5 * SIZE)
    errors = noise.uniform(-reach, reach, (len(signs), 2)) * rng.choice([0.15, 0.25, 0.35, 0.5, 1])
    centres = sheet.centres.reshape(-1, 2) + errors
    cells = cut_cells(image, centres, np.broadcast_to(axes, (len(signs), 2, 2)))
    cells = levelled(cells, contrast_of(cells[is_printed]) * math.exp(rng.gauss(0, 0.2)))
    offsets = (boxes[:, :2] - centres) @ np.linalg.inv(axes)
    gaps = np.minimum(_gaps(sheet).ravel() / axes[0, 0], _WIDEST_GAP)
    poses = np.column_stack([offsets, np.full(len(signs), -math.log(scale)), gaps]).astype(np.float32)
    is_shown = (boxes[:, 0] + boxes[:, 2] / 2 < image.shape[1]) | np.isin(signs, NO_LETTERS)  # a row may run off
    indexes = np.array([_INDEXES[sign] for sign in signs])
    return (cells * STEP).round().astype(np.int8)[is_shown], indexes[is_shown], poses[is_shown]


def _gaps(sheet: Sheet) -> Array:
    """Return the paper between each letter and its nearer neighbour in the row."""
    middles, halves, is_printed = sheet.boxes[..., 0], sheet.boxes[..., 2] / 2, sheet.signs != BLANK
    between = np.diff(middles) - halves[:, 1:] - halves[:, :-1]
    between = np.where(is_printed[:, 1:] & is_printed[:, :-1], between, np.inf)
    padded = np.pad(between, ((0, 0), (1, 1)), constant_values=np.inf)
    gaps: Array = np.minimum(padded[:, 1:], padded[:, :-1])
    return gaps
