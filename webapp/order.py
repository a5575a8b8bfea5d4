"""What the Make page asks for, and the jobs that a worker does with it."""

from collections.abc import Sequence
from typing import NamedTuple

from solver import Options, Puzzle, PuzzleError, solve
from solver.errors import counted
from solver.making import make_booklet
from solver.paper.choices import Printing
from solver.paper.content import content_of
from solver.paper.cost import within_limit
from solver.paper.remarks import sheet_warnings
from solver.paper.typesetting import preview
from solver.reading import WordList, as_one, list_in, lists_in_text, lists_text, shared_instruction
from solver.recipe import Recipe
from webapp.result.exports import write_pdf
from webapp.storage.record import Record

_UNDER = ": "  # between a booklet's title and a list's


class Preview(NamedTuple):
    svg: str = ""
    summary: str = ""
    warnings: Sequence[str] = ()
    problem: str = ""
    lists: int = 0  # in the text, even if they make one puzzle


class Order(NamedTuple):
    text: str
    title: str
    is_one: bool  # several lists make one puzzle
    recipe: Recipe
    options: Options
    printing: Printing
    earlier: Sequence[Puzzle] = ()  # that are being edited

    def records(self) -> list[Record]:
        puzzles = self._puzzles(lists_in_text(self.text))
        name = self.title if len(puzzles) > 1 else ""  # of the book
        return [Record(puzzle, self.options, name, printing=self.printing) for puzzle in puzzles]

    def pdf(self) -> tuple[bytes, str]:
        """Return the PDF, and what to call it."""
        records = self.records()
        return write_pdf(dict(enumerate(records, 1)), self.printing, {}), self.title or records[0].title

    def preview(self) -> Preview:
        """Return the PDF's first page, or why there is none."""
        lists = lists_in_text(self.text)
        try:
            puzzles = self._puzzles(lists)
            solutions = [solve(puzzle, self.options) for puzzle in puzzles]
            numbered = enumerate(solutions, 1) if len(solutions) > 1 else [(None, solutions[0])]
            contents = (content_of(solution, self.printing, number) for number, solution in numbered)
            svg = preview(within_limit(contents, self.printing)[0], self.printing)
        except PuzzleError as error:
            return Preview(problem=str(error), lists=len(lists))
        notes = [note.text for puzzle in puzzles for note in puzzle.noted if not note.is_routine]
        notes += [*sheet_warnings(solutions[0]), *(_without_clues(puzzles) if self.printing.list == "clues" else [])]
        return Preview(svg, _summary(puzzles), list(dict.fromkeys(notes)), lists=len(lists))

    def _puzzles(self, lists: list[WordList]) -> list[Puzzle]:
        return make_booklet(self._wanted(lists), self.recipe, self.earlier)

    def _wanted(self, lists: list[WordList]) -> list[WordList]:
        if not lists:
            raise PuzzleError("type or paste some words, one on each line, or choose a file.")
        if len(lists) > 1 and not self.is_one:
            return [listed._replace(title=_UNDER.join(filter(None, [self.title, listed.title]))) for listed in lists]
        listed = as_one(lists)
        return [listed._replace(title=self.title or listed.title)]


def fields_of(lists: Sequence[WordList]) -> dict[str, str]:
    """Return the form's fields that hold these lists. Only those that they say something about are there."""
    title = lists[0].title if len(lists) == 1 else ""
    fields = {"words_text": lists_text(lists), "title": title, "instruction": shared_instruction(lists)}
    return {name: text for name, text in fields.items() if text}


def lists_of(puzzles: Sequence[Puzzle], book: str = "") -> list[WordList]:
    """Return each list once, although it may have several versions, and without the title of its book."""
    lists = [list_in(puzzle) for puzzle in puzzles if puzzle.as_made.version in ("", "A") and puzzle.words]
    if len(lists) == 1:
        return lists
    return [one._replace(title="" if one.title == book else one.title.removeprefix(book + _UNDER)) for one in lists]


def _without_clues(puzzles: Sequence[Puzzle]) -> list[str]:
    words = {word for puzzle in puzzles for word in set(puzzle.words).difference(dict(puzzle.as_made.clues))}
    return [f"These have no clue, so the sheet shows the word itself: {', '.join(sorted(words))}."] if words else []


def _summary(puzzles: Sequence[Puzzle]) -> str:
    first = puzzles[0]
    size = f"{first.grid.rows} × {first.grid.cols}"
    if len(puzzles) > 1:
        return f"The first of {len(puzzles)} sheets · {size}"
    clues = f" · {counted(len(first.as_made.clues), 'clue')}" if first.as_made.clues else ""
    return f"{counted(len(first.words), 'word')}{clues} · {size}"
