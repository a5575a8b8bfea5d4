"""A list is a block. What is not in it is left out in sight."""

from functools import partial

import pytest

from solver import PuzzleError, read_puzzle, read_puzzles
from tests import documents
from tests.drawing import draw_lines, pdf
from tests.helpers import hide

WORDS = ["WATER", "CYCLE", "CLOUD", "RIVER", "OCEAN", "STORM"]
SPARE = ["PUDDLE", "GLACIER", "DRIZZLE"]
ROWS = hide([*WORDS, *SPARE], 10, 10)
GRID = [" ".join(row) for row in ROWS]
CLUES = ["1. It falls from the clouds.", "2. The sea that has no end.", "3. Water that runs to the sea."]
KINDS = {
    "text": "\n".join,
    "Word": documents.docx,
    "PDF": lambda lines: pdf(partial(draw_lines, lines=lines, font="Courier", size=9)),
}

every_kind = pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)


def left_out(puzzle):
    return [piece.text for piece in puzzle.as_read.left_out]


@every_kind
def test_a_title_adds_no_words(make):
    puzzle = read_puzzle(make(["The Water Cycle", "", *GRID, "", *WORDS[2:]]))
    assert (puzzle.title, list(puzzle.words), puzzle.possible_words) == ("The Water Cycle", WORDS[2:], [])


@every_kind
def test_missing_words_at_both_ends_stay_in_the_list(make):
    words = ["SEA ICE", *WORDS, "HAILSTONE", "FOG BANK"]
    puzzle = read_puzzle(make([*GRID, "", "Word Bank", *words, "", "Page 1"]))
    assert (list(puzzle.words), left_out(puzzle), puzzle.possible_words) == (words, ["Word Bank", "Page 1"], [])


@every_kind
def test_a_stray_word_of_the_grid_is_a_doubt(make):
    puzzle = read_puzzle(make(["Weather", "Bonus: puddle", "", *GRID, "", *WORDS]))
    assert (list(puzzle.words), puzzle.possible_words) == (WORDS, ["puddle"])


@every_kind
def test_a_first_line_that_may_be_a_heading_or_a_missing_word_is_a_doubt(make):
    words = [word.title() for word in WORDS]
    puzzle = read_puzzle(make([*GRID, "", "Gesucht wird", *words]))
    assert (list(puzzle.words), puzzle.possible_words) == (words, ["Gesucht wird"])


@every_kind
def test_clues_are_no_list(make):
    puzzle = read_puzzle(make([*GRID, "", *CLUES]))
    assert (puzzle.words, len(left_out(puzzle))) == ((), 3)
    assert "has clues and no word list" in " ".join(puzzle.notes)


def test_a_file_of_clues_is_named():
    assert "looks like clues" in " ".join(read_puzzle("\n".join(GRID), "\n".join(CLUES)).notes)


@every_kind
def test_long_titles_are_no_clues(make):
    titles = ["Back to the future", "Gone with the wind", "Some like it hot", "Catch me if you can"]
    assert list(read_puzzle(make([*GRID, "", *titles])).words) == titles


@pytest.mark.parametrize("last", ["Red panda", "U.S.A.", "WORD PROCESSOR"])
def test_an_odd_last_entry_is_listed_or_a_doubt(last):
    puzzle = read_puzzle("\n".join([*GRID, "", *WORDS, last]))
    assert [*puzzle.words, *puzzle.possible_words] == [*WORDS, last]


def test_a_bold_entry_is_no_heading():
    grid = "<pre>" + "\n".join(GRID) + "</pre>"
    row = "<tr><td>WATER<td>CYCLE<td><b>SLEET</b><tr><td>CLOUD<td>RIVER<td>OCEAN"
    assert "SLEET" in read_puzzle(f"{grid}<table>{row}</table>").words
    items = "".join(f"<p>{word}</p>" for word in [*WORDS[:3], "<b>SLEET</b>", *WORDS[3:]])
    assert read_puzzle(grid + items).possible_words == ["SLEET"]


def test_a_title_that_is_in_the_grid_is_a_doubt():
    puzzle = read_puzzle("\n".join(["PUDDLE", "", *GRID, "", *WORDS]))
    assert (puzzle.title, puzzle.possible_words) == ("PUDDLE", ["PUDDLE"])


@pytest.mark.parametrize("between", ["Cold:", "-----", "# cold"])
def test_a_group_of_missing_words_is_listed(between):
    cold = ["SLEET", "FROST", "ICICLE"]
    assert list(read_puzzle("\n".join([*GRID, "", *WORDS, between, *cold])).words) == [*WORDS, *cold]
    assert list(read_puzzle("\n".join([*GRID, "", *cold, between, *WORDS])).words) == [*cold, *WORDS]


@pytest.mark.parametrize("word", ["and", "und", "y", "&"])
def test_a_conjunction_before_the_last_word(word):
    listed = f"{', '.join(WORDS[:-1])} {word} {WORDS[-1]}."
    assert list(read_puzzle("\n".join([*GRID, "", listed])).words) == WORDS


@pytest.mark.parametrize("entry", ["the {word}", "{number} {word} - it is wet"])
def test_what_stands_around_every_word(entry):
    lines = [entry.format(number=number, word=word) for number, word in enumerate(WORDS, 1)]
    assert list(read_puzzle("\n".join([*GRID, "", *lines])).words) == WORDS


def test_a_double_spaced_table_with_the_list_beside_it():
    words = ["OX", *WORDS, *SPARE, "SLEET"]
    rows = [*(",".join(row) for row in ROWS), "," * 9]
    puzzle = read_puzzle("\n\n".join(f"{row},,{word}" for row, word in zip(rows, words, strict=True)))
    assert (list(puzzle.grid.lines()), list(puzzle.words)) == (ROWS, words)


def pages(*texts):
    return pdf(*(partial(draw_lines, lines=lines, font="Courier") for lines in texts))


def test_a_list_that_runs_on_overleaf_with_a_missing_word():
    rest = [*WORDS[3:], "SLEET"]
    assert list(read_puzzle(pages([*GRID, "", *WORDS[:3]], rest)).words) == [*WORDS[:3], *rest]


def test_one_word_overleaf_is_a_doubt():
    assert read_puzzle(pages([*GRID, "", *WORDS], ["PUDDLE"])).possible_words == ["PUDDLE"]


def test_a_row_overleaf_is_named():
    notes = read_puzzle(pages([*WORDS, "", *GRID[:-1]], GRID[-1:])).notes
    assert any(note.startswith("Page 2 has a line of letters") for note in notes)


def test_a_column_with_missing_words_is_no_column_of_clues():
    table = [["WATER", "STORM"], ["CYCLE", "SLEET"], ["CLOUD", "FROST"], ["RIVER", ""]]
    words = read_puzzle(documents.html([[list(row) for row in ROWS], table])).words
    assert set(words) == {"WATER", "STORM", "CYCLE", "SLEET", "CLOUD", "FROST", "RIVER"}


def test_headings_between_the_parts_of_a_list():
    puzzle = read_puzzle("\n".join([*GRID, "", "Easy", *WORDS[:3], "Harder", *WORDS[3:]]))
    assert (list(puzzle.words), "Harder" in left_out(puzzle)) == (WORDS, True)


def test_a_copied_table_with_the_list_in_one_tall_cell():
    first, *others = ("\t".join(row) for row in ROWS)
    puzzle = read_puzzle("\n".join([first + "\t" + "\n".join(WORDS), *others]))
    assert (list(puzzle.grid.lines()), list(puzzle.words)) == (ROWS, WORDS)


def test_a_missing_last_word_stays_with_its_own_grid():
    second = [" ".join(row) for row in hide(SPARE, 9, 9, seed=5)]
    puzzles = read_puzzles("\n".join([*GRID, "", *WORDS, "SLEET", "", *second, "", *SPARE]))
    assert [list(puzzle.words) for puzzle in puzzles] == [[*WORDS, "SLEET"], SPARE]


@every_kind
def test_two_puzzles_with_one_list_both_have_it(make):
    second = [" ".join(row) for row in hide(WORDS, 10, 10, seed=5)]
    puzzles = read_puzzles(make(["Round 1", "", *GRID, "", *WORDS, "", "", "Round 2", "", *second, "", *WORDS]))
    assert [list(puzzle.words) for puzzle in puzzles] == [WORDS, WORDS]


@pytest.mark.parametrize(("second", "lists"), [(SPARE, [WORDS, SPARE]), (WORDS, [WORDS])], ids=["new", "the same"])
@pytest.mark.parametrize("kind", ["xlsx", "pdf"])
def test_a_grid_that_comes_again_is_a_puzzle_if_its_list_is_new(kind, second, lists):
    if kind == "xlsx":
        data = documents.xlsx([[*map(list, ROWS), [], *([word] for word in words)] for words in (WORDS, second)])
    else:
        data = pages([*GRID, "", *WORDS], [*GRID, "", *second])
    assert [list(puzzle.words) for puzzle in read_puzzles(data)] == lists


@pytest.mark.parametrize("words", [WORDS + SPARE, ["tiger", "zebra", "horse", "owl", "elephant"]])
def test_a_list_without_a_grid_is_named(words):
    with pytest.raises(PuzzleError, match="word list"):
        read_puzzle("\n".join(words))


def test_a_short_row_is_refused_though_its_neighbours_end_in_a_space():
    rows = [row[:-1] if index == 4 else row + " " for index, row in enumerate(ROWS)]
    with pytest.raises(PuzzleError, match=r"line 5\b.*9 cells"):
        read_puzzle("\n".join([*rows, "", *WORDS]))
