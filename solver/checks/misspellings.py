"""Finds the missing words that the list misspells, where the grid is right."""

import string
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, compress

from solver import limits
from solver.checks.grid_faults import Cover
from solver.dictionary import rude
from solver.dictionary.languages import ENGLISH
from solver.dictionary.spelling import WORD, languages_of, long_words, look_up, words_in
from solver.grid import Grid
from solver.model import Hit, Options, Puzzle
from solver.search.alphabet import Alphabet, simplified
from solver.search.board import Board
from solver.search.hits import Hits
from solver.search.matches import match

_SHORTEST = 3  # letters of the word that is meant; any grid spells the shorter ones. A name needs one more.
_HITS_TRIED = 20
_LONG, _LIKENESS = 6, 0.8  # no grid has a word so long and so like an entry by chance, so it may be several slips away


def find_misspellings(puzzle: Puzzle, missing: Sequence[str], hits: Sequence[Hit], language: str) -> dict[str, Hit]:
    """Return each entry that is no word but nearly one that is in the grid, with that word's hit.

    `hits` are those of the list. A word that lies within one of them is no sign of anything.
    """
    entries = [entry for entry in missing if len(entry) <= limits.MADE_WORD_LETTERS.most]
    if not entries or len(entries) > limits.MADE_WORDS.most or puzzle.as_read.doubts.grid:
        return {}
    board, listed = Board(puzzle.grid), list(dict.fromkeys(hit.word for hit in hits))
    entries_of = _respelled(entries, _meant_by(entries, listed, language, board), puzzle.grid)
    found = sorted(_own_hits(board, list(entries_of), Cover(hits)), key=lambda hit: -hit.length)
    return {entry: hit for hit in reversed(found) for entry in entries_of[hit.word]}  # the first of the longest wins


def _meant_by(entries: Sequence[str], found: Sequence[str], chosen: str, board: Board) -> dict[str, list[str]]:
    """Return the real words that each unknown word of the entries may stand for.

    Only the entries that were `found` tell the list's language, since a slip is often a word of some other.
    """
    languages = list(dict.fromkeys(languages_of(found, chosen) + ([] if chosen == ENGLISH else [chosen])))
    unknown = _unknown_words({word for entry in entries for word in words_in(entry)}, languages, board.alphabet)
    meant: dict[str, list[str]] = {word: [] for word in unknown}
    for language in languages if unknown else ():
        for word, real in chain(_one_slip_away(unknown, language), _alike_in_grid(unknown, language, board)):
            if not rude.is_unfit(real, language):
                meant[word].append(real)
    return meant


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


def _one_slip_away(words: set[str], language: str) -> Iterator[tuple[str, str]]:
    """Yield each word with each real one that is one slip from it."""
    slips = {word: sorted(set(_one_slip_from(simplified(word)))) for word in words}
    known = look_up({slip for own in slips.values() for slip in own}, language)
    return ((word, real) for word, own in slips.items() for slip in own for real in known.get(slip, ()))


def _alike_in_grid(words: set[str], language: str, board: Board) -> Iterator[tuple[str, str]]:
    """Yield each word with each long real one in the grid that is much like it, as `Wednesday` is like `Wensday`."""
    from difflib import get_close_matches  # slow to import

    matches = match(board, long_words({simplified(word)[0] for word in words}, _LONG, language), Options(first=True))
    in_grid = {simplified(real): real for real in compress(matches.words, matches.counts.tolist())}
    for word in words:
        for plain in get_close_matches(simplified(word), in_grid, cutoff=_LIKENESS):
            if plain not in simplified(word):  # as `squirt` is in a misprinted `Squirtle`
                yield word, in_grid[plain]


def _one_slip_from(word: str) -> Iterator[str]:
    """Yield the word with one letter added, changed or left out, or two swapped."""
    for index in range(len(word) + 1):
        start, rest = word[:index], word[index:]
        yield start + rest[1:]
        yield start + rest[1:2] + rest[:1] + rest[2:]
        for letter in string.ascii_lowercase:
            yield start + letter + rest
            yield start + letter + rest[1:]


def _respellings(entry: str, meant: dict[str, list[str]]) -> Iterator[str]:
    """Yield the entry with one of its words put right, in the case that it has there."""
    for part in WORD.finditer(entry):
        for word in meant.get("".join(words_in(part[0])), ()):
            cased = word.upper() if part[0].isupper() else word.capitalize() if part[0].istitle() else word
            yield entry[: part.start()] + cased + entry[part.end() :]
