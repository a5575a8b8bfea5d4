"""The proof, without the recogniser, that a standard font tells the truth."""

import pytest

from solver import read_puzzle
from solver.reading.pdf import text_pages
from solver.reading.pdf.document import open_pdf
from tests.drawing import ROWS, draw_sheet, pdf
from tests.solver.reading.pdf.handmade import lines, one_by_one, page, spelled, text

PICTURE = "q 400 0 0 400 50 350 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q\n"


def is_proved(content, letters=None, font="Courier", **settings):
    with open_pdf(page(content, letters, **settings)) as document:
        return document.has_standard_letters(1, font)


@pytest.mark.parametrize("content", [one_by_one("OTTER"), lines("WATER VOLE", "Pike"), text("ELK", style="1 0 0 rg")])
def test_true_letters_are_proved(content):
    assert is_proved(content)


@pytest.mark.parametrize("draw", [text, one_by_one])
def test_two_swapped_letters_are_noticed_though_their_boxes_are_alike(draw):
    assert not is_proved(draw("8 OF 6"), {"6": "8", "8": "6"})


def test_only_the_font_that_is_asked_for_counts():
    content = text("OTTER") + text("PIKE", y=600, font="G")
    assert is_proved(content, {"K": "X"})
    assert not is_proved(content, {"K": "X"}, "Courier-Bold")


@pytest.mark.parametrize(
    "content",
    ["", spelled("B", text("A")), text("ELK") + PICTURE, text("ELK", style="3 Tr"), text("ELK", style="90000 Tc")],
    ids=["no text", "respelt", "under a scan", "invisible", "far apart"],
)
def test_anything_else_is_not_proved(content):
    assert not is_proved(content)


def test_another_font_is_not_proved():
    assert not is_proved(text("OTTER", font="G"), font="Fancy", other_font="Fancy")


def test_a_sheet_in_a_standard_font_needs_no_recogniser(monkeypatch):
    monkeypatch.setattr(text_pages, "tells_truth", None)
    assert list(read_puzzle(pdf(draw_sheet)).grid.lines()) == ROWS
