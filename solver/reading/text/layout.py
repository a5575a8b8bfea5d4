"""Lines -> Readings: finds the grids, and gives each the text that belongs to it."""

import logging
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from solver.cells import is_letter
from solver.errors import PuzzleError
from solver.model import Puzzle, first_pieces
from solver.reading.assemble import word_list
from solver.reading.assemble.blocks import Block, listed_words
from solver.reading.assemble.evidence import tokens
from solver.reading.assemble.left_out import plain
from solver.reading.assemble.looks import is_sentence, traits
from solver.reading.assemble.roles import explain, log, roles_of
from solver.reading.assemble.title import as_title, could_be_title
from solver.reading.lines import Line
from solver.reading.results import Reading
from solver.reading.text.bare_list import is_part_of_list, is_word_list
from solver.reading.text.grid import Grids, find_grids
from solver.reading.text.grid.abreast import one_after_another
from solver.reading.text.grid.damage import NoGrid, OnlyWords
from solver.reading.text.grid.found import Found
from solver.reading.text.grid.rows import SOLID
from solver.reading.text.sides import texts_around, typed_side_text
from solver.reading.text.table import SideText, without_side_texts

_CHANCE_LETTERS = 3  # a word so short may be in either grid by chance
_OWN_LIST_SHARE = 0.6  # of a list's words that are in a grid, if that is surely its own


def read_layout(lines: list[Line], list_sample: Sequence[str] = (), title: str = "") -> list[Reading | PuzzleError]:
    """Return the puzzles in order. A damaged one is its error, and refuses the file if no other is surely a puzzle.

    `list_sample` is what may be words in a separate list, and `title` the default one.
    """
    lines, side_texts = without_side_texts(one_after_another(lines))
    grids, text, unused = _grids_of(lines, side_texts, list_sample)
    for side_text in side_texts:
        if not any(side_text.is_beside(found.numbers) for found in grids):
            unused += side_text.lines
    for line in unused if log.isEnabledFor(logging.DEBUG) else ():
        explain(line, "left out", "grid.find_grids: a rule, a comment or part of the answers; or it is beside no grid")
    error = _main_error(grids)
    if error and all(found.error for found in grids):
        raise error
    outcomes = list(_outcomes(grids, text, side_texts, _headings(unused), title))
    if error and not _has_sure_puzzle(grids, outcomes):
        raise error
    if isinstance(last := outcomes[-1], Reading):
        outcomes[-1] = replace(last, puzzle=_with_left_out(last.puzzle, unused))
    return outcomes


def _grids_of(lines: list[Line], side_texts: list[SideText], list_sample: Sequence[str]) -> Grids:
    """Return the grids, or refuse a file that is only a word list."""
    try:
        found = find_grids(lines, [side_text.lines for side_text in side_texts], list_sample)
    except NoGrid:
        if is_word_list(lines):
            raise OnlyWords(OnlyWords.CAUSE) from None
        raise
    if len(found.grids) == 1 and is_part_of_list(found.grids[0], lines, list_sample):
        raise OnlyWords(OnlyWords.CAUSE)
    return found


def _with_left_out(puzzle: Puzzle, lines: list[Line]) -> Puzzle:
    """Return the puzzle with comments and the text of answers among what it left out."""
    pieces = [
        piece for piece in plain(lines) if as_title(piece.text) != puzzle.title and piece.text not in puzzle.words
    ]
    return replace(puzzle, left_out=first_pieces([*puzzle.left_out, *pieces]))


def _main_error(grids: list[Found]) -> PuzzleError | None:
    """Return the error of the damaged grid that is most surely one: that with a size line, or else the largest."""
    damaged = [found for found in grids if found.error]
    if not damaged:
        return None
    return max(damaged, key=lambda found: (found.size is not None, found.grid.codes.size)).error


def _outcomes(
    grids: list[Found], text: list[Line], side_texts: list[SideText], headings: list[Line], title: str
) -> Iterator[Reading | PuzzleError]:
    starts = [bisect_left(text, found.numbers.start, key=_number) for found in grids]
    first = end = 0
    for index, (found, start) in enumerate(zip(grids, starts, strict=True)):
        own = [side_text for side_text in side_texts if side_text.is_beside(found.numbers)]
        last = len(text)
        if index + 1 < len(grids):
            beside = [*typed_side_text(found), *(line for side_text in own for line in side_text.lines)]
            has_list = len(listed_words([*text[first:start], *beside], found.evidence)) > 1
            last = start + _cut(text[start : starts[index + 1]], found, grids[index + 1], has_list)
        heading = headings[
            bisect_left(headings, end, key=_number) : bisect_left(headings, found.numbers.start, key=_number)
        ]
        texts = texts_around(found, text[first:start], text[start:last], own)
        yield found.error or _reading(found, texts, as_title(heading[0].text) if heading and index else title)
        first, end = last, max(found.numbers.stop, text[last - 1].number if last > start else 0)


def _number(line: Line) -> int:
    return line.number


def _headings(unused: list[Line]) -> list[Line]:
    """Return the comments that stand alone and could be titles, in order."""
    comments = {line.number: line for line in sorted(unused, key=_number) if line.is_comment}
    alone = (line for number, line in comments.items() if number - 1 not in comments and number + 1 not in comments)
    return [line for line in alone if could_be_title(as_title(line.text))]


def _has_sure_puzzle(grids: list[Found], outcomes: list[Reading | PuzzleError]) -> bool:
    """Return whether a sound grid is a puzzle of its own, and not a piece or the answers of a damaged one."""
    damaged_sizes = {found.grid.codes.shape for found in grids if found.error}
    for found, outcome in zip(grids, outcomes, strict=True):
        if isinstance(outcome, Reading):
            is_full_twin = found.grid.codes.shape in damaged_sizes and all(map(is_letter, found.grid.symbols))
            if is_full_twin or found.evidence.share(outcome.puzzle.words) >= _OWN_LIST_SHARE:
                return True
    return False


def _reading(found: Found, texts: list[Block], heading: str) -> Reading:
    """`heading` is that of a comment. It is the title unless the text has one that is no sentence."""
    for row in found.block if log.isEnabledFor(logging.DEBUG) else ():
        explain(row.line, "grid", f"grid.find_grids: {row.width} cells, {row.text[:200]!r}")
    roles = roles_of(texts, found.evidence)
    if heading and any(is_sentence(line.text) for line in roles.title):
        roles = roles._replace(title=[], labels=[*roles.title, *roles.labels])
    listed = word_list(roles, found.evidence)
    grid, right_to_left = found.grid, found.block[0].line.right_to_left
    if right_to_left is not None:
        grid = grid.drawn(right_to_left)
    puzzle = listed.given_to(Puzzle(grid, title=listed.title or heading, notes=found.notes))
    return Reading(puzzle, could_be_list=not found.size and found.block[0].style == SOLID, extra_row=found.extra_row)


def _cut(lines: list[Line], upper: Found, lower: Found, upper_has_list: bool) -> int:
    """Return how many of the lines between two grids go with the upper: the cut that leaves most words found.

    A word that is in both goes to the upper grid, unless that has its list already.
    """
    words = [{line.text, *tokens([line.text])} for line in lines]
    every = set().union(*words)
    in_upper, in_lower = upper.evidence.found(every), lower.evidence.found(every)
    if upper_has_list:
        in_upper -= in_lower
    else:
        in_lower -= in_upper
    gains = [sum(map(len, own & in_upper)) - sum(map(len, own & in_lower)) for own in words]
    totals = list(accumulate(gains, initial=0))
    enough = max(totals) - _CHANCE_LETTERS
    best = [index for index, total in enumerate(totals) if total >= enough]
    return max(best, key=lambda index: (_break_above(lines, index), totals[index], index == len(lines)))


def _break_above(lines: list[Line], index: int) -> tuple[int, bool]:
    """Return how plainly a list ends above this line: by the gap there, and by whether the looks change."""
    if index == len(lines):  # a title stays with the grid below it
        return 0, False
    is_unlike = index == 0 or bool(traits(lines[index]) - traits(lines[index - 1]) - {"phrase"})
    return lines[index].gap, is_unlike
