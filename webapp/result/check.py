"""A puzzle's check on the page. A worker makes it, and hands back only what is shown."""

from dataclasses import replace
from typing import NamedTuple

from solver import Hit, limits, solve
from solver.checks import Fault
from solver.checks.wording import all_clear, unchecked
from solver.making import can_mend
from webapp.result.state import State
from webapp.storage.record import Record


class Check(NamedTuple):
    faults: tuple[Fault, ...] = ()  # the first few of each tier
    serious_total: int = 0
    mild_total: int = 0
    can_mend: bool = False
    all_clear: str = ""  # what to say if there is no fault
    unchecked: tuple[str, ...] = ()  # a sentence for each thing that it cannot vouch for
    problem: str = ""  # why the puzzle cannot be checked


class ShownCheck:
    """A check as one state of the page shows it. The state counts the faults from 1."""

    def __init__(self, check: Check, state: State) -> None:
        self.result = check
        numbered = dict(enumerate(check.faults, 1))
        self.serious = {number: fault for number, fault in numbered.items() if not fault.is_mild}
        self.mild = {number: fault for number, fault in numbered.items() if fault.is_mild}
        chosen = numbered.get(state.finding)
        self.selected = chosen if chosen and chosen.hit else None
        self._shows_rude_words = state.rude

    def word_of(self, fault: Fault) -> str:
        return fault.word if self._shows_rude_words else fault.masked_word


def check(record: Record) -> Check:
    """Return the check, or raise PuzzleError if the puzzle is too large for one."""
    solution = solve(record.puzzle, replace(record.options, check=False))
    serious = [fault for fault in solution.faults if not fault.is_mild]
    mild = [fault for fault in solution.faults if fault.is_mild]
    most = limits.LISTED_FINDINGS.most
    return Check(
        faults=(*serious[:most], *mild[:most]),
        serious_total=len(serious),
        mild_total=len(mild),
        can_mend=can_mend(record.puzzle, solution.faults),
        all_clear=all_clear(record.puzzle),
        unchecked=tuple(unchecked(solution)),
    )


def misspellings(record: Record) -> dict[str, Hit]:
    """Return the one part of the check that a missing word needs when it is selected."""
    return solve(record.puzzle, replace(record.options, check=False)).misspellings
