import pytest
from playwright.sync_api import expect

from tests import documents
from tests.browser.steps import download, solve
from tests.helpers import COMEDY, COMEDY_REPORT

SEND_FILE = """([target, type]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["1 3\\nCAT\\ncat"], "pets.txt"));
    const details = {dataTransfer: transfer, clipboardData: transfer, bubbles: true, cancelable: true};
    document.querySelector(target).dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, details));
}"""


def test_one_file_downloads_as_the_reference_report(page):
    solve(page, COMEDY)
    expect(page.locator("h1")).to_have_text("Comedy movies")
    expect(page.locator(".summary")).to_contain_text("9 of 10 words found")
    expect(page.locator("#not-found")).to_have_text("Zzzz")
    assert download(page) == COMEDY_REPORT


def test_two_files_download_as_the_reference_listing(page):
    solve(page, "1 7\ncatalog\n", "log\ncat\nat\ndog\n")
    assert download(page) == b"at 0 1 E\nat 0 3 W\ncat 0 0 E\nlog 0 4 E\n"


@pytest.mark.parametrize(("name", "summary"), [("One file", "16 of 17"), ("Grid and word list", "11 of 12")])
def test_examples(page, name, summary):
    page.get_by_role("button", name=name).click()
    expect(page.locator(".summary")).to_contain_text(summary)


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_dropping_or_pasting_a_file(page, event):
    page.evaluate(SEND_FILE, ["h1", event])
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("h1")).to_have_text("pets")


def test_a_bad_file_is_corrected_where_the_message_is(page):
    page.set_input_files("#puzzle", {"name": "puzzle.txt", "mimeType": "text/plain", "buffer": b"2 3\nCAT\nDO\ndog"})
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("puzzle.txt, line 3")
    expect(page.locator("#puzzle_text")).to_be_focused()
    page.keyboard.type("DOG")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator(".summary")).to_contain_text("1 of 1 word found")
    expect(page.locator("h1")).to_have_text("puzzle")


def test_options(page):
    page.get_by_text("Options").click()
    page.get_by_label("E", exact=True).uncheck()
    page.get_by_label("First only").check()
    solve(page, "3 3\nDOG\nOOX\nGXG", "dog")
    assert download(page) == b"dog 0 0 SE\n"


def test_a_word_file_with_its_list_in_a_spreadsheet(page, tmp_path):
    (tmp_path / "farm.docx").write_bytes(documents.docx([[list("CATS"), list("OXEN"), list("WHEN")]]))
    (tmp_path / "list.xlsx").write_bytes(documents.xlsx([[["cat"], ["cow"]]]))
    solve(page, tmp_path / "farm.docx", tmp_path / "list.xlsx")
    assert download(page) == b"cat 0 0 E\ncow 0 0 S\n"


def test_naming_an_encoding(page, tmp_path):
    (tmp_path / "cat.txt").write_bytes("1 3\nКОТ\nкот".encode("cp1251"))
    page.get_by_text("Options").click()
    page.get_by_label("Encoding").fill("cp1251")
    solve(page, tmp_path / "cat.txt")
    assert "кот found at 1, 1" in download(page).decode()
