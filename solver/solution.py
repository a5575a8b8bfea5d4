"""Puzzle -> Solution."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from solver import dictionary, limits
from solver.checks import Fault
from solver.checks.grid_faults import grid_faults, hits_to_check
from solver.checks.list_faults import list_faults
from solver.checks.misspellings import find_misspellings
from solver.dictionary import rude
from solver.dictionary.languages import ENGLISH, LANGUAGES, parse_language, words_of
from solver.errors import counted
from solver.grid import Flags, Ints
from solver.lazy import lazy
from solver.model import Hit, NearMiss, Options, Puzzle
from solver.notes import DICTIONARY, IGNORED, MADE, Note, notes_on
from solver.search.apart import kept_apart
from solver.search.bends import with_bends
from solver.search.board import Board
from solver.search.hits import Hits
from solver.search.ignoring import without_hits
from solver.search.leftover import unused_cells
from solver.search.matches import Matches, match
from solver.search.near_misses import NearMisses, find_near_misses
from solver.search.walk import ignore_progress

_MESSAGE_LETTERS = range(2, 161)
_MESSAGE_SHARE = 0.2  # of the grid
_WORDLIKE_SHARE = 0.5
_NOT_APART = Note("No way was found to keep the words apart, so some may share cells.")


@dataclass(frozen=True, eq=False)
class Solution:
    """A searched puzzle. Whatever takes further work is computed when it is first asked for."""

    puzzle: Puzzle
    options: Options
    noted: tuple[Note, ...]  # by the search
    matches: Matches
    ignored: tuple[Hit, ...] = ()  # the hits that were taken out

    @property
    def all_notes(self) -> tuple[Note, ...]:
        return self.puzzle.all_notes + self.noted

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(note.text for note in self.all_notes)

    @property
    def words(self) -> Sequence[str]:
        """The words searched for, in list order; of the dictionary's, only those found."""
        return self.matches.words

    @property
    def hits(self) -> Sequence[Hit]:
        """Every hit, in the listing's order."""
        return self.hits_by_word

    @lazy
    def not_found(self) -> tuple[str, ...]:
        return tuple(compress(self.words, (self.matches.counts == 0).tolist()))

    @property
    def near_misses(self) -> Sequence[NearMiss]:
        """The best few for each word that was not found, in list order."""
        return self.near_miss_search.found

    @lazy
    def leftover(self) -> str:
        """The letters under no hit, in reading order."""
        return self.puzzle.grid.text_at(self.unused)

    @property
    def may_have_message(self) -> bool:
        return self.could_be_message(self.unused)

    def could_be_message(self, cells: Flags) -> bool:
        """Return whether these letters are few, or not many and like English. Other puzzles have plenty of filler."""
        if self.puzzle.as_read.doubts.grid or not self.puzzle.words or notes_on(MADE, self.puzzle.noted):
            return False
        count = int(cells.sum())
        if count not in _MESSAGE_LETTERS:
            return False
        share, letters = count / cells.size, self.puzzle.grid.text_at(cells)
        return share <= _MESSAGE_SHARE or (share <= _WORDLIKE_SHARE and dictionary.is_wordlike(letters))

    @property
    def found_numbers(self) -> Ints:
        """The indexes in `words` of those that have hits."""
        return np.flatnonzero(self.matches.counts)

    @property
    def missing_numbers(self) -> Ints:
        return np.flatnonzero(self.matches.counts == 0)

    def count_of(self, number: int) -> int:
        """Return how many hits the word at this index has."""
        return int(self.matches.counts[number])

    def hits_of(self, numbers: Ints | Sequence[int]) -> Hits:
        """Return the hits of the words at these indexes, in that order."""
        return Hits(self.matches, numbers)

    def are_alike(self, word: str, other: str) -> bool:
        """Return whether the two need the same letters in this grid."""
        letters = self.matches.board.alphabet.letters
        return letters(word) == letters(other)

    @property
    def array_bytes(self) -> int:
        """About how much memory the grid and the hits take."""
        return self.matches.places.nbytes + 3 * self.matches.board.cells.nbytes

    @lazy
    def hits_by_word(self) -> Hits:
        # Java's String.compareTo compares UTF-16 code units.
        return self.hits_of(sorted(self.found_numbers.tolist(), key=lambda word: self.words[word].encode("utf-16-be")))

    @lazy
    def hits_by_list(self) -> Hits:
        return self.hits_of(self.found_numbers)

    @lazy
    def near_miss_search(self) -> NearMisses:
        return find_near_misses(self.matches.board, self.not_found, self.options.directions)

    def with_near_misses(self, found: NearMisses) -> "Solution":
        """Return a copy that has these near misses, and so need not search for them."""
        solution = copy(self)
        vars(solution)["near_miss_search"] = found
        return solution

    @lazy
    def checked_hits(self) -> list[Hit]:
        """The list's hits as a check sees them: every one, whatever the options keep or the user ignores."""
        if not self.puzzle.words:
            return []
        if not (self.options.first or self.options.apart or self.ignored):
            return hits_to_check(self.matches)
        bends = self.options.bends and not self.options.apart
        options = replace(self.options, first=False, apart=False, bends=bends, check=False)
        every = solve(replace(self.puzzle, ignored=()), options)
        hits = hits_to_check(every.matches)
        if self.options.apart:  # a word's own path comes before its straight copies
            numbers = {word: number for number, word in enumerate(self.words)}
            return sorted(dict.fromkeys([*hits_to_check(self.matches), *hits]), key=lambda hit: numbers[hit.word])
        return hits

    @lazy
    def faults(self) -> tuple[Fault, ...]:
        """What a check of the puzzle finds: in the grid, then the missing words, then in the list."""
        language = self.options.language
        return (
            *grid_faults(self.puzzle.grid, self.checked_hits, self.meant_hits, language),
            *(Fault("missing", word, meant=self.misspellings.get(word)) for word in self.not_found),
            *list_faults(self.puzzle, self.matches.board.alphabet, language),
        )

    @lazy
    def misspellings(self) -> dict[str, Hit]:
        """The missing entries that are one slip from a real word in the grid, each with that word's hit."""
        return find_misspellings(self.puzzle, self.not_found, self.checked_hits, self.options.language)

    @property
    def meant_hits(self) -> list[Hit]:
        """Those hits, as the misspelt entries' own."""
        return [replace(hit, word=entry) for entry, hit in self.misspellings.items()]

    @lazy
    def unused(self) -> Flags:
        """By row and column, whether a cell holds a letter that no hit covers."""
        return unused_cells(self.hits_by_list)


def solve(
    puzzle: Puzzle, options: Options | None = None, *, progress: Callable[[float], None] | None = None
) -> Solution:
    """Search the puzzle. `progress` is told the share done so far. Raises PuzzleError past a limit."""
    options, progress = options or Options(), progress or ignore_progress
    options = replace(options, bends=options.bends or options.apart, language=parse_language(options.language))
    board = Board(puzzle.grid, options.exact)
    words, notes = _words_to_search(puzzle, options, board)
    matches, ignored = without_hits(match(board, words, options, progress), puzzle.ignored, options)
    if options.bends:
        matches = with_bends(matches, options.directions, progress)
    if not puzzle.words:
        matches = _worth_showing(matches, puzzle.added_words, options.language)
    if options.apart:
        if apart := kept_apart(matches, options.directions, progress, limits.APART_STEPS, ignored):
            matches = apart
        else:
            notes.append(_NOT_APART)
    notes += _ignored_notes(puzzle, ignored)
    solution = Solution(puzzle, options, tuple(notes), matches, tuple(ignored))
    if options.check:
        _ = solution.faults  # a refusal must come before any output
    return solution


def _worth_showing(matches: Matches, added: Sequence[str], language: str) -> Matches:
    """Return the matches of the dictionary's words that are found and are not rude, and of the user's own."""
    is_kept = np.array([word in added for word in matches.words], bool)
    found = np.flatnonzero(matches.counts).tolist()
    is_kept[[number for number in found if not rude.is_unfit(matches.words[number], language)]] = True
    return matches.only(is_kept)


def _ignored_notes(puzzle: Puzzle, ignored: Sequence[Hit]) -> list[Note]:
    return [
        Note(f"{hit.word} at {puzzle.place(hit.row, hit.col)}{puzzle.origin_remark} is ignored.", "edit", IGNORED)
        for hit in ignored
    ]


def _words_to_search(puzzle: Puzzle, options: Options, board: Board) -> tuple[tuple[str, ...], list[Note]]:
    words, notes = puzzle.words or words_of(options.language), list[Note]()
    shortest = options.min_length or (1 if puzzle.words else dictionary.MIN_LENGTH)
    if shortest > 1:
        words = tuple(compress(words, (len(spelling) >= shortest for spelling in board.alphabet.spell(words))))
    if not puzzle.words:
        name = "built-in English" if options.language == ENGLISH else LANGUAGES[options.language]
        searched = f"the grid was searched with the {name} dictionary for words of {shortest} or more letters"
        notes.append(Note(f"There is no word list, so {searched}.", "warning", DICTIONARY))
    elif skipped := len(puzzle.words) - len(words):
        notes.append(Note(f"Skipped {counted(skipped, 'word')} shorter than {shortest} letters."))
    if puzzle.added_words:
        words = tuple(dict.fromkeys(words + puzzle.added_words))
    return words, notes
