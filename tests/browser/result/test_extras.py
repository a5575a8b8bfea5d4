from playwright.sync_api import expect

from tests.browser.steps import (
    cell_centre,
    column,
    download,
    menu,
    selected,
    show,
)
from tests.helpers import COMEDY

MISPRINT = "3 5\nTIGOR\nHELLO\nOWLSQ\ntiger\nowls"


def test_a_near_miss(page):
    show(page, MISPRINT)
    page.get_by_role("link", name="the grid reads TIGOR").click()
    expect(page.locator("#status")).to_contain_text("the grid reads TIGOR, and row 1, column 4 should be E")
    expect(page.locator("#grid [data-near-miss] .outline")).not_to_have_css("stroke-dasharray", "none")
    odd = page.locator("#grid .odd").bounding_box()
    assert odd["x"] < cell_centre(page, 0, 3)[0] < odd["x"] + odd["width"]
    expect(page.locator(".summary")).to_contain_text("1 of 2 words found")


def test_leftover_letters(page):
    show(page, MISPRINT)
    page.get_by_text("Leftover letters").click()  # folded, because they are most of the grid
    expect(page.locator(".letters-left")).to_have_text("TIGORHELLOQ")
    page.get_by_role("link", name="Show in the grid").click()
    expect(page.locator("#grid .lit")).to_have_text(list("TIGORHELLOQ"))


def test_filtering_and_another_word(page):
    show(page, COMEDY)
    page.get_by_role("searchbox").press_sequentially("man")
    assert column(page, 1) == ["YES MAN"]
    page.get_by_role("searchbox").press_sequentially("hattan")
    page.get_by_role("button", name="Search the grid for “manhattan”").click()
    expect(selected(page)).to_have_attribute("data-word", "manhattan")
    assert b"manhattan found at 18, 9: (direction = W)\n" in download(page)


def test_correcting_a_cell_in_place_and_undoing_it(page):
    show(page, MISPRINT)
    page.mouse.dblclick(*cell_centre(page, 0, 3))
    page.keyboard.type("e\n")
    expect(page.locator(".summary")).to_contain_text("2 of 2 words found")
    assert b"\nTIGER\n" in download(page)
    page.go_back()
    expect(page.locator(".summary")).to_contain_text("1 of 2 words found")


def test_hints_reveal_one_word_by_steps(page):
    show(page, COMEDY, hints="on")
    expect(page.locator("[data-hit], #results, #not-found, #leftover")).to_have_count(0)
    page.get_by_role("button", name="BABE").click()
    expect(page.locator("#status")).to_contain_text("starts at row 3, column 14.")
    expect(page.locator("#grid .rings circle")).to_have_count(1)
    expect(page.locator("[data-hit]")).to_have_count(0)
    page.get_by_role("button", name="Show the word").click()
    expect(page.locator("[data-hit]")).to_have_attribute("data-word", "BABE")
    menu(page, "Show all answers")
    expect(page.locator("[data-hit]")).to_have_count(10)
