"""Sets aside the grids that only show another's answers, and the text that goes with them."""

from solver.notes import routine
from solver.reading.repeats import SeenGrids
from solver.reading.text.evidence import tokens
from solver.reading.text.grid.found import Found
from solver.reading.text.grid.rows import SOLID, SPACED
from solver.reading.text.grid.shape import Block
from solver.reading.text.lines import Line, span
from solver.reading.text.words.labels import ANSWERS

_NAMED = 4  # grids of answers; every puzzle of the file gets the notes, so more are only counted
_LIST_SHARE = 0.4  # of a text's words that are in the grid, if that text holds its list


def split_answers(grids: list[Found]) -> tuple[list[Found], list[Found]]:
    """Return the puzzles' grids in order, and apart from them the grids of answers."""
    if len(grids) == 1:
        return grids, []
    puzzles, answers, seen = list[Found](), list[Found](), SeenGrids()
    # A grid of answers masks its filler with dashes or noughts, so the one with most letters is the puzzle.
    for found in sorted(grids, key=lambda found: (-_letters(found), found.numbers.start)):
        if seen.is_repeated_by(found.grid):
            answers.append(found)
        else:
            puzzles.append(found)
            seen.add(found.grid)
    return sorted(puzzles, key=lambda found: found.numbers.start), answers


def answers_notes(answers: list[Found]) -> tuple[str, ...]:
    spans = [span([row.line for row in found.block]) for found in answers]
    if len(spans) > _NAMED:
        return (routine(f"Skipped {len(spans):,} grids of answers, the first on {spans[0]}."),)
    return tuple(routine(f"Skipped a grid of answers on {lines}.") for lines in spans)


def answer_text(last: Found, answers: list[Found], others: Block) -> list[Line]:
    """Return those of the other lines that belong to the answers. `last` is the file's last puzzle."""
    text = [row.line for row in others]
    chosen = _loose_letters(last, others) | _closing_text(last, answers, text)
    return [line for line in text if line in chosen]


def _letters(found: Found) -> int:
    return sum(sum(map(str.isalpha, row.initials)) for row in found.block)


def _loose_letters(last: Found, others: Block) -> set[Line]:
    """Return lines such as `,,A,,T`, which a spreadsheet has where it shows the answers without their filler."""
    style = last.block[0].style
    if style in (SOLID, SPACED):
        return set()
    return {row.line for row in others if row.style == style and not row.beside}


def _closing_text(last: Found, answers: list[Found], text: list[Line]) -> set[Line]:
    """Return the heading of the answers below the last puzzle, and all that follows; unless its words still do."""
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


def _holds_list(found: Found, lines: list[Line]) -> bool:
    return found.evidence.share(tokens([line.text for line in lines])) >= _LIST_SHARE
