"""RapidOCR's two models: one finds lines of text, and one says what a line may spell."""

import re
import unicodedata
from functools import cache
from importlib.util import find_spec
from threading import Lock
from typing import Any, NamedTuple

import cv2
import numpy as np

from solver.libraries import loading_libraries
from solver.reading.pictures.loading import Array
from solver.reading.pictures.runtime import session_options

if not find_spec("rapidocr"):  # it is imported later, but the advice to install it is given here
    raise ModuleNotFoundError("No module named 'rapidocr'")

_HEIGHT = 48
_FRAME = 8  # pixels of a strip for each frame of the model's output
_SMALL = 41  # pixels of a strip's height that a line fills at first
_NARROW = 0.8  # of its width; the model's time grows with that
_CLEAR = 0.75  # the confidence of every character, for that to be enough
_NARROW_PAIR = re.compile(r"[Il1|]{2}")
_DETECTION_PIXELS = 1_200_000
_IN_USE = Lock()  # while the models load, and while the detector runs: two runs would take twice the memory


class Character(NamedTuple):
    text: str
    confidence: float
    x: float  # along the strip, in line heights


def line_models() -> Any:
    with _IN_USE:
        return _engine()


@cache
def _engine() -> Any:
    # These take most of a second to import, and a grid with no text around it needs none of them.
    from unittest.mock import patch

    with loading_libraries("reading a picture's text"):
        from rapidocr import RapidOCR
        from rapidocr.inference_engine.onnxruntime import OrtInferSession

    settings = {"Global.log_level": "critical", "Det.limit_type": "max", "Det.limit_side_len": 2000}
    engine = RapidOCR(params=settings)
    # RapidOCR has no setting for spinning, and loads each model at its first use.
    for detect in (True, False):
        options = session_options(on_all_cores=detect)  # a line is too little to share out, so each gets a core
        with patch.object(OrtInferSession, "_init_sess_opts", return_value=options):
            engine(np.zeros((_HEIGHT, _HEIGHT, 3), np.uint8), use_det=detect, use_cls=False, use_rec=not detect)
    return engine


@cache
def _characters() -> list[str]:
    """Return what each column of `_frames` stands for. The first is the model's blank."""
    return ["", *(unicodedata.normalize("NFKC", text) for text in line_models().text_rec.postprocess_op.character[1:])]


def _frames(strip: Array) -> Array:
    """Return, for each frame along a strip of _HEIGHT pixels, the probability of each character."""
    batch = strip[..., ::-1].transpose(2, 0, 1)[None].astype(np.float32) / 127.5 - 1
    session = line_models().text_rec.session
    probabilities: Array = session(batch)[0]  # a strip takes little memory, so several may be read at once
    return probabilities


def read_line(crop: Array) -> list[Character]:
    """Return the line's characters. It is read small and narrow for speed, and again if unclear or like `Ill`."""
    line = _read_at(crop, _SMALL, _NARROW, padding=0)
    is_short = len(line) < 3 and crop.shape[1] < 2 * crop.shape[0]
    if is_short or _NARROW_PAIR.search("".join(character.text for character in line)):
        return _read_at(crop, _HEIGHT, 1, padding=2 * _FRAME)
    is_clear = min((character.confidence for character in line), default=0) > _CLEAR
    return line if is_clear else _read_at(crop, _SMALL, 1, padding=0)


def _read_at(crop: Array, height: int, squeeze: float, padding: int) -> list[Character]:
    """Return the characters of a line that fills this much of a strip, with so many pixels after its end."""
    width = int(np.clip(squeeze * crop.shape[1] * height / crop.shape[0], 2 * _FRAME, 3200))
    method = cv2.INTER_AREA if crop.shape[0] > height else cv2.INTER_CUBIC
    strip = cv2.resize(crop, (width, height), interpolation=method)
    above = (_HEIGHT - height) // 2
    probabilities = _frames(
        cv2.copyMakeBorder(strip, above, _HEIGHT - height - above, 0, padding, cv2.BORDER_REPLICATE)
    )
    best = probabilities.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    peaks = np.maximum.reduceat(probabilities[np.arange(len(best)), best], starts)
    return [
        Character(_characters()[best[start]], float(peak), start * _FRAME / height / squeeze)
        for start, peak in zip(starts, peaks, strict=True)
        if best[start]
    ]


def find_lines(image: Array) -> list[Array]:
    """Return each line of text as its corners, clockwise from the top left."""
    scale = (_DETECTION_PIXELS / (image.shape[0] * image.shape[1])) ** 0.5
    scale = max(min(scale, 1.5), 32 / min(image.shape[:2]))
    smaller = cv2.resize(
        image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )
    with _IN_USE:
        boxes = _engine().text_det(smaller[..., ::-1]).boxes
    return [] if boxes is None else [np.array(box, np.float32) / scale for box in boxes]
