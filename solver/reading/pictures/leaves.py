"""One page -> its grids and the text around them: from a PDF's own text where that holds, or else by recognition."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from solver import limits
from solver.grid import Grid
from solver.model import Doubts, Patch, Picture, Places, Puzzle
from solver.notes import routine
from solver.reading.page.columns import Caption
from solver.reading.pdf.document import Pdf, TextLayer
from solver.reading.pdf.fonts import is_known_script, tells_truth
from solver.reading.pdf.text_grids import PlacedGrid, Word, find_text_grids, is_loose
from solver.reading.pictures.grid import Sighting, find_grids, largest_lattice
from solver.reading.pictures.grid.letters import SURE, Letters
from solver.reading.pictures.loading import Array
from solver.reading.pictures.text import read_around_grids, read_whole_page
from solver.reading.text.evidence import Evidence, tokens

_SMALLEST_SIDE = 1200  # small pictures are enlarged, so that their letters are more than a few pixels
_MANY_LOOSE = 40  # letters that stand alone, yet make no grid here: the page may be turned, or its text garbled
_FROM_PICTURE = routine("The puzzle was read from a picture, so check it against the original.")
_UNCHECKED = "The letters are the PDF's own text. They could not be checked against the drawn page in this alphabet."


class Leaf(NamedTuple):
    """What a page shows. Boxes and captions lie on the page turned upright."""

    puzzles: Sequence[Puzzle] = ()  # without their words
    boxes: Sequence[Array] = ()  # each grid's top left and bottom right
    captions: Sequence[Caption] = ()
    is_recognised: bool = False  # its grids were looked for in pixels
    to_page: Callable[[Patch], Patch] = lambda patch: patch
    has_own_text: bool = False  # its captions are a PDF's text, and so spelled right
    excess: str = ""  # the end of a sentence, if it was left out for passing a limit


@dataclass
class Known:
    """What has been looked at in a PDF so far, so that its later pages need no second look."""

    fonts: dict[str, bool] = field(default_factory=dict)  # by name, whether it tells the truth
    logos: set[bytes] = field(default_factory=set)  # the digests of small drawings that are no grids


class TextPages:
    """A PDF's pages as their text layer has them. Reading them adds to what is `known`."""

    def __init__(self, pdf: Pdf, known: Known) -> None:
        self._pdf, self._fonts, self._logos = pdf, known.fonts, known.logos
        self.captions = lru_cache(3)(self._captions)
        self._parsed = lru_cache(3)(self._parse)  # a page's neighbours are looked at too

    def leaf(self, number: int, is_new: Callable[[Grid], bool] = lambda _grid: True) -> Leaf | None:
        """Return the page with those grids that are new, or None if only the recogniser can read it."""
        layer, grids, phrases = self._parsed(number)
        if layer.excess:
            return Leaf(excess=layer.excess)
        if not layer.is_usable:
            return None
        if not grids:
            return self._leaf_without_text_grid(number, layer, phrases)
        grids = [placed for placed in grids if is_new(placed.grid)]
        # A title may be in any fancy type, so of the other text only the commonest font is checked.
        texts = [placed.words for placed in grids] + [phrases] * bool(grids and len(phrases) > 2)
        if not all(self._is_true(number, layer, words) for words in texts):
            return None
        puzzles = [_text_puzzle(placed, layer) for placed in grids]
        return Leaf(puzzles, [_box(placed.centres) for placed in grids], _captions(phrases), has_own_text=True)

    def _captions(self, number: int) -> tuple[list[Caption], bool]:
        """Return the text of a page that may hold a list, and whether it had to be recognised."""
        layer, _, phrases = self._parsed(number)
        if not layer.is_usable or (not layer.words and self._pdf.drawing(number)):
            return read_whole_page(enlarged(self._pdf.image(number))[0]), True
        return _captions(phrases), False

    def captions_above_grids(self, number: int) -> list[Caption]:
        """Return the text that comes before a page's grids, where the list of the page before may end."""
        _, grids, phrases = self._parsed(number)
        top = min(placed.centres[0][1] for placed in grids)
        return _captions([phrase for phrase in phrases if phrase.y < top])

    def has_grid(self, number: int) -> bool:
        return bool(self._parsed(number)[1])

    def is_text(self, number: int) -> bool:
        layer = self._parsed(number)[0]
        return layer.is_usable and bool(layer.words)

    def _parse(self, number: int) -> tuple[TextLayer, list[PlacedGrid], list[Word]]:
        layer = self._pdf.text(number)
        return layer, *find_text_grids(layer.words)

    def _leaf_without_text_grid(self, number: int, layer: TextLayer, phrases: list[Word]) -> Leaf | None:
        """Return a page of prose, or of text around a small picture of a grid; or None if it needs the recogniser."""
        drawing = self._pdf.drawing(number)
        if _may_hide_grid(layer) or (drawing and drawing.is_large):
            return None
        if not drawing or drawing.digest in self._logos:
            return Leaf()
        pictured = recognised_leaf(_without_text(self._pdf.image(number), layer.words), with_captions=False)
        if not pictured.puzzles:
            self._logos.add(drawing.digest)
            return Leaf()
        texts = tokens([phrase.text for phrase in phrases])
        holds_lists = all(len(Evidence(puzzle.grid).found(texts)) > 2 for puzzle in pictured.puzzles)
        if not (holds_lists and self._is_true(number, layer, phrases)):
            return None
        boxes = [_box(puzzle.places.cells) for puzzle in pictured.puzzles if puzzle.places]
        return Leaf(pictured.puzzles, boxes, _captions(phrases), is_recognised=True, has_own_text=True)

    def _is_true(self, number: int, layer: TextLayer, words: Sequence[Word]) -> bool:
        font = Counter(word.font for word in words for _ in word.text).most_common(1)[0][0]
        if font not in self._fonts:
            letters = [letter for letter in layer.letters if letter.font == font]
            self._fonts[font] = tells_truth(np.asarray(self._pdf.image(number)), letters)
        return self._fonts[font]


def recognised_leaf(page: Image.Image, with_captions: bool, layer: Sequence[Word] = ()) -> Leaf:
    """Return what the recogniser sees. A PDF's `layer` of letters may settle its doubts."""
    image, scale = enlarged(page)
    if not (seen := find_grids(image)):
        return Leaf(is_recognised=True, excess=_oversize(image))
    sightings = seen[: limits.PICTURE_GRIDS.most]
    puzzles = [_seen_puzzle(sighting, layer, page.size, scale) for sighting in sightings]
    if len(seen) > len(sightings):
        note = f"Only {limits.PICTURE_GRIDS} are read from one picture, and this has more. Give them in another."
        puzzles = [replace(puzzle, notes=(*puzzle.notes, note)) for puzzle in puzzles]
    if not with_captions and len(sightings) == 1:
        return Leaf(puzzles, [np.zeros((2, 2))] * len(puzzles), is_recognised=True)
    captions, boxes, to_picture = read_around_grids(image, [sighting.centres for sighting in seen])

    def to_page(patch: Patch) -> Patch:
        numbers = np.array([*to_picture @ [patch.x, patch.y, 1], patch.width, patch.height]) / scale
        return Patch(*numbers.round(1).tolist())

    return Leaf(puzzles, boxes[: len(puzzles)], captions, True, to_page)


def _oversize(image: Array) -> str:
    cells, most = largest_lattice(image), limits.PICTURE_CELLS.most
    return f"shows a grid or pattern of at least {cells:,} cells; the limit is {most:,}." if cells > most else ""


def enlarged(page: Image.Image) -> tuple[Array, float]:
    """Return the page's pixels, enlarged if they are few, and by how much."""
    scale = max(1, _SMALLEST_SIDE / max(page.size))
    return cv2.resize(np.asarray(page), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC), scale


def _may_hide_grid(layer: TextLayer) -> bool:
    loose = sum(map(is_loose, layer.words))
    is_garbled = sum(letter.text == "\ufffd" for letter in layer.letters) > _MANY_LOOSE
    return is_garbled or loose > max(_MANY_LOOSE, len(layer.words) / 3)


def _box(centres: Sequence[tuple[float, float]]) -> Array:
    return np.array([np.min(centres, axis=0), np.max(centres, axis=0)])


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


def _captions(phrases: Sequence[Word]) -> list[Caption]:
    return [Caption(one.text, one.left, one.right, one.y, 1.15 * one.size) for one in phrases]


def _text_puzzle(placed: PlacedGrid, layer: TextLayer) -> Puzzle:
    notes = () if is_known_script(placed.words) else (_UNCHECKED,)
    return Puzzle(placed.grid, notes=notes, picture=Picture(places=Places(*layer.size, tuple(placed.centres))))


def _seen_puzzle(sighting: Sighting, layer: Sequence[Word], size: tuple[int, int], scale: float) -> Puzzle:
    letters = _with_text_layer(sighting, [letter for letter in layer if letter.text.isalnum()])
    cells = tuple((round(x, 1), round(y, 1)) for x, y in (sighting.centres.reshape(-1, 2) / scale).tolist())
    doubts = tuple((row, col) for row, col in np.argwhere(letters.confidence < SURE).tolist())
    grid = Grid(["".join(row) for row in letters.cells])
    return Puzzle(grid, notes=(_FROM_PICTURE,), doubts=Doubts(doubts), picture=Picture(1, Places(*size, cells), True))


def _with_text_layer(sighting: Sighting, characters: Sequence[Word]) -> Letters:
    """Return the letters, settled by a PDF's text layer if that agrees with nearly all that was surely seen."""
    letters, centres = sighting
    if not characters:
        return letters
    texts, *places = zip(*((one.text, one.x, one.y) for one in characters), strict=True)
    layer = letters.cells.copy()
    reach = 0.4 * np.hypot(*np.diff(centres, axis=1).reshape(-1, 2).T).min()
    for index, centres_of_row in enumerate(centres):
        distances: Array = np.linalg.norm(centres_of_row[:, None] - np.column_stack(places), axis=-1)
        layer[index] = np.where(distances.min(axis=1) < reach, np.array(texts)[distances.argmin(axis=1)], " ")
    sure = (letters.confidence >= SURE) & (letters.cells != " ")
    if (np.strings.lower(layer) == np.strings.lower(letters.cells))[sure].mean() < 0.95:
        return letters
    trusted = (layer != " ") & ((letters.confidence < 0.99) | (letters.cells == " "))
    return Letters(np.where(trusted, layer, letters.cells), np.where(trusted, 1, letters.confidence))
