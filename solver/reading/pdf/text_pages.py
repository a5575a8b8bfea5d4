"""A PDF's pages as their text layer has them, wherever that can be trusted."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from solver.cells import EMPTY
from solver.doubts import Doubts
from solver.grid import Grid
from solver.model import AsRead, Picture, Places, Puzzle
from solver.notes import Note
from solver.reading.evidence import Evidence, tokens
from solver.reading.lines import Line
from solver.reading.page import Box, FoundGrid
from solver.reading.pdf.document import Pdf
from solver.reading.pdf.fonts import is_known_script, tells_truth
from solver.reading.pdf.grids import find_text_grids
from solver.reading.pdf.layer import TextLayer
from solver.reading.pdf.text_grid import SMALLEST, TextGrid
from solver.reading.pdf.words import TYPED_IN, UNKNOWN, Word, lines_of
from solver.reading.pictures.lists import recognised_captions
from solver.reading.pictures.recognise import recognised_page
from solver.reading.placed import PlacedPage
from solver.reading.placed.columns import Caption
from solver.reading.request import Cursor

_BOLD = re.compile("bold|black|heavy|cmbx", re.IGNORECASE)  # in the name of a font
_MANY_LOOSE = 40  # letters that stand alone, yet make no grid here: the page may be turned, or its text garbled
_FULL = 0.85  # the share of cells with letters, beyond which the empty ones are holes and not a shape's outline
_KEPT_PAGES = 5  # a page is looked at with its neighbours, and is next the neighbour of one of them
_UNCHECKED = Note(
    "The letters are the PDF's own text. They could not be checked against the drawn page in this alphabet."
)


class _Parsed(NamedTuple):
    layer: TextLayer
    grids: list[TextGrid]
    phrases: list[Word]


class TextPages:
    """Reading these adds to what the cursor has seen."""

    def __init__(self, pdf: Pdf, cursor: Cursor) -> None:
        self._pdf, self._cursor = pdf, cursor
        self.captions = lru_cache(_KEPT_PAGES)(self._captions)
        self._parsed = lru_cache(_KEPT_PAGES)(self._parse)

    def placed(self, number: int) -> PlacedPage | None:
        """Return the page with those grids that are new, or None if only the recogniser can read it."""
        layer, grids, phrases = self._parsed(number)
        if layer.problem:
            return PlacedPage(problem=layer.problem)
        if not layer.is_usable:
            return None
        if not grids:
            return self._page_without_text_grid(number)
        overleaf = self._lines_without_grid(number + 1)
        texts = [[*(Line(0, phrase.text) for phrase in phrases), *overleaf]]
        # Answers are dropped this early so that their font needs no check.
        new = [one for one in grids if not self._cursor.seen.shows_answers(one.grid, texts)]
        if not all(self._is_true(number, one.words) for one in new):
            return None
        if new and len(phrases) > 2 and not self._is_true(number, phrases):
            return None
        found = [_page_grid(one, layer, number) for one in new]
        return PlacedPage(found, _as_captions(phrases), has_own_text=True, overleaf=overleaf)

    def captions_above_grids(self, number: int) -> PlacedPage:
        """Return the text that comes before a page's grids, where the list of the page before may end."""
        _, grids, phrases = self._parsed(number)
        top = min(one.centres[0][1] for one in grids)
        return PlacedPage(captions=_as_captions([phrase for phrase in phrases if phrase.y < top]), has_own_text=True)

    def has_grid(self, number: int) -> bool:
        return bool(self._parsed(number).grids)

    def has_loose_row(self, number: int, cols: int) -> bool:
        """Return whether a page with no grid has a line of just so many single letters."""
        layer, grids, _ = self._parsed(number)
        if grids or not layer.words:
            return False
        rows = [
            line for line in lines_of(layer.words) if len(line) == cols and all(len(word.text) == 1 for word in line)
        ]
        return 0 < len(rows) < SMALLEST  # more are a grid of their own, such as a key with dots for its filler

    def is_text(self, number: int) -> bool:
        layer = self._parsed(number).layer
        return layer.is_usable and bool(layer.words)

    def _captions(self, number: int) -> PlacedPage:
        """Return the text of a page that may hold a list."""
        layer, _, phrases = self._parsed(number)
        if layer.problem:
            return PlacedPage(has_own_text=True)
        if not layer.is_usable or (not layer.letters and self._pdf.artwork(number)):
            return PlacedPage(captions=recognised_captions(self._pdf.image(number)))
        return PlacedPage(captions=_as_captions(phrases), has_own_text=True)

    def _lines_without_grid(self, number: int) -> list[Line]:
        if number > self._pdf.page_count or self.has_grid(number):
            return []
        return [Line(0, phrase.text) for phrase in self._parsed(number).phrases]

    def _parse(self, number: int) -> _Parsed:
        layer = self._pdf.text(number)
        return _Parsed(layer, *find_text_grids(layer.words))

    def _page_without_text_grid(self, number: int) -> PlacedPage | None:
        """Return a page of prose, or of text around a small picture of a grid; or None if it needs the recogniser."""
        (layer, _, phrases), artwork = self._parsed(number), self._pdf.artwork(number)
        if _may_hide_grid(layer) or (artwork and artwork.is_large):
            return None
        if not artwork or artwork.digest in self._cursor.logos:
            return PlacedPage()
        pictured = recognised_page(_without_text(self._pdf.image(number), layer.words), with_captions=False)
        if not pictured.grids:
            self._cursor.logos.add(artwork.digest)
            return PlacedPage()
        words = tokens([phrase.text for phrase in phrases])
        if not (
            all(found.evidence.holds_several(words) for found in pictured.grids) and self._is_true(number, phrases)
        ):
            return None
        grids = [
            found._replace(box=Box.around(found.puzzle.places.cells)) for found in pictured.grids if found.puzzle.places
        ]
        return PlacedPage(grids, _as_captions(phrases), is_recognised=True, has_own_text=True)

    def _is_true(self, number: int, words: Sequence[Word]) -> bool:
        """Return whether the words' commonest font tells the truth. The others may be a title's, in any fancy type."""
        font, fonts = Counter(word.font for word in words for _ in word.text).most_common(1)[0][0], self._cursor.fonts
        if font == TYPED_IN:  # the file has the very text that was typed
            return True
        if font not in fonts:
            letters = [letter for letter in self._parsed(number).layer.letters if letter.font == font]
            fonts[font] = tells_truth(np.asarray(self._pdf.image(number)), letters)
        return fonts[font]


def _may_hide_grid(layer: TextLayer) -> bool:
    loose = sum(word.is_loose for word in layer.words)
    is_garbled = sum(letter.text == UNKNOWN for letter in layer.letters) > _MANY_LOOSE
    return is_garbled or loose > max(_MANY_LOOSE, len(layer.words) / 3)


def _without_text(page: Image.Image, words: Sequence[Word]) -> Image.Image:
    """Return the page with these words painted over."""
    pixels = np.array(page)
    paper = np.median(pixels[::16, ::16], axis=(0, 1)).tolist()
    for word in words:
        reach = 0.7 * word.size
        corners = np.array([[word.left - 2, word.y - reach], [word.right + 2, word.y + reach]]).round().astype(int)
        top_left, bottom_right = corners.tolist()
        cv2.rectangle(pixels, top_left, bottom_right, paper, cv2.FILLED)
    return Image.fromarray(pixels)


def _as_captions(phrases: Sequence[Word]) -> list[Caption]:
    return [phrase.as_caption()._replace(is_bold=bool(_BOLD.search(phrase.font))) for phrase in phrases]


def _page_grid(one: TextGrid, layer: TextLayer, number: int) -> FoundGrid:
    puzzle = Puzzle(
        one.grid.drawn(one.starts_on_right),
        noted=one.notes if is_known_script(one.words) else (*one.notes, _UNCHECKED),
        as_read=AsRead(
            doubts=Doubts(cells=_holes(one.grid)), picture=Picture(places=Places(*layer.size, tuple(one.centres)))
        ),
    )
    return FoundGrid(puzzle, Evidence(one.grid), Box.around(one.centres), one.error_on(number))


def _holes(grid: Grid) -> tuple[tuple[int, int], ...]:
    """Return the empty cells of a rectangle. The page may show letters there that its text layer lacks."""
    is_filled = (grid.symbols != EMPTY)[grid.codes]
    corners = is_filled[np.ix_([0, -1], [0, -1])]
    if is_filled.mean() < _FULL or corners.sum() < 3:
        return ()
    return tuple((row, col) for row, col in np.argwhere(~is_filled).tolist())
