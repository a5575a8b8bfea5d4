"""A PDFium page -> the words that a reader sees in its own text."""

import math
from collections.abc import Sequence
from contextlib import closing
from typing import Any, NamedTuple

from pypdfium2 import raw

from solver import limits
from solver.reading.pdf.layer.annotations import typed_in
from solver.reading.pdf.layer.copies import without_copies
from solver.reading.pdf.layer.glyphs import glyphs_of
from solver.reading.pdf.layer.hidden import visible_text
from solver.reading.pdf.layer.joining import words_of
from solver.reading.pdf.layer.parts import parts_of
from solver.reading.pdf.layer.pixels import Pixels
from solver.reading.pdf.words import Word

_SAMPLES = 25  # characters that are looked at to judge a page


class TextLayer(NamedTuple):
    size: tuple[int, int] = (0, 0)  # of the page as it is drawn
    words: Sequence[Word] = ()
    letters: Sequence[Word] = ()  # the glyphs that are drawn, one by one
    is_usable: bool = False  # most of it is upright and drawn
    problem: str = ""  # why the page cannot be read at all; it follows "page 3"


def layer_of(page: Any, size: tuple[int, int]) -> TextLayer:
    """Return the page's text, placed on a picture of that size."""
    with closing(page.get_textpage()) as text:
        count, most = text.count_chars(), limits.PAGE_CHARACTERS.most
        if count > most:
            return TextLayer(problem=f"has {count:,} characters; the limit is {most:,}.")
        pixels, parts = Pixels.of(page, size), parts_of(page)
        is_usable = _is_usable(page, text)
        if is_usable:
            with visible_text(page, text, parts) as (visible, hidden):
                glyphs = glyphs_of(visible, parts, hidden, pixels)
        else:
            glyphs = glyphs_of(text, parts, set(), pixels)
    glyphs = without_copies(glyphs)
    words = words_of(glyphs) + typed_in(page, pixels)
    return TextLayer(size, words, [glyph for glyph in glyphs if glyph.text != " "], is_usable)


def _is_usable(page: Any, text: Any) -> bool:
    """Return whether most of the text is upright and visible. A scan's recognised text is invisible."""
    count, matrix, votes = text.count_chars(), raw.FS_MATRIX(), []
    for index in range(0, count, 1 + count // _SAMPLES):
        if (part := raw.FPDFText_GetTextObject(text, index)) and raw.FPDFText_GetMatrix(text, index, matrix):
            angle = round(math.degrees(math.atan2(matrix.b, matrix.a))) - page.get_rotation()
            is_drawn = raw.FPDFTextObj_GetTextRenderMode(part) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
            votes.append(is_drawn and angle % 360 == 0)
    return 2 * sum(votes) >= len(votes)
