"""Finding the words yourself: by touch, mouse and keyboard."""

from playwright.sync_api import expect

from tests.browser.steps import centres, drag, menu, settle, show, struck, violations
from tests.helpers import sized
from tests.photos import pictured, stored

ROWS = ["TIGERH", "HERONI", "BADGER"]
WILD = sized(ROWS) + "tiger\nheron\nbadger\nzebra"


def swipe(page, *points, rest=False):
    """Move a finger through points of the screen, perhaps after resting it on the first until the band shows."""
    devtools = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(points):
        kind = "touchMove" if index else "touchStart"
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        if rest:
            expect(page.locator("#tracing polyline")).to_be_attached()
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    devtools.detach()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_puzzle_is_played_to_its_end_by_touch(open_page):
    page = open_page(390, 844, touch=True)
    show(page, WILD, hints="on")
    for point in centres(page, (1, 4), (1, 0)):
        page.touchscreen.tap(*point)
    expect(page.locator("#status")).to_have_text("You found heron.")
    page.get_by_role("checkbox", name="Found badger").tap()
    expect(struck(page)).to_have_count(2)
    start, middle, (x, y), (_, below) = centres(page, (0, 0), (0, 2), (0, 4), (1, 4))
    swipe(page, start, middle, (x, y + 0.7 * (below - y)))  # ends in the wrong row
    expect(page.locator(".hidden-message")).to_have_text("HI")
    assert violations(page) == []
    page.emulate_media(color_scheme="dark")
    assert violations(page, ["color-contrast"]) == []


def test_a_puzzle_is_played_to_its_end_by_keyboard(page):
    show(page, WILD, hints="on")
    page.get_by_text("More", exact=True).focus()
    press(page, "Tab", "Enter", "ArrowRight")
    expect(page.locator("#spoken")).to_have_text("I, row 1, column 2. TI")
    expect(page.locator("#tracing rect")).to_be_visible()
    assert violations(page) == []
    press(page, "Escape", "ArrowLeft")
    expect(page.locator("#status")).to_contain_text("The answers are hidden.")
    press(page, "Enter", *["ArrowRight"] * 4, "Enter")
    press(page, "ArrowDown", "Space", *["ArrowLeft"] * 4, "Space")
    press(page, "ArrowDown", "Enter", *["ArrowRight"] * 5, "Enter")
    expect(page.locator(".hidden-message")).to_have_text("HI")


def test_moves_made_before_the_server_answers_all_count(page):
    show(page, WILD, hints="on")
    held = []
    page.route("**/move?*", lambda route: held.append(route), times=1)
    drag(page, *centres(page, (0, 0), (0, 4)))
    page.get_by_role("checkbox", name="Found zebra").click()
    page.get_by_role("button", name="badger").click()
    drag(page, *centres(page, (1, 0), (1, 4)))
    held[0].continue_()
    expect(struck(page)).to_have_text(["tiger", "heron", "zebra"])
    expect(page.locator("circle.hinted")).to_have_count(1)


def test_progress_survives_a_reload_the_answers_and_a_bare_link(page):
    show(page, WILD, hints="on")
    bare = page.url
    drag(page, *centres(page, (0, 0), (0, 4)))
    settle(page)
    page.reload()
    expect(struck(page)).to_have_text(["tiger"])
    menu(page, "Show all answers")
    menu(page, "Hide the answers")
    expect(struck(page)).to_have_text(["tiger"])
    page.goto(bare)
    expect(struck(page)).to_have_text(["tiger"])
    page.get_by_role("button", name="Start again").click()
    settle(page)
    page.goto(bare)
    settle(page)
    expect(struck(page)).to_have_count(0)


def test_each_puzzle_of_a_book_keeps_its_own_progress(page, data_folder):
    page.goto(stored(data_folder, pictured(WILD), pictured(WILD), hints=True))
    page.get_by_role("checkbox", name="Found tiger").click()
    settle(page)
    page.get_by_label("Next puzzle").click()
    page.get_by_text("Puzzle 2 of 2").wait_for()
    settle(page)
    expect(struck(page)).to_have_count(0)
    page.get_by_label("Previous puzzle").click()
    expect(struck(page)).to_have_text(["tiger"])


def test_a_doubtful_cell_on_a_photo_plays_and_a_double_click_corrects_it(page, data_folder):
    page.goto(stored(data_folder, pictured(WILD, cells=((0, 0), (0, 4))), hints=True))
    for doubt in page.locator("#photo [data-doubt]").all():
        doubt.click()
    expect(page.locator("#photo [data-hit]")).to_have_attribute("data-word", "tiger")
    page.locator("#photo [data-doubt]").first.dblclick()
    expect(page.locator("#cell")).to_be_focused()
    press(page, "Enter")
    expect(page.locator("#photo [data-doubt]")).to_have_count(1)
    expect(struck(page)).to_have_text(["tiger"])


def test_a_bent_word_is_dragged_along_its_path(page):
    show(page, "3 3\nLIO\nIXN\nXON\nlion", hints="on", bends="on")
    drag(page, *centres(page, (0, 0), (1, 0), (2, 1), (2, 2)))
    expect(page.locator("[data-hit]")).to_have_attribute("data-direction", "S-SE-E")


def test_the_arrow_keys_follow_a_grid_that_runs_leftwards(page):
    show(page, "2 4\nשלום\nאבגד\nשלום", hints="on")
    page.focus("#viewport")
    press(page, "Enter", *["ArrowLeft"] * 3, "Enter")
    expect(struck(page)).to_have_count(1)


def test_a_finger_scrolls_a_zoomed_grid_unless_it_rests_first(open_page):
    page = open_page(390, 844, touch=True)
    show(page, sized(["Q" * 30] * 15 + ["Q" * 13 + "OTTER" + "Q" * 12] + ["Q" * 30] * 14) + "otter", hints="on")
    page.get_by_label("Zoom in").tap()
    swipe(page, *centres(page, (15, 13), (15, 15), (15, 17)), rest=True)
    expect(struck(page)).to_have_count(1)
    before = page.locator("#viewport").evaluate("(viewport) => viewport.scrollLeft")
    page.evaluate("window.setTimeout = () => 0")  # however slow the machine is, this finger does not rest
    swipe(page, *centres(page, (12, 18), (12, 15), (12, 12)))
    expect(page.locator("#viewport")).not_to_have_js_property("scrollLeft", before)
    expect(page.locator("#status")).to_contain_text("You found otter.")


def test_the_window_on_a_huge_grid_follows_the_cursor(page):
    show(page, sized(["Q" * 17 + "OTTER".ljust(103, "Q"), "Q" * 120]) + "otter", hints="on")
    page.focus("#viewport")
    press(page, *["ArrowRight"] * 17, "Enter", *["ArrowRight"] * 4, "Enter")
    expect(page.locator("[data-hit]")).to_have_attribute("data-word", "otter")


def test_a_double_tap_on_a_listed_word_gives_only_its_first_letter(open_page):
    page = open_page(390, 750, touch=True)
    show(page, WILD, hints="on")
    for _ in range(2):
        page.get_by_role("button", name="heron").tap()
        settle(page)
    expect(page.locator("#grid .rings circle")).to_have_count(1)
    expect(page.locator("[data-hit]")).to_have_count(0)
