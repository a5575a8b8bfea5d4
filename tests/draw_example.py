"""Draws the upload page's example photo: python -m tests.draw_example"""

from tests.drawing import WORDS, draw_sheet, photographed, picture
from tests.helpers import ROOT, hide

if __name__ == "__main__":
    sheet = picture(draw_sheet, hide(WORDS[:-1], 11, 12, seed=7), paper="ivory")
    photo = photographed(sheet.crop((40, 0, 920, 1000)), tilt=5, lean=0.07, curl=0.015, blur=0.6, noise=2)
    photo.save(ROOT / "webapp/examples/river-life.jpg", quality=70, optimize=True)
