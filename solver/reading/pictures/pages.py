"""A file -> upright pages of a workable size."""

import io
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from PIL import Image, ImageOps, ImageStat
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from solver import limits
from solver.errors import PuzzleError

Array = NDArray[Any]
LONG_SIDE = 2000
# Opened by type, so that the size is checked against this project's limit and not Pillow's own.
_OPENERS: dict[str, Callable[[io.BytesIO], Image.Image]] = {
    "PNG": PngImageFile,
    "JPEG": JpegImageFile,
    "WebP": WebPImageFile,
}
_PDFIUM = Lock()  # PDFium is not thread-safe


class Page(NamedTuple):
    image: Image.Image
    characters: tuple[tuple[str, float, float], ...] = ()  # a PDF's text layer, each with its middle in pixels


def count_pages(data: bytes, kind: str) -> int:
    if kind != "PDF":
        return 1
    with _pdf(data) as document:
        limits.PDF_PAGES.check(len(document), "the PDF has")
        return len(document)


def load_page(data: bytes, kind: str, number: int) -> Page:
    return _pdf_page(data, number) if kind == "PDF" else Page(_photo(data, kind))


def as_jpeg(image: Image.Image) -> bytes:
    """Return the pixels alone, with none of the file's metadata."""
    buffer = io.BytesIO()
    Image.fromarray(np.asarray(image)).save(buffer, "JPEG", quality=85)
    return buffer.getvalue()


def _photo(data: bytes, kind: str) -> Image.Image:
    try:
        image = _OPENERS[kind](io.BytesIO(data))
        limits.PIXELS.check(image.width * image.height, "the picture has")
        if image.mode.startswith("I"):  # 16 bits of grey
            image = image.point(lambda value: value / 256).convert("L")
        elif image.mode not in ("RGB", "L", "RGBA"):
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image.thumbnail((LONG_SIDE, LONG_SIDE), Image.Resampling.LANCZOS, reducing_gap=1.5)
        return _opaque(ImageOps.exif_transpose(image))
    except PuzzleError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError):
        raise PuzzleError(f"the {kind} picture is damaged and cannot be opened.") from None


def _opaque(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    alpha = image.getchannel("A")
    is_light_ink = 0 < ImageStat.Stat(alpha).mean[0] < 100 and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 200
    return Image.alpha_composite(Image.new("RGBA", image.size, "black" if is_light_ink else "white"), image).convert(
        "RGB"
    )


def _pdf_page(data: bytes, number: int) -> Page:
    with _pdf(data) as document:
        page = document[number - 1]
        bitmap = page.render(scale=LONG_SIDE / max(*page.get_size(), 1))
        text, to_pixels = page.get_textpage(), bitmap.get_posconv(page).to_bitmap
        characters = []
        for index in range(min(text.count_chars(), 20_000)):
            left, bottom, right, top = text.get_charbox(index)
            if (character := text.get_text_range(index, 1)).isalnum():
                characters.append((character, *to_pixels((left + right) / 2, (bottom + top) / 2)))
        return Page(bitmap.to_pil().convert("RGB"), tuple(characters))


@contextmanager
def _pdf(data: bytes) -> Iterator[Any]:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise PuzzleError("the PDF is locked with a password. Save an unlocked copy, or a screenshot.") from None
        raise PuzzleError("the PDF is damaged and cannot be opened.") from None
