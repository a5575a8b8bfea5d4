"""What does not show on a PDF's page is not read, and what a viewer typed in is."""

import pytest

from solver.reading.pdf.document import open_pdf
from tests.solver.reading.pdf.handmade import lines, one_by_one, page, phrases, text

WHITE = "1 g"
INVISIBLE = "3 Tr"
OTTER = text("OTTER", y=740)
OVER_HERON = "95 692 80 26"  # around a word at the usual place


def box(colour, place=OVER_HERON):
    return f"q {colour} {place} re f Q\n"


def picture(x=0, y=0, width=612, height=792):
    return f"q {width} 0 0 {height} {x} {y} cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID E0> EI Q\n"


def typed(contents, rect="95 692 175 718", flags=4):
    return f"<< /Subtype /FreeText /Rect [{rect}] /F {flags} /DA (/Helv 14 Tf 0 g) /Contents ({contents}) >>"


HIDDEN = {
    "white": text("HERON", style=WHITE),
    "nearly white": text("HERON", style="0.99 g"),
    "covered": text("HERON") + box(WHITE),
    "blacked out": text("HERON") + box("0 g"),
    "in the colour of its ground": box("0 0 1 rg") + text("HERON", style="0 0 1 rg"),
    "under a picture": text("HERON") + picture(95, 692, 80, 26),
    "invisible": text("HERON", style=INVISIBLE),
    "invisible, away from a logo": picture(500, 50, 40, 40) + text("HERON", style=INVISIBLE),
    "on a layer that is off": f"/OC /Off BDC {text('HERON')} EMC",
}
SHOWN = {
    "white on black": box("0 g") + text("HERON", style=WHITE),
    "white on a picture": picture(95, 692, 80, 26) + text("HERON", style=WHITE),
    "white with an outline": text("HERON", style="1 g 2 Tr"),
    "pale": text("HERON", style="0.85 g"),
    "struck through": text("HERON") + box("0 g", "95 705 80 1"),
    "in a frame": text("HERON") + f"4 w {OVER_HERON} re S",
    "on a layer that is on": f"/OC /On BDC {text('HERON')} EMC",
    "over a white copy": text("HERON", style=WHITE) + text("HERON"),
    "over a white copy of each letter": one_by_one("HERON", style=WHITE) + one_by_one("HERON"),
    "typed again on its cover": text("HERON") + box(WHITE) + text("HERON"),
    "typed over another word": text("HEROS") + box(WHITE) + text("HERON"),
}


@pytest.mark.parametrize("kind", HIDDEN)
def test_text_that_does_not_show_is_left_out(kind):
    assert phrases(text("KINGFISHER", y=740) + HIDDEN[kind]) == ["KINGFISHER"]


@pytest.mark.parametrize("kind", SHOWN)
def test_text_that_shows_is_kept(kind):
    assert phrases(OTTER + SHOWN[kind]) == ["OTTER", "HERON"]


def test_only_the_covered_part_of_a_line_is_left_out():
    assert phrases(text("HERON  PIKE") + box(WHITE)) == ["PIKE"]


def test_a_page_of_white_answers_has_no_text():
    assert phrases(lines("OTTER", "HERON", style=WHITE)) == []


def test_what_a_form_crops_is_left_out():
    assert phrases("/Form Do") == ["FORM"]


@pytest.mark.parametrize("stamp", ["", text("Scanned", y=40)])
def test_the_text_under_a_scan_is_kept(stamp):
    assert phrases(lines("OTTER", "KINGFISHER") + picture() + stamp)[:2] == ["OTTER", "KINGFISHER"]


def test_the_invisible_text_over_a_scan_is_kept_but_not_trusted():
    with open_pdf(page(picture() + lines("OTTER", "HERON", style=INVISIBLE))) as pdf:
        layer = pdf.text(1)
    assert [word.text for word in layer.words] == ["OTTER", "HERON"]
    assert not layer.is_usable


def test_reading_leaves_the_drawn_page_as_it_was():
    with open_pdf(page(OTTER + text("HERON  PIKE") + box(WHITE) + text("TOAD", y=600, style=WHITE))) as pdf:
        before = pdf.image(1).tobytes()
        pdf.text(1)
        assert pdf.image(1).tobytes() == before


def test_a_typed_word_replaces_the_one_under_its_cover():
    assert phrases(OTTER + text("HERON") + box(WHITE), annotations=typed("BEAVER")) == ["OTTER", "BEAVER"]


def test_a_viewers_shape_covers_text():
    square = "<< /Subtype /Square /Rect [90 688 180 722] /F 4 /IC [1 1 1] /C [1 1 1] >>"
    assert phrases(OTTER + text("HERON"), annotations=square) == ["OTTER"]


def test_a_text_box_keeps_its_lines():
    annotation = typed(r"PIKE\rWATER VOLE\nTOAD", "100 500 300 600")
    assert phrases("", annotations=annotation) == ["PIKE", "WATER VOLE", "TOAD"]


@pytest.mark.parametrize(
    "annotation", [typed("BEAVER", flags=2), "<< /Subtype /Text /Rect [300 300 320 320] /Contents (BEAVER) >>"]
)
def test_hidden_text_boxes_and_sticky_notes_are_left_out(annotation):
    assert phrases(OTTER, annotations=annotation) == ["OTTER"]
