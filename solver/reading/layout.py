"""Reads any other text layout: finds the grid, then sorts the lines around it into title and words."""

import re
from collections.abc import Sequence
from contextlib import suppress

from solver.errors import PuzzleError, counted
from solver.model import Grid
from solver.notes import Routine
from solver.reading.blocks import Block, find_blocks, without_words, witness
from solver.reading.edges import check_edges, touching
from solver.reading.evidence import Evidence, sample
from solver.reading.lines import Line, as_title, comment_title, has_letters, skipped_note, span, split_lines
from solver.reading.numbering import without_numbering
from solver.reading.prose import ANSWERS, is_prose
from solver.reading.rectangle import as_grid
from solver.reading.rows import SOLID, Row, candidate_rows
from solver.reading.size import Size, check_no_more_rows, find_size, take_rows
from solver.reading.source import Reading, WordList
from solver.reading.word_list import words_in


def read_layout(text: str, alone: bool) -> Reading:
    """Return the reading. The text is `alone` if no word list came with it."""
    lines, numbering_notes = without_numbering(split_lines(text))
    rows, asides = candidate_rows(lines)
    if size := find_size(rows):
        size.check()
        block, rivals = _sized_block(rows, size), []
    else:
        block, *rivals = find_blocks(rows)
        block = _without_touching_words(block, rows, alone)
    grid, notes = as_grid(block, size)
    evidence = Evidence(grid)
    if size:
        check_no_more_rows(block, rows[rows.index(block[-1]) + 1 :], size, evidence, alone)
    else:
        check_edges(block, rows, evidence)
        notes = (_grid_note(block, rows, grid), *notes)

    second_grids = [_with_heading(rival, rows) for rival in rivals if _is_second_grid(rival, block, evidence)]
    notes += tuple(f"Skipped another grid on {span(grid_lines)}." for grid_lines in second_grids)
    taken = {line.number for part in (*second_grids, size.lines if size else ()) for line in part}
    others = [line for line in _lines(rows) if line.number not in taken]
    above = [line for line in others if line.number < block[0].line.number]
    below = [line for line in others if line.number > block[-1].line.number]
    words = _words_around(above, below, evidence, alone)
    visible = [line for line in asides if line.text.strip(' \t,;"')]
    notes += numbering_notes + words.notes + skipped_note(visible, "a rule or comment")
    could_be_list = not size and block[0].style == SOLID
    return Reading(grid, words.words, words.title or comment_title(text), notes, could_be_list)


def _lines(rows: Sequence[Row]) -> list[Line]:
    return [row.line for row in rows]


def _sized_block(rows: Sequence[Row], size: Size) -> Sequence[Row]:
    """Return the rows right below the size line, or else a block further down that has just that size."""
    below = [row for row in rows if row.line.number > size.lines[-1].number]
    try:
        block = take_rows(below, size)
        as_grid(block, size)
    except PuzzleError:
        if lower := _block_below_words(below, size):
            return lower
        raise
    return block


def _block_below_words(rows: Sequence[Row], size: Size) -> Block | None:
    """Return a block of the right size, if what stands above it is a label or its words and no damaged grid."""
    with suppress(PuzzleError):
        for block in find_blocks(rows):
            above = rows[: rows.index(block[0])]
            fits = len(block) == size.rows and all(row.width == size.cols for row in block)
            texts = [row.line.text[:999] for row in sample(above) if not row.cells.endswith(":")]
            words = [word for text in texts for word in re.findall(r"\w{3,}", text)]
            if above and fits and (not texts or witness(block).share(words) > 0.5):
                return block
    return None


def _without_touching_words(block: Block, rows: Sequence[Row], alone: bool) -> Block:
    above, below = touching(block, rows)
    if below or (alone and block[-1] == rows[-1] and not above):
        block = without_words(block, stop_at=2 if below else block[0].width)
    return without_words(block[::-1], stop_at=2)[::-1] if above else block


def _grid_note(block: Sequence[Row], rows: Sequence[Row], grid: Grid) -> str:
    size = f"{counted(grid.rows, 'row')} of {grid.cols:,}"
    note = f"There is no size line; the grid was read from {span(_lines(block))} as {size}."
    sides = [side[0] for side in touching(block, rows) if side]
    if block[0].style == SOLID and any(row.cells.isalnum() for row in sides):
        note += " Nothing sets it apart from the lines beside it: if that is wrong, put a blank line there."
        return note
    return Routine(note)


def _with_heading(block: Block, rows: Sequence[Row]) -> list[Line]:
    above = rows[: rows.index(block[0])][-1:]
    return _lines([row for row in above if ANSWERS.match(row.line.text)] + block)


def _is_second_grid(rival: Block, block: Sequence[Row], evidence: Evidence) -> bool:
    if rival[0].style != SOLID:
        return (
            len(rival) > 1
            and len({row.width for row in rival}) == 1
            and (rival[0].width == block[0].width or not evidence.share([row.cells for row in rival]))
        )
    if len(rival) != len(block) or rival[0].width != block[0].width:
        return False
    is_masked = not all(row.cells.isalnum() for row in rival) and not any(" " in row.cells for row in rival)
    return is_masked or (len(rival) > 5 and not witness(block).share([row.cells for row in rival]))


def _words_around(above: list[Line], below: list[Line], evidence: Evidence, alone: bool) -> WordList:
    """Return the words. The lines above the grid are a title and instructions, unless they hold the list."""
    after, before = words_in(below, evidence), words_in(above, evidence)
    share = evidence.share(before.words)
    is_the_list = alone and not after.words and (share > 0 or len(before.words) > 2)
    if is_the_list or (len(before.words) > 1 and share >= 0.5):
        if after.words and not evidence.share(after.words):
            return before._replace(notes=before.notes + skipped_note(below, "text below the grid"))
        words = tuple(dict.fromkeys(before.words + after.words))
        return WordList(words, before.title, before.notes + after.notes)
    heading = [line for line in above[:4] if has_letters(line.text) and not is_prose(line.text)][:1]
    rest = [line for line in above if line not in heading]
    notes = skipped_note(heading, "the title") + skipped_note(rest, "text above the grid")
    return WordList(after.words, as_title(heading[0].text) if heading else after.title, notes + after.notes)
