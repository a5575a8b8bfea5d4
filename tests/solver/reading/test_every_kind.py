"""One table of good and damaged grids, each of which is read as text, as a Word file and as a PDF."""

from functools import partial

import pytest

from solver import PuzzleError, read_puzzle, read_puzzles, solve
from tests import documents
from tests.drawing import HIDDEN, ROWS, draw_lines, draw_sheet, pdf
from tests.helpers import hide

KINDS = {
    "text": "\n".join,
    "Word": documents.docx,
    "PDF": lambda lines: pdf(partial(draw_lines, lines=lines, font="Courier", size=8)),
    "PDF, proportional": lambda lines: pdf(partial(draw_lines, lines=lines, font="Helvetica", size=8)),
}
SEPARATORS = {"run together": "", "spaces": " ", "commas": ",", "commas and spaces": ", "}
# The row that is changed, from 0, how, and what the refusal says.
SLIPS = {
    "a letter missing": (5, lambda row: row[:3] + row[4:], "11 cells"),
    "a letter missing in the first row": (0, lambda row: row[1:], "11 cells"),
    "a letter missing in the last row": (10, lambda row: row[:-1], "11 cells"),
    "a letter too many": (4, lambda row: "Q" + row, "13 cells"),
}
FARM_WORDS, SKY_WORDS = ["GOAT", "TRACTOR", "BARN"], ["COMET", "MOON", "ORBIT"]
FARM, SKY = hide(FARM_WORDS, 11, 12, seed=2), hide(SKY_WORDS, 11, 12, seed=3)

every_kind = pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)
every_separator = pytest.mark.parametrize("separator", SEPARATORS.values(), ids=SEPARATORS)


def sheet(rows, separator, words=HIDDEN):
    return [*map(separator.join, rows), "", "", *words, "", ""]


def changed(rows, index, change):
    return [change(row) if number == index else row for number, row in enumerate(rows)]


@every_separator
@every_kind
def test_a_good_grid(make, separator):
    (puzzle,) = read_puzzles(make(sheet(ROWS, separator)))
    assert (list(puzzle.grid.lines()), list(puzzle.words), solve(puzzle).not_found) == (ROWS, HIDDEN, ())


@pytest.mark.parametrize(("index", "change", "said"), SLIPS.values(), ids=SLIPS)
@every_separator
@every_kind
def test_a_damaged_grid_is_refused(make, separator, index, change, said):
    with pytest.raises(PuzzleError, match=f"(line|row) {index + 1}\\b.*this row has {said}"):
        read_puzzles(make(sheet(changed(ROWS, index, change), separator)))


@every_kind
def test_an_empty_cell_is_named(make):
    lines = sheet(ROWS, ",")
    lines[5] = lines[5][:6] + lines[5][7:]
    assert "an empty cell at row 6, column 4" in " ".join(read_puzzle(make(lines)).notes)


@pytest.mark.parametrize(("blank", "index"), [(".", 5), (".", 10), (" ", 5)])
@every_kind
def test_a_blank_in_a_run_together_row_is_a_cell(make, blank, index):
    rows = changed(ROWS, index, lambda row: row[:5] + blank + row[6:])
    assert list(read_puzzle(make(sheet(rows, ""))).grid.lines()) == rows


@pytest.mark.parametrize("above", ["2024", "10x10"])
@pytest.mark.parametrize("separator", ["", ","])
def test_a_number_above_a_pdfs_grid_is_no_size(above, separator):
    assert list(read_puzzle(KINDS["PDF"]([above, *sheet(ROWS, separator)])).grid.lines()) == ROWS


@every_kind
def test_skipped_lines_are_named(make):
    puzzle = read_puzzle(make(sheet(ROWS, " ", ["Words to find:", *HIDDEN, "", "", "Page 1 of 2"])))
    notes = " ".join(puzzle.notes)
    assert (list(puzzle.words), '"Words to find:"' in notes, '"Page 1 of 2"' in notes) == (HIDDEN, True, True)


@pytest.mark.parametrize("damaged", [0, 1, 2])
@pytest.mark.parametrize("separator", ["", " "], ids=["run together", "spaces"])
@every_kind
def test_a_damaged_puzzle_costs_only_itself(make, separator, damaged):
    book = [(FARM, FARM_WORDS), (ROWS, HIDDEN[:3]), (SKY, SKY_WORDS)]
    rows, words = book.pop(damaged)
    sheets = [sheet(rows, separator, words) for rows, words in book]
    sheets.insert(damaged, sheet(changed(rows, 4, lambda row: row[1:]), separator, words))
    puzzles = read_puzzles(make([line for lines in sheets for line in lines]))
    assert [(list(puzzle.grid.lines()), list(puzzle.words)) for puzzle in puzzles] == book
    assert all(puzzle.notes[-1].startswith(f"Puzzle {damaged + 1} could not be read: ") for puzzle in puzzles)


def test_letters_in_a_smaller_type_fill_their_cells():
    def draw(canvas):
        for r, row in enumerate(ROWS):
            for c, letter in enumerate(row):
                canvas.setFont("Helvetica", 11 if letter in "MW" else 15)
                canvas.drawCentredString(60 + 22 * c, 700 - 22 * r, letter)

    assert list(read_puzzle(pdf(draw)).grid.lines()) == ROWS


def test_holes_in_a_pdfs_rectangle_are_doubts():
    rows = [row.replace("M", " ").replace("W", " ") for row in ROWS]
    holes = [(r, c) for r, row in enumerate(rows) for c, letter in enumerate(row) if letter == " "]
    assert len(holes) > 3
    assert list(read_puzzle(pdf(partial(draw_sheet, rows=rows))).as_read.doubts.cells) == holes


def test_numbered_rows_with_commas():
    lines = [f"{number} {','.join(row)}" for number, row in enumerate(ROWS, 1)]
    puzzle = read_puzzle(KINDS["PDF, proportional"]([*lines, "", "", *HIDDEN]))
    assert (list(puzzle.grid.lines()), list(puzzle.words)) == (ROWS, HIDDEN)


def test_rows_that_look_like_words_are_a_grid_if_they_hold_the_list():
    rows = ["HEARTS", "ORATES", "RENTAL", "SATIRE", "ENTERS", "STARED"]
    assert list(read_puzzle(KINDS["PDF"]([*rows, "", "", "HORSE", "TEAR"])).grid.lines()) == rows


def test_a_column_of_lone_letters_among_a_keys_answers():
    key = [ROWS[0], *(row[0].ljust(12) for row in ROWS[1:])]
    assert len(read_puzzles(pdf(draw_sheet, partial(draw_sheet, rows=key, words=[])))) == 1


@pytest.mark.parametrize(
    "rows",
    [[*ROWS[:-2], *(row[:-2] + "  " for row in ROWS[-2:])], [f" {ROWS[0][1:-1]} ", *ROWS[1:]]],
    ids=["a notch", "a roof"],
)
def test_an_outline_is_no_slip(rows):
    assert list(read_puzzle(pdf(partial(draw_sheet, rows=rows))).grid.lines()) == rows
