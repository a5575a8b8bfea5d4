"""Glyphs that the file spells as a whole. PDFium measures only the first of them, and drops a space between two."""

from collections import defaultdict
from typing import NamedTuple

from pypdfium2 import raw

from solver.reading.pdf.layer.parts import PageObject, key_of
from solver.reading.pdf.layer.pixels import Pixels

# In ems:
_BEARING = 0.04  # the usual white on each side of a glyph's ink
_WIDEST_BEARING = 0.2


class GlyphExtent(NamedTuple):
    left: float
    right: float
    baseline: float


class Cluster(NamedTuple):
    """A ligature, a joined Arabic letter or an Indic syllable, with the texts that are drawn before and after it."""

    text: str
    parts: list[PageObject]
    before: PageObject | None
    after: PageObject | None

    def extent(self, size: float, pixels: Pixels) -> GlyphExtent:
        """Return where it stands. Its largest part is a letter; the others may be marks, off the baseline."""
        rects = [pixels.rect(part.bounds()) for part in self.parts]
        origins = [pixels.point(*part.origin()) for part in self.parts]
        sides = [max(right - left, bottom - top) for left, top, right, bottom in rects]
        start = origins[sides.index(max(sides))]
        rects = [rect for rect, origin in zip(rects, origins, strict=True) if abs(origin.imag - start.imag) <= size]
        left, ink_end = min(start.real, *(rect[0] for rect in rects)), max(rect[2] for rect in rects)
        if self.after:
            following = pixels.point(*self.after.origin()).real
            if 0 < following - ink_end < _WIDEST_BEARING * size:
                return GlyphExtent(left, following, start.imag)
        return GlyphExtent(left, ink_end + _BEARING * size, start.imag)


def clusters_of(parts: list[PageObject]) -> dict[bytes, Cluster]:
    """Return the cluster of each text object that is in one, by the object's key."""
    texts = [part for part in parts if part.kind == raw.FPDF_PAGEOBJ_TEXT]
    members = defaultdict(list)
    for index, part in enumerate(texts):
        if part.spelling:
            members[part.spelling].append(index)
    clusters = {}
    for spelling, indexes in members.items():
        before = texts[indexes[0] - 1] if indexes[0] > 0 else None
        after = texts[indexes[-1] + 1] if indexes[-1] + 1 < len(texts) else None
        cluster = Cluster(spelling.text, [texts[index] for index in indexes], before, after)
        for part in cluster.parts:
            clusters[key_of(part.handle)] = cluster
    return clusters


def is_space(part: PageObject) -> bool:
    """Return whether a text has no ink. One that the file spells out is a joiner or the like."""
    left, _, right, _ = part.bounds()
    return left == right and not part.spelling
