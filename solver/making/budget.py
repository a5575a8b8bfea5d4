"""Bounds the work of mending and making. It is counted, not timed, so that the same input gives the same result."""

from collections.abc import Iterable

from solver import limits
from solver.model import Hit

_SEARCH_STEPS = 3_000
_LETTER_STEPS = 10  # of a hit, which the check and the cure go through several times


class StepBudget:
    """A step is about what it costs to look at one cell in Python."""

    def __init__(self, job: str, advice: str) -> None:
        self._subject, self._advice, self._spent = f"{job} takes at least", advice, 0

    def spend(self, steps: int) -> None:
        """Count the steps, or raise PastLimit."""
        self._spent += steps
        limits.MAKING_STEPS.check(self._spent, self._subject, self._advice)

    def spend_on_hits(self, hits: Iterable[Hit]) -> None:
        """Count a search, and the check of its hits."""
        self.spend(_SEARCH_STEPS + _LETTER_STEPS * sum(hit.length for hit in hits))
