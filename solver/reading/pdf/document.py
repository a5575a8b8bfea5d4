"""A PDF's pages, by PDFium: as pixels, and as the words of their text layer."""

import ctypes
import hashlib
import math
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from threading import RLock
from typing import Any, NamedTuple

import pypdfium2
from PIL import Image
from pypdfium2 import raw

from solver import limits
from solver.cells import starts_with_mark
from solver.errors import PuzzleError
from solver.reading.pdf.words import LINE_HEIGHT, Word
from solver.reading.pictures.loading import LONG_SIDE

_TOUCHING = 0.14  # ems; the widest gap between two letters of a word
_LARGE_IMAGE = 0.06  # of the page
_MANY_SHAPES = 60  # letters may be drawn as outlines
_SOME_OUTLINES = 12  # that could be the letters of a small grid
_RECTANGLE = 5  # segments; a path with no more is a rule or a frame
_SEGMENTS_A_LETTER = 20  # one path may draw many
_FINE = 100  # PDFium converts places to whole pixels, so it is asked for smaller ones
_PDFIUM = RLock()  # PDFium is not thread-safe


class TextLayer(NamedTuple):
    size: tuple[int, int] = (0, 0)  # of the page as it is drawn
    words: Sequence[Word] = ()
    letters: Sequence[Word] = ()  # the words' characters, one by one
    is_usable: bool = False  # most of it is upright and drawn
    problem: str = ""  # why the page cannot be read at all; it follows "page 3"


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
        with closing(page), closing(page.get_textpage()) as text:
            count, most = text.count_chars(), limits.PAGE_CHARACTERS.most
            if count > most:
                return TextLayer(problem=f"has {count:,} characters; the limit is {most:,}.")
            width, height = (math.ceil(side * _scale(page)) for side in page.get_size())
            letters = list(_characters(page, text, width, height))
            is_usable = _is_usable(page, text)
        return TextLayer((width, height), list(_words(letters)), [one for one in letters if one], is_usable)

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
        if "password" in str(error).lower():
            raise PuzzleError("the PDF is locked with a password. Save an unlocked copy, or a screenshot.") from None
        raise PuzzleError("the PDF is damaged and cannot be opened.") from None


def _scale(page: Any) -> float:
    return float(LONG_SIDE / max(*page.get_size(), 1))


def _is_usable(page: Any, text: Any) -> bool:
    """Return whether most of the text is upright and drawn. That which was recognised in a scan is invisible."""
    count, matrix, votes = text.count_chars(), raw.FS_MATRIX(), []
    for index in range(0, count, 1 + count // 25):
        if (part := raw.FPDFText_GetTextObject(text, index)) and raw.FPDFText_GetMatrix(text, index, matrix):
            angle = round(math.degrees(math.atan2(matrix.b, matrix.a))) - page.get_rotation()
            is_drawn = raw.FPDFTextObj_GetTextRenderMode(part) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
            votes.append(is_drawn and angle % 360 == 0)
    return 2 * sum(votes) >= len(votes)


def _characters(page: Any, text: Any, width: int, height: int) -> Iterator[Word | None]:
    """Yield each character that lies on the page, and None for a space. A point is a complex number, x + yj."""
    to_pixels = pypdfium2.PdfPosConv(page, (0, 0, width * _FINE, height * _FINE, 0)).to_bitmap
    origin, across, up = (complex(*to_pixels(*point)) / _FINE for point in ((0, 0), (100, 0), (0, 100)))
    across, up = (across - origin) / 100, (up - origin) / 100
    box, name, handle = raw.FS_RECTF(), ctypes.create_string_buffer(99), text.raw
    for index in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF))
        if character.isspace() or not raw.FPDFText_GetLooseCharBox(handle, index, box):
            yield None
            continue
        one, other = origin + box.left * across + box.top * up, origin + box.right * across + box.bottom * up
        middle, size = (one + other) / 2, abs((other - one).imag) / LINE_HEIGHT
        if 0 <= middle.real <= width and 0 <= middle.imag <= height and size:
            raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
            left, right = sorted((one.real, other.real))
            yield Word(_shown(character), left, right, middle.imag, size, name.value.decode("latin-1"))


def _shown(character: str) -> str:
    if not character.isprintable():
        return "\ufffd"
    is_ligature = "\ufb00" <= character <= "\ufefc"
    return unicodedata.normalize("NFKC", character) if is_ligature else character


def _words(characters: list[Word | None]) -> Iterator[Word]:
    """Yield the characters joined in the order of the file, which is that of reading, where they touch."""
    word = None
    for new in (*characters, None):
        if word and new and _touches(word, new):
            left, right = min(word.left, new.left), max(word.right, new.right)
            word = word._replace(text=word.text + new.text, left=left, right=right)
            continue
        if word:
            yield word
        word = new


def _touches(word: Word, new: Word) -> bool:
    gap = max(new.left - word.right, word.left - new.right)
    return starts_with_mark(new.text) or (abs(new.y - word.y) < 0.4 * word.size and gap < _TOUCHING * word.size)
