"""A grid that is a picture inside a Word or OpenDocument file."""

import random
from io import BytesIO

import pytest
from docx import Document
from PIL import Image, ImageDraw

from solver import PuzzleError, limits, read_puzzle
from solver.reading.documents.office import clip_art
from solver.reading.pictures import recognise
from solver.reading.request import Request
from solver.reading.run import read_whole
from solver.reading.source import Source
from tests.documents import docx, odt, saved
from tests.drawing import ROWS, WORDS, draw_lines, encoded, photographed, picture
from tests.helpers import random_rows

LOGO = encoded(Image.radial_gradient("L"), "PNG")


def grid_picture(rows=ROWS):
    return encoded(picture(draw_lines, [" ".join(row) for row in rows], font="Courier"), "PNG")


def read(data):
    """Return the batch, and for each of its jobs whether that needed the recogniser."""
    needs = []

    def run(job):
        needs.append(job.request.has_picture)
        return job()

    return read_whole(Request(Source("", data), keep_pictures=True), run), needs


@pytest.mark.parametrize("build", [docx, odt])
def test_the_picture_has_the_grid_and_the_document_has_the_list(build):
    batch, needs = read(build([LOGO, "River Life", grid_picture(), *WORDS]))
    (puzzle,) = batch.outcomes
    assert (list(puzzle.grid.lines()), puzzle.words, puzzle.title) == (ROWS, tuple(WORDS), "River Life")
    assert puzzle.as_read.picture.is_recognised
    assert Image.open(BytesIO(batch.pictures[puzzle.page])).size == puzzle.places[:2]
    assert needs == [False, True]


@pytest.mark.parametrize("grid", [[[list(row) for row in ROWS]], ROWS], ids=["table", "lines"])
def test_a_logo_beside_a_text_grid_needs_no_recogniser(grid):
    batch, needs = read(docx([LOGO, *grid]))
    assert (list(batch.outcomes[0].grid.lines()), needs) == (ROWS, [False])


def test_a_picture_in_one_cell_and_the_list_in_the_next():
    document = Document()
    left, right = document.add_table(1, 2).rows[0].cells
    left.paragraphs[0].add_run().add_picture(BytesIO(grid_picture()))
    right.text = "\n".join(WORDS)
    assert read_puzzle(saved(document)).words == tuple(WORDS)


def test_a_picture_of_the_whole_sheet_keeps_its_list():
    assert set(read_puzzle(docx(["Homework", encoded(picture(), "PNG")])).words) == set(WORDS)


def test_each_picture_is_a_puzzle_with_its_own_list():
    rows = random_rows(9, 9)
    words = [row[1:7] for row in rows[:4]]
    batch, _ = read(docx([grid_picture(), *WORDS, "", grid_picture(rows), *words]))
    assert [(puzzle.page, list(puzzle.words)) for puzzle in batch.outcomes] == [(1, list(WORDS)), (2, words)]


def test_a_refusal_says_that_the_pictures_were_tried():
    with pytest.raises(PuzzleError, match=r"word list.*in the document's pictures either"):
        read_puzzle(docx([LOGO, *WORDS]))


def drawings(count, side=120):
    for seed in range(count):
        generator, image = random.Random(seed), Image.new("RGB", (side, side), "white")
        for _ in range(12):
            middle = generator.uniform(0, side), generator.uniform(0, side)
            colour = tuple(generator.choices(range(256), k=3))
            ImageDraw.Draw(image).circle(middle, generator.uniform(0.02, 0.2) * side, colour, "black")
        yield encoded(image, "PNG")


@pytest.fixture
def searches(monkeypatch):
    """One entry for each picture that is searched for a grid."""
    made, recognise_grids = [], recognise.recognise_grids
    monkeypatch.setattr(recognise, "recognise_grids", lambda image: made.append(1) or recognise_grids(image))
    return made


@pytest.mark.parametrize(("build", "count", "side"), [(docx, 70, 120), (odt, 10, 1000)])
def test_clip_art_is_not_searched_for_a_grid(searches, build, count, side):
    puzzle = read_puzzle(build([*drawings(count, side), grid_picture(), *WORDS]))
    assert (list(puzzle.grid.lines()), list(puzzle.words)) == (ROWS, WORDS)
    assert len(searches) == 1 + limits.UNLIKELY_PICTURES.most


def test_nor_is_the_clip_art_round_a_bare_list(searches):
    with pytest.raises(PuzzleError, match="in the document's pictures either"):
        read_puzzle(docx([*drawings(10), *WORDS]))
    assert len(searches) == limits.UNLIKELY_PICTURES.most


def test_a_glance_tells_grids_of_every_look_from_clip_art(monkeypatch):
    monkeypatch.setattr(limits, "UNLIKELY_PICTURES", limits.UNLIKELY_PICTURES._replace(most=0))
    grids = {
        "ruled": picture(ruled=True),
        "light on dark": picture(ink="white", paper="navy"),
        "small": picture(scale=0.6),
        "dense": picture(rows=random_rows(60, 60), scale=2.5),
        "run together": picture(draw_lines, ROWS, font="Courier"),
        "photographed": photographed(picture(), tilt=20, lean=0.1),
    }
    others = {"logo": LOGO, "drawing": next(drawings(1)), "damaged": LOGO[:60]}
    assert clip_art.worth_reading(others | {name: encoded(image) for name, image in grids.items()}) == list(grids)


def test_a_grid_in_which_a_glance_sees_no_lattice_still_comes_before_clip_art(monkeypatch):
    monkeypatch.setattr(clip_art, "grown_lattices", lambda _marks: [])
    proportional = encoded(picture(draw_lines, [" ".join(row) for row in ROWS]), "PNG")
    puzzle = read_puzzle(docx([*drawings(10), proportional, *WORDS]))
    assert list(puzzle.grid.lines()) == ROWS
