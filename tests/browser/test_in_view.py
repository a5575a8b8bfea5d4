"""Whatever is selected lies on the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import column, download, menu, selected, settle, solve, word
from tests.helpers import COMEDY, COMEDY_REPORT, hide, sized

SCREENS = [(360, 560), (740, 360), (1280, 800)]
WORDS = [
    f"{first}{second}" for first in ("RED", "GREY", "WATER", "MARSH") for second in ("OTTER", "HERON", "VOLE", "OWL")
]
LONG = "PNEUMONOULTRAMICROSCOPICSILICOVOLCANOCONIOSIS"
PUZZLES = {
    "ordinary": (sized(hide(WORDS, 18, 18)), WORDS),
    "large": (sized(hide([LONG, *WORDS], 75, 75)), [*WORDS[::3], LONG, "OTTER"]),
    "windowed": (sized(hide([LONG, *WORDS], 150, 150)), [*WORDS[::3], LONG, "OTTER"]),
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
    page, (grid, words) = open_page(viewport={"width": width, "height": height}), PUZZLES[kind]
    solve(page, grid + "\n".join(words))
    expect(page.locator("#grid")).to_be_in_viewport(ratio=0.99)
    for text in words:
        word(page, text).click()
        assert hidden_ends(page) == 0, text
    page.wait_for_url(f"**word={words[-1]}*")
    page.reload()
    assert hidden_ends(page) == 0


def test_from_upload_to_a_tapped_word_to_the_download_on_a_phone(open_page):
    page = open_page(viewport={"width": 360, "height": 560}, has_touch=True, is_mobile=True)
    solve(page, COMEDY)
    expect(page.locator("#heading a:visible, #heading summary:visible")).to_have_count(3)
    word(page, "BABE").tap()
    assert hidden_ends(page) == 0
    assert download(page) == COMEDY_REPORT


def test_the_controls_of_a_selection_fit_a_phone_on_its_side(open_page):
    page = open_page(viewport={"width": 740, "height": 360})
    solve(page, COMEDY)
    word(page, "BABE").click()
    expect(page.locator("#clear")).to_be_in_viewport(ratio=1)


def test_the_whole_grid_comes_back_when_a_near_miss_is_mended(open_page):
    page = open_page(viewport={"width": 740, "height": 360})
    solve(page, PUZZLES["ordinary"][0] + "MARSHHERIN")
    page.locator(".near").first.click()
    page.get_by_role("button", name="Change the cell").click()
    assert hidden_ends(page) == 0
    expect(page.locator("#grid")).to_be_in_viewport(ratio=0.99)


def test_zooming(page):
    solve(page, COMEDY)
    fitted = page.locator("#grid .frame").bounding_box()["width"]
    page.get_by_label("Zoom in").click()
    assert page.locator("#grid .frame").bounding_box()["width"] == pytest.approx(1.5 * fitted, rel=0.02)
    word(page, "ANNIE HALL").click()
    assert hidden_ends(page) == 0


def test_routine_notes_are_folded_and_warnings_open(page):
    solve(page, "CAT\nOXX\nWXX\n\nCAT", "COW")
    expect(page.get_by_text("There is no size line")).to_be_hidden()
    expect(page.get_by_text("The separate word list replaces")).to_be_visible()


def test_two_files_count_from_0_as_their_listing_does(page):
    solve(page, "2 3\nXXX\nCAT", "cat")
    assert (column(page, 2), column(page, 3), download(page)) == (["1"], ["0"], b"cat 1 0 E\n")
    expect(page.locator("#grid .rulers text")).to_have_text(list("01201"))
    menu(page, "Count from 1")
    assert (column(page, 2), column(page, 3)) == (["2"], ["1"])
    page.get_by_text("Correct a letter").click()
    for label, text in [("Row", "2"), ("Column", "1"), ("Letter", "B")]:
        page.locator("#correct").get_by_label(label).fill(text)
    page.get_by_role("button", name="Solve again").click()
    expect(page.locator("#grid .letters text")).to_have_text(list("XXXBAT"))
