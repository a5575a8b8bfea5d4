"""Judges what a player has traced."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver import Hit, NearMiss, limits
from solver.search import simplified
from webapp.play.lines import Cell, is_inside, letters_along, line_of, steps_along, straight_between
from webapp.result.solved import Solved
from webapp.result.window import Window

_TRACE = re.compile("[0-9]{1,9}-[0-9]{1,9}(_[0-9]{1,9}-[0-9]{1,9}){1,999}")


class Guess(NamedTuple):
    letters: str  # empty if the cells make no line
    words: list[Hit]  # more than one if the list has both STOP and POTS
    near_miss: NearMiss | None = None


def judge(solved: Solved, trace: str) -> Guess | None:
    """Return the verdict on a move's `trace`, or None if that is not in the grid."""
    if not _TRACE.fullmatch(trace):
        return None
    grid = solved.record.puzzle.grid
    traced = [(int(row), int(col)) for row, col in (cell.split("-") for cell in trace.split("_"))]
    if not is_inside(grid, traced):
        return None
    first, last = traced[0], traced[-1]
    cells = straight_between(first, last) if len(traced) == 2 else traced
    if len(cells) > limits.WORD_LETTERS.most or steps_along(cells) is None:
        cells = []
    words = _spelt_along(solved, cells) + _spelt_along(solved, cells[::-1])
    words = words or _running_between(solved, first, last) + _running_between(solved, last, first)
    misses = solved.worth_showing(solved.misses).wanted
    near_miss = next((miss for miss in misses if _ends(miss.line) == {first, last}), None)
    return Guess(letters_along(grid, cells), list({line.word: line for line in reversed(words)}.values()), near_miss)


def _spelt_along(solved: Solved, cells: Sequence[Cell]) -> list[Hit]:
    if not cells:
        return []
    wanted = simplified(letters_along(solved.record.puzzle.grid, cells))
    pairs = zip(solved.solution.words, solved.simplified_words, strict=True)
    similar = [word for word, text in pairs if text == wanted][: solved.at_most(limits.DRAWN_HITS.most)]
    return [line for word in similar if (line := line_of(solved, word, cells))]


def _running_between(solved: Solved, first: Cell, last: Cell) -> list[Hit]:
    """Return the words with these ends, whatever their path and however the grid spells them."""
    row, col = first
    one_cell = Window(range(row, row + 1), range(col, col + 1), is_whole=False)
    starting = one_cell.hits_inside(solved.solution.hits_by_list, limits.DRAWN_HITS.most)
    return [hit for hit in starting if hit.corners[-1] == last]


def _ends(line: Hit) -> set[Cell]:
    return {line.corners[0], line.corners[-1]}
