import json

import pytest

from solver import Direction, cli, read_puzzle, solve
from solver.checks.wording import check_notes
from solver.edit import with_word
from solver.model import Piece
from tests.helpers import solved, text_of

CASES = {
    "rude, backwards": ("1 6\nQPARCQ\nQP", [("rude", "crap", 0, 4, "W", False)]),
    "part of a listed word": ("1 5\nSCRAP\nscrap", []),
    "with no list": ("1 5\nSCRAP", [("rude", "crap", 0, 1, "E", False)]),
    "repeated": ("2 3\nOWL\nLWO\nowl", [("repeated", "owl", 1, 2, "W")]),
    "the same cells are not inside each other": ("1 4\nSTOP\nstop\npots\nSTOP", []),
    "in a Turkish grid": ("1 5\nPISSİ\nsi", [("rude", "piss", 0, 0, "E", False)]),
    "a palindrome": ("1 3\nEYE\neye", []),
    "only inside another": ("1 7\nHAMSTER\nhamster\nham", [("inside", "ham", 0, 0, "E")]),
    "inside and elsewhere": ("1 7\nHAMSHAM\nhams\nham", []),
    "inside and twice elsewhere": ("1 10\nHAMSHAMHAM\nhams\nham", [("repeated", "ham", 0, 7, "E")]),
    "mild": ("1 4\nQTIT\nQT", [("rude", "tit", 0, 1, "E", True)]),
}


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize(("text", "findings"), CASES.values(), ids=CASES)
def test_findings(text, findings, first):
    checks = json.loads(text_of(solved(text, check=True, first=first), "json"))["checks"]
    assert [tuple(check.values()) for check in checks] == findings


@pytest.mark.parametrize(
    ("grid", "note"), [("CRAPOWL", "c••• is a rude word: row 1, column 1, E."), ("QZJXOWL", "No fault")]
)
def test_the_commands_notes(tmp_path, capfd, grid, note):
    (tmp_path / "puzzle.txt").write_text(f"1 7\n{grid}\nowl")
    assert cli.main([str(tmp_path / "puzzle.txt"), "--check"]) == 0
    assert note in capfd.readouterr().err


@pytest.mark.parametrize(
    ("words", "faults"),
    [
        ("FERN\nFERN", [("listed twice", "FERN")]),
        ("Fern\nF-E-R-N", [("listed twice", "F-E-R-N")]),
        ("Words: fern, shit, fern", [("listed twice", "fern"), ("rude entry", "shit")]),
        ('["fern", "fern"]', [("listed twice", "fern")]),
        ("FERN\nZ", [("one letter", "Z")]),
        ("FERN\nblue tit\nScunthorpe", [("rude entry (mild)", "blue tit")]),
        ("FERN\nS-H-I-T\n猫", [("rude entry", "S-H-I-T")]),
        ("FERN\nyak\nwak", []),
    ],
)
def test_faults_of_the_list(words, faults):
    found = solved("F E R N\nS H I T\nQ Z X J", words).faults
    assert [(fault.label, fault.word) for fault in found if fault.is_in_list] == faults


@pytest.mark.parametrize(
    ("text", "options", "notes"),
    [
        ("1 4\nOWLQ\nowl", {}, ["No fault was found."]),
        ("1 4\nOWLQ", {}, ["No rude word was found.", "There is no word list"]),
        ("1 4\nCRAP\ncrap", {}, ["crap is in the list, and may be taken as rude."]),
        ("1 4\nOWLQ\nowl\nox", {"min_length": 3}, ["No fault was found.", "The search skipped 1 short word."]),
        ("1 5\nOWLWO\nowl", {"directions": frozenset({Direction.E})}, ["No fault", "Second copies were looked"]),
    ],
)
def test_the_all_clear_claims_only_what_was_checked(text, options, notes):
    *said, last = check_notes(solved(text, **options))
    assert len(said) == len(notes) and all(map(str.startswith, said, notes))
    assert last.startswith("Rude words were looked for in 9 languages. The shortest in Spanish,")


def test_a_rude_word_that_is_added_later_is_a_fault_too():
    puzzle = with_word(read_puzzle("2 4\nSHIT\nOWLQ\nowl"), "shit")
    assert [fault.kind for fault in solve(puzzle).faults] == ["rude entry"]


def test_the_all_clear_says_that_text_was_left_out(tmp_path, capsys, monkeypatch):
    (path := tmp_path / "owl.txt").write_text("1 3\nOWL\nowl")
    puzzle = read_puzzle(path).read_with(left_out=(Piece("emu", may_be_word=True),))
    monkeypatch.setattr("solver.cli.command.chosen_puzzles", lambda *_: {1: puzzle})
    assert cli.main([str(path), "--check"]) == 0
    assert capsys.readouterr().err.splitlines()[:2] == [
        'Note: Some text was left out that may belong in the list: "emu".',
        "Note: No fault was found, but some text was left out that may belong in the list.",
    ]
