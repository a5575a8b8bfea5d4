"""Putting a wrong reading right, a click at a time. tests/webapp/test_left_out.py has the same without scripts."""

import pytest
from playwright.sync_api import expect

from solver import Options, read_puzzle
from solver.model import Piece
from tests.browser.steps import column, download, selected, settle, show, violations
from tests.helpers import hide
from webapp.storage.record import Record
from webapp.storage.store import Store

GRID = "3 5\nTIGER\nHERON\nOWLSQ\n"
PIECES = (Piece("Name: " + "_" * 90), Piece("heron", may_be_word=True), Piece("otter", may_be_word=True))


@pytest.fixture
def address(data_folder, server):
    puzzle = read_puzzle(GRID + "tiger\nowls").read_with(left_out=PIECES)
    return f"/puzzles/{Store(data_folder).add([Record(puzzle, Options())])}"


def press(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


@pytest.mark.parametrize(("width", "scheme"), [(1440, "light"), (360, "dark")])
def test_from_the_warning_to_a_whole_list_and_back(open_page, address, width, scheme):
    page = open_page(width, 700)
    page.emulate_media(color_scheme=scheme)
    page.goto(address)
    page.locator("#left-out summary").click()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    press(page, "Add heron")
    expect(selected(page)).to_have_attribute("data-word", "heron")
    assert b"heron found at 2, 1" in download(page)
    press(page, "It is not a word")
    expect(page.locator(".summary")).to_have_text("3 × 5 · 3 of 3 words found")
    expect(page.get_by_role("button", name="Add otter")).to_be_hidden()
    page.go_back()
    expect(page.locator("#left-out summary")).to_have_text("1 piece of text may be a word of the list")


def test_the_list_stays_unfolded_while_words_are_put_back(page):
    show(page, GRID + "emu\nyak")
    press(page, "Search the dictionary instead")
    page.locator("#left-out summary").click()
    press(page, "Add yak")
    press(page, "Add emu")
    expect(page.locator("#not-found li")).to_have_text(["yak", "emu"])


def test_a_double_click_removes_only_one_entry(page):
    show(page, GRID + "tiger\nemu\nemo")
    page.get_by_role("button", name="Remove emu").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
    expect(page.locator("#not-found li")).to_have_text(["emo"])


def test_print_has_the_remark_and_no_buttons(page, address):
    page.goto(address)
    page.locator("#left-out summary").click()
    press(page, "Add otter")
    page.emulate_media(media="print")
    expect(page.locator(".summary")).to_contain_text("some text was left out")
    expect(page.locator("#not-found")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


def test_a_pasted_worksheet_shows_what_was_left_out(form):
    words = ["CLOUD", "OCEAN", "RAIN", "RIVER", "SNOW"]
    rows = map(" ".join, hide([*words, "STEAM"], 10, 10))
    lines = ["The Water Cycle", "Name: ________", "", *rows, "", *words, "", "Bonus: can you also find STEAM?"]
    form.fill("#puzzle_text", "\n".join(lines))
    form.get_by_role("button", name="Solve", exact=True).click()
    expect(form.locator("h1")).to_have_text("The Water Cycle")
    assert column(form, 1) == words
    form.locator("#left-out").evaluate("list => list.open = true")
    expect(form.locator("#left-out")).to_contain_text("Name:")
    press(form, "Add Bonus")
    expect(form.locator(".summary")).to_contain_text("5 of 6 words found")
    press(form, "Remove Bonus")
    expect(form.locator(".summary")).to_contain_text("5 of 5 words found")
