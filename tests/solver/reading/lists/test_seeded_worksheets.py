"""Ordinary worksheets, in five languages and eight kinds of file, are read exactly."""

import pytest

from solver import read_puzzles
from tests.worksheets import WRITERS, worksheet

SHEETS_OF_A_KIND = 10


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("number", range(SHEETS_OF_A_KIND))
def test_no_word_is_lost_and_none_invented(kind, number):
    sheet = worksheet(f"{kind} {number}")
    (puzzle,) = read_puzzles(WRITERS[kind](sheet.blocks))
    assert (list(puzzle.grid.lines()), sorted(puzzle.words)) == (sheet.rows, sorted(sheet.words))


@pytest.mark.parametrize("kind", WRITERS)
def test_every_paragraph_is_the_title_or_left_out(kind):
    sheet = worksheet(15)
    (puzzle,) = read_puzzles(WRITERS[kind](sheet.blocks))
    paragraphs = [block for block in sheet.blocks if isinstance(block, str)]
    shown = " ".join([puzzle.title, *(piece.text for piece in puzzle.left_out)])
    assert len(paragraphs) > 3
    assert [text for text in paragraphs if text.split()[0] not in shown] == []
