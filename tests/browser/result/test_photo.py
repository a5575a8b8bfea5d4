"""The answers on the user's own photo."""

import io
import math

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from solver import read_puzzle, solve
from tests.browser import steps
from tests.drawing import ROWS, WORDS, picture
from tests.helpers import sized

# Where a highlight's ends lie in the pixels of the picture that is drawn under it.
ENDS = """line => [0, line.getTotalLength()].map((at) => {
    const toPicture = document.querySelector("#photo image").getScreenCTM().inverse().multiply(line.getScreenCTM());
    const point = line.getPointAtLength(at).matrixTransform(toPicture);
    return [point.x, point.y];
})"""
SKEW = cv2.getPerspectiveTransform(
    np.float32([[0, 0], [1224, 0], [1224, 1584], [0, 1584]]),
    np.float32([[1500, 260], [1560, 1050], [60, 1250], [20, 40]]),  # in perspective, and on its side
)


def printed_at(row, col):
    return cv2.perspectiveTransform(np.float32([[[120 + 60 * (col + 0.5), 204 + 60 * (row + 0.5)]]]), SKEW)[0, 0]


@pytest.fixture(scope="module")
def address(uploader, tmp_path_factory):
    path = tmp_path_factory.mktemp("photo") / "photo.jpg"
    Image.fromarray(cv2.warpPerspective(np.asarray(picture(scale=2)), SKEW, (1600, 1300))).save(path)
    return steps.upload(uploader, path)


def test_each_highlights_ends_lie_on_the_right_printed_letters(page, address):
    page.goto(address)
    hits = solve(read_puzzle(sized(ROWS), "\n".join(WORDS))).hits
    expect(page.locator("#photo [data-hit]")).to_have_count(len(hits))
    for hit in hits:
        mark = page.locator(f"#photo [data-hit='{hit.row},{hit.col},{hit.direction.name}'][data-word='{hit.word}']")
        ends = mark.locator("polyline").evaluate(ENDS)
        for end, index in zip(ends, (0, hit.length - 1), strict=True):
            assert math.dist(end, printed_at(*hit.cell(index))) < 9  # of cells about 45 pixels wide
    centres = [tuple(map(int, pair.split(","))) for pair in page.get_attribute("#photo", "data-centres").split()]
    assert centres[0][0] < centres[11][0] and centres[0][1] < centres[-12][1]  # upright


def test_selecting_zooming_and_the_letters_on_a_phone(open_page, address):
    page = open_page(360, 560, touch=True)
    page.goto(address)
    expect(page.locator("#grid")).to_be_hidden()
    width = page.locator("#photo").bounding_box()["width"]
    page.get_by_label("Zoom in").tap()
    assert page.locator("#photo").bounding_box()["width"] > 1.2 * width
    steps.word(page, "KESTREL").tap()
    steps.settle(page)
    expect(page.locator("#photo [data-selected]")).to_be_in_viewport(ratio=1)
    assert steps.violations(page) == []
    page.get_by_role("link", name="Letters as read").tap()
    expect(page.locator("#grid [data-selected]")).to_be_in_viewport()
    expect(page.locator("#photo")).to_be_hidden()


def test_a_pinch_keeps_what_is_between_the_fingers(open_page, address):
    page = open_page(360, 560, touch=True)
    page.goto(address)
    box, touch = page.locator("#photo").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + 100, box["y"] + 60
    drawn = """(svg, at) => {
        const {x, y} = new DOMPoint(...at).matrixTransform(svg.getScreenCTM().inverse());
        return [x, y];
    }"""
    before = page.locator("#photo").evaluate(drawn, [x, y])
    for gap in range(20, 60, 4):
        fingers = [{"x": x - gap, "y": y}, {"x": x + gap, "y": y}]
        kind = "touchStart" if gap == 20 else "touchMove"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.locator("#photo").bounding_box()["width"] > 2 * box["width"]
    assert math.dist(before, page.locator("#photo").evaluate(drawn, [x, y])) < 30  # of cells 40 wide


@pytest.mark.parametrize(("width", "height"), [(360, 400), (740, 300)])
def test_a_words_close_up_is_whole_above_a_low_board(open_page, address, width, height):
    page = open_page(width, height)
    page.goto(address)
    steps.word(page, "OTTER").click()
    page.get_by_text("Change the word").click()
    expect(page.locator("#status .close-up")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Spelling")).to_be_in_viewport(ratio=1)


def test_moving_the_photo_does_not_leave_the_box_over_another_cell(page, address):
    page.goto(address)
    page.get_by_label("Zoom in").click()
    page.get_by_text("Correct a letter").click()
    page.locator("#viewport").click()
    box = page.locator("#cell").bounding_box()
    page.mouse.move(box["x"] + 2 * box["width"], box["y"])
    page.mouse.wheel(0, 100)
    expect(page.locator("#cell")).to_have_count(0)


def test_corrections_show_that_part_of_the_photo_and_keep_the_view(page, address):
    page.goto(address)
    steps.word(page, "OTTER").click()
    page.get_by_text("Change the word").click()
    expect(page.locator("#status .close-up")).to_be_visible()
    page.keyboard.press("Escape")
    steps.settle(page)
    row, col = (int(page.get_attribute("#photo [data-word=BADGER]", f"data-{name}")) for name in ("row", "col"))
    x, y = page.locator("#photo [data-word=BADGER] polyline").evaluate(
        "line => { const {x, y} = line.getPointAtLength(0).matrixTransform(line.getScreenCTM()); return [x, y]; }"
    )
    page.mouse.dblclick(x, y)
    expect(page.get_by_label(f"Letter at row {row + 1}, column {col + 1}")).to_have_attribute("placeholder", "B")
    expect(page.locator("#overlay .close-up")).to_be_visible()
    page.keyboard.type("x\n")
    page.get_by_role("link", name="the grid reads XADGER").click()
    expect(page.locator("#photo [data-near-miss] .odd")).to_be_visible()


def test_the_marked_picture_downloads(page, address):
    page.goto(address)
    steps.menu(page, "Copy or download")
    marked = Image.open(io.BytesIO(steps.download(page, "text=Download the picture")))
    left, top, width, _ = map(int, page.get_attribute("#photo", "viewBox").split())
    start = page.get_attribute("#photo [data-word=OTTER] polyline", "points").split()[0].split(",")
    x, y = ((float(value) - corner) * marked.width / width for value, corner in zip(start, (left, top), strict=True))
    assert np.asarray(marked.convert("HSV").crop((x - 20, y - 20, x + 20, y + 20)))[..., 1].mean() > 30  # coloured


def test_the_example_photo_with_hints(page):
    page.goto("/")
    page.get_by_label("Hide the answers").check()
    page.get_by_role("button", name="A photo", exact=True).click()
    page.get_by_role("button", name="HERON").click()
    expect(page.locator("#photo .rings .rim")).to_be_visible()
    expect(page.locator("[data-hit]")).to_have_count(0)
