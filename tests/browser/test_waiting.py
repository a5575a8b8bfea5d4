from playwright.sync_api import expect


def test_the_page_says_that_it_waits_or_works_and_for_how_long(form):
    line = {"ahead": 3}
    form.route("**/puzzles", lambda route: None)  # never answered
    form.route("**/line/*", lambda route: route.fulfill(json=line))
    form.get_by_role("button", name="One file").click()
    expect(form.locator("#busy")).to_contain_text("Waiting in line, with 3 ahead")
    line["ahead"] = 0
    expect(form.locator("#busy")).to_contain_text("Reading and solving")
    expect(form.locator("#busy span")).to_contain_text(" s")
