"""A PDF's glyphs become the words that a person reads."""

import pytest

from tests.solver.reading.pdf.handmade import lines, one_by_one, phrases, spelled, text


@pytest.mark.parametrize("ligature", ["ffl", "\ufb04"])
def test_a_ligature_is_its_letters(ligature):
    assert phrases(text("waXe iron"), {"X": ligature}) == ["waffle iron"]


def test_a_ligature_may_be_spelled_by_the_file():
    assert phrases(text("o") + spelled("ffi", text("X", 112)) + text("ce", 124)) == ["office"]


def test_gaps_part_words_where_no_space_is_typed():
    assert phrases("BT /F 20 Tf 100 700 Td [(WA) 60 (TER) -300 (VO) -40 (LE)] TJ ET") == ["WATER VOLE"]


def test_glyphs_that_are_drawn_one_by_one_are_a_word():
    assert phrases(one_by_one("OTTER")) == ["OTTER"]


def test_type_of_another_size_keeps_its_own_line():
    large = "BT /F 60 Tf 100 600 Td (OT) Tj ET "
    assert phrases(one_by_one("OTTER") + large + one_by_one("TOAD", y=500)) == ["OTTER", "OT", "TOAD"]


def test_text_off_the_page_is_left_out():
    assert phrases(text("OTTER") + text("HERON", x=700)) == ["OTTER"]


@pytest.mark.parametrize("shift", [0.3, 2])
@pytest.mark.parametrize("draw", [text, one_by_one])
def test_a_shadow_does_not_double_the_letters(draw, shift):
    assert phrases(draw("MALLARD", 100 + shift, 700 - shift, "0.7 g") + draw("MALLARD")) == ["MALLARD"]


def test_narrow_twins_are_both_kept():
    assert phrases(text("llamas", font="G"), other_font="Helvetica") == ["llamas"]


@pytest.mark.parametrize("lam_alef", ["لا", "\ufefc"])
def test_lam_alef_keeps_its_order(lam_alef):
    assert phrases(text("mXs"), {"s": "س", "X": lam_alef, "m": "م"}) == ["سلام"]


def test_other_arabic_ligatures_keep_their_order():
    assert phrases(text("Xn"), {"n": "ن", "X": "جم"}) == ["نجم"]


def test_words_are_read_from_the_right_but_numbers_are_not():
    assert phrases(text("my svs 12"), {"s": "ס", "v": "ו", "y": "י", "m": "ם"}) == ["12 סוס ים"]


def test_a_hebrew_point_goes_to_the_letter_that_it_stands_on():
    assert phrases(text("bd") + text(".", 112, 696), {"d": "ד", "b": "ג", ".": "\u05b8"}) == ["ד\u05b8ג"]


def test_holam_goes_to_the_letter_on_its_right():
    assert phrases(text("mvy") + text(".", 105, 714), {"y": "י", "v": "ו", "m": "ם", ".": "\u05b9"}) == ["יו\u05b9ם"]


def test_a_mark_that_is_wider_than_its_letter_does_not_lift_it_off_the_line():
    letter = spelled("أَ", text("|", 124) + text("-", 124, 712))
    assert phrases(text("ds") + letter, {"s": "س", "d": "د"}) == ["أَسد"]


def test_a_cluster_with_little_ink_reaches_the_next_glyph():
    content = text("n") + spelled("لآ", text("L", 112)) + text("a", 126)
    assert phrases(content, {"n": "ن", "a": "ا"}) == ["الآن"]


@pytest.mark.parametrize(("syllable", "rest"), [("कि", "ताब"), ("কো", "কিল"), ("கொ", "டி")])
def test_a_vowel_sign_that_is_drawn_first_follows_its_letter(syllable, rest):
    content = spelled(syllable, one_by_one("MW")) + spelled(rest, one_by_one("WM", 124))
    assert phrases(content) == [syllable + rest]


def test_a_space_between_two_syllables_is_kept():
    content = spelled("की", text("MW")) + text(" ", 124) + spelled("कि", text("WM", 125.5))
    assert phrases(content) == ["की कि"]


def test_a_joiner_is_no_space():
    content = spelled("की", text("MW")) + spelled("\u200c", text(" ", 124)) + spelled("कि", text("WM", 124))
    assert phrases(content) == ["कीकि"]


def test_characters_that_only_steer_the_layout_are_dropped():
    assert phrases(lines("OTTERx"), {"x": "\u200e"}) == ["OTTER"]
