"""The check as a table for a spreadsheet, of one puzzle or a whole book."""

from collections.abc import Iterable, Iterator, Mapping

from solver.checks import Fault
from solver.errors import PuzzleError
from solver.formats.naming import naming_puzzle
from solver.formats.spreadsheet import csv_text
from solver.model import Puzzle
from solver.solution import Solution

_HEADER = "puzzle,page,title,kind,word,row,column,direction\n"


def as_faults(solution: Solution, _noun: str) -> Iterator[bytes]:
    return iter([faults_csv([(1, solution)], unread={}, is_book=False)])


def faults_csv(solutions: Iterable[tuple[int, Solution]], unread: Mapping[int, str], is_book: bool) -> bytes:
    """Return the table for these numbered solutions, and the reasons why the other puzzles could not be read.

    It is made whole, so a refusal comes before any of it.
    """
    lines = {number: f"{number},,,unread,{csv_text(reason)},,,\n" for number, reason in unread.items()}
    for number, solution in solutions:
        start = f"{number},{solution.puzzle.page},{csv_text(solution.puzzle.title)}"
        with naming_puzzle(number if is_book else None):
            lines[number] = "".join(f"{start},{_fields(fault)}\n" for fault in solution.faults)
    return "".join([_HEADER, *(lines[number] for number in sorted(lines))]).encode()


def unread_reasons(outcomes: Iterable[Puzzle | PuzzleError]) -> dict[int, str]:
    """Return, by number, why a file's puzzles could not be read."""
    return {number: str(outcome) for number, outcome in enumerate(outcomes, 1) if isinstance(outcome, PuzzleError)}


def _fields(fault: Fault) -> str:
    place = f"{fault.hit.row + 1},{fault.hit.col + 1},{fault.hit.way}" if fault.hit else ",,"
    return f"{csv_text(fault.label)},{csv_text(fault.word)},{place}"
