import pypdfium2

from tests.browser.steps import menu, settle, show
from tests.helpers import random_rows, sized


def printed(page):
    """Return the text of each sheet."""
    return [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf(format="A4"))]


def test_the_key_of_a_paged_table_is_whole_or_says_so(page):
    rows = random_rows(40, 40)
    words = [row[start : start + 6] for row in rows for start in range(0, 32, 4)]
    show(page, sized(rows) + "\n".join(words))
    assert "it has 50 of 320 hits" in "".join(printed(page))
    page.evaluate("() => { window.print = () => (window.rowsPrinted = document.querySelectorAll('tbody tr').length) }")
    menu(page, "Print")
    page.wait_for_function("() => window.rowsPrinted === 320")
    settle(page)
    key = "".join("".join(printed(page)).split())
    assert [word for word in words if word not in key.partition("firstletter")[2]] == []


def test_a_large_grid_fills_the_sheet_and_words_stay_whole(page):
    rows = random_rows(40, 40)
    show(page, sized(rows) + "\n".join(row[:34] for row in rows[:9]))
    assert {row[:34] for row in rows[:9]} <= set(" ".join(printed(page)).split())
    page.set_viewport_size({"width": 688, "height": 1016})  # A4 within the margins
    page.emulate_media(media="print")
    assert page.locator("#grid .frame").bounding_box()["width"] > 620


def test_only_leftovers_that_may_be_a_message_are_printed(page):
    show(page, "3 6\nBADGER\nHERONS\nOTTERQ\nbadger\nheron\notter")
    assert "Leftover" in printed(page)[0]
    show(page, "3 6\nBADGER\nHERONS\nQXZJVQ\nbadger\nheron")
    assert "Leftover" not in printed(page)[0]
