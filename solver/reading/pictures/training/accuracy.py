"""Measures the weights on sheets in fonts that they were not trained on, each read as a grid is."""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from solver.reading.pictures.grid.letters import SURE, read_letters
from solver.reading.pictures.grid.network import look_at
from solver.reading.pictures.grid.signs import NO_LETTERS, SIGNS
from solver.reading.pictures.training.examples import SCRIPTS, STEP, examples
from solver.reading.pictures.training.fonts import HELD_OUT

_SEEDS = range(2 * 10**6, 2 * 10**6 + 2000)
_BANDS = (0, 0.5, 0.8, SURE, 0.99, 1.01)  # of confidence


def report(folder: Path) -> None:
    readings = defaultdict[str, list[tuple[bool, float]]](list)
    for seed in _SEEDS:
        sheet = examples(HELD_OUT, folder, range(seed, seed + 1))
        letters = read_letters(look_at(sheet.cells.astype(np.float32) / STEP).signs)
        name = f"{SCRIPTS[sheet.scripts[0]].split()[0]}, {'marked' if sheet.is_marked[0] else 'no pen'}"
        for sign, cell, confidence in zip(sheet.signs, *letters, strict=True):
            if sign >= len(NO_LETTERS):
                readings[name].append((cell.casefold() == SIGNS[sign].casefold(), confidence))
    print("| Letters | Cells | Right | Doubted | Wrong and not doubted |")
    for name, pairs in sorted(readings.items()):
        is_right, confidence = map(np.array, zip(*pairs, strict=True))
        shares = (is_right, confidence < SURE, ~is_right & (confidence >= SURE))
        print(f"| {name} | {len(pairs):,} |", *(f"{share.mean():.2%} |" for share in shares))
    print("| Confidence | Cells | Mean | Right |")
    is_right, confidence = np.concatenate([np.array(pairs) for pairs in readings.values()]).T
    for low, high in pairwise(_BANDS):
        band = (low <= confidence) & (confidence < high)
        print(f"| From {low} | {band.sum():,} | {confidence[band].mean():.2%} | {is_right[band].mean():.2%} |")
