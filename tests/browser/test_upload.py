import pytest
from playwright.sync_api import expect

from tests.browser.steps import download, solve
from tests.helpers import COMEDY, COMEDY_REPORT

SEND_FILE = """([target, type]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["1 3\\nCAT\\ncat"], "pets.txt"));
    const details = {dataTransfer: transfer, clipboardData: transfer, bubbles: true, cancelable: true};
    document.querySelector(target).dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, details));
}"""


def test_one_file_downloads_as_the_reference_report(form):
    solve(form, COMEDY)
    expect(form.locator("h1")).to_have_text("Comedy movies")
    expect(form.locator(".summary")).to_contain_text("9 of 10 words found")
    expect(form.locator("#not-found")).to_have_text("Zzzz")
    assert download(form) == COMEDY_REPORT


def test_two_files_with_options(form):
    form.get_by_text("Options").click()
    form.get_by_label("E", exact=True).uncheck()
    form.get_by_label("First only").check()
    solve(form, "3 3\nDOG\nOOX\nGXG", "dog")
    assert download(form) == b"dog 0 0 SE\n"


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_dropping_or_pasting_a_file(form, event):
    form.evaluate(SEND_FILE, ["h1", event])
    form.get_by_role("button", name="Solve").click()
    expect(form.locator("h1")).to_have_text("pets")


def test_a_bad_file_is_corrected_where_the_message_is(form):
    form.set_input_files("#puzzle", {"name": "puzzle.txt", "mimeType": "text/plain", "buffer": b"2 3\nCAT\nDO\ndog"})
    form.get_by_role("button", name="Solve").click()
    expect(form.get_by_role("alert")).to_contain_text("puzzle.txt, line 3")
    expect(form.locator("#puzzle_text")).to_be_focused()
    form.keyboard.type("DOG")
    form.get_by_role("button", name="Solve").click()
    expect(form.locator(".summary")).to_contain_text("1 of 1 word found")
    expect(form.locator("h1")).to_have_text("Word search")
