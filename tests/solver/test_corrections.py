"""A correction changes what it says, and nothing else."""

import json

import pytest

from solver import Direction, Hit, Options, PuzzleError, edit, read_puzzle, solve
from tests.helpers import solved, text_of

FRENCH = "4 5\nECOLE\nETEQZ\nFEEXJ\nCAFXV\nécole\nété\nfée\ncafé"


@pytest.mark.parametrize(
    ("text", "cell", "typed", "written"),
    [
        (FRENCH, (3, 3), "é", "E"),
        (FRENCH.replace("CAFX", "CAFE"), (0, 0), "É", "E"),
        ("2 4\nCAFX\nOWLQ\ncafé\nowl", (0, 3), "é", "E"),
        ("2 4\nשלומ\nלחקק\nשלום\nלחם", (1, 2), "ם", "מ"),
        ("2 4\nΓΑΤΑ\nΨΞΡΙ\nγάτα\nψάρι", (1, 1), "ά", "Α"),
        ("2 4\nЕЛКА\nМЩДЩ\nёлка\nмёд", (1, 1), "ё", "Е"),
        ("2 4\nPIGQ\nSXTQ\npig\nsit", (1, 1), "İ", "I"),
        ("2 4\nÉTÉQ\nCAFX\nété\ncafé", (1, 3), "é", "É"),
        ("2 4\nÉTÉQ\nMXRE\nété\nmère", (1, 1), "è", "È"),
        ("2 4\nNIXO\nGATO\nniño\ngato", (0, 2), "ñ", "Ñ"),
        ("2 4\nTURQ\nHUND\nTür\nHund", (0, 1), "ü", "Ü"),
        ("2 3\nİKİ\nBXR\niki\nbir", (1, 1), "i", "İ"),
    ],
)
def test_a_letter_is_written_in_the_grids_own_manner(text, cell, typed, written):
    puzzle = read_puzzle(text)
    after = edit.with_cell(puzzle, *cell, typed)
    assert (after.grid[cell], solve(after).not_found) == (written, ())


def test_the_note_says_that_an_accent_was_dropped():
    assert edit.with_cell(read_puzzle(FRENCH), 3, 3, "é").notes == (
        'Row 4, column 4 was corrected to "E", with "é" made plain like the rest of the grid.',
    )


def test_an_exact_search_gets_the_letter_that_was_typed():
    assert edit.with_cell(read_puzzle(FRENCH), 3, 3, "É", Options(exact=True)).grid[3, 3] == "É"


def test_a_letter_that_the_grid_spells_as_two_is_refused():
    with pytest.raises(PuzzleError, match='spells "ß" as "ss", as in "Fuß"'):
        edit.with_cell(read_puzzle("2 4\nFUSS\nMAXQ\nFuß\nMaß"), 1, 2, "ß")


@pytest.mark.parametrize(
    ("rows", "last_row"),
    [
        ("ECOLE\nETEQZ\nFEEXJ\nCAFév", "CAFEV"),
        ("ecole\neteqz\nfeexj\ncafev", "cafev"),
        ("ÉCOLE\nÉTÉQZ\nFÉEXJ\nCAFÉV", "CAFÉV"),
    ],
)
def test_edit_keeps_new_accents_unless_they_lose_words(rows, last_row):
    after = edit.with_grid(read_puzzle(FRENCH), rows)
    assert (list(after.grid.lines())[3], solve(after).not_found) == (last_row, ())


@pytest.mark.parametrize(
    ("text", "misses"),
    [
        (FRENCH.replace("CAFX", "CAFÉ"), [("école", "ECOLE", (3, 3)), ("été", "ETE", (3, 3)), ("fée", "FEE", (3, 3))]),
        ("2 3\nימק\nלחם\nים\nלחם", [("ים", "ימ", (1, 2))]),
        ("2 4\nQZXJ\nCAFÉ\ncafe", [("cafe", "CAFÉ", (1, 3))]),
    ],
)
def test_a_word_with_other_accents_is_a_near_miss_that_names_its_cause(text, misses):
    found = json.loads(text_of(solved(text), "json"))["near_misses"]
    assert [(miss["word"], miss["reads"], tuple(miss["cause"])) for miss in found] == misses


def test_a_change_of_case_keeps_an_ignored_hit():
    puzzle = edit.ignoring(read_puzzle("2 3\nOWL\nOWL\nowl"), [Hit("owl", 1, 0, Direction.E, 3)])
    assert list(solve(edit.with_words(puzzle, "OWL")).hits) == [Hit("OWL", 0, 0, Direction.E, 3)]


@pytest.mark.parametrize("blank", [" ", "."])
@pytest.mark.parametrize("further_row", ["", "\n..X"])
def test_edit_keeps_a_shapes_empty_cells(blank, further_row):
    puzzle = read_puzzle(json.dumps({"grid": [[blank.strip(), "C", blank.strip()], list("OWL")], "words": ["owl"]}))
    after = edit.with_grid(puzzle, edit.grid_text(puzzle).replace("C", "Z") + further_row)
    assert after.grid.row(0) == [blank, "Z", blank] and edit.with_cell(after, 0, 1, ".").grid.row(0) == [blank] * 3


@pytest.mark.parametrize(
    ("row", "cause"), [("IJ S Q Z", "this row has 4 cells, but other rows have 5"), ("IJ SQ Z K", '"SQ" stands where')]
)
def test_a_short_row_is_not_blamed_on_a_cell_of_two_letters(row, cause):
    rows = f"V X A B E\n{row}\nE W K O N\nR Y P L T"
    with pytest.raises(PuzzleError, match=cause):
        read_puzzle(f"{rows}\n\nijs")
    with pytest.raises(PuzzleError, match=cause):
        edit.with_grid(read_puzzle("1 3\nIJS\nijs"), rows)


def test_nor_on_a_longer_cell():
    with pytest.raises(PuzzleError, match="line 3: this row has 2 cells"):
        edit.with_grid(read_puzzle("1 3\nNAP\nnap"), "N A TION\nQ Z X\nV K")
