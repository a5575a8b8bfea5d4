"""Joins the letters of text that is set with letter spacing. A grid's rows look much like it, and are left alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

import numpy as np

from solver import dictionary
from solver.cells import is_right_to_left
from solver.reading.gaps import chained, split_when
from solver.reading.pdf.text_grid import SMALLEST
from solver.reading.pdf.words import Word, from_the_right, lines_of

# In ems:
_WIDEST = 1.5  # letter spacing
_EVEN = 0.02  # by how much the gaps of spaced text differ, but for kerned pairs
_SPACE = 0.18  # by how much a space between words is wider than those gaps
_IN_COLUMN = 0.04  # how far a letter in a column may stand from the one above or below
_SAME_LINE = 0.5
_NEXT_LINE = 3

_ALIGNED = 0.7  # the share of letters that stand in columns, beyond which they are cells

_SpacedWord = list[Word]  # letters that are evenly set apart: one word


def with_spaced_text_joined(words: Sequence[Word]) -> list[Word]:
    """Return the words with those spaced letters joined that are plainly no grid's."""
    stacks = chained(_runs(words), _goes_under)
    if not stacks:
        return list(words)
    places = _places(words)
    return _joined(words, [run for stack in stacks if not _may_be_rows(stack, places) for run in stack])


def with_spaced_letters_joined(words: Sequence[Word]) -> list[Word]:
    """Return the words with all spaced letters joined. This is for what the grids have left."""
    return _joined(words, list(_runs(words)))


def _runs(words: Sequence[Word]) -> Iterator[_SpacedWord]:
    for line in lines_of([word for word in words if word.is_spaced and len(word.text) <= 2]):
        for letters in split_when(line, _are_unrelated):
            yield from _runs_among(letters)


def _are_unrelated(before: Word, after: Word) -> bool:
    """Return whether both the type and a gap part two letters. The type alone may change within a grid's row."""
    has_other_type = (before.font, before.size) != (after.font, after.size)
    return has_other_type and after.left - before.right > _WIDEST * before.size


def _runs_among(letters: list[Word]) -> list[_SpacedWord]:
    """Return the words in a line of letters, if most gaps are the same. In a table, they are not."""
    gaps, size = _gaps(letters), letters[0].size
    if not gaps or median_low(gaps) > _WIDEST * size:
        return []
    usual = median_low(gaps)
    inner = [gap for gap in gaps if gap < usual + _SPACE * size]
    if 2 * sum(abs(gap - usual) < _EVEN * size for gap in inner) < len(inner):
        return []
    runs = split_when(letters, lambda before, after: after.left - before.right >= usual + _SPACE * size)
    return [run for run in runs if len(run) > 1]


def _gaps(letters: list[Word]) -> list[float]:
    return [after.left - before.right for before, after in pairwise(letters)]


def _goes_under(stack: list[_SpacedWord], run: _SpacedWord) -> bool:
    """Return whether the run is on the line below the stack, overlaps it, and is spaced like it."""
    above, size = stack[-1], run[0].size
    is_next_line = 0 < run[0].y - above[0].y < _NEXT_LINE * size
    overlaps = run[0].left <= above[-1].right and above[0].left <= run[-1].right
    return is_next_line and overlaps and abs(median_low(_gaps(run)) - median_low(_gaps(above))) < _SPACE * size


def _may_be_rows(stack: list[_SpacedWord], places: np.ndarray) -> bool:
    """Return whether the runs are a rectangle, or else stand in columns and are no words."""
    width, count = Counter(map(len, stack)).most_common(1)[0]
    if width >= SMALLEST and count >= SMALLEST - 1 and 2 * count > len(stack):
        return True
    texts = [_as_word(run).text for run in stack]
    if len(texts) >= SMALLEST and 2 * sum(map(dictionary.is_wordlike, texts)) > len(texts):
        return False
    return _share_in_columns(stack, places) > _ALIGNED


def _places(words: Sequence[Word]) -> np.ndarray:
    """Return each word's y, and then its left edge, middle and right edge."""
    return np.array([(word.y, word.left, word.x, word.right) for word in words])


def _share_in_columns(stack: list[_SpacedWord], places: np.ndarray) -> float:
    """Return the share of the letters that have a word right above or below, centred or flush."""
    size, aligned = stack[0][0].size, []
    for run in stack:
        rises = np.abs(places[:, 0] - run[0].y) / size
        near = places[(rises > _SAME_LINE) & (rises < _NEXT_LINE), 1:]
        distances = np.abs(_places(run)[:, None, 1:] - near) / size
        aligned.append((distances < _IN_COLUMN).any(axis=1))
    return float(np.concatenate(aligned).mean(axis=0).max())


def _joined(words: Sequence[Word], runs: list[_SpacedWord]) -> list[Word]:
    if not runs:
        return list(words)
    taken = {letter for run in runs for letter in run}
    return [word for word in words if word not in taken] + [_as_word(run) for run in runs]


def _as_word(run: _SpacedWord) -> Word:
    texts = [letter.text for letter in run]
    text = from_the_right(texts) if is_right_to_left(texts) else "".join(texts)
    return run[0]._replace(text=text, right=run[-1].right, is_spaced=False, spacing=median_low(_gaps(run)))
