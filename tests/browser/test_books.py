from functools import partial

from playwright.sync_api import expect

from solver import Options, read_puzzles
from tests.browser.steps import settle, show, upload, violations
from tests.drawing import draw_sheet, pdf
from tests.helpers import BOOK, book_text, hide
from webapp.storage.claims import Claims
from webapp.storage.record import Record
from webapp.storage.store import ReadingProgress, Store


def test_from_a_booklet_to_a_correction_in_its_third_puzzle(page, tmp_path):
    lists = [*BOOK.values(), ("APPLE", "PLUM", "CHERRY"), ("VIOLIN", "DRUM", "FLUTE")]
    grids = [hide(words, 9, 10, seed) for seed, words in enumerate(lists)]
    lists[2] = ("COMET", "MOON", "ORBIX")
    sheets = (partial(draw_sheet, rows=rows, words=words) for rows, words in zip(grids, lists, strict=True))
    (tmp_path / "booklet.pdf").write_bytes(pdf(*sheets))
    show(page, tmp_path / "booklet.pdf")
    page.get_by_role("link", name="Puzzle 1 of 5").click()
    faulty = page.locator(".faulty", has_text="not found")
    expect(faulty).to_contain_text("not found: ORBIX")
    assert violations(page) == []
    faulty.get_by_role("link").click()
    page.locator("#check").get_by_role("link", name="ORBIX", exact=True).click()
    page.get_by_role("button", name="Change the cell to X").click()
    page.get_by_label("Next puzzle").click()
    expect(page.locator("#turner")).to_contain_text("Puzzle 4 of 5")
    page.get_by_label("Previous puzzle").click()
    expect(page.locator(".summary")).to_contain_text("3 of 3 words found")
    page.goto("/")
    expect(page.locator("#recent > ul > li > a")).to_have_text(["booklet"])


def correct_first_cell(page):
    page.get_by_text("Correct a letter").click()
    for name, value in {"row": "1", "col": "1", "letter": "é"}.items():
        page.fill(f"#correct-form [name={name}]", value)
    with page.expect_navigation():
        page.get_by_role("button", name="Solve again").click()
    settle(page)


def corrected_titles(page):
    """Return the titles of the puzzles that are corrected in the version which the page shows."""
    version = page.url.split("?")[0].split("~")[0]
    exports = [page.request.get(f"{version}{end}/export/json").json() for end in ("", "~2", "~3")]
    return [export["title"] for export in exports if "was corrected" in str(export["notes"])]


def test_back_to_the_overview_loses_no_correction(page):
    page.goto(upload(page.request, book_text()) + "/overview")
    page.get_by_role("link", name="Farm").click()
    correct_first_cell(page)
    page.evaluate("history.go(-2)")
    expect(page.locator("#history")).to_contain_text("keeps your later corrections to puzzle 2.")
    page.get_by_role("link", name="Sky").click()
    correct_first_cell(page)
    expect(page.locator("#history")).to_be_empty()
    assert corrected_titles(page) == ["Farm", "Sky"]


def test_a_book_is_mended_and_back_undoes_it(page):
    page.goto(upload(page.request, "1 7\nQZJXOWL\nowl\n2 4\nSHIT\nOWLS\nowls") + "/overview")
    page.get_by_role("button", name="Mend all").click()
    expect(page.locator("#outcome")).to_contain_text("1 puzzle mended")
    page.get_by_text("Options for the whole book").click()
    assert violations(page) == []
    page.go_back()
    expect(page.locator(".faulty")).to_contain_text("1 rude word")
    expect(page.locator("#history")).to_contain_text("A change here undoes your change to the whole book.")


def test_two_tabs_lose_no_correction(page):
    address = upload(page.request, book_text())
    page.goto(f"{address}~2")
    with page.expect_popup() as opened:
        page.evaluate("address => void open(address)", f"{address}~3")
    with opened.value as other:
        other.wait_for_load_state()
        correct_first_cell(page)
        other.evaluate("dispatchEvent(new Event('focus'))")  # a browser without a screen gives every tab the focus
        expect(other.locator("#history")).to_contain_text("This is an older version.")
        correct_first_cell(other)
        assert corrected_titles(other) == ["Farm", "Sky"]


def test_a_print_page_and_an_overview_follow_a_correction_in_another_tab(page):
    book = upload(page.request, "2 4\nOWLZ\nQZJX\nowls\n2 4\nQZJX\nGOAZ\ngoat")

    def correct_elsewhere(end, row, letter):
        page.request.post(f"{book}{end}/cell", form={"row": row, "col": 4, "letter": letter})
        page.evaluate("dispatchEvent(new Event('focus'))")

    page.goto(f"{book}/overview")
    expect(page.locator("#totals")).to_contain_text("in 2 grids")
    correct_elsewhere("~2", 2, "t")
    expect(page.locator("#totals")).to_contain_text("in 1 grid.")
    page.get_by_role("link", name="Print or save").click()
    expect(page.locator("#sheet-warning")).to_contain_text("owls")
    assert violations(page) == []
    page.get_by_label("Key only").check()
    correct_elsewhere("", 1, "s")
    expect(page.locator("#history")).to_contain_text("your later corrections to puzzles 1 and 2")
    expect(page.locator("#sheet-warning")).to_have_count(0)
    expect(page.get_by_label("Key only")).to_be_checked()


def start_book(store):
    """Store a book's first puzzle, as its reader would. Return its key, its family and the other puzzles."""
    first, *rest = (Record(puzzle, Options()) for puzzle in read_puzzles(book_text()))
    key = store.add([first])
    family = store.version(key, None).family
    store.extend(family, [], {}, ReadingProgress(1, 3))
    return key, family, rest


def test_the_page_follows_the_reading_of_a_book(page, data_folder):
    """The test takes the reader's part, so that the page is sure to be drawn before the book is finished."""
    store = Store(data_folder)
    key, family, rest = start_book(store)
    with Claims(data_folder).held(family):
        page.goto(f"/puzzles/{key}")
        expect(page.locator("#turner")).to_contain_text("1 of 3 pages read")
        page.context.set_offline(True)
        expect(page.locator("#turner")).to_contain_text("The server does not answer")
        store.extend(family, rest, {}, None)
        page.context.set_offline(False)
    expect(page.get_by_role("link", name="Puzzle 1 of 3", exact=True)).to_be_visible()
    page.get_by_label("Next puzzle").click()
    expect(page.locator("#grid [data-word=TRACTOR]")).to_be_visible()


def test_the_page_of_a_damaged_puzzle_leads_to_the_others(page):
    rows = book_text().split("\n")
    rows[3] = rows[3][2:]
    page.goto(upload(page.request, "\n".join(rows)))
    page.get_by_label("Previous puzzle").click()
    expect(page.locator("h1")).to_have_text("Puzzle 1 could not be read")
    heading, notice = (page.locator(part).bounding_box() for part in ("h1", "[role=alert]"))
    assert heading["width"] > heading["height"] and notice["y"] > heading["y"] + heading["height"]
    page.get_by_label("Next puzzle").click()
    expect(page.locator("h1")).to_have_text("Farm")
