"""Solution -> what its sheet and its key show, as plain data for the template."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypedDict

from solver import limits
from solver.cells import EMPTY, is_right_to_left
from solver.formats.drawing import PALETTE, Highlight, colour_of
from solver.formats.naming import naming_puzzle
from solver.formats.photo import CellLabel, PhotoView
from solver.grid import Grid
from solver.model import BentHit
from solver.paper import sheet
from solver.paper.choices import Printing
from solver.paper.labels import LABELS, Labels
from solver.paper.remarks import key_remarks
from solver.solution import Solution

_BLANKS = (EMPTY, ".")
_TOO_LARGE = "The svg format draws a puzzle of any size."


class KeyMark(TypedDict):
    points: list[tuple[int, int]]  # its ends and turns, across and down as the cells are drawn
    is_bent: bool
    colour: str


class AnswerKey(NamedTuple):
    words: list[str]
    remarks: list[str]
    marks: list[KeyMark]
    used: list[list[bool]]  # as the cells are drawn: whether a word covers it


class Content(NamedTuple):
    number: int | None  # in a book
    version: str
    language: str  # of the labels
    title: str
    instruction: str
    cells: list[list[str]]  # each row from left to right; an empty cell has no text
    words: list[str]  # or their clues, on the sheet
    blanks: list[list[str]]  # for a hidden message
    has_bends: bool
    is_title_leftwards: bool
    is_list_leftwards: bool
    key: AnswerKey | None
    # Gives an SVG to stand in place of the key's letters. That is slow, so it waits until the limits are checked.
    photo: Callable[[], str] | None

    @property
    def symbols(self) -> set[str]:
        return {cell for row in self.cells for cell in row if cell}


def content_of(solution: Solution, printing: Printing, number: int | None = None, jpeg: bytes | None = None) -> Content:
    """Return what is printed of this puzzle. `jpeg` is its stored picture, if the key is to be drawn on that."""
    puzzle, grid = solution.puzzle, solution.puzzle.grid
    language, made = printing.language or solution.options.language, puzzle.as_made
    labels = LABELS[language]
    with naming_puzzle(number):
        _check_size(solution, printing)
        words = sheet.entries(solution, printing) if printing.has_sheets else []
    title = puzzle.title or labels.untitled
    return Content(
        number=(made.number or None) if made.version else number,
        version=made.version,
        language=language,
        title=title,
        instruction=sheet.instruction(solution, printing, labels) if printing.has_sheets else "",
        cells=[["" if cell in _BLANKS else cell for cell in row[:: _way(grid)]] for row in grid.cells()],
        words=words,
        blanks=sheet.blanks(solution, sheet.hidden_message(solution)),
        has_bends=bool(solution.matches.bends),
        is_title_leftwards=is_right_to_left([title]),
        is_list_leftwards=is_right_to_left(solution.words),
        key=_key(solution, printing, labels) if printing.has_keys else None,
        photo=_photo(solution, jpeg) if jpeg and printing.has_keys else None,
    )


def _check_size(solution: Solution, printing: Printing) -> None:
    """Refuse what plainly cannot fit, before any work is spent on it. The template measures the rest."""
    puzzle = solution.puzzle
    limits.PRINTED_SIDE.check(max(puzzle.grid.rows, puzzle.grid.cols), "for paper, the grid has", _TOO_LARGE)
    limits.PRINTED_TITLE.check(len(puzzle.title), "for paper, the title has", "Shorten it.")
    if puzzle.words or printing.has_keys:
        advice = "Shorten it, or skip the short words with --min-length."
        clues = [clue for _, clue in puzzle.as_made.clues]
        limits.PRINTED_LIST.check(sum(map(len, [*solution.words, *clues])), "for paper, the list has", advice)
    if printing.has_keys:
        advice = "Keep one for each word with --first, or skip the short words with --min-length."
        limits.PRINTED_HITS.check(len(solution.hits_by_list), "the key would have", advice)


def _way(grid: Grid) -> int:
    """Return the step through a row that goes from left to right on paper."""
    return -1 if grid.is_right_to_left else 1


def _key(solution: Solution, printing: Printing, labels: Labels) -> AnswerKey:
    grid, is_small = solution.puzzle.grid, printing.per_page > 1
    found = [] if is_small else sheet.answered(solution, printing)
    marks = [_mark(highlight, grid) for highlight in _highlights(solution)]
    used = (~solution.unused)[:, :: _way(grid)].tolist()
    return AnswerKey(found, key_remarks(solution, labels, is_small), marks, used)


def _highlights(solution: Solution) -> list[Highlight]:
    """Return one for each stretch of cells. A palindrome has two hits there, and a single letter eight."""
    numbers = {word: number for number, word in enumerate(solution.words)}
    distinct = {frozenset(hit.cells): hit for hit in solution.hits_by_list}
    return [Highlight(hit, colour_of(numbers[hit.word])) for hit in distinct.values()]


def _mark(highlight: Highlight, grid: Grid) -> KeyMark:
    hit = highlight.hit
    points = [(grid.cols - 1 - col if grid.is_right_to_left else col, row) for row, col in hit.corners]
    return {"points": points, "is_bent": isinstance(hit, BentHit), "colour": PALETTE[highlight.colour]}


def _photo(solution: Solution, jpeg: bytes) -> Callable[[], str] | None:
    puzzle = solution.puzzle
    if not puzzle.places:
        return None
    view = PhotoView(puzzle.places, puzzle.grid.cols)
    return partial(_marked_svg, jpeg, view, _highlights(solution), view.labels(puzzle))


def _marked_svg(jpeg: bytes, view: PhotoView, highlights: list[Highlight], labels: list[CellLabel]) -> str:
    """Return the marked picture within an SVG, because Typst takes only text from memory."""
    from solver.formats.marked_photo import marked_photo  # its libraries may be missing

    marked = marked_photo(jpeg, view, highlights, labels, for_paper=True)
    size = 'width="{}" height="{}"'.format(*view.box[2:])
    image = f'<image {size} href="data:image/jpeg;base64,{b64encode(marked).decode()}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>'
