"""A record with its solution and all that its pages need. A worker works it out, and the server only looks it up."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solver import Direction, NearMiss, Options, Puzzle, PuzzleError, Solution, limits, read_puzzle, solve
from solver.errors import counted
from solver.formats import FORMATS
from solver.grid import Ints
from solver.search.alphabet import simplified
from solver.search.bends import with_bends
from solver.search.board import Board
from solver.search.near_misses import find_near_misses, wanted_letter
from webapp.storage.record import Record

_BYTES_PER_WORD = 400
_WORDS_TRIED_BENT = 500
_SHORT_SEARCH = limits.Limit(50_000, "steps")


class Leftover(NamedTuple):
    first_letters: str
    total: int
    share: float  # of the grid

    @property
    def may_be_message(self) -> bool:
        """A puzzle with a hidden message uses nearly every cell; in others the leftovers are random filler."""
        return 0 < self.total <= 160 and self.share <= 0.2


class Misses(NamedTuple):
    wanted: dict[NearMiss, str]  # each near miss, with the letter that the word has where it goes wrong
    cut_short: str = ""  # a sentence, if the search did not reach every word

    def of(self, word: str) -> tuple[NearMiss, ...]:
        return tuple(miss for miss in self.wanted if miss.word == word)


@dataclass(frozen=True, eq=False)
class Solved:
    record: Record
    solution: Solution
    numbers: dict[str, int]  # of the words
    simplified_words: list[str]
    alphabetical: Ints  # the numbers of the words that were found
    misses: Misses  # what a short search finds
    would_bend: int
    leftover: Leftover
    longest_word: int  # in characters


def solve_for_page(record: Record) -> Solved:
    solution = _solve(record)
    words = solution.words
    simplified_words = list(map(simplified, words))
    found = np.flatnonzero(solution.matches.counts).tolist()
    short_search = limits.NEAR_MISS_STEPS.most // 8
    return Solved(
        record,
        solution,
        {word: number for number, word in enumerate(words)},
        simplified_words,
        np.array(sorted(found, key=simplified_words.__getitem__), np.int64),
        find_misses(solution.matches.board, solution.not_found, solution.options.directions, short_search),
        _would_bend(solution),
        _leftover(solution),
        max(map(len, words), default=1),
    )


def solve_for_export(record: Record, format: str) -> Solution:
    """Return the solution with all worked out that the format would ask it for."""
    solution = _solve(record)
    if FORMATS[format].has_near_misses:
        _ = solution.near_miss_search, solution.unused
    return solution


def weigh_for_export(record: Record, format: str) -> int:
    """Return how many bytes the solution takes, or refuse it as `solve_for_export` would."""
    return bytes_of(solve_for_export(record, format))


def find_misses(board: Board, words: Sequence[str], directions: frozenset[Direction], steps: int) -> Misses:
    found, cut_short = find_near_misses(board, words, directions, steps)
    return Misses({miss: wanted_letter(board, miss) for miss in found}, cut_short)


def load_solver() -> None:
    """Prepare a worker for text, by solving a tiny puzzle that needs the libraries which are imported late."""
    solve_for_page(Record(read_puzzle("<pre>É T\nA S</pre>"), Options()))


def score_of(solution: Solution) -> str:
    found = int(np.count_nonzero(solution.matches.counts))
    if not solution.puzzle.words:
        return f"{counted(found, 'word')} found"
    return f"{found:,} of {counted(len(solution.words), 'word')} found"


def size_of(puzzle: Puzzle) -> int:
    """Return about how many bytes the puzzle would take as text."""
    return puzzle.grid.rows * puzzle.grid.cols + sum(map(len, puzzle.words)) + sum(map(len, puzzle.added_words))


def bytes_of(solution: Solution) -> int:
    """Return about how many bytes the solution takes in memory, with what its pages need."""
    matches = solution.matches
    words = solution.puzzle.words or matches.words
    arrays = matches.places.nbytes + 3 * matches.board.cells.nbytes
    return 2**14 + arrays + len(words) * _BYTES_PER_WORD + 2 * sum(map(len, words))


def _solve(record: Record) -> Solution:
    solution = solve(record.puzzle, record.options)
    _ = solution.hits_by_word, solution.hits_by_list, solution.not_found  # computed when first asked for
    return solution


def _would_bend(solution: Solution) -> int:
    """Return how many missing words a short search finds with bends, if so many that chance does not explain it."""
    missing = len(solution.not_found)
    if solution.options.bends or not 2 <= missing <= _WORDS_TRIED_BENT:
        return 0
    try:
        alone = solution.matches.only(solution.matches.counts == 0)
        count = len(with_bends(alone, solution.options.directions, lambda _share: None, _SHORT_SEARCH).bends)
    except PuzzleError:
        return 0
    fewest = 2 if 2 * missing > len(solution.words) else 3
    return count if 2 * count >= missing and count >= fewest else 0


def _leftover(solution: Solution) -> Leftover:
    grid, unused = solution.puzzle.grid, solution.unused
    count = int(unused.sum())
    first_letters = "".join(grid.symbols[grid.codes[unused][: limits.SHOWN_LEFTOVERS.most]])
    return Leftover(first_letters, count, count / unused.size)
