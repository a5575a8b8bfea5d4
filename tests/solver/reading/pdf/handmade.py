"""Writes one-page PDFs operator by operator, as other programs do, and reads their text layer."""

from solver.reading.pdf.document import open_pdf
from solver.reading.pdf.grids import find_text_grids
from tests import drawing  # noqa: F401 - it keeps the machine's fonts from PDFium

ADVANCE = 12  # points, of every glyph: the fonts are Courier at 20 points


def page(content, letters=None, *, annotations="", other_font="Courier-Bold"):
    """Return a PDF. In its fonts `/F` and `/G`, each key of `letters` is a glyph that stands for that text.

    It has a layer `/On` and a layer `/Off`, and a form `/Form` that shows `FORM` and crops `CROPPED`.
    """
    pairs = [f"<{ord(glyph):02x}> <{text.encode('utf-16-be').hex()}>" for glyph, text in (letters or {}).items()]
    mapping = f"1 begincodespacerange <00> <ff> endcodespacerange {len(pairs)} beginbfchar {' '.join(pairs)} endbfchar"
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /{} /ToUnicode 5 0 R >>"
    resources = (
        f"/Font << /F {font.format('Courier')} /G {font.format(other_font)} >> "
        "/Properties << /On 6 0 R /Off 7 0 R >> /XObject << /Form 8 0 R >>"
    )
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [6 0 R 7 0 R] /D << /OFF [7 0 R] >> >> >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << {resources} >> "
        f"/Annots [{annotations}] >>",
        _stream(content),
        _stream(mapping),
        "<< /Type /OCG /Name (Puzzle) >>",
        "<< /Type /OCG /Name (Answers) >>",
        _stream(text("FORM", y=500) + text("CROPPED", y=400), "/Subtype /Form /BBox [0 450 612 550]"),
    ]
    data, table = "%PDF-1.7\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    end = f"xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(data)}\n%%EOF"
    return (data + end).encode("latin-1")


def _stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def text(glyphs, x=100, y=700, style="", font="F"):
    return f"q {style} BT /{font} 20 Tf {x} {y} Td ({glyphs}) Tj ET Q\n"


def one_by_one(glyphs, x=100, y=700, style=""):
    """Draw each glyph as a text of its own, as Chromium does."""
    return "".join(text(glyph, x + index * ADVANCE, y, style) for index, glyph in enumerate(glyphs))


def lines(*texts, style=""):
    return "".join(text(glyphs, y=700 - 26 * index, style=style) for index, glyphs in enumerate(texts))


def spelled(actual, content):
    return f"/Span << /ActualText <feff{actual.encode('utf-16-be').hex()}> >> BDC {content} EMC\n"


def read(data):
    """Return the rows of each grid, and the phrases."""
    with open_pdf(data) as pdf:
        grids, phrases = find_text_grids(pdf.text(1).words)
    return [list(one.grid.lines()) for one in grids], [phrase.text for phrase in phrases]


def phrases(content, letters=None, **settings):
    grids, texts = read(page(content, letters, **settings))
    assert not grids
    return texts
