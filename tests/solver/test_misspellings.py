"""A slip in the list is never written into a grid that is right."""

import pytest

from solver import Options, read_puzzle, solve
from solver.making import can_mend, mend
from tests.helpers import sized


def puzzle_with(rows, words):
    return read_puzzle(sized([row.ljust(14, "Q") for row in (*rows, "", "", "")]), "\n".join(words))


@pytest.mark.parametrize(
    ("language", "in_grid", "entry", "meant"),
    [
        ("en", "BELIEVE", "beleive", "believe"),
        ("en", "FRIEND", "FRIAND", "FRIEND"),
        ("en", "UNTIL", "untill", "until"),
        ("en", "TOMORROW", "tommorow", "tomorrow"),
        ("en", "WEDNESDAY", "Wensday", "Wednesday"),
        ("en", "COULDNT", "coudn't", "couldn't"),
        ("fr", "EXEMPLE", "example", "exemple"),
        ("nl", "KONIJN", "konein", "konijn"),
        ("en", "SAID", "siad", "said"),
        ("en", "THE", "teh", "the"),
        ("en", "YRAURBEF", "Febuary", "February"),
        ("en", "NEIGHBOUR", "nieghbour", "neighbour"),
        ("en", "GRASS", "grasss", "grass"),
        ("en", "WATERVOLE", "water voel", "water vole"),
        ("es", "MANZANAS", "mansanas", "manzanas"),
        ("fr", "ELEPHANT", "éléphent", "éléphant"),
        ("fr", "FENÊTRE", "fenetre", "fenêtre"),
        ("de", "FAHRRAD", "Fahrad", "Fahrrad"),
        ("de", "SCHLUESSEL", "Schlüsel", "Schlüssel"),
        ("nl", "VLINDER", "vlinedr", "vlinder"),
        ("it", "SCUOLA", "squola", "scuola"),
        ("pt", "BORBOLETA", "borbuleta", "borboleta"),
    ],
)
def test_both_are_left_and_the_entry_is_named(language, in_grid, entry, meant):
    puzzle, options = puzzle_with([in_grid], [entry]), Options(language=language)
    after = mend(puzzle, options)
    assert (after.grid, after.words) == (puzzle.grid, (entry,))
    (note,) = after.notes
    assert entry in note and f'"{meant}"' in note
    assert not can_mend(puzzle, solve(puzzle, options).faults)


def test_the_lists_own_language_is_used_though_none_is_chosen():
    puzzle = puzzle_with(["MARIPOSA", "CABALLO", "CONEJO"], ["maripoza", "caballo", "conejo"])
    assert solve(puzzle).misspellings["maripoza"].word == "mariposa"


def test_other_faults_are_mended_around_the_word_that_is_meant():
    puzzle = read_puzzle("2 7\nBELIEVE\nQZXJVKQ\nbeleive\nbelies")
    after = mend(puzzle, Options())
    assert "".join(after.grid.row(0)) == "BELIEVE" and solve(after).not_found == ("beleive",)


@pytest.mark.parametrize(
    ("in_grid", "words"),
    [
        ("HOUSE", ["horse"]),
        ("HERMIONX", ["Hermione"]),
        ("HAMSTER", ["hamster", "hamz"]),
        ("MARIA", ["Maria", "Marya"]),
        ("USE", ["USA"]),
        ("LAI-KAY", ["Kai"]),
    ],
    ids=[
        "the entry is a word",
        "the grid's is none",
        "the grid's is part of another entry",
        "or is one",
        "an abbreviation",
        "a short name",
    ],
)
def test_otherwise_the_list_is_right(in_grid, words):
    assert solve(mend(puzzle_with([in_grid], words), Options())).not_found == ()


def test_an_entry_that_lacks_only_its_accents_is_no_other_word():
    assert solve(puzzle_with(["ETE", "EVE", "CAFÉ"], ["été", "café"])).misspellings == {}


def test_a_misspelt_entry_has_no_other_fault():
    faults = solve(puzzle_with(["BELIEVE"], ["beleive", "eev"])).faults
    assert [(fault.kind, fault.meant.word) for fault in faults] == [("missing", "believe"), ("missing", "eve")]


def test_an_entry_that_the_user_vouches_for_is_written():
    after = mend(puzzle_with(["BELIEVE", "FRIEND"], ["beleive", "friand"]), Options(), trusted=["friand"])
    assert solve(after).not_found == ("beleive",) and after.as_shown.mended == ((1, 3),)
