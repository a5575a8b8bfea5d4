"""Read a word-search puzzle, solve it, and export the result.

>>> solution = solve(read_puzzle("1 3\\nCAT", "cat\\ndog"))
>>> b"".join(export(solution))
b'cat 0 0 E\\n'

The names here are the public API; the modules below are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver.errors import PuzzleError
    from solver.formats import export
    from solver.making import make, mend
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
    "make",
    "mend",
    "read_puzzle",
    "read_puzzles",
    "solve",
]

# Each name is imported when it is first used, so that the command's own code runs before NumPy is loaded.
_HOMES = {
    "errors": ("PuzzleError",),
    "formats": ("export",),
    "making": ("make", "mend"),
    "model": ("Direction", "Hit", "NearMiss", "Options", "Puzzle"),
    "reading": ("Source", "read_puzzle", "read_puzzles"),
    "solution": ("Solution", "solve"),
}

if not TYPE_CHECKING:  # or mypy would allow any name

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"solver.{module}"), name)
        raise AttributeError(f"module 'solver' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
