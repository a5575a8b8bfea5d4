"""Whatever is selected lies on the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import column, download, menu, selected, settle, show, word
from tests.helpers import COMEDY, COMEDY_REPORT, hide, sized

SCREENS = [(360, 560), (740, 360), (1280, 800)]
WORDS = [
    f"{first}{second}" for first in ("RED", "GREY", "WATER", "MARSH") for second in ("OTTER", "HERON", "VOLE", "OWL")
]
LONG = "PNEUMONOULTRAMICROSCOPICSILICOVOLCANOCONIOSIS"
PUZZLES = {
    "ordinary": (sized(hide(WORDS, 18, 18)), WORDS),
    "large": (sized(hide([LONG, *WORDS], 50, 50)), [*WORDS[::3], LONG, "OTTER"]),  # too small to read on any screen
    "windowed": (sized(hide([LONG, *WORDS], 150, 150)), [*WORDS[::3], LONG, "OTTER"]),
}
# Each choice takes a moment, so these stand for all: the table's two ends, a long word, and one with several hits.
TRIED = {
    "ordinary": ["WATERVOLE", "GREYHERON", "REDOTTER", "MARSHOWL"],
    "large": ["WATERHERON", "GREYVOLE", LONG, "OTTER"],
    "windowed": ["WATERHERON", "GREYVOLE", LONG, "OTTER"],
}
# Both ends of each selected line must be on the screen with nothing over them, which also rules out clipping.
HIDDEN_ENDS = """lines => lines.flatMap((line) => [0, line.getTotalLength()].filter((at) => {
    const {x, y} = line.getPointAtLength(at).matrixTransform(line.getScreenCTM());
    return !document.elementFromPoint(x, y)?.closest(".highlights");
})).length"""


def hidden_ends(page):
    settle(page)
    assert selected(page).count()
    return selected(page).locator("line").evaluate_all(HIDDEN_ENDS)


@pytest.mark.parametrize(("width", "height"), SCREENS)
@pytest.mark.parametrize("kind", PUZZLES)
def test_every_selected_highlight_is_on_the_screen(open_page, kind, width, height):
    page, (grid, words) = open_page(width, height), PUZZLES[kind]
    show(page, grid + "\n".join(words))
    expect(page.locator("#grid")).to_be_in_viewport(ratio=0.99)
    for text in TRIED[kind]:
        word(page, text).click()
        assert hidden_ends(page) == 0, text
    page.wait_for_url(f"**word={text}*")
    page.reload()
    assert hidden_ends(page) == 0


def test_from_upload_to_a_tapped_word_to_the_download_on_a_phone(open_page):
    page = open_page(360, 560, touch=True)
    show(page, COMEDY)
    expect(page.locator("#heading a:visible, #heading summary:visible")).to_have_count(3)
    word(page, "BABE").tap()
    assert hidden_ends(page) == 0
    assert download(page) == COMEDY_REPORT


def test_the_controls_of_a_selection_fit_a_phone_on_its_side(open_page):
    page = open_page(740, 360)
    show(page, COMEDY)
    word(page, "BABE").click()
    expect(page.locator("#clear")).to_be_in_viewport(ratio=1)


def test_the_whole_grid_comes_back_when_a_near_miss_is_mended(open_page):
    page = open_page(740, 360)
    show(page, PUZZLES["ordinary"][0] + "MARSHHERIN")
    page.locator(".near").first.click()
    page.get_by_role("button", name="Change the cell").click()
    assert hidden_ends(page) == 0
    expect(page.locator("#grid")).to_be_in_viewport(ratio=0.99)


def test_the_board_stays_whole_at_the_end_of_the_page_on_a_phone_on_its_side(open_page):
    page = open_page(740, 360)
    show(page, COMEDY)
    page.locator("#status").evaluate("status => status.style.height = '4rem'")  # as when a wide font makes it wrap
    page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    assert page.evaluate("scrollY") > 0
    expect(page.locator("#grid")).to_be_in_viewport(ratio=0.99)


def test_zooming(page):
    show(page, COMEDY)
    fitted = page.locator("#grid .frame").bounding_box()["width"]
    page.get_by_label("Zoom in").click()
    assert page.locator("#grid .frame").bounding_box()["width"] == pytest.approx(1.5 * fitted, rel=0.02)
    word(page, "ANNIE HALL").click()
    assert hidden_ends(page) == 0


def test_two_files_count_from_0_as_their_listing_does(page):
    show(page, "2 3\nXXX\nCAT", "cat")
    assert (column(page, 2), column(page, 3), download(page)) == (["1"], ["0"], b"cat 1 0 E\n")
    expect(page.locator("#grid .rulers text")).to_have_text(list("01201"))
    menu(page, "Count from 1")
    assert (column(page, 2), column(page, 3)) == (["2"], ["1"])
    page.get_by_text("Correct a letter").click()
    for label, text in [("Row", "2"), ("Column", "1"), ("Letter", "B")]:
        page.locator("#correct").get_by_label(label).fill(text)
    page.get_by_role("button", name="Solve again").click()
    expect(page.locator("#grid .letters text")).to_have_text(list("XXXBAT"))
