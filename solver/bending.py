"""Judges whether a puzzle's missing words are meant to bend."""

import math
from typing import NamedTuple

import numpy as np

from solver import limits
from solver.errors import PuzzleError
from solver.model import Direction
from solver.search.apart import kept_apart
from solver.search.bends import with_bends
from solver.search.board import Board, letter_numbers
from solver.search.near_misses import find_near_misses
from solver.search.walk import ignore_progress
from solver.solution import Solution

_WORDS_TRIED = 500
_SHORT_SEARCH = limits.Limit(50_000, "steps")
_SHORT_PARTING = limits.Limit(300_000, "steps")
_NEAR_MISS_STEPS = 1_000_000
_CHANCE = 0.1  # how many paths of a word a grid of the same letters has on average, if its path is to mean something
_NEIGHBOURS = 7  # that a path can step to, away from the edges


class BendsOffer(NamedTuple):
    words: tuple[str, ...]  # that are missing, and are found with bends
    is_apart: bool  # then no two words need share a cell


def bends_offer(solution: Solution) -> BendsOffer | None:
    """Return what a short search with bends finds, if chance does not explain it."""
    missing, directions = len(solution.not_found), solution.options.directions
    if solution.options.bends or solution.puzzle.as_read.doubts.grid or not 1 <= missing <= _WORDS_TRIED:
        return None
    try:
        bent = with_bends(solution.matches, directions, ignore_progress, _SHORT_SEARCH)
    except PuzzleError:
        return None
    words = tuple(bent.words[number] for number in bent.bends)
    fewest = 2 if 2 * missing > len(solution.words) else 3
    if len(words) < max(fewest, missing / 2):  # too few to prove each other
        words = tuple(word for word in words if _is_beyond_chance(word, bent.board, directions))
    if not words:
        return None
    return BendsOffer(
        words, is_apart=bool(kept_apart(bent, directions, ignore_progress, _SHORT_PARTING, solution.ignored))
    )


def _is_beyond_chance(word: str, board: Board, directions: frozenset[Direction]) -> bool:
    """A misprinted word needs only its one letter to lie nearby, however long it is."""
    if _chance_paths(board, word) > _CHANCE:
        return False
    return not find_near_misses(board, [word], directions, _NEAR_MISS_STEPS).found


def _chance_paths(board: Board, word: str) -> float:
    """Return about how many paths would spell the word if the grid's letters were shuffled."""
    rows, cols = board.grid.rows, board.grid.cols
    counts = np.bincount(board.cells, minlength=board.alphabet.size + 1)
    shares = counts[letter_numbers(board.alphabet.spell([word])[0])] / (rows * cols)
    onward = _NEIGHBOURS * (1 - 1 / rows) * (1 - 1 / cols)
    return float(rows * cols / onward * math.prod((shares * onward).tolist())) if onward else 0
