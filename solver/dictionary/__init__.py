"""The built-in English dictionary, used when a puzzle has no word list."""

import os
from collections.abc import Sequence
from functools import cache

from solver.cells import normalized

MIN_LENGTH = 4
_FEW_LINES = 5
_LARGE = 8  # lines and letters; few lists have so many long words of one length
FOLDER = os.path.dirname(__file__)


def file_text(name: str) -> str:
    """Return a file of this folder."""
    with open(os.path.join(FOLDER, name), encoding="utf-8") as file:
        return file.read()


@cache
def words() -> tuple[str, ...]:
    return tuple(file_text("words.txt").split())


def further_words() -> list[str]:
    """Return names, abbreviations and British spellings. They are words too, but are not searched for."""
    return file_text("further.txt").split()


def is_wordlike(text: str) -> bool:
    """Return whether the text could be a word in a Latin script: nearly all its runs of three letters are English."""
    apart = text if text.isascii() else "".join(normalized("NFKD", character) for character in text)
    runs = _runs_of_three(apart.encode("ascii", "ignore").decode().lower())
    return bool(runs) and len(runs & _english_runs()) >= 0.85 * len(runs)


def could_be_words(texts: Sequence[str]) -> bool:
    """Return whether lines of about one length may be a list, and not rows, because many are like words.

    That cannot be told in other scripts, so there any few lines may be.
    """
    letters = ["".join(filter(str.isalpha, text)) for text in texts]
    if len(texts) < _FEW_LINES and not any(character.isascii() for text in letters for character in text):
        return True
    is_large = len(texts) >= _LARGE and min(map(len, letters)) >= _LARGE
    share = 3 / 4 if is_large else 1 / 3  # rows with words in them often look like words too
    return sum(map(is_wordlike, letters)) >= share * len(texts)


def _runs_of_three(text: str) -> set[str]:
    return {text[index : index + 3] for index in range(len(text) - 2)}


@cache
def _english_runs() -> set[str]:
    return _runs_of_three(" ".join(words()))
