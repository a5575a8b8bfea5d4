"""A correction is never lost or half done."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from solver import Options, read_puzzle
from solver.doubts import Doubts
from tests.browser.steps import (
    cell_centre,
    column,
    download,
    menu,
    selected,
    settle,
    show,
    word,
)
from webapp.storage.record import Record
from webapp.storage.store import Store

MISPRINT = "3 5\nTIGOR\nHELLO\nOWLSQ\ntiger\nowls\nhello"


@pytest.fixture
def misprint(page):
    show(page, MISPRINT)
    return page


@contextmanager
def slow_connection(page):
    """Keep corrected cells from reaching the server until the block ends."""
    held, is_slow = [], True
    page.route("**/cell*", lambda route: held.append(route) if is_slow else route.continue_())
    yield
    is_slow = False
    for route in held:
        route.continue_()


def letters(page):
    settle(page)
    return "".join(page.locator("#grid .letters text").all_text_contents())


def test_typing_and_going_straight_to_download(misprint):
    misprint.mouse.dblclick(*cell_centre(misprint, 0, 3))
    with misprint.expect_download() as started, slow_connection(misprint):
        misprint.keyboard.type("e")
        misprint.click("#download")
    assert b"\nTIGER\n" in started.value.path().read_bytes()


def test_typing_and_going_straight_to_edit(misprint):
    misprint.mouse.dblclick(*cell_centre(misprint, 0, 3))
    with slow_connection(misprint):
        misprint.keyboard.type("e")
        menu(misprint, "Edit")
    expect(misprint.locator("#puzzle_text")).to_have_value("TIGER\nHELLO\nOWLSQ")


def test_only_a_typed_letter_changes_the_cell(misprint):
    for keys, row in [("Backspace Enter", "TIGOR"), ("e Escape", "TIGOR"), ("Home e Enter", "TIGER")]:
        misprint.mouse.dblclick(*cell_centre(misprint, 0, 3))
        expect(misprint.locator("#cell")).to_be_focused()
        for key in keys.split():
            misprint.keyboard.press(key)
        assert letters(misprint)[:5] == row, keys


def test_a_refusal_does_not_outlast_the_next_correction(misprint):
    misprint.mouse.dblclick(*cell_centre(misprint, 0, 3))
    misprint.keyboard.type("ee\n")
    expect(misprint.locator("#trouble")).to_contain_text("not saved")
    misprint.mouse.dblclick(*cell_centre(misprint, 0, 3))
    misprint.keyboard.type("e\n")
    assert letters(misprint)[:5] == "TIGER"
    expect(misprint.locator("#trouble")).to_be_hidden()


def test_going_from_one_doubtful_cell_to_the_next(page, data_folder):
    puzzle = read_puzzle(MISPRINT).read_with(doubts=Doubts(((0, 3), (1, 0), (2, 4))))
    page.goto(f"/puzzles/{Store(data_folder).add([Record(puzzle, Options())])}")
    for cell, keys in [("0,3", "e"), ("1,0", "j\n")]:
        page.click(f"[data-doubt='{cell}']")
        page.keyboard.type(keys)
    assert letters(page) == "TIGERJELLOOWLSQ"
    expect(page.locator(".warning summary")).to_have_text("1 cell may be misread: row 3, column 5 (Q).")


@pytest.mark.parametrize(
    ("button", "line"), [("Change the cell to E", b"tiger found at 1, 1"), ("Spell it TIGOR", b"TIGOR found at 1, 1")]
)
def test_a_near_miss_is_mended_in_one_click(misprint, button, line):
    misprint.get_by_role("link", name="tiger").click()
    with misprint.expect_download() as started, slow_connection(misprint):
        misprint.get_by_role("button", name=button).click()
        misprint.click("#download")
    assert line in started.value.path().read_bytes()
    expect(misprint.locator(".summary")).to_contain_text("3 of 3 words found")
    expect(selected(misprint)).to_have_count(1)


def test_respelling_and_removing_one_word(misprint):
    word(misprint, "owls").click()
    misprint.get_by_text("Change the word").click()
    misprint.get_by_label("Spelling").fill("Owl")
    misprint.keyboard.press("Enter")
    assert column(misprint, 1) == ["hello", "Owl"]
    misprint.get_by_role("button", name="Remove from the list").click()
    assert column(misprint, 1) == ["hello"]


def test_enter_in_the_filter_adds_nothing(misprint):
    before = download(misprint)
    misprint.get_by_role("searchbox").press_sequentially("owlz\n")
    expect(misprint.locator("#offer")).to_contain_text("add it to the list")
    assert download(misprint) == before


def test_edit_keeps_the_view(misprint):
    misprint.locator("thead").get_by_role("link", name="Row").click()
    misprint.get_by_role("searchbox").fill("l")
    word(misprint, "owls").click()
    settle(misprint)
    menu(misprint, "Edit")
    misprint.get_by_role("button", name="Solve again").click()
    expect(selected(misprint)).to_have_attribute("data-word", "owls")
    expect(misprint.locator("th[aria-sort]")).to_have_text("Row")
    expect(misprint.get_by_role("searchbox")).to_have_value("l")


def test_a_cut_network_leaves_the_result_and_the_correction(page):
    show(page, MISPRINT)
    page.context.set_offline(True)
    word(page, "owls").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(selected(page)).to_have_count(0)
    page.mouse.dblclick(*cell_centre(page, 0, 3))
    page.keyboard.type("e\n")
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    assert letters(page)[:5] == "TIGER"


def test_a_change_made_while_another_is_saved_is_kept_too(misprint):
    misprint.get_by_role("link", name="tiger").click()
    settle(misprint)
    misprint.mouse.dblclick(*cell_centre(misprint, 2, 4))
    with misprint.expect_download() as started, slow_connection(misprint):
        misprint.keyboard.type("z")
        misprint.get_by_role("button", name="Spell it TIGOR").click()
        misprint.click("#download")
    assert b"OWLSZ\nTIGOR found at" in started.value.path().read_bytes()
