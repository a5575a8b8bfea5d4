import math

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import cell_centre, column, download, menu, selected, settle, solve, word
from tests.helpers import COMEDY, COMEDY_REPORT, STEPS, random_rows, sized

STAR = "5 5\nTxTxT\nxAAAx\nTACAT\nxAAAx\nTxTxT\nCAT"
ENDS = """line => [0, line.getTotalLength()].map((at) => {
    const point = line.getPointAtLength(at).matrixTransform(line.getScreenCTM());
    return [point.x, point.y];
})"""


def test_highlights_end_on_the_right_cells_in_all_directions(page):
    solve(page, STAR)
    near = math.dist(cell_centre(page, 0, 0), cell_centre(page, 0, 1)) / 8
    for name, (down, across) in STEPS.items():
        highlight = page.locator(f"#grid [data-hit][data-row='2'][data-col='2'][data-direction={name}]")
        first, last = highlight.locator("line").evaluate(ENDS)
        assert math.dist(first, cell_centre(page, 2, 2)) < near
        assert math.dist(last, cell_centre(page, 2 + 2 * down, 2 + 2 * across)) < near
        drawn, outline = highlight.locator("line").bounding_box(), highlight.locator(".outline").bounding_box()
        assert abs(drawn["x"] + drawn["width"] / 2 - outline["x"] - outline["width"] / 2) < near
        assert abs(drawn["y"] + drawn["height"] / 2 - outline["y"] - outline["height"] / 2) < near


def test_selecting_needs_no_reload(page):
    solve(page, COMEDY)
    page.evaluate("window.stayed = true")
    word(page, "RUR").click()
    expect(selected(page)).to_have_count(2)
    expect(page.locator("#grid [data-word=BIG]")).to_have_css("opacity", "0.16")
    page.locator("#results tr[data-word=RUR] td:last-child").last.click()
    expect(selected(page)).to_have_attribute("data-direction", "W")
    page.mouse.click(*cell_centre(page, 0, 6))
    expect(page.locator("#results tr[data-selected]")).to_contain_text("BOB ROBERTS")
    expect(page.locator("#grid a:focus")).to_have_css("outline-style", "none")
    page.keyboard.press("Escape")
    settle(page)
    expect(selected(page)).to_have_count(0)
    word(page, "BABE").hover()
    expect(page.locator("#grid [data-preview]")).to_have_attribute("data-word", "BABE")
    assert page.evaluate("window.stayed")


def test_sorting_both_ways_keeps_the_selection_through_a_reload(page):
    solve(page, COMEDY)
    word(page, "BIG").click()
    compass = list(STEPS).index
    for number, (name, key) in enumerate([("Row", int), ("Column", int), ("Direction", compass), ("Length", int)], 2):
        for order in ("ascending", "descending"):
            page.locator("thead").get_by_role("link", name=name).click()
            values = column(page, number)
            assert values == sorted(values, key=key, reverse=order == "descending")
            expect(page.locator(f"th[aria-sort={order}]")).to_have_text(name)
    page.wait_for_url("**sort=-length*")
    page.reload()
    expect(page.locator("th[aria-sort=descending]")).to_have_text("Length")
    expect(selected(page)).to_have_attribute("data-word", "BIG")


def test_by_keyboard(page):
    solve(page, COMEDY)
    page.locator("thead a").first.press("Enter")
    assert column(page, 1)[0] == "YES MAN"
    for key in ["Tab"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    expect(selected(page)).to_have_attribute("data-word", "YES MAN")


def test_by_touch(open_page):
    page = open_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    solve(page, COMEDY)
    word(page, "YES MAN").tap()
    expect(selected(page)).to_be_in_viewport()
    page.touchscreen.tap(*cell_centre(page, 7, 17))
    expect(selected(page)).to_have_attribute("data-word", "ANNIE HALL")


def test_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    solve(page, COMEDY)
    page.locator("thead").get_by_role("link", name="Length").click()
    word(page, "RUR").click()
    expect(selected(page)).to_have_count(2)
    assert column(page, 5)[:3] == ["3"] * 3
    assert download(page) == COMEDY_REPORT


@pytest.mark.parametrize("is_plain_http", [False, True])
def test_copy(open_page, is_plain_http):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    solve(page, COMEDY)
    page.evaluate("window.clipboard = navigator.clipboard")
    if is_plain_http:
        page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    menu(page, "Copy")
    expect(page.locator("#busy")).to_have_text("Copied")
    assert page.evaluate("window.clipboard.readText()") == COMEDY_REPORT.decode()


@pytest.mark.parametrize(("width", "scheme"), [(1440, "light"), (1440, "dark"), (360, "light"), (360, "dark")])
def test_every_page_is_accessible_and_fits(open_page, width, scheme):
    page = open_page(viewport={"width": width, "height": 800}, color_scheme=scheme)

    def check():
        page.evaluate("document.querySelectorAll('.fold').forEach((fold) => fold.open = true)")
        assert Axe().run(page).generate_snapshot() == ""
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    solve(page, "2 3\nCAT\nDO")
    check()
    page.goto("/")
    page.get_by_label("Hide the answers").check()
    solve(page, sized(random_rows(120, 120, letters="ABC")) + "ABCABC\nABCABZ")
    address = page.url
    for path in ("?word=ABCABC", "?answers=1&word=ABCABZ", "?answers=1&word=ABCABC", "/edit", "-gone"):
        page.goto(address + path)
        check()


def test_a_near_miss_and_the_menu_are_accessible(open_page):
    page = open_page(viewport={"width": 360, "height": 560})
    solve(page, "2 5\nTIGOR\nOWLSQ\ntiger\nowls")
    page.locator(".near").click()
    settle(page)
    assert Axe().run(page).generate_snapshot() == ""
    page.get_by_text("More", exact=True).click()
    assert Axe().run(page).generate_snapshot() == ""
