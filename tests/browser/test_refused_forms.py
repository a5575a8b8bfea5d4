"""A form that is refused and then sent again leaves a history that Back can walk."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.steps import upload
from tests.helpers import book_text

PETS = "2 3\nCAT\nDOG\ncat"
# The page's address after that of an upload, the fold that hides the options, and the button.
FORMS = {
    "edit": ("{}/edit", None, "Solve again"),
    "book": ("{}/overview", "Options for the whole book", "Apply to every puzzle"),
    "upload": ("/", "Options", "Solve"),
    "retake": ("{}/retake", "Options", "Solve"),
}


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("name", FORMS)
def test_back_after_a_refusal_shows_the_form_with_what_was_typed(open_page, scripts, name):
    page, (address, fold, label) = open_page(scripts=scripts), FORMS[name]
    page.goto(address.format(upload(page.request, book_text())))
    button, shortest = page.get_by_role("button", name=label, exact=True), page.get_by_label("Shortest word")
    if fold:
        page.get_by_text(fold, exact=True).click()
    if name != "book":
        page.fill("#puzzle_text", PETS if fold else "CAT\nDOG")
    page.select_option("[name=bends]", "apart")
    shortest.fill("few")
    button.click()
    expect(page.locator("#options-error")).to_contain_text("whole number")
    shortest.fill("2")
    with page.expect_navigation():
        button.click()
    expect(page.locator("#viewport, #outcome")).to_be_visible()
    page.go_back()
    expect(page.locator("[name=bends]")).to_have_value("apart")
    expect(shortest).to_have_value("2")


def test_a_refused_edit_selects_its_bad_line_and_leaves_no_entry_in_the_history(page):
    page.goto(upload(page.request, PETS) + "/edit")
    entries = page.evaluate("history.length")
    page.fill("#puzzle_text", "CAT\nDOG\nOX\nEMU")
    page.get_by_role("button", name="Solve again").click()
    expect(page.locator("#puzzle_text + [role=alert]")).to_be_visible()
    assert page.locator("#puzzle_text").evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "OX"
    assert page.evaluate("history.length") == entries


def test_an_edit_outlasts_a_cut_network(page):
    page.goto(upload(page.request, PETS) + "/edit")
    page.fill("#words_text", "dog")
    page.context.set_offline(True)
    page.get_by_role("button", name="Solve again").click()
    expect(page.get_by_role("alert")).to_contain_text("No answer came from the server.")
    page.context.set_offline(False)
    page.get_by_role("button", name="Solve again").click()
    expect(page.locator("#grid [data-word=dog]")).to_be_visible()


def test_without_scripts_back_passes_the_page_of_a_refused_correction(open_page):
    page = open_page(scripts=False)
    page.goto(upload(page.request, PETS))
    page.get_by_text("Correct a letter").click()
    for name, value in {"row": "1", "col": "1", "letter": "abc"}.items():
        page.fill(f"#correct-form [name={name}]", value)
    page.get_by_role("button", name="Solve again").click()
    page.get_by_role("link", name="Back to the puzzle").click()
    page.locator("#grid").wait_for()
    page.go_back()
    expect(page.locator("h1")).to_have_text("That did not work")


def edit_after_a_refusal(page, address):
    page.goto(f"{address}/edit")
    for grid in ("CAT\nDOG\nOX", "CAT\nEMU"):
        page.fill("#puzzle_text", grid)
        with page.expect_navigation():
            page.get_by_role("button", name="Solve again").click()


def test_without_scripts_back_shows_the_refused_edit_of_someone_elses_puzzle(open_page, uploader):
    page = open_page(scripts=False)
    edit_after_a_refusal(page, upload(uploader, PETS))
    page.go_back()
    expect(page.locator("#puzzle_text")).to_have_value("CAT\nEMU")


def test_without_scripts_back_does_not_show_the_refused_edit_of_a_deleted_puzzle(open_page):
    page = open_page(scripts=False)
    edit_after_a_refusal(page, upload(page.request, PETS))
    page.request.post(f"{page.url.split('?')[0]}/delete", form={"earlier": "on"})
    with pytest.raises(Error, match="CACHE_MISS"):
        page.go_back()
    expect(page.locator("#edit")).to_have_count(0)
