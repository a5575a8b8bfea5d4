"""Tells a word list that came without its grid. A few words of one length in it may pass for rows."""

from collections.abc import Sequence

from solver import dictionary
from solver.reading.assemble.entries import parts
from solver.reading.assemble.labels import is_prose
from solver.reading.assemble.looks import is_sentence
from solver.reading.evidence import sample
from solver.reading.lines import Line
from solver.reading.text.grid.checked import CheckedGrid
from solver.reading.text.grid.rows import SOLID

_FEWEST_WORDS = 4
_MOST = 0.75
_LONGEST_WORD = 24
_FEW_ROWS = 3


def is_word_list(lines: Sequence[Line]) -> bool:
    """Return whether most lines of a file that has no grid are words or short phrases."""
    texts = [line.text for line in sample(lines)]
    words = [part for text in texts if not is_sentence(text) for part in parts(text)]
    is_short = [1 < len(word) <= _LONGEST_WORD and word.count(" ") < 3 for word in words]
    return sum(is_short) >= max(_FEWEST_WORDS, _MOST * len(words), _MOST * len(texts))


def is_part_of_list(found: CheckedGrid, lines: Sequence[Line], list_sample: Sequence[str]) -> bool:
    """Return whether the file's only grid is really a few words of a list, which happen to have one length."""
    if found.size or found.block[0].style != SOLID or found.grid.cols > _LONGEST_WORD or not is_word_list(lines):
        return False
    rows = [row.line.text.strip() for row in found.block]
    others = _entries_around(found, lines)
    if found.evidence.holds_some(others) or found.evidence.holds_some(list_sample):
        return False
    if sum(map(dictionary.is_wordlike, sample(rows))) >= _MOST * len(sample(rows)):
        is_word_square = not others and (bool(list_sample) or len(rows) == found.grid.cols)
        return not is_word_square
    # In another language, only its place tells: it is a small part of one run of lines.
    return len(rows) <= min(_FEW_ROWS, len(others)) and not any(line.gap for line in lines[1:])


def _entries_around(found: CheckedGrid, lines: Sequence[Line]) -> list[str]:
    texts = [line.text for line in sample(lines) if line.number not in found.numbers]
    return [part for text in texts if not is_prose(text) for part in parts(text)]
