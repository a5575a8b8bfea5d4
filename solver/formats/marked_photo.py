"""The picture with its highlights, as a JPEG. It needs the extra `scan`."""

import io
from collections.abc import Iterable
from contextlib import suppress

from PIL import Image, ImageColor, ImageDraw, ImageFont

from solver.formats.drawing import PALETTE, Highlight
from solver.formats.photo import Label, View, arrow, outline
from solver.model import BentHit

_LONG_SIDE = 1600
_OPACITY = 90  # of 255
_PAPER_OPACITY = 50  # in black and white, a stronger tint greys the letters
_SMOOTHING = 2  # Pillow draws hard edges, so it draws this much larger
_PAPER_PEN = 1.6  # times the outline on a screen
_LABEL_INK = "#4048c9"  # as on the page
# Pillow's own font has only ASCII. These come with Linux, Windows and macOS.
_FONTS = ("DejaVuSans-Bold.ttf", "LiberationSans-Bold.ttf", "NotoSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf")


def marked_photo(
    jpeg: bytes, view: View, highlights: Iterable[Highlight], labels: Iterable[Label] = (), *, for_paper: bool = False
) -> bytes:
    """Return the grid's part of the picture, marked. For paper, each word gets a black line, which needs no colour."""
    left, top, width, height = view.box
    scale, corner = _SMOOTHING * _LONG_SIDE / max(width, height), complex(left, top)
    opacity = _PAPER_OPACITY if for_paper else _OPACITY

    def pixels(points: list[complex]) -> list[tuple[float, float]]:
        return [((point.real - left) * scale, (point.imag - top) * scale) for point in points]

    step, start = 1 / (view.turn * scale), corner / view.turn
    page = Image.open(io.BytesIO(jpeg)).convert("RGB").resize((view.places.width, view.places.height))
    image = page.transform(
        (round(width * scale), round(height * scale)),
        Image.Transform.AFFINE,
        (step.real, -step.imag, start.real, step.imag, step.real, start.imag),
        Image.Resampling.BILINEAR,
        fillcolor="white",
    )
    # Drawn straight onto the picture, a bent band would be darker where it turns, so they all share a layer.
    layer = Image.new("RGBA", image.size)
    pen, brush, arrows = ImageDraw.Draw(image, "RGBA"), ImageDraw.Draw(layer), []
    for label in labels:
        half = complex(label.width, label.height) / 2
        top_left, middle, bottom_right = pixels([label.middle - half, label.middle, label.middle + half])
        pen.rounded_rectangle([top_left, bottom_right], 4 * scale, "white", _LABEL_INK, max(1, round(1.5 * scale)))
        pen.text(middle, label.text, _LABEL_INK, _font(max(1, label.font_size * scale)), anchor="mm")
    for hit, colour, *_ in highlights:
        path, radius, rgb = view.path(hit), view.band(hit) / 2, ImageColor.getrgb(PALETTE[colour])
        if isinstance(hit, BentHit):
            brush.line(pixels(path), (*rgb, opacity), round(1.5 * radius * scale), "curve")
            for end in pixels([path[0], path[-1]]):
                brush.circle(end, 0.75 * radius * scale, (*rgb, opacity))
            if for_paper:
                pen.line(pixels(path), "black", max(1, round(scale)), "curve")
        else:
            edge = pixels(outline(path, radius))
            pen.polygon(edge, (*rgb, opacity))
            ink, thickness = ("black", _PAPER_PEN) if for_paper else (PALETTE[colour], 1)
            pen.line(edge + edge[:1], ink, max(1, round(thickness * scale)), "curve")
        arrows.append((pixels(arrow(path[0], view.heading(hit), radius)), rgb))
    image.paste(layer, mask=layer)
    for corners, rgb in arrows:
        pen.polygon(corners, rgb, "#344054")
    buffer = io.BytesIO()
    image.reduce(_SMOOTHING).save(buffer, "JPEG", quality=88)
    return buffer.getvalue()


def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
