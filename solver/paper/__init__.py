"""Solutions -> one PDF: a sheet to hand out for each puzzle, and then their answer keys."""

from collections.abc import Iterator

from solver.paper.choices import Printing
from solver.paper.content import content_of
from solver.paper.typesetting import typeset
from solver.solution import Solution


def as_pdf(solution: Solution, _noun: str) -> Iterator[bytes]:
    printing = Printing()
    return iter([typeset([content_of(solution, printing)], printing)])
