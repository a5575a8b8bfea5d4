from PIL import ImageDraw
from playwright.sync_api import expect

from solver import read_puzzle, solve
from tests.browser import steps
from tests.drawing import ROWS, WORDS, photographed, picture
from tests.helpers import sized, solved, text_of


def test_from_picture_to_correction_to_download(page, tmp_path):
    row, col = next(hit for hit in solve(read_puzzle(sized(ROWS), "BADGER")).hits).cell(2)
    image, left, top = picture(scale=2), 122 + 60 * col, 206 + 60 * row
    ImageDraw.Draw(image).rectangle([left, top, left + 56, top + 56], fill="white")
    photographed(image, tilt=3).save(tmp_path / "photo.jpg")
    page.goto("/")
    with page.expect_request("**/warm"):
        steps.solve(page, tmp_path / "photo.jpg")
    expect(page.locator("#not-found")).to_contain_text("BADGER")
    assert steps.violations(page) == []

    page.locator(f"#photo [data-doubt='{row},{col}']").click()
    page.keyboard.type("d\n")
    expect(page.locator("#not-found")).to_have_text("WALRUS")
    expect(page.locator(f"[data-doubt='{row},{col}']")).to_have_count(0)
    assert steps.download(page).decode() == text_of(solved(sized(ROWS) + "\n".join(WORDS))).replace("movies", "words")
