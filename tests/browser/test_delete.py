from playwright.sync_api import expect

from tests.browser.steps import solve
from tests.helpers import COMEDY


def test_recent_puzzles_belong_to_one_browser_and_go_when_deleted(open_page):
    page = open_page()
    solve(page, COMEDY)
    page.goto("/")
    expect(open_page().locator("#recent")).to_be_hidden()
    page.locator("#recent").get_by_role("link", name="Comedy movies").click()
    page.get_by_text("More", exact=True).click()
    page.get_by_text("Delete", exact=True).click()
    page.get_by_role("button", name="Delete this puzzle").click()
    expect(page.get_by_text("The puzzle was deleted")).to_be_visible()
    expect(page.locator("#recent")).to_be_hidden()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Nothing here")
