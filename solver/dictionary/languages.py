"""The dictionaries for a grid with no list: the built-in English one, and those of the package pyspellchecker."""

from functools import lru_cache

from solver import dictionary
from solver.errors import PuzzleError, quoted

ENGLISH = "en"
LANGUAGES = {
    ENGLISH: "English",
    "es": "Spanish",
    "fr": "French",
    "de": "German",
    "nl": "Dutch",
    "it": "Italian",
    "pt": "Portuguese",
    "ru": "Russian",
}


def parse_language(text: str) -> str:
    """Return the code of a language that is given as `es` or `es-MX`, or English for no text."""
    code = text.strip().lower().replace("_", "-").partition("-")[0] or ENGLISH
    if code not in LANGUAGES:
        raise PuzzleError(
            f"there is no dictionary for the language {quoted(text)}. Choose from {', '.join(LANGUAGES)}."
        )
    return code


@lru_cache(2)
def words_of(language: str) -> tuple[str, ...]:
    if language == ENGLISH:
        return dictionary.words()
    from spellchecker import SpellChecker  # only here, to keep the command's start quick

    return tuple(sorted(filter(str.isalpha, SpellChecker(language=language))))
