"""Finds where the grid is one letter off a word: changed, extra or missing; or has it with other accents."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import takewhile
from operator import eq
from typing import NamedTuple

import numpy as np

from solver import limits
from solver.errors import PastLimit, counted
from solver.grid import Grid, Ints
from solver.model import COMPASS, Direction, Hit, MissKind, NearMiss, Options
from solver.search.alphabet import BLANK, plainer
from solver.search.board import Board, direction_numbers, letter_numbers
from solver.search.hits import Hits
from solver.search.matches import match
from solver.search.walk import PASS_STEPS

SHORTEST = 5
BLOCK = 2**18

# Best first: a changed letter is the usual misprint, and a missing one leaves the least evidence.
# The numbers are how many cells and how many of the word's letters the fault takes up.
_KINDS: list[tuple[MissKind, int, int]] = [
    ("changed", 1, 1),
    ("extra", 1, 0),
    ("missing", 0, 1),
]


class NearMisses(NamedTuple):
    found: tuple[NearMiss, ...]
    cut_short: str  # a sentence that says how far the search got, or '' if it finished


class _RankedMiss(NamedTuple):
    """The least is the best."""

    rank: int  # of its kind
    place: int
    odd: int  # the index of the fault
    letters: int  # in the spelling that it misses


class _OutOfSteps(Exception):
    pass


def find_near_misses(
    board: Board, words: Sequence[str], directions: frozenset[Direction], budget: int | None = None
) -> NearMisses:
    """Return the best few near misses of each of these words, none of which is in the grid."""
    search = _Search(board, directions, budget or limits.NEAR_MISS_STEPS.most)
    found, in_accents = list[NearMiss](), misses_in_accents(board, words, directions)
    for done, (word, usual) in enumerate(zip(words, board.alphabet.spell(words), strict=True)):
        try:
            spellings = _spellings_to_try(board, word, usual)
            found += [in_accents[word]] if word in in_accents else search.best(word, spellings)
        except _OutOfSteps:
            progress = f"after {done:,} of {counted(len(words), 'missing word')}"
            return NearMisses(tuple(found), f"The search for near misses was cut short {progress}.")
    return NearMisses(tuple(found), "")


def near_misses_with_letters(
    grid: Grid, options: Options, words: Sequence[str], budget: int
) -> tuple[dict[NearMiss, str], str]:
    """Return the near misses of these missing words, each with the letter that it wants, and how far the search got."""
    board = Board(grid, options.exact)
    found, cut_short = find_near_misses(board, words, options.directions, budget)
    return {miss: wanted_letter(board, miss) for miss in found}, cut_short


def wanted_letter(board: Board, miss: NearMiss) -> str:
    """Return the word's letter where the near miss goes wrong, in the case that the grid has there."""
    alphabet = board.alphabet
    size = miss.length + {"extra": -1, "missing": 1}.get(miss.kind, 0)
    ways = alphabet.ways(miss.word)
    agreed, way = _closest(board, miss.line, [way for way in ways if len(way) == size] or ways)
    letter = way[min(agreed, len(way) - 1)]
    return alphabet.capital(letter) if miss.reads.isupper() and not alphabet.is_exact else letter


def _closest(board: Board, line: Hit, ways: Iterable[tuple[str, ...]]) -> tuple[int, tuple[str, ...]]:
    """Return for how many cells the line agrees with one of a word's spellings at most, and that spelling."""
    reads = "".join(chr(board.unbordered(board.cells)[cell]) for cell in line.cells)
    return max((common_start(board.alphabet.numbered(way), reads), way) for way in ways)


def misses_in_accents(board: Board, words: Sequence[str], directions: frozenset[Direction]) -> dict[str, NearMiss]:
    """Return the first place of each word that is missing only because the grid has a letter with an accent."""
    alphabet, grid = board.alphabet, board.grid
    if alphabet.is_exact or not any(plainer(letter) for cell in grid.symbols for letter in alphabet.letters(cell)):
        return {}
    try:
        matches = match(Board.plain(grid), words, Options(directions=directions, first=True))
    except PastLimit:
        return {}
    misses, first_cell_with = {}, cache(partial(_first_cell_with, board))
    for line in Hits(matches, np.arange(len(words))):
        agreed, way = _closest(board, line, alphabet.ways(line.word))
        odd, letter = min(agreed, line.length - 1), way[min(agreed, len(way) - 1)]
        cause = first_cell_with(letter) if plainer(letter) else None
        misses[line.word] = _miss_along(board, line, "accents", odd, cause or line.cell(odd))
    return misses


def _first_cell_with(board: Board, letter: str) -> tuple[int, int] | None:
    codes = [code for code, cell in enumerate(board.grid.symbols) if letter in board.alphabet.letters(cell)]
    return divmod(int(np.isin(board.grid.codes, codes).argmax()), board.grid.cols) if codes else None


def _miss_along(board: Board, line: Hit, kind: MissKind, odd: int, cause: tuple[int, int] | None = None) -> NearMiss:
    reads = "".join(board.grid[cell] for cell in line.cells)
    return NearMiss(line.word, line.row, line.col, line.direction, line.length, reads, kind, odd, cause)


def common_start(one: str, other: str) -> int:
    """Return how many letters the two begin with alike."""
    return len(list(takewhile(bool, map(eq, one, other))))


def _spellings_to_try(board: Board, word: str, usual: str) -> list[str]:
    """Return the word's spellings that one fault could make fit the grid."""
    if len(usual) < SHORTEST:
        return []
    longest = board.longest_line + 1
    spellings = board.alphabet.other_spellings([word], longest).get(0, [usual])
    return [one for one in spellings if 3 < len(one) <= longest and one.count(board.alphabet.absent) < 2]


class _Search:
    def __init__(self, board: Board, directions: Iterable[Direction], budget: int) -> None:
        self._board = board
        self._directions = direction_numbers(directions)
        self._steps_left = budget

    def best(self, word: str, spellings: Sequence[str]) -> list[NearMiss]:
        ranked = sorted(
            miss
            for letters in map(letter_numbers, spellings)
            for start in range(self._board.start, self._board.stop, BLOCK)
            for miss in self._misses(self._likely_places(letters, start), letters)
        )
        by_place = {miss.place: miss for miss in reversed(ranked)}  # two spellings may miss at one place
        return [self._describe(word, *miss) for miss in sorted(by_place.values())[: limits.NEAR_MISSES.most]]

    def _likely_places(self, letters: Ints, start: int) -> Ints:
        """Return the places in a block whose first three cells could begin the word, given one fault."""
        board, (a, b, c, d) = self._board, letters[:4].tolist()
        stop, places = min(start + BLOCK, board.stop), [np.zeros(0, np.int64)]
        for direction in self._directions:
            self._spend((stop - start) // 8)
            stride = board.strides[direction]
            x, y, z = (board.cells[start + n * stride : stop + n * stride] for n in range(3))
            after_first = (x == a) & ((y == b) | (z == b) | (z == c) | ((y == c) & (z == d)))
            likely = after_first | ((y == b) & (z == c)) | ((x == b) & (y == c))
            places.append((np.flatnonzero(likely) + start) * 8 + direction)
        return np.concatenate(places)

    def _misses(self, places: Ints, letters: Ints) -> list[_RankedMiss]:
        """Return the best few of these places."""
        board, misses = self._board, []
        starts, strides = places >> 3, board.stride(places)
        odd = self._agree(starts, strides, letters, np.zeros_like(places))
        fault = starts + odd * strides
        on_letter = board.cells[fault] != BLANK
        # Beside a letter, a missing first letter is the same misprint as a changed one.
        can_miss = (odd > 0) | (board.cells[starts - strides] == BLANK)
        open_places = np.ones(len(places), bool)
        for rank, (_, cells_taken, letters_taken) in enumerate(_KINDS):
            tried = np.flatnonzero(open_places & (on_letter if cells_taken else can_miss))
            rest = fault[tried] + cells_taken * strides[tried]
            whole = tried[self._agree(rest, strides[tried], letters, odd[tried] + letters_taken) == len(letters)]
            open_places[whole] = False
            first_few = whole[places[whole].argsort()[: limits.NEAR_MISSES.most]]
            misses += [_RankedMiss(rank, int(places[i]), int(odd[i]), len(letters)) for i in first_few]
        return misses

    def _agree(self, cells: Ints, strides: Ints, letters: Ints, first: Ints) -> Ints:
        """Return the index at which each line stops spelling the word, read from letter `first` on."""
        index, live = first.copy(), np.flatnonzero(first < len(letters))
        while len(live):
            self._spend(len(live) * 2)
            read = self._board.cells[cells[live] + (index[live] - first[live]) * strides[live]]
            live = live[read == letters[index[live]]]
            index[live] += 1
            live = live[index[live] < len(letters)]
        return index

    def _describe(self, word: str, rank: int, place: int, odd: int, letters: int) -> NearMiss:
        kind, cells_taken, letters_taken = _KINDS[rank]
        row, col, direction = (int(part[0]) for part in self._board.locate(np.array([place])))
        line = Hit(word, row, col, COMPASS[direction], letters + cells_taken - letters_taken)
        return _miss_along(self._board, line, kind, min(odd, line.length - 1))

    def _spend(self, steps: int) -> None:
        self._steps_left -= PASS_STEPS + steps
        if self._steps_left < 0:
            raise _OutOfSteps
