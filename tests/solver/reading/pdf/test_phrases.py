"""Letter spacing, bullets and broken words in a PDF's text."""

import pytest

from solver.reading.pdf.document import open_pdf
from solver.reading.pdf.grids import find_text_grids
from tests.drawing import ROWS, WORDS, pdf
from tests.solver.reading.pdf.handmade import lines, page, phrases, read, text


def spaced(texts, spacing, font="Vera", top=720):
    def draw(canvas):
        canvas.setFont(font, 14)
        for index, line in enumerate(texts):
            canvas.drawString(60, top - 22 * index, line, charSpace=spacing)

    return draw


@pytest.mark.parametrize("font", ["Vera", "Courier"])
@pytest.mark.parametrize("spacing", [1, 3, 8])
def test_a_letter_spaced_list_is_words(font, spacing):
    assert read(pdf(spaced(WORDS, spacing, font))) == ([], WORDS)


@pytest.mark.parametrize("font", ["Vera", "Courier"])
def test_a_letter_spaced_grid_stays_a_grid_between_its_title_and_list(font):
    def draw(canvas):
        spaced(["RIVER LIFE"], 5, font, top=760)(canvas)
        spaced(ROWS, 10, font, top=700)(canvas)
        spaced(WORDS, 3, font, top=400)(canvas)

    assert read(pdf(draw)) == ([ROWS], ["RIVER LIFE", *WORDS])


def test_a_grid_whose_letters_change_in_size_is_no_spaced_text():
    def draw(canvas):
        for r, row in enumerate(ROWS):
            for c, letter in enumerate(row):
                canvas.setFont("Courier", 12 if letter in "AEIOU" else 14)
                canvas.drawCentredString(60 + 15 * c, 700 - 15 * r, letter)

    assert read(pdf(draw)) == ([ROWS], [])


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["otter, sala-", "mander, pike"], ["otter, salamander,", "pike"]),
        (["otter, merry-", "go-round"], ["otter, merry-go-round"]),
        (["otter, zorbu~", "lax"], ["otter, zorbulax"]),
        (["pre-", "post-", "anti-"], ["pre-", "post-", "anti-"]),
        (["sala-", "", "", "mander"], ["sala-", "mander"]),
    ],
)
def test_a_word_that_a_lines_end_broke_is_whole(texts, expected):
    assert phrases(lines(*texts), {"~": "\u2010"}) == expected


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("bullet", ["🦦", "❤\ufe0f", "👩\u200d🌾", "👍🏽", "1\ufe0f\u20e3", "☐", "➤", "\uf0b7"])
def test_a_picture_before_a_word_is_a_bullet(bullet, gap):
    assert phrases(text("*", font="G") + text(f"{gap}OTTER", 112), {"*": bullet}) == ["• OTTER"]


def test_a_picture_after_a_word_is_dropped():
    assert phrases(text("OTTER *"), {"*": "🦦"}) == ["OTTER"]


def test_a_letter_in_a_font_of_pictures_is_a_bullet():
    assert phrases(text("q", font="G") + text("OTTER", 120), other_font="ZapfDingbats") == ["• OTTER"]


@pytest.mark.parametrize("gap", ["", " "])
def test_an_entry_has_the_font_of_its_letters_and_not_of_its_bullet(gap):
    with open_pdf(page(text("*", font="G") + text(f"{gap}OTTER", 112), {"*": "🦦"})) as document:
        _, (phrase,) = find_text_grids(document.text(1).words)
    assert phrase.font == "Courier"


@pytest.mark.parametrize(("font", "marker"), [("G", "•"), ("F", "o")])
def test_an_o_is_a_bullet_only_if_it_is_set_apart(font, marker):
    content = "".join(text("o", y=y, font=font) + text(word, 118, y) for word, y in [("gato", 700), ("rato", 674)])
    assert phrases(content) == [f"{marker} gato", f"{marker} rato"]
