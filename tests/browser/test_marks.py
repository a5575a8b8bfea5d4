"""Each SVG marks the letters of the word, as the browser draws it."""

import io
from base64 import b64encode

import numpy as np
import pytest
from PIL import Image

from solver.formats.drawing import Highlight
from solver.formats.photo import PhotoDrawing, PhotoView
from tests.helpers import solved, text_of
from tests.marked import CASES, assert_marks, photographed, points_of, spots

pytestmark = pytest.mark.parametrize("shape", CASES)
MIDDLES = """texts => texts.map(text => {
    const box = text.getBoundingClientRect();
    return [text.textContent, box.x + box.width / 2, box.y + box.height / 2];
})"""


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_page(viewport={"width": 1400, "height": 660}) as page:
        yield page


def shown(tab, svg):
    """Return the points that the highlights change, and the drawing without them."""
    tab.set_content(svg)
    marked, plain = (
        Image.open(io.BytesIO(tab.screenshot(style=style))).convert("L") for style in ("", ".highlights { opacity: 0 }")
    )
    return points_of(abs(np.asarray(marked, int) - plain) > 8), plain


def test_the_svg_format_marks_the_word(tab, shape):
    for case in CASES[shape]:
        marks, _ = shown(tab, text_of(solved(case.text, bends=case.is_bent), "svg"))
        letters = {letter: complex(x, y) for letter, x, y in tab.locator(".letters text").evaluate_all(MIDDLES)}
        assert_marks(marks, [letters[letter] for letter in case.word], case.name)


def test_the_drawing_on_a_photo_marks_the_word(tab, shape):
    for case in CASES[shape]:
        jpeg, solution = photographed(case)
        grid, highlights = solution.puzzle.grid, [Highlight(hit, 0) for hit in solution.hits]
        view, address = (
            PhotoView(solution.puzzle.places, grid.cols),
            f"data:image/jpeg;base64,{b64encode(jpeg).decode()}",
        )
        drawing = PhotoDrawing(grid, range(grid.rows), range(grid.cols), highlights, view=view, address=address)
        marks, plain = shown(tab, "".join(drawing.svg()))
        assert_marks(marks, spots(plain, case), case.name)
