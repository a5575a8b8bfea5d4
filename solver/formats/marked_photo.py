"""The picture with its highlights, as a JPEG. It needs the extra `scan`."""

import io
from collections.abc import Iterable

from PIL import Image, ImageColor, ImageDraw

from solver.formats.drawing import PALETTE, Highlight
from solver.formats.photo import View, arrow, outline
from solver.model import BentHit

_LONG_SIDE = 1600
_OPACITY = 90  # of 255
_SMOOTHING = 2  # Pillow draws hard edges, so it draws this much larger


def marked_photo(jpeg: bytes, view: View, highlights: Iterable[Highlight]) -> bytes:
    left, top, width, height = view.box
    scale, corner = _SMOOTHING * _LONG_SIDE / max(width, height), complex(left, top)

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
    for hit, colour, *_ in highlights:
        path, radius, rgb = view.path(hit), view.band(hit) / 2, ImageColor.getrgb(PALETTE[colour])
        if isinstance(hit, BentHit):
            brush.line(pixels(path), (*rgb, _OPACITY), round(1.5 * radius * scale), "curve")
            for end in pixels([path[0], path[-1]]):
                brush.circle(end, 0.75 * radius * scale, (*rgb, _OPACITY))
        else:
            edge = pixels(outline(path, radius))
            pen.polygon(edge, (*rgb, _OPACITY))
            pen.line(edge + edge[:1], rgb, max(1, round(scale)), "curve")
        arrows.append((pixels(arrow(path[0], view.heading(hit), radius)), rgb))
    image.paste(layer, mask=layer)
    for corners, rgb in arrows:
        pen.polygon(corners, rgb, "#344054")
    buffer = io.BytesIO()
    image.reduce(_SMOOTHING).save(buffer, "JPEG", quality=88)
    return buffer.getvalue()
