"""The check as a table for a spreadsheet, of one puzzle or a whole book."""

from collections.abc import Iterable, Iterator

from solver.checks import Fault
from solver.formats.data import csv_text
from solver.formats.naming import naming_puzzle
from solver.solution import Solution

_HEADER = "puzzle,page,title,kind,word,row,column,direction\n"


def as_faults(solution: Solution, _noun: str) -> Iterator[bytes]:
    return iter([faults_csv([(1, solution)], is_book=False)])


def faults_csv(solutions: Iterable[tuple[int, Solution]], is_book: bool) -> bytes:
    """Return the table for these numbered solutions. It is made whole, so a refusal comes before any of it."""
    lines = [_HEADER]
    for number, solution in solutions:
        start = f"{number},{solution.puzzle.page},{csv_text(solution.puzzle.title)}"
        with naming_puzzle(number if is_book else None):
            lines += [f"{start},{_fields(fault)}\n" for fault in solution.faults]
    return "".join(lines).encode()


def _fields(fault: Fault) -> str:
    place = f"{fault.hit.row + 1},{fault.hit.col + 1},{fault.hit.way}" if fault.hit else ",,"
    return f"{csv_text(fault.label)},{csv_text(fault.word)},{place}"
