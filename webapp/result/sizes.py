"""Rough sizes, by which jobs are lined up and solutions are cached."""

from solver import Puzzle, Solution

_BYTES_AT_LEAST = 2**14
_BYTES_PER_WORD = 400


def size_of(puzzle: Puzzle) -> int:
    """Return about how many bytes the puzzle would take as text."""
    words = sum(map(len, puzzle.words)) + sum(map(len, puzzle.added_words))
    return puzzle.grid.rows * puzzle.grid.cols + words + _left_out_size(puzzle)


def bytes_of(solution: Solution) -> int:
    """Return about how many bytes the solution takes in memory, with what its pages need."""
    words = solution.puzzle.words or solution.words
    text = sum(map(len, words)) + _left_out_size(solution.puzzle)
    return _BYTES_AT_LEAST + solution.array_bytes + len(words) * _BYTES_PER_WORD + 2 * text


def _left_out_size(puzzle: Puzzle) -> int:
    return sum(len(piece.text) for piece in puzzle.as_read.left_out)
