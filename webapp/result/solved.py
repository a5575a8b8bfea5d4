"""A record with its solution and all that its pages need. A worker works it out, and the server only looks it up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from solver import NearMiss, Options, PuzzleError, Solution, limits, solve
from solver.bending import BendsOffer, bends_offer
from solver.errors import counted
from solver.formats.drawing import colour_of
from solver.grid import Grid, Ints
from solver.paper.sheet import hidden_message
from solver.reading import are_clues
from solver.search import near_misses_with_letters, simplified
from webapp.storage.record import Record

_ENTRIES_LOOKED_AT = 200
_SMALL_PUZZLE = 10_000  # cells and words, and as many hits


class Leftover(NamedTuple):
    first_letters: str
    total: int
    may_be_message: bool
    made_message: str  # as it was typed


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
    bends_offer: BendsOffer | None
    repeated: tuple[str, ...]  # the words of which one place can be ignored
    is_list_absent: bool  # the list was searched for, and none of it was found
    has_clues: bool  # such a list looks like clues
    leftover: Leftover
    longest_word: int  # in characters

    def at_most(self, count: int) -> int:
        """Return how many words or hits may be shown: this many, or fewer if the words are very long."""
        return min(count, max(1, limits.SHOWN_CHARACTERS.most // self.longest_word))

    def matching(self, numbers: Ints, query: str, exact_first: bool) -> Ints:
        """Return those of these word numbers that pass the filter."""
        needle, texts = simplified(query), self.simplified_words
        if not needle:
            return numbers
        passed = [number for number in numbers.tolist() if needle in texts[number]]
        if exact_first:
            passed.sort(key=lambda number: texts[number] != needle)
        return np.array(passed, np.int64)

    def worth_showing(self, misses: Misses) -> Misses:
        """Return the near misses but those of words that are meant to bend, which are only their straight parts."""
        bent = self.bends_offer.words if self.bends_offer else ()
        return misses._replace(wanted={miss: letter for miss, letter in misses.wanted.items() if miss.word not in bent})

    def colour(self, word: str) -> int:
        return colour_of(self.numbers[word])


def solve_for_page(record: Record) -> Solved:
    solution = solve_whole(record)
    words = solution.words
    simplified_words = list(map(simplified, words))
    offer = bends_offer(solution)
    is_list_absent = _is_list_absent(solution) and not offer
    return Solved(
        record=record,
        solution=solution,
        numbers={word: number for number, word in enumerate(words)},
        simplified_words=simplified_words,
        alphabetical=np.array(sorted(solution.found_numbers.tolist(), key=simplified_words.__getitem__), np.int64),
        misses=find_misses(record.puzzle.grid, record.options, solution.not_found, limits.NEAR_MISS_STEPS.most // 8),
        bends_offer=offer,
        repeated=_repeated(solution),
        is_list_absent=is_list_absent,
        has_clues=is_list_absent and are_clues(record.puzzle.words[:_ENTRIES_LOOKED_AT]),
        leftover=_leftover(solution),
        longest_word=max(map(len, words), default=1),
    )


def find_misses(grid: Grid, options: Options, words: Sequence[str], steps: int) -> Misses:
    return Misses(*near_misses_with_letters(grid, options, words, steps)) if words else Misses({})


def score_of(solution: Solution) -> str:
    found = len(solution.found_numbers)
    if not solution.puzzle.words:
        return f"{counted(found, 'word')} found{solution.puzzle.extent_remark}"
    return f"{found:,} of {counted(len(solution.words), 'word')} found{solution.puzzle.extent_remark}"


def solve_whole(record: Record) -> Solution:
    """Return the solution with its orders of hits worked out, which the server would otherwise do."""
    solution = solve(record.puzzle, record.options)
    _ = solution.hits_by_word, solution.hits_by_list, solution.not_found  # computed when first asked for
    return solution


def _repeated(solution: Solution) -> tuple[str, ...]:
    """Return the words that have another place than one that is shown. Only a small puzzle has a hidden message."""
    puzzle, options = solution.puzzle, solution.options
    if options.apart or not puzzle.words or puzzle.grid.codes.size + len(solution.words) > _SMALL_PUZZLE:
        return ()
    try:
        every = solve(puzzle, replace(options, first=False, bends=False, check=False)) if options.first else solution
    except PuzzleError:
        return ()
    if len(every.hits_by_list) > _SMALL_PUZZLE:
        return ()
    places = Counter(word for word, _ in dict.fromkeys((hit.word, frozenset(hit.cells)) for hit in every.hits_by_list))
    return tuple(word for word, count in places.items() if count > 1)


def _is_list_absent(solution: Solution) -> bool:
    """Words that were added later do not count: they may be the user's answers to the clues."""
    added = set(solution.puzzle.added_words)
    if not solution.puzzle.words or added.issuperset(solution.not_found):
        return False
    return added.issuperset(solution.words[number] for number in solution.found_numbers)


def _leftover(solution: Solution) -> Leftover:
    unused = solution.unused
    first_letters = solution.puzzle.grid.text_at(unused, limits.SHOWN_LEFTOVERS.most)
    return Leftover(first_letters, int(unused.sum()), solution.may_have_message, hidden_message(solution))
