import json
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Options, PuzzleError, edit, limits, read_puzzle
from solver.search.near_misses import wanted_letter
from tests.helpers import STEPS, solved, text_of
from webapp.storage.record import Record

MATCHES = {
    "Turkish": ("K I Z İ", "kız\nKIZ\nkiz\nzi", ["KIZ", "kız", "zi"]),
    "Turkish with no I": ("K İ R", "kır\nkir", ["kir"]),
    "umlauts": ("K A E S E L O W E", "Käse\nLöwe", ["Käse", "Löwe"]),
    "an umlaut in the grid matches only itself": ("B A E R Ä", "Bär", []),
    "yo": ("Е Л К А И", "ёлка\nай", ["ёлка"]),
    "Hebrew": ("ל ח מ ש", "לֶחֶם\nשָׁם", ["לֶחֶם", "שָׁם"]),
    "a pointed final letter": ("מ ל ך כ", "מֶלֶךְ", ["מֶלֶךְ"]),
    "Arabic": ("ا س د", "أَسَد\nسـد", ["أَسَد", "سـد"]),
    "an okina": ("O A H U", "Oʻahu", ["Oʻahu"]),
    "kana voicing": ("か き", "かぎ\nかき", ["かき"]),
    "a ligature": ("Ĳ S", "ijs", ["ijs"]),
    "only whole cells": ("CH A T A", "chata\nhata", ["chata"]),
    "Hungarian": ("DZS E M SZ Ó", "dzsem\nszó", ["dzsem", "szó"]),
    "Welsh": ("RH Y DD TH CH", "rhydd", ["rhydd"]),
    "Hindi": ("प क्षी मि त्र", "पक्षी\nमित्र", ["पक्षी", "मित्र"]),
    "Thai": ("แม ว ป ลา น้ำ", "แมว\nปลา\nน้ำ", ["น้ำ", "ปลา", "แมว"]),
}


@pytest.mark.parametrize(("row", "words", "found"), MATCHES.values(), ids=MATCHES)
def test_matching(row, words, found):
    solution = solved(f"{row}\n{' '.join('.' * len(row.split()))}", json.dumps(words.split("\n")))
    assert sorted({hit.word for hit in solution.hits}) == found


def lines_of_cells(grid):
    for row, line in enumerate(grid):
        for col in range(len(line)):
            for name, (down, across) in STEPS.items():
                places = [(row + down * n, col + across * n) for n in range(9)]
                yield name, [(r, c) for r, c in places if 0 <= r < len(grid) and 0 <= c < len(line)]


@given(
    st.lists(
        st.lists(st.sampled_from(["C", "H", "CH", "A", "HA", "CHA"]), min_size=4, max_size=4), min_size=1, max_size=4
    ),
    st.lists(st.text("cha", min_size=1, max_size=6), min_size=1, max_size=6, unique=True),
    st.booleans(),
)
def test_long_cells_agree_with_brute_force(grid, words, first):
    expected, covered = [], set()
    for word in sorted(words):
        for name, places in lines_of_cells(grid):
            texts = list(accumulate(grid[r][c].lower() for r, c in places))
            if word in texts and not (first and expected and expected[-1][0] == word):
                expected.append((word, *places[0], name, texts.index(word) + 1))
                covered.update(places[: texts.index(word) + 1])
    result = json.loads(text_of(solved(json.dumps({"grid": grid, "words": words}), first=first), "json"))
    assert [tuple(hit.values()) for hit in result["hits"]] == expected
    left = [cell for r, line in enumerate(grid) for c, cell in enumerate(line) if (r, c) not in covered]
    assert (result["grid"], result["leftover"]) == (grid, "".join(left))


DUTCH = "IJ V E R X\nS Q Z J B\nE W K IJ L"


@pytest.mark.parametrize("mark", [" ", ",", "\t"])
def test_long_cells_are_noted_and_survive_the_store_and_editing(mark):
    puzzle = read_puzzle(DUTCH.replace(" ", mark) + "\n\nijver\nijs")
    assert (puzzle.notes[-1], puzzle.all_notes[-1].kind) == ("Each IJ was read as one cell.", "routine")
    assert Record.decode(Record(puzzle, Options()).encode()).puzzle == puzzle
    assert edit.with_grid(puzzle, edit.grid_text(puzzle)).grid == puzzle.grid
    assert next(edit.with_cell(puzzle, 0, 1, "ch").grid.cells())[:3] == ["IJ", "CH", "E"]


def test_a_near_miss_names_a_long_cell():
    solution = solved("K A T A R\nCH Q Z J V", "chatar")
    (miss,) = solution.near_misses
    assert (miss.reads, miss.length, wanted_letter(solution.matches.board, miss)) == ("KATAR", 5, "CH")


def test_a_word_with_too_many_spellings_is_refused_only_if_it_could_fit():
    with pytest.raises(PuzzleError, match="spellings; the limit is 4,096"):
        solved("1 13\n" + "A" * 13, "ä" * 13)
    with pytest.raises(PuzzleError, match="spellings; the limit is 4,096"):
        solved("CH C H A" + " A" * 16 + "\nA" + " A" * 19, json.dumps(["ch" * 20]))
    assert solved("1 3\nABC", "ä" * 13).not_found == ("ä" * 13,)


def test_words_with_the_same_spellings_share_their_hits_and_count_them_once(monkeypatch):
    monkeypatch.setattr(limits, "HITS", limits.HITS._replace(most=2 * 16))
    solution = solved("1 3\nAAE", "ä-\nä!")
    assert [(hit.col, hit.direction.name) for hit in solution.hits if hit.length == 2] == [(1, "E")] * 2
    assert (len(solution.hits), len(set(solution.matches.starts))) == (2 * 16, 1)


def test_a_list_beside_long_cells():
    puzzle = read_puzzle("IJ S Q Z     IJS\nV X J B      BIJL\nE W K IJ     OX\nR Y P L")
    assert (puzzle.grid[2, 3], puzzle.grid.cols, puzzle.words) == ("IJ", 4, ("IJS", "BIJL", "OX"))


def test_two_bare_thai_consonants_are_named():
    assert "ปล at row 2, column 2." in read_puzzle("แม ว ก\nน ปล ข").notes[-1]


def test_a_pair_that_may_be_a_slip_gets_a_warning():
    note = read_puzzle(DUTCH.replace("Q", "CH") + "\n\nijver\nijs").all_notes[-1]
    assert (note.text, note.kind) == ("Several letters were read as one cell: CH at row 2, column 2.", "warning")


def test_a_grids_only_ij_can_be_typed_back():
    puzzle = read_puzzle("IJ V E R X\nS Q Z J B\nE W K Y L\n\nijver\nijs")
    without = edit.with_cell(puzzle, 0, 0, "y")
    assert edit.with_cell(without, 0, 0, "ij").grid == puzzle.grid
    with pytest.raises(PuzzleError, match="one letter"):
        edit.with_cell(without, 0, 0, "ch")
