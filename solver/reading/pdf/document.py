"""A PDF's pages, by PDFium: as pixels, and as the words of their text layer."""

import hashlib
import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import RLock
from typing import Any, NamedTuple

import pypdfium2
from PIL import Image
from pypdfium2 import raw

from solver import limits
from solver.errors import PuzzleError
from solver.reading.pdf.layer import TextLayer, layer_of
from solver.reading.pictures.loading import LONG_SIDE

_LARGE_IMAGE = 0.06  # of the page
_MANY_SHAPES = 60  # letters may be drawn as outlines
_SOME_OUTLINES = 12  # that could be the letters of a small grid
_RECTANGLE = 5  # segments; a path with no more is a rule or a frame
_SEGMENTS_A_LETTER = 20  # one path may draw many
_PDFIUM = RLock()  # PDFium is not thread-safe


class Artwork(NamedTuple):
    """A page's pictures and shapes. A small one is mostly a logo, but may be a grid."""

    is_large: bool
    digest: bytes = b""  # of a small one; the same on every page that repeats it


class Pdf:
    def __init__(self, document: Any) -> None:
        self._document = document
        self.page_count: int = len(document)
        self._has_fields = bool(document.get_formtype())
        if self._has_fields:
            document.init_forms()

    def image(self, number: int) -> Image.Image:
        with closing(self._page(number)) as page:
            image: Image.Image = page.render(scale=_scale(page)).to_pil().convert("RGB")
        return image

    def text(self, number: int) -> TextLayer:
        try:
            page = self._page(number)
        except pypdfium2.PdfiumError:
            return TextLayer(problem="is damaged and cannot be opened.")
        except PuzzleError:
            return TextLayer(problem="has no size, so it is damaged.")
        with closing(page):
            width, height = (math.ceil(side * _scale(page)) for side in page.get_size())
            return layer_of(page, (width, height))

    def artwork(self, number: int) -> Artwork | None:
        """Return what the page shows beside its text, unless that is only rules and frames."""
        with closing(self._page(number)) as page:
            shapes = outlines = 0
            has_image, digest, area = False, hashlib.sha256(), math.prod(page.get_size())
            for part in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH], max_depth=6):
                left, bottom, right, top = bounds = part.get_bounds()
                digest.update(repr(bounds).encode())
                if part.type == raw.FPDF_PAGEOBJ_PATH:
                    segments = raw.FPDFPath_CountSegments(part)
                    weight = 1 + segments // _SEGMENTS_A_LETTER
                    shapes += weight
                    if segments > _RECTANGLE:
                        outlines += weight
                elif part.level or (right - left) * (top - bottom) > _LARGE_IMAGE * area:
                    return Artwork(is_large=True)
                else:
                    shapes, has_image = shapes + 1, True
                    digest.update(part.get_data())
                if shapes >= _MANY_SHAPES:
                    return Artwork(is_large=True)
        return Artwork(is_large=False, digest=digest.digest()) if has_image or outlines >= _SOME_OUTLINES else None

    def _page(self, number: int) -> Any:
        """Return the page with its form fields as text, and uncropped if its crop box leaves nothing of it."""
        page = self._document[number - 1]
        is_empty = min(page.get_size()) < 1
        if is_empty:
            page.set_cropbox(0, 0, 0, 0)  # PDFium ignores an empty box
        is_flattened = self._has_fields and raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS
        if is_empty or is_flattened:  # either shows when the page is next loaded
            page.close()
            page = self._document[number - 1]
        if not all(0 < side < math.inf for side in page.get_size()):
            raise PuzzleError(f"the PDF is damaged: page {number} has no size.")
        return page


@contextmanager
def open_pdf(data: bytes) -> Iterator[Pdf]:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            limits.PDF_PAGES.check(len(document), "the PDF has")
            yield Pdf(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise PuzzleError("the PDF is locked with a password. Save an unlocked copy, or a screenshot.") from None
        raise PuzzleError("the PDF is damaged and cannot be opened.") from None


def _scale(page: Any) -> float:
    return float(LONG_SIDE / max(*page.get_size(), 1))
