"""The part of the result page that checks a puzzle for faults."""

from functools import cached_property

from solver import PuzzleError
from solver.checks import Finding
from webapp.solved import Solved
from webapp.state import State


class Checking:
    solved: Solved
    state: State
    most_listed = 100

    @property
    def is_checked(self) -> bool:
        return bool(self.state.check or self.solved.record.options.check)

    @cached_property
    def check_problem(self) -> str:
        """Why the puzzle cannot be checked, if that is so."""
        try:
            _ = self.solved.solution.findings
        except PuzzleError as error:
            return str(error)
        return ""

    @property
    def findings(self) -> tuple[Finding, ...]:
        return () if self.check_problem else self.solved.solution.findings

    @property
    def finding(self) -> Finding | None:
        """The one that is selected."""
        number = self.state.finding
        return self.findings[number - 1] if self.is_checked and 0 < number <= len(self.findings) else None

    def word_of(self, finding: Finding) -> str:
        return finding.hit.word if self.state.rude else finding.masked_word

    @property
    def cell_to_change(self) -> tuple[tuple[int, int], bool]:
        """A cell of the selected finding, near its middle, and whether no other hit of the list needs it."""
        assert self.finding
        cells = self.finding.hit.cells
        listed = self.solved.solution.hits if self.solved.record.puzzle.words else ()
        used = {
            cell
            for hit in listed
            if set(hit.cells) != set(cells) or hit.word != self.finding.hit.word
            for cell in hit.cells
        }
        best = min(cells, key=lambda cell: (cell in used, abs(cells.index(cell) - len(cells) // 2)))
        return best, best not in used
