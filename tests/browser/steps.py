"""What a user does on the pages."""

from pathlib import Path


def solve(page, puzzle, words=None):
    """Upload a path or a text as a file, and wait for the answer."""
    if words:
        page.get_by_text("Separate word list").click()
    for field, given in (("#puzzle", puzzle), ("#words", words)):
        if isinstance(given, str):
            page.set_input_files(
                field, {"name": f"{field[1:]}.txt", "mimeType": "text/plain", "buffer": given.encode()}
            )
        elif given:
            page.set_input_files(field, given)
    page.get_by_role("button", name="Solve", exact=True).click()
    page.locator("#viewport, main .error:visible").first.wait_for(timeout=60_000)
    page.wait_for_load_state()


def download(page, selector="#download"):
    with page.expect_download() as started:
        page.click(selector)
    return Path(started.value.path()).read_bytes()


def settle(page):
    page.wait_for_selector("main:not([aria-busy])")


def column(page, number):
    settle(page)
    return [text.strip() for text in page.locator(f"#results tbody td:nth-child({number})").all_text_contents()]


def cell_centre(page, row, col):
    """Return where a letter is drawn on the screen."""
    box = page.locator("#grid .letters > g").nth(row).locator("text").nth(col).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def word(page, text):
    return page.locator("#results").get_by_role("link", name=text, exact=True).first


def selected(page):
    return page.locator("#grid [data-hit][data-selected]")


def menu(page, name):
    """Choose from the More menu."""
    page.get_by_text("More", exact=True).click()
    page.locator("#heading .menu li").get_by_text(name).first.click()
