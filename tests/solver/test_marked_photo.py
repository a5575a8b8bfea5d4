import io

import pytest
from PIL import Image

from solver.formats.drawing import Highlight
from solver.formats.marked_photo import marked_photo
from solver.formats.photo import View
from solver.model import Places
from tests.drawing import encoded
from tests.helpers import solved


def test_bent_hits_share_one_layer_and_are_no_darker_where_they_turn(monkeypatch):
    hits = solved("3 3\nCAQ\nDTZ\nOGX\ncat\ndog", bends=True).hits
    view = View(Places(400, 400, tuple((100 + 100 * col, 100 + 100 * row) for row in range(3) for col in range(3))), 3)
    paper, made, new = encoded(Image.new("RGB", (400, 400), "white")), [], Image.new
    monkeypatch.setattr(Image, "new", lambda mode, *args: made.append(mode) or new(mode, *args))
    marked = Image.open(io.BytesIO(marked_photo(paper, view, [Highlight(hit, 0) for hit in hits])))

    def colour(row, col):
        point = (view.at(row, col) - complex(*view.box[:2])) * marked.width / view.box[2]
        return marked.getpixel((point.real, point.imag))

    assert ([hit.way for hit in hits], [mode for mode in made if mode != "RGB"]) == (["E-S", "S-E"], ["RGBA"])
    assert [colour(0, 1), colour(2, 0)] == [pytest.approx(colour(1, 1), abs=3)] * 2
    assert colour(0, 1)[2] < 200 < colour(0, 2)[2]
