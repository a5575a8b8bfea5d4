"""Finds the missing words that the list misspells, where the grid is right."""

import string
from collections import defaultdict
from collections.abc import Iterator, Sequence

from solver import limits
from solver.checks.grid_faults import Cover
from solver.dictionary import rude
from solver.dictionary.languages import ENGLISH
from solver.dictionary.spelling import WORD, languages_of, look_up, words_in
from solver.grid import Grid
from solver.model import Hit, Options, Puzzle
from solver.search.alphabet import Alphabet, simplified
from solver.search.board import Board
from solver.search.hits import Hits
from solver.search.matches import match

_SHORTEST = 3  # letters of the word that is meant; any grid spells the shorter ones. A name needs one more.
_HITS_TRIED = 20


def find_misspellings(puzzle: Puzzle, missing: Sequence[str], hits: Sequence[Hit], language: str) -> dict[str, Hit]:
    """Return each entry that is no word but one slip from a word in the grid, with that word's hit.

    `hits` are those of the list. A word that lies within one of them is no sign of anything.
    """
    entries = [entry for entry in missing if len(entry) <= limits.MADE_WORD_LETTERS.most]
    if not entries or len(entries) > limits.MADE_WORDS.most or puzzle.doubts.grid:
        return {}
    board, listed = Board(puzzle.grid), list(dict.fromkeys(hit.word for hit in hits))
    entries_of = _respelled(entries, _meant_by(entries, listed, language, board.alphabet), puzzle.grid)
    found = sorted(_own_hits(board, list(entries_of), Cover(hits)), key=lambda hit: -hit.length)
    return {entry: hit for hit in reversed(found) for entry in entries_of[hit.word]}  # the first of the longest wins


def _meant_by(entries: Sequence[str], found: Sequence[str], chosen: str, alphabet: Alphabet) -> dict[str, list[str]]:
    """Return the real words that each unknown word of the entries may stand for.

    Only the entries that were `found` tell the list's language, since a slip is often a word of some other.
    """
    unknown = _unknown_words({word for entry in entries for word in words_in(entry)}, [ENGLISH], alphabet)
    if not unknown:  # spares loading the other dictionaries
        return {}
    languages = list(dict.fromkeys([*languages_of(found, chosen), chosen, ENGLISH]))
    return _real_neighbours(_unknown_words(unknown, languages, alphabet), languages)


def _respelled(entries: Sequence[str], meant: dict[str, list[str]], grid: Grid) -> dict[str, list[str]]:
    """Return the entries by what they may stand for. One that the grid has but for its accents is no other word."""
    entries_of = defaultdict[str, list[str]](list)
    for entry, is_there in zip(entries, match(Board.plain(grid), entries, Options(first=True)).counts, strict=True):
        for word in _respellings(entry, meant):
            if not is_there or simplified(word) == simplified(entry):
                entries_of[word].append(entry)
    return entries_of


def _own_hits(board: Board, words: Sequence[str], listed: Cover) -> Iterator[Hit]:
    """Yield each word's first few hits, but for those that are very short or lie within a listed word."""
    matches = match(board, words, Options())
    for number in matches.counts.nonzero()[0].tolist():
        for hit in Hits(matches, [number])[:_HITS_TRIED]:
            if hit.length >= _SHORTEST + hit.word.istitle() and not listed.holds(hit):
                yield hit


def _unknown_words(words: set[str], languages: Sequence[str], alphabet: Alphabet) -> set[str]:
    """Return those that none of these dictionaries has. An accent counts only if it does in the grid."""
    words = {word for word in words if simplified(word).isalpha()}
    for language in languages:
        known = look_up(list(map(simplified, words)), language)
        words -= {
            word for word in words if alphabet.letters(word) in map(alphabet.letters, known.get(simplified(word), ()))
        }
    return words


def _real_neighbours(words: set[str], languages: Sequence[str]) -> dict[str, list[str]]:
    """Return the real words that are one slip from each of these, those of the first language first."""
    slips = {word: sorted({*_one_slip_from(simplified(word)), *_doubled_elsewhere(simplified(word))}) for word in words}
    meant: dict[str, list[str]] = {word: [] for word in words}
    for language in languages if words else ():
        known = look_up({slip for own in slips.values() for slip in own}, language)
        for word, own in slips.items():
            meant[word] += [real for slip in own for real in known.get(slip, ()) if not rude.is_unfit(real, language)]
    return meant


def _one_slip_from(word: str) -> Iterator[str]:
    """Yield the word with one letter added, changed or left out, or two swapped."""
    for index in range(len(word) + 1):
        start, rest = word[:index], word[index:]
        yield start + rest[1:]
        yield start + rest[1:2] + rest[:1] + rest[2:]
        for letter in string.ascii_lowercase:
            yield start + letter + rest
            yield start + letter + rest[1:]


def _doubled_elsewhere(word: str) -> Iterator[str]:
    """Yield the word with another letter doubled in place of one that is: `tommorow` is one slip from `tomorrow`."""
    for single in (word[:index] + word[index + 1 :] for index in range(1, len(word)) if word[index] == word[index - 1]):
        yield from (single[: index + 1] + single[index:] for index in range(len(single)))


def _respellings(entry: str, meant: dict[str, list[str]]) -> Iterator[str]:
    """Yield the entry with one of its words put right, in the case that it has there."""
    for part in WORD.finditer(entry):
        for word in meant.get("".join(words_in(part[0])), ()):
            cased = word.upper() if part[0].isupper() else word.capitalize() if part[0].istitle() else word
            yield entry[: part.start()] + cased + entry[part.end() :]
