"""Pictures of grids in each alphabet."""

import random

import pytest

from solver import Options, PuzzleError, edit, read_puzzle, solve
from tests.drawing import encoded, typeset
from tests.spoilt import GREEK, HEBREW, RUSSIAN, photo, verdict

LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
WINTER = ["МОРОЗЩФЦ", "ЖЛЫЖИБЮГ", "СНЕГШЭДЙ", "ЦЗИМАЧЯХ", "БЮЩФЪПЛД", "ГЖВЕТЕРЭ"]
WORDS = ["МОРОЗ", "ЛЫЖИ", "СНЕГ", "ЗИМА", "ВЕТЕР"]


def every_letter(letters):
    """Return eight rows of ten cells, in which each of the letters stands."""
    cells = [*letters, *random.Random(0).choices(letters, k=80 - len(letters))]
    random.Random(0).shuffle(cells)
    return [cells[start : start + 10] for start in range(0, 80, 10)]


@pytest.mark.parametrize(
    "letters",
    [
        LATIN + "ÑÁÉÍÓÚ",
        LATIN + "ÄÖÜÅØÆ",
        LATIN.lower() + "äöüßçé",
        LATIN + "ŁŻŠČŘĘ",
        GREEK,
        GREEK.lower()[:17],
        RUSSIAN + "Ё",
        RUSSIAN.lower(),
    ],
)
def test_every_letter_of_an_alphabet(letters):
    rows = every_letter(letters)
    assert list(read_puzzle(encoded(typeset(rows), "PNG")).grid.cells()) == rows


def test_hebrew_rows_start_on_the_right():
    rows = every_letter(HEBREW)
    puzzle = read_puzzle(encoded(typeset(rows, direction="rtl"), "PNG"))
    assert list(puzzle.grid.cells()) == rows and puzzle.grid.is_right_to_left
    assert puzzle.places.cells[0][0] > puzzle.places.cells[1][0]


@pytest.mark.parametrize("kind", ["cyrillic", "hebrew"])
def test_a_photo(kind):
    assert verdict(photo(kind, 0)) == "right"


def test_a_pair_is_one_cell_that_words_run_through():
    rows = every_letter(LATIN)
    rows[2][:4] = ["W", "IJ", "Z", "E"]
    [hit] = solve(read_puzzle(encoded(typeset(rows), "PNG"), "wijze")).hits
    assert (hit.row, hit.col, hit.length) == (2, 0, 4)


def test_a_list_that_cannot_be_read_is_asked_for_and_not_invented():
    puzzle = read_puzzle(encoded(typeset(WINTER, WORDS), "PNG"))
    assert (list(puzzle.grid.lines()), puzzle.words, puzzle.title) == (WINTER, (), "")
    assert "Cyrillic letters cannot be read from a picture. Type the words" in " ".join(puzzle.notes)
    assert "Type the words" not in " ".join(edit.with_words(puzzle, "\n".join(WORDS)).notes)
    assert {"мороз", "снег", "зима", "ветер"} <= {hit.word for hit in solve(puzzle, Options(language="ru")).hits}


def test_such_a_list_may_be_typed_but_not_photographed():
    grid = encoded(typeset(WINTER), "PNG")
    assert "Type the words" not in " ".join(read_puzzle(grid, "\n".join(WORDS)).notes)
    with pytest.raises(PuzzleError, match="Cyrillic letters cannot be read from a picture"):
        read_puzzle(grid, encoded(typeset([" "], WORDS), "PNG"))


def test_a_pdfs_cyrillic_text_is_checked_against_the_page():
    puzzle = read_puzzle(typeset(WINTER, WORDS, format="pdf"))
    assert (list(puzzle.grid.lines()), set(puzzle.words)) == (WINTER, set(WORDS))
    assert not puzzle.as_read.picture.is_recognised and "could not be checked" not in " ".join(puzzle.notes)


def test_a_scan_of_such_a_list_is_refused_too():
    scan = encoded(typeset([" "], WORDS), "PDF")
    with pytest.raises(PuzzleError, match="Cyrillic letters cannot be read from a picture"):
        read_puzzle("\n".join(map(" ".join, WINTER)), scan)


def test_a_hebrew_grid_is_cut_on_the_side_that_the_picture_shows():
    rows = every_letter(HEBREW)
    words, page = "\n".join("".join(row[:8]) for row in rows[:4]), typeset(rows, direction="rtl")
    puzzle = read_puzzle(encoded(page.crop((0, 0, 828, 800)), "PNG"), words)
    assert puzzle.as_read.doubts.grid == ("right",)
    assert edit.with_grid(puzzle, "\n".join(map("".join, rows))).as_read.doubts.grid == ()
