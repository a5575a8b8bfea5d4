"""The picture with its highlights, as a JPEG. The marks are the page's SVG, rendered by Typst. It needs `scan`."""

import io
from collections.abc import Iterable, Sequence

from solver.formats.drawing import PALETTE, Highlight
from solver.formats.photo import CellLabel, PhotoView
from solver.libraries import loading_libraries

with loading_libraries("marking a picture"):
    import typst
    from PIL import Image

_LONG_SIDE = 1600
_PAGE = b'#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#image("marks.svg")'
_BANNER = b"""#set page(width: int(sys.inputs.width) * 1pt, height: auto, margin: 24pt, fill: rgb("#b42318"))
#text(44pt, white, weight: "bold", sys.inputs.warning)"""
_PIXELS_AN_INCH = 96  # of an SVG
# What the page's style sheet does for the page. Typst brings the last of these fonts.
_STYLE = """
.labels rect { fill: #fff; stroke: #4048c9; stroke-width: 1.5 }
.labels text { fill: #4048c9; font-weight: 700; font-family: "DejaVu Sans", Arial, "DejaVu Sans Mono" }
"""
# In black and white, a stronger tint greys the letters, and only a black line is sure to show.
_PAPER_STYLE = "polyline { stroke-opacity: .2 } .outline { stroke: #000; stroke-width: 1.6 }"


def marked_photo(
    jpeg: bytes,
    view: PhotoView,
    highlights: Iterable[Highlight],
    labels: Sequence[CellLabel] = (),
    *,
    for_paper: bool = False,
    warning: str = "",
) -> bytes:
    """Return the grid's part of the picture, marked. For paper, each word gets a black line, which needs no colour."""
    scale = _LONG_SIDE / max(view.box[2:])
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {} {}">'.format(*view.box),
        f"<style>{_STYLE}{_PAPER_STYLE if for_paper else ''}</style>",
        *(f'<g class="labels">{label.markup()}</g>' for label in labels),
        *(view.hit_markup(highlight.hit, PALETTE[highlight.colour]) for highlight in highlights),
        "</svg>",
    ]
    png = typst.compile(  # type: ignore[call-overload]
        {"main.typ": _PAGE, "marks.svg": "".join(parts).encode()},
        font_paths=typst.Fonts(include_system_fonts=bool(labels)),  # looking for them takes time
        format="png",
        ppi=_PIXELS_AN_INCH * scale,
    )
    marks, picture, buffer = Image.open(io.BytesIO(png)), _upright(jpeg, view, scale), io.BytesIO()
    picture.paste(marks, mask=marks)
    if warning:
        picture = _with_banner(picture, warning)
    picture.save(buffer, "JPEG", quality=88)
    return buffer.getvalue()


def _with_banner(picture: Image.Image, warning: str) -> Image.Image:
    """Return the picture below a red band with this text, so that the warning goes wherever the picture is sent."""
    width = max(picture.width, _LONG_SIDE // 2)
    png = typst.compile(
        _BANNER,
        sys_inputs={"warning": warning, "width": str(width)},
        font_paths=typst.Fonts(include_system_fonts=False),
        format="png",
        ppi=72,
    )
    banner = Image.open(io.BytesIO(png))
    whole = Image.new("RGB", (width, banner.height + picture.height), "white")
    whole.paste(banner)
    whole.paste(picture, (0, banner.height))
    return whole


def _upright(jpeg: bytes, view: PhotoView, scale: float) -> Image.Image:
    """Return the part of the picture that the view shows. Typst would take longer to turn it."""
    left, top, width, height = view.box
    step, start = 1 / (view.turn * scale), complex(left, top) / view.turn
    page = Image.open(io.BytesIO(jpeg)).convert("RGB").resize((view.places.width, view.places.height))
    return page.transform(
        (round(width * scale), round(height * scale)),
        Image.Transform.AFFINE,
        (step.real, -step.imag, start.real, step.imag, step.real, start.imag),
        Image.Resampling.BILINEAR,
        fillcolor="white",
    )
