"""Ordinary worksheets, in five languages and eight kinds of file, are read exactly."""

import re
from itertools import chain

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
@pytest.mark.parametrize("seed", range(3))
def test_all_other_text_is_the_title_or_left_out(kind, seed):
    sheet = worksheet(seed)
    (puzzle,) = read_puzzles(WRITERS[kind](sheet.blocks))
    shown = words_in([puzzle.title, *(piece.text for piece in puzzle.as_read.left_out)])
    texts = [[block] if isinstance(block, str) else chain(*block) for block in sheet.blocks]
    used = words_in([*sheet.words, *"".join(sheet.rows)])
    assert shown - used == words_in(chain(*texts)) - used


def words_in(texts):
    return {word for text in texts for word in re.findall(r"[^\W\d_]+", text)}
