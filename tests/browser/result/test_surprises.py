"""Ordinary actions do what they seem to."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser.steps import cell_centre, column, settle, show, upload, violations, word
from tests.helpers import hide, sized

WORDS = [first + second for first in ("RED", "GREY", "WATER", "MARSH", "BLUE") for second in ("OTTER", "VOLE", "OWL")]
ROWS = hide([*WORDS, "KINGFISHER", "DRAGONFLY"], 30, 30)
LARGE = sized(ROWS) + "\n".join([*WORDS, "KINGFISHOR", "DRAGONFLI"])
CATS = "3 6\nBOBCAT\nCATNIP\nQQQQQQ\nbobcat\ncat\ncatnip"
MANY = sized(["OTTER" * 4] * 90) + "OTTER"  # 360 places, on several pages
# Whether the element's middle is on the screen, with nothing over it.
IS_SEEN = """element => {
    const {left, top, width, height} = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


@pytest.fixture
def phone(open_page):
    return open_page(360, 640, touch=True)


@pytest.fixture(scope="module")
def large(uploader):
    return upload(uploader, LARGE)


def is_seen(locator):
    settle(locator.page)
    return locator.evaluate(IS_SEEN)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def start_of(page, text):
    highlight = page.locator(f"#grid [data-word={text}]")
    return int(highlight.get_attribute("data-row")), int(highlight.get_attribute("data-col"))


def click_nth(page, count):
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)


@pytest.mark.parametrize("zooms_between_clicks", [True, False])
def test_a_double_click_corrects_the_cell_that_was_aimed_at(open_page, large, zooms_between_clicks):
    page, held = open_page(360, 640), []
    page.goto(large)
    row, col = start_of(page, "GREYVOLE")
    page.route("**/*word=*", lambda route: held.append(route), times=1)
    page.mouse.move(*cell_centre(page, row, col))
    with page.expect_request("**/*word=*"):
        click_nth(page, 1)
    if not zooms_between_clicks:
        click_nth(page, 2)
    while not held:
        page.evaluate("0")
    held[0].continue_()
    settle(page)
    if zooms_between_clicks:
        click_nth(page, 2)
    expect(page.locator("html.zoomed #cell")).to_have_accessible_name(f"Letter at row {row + 1}, column {col + 1}")
    assert math.dist(middle(page.locator("#cell")), cell_centre(page, row, col)) < 3
    page.keyboard.type("Z\n")
    settle(page)
    expected = [*ROWS[:row], ROWS[row][:col] + "Z" + ROWS[row][col + 1 :], *ROWS[row + 1 :]]
    assert "".join(page.locator("#grid .letters text").all_text_contents()) == "".join(expected)


def test_the_filters_own_word_comes_first_only_until_a_sort_is_chosen(page):
    show(page, CATS)
    page.get_by_role("searchbox").fill("cat")
    assert column(page, 1) == ["cat ×2", "cat ×2", "bobcat", "catnip"]
    expect(page.locator("th[aria-sort]")).to_have_count(0)
    page.locator("thead").get_by_role("link", name="Word").click()
    assert column(page, 1) == ["bobcat", "cat ×2", "cat ×2", "catnip"]
    page.locator("thead").get_by_role("link", name="Word").click()
    assert column(page, 1) == ["catnip", "cat ×2", "cat ×2", "bobcat"]


def test_adding_a_word_empties_the_filter_and_shows_its_row(phone, large):
    phone.goto(large)
    phone.get_by_role("searchbox").fill("water")
    phone.locator("#offer button").tap()
    expect(phone.get_by_role("searchbox")).to_have_value("")
    assert is_seen(word(phone, "water"))
    expect(phone.locator("#viewport")).to_be_in_viewport(ratio=0.99)


def test_respelling_a_word_empties_the_filter(page):
    show(page, CATS)
    page.get_by_role("searchbox").fill("nip")
    word(page, "catnip").click()
    page.get_by_text("Change the word").click()
    page.get_by_label("Spelling").fill("nip")
    page.keyboard.press("Enter")
    expect(page.get_by_role("searchbox")).to_have_value("")


def test_a_filter_that_could_not_be_sent_keeps_its_text(page):
    show(page, CATS)
    page.context.set_offline(True)
    page.get_by_role("searchbox").fill("nip")
    settle(page)
    expect(page.get_by_role("searchbox")).to_have_value("nip")


def test_the_matching_rows_are_above_a_phones_keyboard_and_can_be_tapped(phone, large):
    phone.goto(large)
    phone.get_by_role("searchbox").fill("water")
    assert is_seen(word(phone, "WATERVOLE")) and is_seen(phone.get_by_role("searchbox"))
    assert middle(word(phone, "WATERVOLE"))[1] < 320
    word(phone, "WATERVOLE").tap()
    expect(phone.locator("#status")).to_contain_text("WATERVOLE starts at")
    expect(phone.locator("#viewport")).to_be_in_viewport(ratio=0.99)
    assert is_seen(word(phone, "WATERVOLE"))


@pytest.mark.parametrize(("width", "height"), [(360, 640), (740, 360), (1280, 800)])
def test_the_next_page_opens_at_its_first_row(open_page, width, height):
    page = open_page(width, height)
    show(page, MANY)
    page.get_by_label("Next page").click()
    assert is_seen(page.locator("#results .word").first)


def test_back_from_a_link_within_the_page_shows_what_the_address_says(page, large):
    page.goto(large)
    page.get_by_role("link", name="15 of 17 words found").click()
    page.locator("thead").get_by_role("link", name="Row").click()
    page.get_by_role("searchbox").fill("owl")
    page.wait_for_url("**q=owl*")
    page.go_back()
    expect(page.locator("th[aria-sort]")).to_have_text("Word")
    expect(page.get_by_role("searchbox")).to_have_value("")
    assert page.url.endswith(large)
    page.go_forward()
    expect(page.locator("th[aria-sort]")).to_have_text("Row")
    expect(page.get_by_role("searchbox")).to_have_value("owl")


def test_near_misses_are_mended_by_keyboard_one_after_another(page, large):
    page.goto(large)
    page.get_by_role("link", name="15 of 17 words found").press("Enter")
    page.keyboard.press("Tab")
    for misspelt, meant in [("KINGFISHOR", "KINGFISHER"), ("DRAGONFLI", "DRAGONFLY")]:
        expect(page.locator("#not-found :focus")).to_have_text(misspelt)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name=f"Spell it {meant}")).to_be_focused()
        page.keyboard.press("Enter")
        settle(page)
    expect(page.locator(".summary")).to_contain_text("17 of 17 words found")
    expect(page.locator("#viewport")).to_be_focused()


def test_escape_goes_back_from_the_fix_to_its_word(page, large):
    page.goto(large)
    page.get_by_role("link", name="DRAGONFLI").press("Enter")
    expect(page.locator("#status :focus")).to_be_visible()
    page.keyboard.press("Escape")
    settle(page)
    expect(page.get_by_role("link", name="DRAGONFLI")).to_be_focused()


def test_the_focus_stays_in_the_list_when_its_last_entry_is_removed(page, large):
    page.goto(large)
    page.get_by_label("Remove DRAGONFLI").press("Enter")
    expect(page.get_by_role("link", name="KINGFISHOR")).to_be_focused()


def test_a_menu_that_closes_hands_the_focus_back(page, large):
    page.goto(large)
    more = page.get_by_text("More", exact=True)
    for key in ("Escape", "Enter"):
        more.press("Enter")
        page.locator("#open-check").press(key)
        settle(page)
        expect(more).to_be_focused()


def test_a_zoomed_grid_keeps_its_numbers_in_sight(phone, large):
    phone.goto(large)
    row, col = start_of(phone, "GREYVOLE")
    word(phone, "GREYVOLE").tap()
    settle(phone)
    for scroll in (0, 15):
        phone.locator("#viewport").evaluate(
            "(box, by) => new Promise((done) => { box.scrollBy(by, by); requestAnimationFrame(() => done()); })", scroll
        )
        x, y = cell_centre(phone, row, col)
        beside = phone.locator("#rulers .row").get_by_text(str(row + 1), exact=True)
        above = phone.locator("#rulers .col").get_by_text(str(col + 1), exact=True)
        assert math.dist((middle(above)[0], middle(beside)[1]), (x, y)) < 3
        expect(beside).to_be_in_viewport()
        expect(above).to_be_in_viewport()
    assert violations(phone) == []
    phone.locator("#clear").tap()
    expect(phone.locator("#rulers span")).to_have_count(0)


def test_clearing_recent_puzzles_can_be_undone(page):
    show(page, CATS)
    page.goto("/")
    page.get_by_role("button", name="Clear the list").click()
    expect(page.locator("#recent li")).to_have_count(0)
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#recent a")).to_be_focused()
    page.reload()
    page.get_by_role("button", name="Clear the list").click()
    page.reload()
    expect(page.locator("#recent")).to_be_hidden()
