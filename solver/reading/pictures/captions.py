"""Reads the text around the grid."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from solver.reading.pictures.pages import Array
from solver.reading.pictures.recogniser import Character, find_lines, read_line

MOST_LINES = 250
_COLUMN_GAP = 1.5  # line heights between two characters that a space would not explain


class Caption(NamedTuple):
    """A piece of text, placed on the upright page."""

    text: str
    left: float
    right: float
    middle: float
    height: float


def read_captions(image: Array, centres: Array) -> tuple[list[Caption], float]:
    """Return the legible text outside the grid, and how far down the upright page the grid starts."""
    page, centres = _upright(image, centres)
    outline = np.pad(centres, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
    outline = (outline + np.pad(centres, ((1, 1), (1, 1), (0, 0)), "edge")) / 2
    border = np.concatenate([outline[0], outline[:, -1], outline[-1, ::-1], outline[::-1, 0]]).round().astype(np.int32)
    inside = cv2.fillPoly(np.zeros(page.shape[:2], np.uint8), [border], [1]).astype(bool)
    page[inside] = np.median(page[inside][::17], axis=0)
    boxes = [box for box in find_lines(page) if _side(box, 1) >= 0.8 * _side(box, 3)]
    return [caption for box in boxes[:MOST_LINES] for caption in _read(page, box)], float(centres[..., 1].min())


def _upright(image: Array, centres: Array) -> tuple[Array, Array]:
    """Return the picture turned so that the grid's rows are level, and the cells' places in it."""
    x, y = (centres[:, -1] - centres[:, 0]).mean(axis=0)
    angle = float(np.degrees(np.arctan2(y, x)))
    turn = cv2.getRotationMatrix2D((0, 0), angle if abs(angle) > 0.5 else 0, 1)
    height, width = image.shape[:2]
    corners = np.array([[0, 0], [width, 0], [0, height], [width, height]]) @ turn[:, :2].T
    turn[:, 2] = -corners.min(axis=0)
    paper = np.median(image[::9, ::9], axis=(0, 1)).tolist()
    page = cv2.warpAffine(image, turn, np.ptp(corners, axis=0).astype(int).tolist(), borderValue=paper)
    return page, centres @ turn[:, :2].T + turn[:, 2]


def _side(box: Array, corner: int) -> float:
    return max(1.0, float(np.hypot(*(box[corner] - box[0]))))


def _read(page: Array, box: Array) -> Iterator[Caption]:
    width, height = _side(box, 1), _side(box, 3)
    flat = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    crop = cv2.warpPerspective(
        page, cv2.getPerspectiveTransform(box, flat), (round(width), round(height)), borderMode=cv2.BORDER_REPLICATE
    )
    pieces = list(_columns(read_line(crop)))
    for index, piece in enumerate(pieces):
        text = "".join(character.text for character in piece).strip()
        letters = [character.confidence for character in piece if character.text.isalnum()]
        if len(letters) > 1 and np.mean(letters) > 0.6:
            left = box[0, 0] + (piece[0].x - 0.4) * height * bool(index)
            right = box[1, 0] if piece is pieces[-1] else box[0, 0] + (piece[-1].x + 0.6) * height
            yield Caption(text, float(left), float(right), float(box[:, 1].mean()), height)


def _columns(line: list[Character]) -> Iterator[list[Character]]:
    """Yield the line cut where it runs from one column into the next."""
    visible = [index for index, character in enumerate(line) if character.text.strip()]
    cuts = [after for before, after in pairwise(visible) if line[after].x - line[before].x > _COLUMN_GAP]
    for start, stop in pairwise([0, *cuts, len(line)]):
        yield line[start:stop]
