"""Lays one list's words in a grid of a given size, in which the check finds nothing."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from solver import limits
from solver.cells import EMPTY
from solver.checks.grid_faults import copy_faults, own_hits
from solver.errors import PuzzleError, quoted
from solver.grid import Grid
from solver.making.budget import StepBudget
from solver.making.canvas import Canvas, Placement, RowCol
from solver.making.lettering import Lettering, WordCells
from solver.making.repair import Repair
from solver.making.shapes import open_cells
from solver.model import Direction, Options, Puzzle
from solver.recipe import Recipe, Size
from solver.solution import Solution, solve

_FULLEST = 0.8  # the share of the cells that words take in the first size that is tried
_SMALLEST_SIDE = 6
_SMALLEST_SHAPE = 13  # cells a side; a smaller one is hard to recognise
_FLATTEST = 0.6  # rows for each column
_WORDS_A_SIZE = 100  # each size is tried until about so many words have been laid,
_TRIES_A_SIZE = range(1, 9)  # but within these bounds,
_PATIENCE = 5  # and so many times as often if the user has chosen it
_REPAIRS_A_SIZE, _REPAIRS = 4, 24  # grids that held every word and could not pass the check, before giving up
_BUSY_DIRECTION = 1.5  # crossings that it is worth to use a direction that has one word fewer
_GLANCE = 5  # letters
_NAMED = 8  # words in a refusal
_FEWER = "Use fewer words, or words that are less alike."


class Maker:
    def __init__(self, words: Sequence[str], recipe: Recipe, earlier: Puzzle | None = None) -> None:
        """The words of an `earlier` puzzle stay where they are in it, if they can."""
        self._words, self._recipe, self._directions = tuple(words), recipe, recipe.directions
        self._lettering = Lettering.of_words([*words, recipe.message], recipe.lower, recipe.no_accents)
        self._budget = StepBudget("laying these words so that each is there once", _FEWER)
        self._spellings = {word: self._usual_spelling(word) for word in words}
        self._message = next(iter(self._lettering.spellings(recipe.message)), ())
        if recipe.message and not self._message:
            raise PuzzleError("the hidden message has no letters to put in a grid.")
        self._earlier = solve(earlier, Options(directions=frozenset(self._directions))) if earlier else None
        self._blamed, self._repairs = Counter[str](), 0

    @property
    def letters(self) -> int:
        return sum(map(len, set(self._spellings.values()))) + len(self._message)

    def first_size(self) -> Size:
        """Return the smallest that is worth a try. It is square unless one word needs longer rows."""
        if self._earlier:
            return self._earlier.puzzle.grid.rows, self._earlier.puzzle.grid.cols
        cells, longest = self.letters / _FULLEST, max(map(len, self._spellings.values()))
        if self._recipe.shape or not {Direction.E, Direction.W}.intersection(self._directions):
            side = max(_SMALLEST_SHAPE if self._recipe.shape else _SMALLEST_SIDE, longest, math.ceil(math.sqrt(cells)))
            return side, side
        rows = math.ceil(max(_SMALLEST_SIDE, _FLATTEST * longest, min(math.sqrt(cells), cells / longest)))
        return rows, max(rows, longest)

    def grid(self, size: Size) -> Grid | None:
        """Return a grid of this size, if one is found. Refuse the list once many have held it and none has passed."""
        is_open = open_cells(self._recipe.shape, size)
        if self.letters > is_open.sum() * (2 if self._recipe.size or self._earlier else 1):  # words share few cells
            return None
        random, failures = np.random.default_rng([self._recipe.seed, *size]), 0
        usual = min(max(_WORDS_A_SIZE // len(self._words), _TRIES_A_SIZE[0]), _TRIES_A_SIZE[-1])
        for attempt in range(usual * (_PATIENCE if self._recipe.size else 1)):
            canvas = Canvas(np.where(is_open, "", EMPTY).tolist(), self._lettering, random, self._budget)
            if not self._lay_all(canvas, is_choosy=attempt < usual):
                continue
            if attempt < usual - 1 and not self._earlier and _gives_away(sorted(canvas.message)):
                continue
            if grid := self._repaired(canvas):
                return grid
            if (failures := failures + 1) == _REPAIRS_A_SIZE:
                break
        return None

    def _usual_spelling(self, word: str) -> WordCells:
        spellings = self._lettering.spellings(word)
        if not spellings:
            raise PuzzleError(f"{quoted(word)} has no letters to put in a grid. Remove it from the list.")
        limits.MADE_WORD_LETTERS.check(len(spellings[0]), f"for a new grid, the word {quoted(word)} has")
        return spellings[0]

    def _lay_all(self, canvas: Canvas, is_choosy: bool) -> bool:
        """Write the words, the message and the filler, and return whether they fit.

        If it is choosy, the earlier words stay, or else the words must run in as many directions as the level asks.
        """
        earlier, uses = self._earlier if is_choosy else None, dict.fromkeys(self._directions, 0)
        if earlier:
            self._lay_as_before(canvas, earlier)
        for word in sorted(set(self._words) - set(canvas.homes), key=lambda word: (-len(self._spellings[word]), word)):
            place = canvas.best_place(word, {direction: _BUSY_DIRECTION * count for direction, count in uses.items()})
            if not place:
                return False
            canvas.lay(place)
            uses[place.hit.direction] += bool(place.changes)
        is_varied = sum(map(bool, uses.values())) >= min(len(uses), sum(uses.values()) * 2 // 3)
        if (is_choosy and not earlier and not is_varied) or not canvas.write_message(self._message):
            return False
        unused = np.argwhere(earlier.unused).tolist() if earlier else []
        canvas.fill({(row, col): earlier.puzzle.grid[row, col] for row, col in unused} if earlier else {})
        canvas.take_as_given()
        return True

    def _lay_as_before(self, canvas: Canvas, earlier: Solution) -> None:
        for word, hits in own_hits(earlier.checked_hits).items():
            spelling = self._spellings.get(word, ())
            if hits and hits[0].length == len(spelling) and canvas.has_room(hits[0], spelling):
                canvas.lay(Placement(hits[0], spelling, changes=0, cost=0))

    def _repaired(self, canvas: Canvas) -> Grid | None:
        """Return the grid after its repair, if it has no fault left. Remember the words that were part of one."""
        extra_costs = dict.fromkeys(self._directions, 0.0)
        *_, last = Repair(Puzzle(canvas.grid(), self._words), Options(), canvas, extra_costs).run()
        # A word's one hit may be a chance copy that runs some other way.
        at_level = solve(last.solution.puzzle, Options(directions=frozenset(self._directions)))
        culprits = {*at_level.not_found, *(fault.word for fault in copy_faults(at_level.checked_hits))}
        for fault in last.faults:
            if fault.kind == "rude" and fault.hit:
                culprits.update(*map(canvas.users, fault.hit.cells))
            else:
                culprits.add(fault.word)
        if not last.solution.leftover.startswith("".join(map(self._lettering.cell_for, self._message))):
            culprits.add(self._recipe.message)
        if not culprits and not last.faults:
            return last.solution.puzzle.grid
        self._blame(culprits or {self._recipe.message or self._words[0]})
        return None

    def _blame(self, words: set[str]) -> None:
        self._blamed.update(sorted(words))
        self._repairs += 1
        if self._repairs == _REPAIRS:
            names = ", ".join(quoted(word) for word, _ in self._blamed.most_common(_NAMED))
            raise PuzzleError(
                f"no grid was found that passes the check, because of {names}. Change those, or add others."
            )


def _gives_away(message: Sequence[RowCol]) -> bool:
    """Return whether the message can be read at a glance, because its first letters stand side by side."""
    start = message[:_GLANCE]
    return len(start) == _GLANCE and start[-1] == (start[0][0], start[0][1] + _GLANCE - 1)
