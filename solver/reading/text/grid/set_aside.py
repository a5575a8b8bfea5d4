"""Sets aside the grids that only show another's answers, and the text that goes with them."""

from collections.abc import Sequence

from solver.notes import Note, routine
from solver.reading.assemble.answers import SeenGrids, Texts
from solver.reading.assemble.labels import ANSWERS
from solver.reading.evidence import tokens
from solver.reading.lines import Line, span
from solver.reading.text.grid.checked import CheckedGrid
from solver.reading.text.grid.locate import position
from solver.reading.text.grid.rows import SOLID, SPACED
from solver.reading.text.grid.shape import Rows

_NAMED = 4  # grids of answers; every puzzle of the file gets the notes, so more are only counted
_NEARBY = 60  # lines on each side of a grid in which its list is looked for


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


def answer_text(last: CheckedGrid, answers: list[CheckedGrid], others: Rows) -> list[Line]:
    """Return those of the other lines that belong to the answers. `last` is the file's last puzzle."""
    text = [row.line for row in others]
    chosen = _loose_letters(last, others) | _closing_text(last, answers, text)
    return [line for line in text if line in chosen]


def _letters(found: CheckedGrid) -> int:
    return sum(sum(map(str.isalpha, row.initials)) for row in found.block)


def _loose_letters(last: CheckedGrid, others: Rows) -> set[Line]:
    """Return lines such as `,,A,,T`, which a spreadsheet has where it shows the answers without their filler."""
    style = last.block[0].style
    if style in (SOLID, SPACED):
        return set()
    return {row.line for row in others if row.style == style and not row.beside}


def _closing_text(last: CheckedGrid, answers: list[CheckedGrid], text: list[Line]) -> set[Line]:
    """Return the answers' heading below the last puzzle, and all below it. Return nothing if the list is there."""
    starts = [found.numbers.start for found in answers if found.numbers.start > last.numbers.start]
    if not starts:
        return set()
    start = min(starts)
    before = [line for line in text if line.number < start]
    between = [line for line in before if line.number > last.numbers.start]
    if not (_holds_list(last, before) or _holds_list(last, between)):
        return set()
    heading = [line for line in before[-1:] if ANSWERS.match(line.text)]
    return {*heading, *text[len(before) :]}


def _holds_list(found: CheckedGrid, lines: list[Line]) -> bool:
    return found.evidence.holds_some(tokens([line.text for line in lines]))
