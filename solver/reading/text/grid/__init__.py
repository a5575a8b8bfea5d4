"""Lines -> grids, and the lines that are left around them."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.cells import may_be_cell, packed
from solver.grid import Grid
from solver.reading.evidence import tokens
from solver.reading.lines import Line, skipped_note
from solver.reading.text.grid.checked import CheckedGrid
from solver.reading.text.grid.damage import checked_grid
from solver.reading.text.grid.further import further_grids
from solver.reading.text.grid.main import main_grid
from solver.reading.text.grid.neighbours import candidate_rows
from solver.reading.text.grid.numbering import without_numbering
from solver.reading.text.grid.rows import SPACED, Row, as_row, as_typed
from solver.reading.text.grid.set_aside import answer_text, answers_notes, split_answers
from solver.reading.text.grid.shape import in_columns


class Grids(NamedTuple):
    grids: list[CheckedGrid]  # of the puzzles, in order
    text: list[Line]  # may hold their words
    unused: list[Line]  # rules, comments and the text of answers


def find_grids(lines: list[Line], side_texts: Sequence[list[Line]] = (), list_sample: Sequence[str] = ()) -> Grids:
    """Return the grids and the other lines.

    `side_texts` stood beside the grids of tables. `list_sample` is what may be words in a separate list.
    """
    lines, notes = without_numbering(lines)
    rows, asides = candidate_rows(lines)
    main = main_grid(rows, [*list_sample, *tokens([line.text for side_text in side_texts for line in side_text])])
    every = [main, *further_grids(main, rows)]
    grids, answers = split_answers(every, rows, side_texts)
    taken = _lines_taken(grids, answers)
    others = [row for row in rows if row.line.number not in taken]
    of_answers = answer_text(grids, answers, others)
    notes += answers_notes(answers)
    notes += skipped_note([line for line in asides if line.text.strip(' \t,;"')], "a rule or comment", "routine")
    notes += skipped_note(of_answers, "part of the answers", "routine")
    text = sorted({row.line for row in others}.difference(of_answers), key=lambda line: line.number)
    return Grids([found._replace(notes=found.notes + notes) for found in grids], text, asides + of_answers)


def exact_grid(lines: Sequence[Line]) -> Grid:
    """Return the grid of which every line is a row, as in the page's Edit box."""
    spaced = [line.text.split(" ") for line in lines]
    is_spaced = min(map(len, spaced)) > 1 and all(map(may_be_cell, set().union(*spaced)))
    if is_spaced and len(set(map(len, spaced))) == 1:
        return Grid(list(map(packed, spaced)))
    if is_spaced:
        rows = [Row(line, SPACED, packed(cells)) for line, cells in zip(lines, spaced, strict=True)]
    else:
        rows = [as_typed(row) if row.beside else row for row in map(as_row, lines)]
    return checked_grid(in_columns(rows, None), None)


def _lines_taken(grids: list[CheckedGrid], answers: list[CheckedGrid]) -> set[int]:
    """Return the numbers of the lines that are rows, or the size of a puzzle."""
    taken = {number for found in grids + answers for number in found.numbers}
    taken.update(line.number for found in grids if found.size for line in found.size.lines)
    return taken
