"""The command's part in making a PDF: what is said of it, and the caps."""

import argparse
from contextlib import closing
from functools import partial

from solver import Solution, limits
from solver.cli.arguments import option_texts
from solver.cli.dialogue import StatusLine, say_note
from solver.paper.choices import Printing
from solver.paper.content import content_of
from solver.paper.cost import within_limit
from solver.paper.remarks import sheet_warnings
from solver.paper.typesetting import typeset
from solver.workers import Worker


def pdf_of(solutions: dict[int, Solution], takes_all: bool, args: argparse.Namespace, status: StatusLine) -> bytes:
    """Return the PDF of these numbered solutions, and warn of sheets that cannot be solved."""
    printing, is_book = Printing().changed_by(option_texts(args)), len(solutions) > 1
    wanted = (content_of(one, printing, number if is_book else None) for number, one in solutions.items())
    contents = within_limit(wanted, printing)  # before a worker is started, and sent them all
    status.show("Making the PDF...", at_once=True)
    with closing(Worker()) as worker:
        pdf = worker.run(partial(typeset, contents, printing), limits.PRINTING.scaled(args.scale_caps))
    status.close()
    if printing.has_sheets:
        for number, solution in solutions.items():
            for warning in sheet_warnings(solution):
                say_note(warning, number, takes_all)
    return pdf
