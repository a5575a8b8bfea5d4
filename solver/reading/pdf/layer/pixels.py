"""From a page's own coordinates, which run upwards and may be turned, to the pixels of its picture."""

from typing import Any, NamedTuple

import numpy as np
import pypdfium2

_FINE = 100  # PDFium converts places to whole pixels, so it is asked for smaller ones

Rect = tuple[float, float, float, float]  # the least x and y, then the greatest


class Pixels(NamedTuple):
    """A point is a complex number, x + yj."""

    width: int
    height: int
    origin: complex
    across: complex
    up: complex

    @classmethod
    def of(cls, page: Any, size: tuple[int, int]) -> "Pixels":
        width, height = size
        convert = pypdfium2.PdfPosConv(page, (0, 0, width * _FINE, height * _FINE, 0)).to_bitmap
        origin, across, up = (complex(*convert(*point)) / _FINE for point in ((0, 0), (100, 0), (0, 100)))
        return cls(width, height, origin, (across - origin) / 100, (up - origin) / 100)

    @property
    def scale(self) -> float:
        return abs(self.across)

    def point(self, x: float, y: float) -> complex:
        return self.origin + x * self.across + y * self.up

    def rect(self, rect: Rect) -> Rect:
        one, other = self.point(rect[0], rect[1]), self.point(rect[2], rect[3])
        left, right = sorted((one.real, other.real))
        top, bottom = sorted((one.imag, other.imag))
        return left, top, right, bottom

    def rects(self, rects: list[Rect]) -> list[Rect]:
        """Return what `rect` does, for many at once."""
        corners = np.array(rects).reshape(-1, 2, 2)
        points = self.origin + corners[:, :, 0] * self.across + corners[:, :, 1] * self.up
        (left, right), (top, bottom) = np.sort(points.real).T.tolist(), np.sort(points.imag).T.tolist()
        return list(zip(left, top, right, bottom, strict=True))

    def shows(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.height
