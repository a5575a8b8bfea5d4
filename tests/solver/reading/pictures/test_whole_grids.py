"""Whether a picture shows all of its grid."""

import numpy as np
import pytest
from PIL import Image, ImageOps

from solver import Puzzle, read_puzzle
from solver.grid import Grid
from solver.model import AsRead, Framing, Picture
from solver.reading.cut_off import with_cut_off_judged
from tests.drawing import HIDDEN, ROWS, draw_lines, draw_sheet, encoded, picture
from tests.spoilt import photo, verdict

LEFT, TOP, PITCH = 120, 204, 60  # of the grid, on a sheet drawn at scale 2
RIGHT, BOTTOM = LEFT + PITCH * len(ROWS[0]), TOP + PITCH * len(ROWS)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["crop", "corner", "tight", "glare", "outline", "thumb"])
def test_seeded_drawings(kind, seed):
    assert verdict(photo(kind, seed)) == "right"


def test_a_greek_sheet():
    sheet = photo("greek", 1)
    puzzle = read_puzzle(encoded(sheet.image, quality=90))
    assert (list(puzzle.grid.lines()), puzzle.as_read.doubts.list) == (sheet.rows, True)
    assert len(set(sheet.words) - set(puzzle.words)) <= 1


def test_soft_qs_that_pass_for_os_are_doubts():
    assert verdict(photo("blur", 6)) in ("right", "doubted")


def tightly_but(side, cells, **design):
    """Return the grid alone, less so many cells on one side. Only the pixels can tell that it is cut."""
    box = {"left": LEFT, "top": TOP, "right": RIGHT, "bottom": BOTTOM}
    box[side] += PITCH * cells * (1 if side in ("left", "top") else -1)
    return read_puzzle(encoded(picture(draw_sheet, words=[], scale=2, **design).crop(tuple(box.values())), "PNG"))


@pytest.mark.parametrize("side", ["top", "bottom", "left", "right"])
def test_letters_that_the_edge_cuts(side):
    puzzle = tightly_but(side, 1.5)
    assert (puzzle.as_read.doubts.grid, puzzle.title) == ((side,), "")
    assert any(f"may be missing at the {side}" in note for note in puzzle.notes)


def test_a_cut_row_of_letters_that_run_together():
    page = picture(draw_lines, ROWS, font="Courier", size=24, scale=2)
    puzzle = read_puzzle(encoded(page.crop((100, 90, 490, 130 + 72 * 8)), "PNG"))
    assert puzzle.as_read.doubts.grid == ("bottom",)


def test_rules_that_run_on():
    assert tightly_but("bottom", 1.83, ruled=True).as_read.doubts.grid == ("bottom",)


@pytest.mark.parametrize("font", ["Helvetica", "Courier"])
def test_a_screenshot_that_is_trimmed_to_the_ink_is_whole(font):
    grid = picture(draw_sheet, words=[], scale=2, font=font).crop((LEFT, TOP, RIGHT, BOTTOM))
    puzzle = read_puzzle(encoded(grid.crop(ImageOps.invert(grid).getbbox()), "PNG"))
    assert (list(puzzle.grid.lines()), puzzle.as_read.doubts.grid) == (ROWS, ())


def judged(rows, words, open_sides=()):
    puzzle = Puzzle(Grid(rows), tuple(words), as_read=AsRead(picture=Picture(framing=Framing(open_sides))))
    return with_cut_off_judged(puzzle).as_read.doubts.grid


CUT = ["XQZKEST", "JVMALLA", "OTTERQZ", "HERONXJ", "TOADVQX", "PIKEZJV"]
SHOWN = ["OTTER", "HERON", "TOAD", "PIKE"]


@pytest.mark.parametrize(
    ("words", "open_sides", "parts"),
    [
        ([*SHOWN, "KESTREL", "MALLARD"], (), ("right",)),
        ([*SHOWN, "LERTSEK", "DRALLAM"], (), ("right",)),
        ([*SHOWN, "KESTREL"], (), ()),  # its author may have let it run out
        ([*SHOWN, "KESTREL"], ("right",), ("right",)),
        ([*SHOWN, "WALRUS", "BEAVER"], (), ()),
        (SHOWN, ("top",), ()),
        ([], ("top",), ("top",)),
    ],
)
def test_what_the_list_says(words, open_sides, parts):
    assert judged(CUT, words, open_sides) == parts


def test_words_that_run_into_a_hole():
    assert judged(["KEST  LQ", "MALL  DX", "QZXJVQZX"], ["KESTREL", "MALLARD"]) == ("middle",)


def test_words_that_run_under_a_thumb_at_the_edge_blame_no_side():
    puzzle = Puzzle(
        Grid(["KEST  ", "MALL  ", "QZXJVQ"]), ("KESTRE", "MALLAR"), as_read=AsRead(picture=Picture(framing=Framing()))
    )
    assert with_cut_off_judged(puzzle.with_doubts(grid=("middle",))).as_read.doubts.grid == ("middle",)


def test_a_separate_list_is_heard_too():
    rows = [row[:-3] for row in ROWS]
    grid = encoded(picture(draw_sheet, rows, words=[]))
    assert read_puzzle(grid).as_read.doubts.grid == ()
    assert read_puzzle(grid, "\n".join([*HIDDEN, *(row[-8:] for row in ROWS[:2])])).as_read.doubts.grid == ("right",)


def test_glare_that_fades_one_side_away():
    page = np.asarray(picture(draw_sheet, words=[], scale=2)) * 0.8
    light = np.clip((np.arange(page.shape[1]) - (RIGHT - 5 * PITCH)) / (2.5 * PITCH), 0, 1)[:, None]
    puzzle = read_puzzle(encoded(Image.fromarray((page + light * (255 - page)).astype(np.uint8))))
    assert puzzle.as_read.doubts.grid == ("right",)
