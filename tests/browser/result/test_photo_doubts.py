"""A cut-off grid, corrections and hints on a photo, as the browser draws them."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from solver import edit
from tests.browser import steps
from tests.photos import PAPER, pictured, stored

GRID = "4 5\nTIGER\nHERON\nBADGE\nQOWLS\n"


def pixels(locator):
    return np.asarray(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"), int)


def test_the_warning_is_in_view_on_a_phone_and_in_print_until_it_is_dismissed(open_page, data_folder):
    page = open_page(375, 667, touch=True)
    page.goto(stored(data_folder, pictured(GRID + "tiger\nbadger", grid=("right",))))
    expect(page.locator("#cut-off summary")).to_be_in_viewport(ratio=1)
    page.locator("#cut-off summary").tap()
    assert steps.violations(page) == []
    page.emulate_media(media="print")
    expect(page.locator("#cut-off summary")).to_be_visible()
    expect(page.get_by_text("The grid is whole")).to_be_hidden()
    page.emulate_media(media="screen")
    page.get_by_text("The grid is whole").tap()
    expect(page.locator("#cut-off, .cut-edges *")).to_have_count(0)
    page.go_back()
    page.get_by_role("link", name="the grid may be incomplete").tap()
    page.get_by_role("link", name="Take the photo again").tap()
    expect(page.get_by_role("button", name="Take a photo", exact=True)).to_be_visible()


@pytest.mark.parametrize("media", ["screen", "print"])
def test_a_corrected_letter_covers_the_old_one(page, data_folder, media):
    page.goto(stored(data_folder, edit.with_cell(pictured(GRID + "tiger"), 2, 2, "x")))
    page.emulate_media(media=media, color_scheme="dark")
    red, _, blue = pixels(page.locator("[data-corrected='2,2'] rect")).T
    assert (red > 240).mean() > 0.4 and (blue - red > 100).mean() > 0.05  # white, with blue ink


def test_a_hints_letter_is_ringed_and_the_photo_is_not_dimmed(page, data_folder):
    page.goto(stored(data_folder, pictured(GRID + "heron"), hints=True))
    page.get_by_role("button", name="heron").click()
    ring = pixels(page.locator("#photo .rings .rim"))
    red, _, blue = ring.T
    assert (red - blue > 200).mean() > 0.1  # yellow
    assert ring[len(ring) // 2, len(ring) // 2].tolist() == pytest.approx(PAPER, abs=3)
    assert np.median(pixels(page.locator("#photo"))) == pytest.approx(PAPER[0], abs=3)


def test_doubtful_words_are_settled_one_after_another_with_the_answers_hidden(page, data_folder):
    page.goto(stored(data_folder, pictured(GRID + "t1ger\nher0n", words=("t1ger", "her0n")), hints=True))
    page.get_by_text("Check the 2 words").click()
    assert steps.violations(page) == []
    page.get_by_label("Spelling").first.fill("tiger")
    page.keyboard.press("Enter")
    steps.settle(page)
    expect(page.get_by_label("Spelling")).to_have_value("her0n")
    page.get_by_role("button", name="Confirm or respell").click()
    expect(page.locator("#hints li")).to_have_text(["tiger", "her0n"])
    expect(page.locator(".rings circle, [data-hit]")).to_have_count(0)
