"""Word lists -> new puzzles: each version of each list, all of one size."""

import math
import string
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver import limits
from solver.doubts import Doubts
from solver.errors import PuzzleError
from solver.formats.naming import naming_puzzle
from solver.grid import Grid
from solver.making.lettering import Lettering
from solver.making.new_grid import Maker
from solver.model import AsMade, AsRead, Puzzle
from solver.notes import MADE, Note
from solver.reading import WordList
from solver.recipe import Recipe, Size, parse_recipe, recipe_texts, size_text

_GROWTH = 1.05  # of the side, from one size to the next


class _Sheet(NamedTuple):
    """One puzzle that is to be made."""

    listed: WordList
    number: int  # of its list, or 0 if there is only one
    version: str
    maker: Maker


def make_booklet(lists: Sequence[WordList], recipe: Recipe, earlier: Sequence[Puzzle] = ()) -> list[Puzzle]:
    """Return the versions of the first list, then those of the next. `earlier` puzzles keep their words' places."""
    limits.MADE_PUZZLES.check(len(lists) * recipe.versions, "the booklet would have", "Make it in parts.")
    alike = [puzzle for puzzle in earlier if _has_same_layout(puzzle, recipe)]
    sheets = []
    for number, given in enumerate(lists, 1 if len(lists) > 1 else 0):
        with naming_puzzle(number):
            listed = _without_twins(given, recipe)
            for index, version in enumerate(string.ascii_uppercase[: recipe.versions] if recipe.versions > 1 else [""]):
                maker = Maker(listed.words, recipe._replace(seed=recipe.seed + index), _earlier(listed, version, alike))
                sheets.append(_Sheet(listed, number, version, maker))
    grids = _of_chosen_size(sheets, recipe.size) if recipe.size else _of_smallest_size(sheets, bool(recipe.shape))
    return [_puzzle(sheet, grid, recipe) for sheet, grid in zip(sheets, grids, strict=True)]


def _without_twins(listed: WordList, recipe: Recipe) -> WordList:
    """Return the list with only the first of the entries that the grid would spell alike."""
    if not listed.words:
        raise PuzzleError("a new grid needs a word list, and there is none.")
    limits.MADE_WORDS.check(len(listed.words), "the list for a new grid has", "Split it into several puzzles.")
    lettering, firsts = Lettering.of_words(listed.words, recipe.lower, recipe.no_accents), dict[object, str]()
    for entry in listed.words:
        firsts.setdefault(next(iter(lettering.spellings(entry)), entry), entry)
    words = tuple(firsts.values())
    twins = ", ".join(entry for entry in listed.words if entry not in words)
    notes = [Note(f"Left out, because the grid would spell an earlier entry the same: {twins}.")] if twins else []
    return listed._replace(words=words, notes=(*listed.notes, *notes))


def _has_same_layout(puzzle: Puzzle, recipe: Recipe) -> bool:
    old = parse_recipe(dict(puzzle.as_made.recipe))
    return old is not None and old.layout == recipe.layout


def _earlier(listed: WordList, version: str, puzzles: Sequence[Puzzle]) -> Puzzle | None:
    """Return the puzzle of this version that has most of the list's words, if that is half of them or more."""
    words = set(listed.words)
    own = [puzzle for puzzle in puzzles if (puzzle.as_made.version or "A") == (version or "A")]
    best = max(own, key=lambda puzzle: len(words.intersection(puzzle.words)), default=None)
    return best if best and 2 * len(words.intersection(best.words)) >= len(words) else None


def _of_smallest_size(sheets: list[_Sheet], is_shaped: bool) -> list[Grid]:
    rows, cols = map(max, zip(*(sheet.maker.first_size() for sheet in sheets), strict=True))
    # A shape's tips need a middle column.
    sizes = (size for size in _growing(rows, cols, _GROWTH) if not is_shaped or size[1] % 2)
    return next(filter(None, (_grids(sheets, size) for size in sizes)))


def _of_chosen_size(sheets: list[_Sheet], chosen: Size) -> list[Grid]:
    size, grids = next((size, grids) for size in _growing(*chosen, 1) if (grids := _grids(sheets, size)))
    if size != chosen:
        raise PuzzleError(f"a grid of {size_text(chosen)} is too small. The smallest that works is {size_text(size)}.")
    return grids


def _growing(rows: int, cols: int, growth: float) -> Iterator[Size]:
    """Yield ever larger sizes. The shorter side grows until the grid is square."""
    while True:
        limits.MADE_CELLS.check(rows * cols, "a grid for these words needs at least", "Use fewer words.")
        yield rows, cols
        side = max(min(rows, cols) + 1, math.ceil(min(rows, cols) * growth))
        rows, cols = max(rows, side), max(cols, side)


def _grids(sheets: list[_Sheet], size: Size) -> list[Grid]:
    """Return a grid of this size for each sheet, or none. The fullest are tried first, to fail early."""
    grids = {}
    for index, sheet in sorted(enumerate(sheets), key=lambda pair: -pair[1].maker.letters):
        with naming_puzzle(sheet.number):
            grid = sheet.maker.grid(size)
        if not grid:
            return []
        grids[index] = grid
    return [grids[index] for index in range(len(sheets))]


def _puzzle(sheet: _Sheet, grid: Grid, recipe: Recipe) -> Puzzle:
    listed, kind = sheet.listed, "" if recipe.own_directions else f"{recipe.level} "
    return Puzzle(
        grid,
        listed.words,
        listed.title,
        noted=(*listed.notes, Note(f"This is a new {kind}grid.", "edit", MADE)),
        as_read=AsRead(doubts=Doubts().with_list(listed.doubts), left_out=listed.left_out),
        as_made=AsMade(
            tuple(recipe_texts(recipe).items()), sheet.number, sheet.version, listed.instruction, listed.clues
        ),
    )
