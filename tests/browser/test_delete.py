import io
import json
import re
from contextlib import suppress
from urllib.request import urlopen

import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from solver import Options, read_puzzle
from tests.browser.steps import settle, show, violations
from tests.browser.tabs import BLANK, FLAGS, Tabs
from tests.get_browser import installed_browser
from tests.helpers import COMEDY
from webapp.storage.record import Record
from webapp.storage.store import Store, new_key

PETS = "2 3\nCAT\nDIG\ncat\ndog"
LOG_BODY_CLASS = """new MutationObserver(() => console.log(`class=${document.body.className}`))
    .observe(document.body, {attributes: true})"""


def open_delete(page):
    summary = page.get_by_text("Delete", exact=True)
    if not summary.is_visible():
        page.get_by_text("More", exact=True).click()
    summary.click()


def confirm(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Delete this puzzle").click()


def with_two_corrections(page):
    """Return the addresses of an upload and of two corrections to it."""
    show(page, PETS)
    addresses = [page.url]
    for letter in "UO":
        if not page.is_visible("#correct-form"):
            page.get_by_text("Correct a letter").click()
        for name, value in {"row": "2", "col": "2", "letter": letter}.items():
            page.fill(f"#correct-form [name={name}]", value)
        with page.expect_navigation():
            page.get_by_role("button", name="Solve again").click()
        settle(page)
        addresses.append(page.url)
    return addresses


def test_recent_puzzles_belong_to_one_browser_and_go_when_deleted(open_page):
    page = open_page()
    show(page, COMEDY)
    page.goto("/")
    phone = open_page(touch=True)
    phone.goto("/")
    expect(phone.locator("#recent[hidden]")).to_be_attached()
    page.locator("#recent").get_by_role("link", name="Comedy movies").click()
    open_delete(page)
    confirm(page)
    expect(page.get_by_text("The puzzle was deleted.")).to_be_visible()
    expect(page.locator("#recent")).to_be_hidden()


def test_earlier_versions_go_by_default(page):
    addresses = with_two_corrections(page)
    open_delete(page)
    expect(page.get_by_label("Also delete the 2 earlier versions")).to_be_checked()
    confirm(page)
    expect(page.get_by_text("The puzzle was deleted, with 2 earlier versions.")).to_be_visible()
    expect(page.locator("#recent")).to_be_hidden()
    assert [page.request.get(address).status for address in addresses] == [404] * 3


def test_kept_versions_stay_in_recent_and_in_the_history(page):
    addresses = with_two_corrections(page)
    open_delete(page)
    page.get_by_label("Also delete").uncheck()
    confirm(page)
    expect(page.locator("#recent a")).to_have_count(2)
    assert page.locator("#recent a").evaluate_all("links => links.map(link => link.href)") == addresses[1::-1]
    page.go_back()
    expect(page.locator("h1")).to_have_text("Nothing here")
    page.evaluate("history.back()")
    expect(page.locator("#grid")).to_contain_text("U")


def test_a_delete_that_fails_leaves_recent_alone(page):
    show(page, PETS)
    page.route("**/delete", lambda route: route.fulfill(status=507, body="The disk is full."))
    open_delete(page)
    confirm(page)
    page.goto("/")
    expect(page.locator("#recent a")).to_have_count(1)


def test_versions_can_be_told_apart(page):
    page.goto(with_two_corrections(page)[0])
    show(page, PETS, first="on", hints="on")
    page.goto("/")
    expect(page.locator("#recent a:visible")).to_have_count(2)
    page.get_by_text("2 earlier versions").click()
    lines = page.locator("#recent small").all_inner_texts()
    assert lines.pop(2) == "0 of 2 words found"
    facts = ["answers hidden · first only", "2 of 2 words found", "1 of 2 words found", "1 of 2 words found"]
    assert lines[1::2] == [f"2 × 3 · {fact}" for fact in facts]
    assert all(re.search(r"\d{4}.*\d:\d\d", time) for time in lines[::2])
    assert violations(page) == []


def test_recent_holds_hundreds_and_reads_entries_of_earlier_releases(page):
    old = [{"path": f"/puzzles/old{n}", "title": f"<b>{n}", "size": "3 × 3"} for n in range(300)]
    page.goto(BLANK)
    page.evaluate("text => localStorage.setItem('wordsearch.recent', text)", json.dumps(old))
    show(page, PETS)
    page.goto("/")
    expect(page.locator("#recent a")).to_have_count(5)
    page.get_by_role("button", name="Show all 301").click()
    assert page.locator("#recent li").last.inner_text() == "<b>299\n3 × 3"


@pytest.fixture(scope="module")
def caching_tabs(browser, server):
    """Playwright and the headless shell each turn the back/forward cache off unless they are told otherwise."""
    launched = browser.browser_type.launch(
        executable_path=installed_browser(),
        args=[*FLAGS, "--enable-bfcache"],
        ignore_default_args=["--disable-back-forward-cache"],
    )
    yield Tabs(launched, server.url)
    launched.close()


@pytest.fixture
def open_caching(caching_tabs):
    yield caching_tabs.lend
    caching_tabs.take_back()  # faults are let pass: Chromium's own viewer for pictures breaks the policy


@pytest.fixture
def address(server, data_folder):
    """The address of a puzzle with a photo."""
    Image.new("RGB", (60, 60)).save(photo := io.BytesIO(), "JPEG")
    record = Record(read_puzzle(PETS), Options(), picture_key=new_key(), pages=1)
    return f"{server.url}/puzzles/{Store(data_folder).add([record], {1: photo.getvalue()})}"


def go_back(page, steps):
    """Playwright's own go_back waits for a load, which a restored page never has."""
    with suppress(Error):  # the page may be gone before the script has answered
        page.evaluate(f"history.go({-steps})")


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("part", ["", "/edit", "/picture/1"])
def test_back_does_not_show_what_was_deleted(open_caching, address, part, scripts):
    page = open_caching(scripts=scripts)
    assert page.goto(address + part).ok
    page.goto(f"{address}?sort=word")
    open_delete(page)
    confirm(page)
    go_back(page, 2)
    expect(page.locator("h1")).to_have_text("Nothing here")


@pytest.mark.parametrize("part", ["", "/edit"])
def test_back_does_not_show_what_someone_else_deleted(open_caching, server, address, part):
    page = open_caching()
    page.goto(address + part)
    page.goto(server.url)
    urlopen(f"{address}/delete", b"").close()
    go_back(page, 1)
    expect(page.locator("h1")).to_have_text("Nothing here")


def test_back_restores_a_puzzle_that_is_still_stored(open_caching, server, address):
    page = open_caching()
    page.goto(address)
    page.evaluate(LOG_BODY_CLASS)  # only a restored page still has this
    page.goto(server.url)
    with page.expect_console_message(lambda message: message.text == "class="):
        go_back(page, 1)
