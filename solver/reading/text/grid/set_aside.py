"""Sets aside the grids that only show another's answers, and the text that goes with them."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from solver.notes import Note, routine
from solver.reading.assemble.answers import SeenGrids, Texts
from solver.reading.assemble.labels import ANSWERS
from solver.reading.assemble.owners import follows_break, upper_share
from solver.reading.evidence import tokens
from solver.reading.lines import Line, span
from solver.reading.text.grid.checked import CheckedGrid
from solver.reading.text.grid.locate import position
from solver.reading.text.grid.rows import SOLID, SPACED
from solver.reading.text.grid.shape import Rows

_NAMED = 4  # grids of answers; every puzzle of the file gets the notes, so more are only counted
_NEARBY = 60  # lines on each side of a grid in which its list is looked for
_NUMBER = attrgetter("number")


def split_answers(
    grids: list[CheckedGrid], rows: Rows, side_texts: Sequence[list[Line]]
) -> tuple[list[CheckedGrid], list[CheckedGrid]]:
    """Return the puzzles' grids in order, and apart from them the grids of answers. `rows` are the whole file's."""
    if len(grids) == 1:
        return grids, []
    grids = sorted(grids, key=lambda found: found.numbers.start)
    puzzles, answers, seen = list[CheckedGrid](), list[CheckedGrid](), SeenGrids()
    # A grid of answers masks its filler with dashes or noughts, so the one with most letters is the puzzle.
    for index in sorted(range(len(grids)), key=lambda index: -_letters(grids[index])):
        found, texts = grids[index], _text_near(grids, index, rows, side_texts)
        if seen.shows_answers(found.grid, texts):
            answers.append(found)
        else:
            puzzles.append(found)
            seen.add(found.grid, texts)
    return sorted(puzzles, key=lambda found: found.numbers.start), answers


def _text_near(grids: list[CheckedGrid], index: int, rows: Rows, side_texts: Sequence[list[Line]]) -> Texts:
    """Return the text above a grid, and that beside and below it, as far as the next grid each way."""
    block, numbers = grids[index].block, grids[index].numbers
    first, last = position(rows, block[0].line), position(rows, block[-1].line)
    start = position(rows, grids[index - 1].block[-1].line) + 1 if index else 0
    stop = position(rows, grids[index + 1].block[0].line) if index + 1 < len(grids) else len(rows)
    above, below = rows[max(start, first - _NEARBY) : first], rows[last + 1 : min(stop, last + 1 + _NEARBY)]
    level = (lines for lines in side_texts if lines[0].number < numbers.stop and numbers.start <= lines[-1].number)
    beside = [line for lines in level for line in lines]
    beside += [Line(row.line.number, other.text) for row in block for other in row.beside]
    return [row.line for row in above], beside + [row.line for row in below]


def answers_notes(answers: list[CheckedGrid]) -> tuple[Note, ...]:
    spans = [span([row.line for row in found.block]) for found in answers]
    if len(spans) > _NAMED:
        return (routine(f"Skipped {len(spans):,} grids of answers, the first on {spans[0]}."),)
    return tuple(routine(f"Skipped a grid of answers on {lines}.") for lines in spans)


def answer_text(puzzles: list[CheckedGrid], answers: list[CheckedGrid], others: Rows) -> list[Line]:
    """Return those of the other lines that belong to the answers."""
    text = [row.line for row in others]
    chosen = _loose_letters(puzzles[-1], others)
    starts = [found.numbers.start for found in puzzles]
    first_keys: dict[int, int] = {}  # by the puzzle that it follows, the line on which the first one starts
    for start in sorted(found.numbers.start for found in answers):
        first_keys.setdefault(bisect_left(starts, start) - 1, start)
    for index, start in first_keys.items():
        if index >= 0:
            chosen.update(_text_of_keys(puzzles, index, start, text))
    return [line for line in text if line in chosen]


def _letters(found: CheckedGrid) -> int:
    return sum(sum(map(str.isalpha, row.initials)) for row in found.block)


def _loose_letters(last: CheckedGrid, others: Rows) -> set[Line]:
    """Return lines such as `,,A,,T`, which a spreadsheet has where it shows the answers without their filler."""
    style = last.block[0].style
    if style in (SOLID, SPACED):
        return set()
    return {row.line for row in others if row.style == style and not row.beside}


def _text_of_keys(puzzles: list[CheckedGrid], index: int, key_start: int, text: list[Line]) -> list[Line]:
    """Return the heading of the keys that follow a puzzle, and the text below them, unless the list is there."""

    def lines(start: float, stop: float) -> list[Line]:
        return text[bisect_left(text, start, key=_NUMBER) : bisect_left(text, stop, key=_NUMBER)]

    puzzle, following = puzzles[index], puzzles[index + 1 : index + 2]
    above = lines(puzzles[index - 1].numbers.start if index else 0, puzzle.numbers.start)
    between = lines(puzzle.numbers.start, key_start)
    is_list_below = _holds_list(puzzle, between)
    if not (is_list_below or _holds_list(puzzle, above + between)):
        return []
    below = lines(key_start, following[0].numbers.start if following else math.inf)
    if following:
        below = below[: upper_share(below, puzzle.evidence, following[0].evidence, upper_has_list=not is_list_below)]
    return between[-1:] + below if _ends_in_heading(between, puzzle) else below


def _ends_in_heading(lines: list[Line], puzzle: CheckedGrid) -> bool:
    """Return whether the last line above a key is its heading: by its wording, or since it is set apart."""
    if not lines:
        return False
    is_apart = len(lines) == 1 or follows_break(lines, len(lines) - 1)
    return bool(ANSWERS.match(lines[-1].text)) or (
        is_apart and not puzzle.evidence.holds_most(tokens([lines[-1].text]))
    )


def _holds_list(found: CheckedGrid, lines: list[Line]) -> bool:
    return found.evidence.holds_some(tokens([line.text for line in lines]))
