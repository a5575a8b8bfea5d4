"""The faults of the word list itself."""

import unicodedata
from collections.abc import Iterator, Sequence

from solver.checks.fault import Fault
from solver.dictionary import rude
from solver.dictionary.spelling import languages_of, words_in
from solver.model import Puzzle
from solver.search.alphabet import Alphabet


def list_faults(puzzle: Puzzle, alphabet: Alphabet, language: str) -> Iterator[Fault]:
    """Yield the faults in the list's order. Entries that need the same letters, as `Fern` and `FERN` do, are one."""
    entries = list(dict.fromkeys(puzzle.words + puzzle.added_words))
    seen, rude_entries = set[str](), _rude_entries(entries, language)
    for word in entries:
        letters = alphabet.letters(word)
        spelling = "".join(letters)
        if spelling in seen or word in puzzle.as_read.listed_twice:
            yield Fault("listed twice", word)
        seen.add(spelling)
        if len(letters) == 1 and not _is_word_sign(letters[0]):
            yield Fault("one letter", word)
        if word in rude_entries:
            yield Fault("rude entry", word, None, *rude_entries[word])


def _rude_entries(entries: Sequence[str], chosen: str) -> dict[str, rude.RudeWord]:
    """Return the entries that are rude in the list's own language, each with its worst word."""
    suspects = {entry: words for entry in entries if (words := _suspect_words(entry))}
    languages = languages_of(entries, chosen) if suspects else []
    found = {entry: [rude.as_entry(word, languages) for word in words] for entry, words in suspects.items()}
    return {entry: min(filter(None, words)) for entry, words in found.items() if any(words)}


def _suspect_words(entry: str) -> list[str]:
    words = words_in(entry)
    suspects = list(filter(rude.is_rude_anywhere, dict.fromkeys([*words, "".join(words)])))
    return suspects if suspects and not rude.is_innocent_phrase(words) else []


def _is_word_sign(letter: str) -> bool:
    """Return whether the letter is Chinese, Japanese or Korean, where one is often a whole word."""
    return unicodedata.east_asian_width(letter[0]) == "W"
