"""Takes the manual's pictures from the app as it is: ./run screenshots"""

import io
import sys
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps

from tests.browser.steps import centres, download, drag, menu, settle
from tests.helpers import ROOT
from tests.server import MAIN, chromium, serving

IMAGES = ROOT / "docs/images"
WIDE = {"width": 1100, "height": 720}
GROUND = "#dfe1e7"
# The page shows a code for a made-up network, and no phone is let in.
PAIRED = (
    "from webapp.serving.phones import Phones; Phones.is_paired = True; "
    "Phones.url_of = lambda _, path: f'http://192.168.1.20:8000{path}?key=an-example-of-a-secret'; "
)


def shot(page):
    settle(page)
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    page.mouse.move(0, 0)
    page.wait_for_load_state("networkidle")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def save(name, *pictures):
    """Save the pictures side by side, at the height of the first."""
    gap, height = 20 * (len(pictures) > 1), pictures[0].height
    scaled = [ImageOps.contain(picture, (10 * height, height), Image.Resampling.LANCZOS) for picture in pictures]
    whole = Image.new("RGB", (gap + sum(gap + picture.width for picture in scaled), height + 2 * gap), GROUND)
    left = gap
    for picture in scaled:
        whole.paste(picture, (left, gap))
        left += picture.width + gap
    whole.save(IMAGES / f"{name}.png", optimize=True)


def example(page, label):
    page.goto("/")
    page.get_by_role("button", name=label, exact=True).click()
    page.wait_for_selector("#viewport")
    page.wait_for_load_state()


def solving_and_making(page):
    example(page, "A photo")
    save("solve", solved := shot(page))
    page.goto("/make?example=1")
    page.set_viewport_size(WIDE | {"height": 900})  # for all its buttons
    save("make", shot(page))
    page.set_viewport_size(WIDE)
    sheet = pypdfium2.PdfDocument(download(page, "text=Download the PDF"))[0].render(scale=2).to_pil()
    save("readme", solved, sheet)


def checking_and_printing(page):
    example(page, "A worksheet to check")
    page.locator("#check a", has_text="cow").first.click()
    save("check", shot(page))
    page.get_by_role("button", name="Mend the grid").click()
    settle(page)
    menu(page, "Print or save")
    page.wait_for_selector("#preview svg")
    save("print", shot(page))


def comparing(page):
    example(page, "Grid and word list")
    save("diff", shot(page))


def playing(page):
    example(page, "A puzzle to play")
    hits = page.request.get(f"{page.url.partition('?')[0]}/export/json").json()["hits"]
    for hit in hits[:3]:
        down, right = (("SE"[axis] in hit["direction"]) - ("NW"[axis] in hit["direction"]) for axis in (0, 1))
        ends = [(hit["row"] + step * down, hit["col"] + step * right) for step in (0, hit["length"] - 1)]
        drag(page, *centres(page, *ends))
        settle(page)
    save("play", shot(page))


def pairing(page, phone):
    page.goto("/")
    phone.set_extra_http_headers({"Via": "1.1 phone"})  # so that it is not taken for the computer
    phone.goto("/")
    save("phone", shot(page), shot(phone))


if __name__ == "__main__":
    command = [sys.executable, "-c", PAIRED + MAIN, "--no-browser"]
    with TemporaryDirectory() as folder, serving(folder, command=command) as server, chromium() as browser:
        settings = {"base_url": server.url, "locale": "en-GB"}
        page = browser.new_page(viewport=WIDE, **settings)
        pairing(
            page, browser.new_page(viewport={"width": 390, "height": 720}, is_mobile=True, has_touch=True, **settings)
        )
        for walk in (solving_and_making, checking_and_printing, comparing, playing):
            walk(page)
