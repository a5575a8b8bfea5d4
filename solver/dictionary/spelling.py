"""Looks words up as a speller does, and tells which language a list is in."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from solver import dictionary
from solver.cells import normalized
from solver.dictionary.languages import ENGLISH, LANGUAGES, words_of
from solver.search.alphabet import simplified

WORD = re.compile(r"[\w\u0300-\u036f]+(?:['’][^\Ws]{1,2}\b)?")  # with its accents, and an ending as in couldn't
_SAMPLE = 200  # entries
_MOST = 0.75  # of a list's words; a dictionary that knows so many settles its language


def words_in(entry: str) -> list[str]:
    """Return the entry's words, in lower case."""
    return [normalized("NFC", word) for word in WORD.findall(entry.lower())]


def look_up(plain_spellings: Collection[str], language: str) -> dict[str, list[str]]:
    """Return the language's words that have these plain spellings, by those."""
    found, wanted = defaultdict[str, list[str]](list), {hash(plain): plain for plain in plain_spellings}
    text, (hashes, starts) = _texts(language)[0], _index(language)
    for place in np.flatnonzero(np.isin(hashes, list(wanted))):
        found[wanted[hashes[place]]].append(text[starts[place] : starts[place + 1] - 1])
    return dict(found)


def long_words(initials: Collection[str], shortest: int, language: str) -> list[str]:
    """Return the language's words that start with one of these plain letters."""
    pairs = zip(*map(str.split, _texts(language)), strict=True)
    return [word for word, plain in pairs if plain[0] in initials and len(plain) >= shortest]


def languages_of(entries: Sequence[str], chosen: str) -> list[str]:
    """Return the language whose dictionary knows most of the list, and that of its translations, if it has any.

    The choice alone cannot tell, since it has a default.
    """
    words = {word for entry in entries[:_SAMPLE] for word in words_in(entry)}
    languages, known = _best_languages(words, chosen)
    rest = words - known
    if len(rest) >= max(2, (1 - _MOST) * len(words)):
        further, known = _best_languages(rest, chosen)
        languages += further if len(known) >= _MOST * len(rest) else []
    return languages


def plain_text(words: str) -> str:
    """Return many words in their plain spellings, with the white space between them kept."""
    for letter in set(re.findall(r"[^\sa-z]", words)):
        words = words.replace(letter, simplified(letter))
    return words


def _best_languages(words: set[str], chosen: str) -> tuple[list[str], set[str]]:
    """Return the language that knows most of the words, and those words. Of equals it is the chosen one, or all."""
    known: dict[str, set[str]] = {}
    for language in dict.fromkeys([chosen, *LANGUAGES]):
        found = look_up(list(map(simplified, words)), language)
        known[language] = {word for word in words if word in found or word in found.get(simplified(word), ())}
        if ENGLISH in known and max(map(len, known.values())) >= _MOST * len(words):
            break
    most = max(known.values(), key=len)
    best = [language for language in known if len(known[language]) == len(most)]
    return [chosen] if chosen in best else best, most


@cache
def _texts(language: str) -> tuple[str, str]:
    """Return the words, and their plain spellings. As two texts, they take a fifteenth of a set's memory."""
    text = " ".join([*words_of(language), *_further_words(language)])
    return text, plain_text(text)


@cache
def _index(language: str) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    """Return the hash of each word's plain spelling, and where each word starts in its text."""
    words, plain = map(str.split, _texts(language))
    starts = np.fromiter(accumulate((len(word) + 1 for word in words), initial=0), np.int32)
    return np.fromiter(map(hash, plain), np.int64), starts


def _further_words(language: str) -> list[str]:
    """Return the words that the language's dictionary lacks. The Spanish one has almost no plurals."""
    if language == "es":
        return list(map(_spanish_plural, words_of(language)))
    return dictionary.further_words() if language == ENGLISH else []


def _spanish_plural(word: str) -> str:
    if word[-1] in "aeiouáéíóú":
        return f"{word}s"
    if word[-1] == "z":
        return f"{word[:-1]}ces"
    return f"{word[:-2]}{simplified(word[-2:]) if word[-1] in 'ns' else word[-2:]}es"  # ratón, ratones
