"""Sets aside the grids that only show another's answers, and the text that goes with them."""

from collections import defaultdict
from collections.abc import Sequence

from solver.cells import is_letter
from solver.notes import routine
from solver.reading.assemble.answers import SeenGrids
from solver.reading.assemble.blocks import listed_words
from solver.reading.assemble.evidence import tokens
from solver.reading.assemble.labels import ANSWERS
from solver.reading.lines import Line, span
from solver.reading.text.grid.found import Found
from solver.reading.text.grid.locate import position
from solver.reading.text.grid.rows import SOLID, SPACED
from solver.reading.text.grid.shape import Rows

_NAMED = 4  # grids of answers; every puzzle of the file gets the notes, so more are only counted
_NEARBY = 60  # lines on each side of a grid in which its list is looked for
_LIST_SHARE = 0.4  # of a text's words that are in the grid, if that text holds its list


def split_answers(grids: list[Found], rows: Rows, side_texts: Sequence[list[Line]]) -> tuple[list[Found], list[Found]]:
    """Return the puzzles' grids in order, and apart from them the grids of answers. `rows` are the whole file's."""
    if len(grids) == 1:
        return grids, []
    puzzles, answers, seen = list[Found](), list[Found](), SeenGrids()
    copies = defaultdict[tuple[str, ...], list[Found]](list)
    for found in grids:
        copies[tuple(row.text for row in found.block)].append(found)
    reused = {
        found.numbers for same in copies.values() if len(same) > 1 for found in _with_own_lists(same, rows, side_texts)
    }
    # A grid of answers masks its filler with dashes or noughts, so the one with most letters is the puzzle.
    for found in sorted(grids, key=lambda found: (-_letters(found), found.numbers.start)):
        if found.numbers not in reused and seen.is_repeated_by(found.grid):
            answers.append(found)
        else:
            puzzles.append(found)
            seen.add(found.grid)
    return sorted(puzzles, key=lambda found: found.numbers.start), answers


def _with_own_lists(copies: list[Found], rows: Rows, side_texts: Sequence[list[Line]]) -> list[Found]:
    """Return those copies of one grid that come with a list of their own, as an easy and a hard sheet do."""
    copies = sorted(copies, key=lambda found: found.numbers.start)
    evidence = copies[0].evidence
    if not all(map(is_letter, evidence.grid.symbols)):
        return []
    texts = [_text_near(copies, index, rows, side_texts) for index in range(len(copies))]
    lists = [[listed_words(lines, evidence) for lines in sides] for sides in texts]
    side = 0 if len(lists[0][0]) > 1 else 1  # the lists stand where the first copy's does
    known, own = set(lists[0][side]), []
    for found, sides in zip(copies[1:], lists[1:], strict=True):
        if len(known) > 1 and len(sides[side] - known) > 1:
            own.append(found)
            known |= sides[side]
    return own


def _text_near(
    copies: list[Found], index: int, rows: Rows, side_texts: Sequence[list[Line]]
) -> tuple[list[Line], list[Line]]:
    """Return the text above a copy, and that beside and below it, as far as the next copy each way."""
    block, numbers = copies[index].block, copies[index].numbers
    first, last = position(rows, block[0].line), position(rows, block[-1].line)
    start = position(rows, copies[index - 1].block[-1].line) + 1 if index else 0
    stop = position(rows, copies[index + 1].block[0].line) if index + 1 < len(copies) else len(rows)
    above, below = rows[max(start, first - _NEARBY) : first], rows[last + 1 : min(stop, last + 1 + _NEARBY)]
    beside = [line for side_text in side_texts for line in side_text if line.number in numbers]
    beside += [Line(row.line.number, other.text) for row in block for other in row.beside]
    return [row.line for row in above], beside + [row.line for row in below]


def answers_notes(answers: list[Found]) -> tuple[str, ...]:
    spans = [span([row.line for row in found.block]) for found in answers]
    if len(spans) > _NAMED:
        return (routine(f"Skipped {len(spans):,} grids of answers, the first on {spans[0]}."),)
    return tuple(routine(f"Skipped a grid of answers on {lines}.") for lines in spans)


def answer_text(last: Found, answers: list[Found], others: Rows) -> list[Line]:
    """Return those of the other lines that belong to the answers. `last` is the file's last puzzle."""
    text = [row.line for row in others]
    chosen = _loose_letters(last, others) | _closing_text(last, answers, text)
    return [line for line in text if line in chosen]


def _letters(found: Found) -> int:
    return sum(sum(map(str.isalpha, row.initials)) for row in found.block)


def _loose_letters(last: Found, others: Rows) -> set[Line]:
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
