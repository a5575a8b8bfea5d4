"""The faults format."""

import csv
from dataclasses import replace

import pytest

from solver import cli, limits, read_puzzle, solve
from tests.helpers import solved, text_of

HEADER = "puzzle,page,title,kind,word,row,column,direction\n"
BOOK = "2 4\nOWLS\nQQQQ\nowls\nemu\n2 4\nQQQQ\nGOAT\ngoat\nyak\n"


def test_a_sound_puzzle_has_only_the_header():
    assert text_of(solved("1 4\nOWLS\nowls"), "faults") == HEADER


def test_places_count_from_one_and_a_missing_word_has_none():
    table = text_of(solved("2 4\nOWLS\nOWLS\nowls\nemu"), "faults")
    assert table == HEADER + "1,1,,repeated,owls,2,1,E\n1,1,,missing,emu,,,\n"


def test_a_spreadsheet_takes_every_text_as_text():
    puzzle = replace(read_puzzle("1 4\nOWLS\nowls"), title='=SUM("a")', words=("owls", "+emu, yak"))
    assert text_of(solve(puzzle), "faults") == HEADER + '1,1,"\'=SUM(""a"")",missing,"\'+emu, yak",,,\n'


@pytest.fixture
def book(tmp_path):
    (path := tmp_path / "book.txt").write_text(BOOK)
    return [str(path), "--format", "faults", "--puzzle"]


@pytest.mark.parametrize(("chosen", "first"), [("all", "1,1,,missing,emu,,,\n"), ("2", "")])
def test_a_book_has_one_header_and_true_numbers(book, capsys, chosen, first):
    assert cli.main([*book, chosen]) == 0
    assert capsys.readouterr().out == f"{HEADER}{first}2,1,,missing,yak,,,\n"


def test_a_refusal_comes_before_any_output(book, capsys, monkeypatch):
    monkeypatch.setattr(limits, "CHECKED_LETTERS", limits.CHECKED_LETTERS._replace(most=1))
    assert cli.main([*book, "all"]) == 2
    out, err = capsys.readouterr()
    assert out == "" and "in puzzle 1, " in err


def test_a_title_with_a_number_is_plain_text():
    assert text_of(solved("# Puzzle 12\n1 4\nOWLS\nowls\nemu"), "faults") == HEADER + "1,1,Puzzle 12,missing,emu,,,\n"


def test_a_puzzle_that_could_not_be_read_has_a_row_in_its_place(tmp_path, capsys):
    (path := tmp_path / "book.txt").write_text(
        BOOK.replace("emu\n", "emu\n5 5\nGOATS\nQQQQ\nQQQQQ\nQWERT\nASDFG\ngoat\n")
    )
    assert cli.main([str(path), "--format", "faults", "--puzzle", "all"]) == 0
    _, first, unread, last = csv.reader(capsys.readouterr().out.splitlines())
    assert (first[0], last[0], unread[:4], unread[5:]) == ("1", "3", ["2", "", "", "unread"], ["", "", ""])
    assert "line 8" in unread[4]
