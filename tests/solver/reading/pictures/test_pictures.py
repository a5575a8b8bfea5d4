import io
import random
import subprocess
import sys
import textwrap

import pytest
from PIL import Image, ImageDraw, ImageOps
from reportlab.lib.utils import ImageReader

from solver import PuzzleError, limits, read_puzzle
from solver.reading.pictures import PictureReader
from tests.drawing import ROWS, WORDS, draw_lines, draw_sheet, encoded, pdf, photographed, picture
from tests.helpers import COMEDY, random_rows

PROSE = [
    "The river rises in the hills above the town and runs",
    "south through meadows where herons stand all day.",
] * 5
SHEETS = {
    "a screenshot": ({"font": "Vera", "ruled": True, "place": "beside"}, None, "PNG"),
    "tick circles": ({"place": "above", "ticks": True}, None, "WEBP"),
    "a list with commas": ({"font": "Courier-Bold", "place": "line"}, None, "JPEG"),
    "light on dark": ({"ink": "white", "paper": "navy"}, None, "PNG"),
    "grey on cyan": ({"ink": "silver", "paper": "cyan"}, None, "PNG"),
    "tilted": ({"font": "Times-Roman", "ruled": True}, {"tilt": 24}, "JPEG"),
    "in perspective, curled": ({}, {"lean": 0.1, "curl": 0.02, "tilt": -4}, "JPEG"),
    "blurred and noisy": ({"font": "Helvetica-Bold"}, {"blur": 1.4, "noise": 14}, "JPEG"),
    "on its side": ({"font": "Vera"}, {"tilt": 90}, "JPEG"),
    "upside down": ({"font": "Times-Bold", "place": "above"}, {"tilt": 178}, "JPEG"),
}


def rows_of(puzzle):
    return list(puzzle.grid.lines())


@pytest.mark.parametrize(("design", "camera", "format"), SHEETS.values(), ids=SHEETS)
def test_worksheets(design, camera, format):
    image = picture(**design)
    puzzle = read_puzzle(encoded(photographed(image, **camera) if camera else image, format))
    assert (rows_of(puzzle), set(puzzle.words), puzzle.title) == (ROWS, set(WORDS), "River Life")


def test_lower_case():
    rows = [row.lower() for row in ROWS]
    assert rows_of(read_puzzle(encoded(picture(draw_sheet, rows, font="Vera")), "otter")) == rows


def test_a_shaped_grid_is_not_cropped():
    rows = [row[: 11 - 2 * abs(5 - n)].center(11) for n, row in enumerate(ROWS)]
    assert rows_of(read_puzzle(encoded(picture(draw_sheet, rows)), "otter")) == rows


def test_a_proportional_font_is_read_by_line():
    puzzle = read_puzzle(encoded(picture(draw_lines, [" ".join(row) for row in ROWS])))
    assert (rows_of(puzzle), puzzle.words) == (ROWS, ())


def test_typewritten_rows_without_spaces():
    assert rows_of(read_puzzle(encoded(picture(draw_lines, ROWS, font="Courier")), "otter")) == ROWS


@pytest.mark.parametrize(("width", "height"), [(16, 30), (30, 19)])
def test_ruled_cells_that_are_not_square(width, height):
    def draw(canvas):
        canvas.setFont("Helvetica", 16)
        for r, row in enumerate(ROWS):
            for c, letter in enumerate(row):
                canvas.drawCentredString(80 + (c + 0.5) * width, 694.5 - (r + 0.5) * height, letter)
        canvas.grid([80 + c * width for c in range(len(ROWS[0]) + 1)], [700 - r * height for r in range(len(ROWS) + 1)])

    assert rows_of(read_puzzle(encoded(picture(draw)), "otter")) == ROWS


def test_a_hidden_letter_is_a_doubt():
    image = picture(scale=2)
    ImageDraw.Draw(image).rectangle([242, 266, 298, 322], fill="white")
    puzzle = read_puzzle(encoded(image), "otter")
    assert (1, 2) in puzzle.as_read.doubts.cells
    assert "(counted from 1): row 2, column 3 (empty)" in puzzle.notes[-1]


def test_the_kept_copy_is_upright_reduced_and_without_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Camera maker"})
    data = encoded(Image.new("RGB", (4000, 3000)), exif=exif, comment="Camera owner")
    copy = PictureReader(data).picture(1)
    assert Image.open(io.BytesIO(copy)).size == (1500, 2000)
    assert b"Camera" not in copy


def test_a_pdf_gives_its_first_grid_or_the_page_asked_for():
    other = random_rows(8, 8)
    data = pdf(lambda canvas: draw_lines(canvas, PROSE), draw_sheet, lambda canvas: draw_sheet(canvas, other))
    first = read_puzzle(data)
    assert (rows_of(first), set(first.words)) == (ROWS, set(WORDS))
    assert "page 2 of 3" in " ".join(first.notes)
    assert rows_of(read_puzzle(data, "otter", page=3)) == other
    with pytest.raises(PuzzleError, match="no page 4"):
        read_puzzle(data, page=4)


@pytest.mark.parametrize(("layer", "hidden_letter"), [(ROWS, ROWS[1][2]), (random_rows(11, 12, seed=5), " ")])
def test_a_text_layer_counts_only_if_it_agrees_with_the_drawing(layer, hidden_letter):
    image = picture(scale=2)
    ImageDraw.Draw(image).rectangle([242, 266, 298, 322], fill="white")

    def scan_over_text(canvas):
        draw_sheet(canvas, layer)
        canvas.drawImage(ImageReader(image), 0, 0, 612, 792)

    expected = [ROWS[0], ROWS[1][:2] + hidden_letter + ROWS[1][3:], *ROWS[2:]]
    assert rows_of(read_puzzle(pdf(scan_over_text), "otter")) == expected


def draw_dense_prose(canvas, seed):
    """Draw a page of text. With some seeds, a patch of its letters happens to line up."""
    words = (
        "When spring comes the river leaves its banks and spreads across lower meadows, so that for several weeks "
        "nobody can reach a mill without boats. Herons arrive first, followed by otters which have wintered among "
        "alders upstream."
    )
    text = " ".join(random.Random(seed).choices(words.split(), k=380))
    draw_lines(canvas, textwrap.wrap(text, 75), "Helvetica-Bold", 13)


DINGBATS = ["".join("★✿❀❄♥✈✂☎"[ord(letter) % 8] for letter in row) for row in ROWS]
REFUSALS = {
    "prose": (lambda: encoded(picture(draw_lines, PROSE)), "no grid"),
    "typewritten prose": (lambda: encoded(picture(draw_lines, PROSE, font="Courier", size=14)), "no grid"),
    "prose that lines up": (lambda: encoded(picture(draw_dense_prose, 13), "PNG"), "no grid"),
    "prose that lines up in a PDF": (lambda: pdf(lambda canvas: draw_dense_prose(canvas, 38)), "no grid"),
    "a word list": (
        lambda: encoded(picture(draw_lines, ["OTTER", "HERON", "RIVER", "TROUT", "WATER", "REEDS"])),
        "shows a word list, but no grid",
    ),
    "a typewritten list": (lambda: encoded(picture(draw_lines, WORDS * 2, font="Courier")), "no grid"),
    "rows of noughts": (lambda: encoded(picture(draw_sheet, ["O" * 9] * 9)), "letters cannot be read"),
    "dingbats": (
        lambda: encoded(picture(draw_sheet, DINGBATS, [], font="ZapfDingbats")),
        "shows a grid whose letters cannot be read",
    ),
    "a times table": (
        lambda: encoded(picture(draw_sheet, [[str(a * b) for a in range(2, 10)] for b in range(2, 10)], [])),
        "no grid|cannot be read",
    ),
    "a calendar": (
        lambda: encoded(picture(draw_sheet, [[str(day + 7 * week) for day in range(1, 8)] for week in range(4)], [])),
        "no grid",
    ),
    "a mirror image": (lambda: encoded(ImageOps.mirror(picture())), "is a mirror image"),
    "a blurred grid": (lambda: encoded(photographed(picture(), blur=5)), "grid that is too blurred .* Take the photo"),
    "a blur": (lambda: encoded(photographed(picture(), blur=16)), "no grid .* It is blurred"),
    "one pixel": (lambda: encoded(Image.new("RGB", (1, 1)), "PNG"), "no grid"),
    "a cut-off picture": (lambda: encoded(picture(), "PNG")[:3000], "damaged"),
    "a damaged PDF": (lambda: b"%PDF-1.4 and no more", "damaged"),
    "a locked PDF": (lambda: pdf(draw_sheet, encrypt="secret"), "locked"),
    "a cut-off HEIC": (lambda: b"\0\0\0\x18ftypheic", "HEIC picture is damaged"),
    "too many pixels": (lambda: encoded(Image.new("1", (20_000, 11_000)), "PNG"), "220,000,000 pixels; the limit"),
    "too many pages": (
        lambda: pdf(*[lambda canvas: None] * (limits.PDF_PAGES.most + 1)),
        "1,001 pages; the limit is 1,000",
    ),
}


@pytest.mark.parametrize(("make", "message"), REFUSALS.values(), ids=REFUSALS)
def test_refusals(make, message):
    with pytest.raises(PuzzleError, match=message):
        read_puzzle(make())


def test_without_the_extra_a_picture_says_how_to_add_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "solver.reading.pdf", None)
    with pytest.raises(PuzzleError, match=r'pip install "\.\[scan\]"'):
        read_puzzle(b"%PDF-1.4")


def test_text_puzzles_never_import_the_extra():
    script = "import pathlib, sys, solver, webapp; solver.read_puzzle(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, COMEDY], text=True).split()
    assert not {"cv2", "PIL", "rapidocr", "pypdfium2"}.intersection(modules)


def test_a_grid_with_no_text_around_it_needs_no_model_for_lines(tmp_path):
    picture().crop((80, 150, 740, 760)).save(tmp_path / "grid.png")
    script = "import pathlib, sys, solver; solver.read_puzzle(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, tmp_path / "grid.png"], text=True).split()
    assert "onnxruntime" in modules and "rapidocr" not in modules
