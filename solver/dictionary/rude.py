"""Which words are rude, and to whom. The lists are in rude.toml."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from solver import dictionary
from solver.dictionary import file_text
from solver.dictionary.languages import ENGLISH, LANGUAGES
from solver.search.alphabet import plain_spellings

_SHORTEST_FOREIGN = 4  # shorter words of another language are in every grid, and offend nobody there
BY_SCRIPT = {"ru": "Russian", "he": "Hebrew"}  # a word's letters show that it is of these languages
NAMES = LANGUAGES | BY_SCRIPT


class RudeWord(NamedTuple):
    is_mild: bool
    language: str


class _List(NamedTuple):
    words: dict[str, RudeWord]  # by each plain spelling
    spelled: frozenset[str]  # with their accents and without
    stems: re.Pattern[str]
    innocent: re.Pattern[str]


@cache
def every_word() -> tuple[str, ...]:
    """Return the plain spellings of all the lists' words."""
    return tuple(dict.fromkeys(word for listed in _lists().values() for word in listed.words))


@cache
def reported(language: str) -> dict[str, RudeWord]:
    """Return, by plain spelling, those that a check in this language reports."""
    lists = _lists()
    foreign = {word: rude for other in reversed(NAMES) for word, rude in lists[other].words.items()}
    foreign = {word: rude for word, rude in foreign.items() if len(word) >= _SHORTEST_FOREIGN}
    for word in foreign.keys() & dictionary.words():
        del foreign[word]
    for listed in map(lists.__getitem__, BY_SCRIPT):  # only their own grids spell these
        foreign |= {word: rude for word, rude in listed.words.items() if not listed.innocent.fullmatch(word)}
    return foreign | lists[ENGLISH].words | lists[language].words


def is_unfit(word: str, language: str) -> bool:
    """Return whether this language's dictionary must not show one of its words."""
    own = _lists()[language]
    is_rude = word in own.spelled or word in reported(language) or own.stems.fullmatch(word)
    return bool(is_rude) and not own.innocent.fullmatch(word)


def is_rude_anywhere(word: str) -> bool:
    """Return whether a word in lower case is rude in some language. That is quick to tell, and seldom so."""
    spelled, stems = _all_together()
    return word in spelled or bool(stems.fullmatch(word))


def is_innocent_phrase(words: Sequence[str]) -> bool:
    """Return whether the words together are a name such as Moby Dick."""
    return len(words) > 1 and bool(_lists()[ENGLISH].innocent.fullmatch("".join(words)))


def as_entry(word: str, languages: Collection[str]) -> RudeWord | None:
    """Return how a word in lower case is rude in a list of these languages. English ones are known everywhere."""
    own = {language: _lists()[language] for language in (*languages, *BY_SCRIPT)}
    if any(listed.innocent.fullmatch(word) for listed in own.values()):
        return None
    for language, listed in own.items():
        if word in listed.spelled or listed.stems.fullmatch(word):
            return listed.words.get(word, RudeWord(False, language))
    return _lists()[ENGLISH].words.get(word)


@cache
def _all_together() -> tuple[frozenset[str], re.Pattern[str]]:
    lists = [_lists()[language] for language in NAMES]
    stems = re.compile("|".join(listed.stems.pattern for listed in lists if listed.stems.pattern))
    return frozenset().union(*(listed.spelled for listed in lists)), stems


@cache
def _lists() -> dict[str, _List]:
    import tomllib  # only here, to keep the command's start quick

    tables = tomllib.loads(file_text("rude.toml"))
    return {language: _list(language, table) for language, table in tables.items()}


def _list(language: str, table: dict[str, str]) -> _List:
    groups = {name: [word for part in text.split() for word in _spelled_out(part)] for name, text in table.items()}
    innocent = groups.pop("innocent", [])
    words, spelled, stems = dict[str, RudeWord](), set(), []
    for name, patterns in groups.items():
        for pattern in patterns:
            word = pattern.strip("*")
            plain = plain_spellings(word)
            words |= dict.fromkeys(plain, RudeWord(name == "mild", language))
            spelled |= {word, *plain}
            if word != pattern:
                stems += [pattern.replace(word, spelling) for spelling in {word, *plain}]
    return _List(words, frozenset(spelled), _any_of(stems), _any_of(innocent))


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(patterns).replace("*", ".*"))


def _spelled_out(pattern: str) -> list[str]:
    """Return the words that a pattern of groups, `|` and `?` stands for."""
    part = re.search(r"\([^()]*\)\??|\w\?", pattern)  # an innermost group, or an optional letter
    if not part:
        return [pattern]
    choices = part[0].strip("()?").split("|")
    if part[0].endswith("?"):
        choices.append("")
    return [
        word for choice in choices for word in _spelled_out(pattern[: part.start()] + choice + pattern[part.end() :])
    ]
