"""The reader of a Word file, a spreadsheet or a web page, once that has become Lines."""

from solver.errors import PuzzleError, quoted
from solver.reading.results import Reading, Readings, Task, WordList
from solver.reading.text import clues_in
from solver.reading.text.evidence import Evidence
from solver.reading.text.grid.damage import NoGrid
from solver.reading.text.layout import read_layout
from solver.reading.text.lines import Line
from solver.reading.text.words import read_list


class DocumentReader:
    """Reads a Word file, a spreadsheet or a web page. Those show no line numbers, so errors quote their line."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines

    def readings(self, task: Task) -> Readings:
        try:
            outcomes = read_layout(self._lines, task.clues or ())
        except PuzzleError as error:
            self._explain(error)
            raise
        for outcome in outcomes:
            if isinstance(outcome, PuzzleError):
                self._explain(outcome)
        return Readings(outcomes)

    def word_list(self, reading: Reading) -> WordList:
        return read_list(self._lines, Evidence(reading.puzzle.grid))

    def clues(self) -> list[str]:
        return clues_in(self._lines)

    def picture(self, page: int) -> None:
        return None

    def _explain(self, error: PuzzleError) -> None:
        for line in self._lines:
            if line.number == error.line:
                error.cause += f" It reads {quoted(line.text)}."
        if isinstance(error, NoGrid):
            error.cause += " If the grid is a picture, or is drawn by a script, give a PDF or a screenshot."
