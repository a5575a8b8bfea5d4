"""Read a word-search puzzle, solve it, and export the result.

>>> solution = solve(read_puzzle("1 3\\nCAT", "cat\\ndog"))
>>> b"".join(export(solution))
b'cat 0 0 E\\n'

The names here are the public API; the modules below are not.
"""

from solver.errors import PuzzleError
from solver.formats import export
from solver.model import Direction, Hit, NearMiss, Options, Puzzle
from solver.reading import Source, read_puzzle, read_puzzles
from solver.solution import Solution, solve

__all__ = [
    "Direction",
    "Hit",
    "NearMiss",
    "Options",
    "Puzzle",
    "PuzzleError",
    "Solution",
    "Source",
    "export",
    "read_puzzle",
    "read_puzzles",
    "solve",
]
