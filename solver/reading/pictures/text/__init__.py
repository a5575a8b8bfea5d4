"""Reads the text around the grid, or on a page that has none."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from solver import limits
from solver.doubts import Part
from solver.model import Patch
from solver.reading.gaps import split_when
from solver.reading.page import Box
from solver.reading.pictures.loading import Array
from solver.reading.pictures.recogniser import Character, find_lines, read_line
from solver.reading.pictures.text.cover import with_covers
from solver.reading.pictures.text.glance import glance, glance_at_print, glance_scale
from solver.reading.pictures.text.pen import without_coloured_ink
from solver.reading.pictures.text.rim import rim_of, with_cuts
from solver.reading.pictures.text.smudges import find_smudges, has_other_ink, in_step
from solver.reading.placed.columns import Caption, columns_of

_SMUDGES_READ = 40  # the others count as illegible, which makes a list doubtful
_LINES_AT_ONCE = min(os.cpu_count() or 1, 8)
_COLUMN_GAP = 1.5  # line heights between two characters that a space would not explain
_CLOSER = 1.5  # times as large as at a glance
_HEADINGS = 4  # lines that a page with no list may have
_SMALL_PRINT = 12  # pixels of a line's height, at a glance
_LEGIBLE = 0.6  # the mean confidence of a piece of text that is taken as read
_SURE = 0.9  # of one of its letters
_LEVEL = 0.8  # the least width of a line, of its height; a narrower box is text on its side
_WORD = 1.5  # line heights; an illegible piece so wide may be a word, and a narrower one a bullet
_CUT_LINES = 2  # of a grid, that a slanting edge may leave in part
_TILT = 0.5  # degrees that are not worth turning a page for


class Surroundings(NamedTuple):
    """The text outside the grid, on the page turned upright."""

    captions: list[Caption]
    boxes: list[Box]  # of the grids
    to_picture: Array  # the affine map back to the picture

    def to_page(self, scale: float) -> Callable[[Patch], Patch]:
        """Return the way back to the page as it is stored, which was enlarged by this scale."""

        def moved(patch: Patch) -> Patch:
            numbers = np.array([*self.to_picture @ [patch.x, patch.y, 1], patch.width, patch.height]) / scale
            return Patch(*numbers.round(1).tolist())

        return moved


def read_around_grids(image: Array, grids: Sequence[Array], missing: Sequence[Sequence[Part]]) -> Surroundings:
    """Return the text outside the grids, each given by the centres of its cells and the parts that it may lack."""
    page, turn = _turned(image, (grids[0][:, -1] - grids[0][:, 0]).mean(axis=0))
    grids = [centres @ turn[:, :2].T + turn[:, 2] for centres in grids]
    for centres, parts in zip(grids, missing, strict=True):
        _blank_grid(page, _with_cut_lines(centres, parts))
    pitch = float(np.abs(np.diff(grids[0][..., 1], axis=0)).mean())
    boxes = [Box.around(centres.reshape(-1, 2).tolist()) for centres in grids]
    captions = with_cuts(_captions(page, glance_at_print(page, pitch), pitch), page, rim_of(image, turn))
    captions = with_covers(captions, page)
    for box, parts in zip(boxes, missing, strict=True):
        if "left" in parts or "right" in parts:  # a column above or below the grid may be cut off with it
            captions = [
                each if box.top < each.middle < box.bottom else each._replace(may_go_on=True) for each in captions
            ]
    return Surroundings(captions, boxes, cv2.invertAffineTransform(turn))


def read_whole_page(image: Array) -> Surroundings:
    """Return the text of a page without a grid, whichever way up it lies."""
    boxes = glance(image) or find_lines(image)
    if not boxes:
        return Surroundings([], [], np.eye(2, 3))
    longest = sorted(map(_lengthwise, boxes), key=lambda box: -_length(box))[:5]
    # Each is read both ways up, and the page is turned to where the clearer readings point.
    ways = [max(box, np.roll(box, 2, axis=0), key=lambda way: _clarity(image, way)) for box in longest]
    page, turn = _turned(image, sum((box[1] - box[0] for box in ways), np.zeros(2)))
    if not np.array_equal(page, image):
        boxes = glance(page)
    captions = _captions(page, boxes, median(_height(box) for box in longest))
    captions = with_covers(with_cuts(captions, page, rim_of(image, turn)), page)
    return Surroundings(captions, [], cv2.invertAffineTransform(turn))


def _turned(image: Array, along: Array) -> tuple[Array, Array]:
    """Return a copy of the picture in which this direction points right, and the affine map to it."""
    angle = float(np.degrees(np.arctan2(along[1], along[0])))
    turn = cv2.getRotationMatrix2D((0, 0), angle if abs(angle) > _TILT else 0, 1)
    height, width = image.shape[:2]
    corners = np.array([[0, 0], [width, 0], [0, height], [width, height]]) @ turn[:, :2].T
    turn[:, 2] = -corners.min(axis=0)
    paper = np.median(image[::9, ::9], axis=(0, 1)).tolist()
    return cv2.warpAffine(image, turn, np.ptp(corners, axis=0).astype(int).tolist(), borderValue=paper), turn


def _with_cut_lines(centres: Array, missing: Sequence[Part]) -> Array:
    """Return the centres with those of further lines on each side that is cut off. Half a row is no title."""
    top, bottom, left, right = (_CUT_LINES if side in missing else 0 for side in ("top", "bottom", "left", "right"))
    return np.pad(centres, ((top, bottom), (left, right), (0, 0)), "reflect", reflect_type="odd")


def _blank_grid(page: Array, centres: Array) -> None:
    """Paint over the grid, to half a cell beyond its outer letters, in the colour of its own paper."""
    outline = np.pad(centres, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
    outline = (outline + np.pad(centres, ((1, 1), (1, 1), (0, 0)), "edge")) / 2
    border = np.concatenate([outline[0], outline[:, -1], outline[-1, ::-1], outline[::-1, 0]]).round().astype(np.int32)
    sample = page[::8, ::8]
    inside = cv2.fillPoly(np.zeros(sample.shape[:2], np.uint8), [border // 8], [1]).astype(bool)
    cv2.fillPoly(page, [border], np.median(sample[inside], axis=0).tolist())


def _captions(page: Array, glanced: list[Array], pitch: float) -> list[Caption]:
    """Return the page's text. Small print, or lines that the glance missed, call for a closer look."""
    if _is_small_print(list(map(_unread, glanced)), glance_scale(page)):
        glanced = glance_at_print(page, pitch, _CLOSER)
    boxes, missed = _with_missed(page, glanced, pitch)
    if len(missed) > 1 or _may_hide_list(page, list(map(_unread, boxes)), pitch):
        boxes, missed = _with_missed(page, find_lines(page), pitch)
    seen = _read_all(page, boxes[: limits.PICTURE_LINES.most])
    read = _read_all(page, [_corners(smudge) for smudge in missed[:_SMUDGES_READ]])
    seen += [caption for caption in read if caption.text or len(missed) > 1]  # one alone may be a frame's edge
    return seen + missed[_SMUDGES_READ:] + list(map(_unread, boxes[limits.PICTURE_LINES.most :]))


def _is_small_print(seen: list[Caption], scale: float) -> bool:
    """Return whether a glance at this scale barely made out the lines, or took several for one."""
    is_low = [line.height * scale < _SMALL_PRINT for line in seen]
    is_squat = [line.right - line.left < _WORD * line.height for line in seen]
    return sum(is_low) > len(seen) / 4 or sum(is_squat) > len(seen) / 3


def _may_hide_list(page: Array, seen: list[Caption], pitch: float) -> bool:
    """Return whether nothing like a list was seen, although there is more ink than a few headings."""
    is_like_list = any(len(column) > 2 for column in columns_of(seen))
    return not is_like_list and (len(seen) > _HEADINGS or has_other_ink(page, seen, pitch))


def _with_missed(page: Array, boxes: list[Array], pitch: float) -> tuple[list[Array], list[Caption]]:
    """Return the boxes that lie level, and the lines that the detector seems to have missed."""
    level = [box for box in boxes if _width(box) >= _LEVEL * _height(box)]
    seen = list(map(_unread, level))
    return level, in_step(find_smudges(page, seen, pitch), seen)


def _width(box: Array) -> float:
    """Return the length of the top of a box, whose corners go clockwise from the top left."""
    return max(1.0, float(np.hypot(*(box[1] - box[0]))))


def _height(box: Array) -> float:
    return max(1.0, float(np.hypot(*(box[3] - box[0]))))


def _length(box: Array) -> float:
    """Return the box's width in its own heights."""
    return _width(box) / _height(box)


def _lengthwise(box: Array) -> Array:
    return box if _width(box) >= _height(box) else np.roll(box, 1, axis=0)


def _corners(caption: Caption) -> Array:
    top, bottom = caption.middle - caption.height / 2, caption.middle + caption.height / 2
    return np.array([[caption.left, top], [caption.right, top], [caption.right, bottom], [caption.left, bottom]])


def _unread(box: Array) -> Caption:
    """Return the box as a caption that has no text."""
    return Caption("", float(box[0, 0]), float(box[1, 0]), float(box[:, 1].mean()), _height(box))


def _characters(page: Array, box: Array) -> list[Character]:
    width, height = _width(box), _height(box)
    flat = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    flatten = cv2.getPerspectiveTransform(box.astype(np.float32), flat)
    crop = cv2.warpPerspective(page, flatten, (round(width), round(height)), borderMode=cv2.BORDER_REPLICATE)
    line = read_line(crop)
    if line and _least_sure(line) < _SURE and (plain := without_coloured_ink(crop)) is not None:
        return max(line, read_line(plain), key=_least_sure)
    return line


def _least_sure(line: list[Character]) -> float:
    return min((character.confidence for character in line if character.text.strip()), default=0)


def _clarity(page: Array, box: Array) -> float:
    return sum(character.confidence**4 for character in _characters(page, box) if character.text.isalnum())


def _read_all(page: Array, boxes: list[Array]) -> list[Caption]:
    longest_first = sorted(enumerate(boxes), key=lambda each: -_length(each[1]))  # so no core idles
    with ThreadPoolExecutor(_LINES_AT_ONCE) as pool:
        reads = {number: pool.submit(list, _read(page, box)) for number, box in longest_first}
    return [caption for number in sorted(reads) for caption in reads[number].result()]


def _read(page: Array, box: Array) -> Iterator[Caption]:
    """Yield the box's text, a caption for each column. A bullet or a lone letter gives none."""
    whole, pieces = _unread(box), list(_pieces(_characters(page, box)))
    for piece in pieces:
        left = whole.left if piece is pieces[0] else whole.left + (piece[0].x - 0.4) * whole.height
        right = whole.right if piece is pieces[-1] else whole.left + (piece[-1].x + 0.6) * whole.height
        letters = [character.confidence for character in piece if character.text.isalnum()]
        if len(letters) > 1 and np.mean(letters) > _LEGIBLE:
            each = [(letter, character.confidence) for character in piece for letter in character.text]
            unsure = frozenset(n for n, (letter, sure) in enumerate(each) if letter.isalnum() and sure < _SURE)
            yield whole._replace(text="".join(letter for letter, _ in each), left=left, right=right, unsure=unsure)
        elif right - left > _WORD * whole.height:
            yield whole._replace(left=left, right=right)


def _pieces(line: list[Character]) -> Iterator[list[Character]]:
    """Yield the line cut where it runs from one column into the next, without spaces at the ends."""
    visible = [index for index, character in enumerate(line) if character.text.strip()]
    if not visible:
        yield []
    for run in split_when(visible, lambda before, after: line[after].x - line[before].x > _COLUMN_GAP):
        yield line[run[0] : run[-1] + 1]
