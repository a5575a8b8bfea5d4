import json
import unicodedata

import pytest

from solver import PuzzleError, dictionary, edit, read_puzzle
from solver.grid import Grid
from solver.search.alphabet import simplified

CAT = "1 3\nCAT\ncat"
WAYS_IN = {
    "a grid": lambda cell: Grid([f"{cell}AT"]),
    "a file": lambda cell: read_puzzle(f"1 3\n{cell}AT\ncat"),
    "a list": lambda cell: read_puzzle(CAT, f"{cell}at\ncat"),
    "an escaped grid": lambda cell: read_puzzle(json.dumps({"grid": [f"{cell}AT", "DOG"], "words": ["dog"]})),
    "an escaped word": lambda cell: read_puzzle(json.dumps({"grid": ["CAT", "DOG"], "words": [f"{cell}at"]})),
    "an edited grid": lambda cell: edit.with_grid(read_puzzle(CAT), f"{cell}AT"),
    "an edited list": lambda cell: edit.with_words(read_puzzle(CAT), f"{cell}at"),
    "a typed word": lambda cell: edit.with_word(read_puzzle(CAT), f"{cell}at"),
    "a respelling": lambda cell: edit.with_spelling(read_puzzle(CAT), "cat", f"{cell}at"),
    "a correction": lambda cell: edit.with_cell(read_puzzle(CAT), 0, 0, cell),
}


def cell_of(code_points):
    return ("C" + "\u0301\u0316" * code_points)[:code_points]


@pytest.mark.parametrize("take", WAYS_IN.values(), ids=WAYS_IN)
def test_a_cell_has_at_most_32_code_points(take):
    assert take(cell_of(32))
    for size in (33, 120_001):
        with pytest.raises(PuzzleError, match=f"{size:,} code points; the limit is 32"):
            take(cell_of(size))


def test_a_long_run_of_marks_is_never_normalised(monkeypatch):
    normalize, sizes = unicodedata.normalize, []
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: sizes.append(len(text)) or normalize(form, text))
    assert simplified(cell_of(5000) + "at") == "cat"
    assert dictionary.is_wordlike(cell_of(5000) + "at")
    assert max(sizes) == 32
