"""What the word list says about whether a photographed grid is whole."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from solver.cells import EMPTY
from solver.doubts import PARTS, Part
from solver.grid import Grid
from solver.model import Direction, Framing, Puzzle
from solver.reading.evidence import Evidence, sample

_CHANCE = 2  # letters of a word that any side of any grid shows
_TELLING = 4  # letters beyond those, in two words or more, for a side that looks whole to be doubted
_WORDS_A_LETTER = 10  # so many missing words give one such letter by chance
_MISREAD = 0.1  # the share of a list that may be missing from a whole grid


def with_cut_off_judged(puzzle: Puzzle) -> Puzzle:
    picture = puzzle.as_read.picture
    if not picture or not picture.framing:
        return puzzle
    puzzle = puzzle.with_doubts(grid=parts_that_may_be_missing(puzzle, puzzle.words))
    return puzzle.read_with(picture=picture._replace(framing=None))


def parts_that_may_be_missing(puzzle: Puzzle, words: Sequence[str]) -> tuple[Part, ...]:
    """Return those that the picture shows, those that missing words run into, and its open sides unless they fit."""
    picture, doubts = puzzle.as_read.picture, puzzle.as_read.doubts
    if not picture or not picture.framing:
        return doubts.grid
    parts = {*doubts.grid, *parts_by_list(puzzle, words, picture.framing)}
    return tuple(part for part in PARTS if part in parts)


def parts_by_list(puzzle: Puzzle, listed: Sequence[str], framing: Framing) -> Iterator[Part]:
    """Yield the parts of a grid in this framing that the list gives cause to doubt."""
    words = set(sample(listed))
    missing = words - Evidence(puzzle.grid).found(words)
    list_fits = (
        len(missing) <= _MISREAD * len(words) and not puzzle.as_read.doubts.list
    )  # an unread word may be missing
    seems_whole = list_fits if words else framing.is_cropped
    for part, telling in _telling_letters(puzzle, missing).items():
        runs_off = len(telling) > 1 and sum(telling) >= _TELLING + len(missing) // _WORDS_A_LETTER
        if runs_off or (part in framing.open_sides and (telling or not seems_whole)):
            yield part


def _telling_letters(puzzle: Puzzle, missing: set[str]) -> dict[Part, list[int]]:
    """Return for each part, and each word that runs into it, how many more letters show than would by chance."""
    if not missing:
        return {part: [] for part in PARTS}
    beginnings, words = _beginnings(puzzle.grid, "middle" in puzzle.as_read.doubts.grid), list(map(_plain, missing))
    telling = {}
    for part in PARTS:
        counts = [_shown(word, beginnings[part]) for word in words]
        telling[part] = [count - _CHANCE for count in counts if count > _CHANCE]
    return telling


def _shown(word: str, beginnings: set[str]) -> int:
    """Return how many of the word's letters may lie in the grid, if the others lie outside."""
    ends = (way[start:] for way in (word, word[::-1]) for start in range(1, len(word)))
    return max((len(end) for end in ends if end in beginnings), default=0)


@lru_cache(1)  # a grid is judged before its list is repaired, and after
def _beginnings(grid: Grid, is_covered: bool) -> dict[Part, set[str]]:
    """Return what can be read inwards from each side, and onwards from a hole in the middle."""
    beginnings: dict[Part, set[str]] = defaultdict(set)
    for side, line in _lines(grid):
        for index, run in enumerate(line.split()):
            is_after_hole = index > 0 or (is_covered and line[0] == " ")
            beginnings["middle" if is_after_hole else side].update(run[:stop] for stop in range(1, len(run) + 1))
    return beginnings


def _lines(grid: Grid) -> Iterator[tuple[Part, str]]:
    """Yield each straight line through the grid in both directions, with the side at which it starts."""
    cells = {
        (row, col): " " if cell == EMPTY else _plain(cell)
        for row, line in enumerate(grid.cells())
        for col, cell in enumerate(line)
    }
    for direction in Direction:
        down, across = direction.value
        for row, col in cells:
            if (row - down, col - across) in cells:
                continue
            steps = range(max(grid.rows, grid.cols))
            line = "".join(cells.get((row + down * step, col + across * step), "") for step in steps)
            if not 0 <= row - down < grid.rows:
                yield "top" if down > 0 else "bottom", line
            if not 0 <= col - across < grid.cols:
                yield "left" if (across > 0) != grid.is_right_to_left else "right", line


def _plain(text: str) -> str:
    """Return the letters and digits, without case and accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.casefold())))
