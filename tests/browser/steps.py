"""What a user does on the pages."""

import mimetypes
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.tabs import PATIENCE

# Playwright's own waits poll, at ever longer intervals.
SETTLED = f"""() => new Promise((resolve, reject) => {{
    if (!document.querySelector("main[aria-busy]")) resolve();
    document.addEventListener("updated", () => resolve(), {{once: true}});
    setTimeout(reject, {PATIENCE}, new Error("The page is still busy."));
}})"""
# The grid's rows of letters are all alike, and slow to check, so the first stands for the rest.
RUN_AXE = """async (rules) => {
    const options = {resultTypes: ["violations"], selectors: false, ...(rules && {runOnly: rules})};
    const {violations} = await axe.run({exclude: ["#viewport .letters > g ~ g"]}, options);
    return violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`));
}"""


def as_file(given, name="puzzle.txt"):
    """Return a path's content or a text, in the form in which Playwright takes a file."""
    name, content = (name, given.encode()) if isinstance(given, str) else (given.name, given.read_bytes())
    return {"name": name, "mimeType": mimetypes.guess_type(name)[0] or "text/plain", "buffer": content}


def upload(request, puzzle, words=None, **options):
    """Send paths or texts as the upload page would, and return the puzzle's address."""
    files = {"puzzle": as_file(puzzle)} | ({"words": as_file(words, "words.txt")} if words else {})
    response = request.post("/puzzles", multipart=files | options, max_redirects=0, timeout=PATIENCE)
    assert response.status == 303, response.text()
    return response.headers["location"]


def show(page, puzzle, words=None, **options):
    """Go straight to the result for a puzzle."""
    page.goto(upload(page.request, puzzle, words, **options))


def solve(page, puzzle, words=None):
    """On the upload page, choose paths or texts as files, and wait for the answer."""
    page.set_input_files("#puzzle", as_file(puzzle))
    if words:
        page.get_by_text("Separate word list").click()
        page.set_input_files("#words", as_file(words, "words.txt"))
    page.get_by_role("button", name="Solve", exact=True).click()
    page.locator("#viewport, main .error:visible").first.wait_for()
    page.wait_for_load_state()


def violations(page, rules=None):
    """Return the faults of accessibility that axe finds, by these rules or by all."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(RUN_AXE, rules)


def download(page, selector="#download"):
    with page.expect_download() as started:
        page.click(selector)
    return Path(started.value.path()).read_bytes()


def settle(page):
    """Wait until the page shows the server's answer to everything that was done on it."""
    page.evaluate(SETTLED)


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


def centres(page, *cells):
    return [cell_centre(page, *cell) for cell in cells]


def drag(page, first, *others):
    page.mouse.move(*first)
    page.mouse.down()
    for point in others:
        page.mouse.move(*point, steps=4)
    page.mouse.up()


def struck(page):
    """Return the words that a game's list shows as found."""
    return page.locator("#hints .done")
