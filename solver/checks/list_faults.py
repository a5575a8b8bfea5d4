"""The faults of the word list itself."""

import re
import unicodedata
from collections.abc import Iterator

from solver import dictionary
from solver.checks.fault import Fault
from solver.model import Puzzle
from solver.search.alphabet import Alphabet, simplified


def list_faults(puzzle: Puzzle, alphabet: Alphabet) -> Iterator[Fault]:
    """Yield the faults in the list's order. Entries that need the same letters, as `Fern` and `FERN` do, are one."""
    seen: set[str] = set()
    for word in dict.fromkeys(puzzle.words + puzzle.added_words):
        letters = alphabet.letters(word)
        spelling = "".join(letters)
        if spelling in seen or word in puzzle.listed_twice:
            yield Fault("listed twice", word)
        seen.add(spelling)
        if len(letters) == 1 and not _is_word_sign(letters[0]):
            yield Fault("one letter", word)
        if rude := list(filter(dictionary.is_rude, [simplified(word), *re.findall(r"\w+", word.lower())])):
            yield Fault("rude entry", word, is_mild=all(map(dictionary.is_mild, rude)))


def _is_word_sign(letter: str) -> bool:
    """Return whether the letter is Chinese, Japanese or Korean, where one is often a whole word."""
    return unicodedata.east_asian_width(letter[0]) == "W"
