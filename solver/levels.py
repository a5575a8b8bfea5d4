"""How hard a puzzle is: by the directions in which its words run."""

from collections.abc import Collection

from solver.errors import PuzzleError, quoted
from solver.model import Direction

LEVELS = {
    "easy": (Direction.E, Direction.S),
    "medium": (Direction.E, Direction.S, Direction.SE, Direction.NE),
    "hard": tuple(Direction),
}


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise PuzzleError(f"{quoted(level)} is not a level. Choose from {', '.join(LEVELS)}.")


def hardness(directions: Collection[Direction]) -> int:
    """Return the number of the easiest level that has these directions."""
    return next(number for number, level in enumerate(LEVELS.values()) if set(level).issuperset(directions))
