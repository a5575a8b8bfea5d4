"""Seeded worksheets, each spoilt in one way, and a verdict on how one was read."""

import random
import string
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from solver import PuzzleError, read_puzzle
from tests.drawing import HIDDEN, draw_sheet, encoded, photographed, picture, typeset
from tests.helpers import hide

SCALE = 1.7
FONTS = ["Helvetica", "Helvetica-Bold", "Times-Roman", "Courier", "Vera"]
SIDES = ["top", "bottom", "left", "right"]
GREEK_WORDS = ["ΘΑΛΑΣΣΑ", "ΠΟΤΑΜΙ", "ΒΟΥΝΟ", "ΛΙΜΝΗ", "ΨΑΡΙ", "ΦΕΓΓΑΡΙ", "ΝΗΣΙ"]
GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
RUSSIAN, HEBREW = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "אבגדהוזחטיכלמנסעפצקרשת"
PENS = [  # colour, and width in cells
    ((40, 60, 160), 0.05),
    ((35, 35, 40), 0.05),
    ((120, 120, 125), 0.06),
    ((200, 35, 45), 0.1),
    ((140, 50, 180), 0.13),
    ((255, 235, 60), 0.7),
]
SHAPES = {  # outlines, in halves of the grid's side from its middle
    "triangle": [(0, -1.15), (1.1, 1), (-1.1, 1)],
    "diamond": [(0, -1.1), (1.1, 0), (0, 1.1), (-1.1, 0)],
    "ring": [(1.02 * np.cos(angle), 1.02 * np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 40)],
    "house": [(0, -1.1), (1.05, -0.1), (0.72, -0.1), (0.72, 1.02), (-0.72, 1.02), (-0.72, -0.1), (-1.05, -0.1)],
}


class Photo(NamedTuple):
    image: Image.Image
    rows: list[str]
    words: list[str]
    missing: str = ""  # the part of the grid that does not show


class Sheet(NamedTuple):
    """A clean worksheet, with where its grid is, in pixels."""

    image: Image.Image
    rows: list[str]
    left: float
    top: float
    pitch: float

    def place(self, row, col):
        return self.left + (col + 0.5) * self.pitch, self.top + (row + 0.5) * self.pitch


def sheet(chance, place="below", words=HIDDEN):
    rows = hide(HIDDEN, chance.randint(10, 14), chance.randint(10, 14), chance.random())
    style = {"font": chance.choice(FONTS), "ruled": chance.random() < 0.4, "place": place}
    pitch = min(30, (360 if place == "beside" else 420) / max(len(rows), len(rows[0])))
    return Sheet(picture(draw_sheet, rows, words, scale=SCALE, **style), rows, 60 * SCALE, 102 * SCALE, pitch * SCALE)


def blur(chance):
    clean = sheet(chance)
    return Photo(photographed(clean.image, blur=chance.uniform(1.2, 2.6)), clean.rows, HIDDEN)


def tilt(chance):
    clean, angle = sheet(chance), chance.uniform(-20, 20) + 90 * chance.randrange(4)
    image = photographed(clean.image, angle, lean=chance.uniform(0, 0.1), curl=chance.uniform(0, 0.015))
    return Photo(image, clean.rows, HIDDEN)


def inked(image, colour, width, paths):
    """Return the image with these lines, through whose ink the print shows."""
    ink = Image.new("RGB", image.size, "white")
    for path in paths:
        ImageDraw.Draw(ink).line([(point.real, point.imag) for point in path], colour, max(2, round(width)), "curve")
    return ImageChops.multiply(image, ink.filter(ImageFilter.GaussianBlur(0.6)))


def pen(chance, runs=12):
    """Return a sheet with runs of letters ringed or struck out, in one of the pens."""
    clean, (colour, width) = sheet(chance), chance.choice(PENS)
    is_ring, paths = width < 0.5 and chance.random() < 0.5, []
    for _ in range(runs):
        down, across = chance.choice([(0, 5), (5, 0), (5, 5)])
        row, col = chance.randrange(len(clean.rows) - down), chance.randrange(len(clean.rows[0]) - across)
        start, end = (complex(*clean.place(*cell)) for cell in ((row, col), (row + down, col + across)))
        reach = (end - start) / abs(end - start) * clean.pitch * chance.uniform(0.4, 0.55)
        cap = reach * np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 7))
        path = [*(end + cap), *(start - cap), end + cap[0]] if is_ring else [start - reach, end + reach]
        paths.append([point + complex(chance.gauss(0, 0.03), chance.gauss(0, 0.03)) * clean.pitch for point in path])
    image = inked(clean.image, colour, width * clean.pitch, paths)
    return Photo(photographed(image, chance.uniform(-4, 4)), clean.rows, HIDDEN)


def ticked(chance):
    """Return a sheet whose listed words are struck out, or ticked on either side."""
    clean, (colour, width), way = sheet(chance), chance.choice(PENS[:5]), chance.choice(["through", "before", "after"])
    top, paths = clean.top + len(clean.rows) * clean.pitch + 35.5 * SCALE, []
    for index, word in enumerate(HIDDEN):
        start, length = (
            complex((80 + 150 * (index // 3)) * SCALE, top + 22 * SCALE * (index % 3)),
            8.8 * SCALE * len(word),
        )
        tick = start + (-24 if way == "before" else length + 6) + np.array([0, 5 + 8j, 18 - 12j])
        paths.append([start - 5 + 2j, start + length + 5 - 2j] if way == "through" else tick)
    return Photo(photographed(inked(clean.image, colour, width * 25, paths)), clean.rows, HIDDEN)


def thumb(chance):
    """Return a sheet that is held with a thumb over some letters."""
    clean, skin = sheet(chance), chance.choice([(235, 190, 165), (190, 135, 105), (105, 70, 50)])
    tip = clean.place(chance.uniform(1, len(clean.rows) - 2), len(clean.rows[0]) - chance.uniform(1.5, 3))
    radius, draw = clean.pitch * chance.uniform(0.8, 1.4), ImageDraw.Draw(clean.image)
    draw.line([tip, (clean.image.width, tip[1] + chance.uniform(50, 250))], skin, round(2 * radius))
    draw.circle(tip, radius, skin)
    return Photo(photographed(clean.image), clean.rows, HIDDEN, "middle")


def outline(chance):
    """Return a shaped grid inside a drawn line, with doodles around it."""
    size, pitch, corners = chance.randint(14, 17), 26, SHAPES[chance.choice(list(SHAPES))]
    points = [(306 + x * size * pitch / 2, 450 - y * size * pitch / 2) for x, y in corners]
    inside = Image.new("1", (612, 792))
    ImageDraw.Draw(inside).polygon(points, 1)
    places = [[(306 + (c - size / 2 + 0.5) * pitch, 450 - (r - size / 2 + 0.5) * pitch) for c in range(size)]
              for r in range(size)]  # fmt: skip
    cells, room = np.full((size, size), " "), chance.randint(7, 11)  # with the least, letters touch the line
    for r, c in np.ndindex(size, size):
        x, y = places[r][c]
        if np.all(inside.crop((x - room, y - room, x + room, y + room))):
            cells[r, c] = chance.choice(string.ascii_uppercase)

    def draw(canvas):
        canvas.setFont(chance.choice(FONTS), 15)
        for r, c in np.argwhere(cells != " "):
            canvas.drawCentredString(places[r][c][0], places[r][c][1] - 5, cells[r, c])
        canvas.setLineWidth(chance.uniform(1, 5))
        canvas.lines([(*start, *stop) for start, stop in zip(points, [*points[1:], points[0]], strict=True)])
        for x, y in [(130, 640), (485, 640)]:
            for _ in range(8):
                canvas.circle(x + chance.uniform(-25, 25), y + chance.uniform(-25, 25), chance.uniform(4, 20))

    is_letter = cells != " "
    rows = ["".join(row) for row in cells[is_letter.any(axis=1)][:, is_letter.any(axis=0)]]
    image = picture(draw, scale=SCALE)
    return Photo(chance.choice([image, photographed(image, chance.uniform(-5, 5))]), rows, [])


def crop(chance):
    """Return a sheet without one to three lines of its grid. The list stays in view."""
    side, lost = chance.choice(SIDES), chance.uniform(0.5, 3)
    clean = sheet(chance, place="beside" if side in ("bottom", "left") else "below")
    image = clean.image.rotate(chance.choice([0, 0, 2, -3]), Image.Resampling.BICUBIC, fillcolor="white")
    box = {"left": 0, "top": 0, "right": image.width, "bottom": image.height}
    box[side] = {
        "left": clean.left + lost * clean.pitch,
        "top": clean.top + lost * clean.pitch,
        "right": clean.left + (len(clean.rows[0]) - lost) * clean.pitch,
        "bottom": clean.top + (len(clean.rows) - lost) * clean.pitch,
    }[side]
    return Photo(photographed(image.crop(tuple(box.values()))), clean.rows, HIDDEN, side)


def corner(chance):
    """Return a sheet that is cut cleanly between lines, at the top and on the left."""
    clean = sheet(chance, place="beside")
    box = (*clean.place(chance.randint(1, 2) - 0.5, chance.randint(1, 2) - 0.5), *clean.image.size)
    return Photo(photographed(clean.image.crop(box)), clean.rows, HIDDEN, "any")


def tight(chance):
    """Return a screenshot of a whole grid with little or nothing around it."""
    clean = sheet(chance, words=[])
    top, left, bottom, right = (chance.uniform(0.07, 0.6) for _ in range(4))
    first = clean.place(-0.5 - top, -0.5 - left)
    last = clean.place(len(clean.rows) - 0.5 + bottom, len(clean.rows[0]) - 0.5 + right)
    return Photo(clean.image.crop((*first, *last)), clean.rows, [])


def glare(chance):
    """Return a photo in which a lamp's reflection washes out part of the grid."""
    clean = sheet(chance)
    x, y = clean.place(chance.uniform(0, len(clean.rows) - 1), chance.uniform(0, len(clean.rows[0]) - 1))
    light = Image.new("L", clean.image.size)
    ImageDraw.Draw(light).circle((x, y), clean.pitch * chance.uniform(2, 3), 255)
    image = photographed(clean.image)
    image.paste("white", mask=light.filter(ImageFilter.GaussianBlur(clean.pitch / 3)))
    return Photo(image, clean.rows, HIDDEN, "any")


def greek(chance):
    in_greek = str.maketrans(string.ascii_uppercase, GREEK + "ΣΛ")
    rows = [row.translate(in_greek) for row in hide(GREEK_WORDS, 11, 12, chance.random())]
    image = picture(draw_sheet, rows, GREEK_WORDS, scale=SCALE, ruled=chance.random() < 0.4)
    return Photo(photographed(image, chance.uniform(-5, 5)), rows, GREEK_WORDS)


def _in_alphabet(chance, letters, direction="ltr"):
    rows = ["".join(chance.choices(letters, k=12)) for _ in range(11)]
    return Photo(photographed(typeset(rows, direction=direction), chance.uniform(-5, 5)), rows, [])


def cyrillic(chance):
    return _in_alphabet(chance, chance.choice([RUSSIAN, RUSSIAN.lower()]))


def hebrew(chance):
    return _in_alphabet(chance, HEBREW, "rtl")


_KINDS = (blur, tilt, pen, ticked, thumb, outline, crop, corner, tight, glare, greek, cyrillic, hebrew)
KINDS = {kind.__name__: kind for kind in _KINDS}


def photo(kind, seed):
    return KINDS[kind](random.Random(f"{kind} {seed}"))


def verdict(photo):
    """Return `right`; `doubted` if each fault is shown; `false alarm`; `refused`; or `silent`."""
    try:
        puzzle = read_puzzle(encoded(photo.image, quality=90))
    except PuzzleError:
        return "refused"
    if not photo.missing:
        return _verdict_on_whole(photo, puzzle)
    is_told = puzzle.as_read.doubts.grid if photo.missing == "any" else photo.missing in puzzle.as_read.doubts.grid
    return "right" if is_told else "silent"


def _verdict_on_whole(photo, puzzle):
    doubts = puzzle.as_read.doubts
    read, true = (np.array([list(row) for row in rows]) for rows in (puzzle.grid.lines(), photo.rows))
    if read.shape != true.shape:
        return "doubted" if doubts.grid else "silent"
    wrong, lost = set(map(tuple, np.argwhere(read != true).tolist())), set(photo.words) - set(puzzle.words)
    invented = set(puzzle.words) - set(photo.words)
    if not wrong <= set(doubts.cells) or ((lost or invented) and not (doubts.list or doubts.words)):
        return "silent"
    if wrong or lost or invented:
        return "doubted"
    return "false alarm" if doubts.grid else "right"
