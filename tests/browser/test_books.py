from functools import partial

import pypdfium2
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from reportlab.lib.utils import ImageReader

from tests.browser.steps import solve
from tests.drawing import draw_sheet, pdf, picture
from tests.helpers import BOOK, hide


def test_from_a_booklet_to_a_correction_in_its_third_puzzle_to_the_keys(page, tmp_path):
    lists = [*BOOK.values(), ("APPLE", "PLUM", "CHERRY"), ("VIOLIN", "DRUM", "FLUTE")]
    grids = [hide(words, 9, 10, seed) for seed, words in enumerate(lists)]
    lists[2] = ("COMET", "MOON", "ORBIX")
    sheets = (partial(draw_sheet, rows=rows, words=words) for rows, words in zip(grids, lists, strict=True))
    (tmp_path / "booklet.pdf").write_bytes(pdf(*sheets))
    solve(page, tmp_path / "booklet.pdf")
    page.get_by_role("link", name="Puzzle 1 of 5").click()
    faulty = page.locator(".faulty", has_text="not found")
    expect(faulty).to_contain_text("not found: ORBIX")
    assert Axe().run(page).generate_snapshot() == ""
    faulty.get_by_role("link").click()
    page.get_by_role("link", name="ORBIX").click()
    page.get_by_role("button", name="Change the cell to X").click()
    page.get_by_label("Next puzzle").click()
    expect(page.locator("#turner")).to_contain_text("Puzzle 4 of 5")
    page.get_by_label("Previous puzzle").click()
    expect(page.locator(".summary")).to_contain_text("3 of 3 words found")

    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Print all keys").click()
    expect(page.locator(".key")).to_have_count(5)
    printed = [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf(format="Letter"))]
    for text, words in zip(printed, lists, strict=True):
        assert all(word in text for word in words) and "Not found" not in text
    page.goto("/")
    expect(page.locator("#recent > ul > li > a")).to_have_text(["booklet"])


def test_a_scanned_book_shows_its_first_puzzle_while_the_rest_is_read(page, tmp_path):
    def scan(seed, canvas):
        words = list(BOOK.values())[seed]
        canvas.drawImage(ImageReader(picture(draw_sheet, hide(words, 9, 10, seed), words)), 0, 0, 612, 792)

    (tmp_path / "scan.pdf").write_bytes(pdf(*(partial(scan, seed) for seed in range(3))))
    with page.expect_response(lambda answer: "/puzzles/" in answer.url, timeout=60_000) as first:
        solve(page, tmp_path / "scan.pdf")
    assert "of 3 pages read" in first.value.text()
    expect(page.get_by_role("link", name="Puzzle 1 of 3", exact=True)).to_be_visible(timeout=60_000)
    page.get_by_label("Next puzzle").click()
    expect(page.locator("#photo [data-word=TRACTOR]")).to_be_visible()
