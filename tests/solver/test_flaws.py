"""What makes a puzzle count as faulty, and what is said of it before it is printed."""

import pytest

from solver import cli, limits, read_puzzle, solve
from solver.checks import Fault
from solver.doubts import Doubts
from solver.paper.remarks import counts_by_kind, flaws_of, sheet_warnings
from tests.helpers import solved


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("2 4\nOWLS\nSHIT\nowls", "The grid spells 1 rude word."),
        ("3 4\nOWLS\nOWLS\nOWLS\nowls", 'The grid has 1 word more than once: "owls".'),
        ("1 4\nOWLS\nowls\nowl", 'The grid has 1 word only inside another: "owl".'),
        ("1 4\nOWLS\nowls\nemu", 'The sheet asks for 1 word that cannot be found: "emu".'),
        ("1 4\nOWLS\nowls\nOWLS", 'The list has 1 word twice: "OWLS".'),
        ("1 5\nOWLSQ\nowls\nq", 'The list has 1 word of one letter: "q".'),
        ("1 4\nSHIT\nshit", "The list has 1 word that may be taken as rude."),
        ("1 4\nOWLS", "The sheet has no word list."),
    ],
)
def test_each_fault_gets_a_warning(text, warning):
    assert sheet_warnings(solved(text)) == [warning]


def test_a_sound_puzzle_gets_none():
    assert sheet_warnings(solved("1 4\nOWLS\nowls")) == []


def test_doubts_get_a_warning():
    puzzle = read_puzzle("1 4\nOWLS\nowls").read_with(doubts=Doubts(cells=((0, 0),), list=True))
    assert sheet_warnings(solve(puzzle)) == ["Some letters may be misread.", "Part of the word list may be unread."]


def test_a_puzzle_that_is_too_large_to_check_is_not_passed_as_sound(monkeypatch):
    monkeypatch.setattr(limits, "CHECKED_LETTERS", limits.CHECKED_LETTERS._replace(most=1))
    flaws = flaws_of(solved("1 4\nOWLS\nowls\nemu"))
    assert [flaw.brief for flaw in flaws] == ["too large to check", "not found: emu"]


def test_a_new_kind_of_fault_needs_no_wording():
    solution = solved("1 4\nOWLS\nowls")
    vars(solution)["faults"] = (Fault("too easy", "owls"),)
    assert flaws_of(solution) == [("1 too easy", "The check finds a fault in 1 word: too easy.")]
    assert counts_by_kind({"too easy": 2, "rude": 1}) == ["1 rude word", "2 too easy"]


def test_the_command_warns_of_each_faulty_sheet(tmp_path, capsysbinary):
    (path := tmp_path / "book.txt").write_text("2 4\nOWLS\nOWLS\nowls\n2 4\nQQQQ\nGOAT\ngoat\noat\n")
    assert cli.main([str(path), "--format", "pdf", "--puzzle", "all"]) == 0
    notes = capsysbinary.readouterr().err.decode()
    assert 'more than once: "owls"' in notes and 'only inside another: "oat"' in notes
