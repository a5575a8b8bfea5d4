from axe_playwright_python.sync_playwright import Axe
from PIL import ImageDraw
from playwright.sync_api import expect

from solver import read_puzzle, solve
from tests.browser import steps
from tests.drawing import ROWS, WORDS, draw_sheet, pdf, photographed, picture
from tests.helpers import random_rows, sized, solved, text_of


def test_from_picture_to_correction_to_download(page, tmp_path):
    row, col = next(hit for hit in solve(read_puzzle(sized(ROWS), "BADGER")).hits).cell(2)
    image, left, top = picture(scale=2), 122 + 60 * col, 206 + 60 * row
    ImageDraw.Draw(image).rectangle([left, top, left + 56, top + 56], fill="white")
    photographed(image, tilt=3).save(tmp_path / "photo.jpg")
    steps.solve(page, tmp_path / "photo.jpg")
    expect(page.locator("#not-found")).to_contain_text("BADGER")
    assert Axe().run(page).generate_snapshot() == ""

    page.locator(f"#photo [data-doubt='{row},{col}']").click()
    page.keyboard.type("d\n")
    expect(page.locator("#not-found")).to_have_text("WALRUS")
    expect(page.locator(f"[data-doubt='{row},{col}']")).to_have_count(0)
    assert steps.download(page).decode() == text_of(solved(sized(ROWS) + "\n".join(WORDS)))


def test_turning_to_another_page_of_a_pdf(page, tmp_path):
    (tmp_path / "sheets.pdf").write_bytes(pdf(draw_sheet, lambda canvas: draw_sheet(canvas, random_rows(8, 9))))
    steps.solve(page, tmp_path / "sheets.pdf")
    page.get_by_label("Next puzzle").click()
    expect(page.locator(".summary")).to_contain_text("8 × 9")
    assert page.get_attribute("#photo image", "href").endswith("/picture/2")
