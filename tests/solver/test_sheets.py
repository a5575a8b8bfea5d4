"""What a sheet says, and how it fills its page."""

import numpy as np
import pypdfium2
import pytest

from solver import PuzzleError, export, make, read_puzzle, solve
from solver.dictionary.languages import LANGUAGES
from solver.making import make_booklet
from solver.reading import lists_in_text
from solver.recipe import SHAPES, Recipe

WORDS = ["otter", "heron", "badger", "kestrel", "stoat", "newt"]
CLUED = make_booklet(lists_in_text("cow: It gives milk\nduck: It says quack"), Recipe("easy"))[0]


def pdf_of(puzzle, **choices):
    return b"".join(export(solve(puzzle), "pdf", **choices))


def texts(puzzle, **choices):
    return [
        " ".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument(pdf_of(puzzle, **choices))
    ]


@pytest.mark.parametrize("words", [WORDS[:3], WORDS, [f"{word}{end}" for word in WORDS for end in ("s", "ly", "ing")]])
def test_a_sheet_fills_its_page(words):
    pixels = np.asarray(pypdfium2.PdfDocument(pdf_of(make(words)))[0].render(grayscale=True).to_pil())
    assert np.flatnonzero((pixels < 250).any(axis=1)).max() > 0.85 * len(pixels)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sheet_in_any_language_reads_back(language):
    puzzle = make(WORDS, title="River")
    again = read_puzzle(pdf_of(puzzle, language=language, pages="puzzles"))
    assert (again.grid, set(again.words), again.title, again.possible_words) == (puzzle.grid, set(WORDS), "River", [])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_reads_back(shape):
    puzzle = make(WORDS, shape=shape)
    assert read_puzzle(pdf_of(puzzle, pages="puzzles")).grid == puzzle.grid


def test_spanish_labels():
    sheet, key = texts(make(WORDS, "easy"), language="es")
    assert (
        "Nombre" in sheet and "Sopa de letras" in sheet and "horizontal y en vertical" in sheet and "Soluciones" in key
    )


def test_the_instruction_is_the_given_one_or_the_sheets_own_or_says_the_ways():
    own = read_puzzle("Pets\nCircle each of the words in red.\n\nC A T\nD O G\n\ncat\ndog")
    assert "Circle each of the words in red." in texts(own)[0]
    assert "They run across." in texts(make(own, directions="E"))[0]
    assert "Ring #them *all*" in texts(own, instruction="Ring #them *all*")[0]
    assert "words" not in texts(own, instruction="")[0]


def test_clues_stand_on_the_sheet_and_their_words_on_the_key():
    sheet, key = texts(CLUED, list="clues", no_name=True)
    assert "2. It says quack (4)" in sheet and "duck" not in sheet and "Name" not in sheet
    assert "2. duck: It says quack" in key
    assert "quack" not in texts(CLUED, list="none")[0]
    with pytest.raises(PuzzleError, match="no clues"):
        pdf_of(make(WORDS), list="clues")


def test_only_the_key_gives_the_message_away():
    sheet, key = texts(make(WORDS, message="Well done!"))
    assert "spell a message" in sheet and "Well" not in sheet and "Hidden message: Well done!" in key


def test_large_print_is_large_or_says_what_would_fit():
    text = pypdfium2.PdfDocument(pdf_of(make(WORDS, size=14), large_print=True))[0].get_textpage()
    capitals = [n for n in range(text.count_chars()) if text.get_text_range(n, 1) in ("E", "N", "h", "k")]
    assert min(text.get_charbox(n)[3] - text.get_charbox(n)[1] for n in capitals) > 0.7 * 18
    with pytest.raises(PuzzleError, match=r"room for \d+ rows of 17 columns"):
        pdf_of(make(WORDS, size=20), large_print=True)
