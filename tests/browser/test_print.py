import pypdfium2
from playwright.sync_api import expect

from tests.browser.steps import download, menu, settle, solve
from tests.helpers import random_rows, sized


def printed(page):
    """Return the text of each sheet."""
    return [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf(format="A4"))]


def test_the_key_of_a_paged_table_is_whole_or_says_so(page):
    rows = random_rows(40, 40)
    words = [row[start : start + 6] for row in rows for start in range(0, 32, 4)]
    solve(page, sized(rows) + "\n".join(words))
    assert "it has 50 of 320 hits" in "".join(printed(page))
    page.evaluate("() => { window.print = () => (window.rowsPrinted = document.querySelectorAll('tbody tr').length) }")
    menu(page, "Print")
    page.wait_for_function("() => window.rowsPrinted === 320")
    settle(page)
    key = "".join("".join(printed(page)).split())
    assert [word for word in words if word not in key.partition("firstletter")[2]] == []


def test_a_large_grid_fills_the_sheet_and_words_stay_whole(page):
    rows = random_rows(40, 40)
    solve(page, sized(rows) + "\n".join(row[:34] for row in rows[:9]))
    assert {row[:34] for row in rows[:9]} <= set(" ".join(printed(page)).split())
    page.set_viewport_size({"width": 688, "height": 1016})  # A4 within the margins
    page.emulate_media(media="print")
    assert page.locator("#grid .frame").bounding_box()["width"] > 620


def test_only_leftovers_that_may_be_a_message_are_printed(page):
    solve(page, "3 6\nBADGER\nHERONS\nOTTERQ\nbadger\nheron\notter")
    assert "Leftover" in printed(page)[0]
    page.goto("/")
    solve(page, "3 6\nBADGER\nHERONS\nQXZJVQ\nbadger\nheron")
    assert "Leftover" not in printed(page)[0]


def test_downloads_keep_their_letters(page):
    solve(page, "# Зима в лесу\n1 4\nCAFE\ncafé")
    with page.expect_download() as started:
        page.click("#download")
    assert started.value.suggested_filename == "зима-в-лесу.report.txt"
    page.get_by_text("More", exact=True).click()
    plain = page.request.get(f"{page.url}/export/csv").body()
    assert plain.startswith(b"Word,")
    assert download(page, "text=Download CSV") == b"\xef\xbb\xbf" + plain


def test_the_filter_and_the_sort_ignore_accents(page):
    solve(page, "3 7\nECLAIRS\nFIGLAIR\nDATEXXX\nfig\néclairs\ndate\nlair")
    expect(page.locator("#results .word")).to_have_text(["date", "éclairs", "fig", "lair", "lair"])
    page.get_by_role("searchbox").fill("ECLAIRS")
    expect(page.locator("#results .word")).to_have_text(["éclairs"])
    expect(page.locator("#offer button")).to_have_count(0)
    page.get_by_role("searchbox").fill("laïr")
    expect(page.locator("#results .word")).to_have_text(["lair", "lair", "éclairs"])


def test_skipped_words_are_not_said_to_be_found(page):
    page.get_by_text("Options").click()
    page.get_by_label("Shortest word").fill("9")
    solve(page, "1 3\nCAT\ndog")
    expect(page.locator("main")).to_contain_text("Every word was skipped")
    expect(page.locator("main")).not_to_contain_text("is in the grid")
