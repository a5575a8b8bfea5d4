"""Looks words up as a speller does, and tells which language a list is in."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache

from solver import dictionary
from solver.cells import normalized
from solver.dictionary.languages import ENGLISH, LANGUAGES, words_of
from solver.search.alphabet import simplified

WORD = re.compile(r"[\w\u0300-\u036f]+")  # with its accents, composed or not
_SAMPLE = 200  # entries
_MOST = 0.75  # of a list's words; a dictionary that knows so many settles its language


def words_in(entry: str) -> list[str]:
    """Return the entry's words, in lower case."""
    return [normalized("NFC", word) for word in WORD.findall(entry.lower())]


def look_up(plain_spellings: Collection[str], language: str) -> dict[str, list[str]]:
    """Return the language's words that have these plain spellings, by those."""
    found, wanted = defaultdict[str, list[str]](list), set(plain_spellings)
    for word, plain in zip(*map(str.split, _texts(language)), strict=True):
        if plain in wanted:
            found[plain].append(word)
    return dict(found)


def languages_of(entries: Sequence[str], chosen: str) -> list[str]:
    """Return the language whose dictionary knows most of the list: the chosen one if it can be, or else all equals.

    The choice alone cannot tell, since it has a default.
    """
    words = {simplified(word) for entry in entries[:_SAMPLE] for word in words_in(entry)}
    known = {language: len(look_up(words, language)) for language in dict.fromkeys([chosen, ENGLISH])}
    if max(known.values()) < _MOST * len(words):
        known |= {language: len(look_up(words, language)) for language in LANGUAGES if language not in known}
    best = [language for language, count in known.items() if count == max(known.values())]
    return [chosen] if chosen in best else best


@cache
def _texts(language: str) -> tuple[str, str]:
    """Return the words, and their plain spellings. As two texts, they take a fifteenth of a set's memory."""
    text = plain = " ".join([*words_of(language), *_further_words(language)])
    for letter in set(re.findall(r"[^ a-z]", text)):
        plain = plain.replace(letter, simplified(letter) or letter)
    return text, plain


def _further_words(language: str) -> list[str]:
    """Return the words that the language's dictionary lacks. The Spanish one has almost no plurals."""
    if language == "es":
        return list(map(_spanish_plural, words_of(language)))
    return dictionary.FURTHER_FILE.read_text("utf-8").split() if language == ENGLISH else []


def _spanish_plural(word: str) -> str:
    if word[-1] in "aeiouáéíóú":
        return f"{word}s"
    if word[-1] == "z":
        return f"{word[:-1]}ces"
    return f"{word[:-2]}{simplified(word[-2:]) if word[-1] in 'ns' else word[-2:]}es"  # ratón, ratones
