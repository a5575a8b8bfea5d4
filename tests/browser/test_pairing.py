"""A phone and a computer, with a real server between them."""

from urllib.error import URLError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.steps import download, solve, violations
from tests.helpers import COMEDY, COMEDY_REPORT
from tests.server import WIFI_COMMAND, needs_second_address, serving


@needs_second_address
def test_a_phone_is_paired_once_and_solves_after_a_restart(open_page, tmp_path):
    computer, phone = open_page(), open_page(390, 750, touch=True)
    with serving(tmp_path, command=WIFI_COMMAND) as server:
        computer.goto(server.url)
        computer.fill("#puzzle_text", "half typed")
        computer.get_by_role("button", name="Use my phone").click()
        code = computer.locator("#phone code").text_content()
        assert (computer.input_value("#puzzle_text"), violations(computer)) == ("half typed", [])
        phone.goto(code)
        bookmark = phone.url
        assert "key" not in bookmark and phone.locator("#phone").count() == 0

    with serving(tmp_path, "--port", str(urlsplit(code).port), command=WIFI_COMMAND):
        phone.goto(bookmark)
        solve(phone, COMEDY)
        assert download(phone) == COMEDY_REPORT

        computer.get_by_role("button", name="Forget phones").click()
        expect(computer.locator("#phone code")).to_have_count(0)
        with pytest.raises(URLError, match="refused"):
            urlopen(code)
        computer.get_by_role("button", name="Use my phone").click()
        expect(computer.locator("#phone code")).not_to_have_text(code)
        computer.locator("#phone code").wait_for()
        phone.reload()
        expect(phone.locator("h1")).to_have_text("Scan the QR code")
