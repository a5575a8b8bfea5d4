"""A puzzle's line in a book's overview. A worker makes it."""

from dataclasses import replace
from typing import NamedTuple

from solver import PuzzleError, solve
from solver.errors import counted
from webapp.result.solved import score_of
from webapp.storage.record import Record

_MISSING_NAMED = 3


class Summary(NamedTuple):
    faults: tuple[str, ...]  # what makes the puzzle worth a look, in a few words each
    title: str = ""
    facts: str = ""
    has_findings: bool = False


def summarise(data: bytes) -> Summary:
    """Return the summary of a stored record."""
    record = Record.decode(data)
    solution = solve(record.puzzle, replace(record.options, check=False))
    puzzle, missing, findings = solution.puzzle, solution.not_found, 0
    faults = ["part of the grid may be missing"] if puzzle.doubts.grid else []
    if missing:
        more = ", …" if len(missing) > _MISSING_NAMED else ""
        faults.append(f"not found{puzzle.extent_remark}: {', '.join(missing[:_MISSING_NAMED])}{more}")
    try:
        findings = len(solution.findings)
    except PuzzleError:
        faults.append("too large to check")
    if findings:
        faults.append(f"{counted(findings, 'finding')} of the check")
    if not puzzle.words:
        faults.append("no word list")
    if puzzle.possible_words:
        faults.append("some text was left out")
    if any(puzzle.doubts._replace(grid=())):
        faults.append("may be misread")
    facts = f"{puzzle.grid.rows} × {puzzle.grid.cols} · {score_of(solution)}"
    return Summary(tuple(faults), puzzle.title, facts, findings > 0)
