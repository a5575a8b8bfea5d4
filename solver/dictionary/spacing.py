"""Puts the spaces back into a hidden message."""

import gzip
import json
import math
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise

from solver.cells import each_cell
from solver.dictionary.languages import ENGLISH
from solver.dictionary.spelling import plain_text
from solver.search.alphabet import simplified

_LONGEST_WORD = 24  # cells
# A word's cost is minus the logarithm of its share of all words.
_DIGITS = 10  # the cost of a number
_MOST = 3.1  # for each letter. Sentences cost about 1.7, lists of nouns 2, and random letters seldom under 4.


def words_of_message(letters: str, language: str) -> list[str]:
    """Return the letters as the likeliest run of words of this language or of English, or else as one."""
    cells = list(each_cell(letters))
    for each in dict.fromkeys([language, ENGLISH]):
        cost, ends = _cheapest(list(map(simplified, cells)), each)
        if cost < _MOST * len(cells):
            return ["".join(cells[start:stop]) for start, stop in pairwise(ends)]
    return [letters]


def _cheapest(cells: list[str], language: str) -> tuple[float, list[int]]:
    """Return the least cost of the cells as words, and where those begin and end."""
    best: list[tuple[float, list[int]]] = [(0, [0])]
    for stop in range(1, len(cells) + 1):
        starts = range(max(0, stop - _LONGEST_WORD), stop)
        cost, start = min((best[start][0] + _cost("".join(cells[start:stop]), language), start) for start in starts)
        best.append((cost, [*best[start][1], stop]))
    return best[-1]


def _cost(word: str, language: str) -> float:
    counts, total = _counts(language)
    if word in counts:
        return math.log(total / counts[word])
    return _DIGITS if word.isdecimal() else math.inf


@lru_cache(2)
def _counts(language: str) -> tuple[dict[str, int], int]:
    """Return how often each plain spelling is used, and the sum. A `SpellChecker` takes thrice as long to load them."""
    counts = json.loads(gzip.decompress((files("spellchecker") / f"resources/{language}.json.gz").read_bytes()))
    total = sum(counts.values())
    for word, plain in zip(list(counts), plain_text("\n".join(counts)).split("\n"), strict=True):
        if plain != word:
            counts[plain] = counts.get(plain, 0) + counts[word]
    return counts, total
