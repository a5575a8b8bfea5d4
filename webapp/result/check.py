"""A puzzle's check, and its line in a book's overview. A worker makes them, and hands back only what is shown."""

from dataclasses import replace
from typing import NamedTuple

from solver import PuzzleError, Solution, limits, solve
from solver.checks import Finding
from solver.errors import counted
from webapp.result.solved import score_of
from webapp.result.state import State
from webapp.storage.record import Record

_MISSING_NAMED = 3


class Check(NamedTuple):
    findings: tuple[Finding, ...] = ()  # the first ones
    total: int = 0
    problem: str = ""  # why the puzzle cannot be checked


class ShownCheck:
    """A check as one state of the page shows it."""

    def __init__(self, check: Check, state: State) -> None:
        self.findings, self.total, self.problem = check
        is_selected = 0 < state.finding <= len(self.findings)
        self.selected = self.findings[state.finding - 1] if is_selected else None
        self._shows_rude_words = state.rude

    def word_of(self, finding: Finding) -> str:
        return finding.hit.word if self._shows_rude_words else finding.masked_word


class Summary(NamedTuple):
    faults: tuple[str, ...]  # what makes the puzzle worth a look, in a few words each
    title: str = ""
    facts: str = ""
    has_findings: bool = False


def check(record: Record) -> Check:
    return _check_of(_solved(record))


def summarise(data: bytes) -> Summary:
    """Return the summary of a stored record."""
    solution = _solved(Record.decode(data))
    puzzle, missing, checked = solution.puzzle, solution.not_found, _check_of(solution)
    faults = ["part of the grid may be missing"] if puzzle.doubts.grid else []
    if missing:
        more = ", …" if len(missing) > _MISSING_NAMED else ""
        faults.append(f"not found{puzzle.extent_remark}: {', '.join(missing[:_MISSING_NAMED])}{more}")
    if checked.total:
        faults.append(f"{counted(checked.total, 'finding')} of the check")
    if checked.problem:
        faults.append("too large to check")
    if not puzzle.words:
        faults.append("no word list")
    if puzzle.possible_words:
        faults.append("some text was left out")
    if any(puzzle.doubts._replace(grid=())):
        faults.append("may be misread")
    facts = f"{puzzle.grid.rows} × {puzzle.grid.cols} · {score_of(solution)}"
    return Summary(tuple(faults), puzzle.title, facts, checked.total > 0)


def _solved(record: Record) -> Solution:
    return solve(record.puzzle, replace(record.options, check=False))


def _check_of(solution: Solution) -> Check:
    try:
        findings = solution.findings
    except PuzzleError as error:
        return Check(problem=str(error))
    return Check(findings[: limits.LISTED_FINDINGS.most], len(findings))
