"""The Make page, from the words to the PDF."""

import pypdfium2
from playwright.sync_api import expect

from tests.browser.steps import as_file, download, violations
from tests.documents import xlsx

WORDS = ["otter", "heron", "kestrel", "badger", "willow"]
PDF = "button:text('Download the PDF')"


def pages(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def letters(page):
    """Return the grid's rows: the lines that hold only single letters."""
    rows = [line.split() for line in page.splitlines()]
    return ["".join(row) for row in rows if len(row) > 3 and all(len(cell) == 1 for cell in row)]


def test_a_typed_list_becomes_three_marked_versions_in_lower_case(page):
    page.goto("/")
    page.get_by_role("link", name="Make", exact=True).click()
    page.get_by_label("Title", exact=True).fill("By the pond")
    page.fill("#words_text", "\n".join(WORDS))
    expect(page.locator("#preview")).to_contain_text("5 words")
    page.get_by_text("Easy", exact=True).click()
    page.locator("summary", has_text="The grid").click()
    page.get_by_label("Lower case").check()
    page.get_by_label("Versions").fill("3")
    expect(page.locator("#preview")).to_contain_text("The first of 3 sheets")
    assert violations(page) == []

    printed = pages(download(page, PDF))
    for text, version in zip(printed, "ABCABC", strict=True):
        assert "By the pond" in text and f"Version {version}" in text
    grids = [letters(text) for text in printed]
    assert grids[:3] == grids[3:] and len({tuple(rows) for rows in grids}) == 3
    for rows in grids:
        lines = " ".join([*rows, *map("".join, zip(*rows, strict=True))])
        assert lines.islower() and all(word in lines for word in WORDS)


def test_a_spreadsheet_of_twenty_lists_becomes_one_pdf(page):
    themes = {f"Theme {chr(65 + number)}": [f"{word}{chr(97 + number)}" for word in WORDS] for number in range(20)}
    book = xlsx([[list(themes), *zip(*themes.values(), strict=True)]])
    page.goto("/make")
    page.set_input_files("#words", {"name": "term.xlsx", "mimeType": "application/octet-stream", "buffer": book})
    expect(page.get_by_text("20 lists found")).to_be_visible()

    printed = pages(download(page, PDF))
    for text, (title, words) in zip(printed, [*themes.items()] * 2, strict=True):
        assert title in text and all(word in text for word in words)
    assert len({(len(rows), len(rows[0])) for rows in map(letters, printed)}) == 1


def test_a_paste_fills_in_the_title_where_it_can_be_changed(page):
    page.goto("/make")
    page.locator("#words_text").evaluate(
        """(box) => { box.dispatchEvent(new Event("paste")); box.value = "Los planetas\\nVenus\\nMarte"; }"""
    )
    expect(page.get_by_label("Title", exact=True)).to_have_value("Los planetas")
    expect(page.locator("#words_text")).to_have_value("Venus\nMarte")
    expect(page.locator("#preview .sheet svg").first).to_be_visible()


def test_the_same_sheet_comes_after_a_reload_and_after_back(page):
    page.goto("/make")
    page.fill("#words_text", "\n".join(WORDS))
    page.get_by_text("Hard", exact=True).click()
    page.get_by_text("Shuffle the grid").click()
    first = download(page, PDF)
    page.reload()
    expect(page.locator("#preview")).to_contain_text("5 words")
    page.get_by_text("Save and open").click()
    page.wait_for_url("**/puzzles/*")
    page.go_back()
    expect(page.locator("#preview")).to_contain_text("5 words")
    assert download(page, PDF) == first


def test_a_file_adds_to_typed_words(page):
    page.goto("/make")
    page.fill("#words_text", "otter")
    page.set_input_files("#words", as_file("heron\nbadger"))
    expect(page.locator("#words_text")).to_have_value("otter\nheron\nbadger")


def test_on_a_phone_a_refusal_is_in_sight(page):
    page.set_viewport_size({"width": 390, "height": 750})
    page.goto("/make")
    page.fill("#words_text", "a" * 60)
    expect(page.get_by_text("the limit is 50").first).to_be_in_viewport()
