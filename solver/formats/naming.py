"""A refusal of a whole book's output says which puzzle it is about."""

from collections.abc import Iterator
from contextlib import contextmanager

from solver.errors import PuzzleError


@contextmanager
def naming_puzzle(number: int | None) -> Iterator[None]:
    """Put the puzzle's number into any PuzzleError raised inside. A puzzle that stands alone has none."""
    try:
        yield
    except PuzzleError as error:
        if number:
            error.cause = f"in puzzle {number}, {error.cause}"
        raise
