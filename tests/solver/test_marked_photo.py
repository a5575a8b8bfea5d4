import io

import numpy as np
import pytest
from PIL import Image

from solver.formats.drawing import Highlight
from solver.formats.marked_photo import marked_photo
from solver.formats.photo import CellLabel, PhotoView
from solver.model import Places
from tests.drawing import encoded
from tests.helpers import solved

VIEW = PhotoView(Places(400, 400, tuple((100 + 100 * col, 100 + 100 * row) for row in range(3) for col in range(3))), 3)
PAPER = encoded(Image.new("RGB", (400, 400), "white"))


def test_bent_hits_are_no_darker_where_they_turn():
    hits = solved("3 3\nCAQ\nDTZ\nOGX\ncat\ndog", bends=True).hits
    marked = Image.open(io.BytesIO(marked_photo(PAPER, VIEW, [Highlight(hit, 0) for hit in hits])))

    def colour(row, col):
        point = (VIEW.at(row, col) - complex(*VIEW.box[:2])) * marked.width / VIEW.box[2]
        return marked.getpixel((point.real, point.imag))

    assert [hit.way for hit in hits] == ["E-S", "S-E"]
    assert [colour(0, 1), colour(2, 0)] == [pytest.approx(colour(1, 1), abs=3)] * 2
    assert colour(0, 1)[2] < 200 < colour(0, 2)[2]


@pytest.mark.parametrize("text", ["Ж", "<", "&", '"', "#[", "<g/>"])
def test_a_corrected_letter_is_drawn_as_text(text):
    def ink(text):
        marked = marked_photo(PAPER, VIEW, [], [CellLabel(1, 1, text, VIEW.at(1, 1), 36, 36)])
        return (np.asarray(Image.open(io.BytesIO(marked)).convert("L")) < 128).sum()

    assert ink(text) > ink("") + 1000
