from playwright.sync_api import expect


def test_the_page_says_that_it_waits_or_works_and_for_how_long(page):
    line = {"ahead": 3}
    page.route("**/puzzles", lambda route: None)  # never answered
    page.route("**/line/*", lambda route: route.fulfill(json=line))
    page.get_by_role("button", name="One file").click()
    expect(page.locator("#busy")).to_contain_text("Waiting in line, with 3 ahead")
    line["ahead"] = 0
    expect(page.locator("#busy")).to_contain_text("Reading and solving")
    expect(page.locator("#busy span")).to_contain_text(" s")
