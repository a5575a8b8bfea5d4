import math

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    cell_centre,
    column,
    download,
    menu,
    selected,
    settle,
    show,
    solve,
    upload,
    word,
)
from tests.helpers import COMEDY, COMEDY_REPORT, STEPS

STAR = "5 5\nTxTxT\nxAAAx\nTACAT\nxAAAx\nTxTxT\nCAT"
ENDS = """line => [0, line.getTotalLength()].map((at) => {
    const point = line.getPointAtLength(at).matrixTransform(line.getScreenCTM());
    return [point.x, point.y];
})"""
# A message shows for only a moment, which a busy machine could miss.
LOG_MESSAGES = """() => {
    const box = document.querySelector("#busy");
    new MutationObserver(() => console.log(box.textContent)).observe(box, {childList: true});
}"""


def test_highlights_end_on_the_right_cells_in_all_directions(page):
    show(page, STAR)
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
    show(page, COMEDY)
    page.evaluate("window.stayed = true")
    word(page, "RUR").click()
    expect(selected(page)).to_have_count(2)
    expect(page.locator("#grid [data-word=BIG]")).to_have_css("opacity", "0.16")
    page.locator("#results tr[data-word=RUR] td:last-child").last.click()
    expect(selected(page)).to_have_attribute("data-direction", "W")
    settle(page)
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
    show(page, COMEDY)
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
    show(page, COMEDY)
    page.locator("thead a").first.press("Enter")
    assert column(page, 1)[0] == "YES MAN"
    for key in ["Tab"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    expect(selected(page)).to_have_attribute("data-word", "YES MAN")


def test_by_touch(open_page):
    page = open_page(360, 740, touch=True)
    show(page, COMEDY)
    word(page, "YES MAN").tap()
    settle(page)
    expect(selected(page)).to_be_in_viewport()
    page.touchscreen.tap(*cell_centre(page, 7, 17))
    expect(selected(page)).to_have_attribute("data-word", "ANNIE HALL")


def test_without_javascript(open_page):
    page = open_page(scripts=False)
    page.goto("/")
    solve(page, COMEDY)
    page.locator("thead").get_by_role("link", name="Length").click()
    word(page, "RUR").click()
    expect(selected(page)).to_have_count(2)
    assert column(page, 5)[:3] == ["3"] * 3
    assert download(page) == COMEDY_REPORT


# These two are Safari's rules.
COPY_ONLY_IN_A_CLICK = """() => {
    const run = document.execCommand.bind(document);
    document.execCommand = (command) => window.event?.type === "click" && run(command);
}"""
LIMIT_ADDRESSES = """() => {
    window.changes = 0;
    for (const how of ["pushState", "replaceState"]) {
        const write = history[how].bind(history);
        history[how] = (...args) => {
            if (++window.changes > 100) throw new DOMException("Too many", "SecurityError");
            write(...args);
        };
    }
}"""
CHANGE_ADDRESS = """async (times) => {
    const {replaceAddress} = await import("/static/result/address.js");
    for (let n = 1; n <= times; n++) replaceAddress(`${location.pathname}?q=${n}`);
}"""


def test_a_burst_of_states_stays_within_safaris_limit_and_ends_on_the_last(page):
    show(page, COMEDY)
    page.evaluate(LIMIT_ADDRESSES)
    page.evaluate(CHANGE_ADDRESS, 300)
    page.wait_for_url("**?q=300")
    assert page.evaluate("changes") < 40


def test_a_step_through_the_history_before_the_scripts_have_run_is_followed(page):
    first, second = (upload(page.request, f"1 3\n{word}\n{word}") for word in ("CAT", "OWL"))

    def step_first(route):
        page.evaluate("(path) => history.replaceState(null, '', path)", second)
        route.continue_()

    page.route("**/main.js", step_first, times=1)
    page.goto(first, wait_until="commit")
    expect(page.locator("#results")).to_contain_text("OWL")


def test_a_change_gets_its_address_although_the_browser_refuses_it(page):
    show(page, COMEDY)
    before = page.url
    page.evaluate(LIMIT_ADDRESSES)
    page.evaluate("changes = 100")
    with page.expect_event("load"):
        page.locator("#not-found button").first.click()
    assert page.url != before and page.locator("#not-found").is_hidden()


@pytest.mark.parametrize("is_plain_http", [False, True])
def test_copy(page, is_plain_http):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    show(page, COMEDY)
    page.evaluate("window.clipboard = navigator.clipboard; clipboard.writeText('something else')")
    page.evaluate(LOG_MESSAGES)
    if is_plain_http:
        page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
        page.evaluate(COPY_ONLY_IN_A_CLICK)
    with page.expect_console_message(lambda message: message.text == "Copied"):
        menu(page, "Copy or download")
        page.click("#copy")
    assert page.evaluate("window.clipboard.readText()") == COMEDY_REPORT.decode()
