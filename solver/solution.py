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
from solver.errors import counted
from solver.grid import Flags, Ints
from solver.lazy import lazy
from solver.model import Hit, NearMiss, Options, Puzzle
from solver.search.bends import with_bends
from solver.search.board import Board
from solver.search.hits import Hits
from solver.search.leftover import unused_cells
from solver.search.matches import Matches, match
from solver.search.near_misses import NearMisses, find_near_misses
from solver.search.walk import ignore_progress

_MESSAGE_LETTERS = 160
_MESSAGE_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class Solution:
    """A searched puzzle. Whatever takes further work is computed when it is first asked for."""

    puzzle: Puzzle
    options: Options
    notes: tuple[str, ...]
    matches: Matches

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
        """Whether few letters are left over. A puzzle with a hidden message uses nearly every cell."""
        if self.puzzle.doubts.grid or not self.puzzle.words:
            return False
        count = int(self.unused.sum())
        return 0 < count <= _MESSAGE_LETTERS and count <= _MESSAGE_SHARE * self.unused.size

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

    def count_bendable(self, budget: limits.Limit) -> int:
        """Return how many missing words would be found with bends. Raises PuzzleError past the budget."""
        missing = self.matches.only(self.matches.counts == 0)
        return len(with_bends(missing, self.options.directions, ignore_progress, budget).bends)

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
        """The list's hits as a check sees them: every one, whatever `first` says."""
        if not self.puzzle.words:
            return []
        every = solve(self.puzzle, replace(self.options, first=False, check=False)) if self.options.first else self
        return hits_to_check(every.matches)

    @lazy
    def faults(self) -> tuple[Fault, ...]:
        """What a check of the puzzle finds: in the grid, then the missing words, then in the list."""
        return (
            *grid_faults(self.puzzle.grid, self.checked_hits),
            *(Fault("missing", word) for word in self.not_found),
            *list_faults(self.puzzle, self.matches.board.alphabet),
        )

    @lazy
    def unused(self) -> Flags:
        """By row and column, whether a cell holds a letter that no hit covers."""
        return unused_cells(self.hits_by_list)


def solve(
    puzzle: Puzzle, options: Options | None = None, *, progress: Callable[[float], None] | None = None
) -> Solution:
    """Search the puzzle. `progress` is told the share done so far. Raises PuzzleError past a limit."""
    options, progress = options or Options(), progress or ignore_progress
    board = Board(puzzle.grid, options.exact)
    words, notes = _words_to_search(puzzle, options, board)
    matches = match(board, words, options, progress)
    if options.bends:
        matches = with_bends(matches, options.directions, progress)
    if not puzzle.words:  # of the dictionary, only what is found counts
        matches = matches.only((matches.counts > 0) | np.array([word in puzzle.added_words for word in words], bool))
    solution = Solution(puzzle, options, (*puzzle.notes, *notes), matches)
    if options.check:
        _ = solution.faults  # a refusal must come before any output
    return solution


def _words_to_search(puzzle: Puzzle, options: Options, board: Board) -> tuple[tuple[str, ...], list[str]]:
    words, notes = puzzle.words or dictionary.words(), []
    shortest = options.min_length or (1 if puzzle.words else dictionary.MIN_LENGTH)
    if shortest > 1:
        words = tuple(compress(words, (len(spelling) >= shortest for spelling in board.alphabet.spell(words))))
    if not puzzle.words:
        notes.append(
            "There is no word list, so the grid was searched with the built-in English dictionary "
            f"for words of {shortest} or more letters."
        )
    elif skipped := len(puzzle.words) - len(words):
        notes.append(f"Skipped {counted(skipped, 'word')} shorter than {shortest} letters.")
    if puzzle.added_words:
        words = tuple(dict.fromkeys(words + puzzle.added_words))
    return words, notes
