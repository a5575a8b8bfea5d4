import pytest

from solver import PuzzleError, limits, read_puzzle

GRID = "5 7\nALLOFME\nIROBOTQ\nCATQDOG\nHENQEMU\nWORDSQ7"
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
