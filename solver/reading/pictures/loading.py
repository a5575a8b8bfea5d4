"""A picture's file -> its pixels, upright and of a workable size."""

import io
import math
import struct
from collections.abc import Callable
from functools import reduce
from typing import Any

import cv2
import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageStat
from PIL.AvifImagePlugin import AvifImageFile
from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.TiffImagePlugin import TiffImageFile
from PIL.WebPImagePlugin import WebPImageFile

from solver import limits
from solver.errors import PuzzleError
from solver.reading.source import picture_format

Array = NDArray[Any]
LONG_SIDE = 2000  # pixels of a page, as it is read and stored
_SMALLEST_SIDE = 1200  # small pictures are enlarged, so that their letters are more than a few pixels
_GAP = 1.5  # quick reductions stop this far above the final size, and a fine filter does the rest
_BAND_ROWS = 64  # of the reduced picture
_SPREAD = np.linspace(-0.35, 0.35, 9)  # in cells from a cell's middle
Image.MAX_IMAGE_PIXELS = limits.PIXELS.most  # some decoders apply Pillow's lower limit themselves
# Opened by type, so that the size is checked against this project's limit and not Pillow's own.
_OPENERS: dict[str, Callable[[io.BytesIO], Image.Image]] = {
    "PNG": PngImageFile,
    "JPEG": JpegImageFile,
    "WebP": WebPImageFile,
    "AVIF": AvifImageFile,
    "GIF": GifImageFile,
    "TIFF": TiffImageFile,
    "BMP": BmpImageFile,
}
# As the decoders report it.
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, TypeError, LookupError, RuntimeError, struct.error)
# By EXIF orientation. Pillow's `exif_transpose` also rewrites the other tags, and fails on a mistyped one.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def load_picture(data: bytes) -> Image.Image:
    """Return the picture upright, opaque, and with no side longer than LONG_SIDE."""
    format = picture_format(data)
    try:
        return _opaque(_heic(data) if format == "HEIC" else _decoded(data, format))
    except PuzzleError:
        raise
    except Image.DecompressionBombError:  # some openers apply Pillow's limit before they tell the size
        raise PuzzleError(f"the picture has too many pixels; the limit is {limits.PIXELS.most:,}.") from None
    except _DAMAGE:
        raise PuzzleError(f"the {format} picture is damaged and cannot be opened.") from None


def enlarged(page: Image.Image) -> tuple[Array, float]:
    """Return the page's pixels, enlarged if they are few, and by how much."""
    scale = max(1, _SMALLEST_SIDE / max(page.size))
    return cv2.resize(np.asarray(page), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC), scale


def darkest_channel(image: Array) -> Array:
    """Return each pixel's lowest value. Yellow print is all but white in grey, and dark in this."""
    return reduce(cv2.min, cv2.split(image))


def pixels_at(image: Array, places: Array) -> Array:
    """Return the pixel at each place. Outside the picture it is that at the nearest edge."""
    x, y = np.moveaxis(places.round().astype(int).clip(0, np.array(image.shape[1::-1]) - 1), -1, 0)
    pixels: Array = image[y, x]
    return pixels


def spread_in_cells(image: Array, centres: Array) -> Array:
    """Return pixels from all over each of a grid's cells."""
    down, across = (step[:, :, None, None] for step in np.gradient(centres, axis=(0, 1)))
    places = centres[:, :, None, None] + down * _SPREAD[:, None, None] + across * _SPREAD[:, None]
    return pixels_at(image, places.reshape(*centres.shape[:2], -1, 2))


def as_jpeg(image: Image.Image) -> bytes:
    """Return the pixels alone, with none of the file's metadata."""
    buffer = io.BytesIO()
    Image.fromarray(np.asarray(image)).save(buffer, "JPEG", quality=85)
    return buffer.getvalue()


def _heic(data: bytes) -> Image.Image:
    """Return the picture, which its decoder turns upright, reduced straight from the decoder's own memory."""
    file = pillow_heif.open_heif(io.BytesIO(data))
    limits.PIXELS.check(math.prod(file.size), "the picture has")
    return Image.fromarray(_shrunk(np.asarray(file)))


def _decoded(data: bytes, format: str) -> Image.Image:
    """Return the picture, reduced, and turned as its orientation tag says."""
    file = _OPENERS[format](io.BytesIO(data))
    limits.PIXELS.check(math.prod(file.size), "the picture has")
    image = _still_webp(data) if isinstance(file, WebPImageFile) and not file.is_animated else _loaded(file)
    try:
        return image.transpose(_TURNS[file.getexif()[ExifTags.Base.Orientation]])
    except _DAMAGE:  # no tag asks for a turn, or the tags cannot be read
        return image


def _still_webp(data: bytes) -> Image.Image:
    """Return the reduced pixels, by OpenCV: Pillow's decoder takes 16 bytes for each, too much for a large photo."""
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise ValueError("not a whole WebP picture")
    return Image.fromarray(cv2.cvtColor(_shrunk(pixels), cv2.COLOR_BGRA2RGBA))


def _shrunk(pixels: Array) -> Array:
    """Return the pixels with no side longer than a page's."""
    height, width = pixels.shape[:2]
    is_slight = max(height, width) < _GAP * LONG_SIDE  # then the quick filter misses no pixel
    method = cv2.INTER_LINEAR if is_slight else cv2.INTER_AREA
    return cv2.resize(pixels, _fitted((width, height), LONG_SIDE), interpolation=method)


def _loaded(file: Image.Image) -> Image.Image:
    """Return the reduced pixels of an opened file."""
    file.draft(None, _fitted(file.size, LONG_SIDE))  # a JPEG can be decoded at down to an eighth of its size
    file.load()
    if file.mode == "RGB" and not file.has_transparency_data and max(file.size) < _GAP * LONG_SIDE:  # most photos
        return Image.fromarray(_shrunk(np.asarray(file)))
    image = _reduced(file, max(1, int(max(file.size) / (LONG_SIDE * _GAP))))
    image.thumbnail((LONG_SIDE, LONG_SIDE), Image.Resampling.BICUBIC)
    return image


def _fitted(size: tuple[int, int], long_side: float) -> tuple[int, int]:
    """Return the size, scaled down if a side is longer than this."""
    scale = min(1, long_side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """Return the picture `factor` times smaller. Going band by band, it never makes a second copy at full size."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, small.height, _BAND_ROWS):
        band = image.crop((0, top * factor, image.width, min((top + _BAND_ROWS) * factor, image.height)))
        if band.mode.startswith("I"):  # 16 bits of grey
            band = Image.fromarray((np.asarray(band) >> 8).astype(np.uint8))
        small.paste(band.convert(mode).reduce(factor), (0, top))
    return small


def _opaque(image: Image.Image) -> Image.Image:
    """Return the picture on white paper, or on black if what it draws is light."""
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image.convert("RGBA")
    alpha = image.getchannel("A")
    is_mostly_clear = 0 < ImageStat.Stat(alpha).mean[0] < 100
    is_light_ink = is_mostly_clear and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 200
    paper = Image.new("RGBA", image.size, "black" if is_light_ink else "white")
    return Image.alpha_composite(paper, image).convert("RGB")
