"""Draws puzzles as worksheets, and spoils them as cameras do."""

import io
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import reportlab
import typst
from PIL import Image, ImageFilter
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tests.helpers import hide

pdfmetrics.registerFont(TTFont("Vera", Path(reportlab.__file__).parent / "fonts/Vera.ttf"))
# PDFium would draw Helvetica in an installed Arial. With this source of no fonts, it uses its own on every machine.
NO_SYSTEM_FONTS = pypdfium2.raw.FPDF_SYSFONTINFO(version=1)
pypdfium2.raw.FPDF_SetSystemFontInfo(NO_SYSTEM_FONTS)

HIDDEN = ["OTTER", "HERON", "BADGER", "WATER VOLE", "KESTREL", "TOAD", "PIKE", "MALLARD"]
WORDS = [*HIDDEN, "WALRUS"]
ROWS = hide(HIDDEN, 11, 12)


def draw_sheet(
    canvas,
    rows=ROWS,
    words=WORDS,
    *,
    font="Helvetica",
    ruled=False,
    place="below",
    ink="black",
    paper="white",
    ticks=False,
):
    """Draw a title, an instruction, the grid, and the list `below`, `above`, `beside` or in one `line`."""
    pitch = min(30, (360 if place == "beside" else 420) / max(len(rows), len(rows[0])))
    left, top = 60, 600 if place == "above" else 690
    canvas.setFillColor(paper)
    canvas.rect(0, 0, 612, 792, stroke=0, fill=1)
    canvas.setFillColor(ink)
    canvas.setStrokeColor(ink)
    canvas.setFont(font, 24)
    canvas.drawCentredString(306, 750, "River Life")
    canvas.setFont(font, 11)
    canvas.drawString(left, 722, "Find all of the words in the grid and circle them.")
    canvas.setFont(font, pitch * 0.6)
    for r, row in enumerate(rows):
        for c, letter in enumerate(row):
            canvas.drawCentredString(left + (c + 0.5) * pitch, top - (r + 0.7) * pitch, letter)
    if ruled:
        canvas.grid(
            [left + c * pitch for c in range(len(rows[0]) + 1)], [top - r * pitch for r in range(len(rows) + 1)]
        )
    canvas.setFont(font, 13)
    below = top - len(rows) * pitch - 40
    for index, word in enumerate(words if place != "line" else [", ".join(words[:5]) + ",", ", ".join(words[5:])]):
        column, line = divmod(index, 3) if place in ("above", "below") else (0, index)
        x, y = (460, top - 20) if place == "beside" else (left + 20 + 150 * column, 685 if place == "above" else below)
        canvas.drawString(x, y - 22 * line, word)
        if ticks:
            canvas.circle(x - 10, y - 22 * line + 4.5, 5.5)


def draw_lines(canvas, lines, font="Helvetica", size=16):
    canvas.setFont(font, size)
    for index, line in enumerate(lines):
        canvas.drawString(60, 720 - index * size * 1.5, line)


def pdf(*pages, **settings):
    """Return a PDF, each page of which is drawn by a function of the canvas."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=(612, 792), **settings)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def picture(draw=draw_sheet, *args, scale=1.7, **settings):
    document = pypdfium2.PdfDocument(pdf(lambda canvas: draw(canvas, *args, **settings)))
    return document[0].render(scale=scale).to_pil().convert("RGB")


def typeset(rows, words=(), font="Libertinus Serif", format="png", direction="ltr"):
    """Return a sheet in any alphabet, in one of the fonts that Typst brings. Its rows run in this direction."""
    cells, entries = (", ".join(f'"{text}"' for text in texts) for texts in ([c for row in rows for c in row], words))
    source = f"""#set page(width: 612pt, height: 792pt, margin: 70pt)
        #set text(font: "{font}", size: 19pt, dir: {direction})
        #grid(columns: (30pt,) * {len(rows[0])}, rows: 30pt, align: center + horizon, {cells})
        #v(20pt) #text(14pt, grid(columns: (130pt,) * 3, rows: 22pt, {entries}))"""
    data = typst.compile(source.encode(), font_paths=typst.Fonts(include_system_fonts=False), format=format, ppi=120)
    return Image.open(io.BytesIO(data)).convert("RGB") if format == "png" else data


def photographed(image, tilt=0, lean=0.0, curl=0.0, blur=0.8, noise=5):
    """Return the page on a table: curled, in perspective, tilted, unevenly lit, blurred and noisy."""
    table, (width, height) = (120, 90, 60), image.size
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    page = cv2.remap(
        np.asarray(image), x, y + curl * height * np.sin(np.pi * x / width), cv2.INTER_LINEAR, borderValue=table
    )
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    leaning = corners + np.float32([[lean * width, 0], [-lean * width, 0], [0, 0], [0, 0]])
    page = cv2.warpPerspective(page, cv2.getPerspectiveTransform(corners, leaning), image.size, borderValue=table)
    turned = Image.fromarray(page).rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor=table)
    lit = np.asarray(turned.filter(ImageFilter.GaussianBlur(blur))) * np.linspace(0.6, 0.95, turned.width)[:, None]
    return Image.fromarray((lit + np.random.default_rng(1).normal(0, noise, lit.shape)).clip(0, 255).astype(np.uint8))


def encoded(image, format="JPEG", **settings):
    buffer = io.BytesIO()
    image.save(buffer, format, **settings)
    return buffer.getvalue()
