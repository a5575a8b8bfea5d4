"""Every kind of page passes axe and fits the screen: wide and narrow, light and dark."""

import pytest

from tests.browser.steps import settle, show, solve, upload, violations
from tests.helpers import sized

# Axe is slow, so it runs whole only once for each page. The dark theme changes only colours, and the width only layout.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
LAYOUT_RULES = ["scrollable-region-focusable"]
LOOKS = [(1440, "light", None), (1440, "dark", COLOUR_RULES), (360, "dark", LAYOUT_RULES)]
# Each page's address, and a part that it must have.
PAGES = {
    "a hint": ("?word=OTTER", "#grid .rings"),
    "a near miss": ("?answers=1&page=7&word=HERIN", "#grid [data-near-miss]"),
    "a found word": ("?answers=1&page=7&word=OTTER", "#table:has(.pager) tr[data-selected]"),
    "edit": ("/edit", "#edit"),
    "print": ("/print/pdf", "#printing .error"),
    "gone": ("-gone", "[data-gone]"),
}


def check_every_look(page):
    page.evaluate("document.querySelectorAll('.fold').forEach((fold) => fold.open = true)")
    for width, scheme, rules in LOOKS:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        assert violations(page, rules) == [], (width, scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.fixture(scope="module")
def address(uploader):
    """A puzzle that is too large to show whole, with its answers hidden. Its 303 hits leave 3 for the last page."""
    rows = ["HERON".ljust(120, "Q"), *["OTTER".ljust(40, "Q") * 3] * 101]
    return upload(uploader, sized(rows) + "OTTER\nHERIN", hints="on")


def test_the_upload_page_with_an_error(form):
    solve(form, "2 3\nCAT\nDO")
    check_every_look(form)


@pytest.mark.parametrize(("path", "part"), PAGES.values(), ids=PAGES)
def test_the_pages_of_a_puzzle(page, address, path, part):
    page.goto(address + path)
    assert page.locator(part).count()
    check_every_look(page)


def test_a_page_of_help_with_a_picture_a_table_and_commands(page):
    page.goto("/help/diff.md")
    check_every_look(page)
    page.goto("/help/rules.md")  # its headings have the ids of forms, and a script's error fails any test


def test_a_near_miss_and_the_menu(open_page):
    page = open_page(360, 560)
    show(page, "2 5\nTIGOR\nOWLSQ\ntiger\nowls")
    page.locator(".near").click()
    settle(page)
    assert violations(page) == []
    page.get_by_text("More", exact=True).click()
    assert violations(page) == []
