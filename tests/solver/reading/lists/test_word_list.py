import json

import pytest

from solver import PuzzleError, limits, read_puzzle

GRID = "5x7\nALLOFME\nIROBOTQ\nCATQDOG\nHENQEMU\nWORDSQ7"
PETS = ("CAT", "DOG", "HEN", "EMU")
LISTS = {
    "commas": ("CAT, DOG,\nHEN, EMU", PETS),
    "semicolons": ("CAT; I, ROBOT; ALL OF ME; DOG", ("CAT", "I, ROBOT", "ALL OF ME", "DOG")),
    "spaces": ("CAT DOG\nHEN EMU", PETS),
    "columns": ("CAT     ALL OF ME\nDOG\tHEN", ("CAT", "ALL OF ME", "DOG", "HEN")),
    "quoted": ('CAT,"I, ROBOT",DOG,HEN', ("CAT", "I, ROBOT", "DOG", "HEN")),
    "phrases": ("ALL OF ME\nI, ROBOT\nCAT DOG", ("ALL OF ME", "I, ROBOT", "CAT DOG")),
    "missing phrases": ("RED FOX\nBLUE JAY\nCAT", ("RED FOX", "BLUE JAY", "CAT")),
    "commas, none found": ("FOX, JAY, YAK", ("FOX", "JAY", "YAK")),
    "numbers": ("1. CAT\n2) DOG\n3.HEN\n(4) EMU", PETS),
    "bare numbers": ("1 CAT\n2 DOG\n3 HEN\n4 EMU", PETS),
    "numbers in columns": ("1. CAT  2. DOG\n3. HEN  4. EMU", PETS),
    "bullets": ("- CAT\n* DOG\n• HEN\n[ ] EMU", PETS),
    "a label": ("Words to find:\nCAT\nDOG\nHEN\nEMU", PETS),
    "a label on the line": ("Find these words: CAT DOG HEN EMU", PETS),
    "a bare label": ("Word bank\nCAT\nDOG\nHEN\nEMU", PETS),
    "a label that is a word": ("WORDS\nCAT", ("WORDS", "CAT")),
    "a title": ("Farm life\n=========\nCAT\nDOG\nHEN\nEMU", PETS),
    "a missing first word": ("YAK\n\nCAT\nDOG", ("YAK", "CAT", "DOG")),
    "instructions": ("Circle the hidden words.\nCAT\nDOG\nHEN\nEMU\n* Words can go E, S and W.", PETS),
    "an answer key": ("CAT\nDOG\nHEN\nEMU\n\nAnswer key\nCAT 3 1 E", PETS),
    "clues": ("CAT - it purrs\nDOG: it barks\nHEN (a bird)\nEMU - another", PETS),
    "a table": ("id,word,clue\n1,CAT,it purrs\n2,DOG,barks\n3,HEN,clucks\n4,EMU,runs", PETS),
    "any label on the line": ("Animals: CAT, DOG, HEN, and EMU.", PETS),
    "full-width commas": ("词语：\nCAT，DOG、HEN，EMU", PETS),
    "lettered, with blanks": ("a) CAT ___\nb) DOG ___\nc) HEN ___\nd) EMU ___", PETS),
    "half of each phrase is there": ("CAT FOOD\nHOT DOG", ("CAT FOOD", "HOT DOG")),
    "SOLUTION as a word": ("solution\nr2d2\nit's\nCAT", ("solution", "r2d2", "it's", "CAT")),
    "a label's word among words": ("CAT\nDOG\nit's\nvocabulary", ("CAT", "DOG", "it's", "vocabulary")),
    "a Python list": ("['CAT', 'DOG', 'HEN', 'EMU']", PETS),
    "phrases among commas": ("ALL OF ME, I ROBOT, CAT", ("ALL OF ME", "I ROBOT", "CAT")),
    "a full column": ("CAT   DOG  HEN\nWORDS EMU  FOX", ("CAT", "DOG", "HEN", "WORDS", "EMU", "FOX")),
    "clues first": ("It purrs: CAT\nIt barks: DOG\nIt clucks: HEN\nIt runs: EMU", PETS),
    "a heading in another case": ("Zwierzęta\nCAT\nDOG\nHEN\nEMU", PETS),
    "a footer": ("CAT\nDOG\nHEN\nEMU\nMore puzzles at example.org", PETS),
    "blanks before the words": ("___CAT\n___DOG\n___HEN\n___EMU", PETS),
    "a Markdown table": ("| Pet | Seen |\n|---|---|\n| CAT | |\n| DOG | |\n| HEN | |\n| EMU | |", PETS),
    "places after the words": ("CAT 3,1 E\nDOG 3,5 E\nHEN 4,1 E\nEMU 4,5 E", PETS),
    "an assignment": ("words = ['CAT', 'DOG', 'HEN', 'EMU']", PETS),
    "a form's blanks": ("Nombre: ____\nCAT\nDOG\nHEN\nEMU\nScore: ___ / 4", PETS),
    "a label in the list's case": ("Key Words\nAll Of Me\nCat", ("All Of Me", "Cat")),
    "a title and a footer in the list's case": (
        "Farm Life\nWeek 3\n\nAll Of Me\nCat\nDog\nHen\nEmu\n\nMrs Smith",
        ("All Of Me", "Cat", "Dog", "Hen", "Emu"),
    ),
    "a long first clue": ("CAT - It purrs when you stroke its back\nDOG - barks\nHEN - clucks\nEMU - runs", PETS),
    "a count": ("4\nCAT\nDOG\nHEN\nEMU", PETS),
    "JSON": ('["CAT", "DOG", "HEN", "EMU"]', PETS),
}


@pytest.mark.parametrize(("text", "words"), LISTS.values(), ids=LISTS)
def test_lists(text, words):
    assert read_puzzle(GRID, text).words == words


def test_an_unclear_list_says_how_to_fix_it():
    assert "put one word on a line" in read_puzzle(GRID, "RED FOX\nBLUE JAY").notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-----", "holds no words"),
        ("A" * 1001, "1,001 letters; the limit is 1,000"),
        ("A\nB\nC\nD", "4 words; the limit is 3"),
    ],
    ids=["no words", "a long word", "many words"],
)
def test_refusals(monkeypatch, text, message):
    monkeypatch.setattr(limits, "WORDS", limits.Limit(3, "words"))
    with pytest.raises(PuzzleError, match=message) as caught:
        read_puzzle(GRID, text)
    assert caught.value.part == "words"


REFERENCE_LISTS = {
    "titles like headings": ("CAT\nAnswer Key\nword\nGood Luck\nDOG", None),
    "spellings": ('"CAT"\nDOG,\n• HEN', None),
    "titles with colons": ("Key: 9 to 5\nThe Word: Cat\nCAT", None),
    "a split that finds only twice as many": ("CAT\nDOG, YAK", None),
    "a label, a rule and a comment": ("Words:\n---\n# pets\nCAT", ("CAT",)),
    "an answer key": ("CAT\nAnswers:\nCAT 3 1 E", ("CAT",)),
    "commas": ("CAT, DOG, HEN, EMU", PETS),
    "numbers": ("1. CAT\n2. DOG\n3. HEN\n4. EMU", PETS),
}


@pytest.mark.parametrize(("text", "words"), REFERENCE_LISTS.values(), ids=REFERENCE_LISTS)
def test_a_reference_grids_list_is_one_entry_a_line_in_either_file(text, words):
    grid = GRID.replace("5x7", "5 7")
    for puzzle in (read_puzzle(grid, text), read_puzzle(f"{grid}\n{text}")):
        assert (puzzle.words, bool(puzzle.notes)) == (words or tuple(text.split("\n")), bool(words))


def test_a_json_string_of_words_splits_alike_in_either_file():
    document = json.dumps({"grid": GRID.split()[1:], "words": "CAT DOG HEN EMU"})
    assert read_puzzle(document).words == read_puzzle(GRID, document).words == PETS


@pytest.mark.parametrize(
    ("key", "words"), [('{"CAT": "E"}', ("CAT",)), ('[{"word": "CAT"}]', ("CAT",)), ('"abc"', ()), ('["CAT."]', ())]
)
def test_a_json_key_is_the_list_only_if_it_names_words(key, words):
    assert read_puzzle(f'{{"grid": ["CATS", "OXEN"], "key": {key}}}').words == words
