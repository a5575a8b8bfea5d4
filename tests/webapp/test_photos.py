"""Corrections on a photo, a list's own photo, and doubtful words while the answers are hidden."""

import io
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from solver import edit, read_puzzle
from solver.formats.photo import PhotoView
from solver.model import ListPicture, Patch
from tests.drawing import ROWS, WORDS, draw_lines, encoded, picture
from tests.helpers import sized
from tests.photos import PAPER, pictured, stored
from tests.webapp.visitor import Visitor

GRID = "3 5\nTIGER\nHERON\nCRAPQ\n"
STATUS, LABELS = "//*[@id='status']", "//*[@id='photo']//*[@data-corrected]"


@pytest.fixture
def visit(client, tmp_path):
    def open_first(puzzle, **settings):
        visitor = Visitor(client)
        visitor.go(stored(tmp_path, puzzle, **settings))
        return visitor

    return open_first


def correct(visitor, row, col, letter):
    visitor.field("Row").value, visitor.field("Column").value = str(row), str(col)
    visitor.field("Letter").value = letter
    visitor.press("Solve again")


def labels(visitor):
    return {label.get("data-corrected"): label.text_content().strip() for label in visitor.html.xpath(LABELS)}


def test_all_clear_stands_beside_the_corrected_picture(visit):
    visitor = visit(pictured(GRID + "tiger"), check=True)
    assert "is a rude word" in visitor.text("//*[@id='check']") and labels(visitor) == {}
    correct(visitor, 3, 3, "x")
    assert labels(visitor) == {"2,2": "X"}
    assert all(part in visitor.text("//*[@id='check']") for part in ("No fault was found.", "the corrected grid"))
    assert "without your corrections" in visitor.text("//*[@id='picture']/summary")


def test_cells_that_are_changed_in_any_way_are_drawn_and_confirmed_ones_are_not(visit):
    visitor = visit(pictured(GRID + "tiger", cells=((0, 0),)))
    correct(visitor, 1, 1, "t")
    correct(visitor, 2, 1, "<")
    visitor.follow("Edit")
    visitor.field("Grid").value = "TIGER\n<ERON\nCRABQ"
    visitor.press("Solve again")
    assert labels(visitor) == {"1,0": "<", "2,3": "B"}


def test_a_grid_of_another_size_does_not_open_the_old_picture(visit):
    visitor = visit(edit.with_grid(pictured(GRID + "tiger"), "TIGER\nHERON"), check=True)
    assert visitor.html.xpath("//*[@id='photo']") == [] and visitor.find("//*[@id='picture']").get("open") is None


def test_the_download_has_the_new_letter_over_the_old(visit):
    puzzle = edit.with_cell(pictured(GRID + "tiger"), 2, 2, "x")
    marked, view = (
        Image.open(io.BytesIO(visit(puzzle).download("Download the picture").data)),
        PhotoView(puzzle.places, 5),
    )

    def cell(row, col):
        scale = marked.width / view.box[2]
        middle, reach = (view.at(row, col) - complex(*view.box[:2])) * scale, 15 * scale
        box = (middle.real - reach, middle.imag - reach, middle.real + reach, middle.imag + reach)
        return np.asarray(marked.crop(box), int)

    red, _, blue = cell(2, 2).T
    assert (red > 240).mean() > 0.4 and (blue - red > 100).mean() > 0.05  # white, with blue ink
    assert np.abs(cell(2, 3) - PAPER).max() < 10


@pytest.mark.parametrize("order", ["as asked", "swapped", "with a typed grid"])
def test_a_lists_photo_is_kept_until_the_puzzle_is_deleted(client, tmp_path, order):
    grid, words = encoded(picture(words=[])), encoded(picture(draw_lines, WORDS).crop((0, 0, 600, 700)))
    first, second = {"as asked": (grid, words), "swapped": (words, grid)}.get(order, (sized(ROWS), words))
    visitor = Visitor(client)
    visitor.solve(first, second)
    kept = client.get(visitor.find("//*[@id='list-picture']//img").get("src"))
    assert (Image.open(io.BytesIO(kept.data)).size, kept.headers["Cache-Control"]) == ((600, 700), "no-store")
    assert len(visitor.html.xpath("//*[@id='photo' or @id='picture']")) == (0 if order == "with a typed grid" else 2)

    word, row, col, _ = visitor.download().text.splitlines()[0].split()  # the listing, from 0
    place = [visitor.text(f"//tr[@data-word='{word}']/td[{number}]") for number in (2, 3)]
    assert place == [str(int(row) + 1), str(int(col) + 1)]
    visitor.follow("Count from 0")
    assert visitor.text(f"//tr[@data-word='{word}']/td[2]") == row

    visitor.press("Delete this puzzle")
    with closing(sqlite3.connect(tmp_path / "puzzles.sqlite3")) as db:
        assert db.execute("SELECT count(*) FROM pictures").fetchone() == (0,)


def test_notes_beside_a_listing_say_how_they_count():
    assert read_puzzle(GRID, "tiger").as_shown.origin == 0
    assert pictured(GRID, "tiger", cells=((0, 0),)).notes == (
        "1 cell may be misread (counted from 1): row 1, column 1 (T).",
    )


def with_list_photo(**doubts):
    photo = ListPicture(300, 200, 90, (("her0n", Patch(100, 50, 60, 10)),))
    return pictured(GRID, "tiger\nher0n", **doubts).read_with(list_picture=photo)


def test_a_close_up_comes_from_the_lists_photo_and_follows_a_new_spelling(visit):
    visitor = visit(with_list_photo(words=("her0n",)))
    visitor.go("?word=her0n")
    visitor.field("Spelling").value = "heron"
    visitor.press("Confirm or respell")
    assert visitor.find("//*[@class='close-up']").get("viewbox") == "10.0 -110.0 80.0 20.0"
    assert visitor.find("//*[@class='close-up']/use").get("href") == "#list-image"
    assert visitor.find("//*[@id='list-image']").get("transform") == "rotate(-90)"
    visitor.go("?word=tiger")  # its place is not known
    assert visitor.download("See the list’s picture").mimetype == "image/jpeg"


def test_a_doubtful_word_is_corrected_without_giving_it_away(visit):
    visitor = visit(with_list_photo(words=("her0n",)), hints=True)
    assert visitor.texts("//*[@id='hints']//li[*[@class='doubtful']]/button[2]") == ["her0n"]
    visitor.find("//*[@id='doubtful-words']//*[@class='close-up']")
    visitor.field("Spelling").value = "heron"
    visitor.press("Confirm or respell")
    assert visitor.texts("//*[@id='hints']//li") == ["tiger", "heron"]
    assert visitor.text(STATUS).startswith("The answers are hidden.")


def test_a_hint_that_fails_offers_a_new_spelling_and_then_is_given(visit):
    visitor = visit(pictured(GRID + "tiger\nhen0"), hints=True)
    visitor.press("hen0")
    visitor.field("Spelling").value = "heron"
    visitor.press("Respell")
    assert visitor.text(STATUS).startswith("heron starts at row 2, column 1.")


def test_a_words_place_is_known_in_a_lists_photo_that_lies_on_its_side():
    page = picture(draw_lines, WORDS, scale=1).rotate(90, expand=True)
    photo = read_puzzle(sized(ROWS), encoded(page)).as_read.list_picture
    assert (photo.width, photo.height, photo.tilt) == (792, 612, pytest.approx(-90, abs=2))
    assert dict(photo.words)["OTTER"][:2] == pytest.approx((66, 612 - 87), abs=8)
