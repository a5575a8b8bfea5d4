import json
import re
from dataclasses import replace

import pytest

from solver import cli, dictionary, read_puzzle
from solver.model import Piece
from solver.notes import with_doubt_notes
from tests.helpers import solved, text_of

CASES = {
    "rude, backwards": ("1 6\nQPARCQ\nQP", [("rude", "crap", 0, 4, "W")]),
    "part of a listed word": ("1 5\nSCRAP\nscrap", []),
    "with no list": ("1 5\nSCRAP", [("rude", "crap", 0, 1, "E")]),
    "repeated": ("2 3\nOWL\nLWO\nowl", [("repeated", "owl", 1, 2, "W")]),
    "the same cells are not inside each other": ("1 4\nSTOP\nstop\npots\nSTOP", []),
    "in a Turkish grid": ("1 5\nPISSİ\nsi", [("rude", "piss", 0, 0, "E")]),
    "a palindrome": ("1 3\nEYE\neye", []),
    "only inside another": ("1 7\nHAMSTER\nhamster\nham", [("inside", "ham", 0, 0, "E")]),
    "inside and elsewhere": ("1 7\nHAMSHAM\nhams\nham", [("repeated", "ham", 0, 4, "E")]),
}


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize(("text", "findings"), CASES.values(), ids=CASES)
def test_findings(text, findings, first):
    checks = json.loads(text_of(solved(text, check=True, first=first), "json"))["checks"]
    assert [tuple(check.values()) for check in checks] == findings


def test_the_rude_words_are_those_that_the_dictionary_leaves_out():
    excluded, rude = re.compile("|".join(dictionary.excluded_patterns())), dictionary.rude_words()
    assert len(rude) > 200 and all(map(excluded.fullmatch, rude))
    assert set(rude).isdisjoint(dictionary.words())


@pytest.mark.parametrize(
    ("grid", "note"), [("CRAPOWL", "c••• is a rude word: row 1, column 1, E."), ("QZJXOWL", "No fault")]
)
def test_the_commands_notes(tmp_path, capfd, grid, note):
    (tmp_path / "puzzle.txt").write_text(f"1 7\n{grid}\nowl")
    assert cli.main([str(tmp_path / "puzzle.txt"), "--check"]) == 0
    assert note in capfd.readouterr().err


@pytest.mark.parametrize(
    ("text", "cell", "is_free"),
    [
        ("1 4\nCRAP\nQQ", (0, 2), True),
        ("2 4\nCRAP\nQQXQ\nAX", (0, 1), True),
        ("1 7\nHAMSTER\nhamster\nham", (0, 1), False),
        ("2 3\nOWL\nLWO\nowl", (1, 1), True),
    ],
)
def test_a_finding_names_the_cell_to_change(text, cell, is_free):
    (finding,) = solved(text).findings
    assert (finding.cell, finding.is_free) == (cell, is_free)


def test_the_all_clear_says_that_text_was_left_out(tmp_path, capsys, monkeypatch):
    (path := tmp_path / "owl.txt").write_text("1 3\nOWL\nowl")
    puzzle = with_doubt_notes(replace(read_puzzle(path), left_out=(Piece("emu", may_be_word=True),)))
    monkeypatch.setattr(cli, "chosen_puzzle", lambda *_: puzzle)
    assert cli.main([str(path), "--check"]) == 0
    assert capsys.readouterr().err.splitlines()[:2] == [
        'Note: Some text was left out that may belong in the list: "emu".',
        "Note: No fault was found, but some text was left out that may belong in the list.",
    ]
