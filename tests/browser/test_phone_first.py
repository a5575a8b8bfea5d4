"""On a phone, the main job comes first and the rest is put away."""

import pytest
from playwright.sync_api import expect

from solver.model import Piece
from tests.browser.steps import download, menu, show, solve, violations
from tests.helpers import COMEDY, COMEDY_REPORT
from tests.photos import pictured, stored

PHOTO = {"name": "a photo with a rather long name.jpg", "mimeType": "image/jpeg", "buffer": b"photo"}
MISPRINT = "3 5\nTIGOR\nHELLO\nOWLSQ\ntiger\nowls\nhello"
WATCH_UPLOAD = """() => {
    const send = window.fetch;
    window.fetch = (address, settings) => {
        sessionStorage.isCopy = settings.body.get("puzzle") !== document.querySelector("#puzzle").files[0];
        return send(address, settings);
    };
}"""


@pytest.fixture
def phone(open_page):
    return open_page(360, 640, touch=True)


@pytest.mark.parametrize(("width", "height"), [(360, 640), (390, 664), (740, 360)])
def test_the_camera_comes_first_and_solve_is_on_the_first_screen(open_page, width, height):
    page = open_page(width, height, touch=True)
    page.route("**/warm", lambda route: route.fulfill(status=204))
    page.goto("/")
    first = page.locator("main :is(a, button, input, textarea, summary):visible").first
    solve_button = page.get_by_role("button", name="Solve", exact=True)
    expect(first).to_have_text("Take a photo")
    expect(solve_button).to_be_in_viewport(ratio=1)
    with page.expect_file_chooser() as opened:
        first.tap()
    opened.value.set_files(PHOTO)
    expect(page.get_by_role("button", name="Remove")).to_be_in_viewport(ratio=1)
    expect(solve_button).to_be_in_viewport(ratio=1)
    page.get_by_text("Options").tap()
    expect(solve_button).to_be_in_viewport(ratio=1)
    assert violations(page) == []


def test_a_copy_of_the_file_is_sent_because_safari_may_send_the_chosen_one_empty(form):
    form.evaluate(WATCH_UPLOAD)
    solve(form, COMEDY)
    assert form.evaluate("sessionStorage.isCopy") == "true"
    assert download(form) == COMEDY_REPORT


def test_the_other_formats_are_one_entry(phone):
    show(phone, COMEDY)
    phone.get_by_text("More", exact=True).tap()
    expect(phone.locator("#heading .menu a[download]:visible")).to_have_count(0)
    expect(phone.locator("#heading .menu > div")).to_be_in_viewport(ratio=1)
    phone.get_by_text("Copy or download").tap()
    assert violations(phone) == []
    assert b"Word,Row,Column" in download(phone, "text=Download CSV")


def test_the_page_does_not_speak_of_hits(phone):
    show(phone, COMEDY)
    menu(phone, "Copy or download")
    expect(phone.locator(".summary")).to_contain_text("9 of 10 words found · in 10 places")
    assert {"hit", "hits", "findings"}.isdisjoint(phone.locator("main").text_content().replace(",", "").split())


def test_the_summary_has_the_screens_whole_width(phone, data_folder):
    phone.goto(stored(data_folder, pictured(MISPRINT, grid=("right",))))
    assert phone.locator(".summary").bounding_box()["width"] == phone.locator("#heading").bounding_box()["width"]


def test_the_not_found_card_shows_only_while_it_has_a_word(phone):
    show(phone, MISPRINT)
    phone.get_by_label("Remove tiger").tap()
    expect(phone.locator("#missing")).to_be_hidden()
    expect(phone.locator("#not-found")).to_be_attached()
    phone.get_by_role("searchbox").fill("zebra")
    phone.locator("#offer button").tap()
    expect(phone.locator("#not-found").get_by_role("link", name="zebra")).to_be_visible()


def test_a_list_that_may_be_unread_is_admitted_without_the_card(phone, data_folder):
    phone.goto(stored(data_folder, pictured("2 4\nOWLS\nQQQQ\nowls", list=True)))
    expect(phone.locator("#missing")).to_be_hidden()
    expect(phone.locator(".summary")).to_contain_text("the list may be incomplete")


@pytest.mark.parametrize("hints", [False, True])
def test_a_photos_words_are_on_the_first_screen_below_its_warnings(open_page, data_folder, hints):
    puzzle = pictured(COMEDY.read_text(), cells=((0, 0),), list=True)
    page = open_page(390, 750, touch=True)
    page.goto(stored(data_folder, *[puzzle.read_with(left_out=(Piece("A subtitle", True),))] * 2, hints=hints))
    expect(page.locator("#results tbody tr, #hints li").first).to_be_in_viewport(ratio=1)
    warnings = page.locator(".alert").all()
    assert len(warnings) == 2 and all(warning.bounding_box()["height"] < 35 for warning in warnings)
    page.get_by_role("link", name="some text was left out").tap()
    expect(page.locator("#left-out")).to_have_attribute("open", "")


@pytest.mark.parametrize(
    ("name", "content", "shown"),
    [
        ("a.txt", "ЁЖИК".encode(), []),
        ("a.txt", "ЁЖИК".encode("utf-16") + b"\n\0", []),
        ("a.txt", "ЁЖИК".encode("cp1251"), ["Encoding"]),
        ("a.docx", b"PK\x03\x04\0\xff", []),
        ("scan", b"%PDF-1.4\xff", ["PDF page"]),
    ],
)
def test_a_file_gets_only_the_fields_that_it_needs(form, name, content, shown):
    fields = form.locator("#file-options label:visible")
    form.set_input_files(
        "#puzzle", {"name": "first", "mimeType": "text/plain", "buffer": b"%PDF-" if not shown else b"A"}
    )
    expect(fields).to_have_count(0 if shown else 1)
    form.set_input_files("#puzzle", {"name": name, "mimeType": "text/plain", "buffer": content})
    expect(fields).to_have_text(shown)
