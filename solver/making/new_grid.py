"""Words -> a Puzzle, in a new grid that is near the smallest that holds them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from solver import limits
from solver.checks.grid_faults import copy_faults
from solver.doubts import Doubts
from solver.errors import PuzzleError, quoted
from solver.grid import Grid
from solver.levels import LEVELS, check_level
from solver.making.budget import StepBudget
from solver.making.canvas import Canvas
from solver.making.lettering import Lettering, WordCells
from solver.making.repair import Repair
from solver.model import AsRead, AsShown, Options, Puzzle
from solver.notes import LONG_CELLS, MADE, Note
from solver.solution import solve

DEFAULT_SEED = 1  # fixed, so that a sheet and a key from two runs belong together
_FULLEST = 0.8  # the share of the cells that words take in the first size that is tried
_SMALLEST_SIDE = 6
_FLATTEST = 0.6  # rows for each column
_GROWTH = 1.05  # of the side, from one size to the next
_WORDS_A_SIZE = 100  # each size is tried until about so many words have been laid,
_TRIES_A_SIZE = range(1, 9)  # but within these bounds
_REPAIRS = 12  # grids that held every word and could not pass the check, before the list is given up
_BUSY_DIRECTION = 1.5  # crossings that it is worth to use a direction that has one word fewer
_NAMED = 8  # words in a refusal
_FEWER = "Use fewer words, or words that are less alike."


def make(puzzle: Puzzle, level: str, seed: int = DEFAULT_SEED) -> Puzzle:
    """Return the puzzle's title and words with a new grid, in which the check finds nothing."""
    check_level(level)
    if not puzzle.words:
        raise PuzzleError("a new grid needs a word list, and this puzzle has none.")
    words, twins = _without_twins(puzzle.words + puzzle.added_words)
    notes = _notes_on_reading(puzzle)
    if twins:
        notes.append(Note(f"Left out, because the list has the same in other capitals: {', '.join(twins)}."))
    limits.MADE_WORDS.check(len(words), "the list for a new grid has", "Split it into several puzzles.")
    grid = _Maker(words, level, seed).grid()
    return Puzzle(
        grid,
        words,
        puzzle.title,
        noted=(*notes, Note(f"This is a new {level} grid (seed {seed}).", "edit", MADE)),
        as_read=AsRead(doubts=Doubts().with_list(puzzle.as_read.doubts), left_out=puzzle.as_read.left_out),
        as_shown=AsShown(default_format=puzzle.as_shown.default_format),
    )


def _without_twins(entries: Sequence[str]) -> tuple[tuple[str, ...], list[str]]:
    """Return the first of the entries that differ only in case, and then the others."""
    firsts: dict[str, str] = {}
    for entry in entries:
        firsts.setdefault(entry.lower(), entry)
    return tuple(firsts.values()), [entry for entry in entries if entry != firsts[entry.lower()]]


def _notes_on_reading(puzzle: Puzzle) -> list[Note]:
    """Return the notes on how the file was read. Those on the old grid's cells and changes hold no longer."""
    return [note for note in puzzle.noted if note.kind in ("warning", "routine") and note.subject != LONG_CELLS]


class _Maker:
    def __init__(self, words: Sequence[str], level: str, seed: int) -> None:
        self._words, self._directions = tuple(words), LEVELS[level]
        self._lettering, self._random = Lettering.of_words(words), np.random.default_rng(seed)
        self._budget = StepBudget("laying these words so that each is there once", _FEWER)
        self._spellings = {word: self._usual_spelling(word) for word in words}
        if level != "hard":
            _refuse_mirrors(self._spellings)

    def grid(self) -> Grid:
        """Return the first layout that passes the check. Refuse the list if several hold it and none does."""
        blamed, repairs = Counter[str](), 0
        for rows, cols in self._sizes():
            if laid := self._laid(rows, cols):
                grid, culprits = self._repaired(laid)
                if not culprits:
                    return grid
                blamed.update(culprits)
                repairs += 1
                if repairs == _REPAIRS:
                    break
        names = ", ".join(quoted(word) for word, _ in blamed.most_common(_NAMED))
        raise PuzzleError(
            f"no grid was found that passes the check, because of {names}. Change those, or add other words."
        )

    def _usual_spelling(self, word: str) -> WordCells:
        spellings = self._lettering.spellings(word)
        if not spellings:
            raise PuzzleError(f"{quoted(word)} has no letters to put in a grid. Remove it from the list.")
        limits.MADE_WORD_LETTERS.check(len(spellings[0]), f"for a new grid, the word {quoted(word)} has")
        return spellings[0]

    def _sizes(self) -> Iterator[tuple[int, int]]:
        """Yield ever larger sizes, each a few times. The grid is square unless one word needs longer rows."""
        lengths = list(map(len, set(self._spellings.values())))
        tries = min(max(_WORDS_A_SIZE // len(lengths), _TRIES_A_SIZE[0]), _TRIES_A_SIZE[-1])
        cells = sum(lengths) / _FULLEST
        fewest_rows = min(math.sqrt(cells), cells / max(lengths))
        side = math.ceil(max(_SMALLEST_SIDE, _FLATTEST * max(lengths), fewest_rows))
        while True:
            rows, cols = side, max(side, *lengths)
            limits.MADE_CELLS.check(rows * cols, "a grid for these words needs at least", "Use fewer words.")
            yield from [(rows, cols)] * tries
            side = math.ceil(side * _GROWTH)

    def _laid(self, rows: int, cols: int) -> Grid | None:
        """Return a filled grid that holds every word, if they fit and run in as many directions as the level asks."""
        canvas = Canvas([[""] * cols for _ in range(rows)], self._lettering, self._random, self._budget)
        uses = dict.fromkeys(self._directions, 0)
        for word in sorted(self._words, key=lambda word: -len(self._spellings[word])):
            place = canvas.best_place(word, {direction: _BUSY_DIRECTION * count for direction, count in uses.items()})
            if not place:
                return None
            canvas.lay(place)
            if place.changes:
                uses[place.hit.direction] += 1
        if sum(count > 0 for count in uses.values()) < min(len(uses), sum(uses.values()) * 2 // 3):
            return None
        canvas.fill()
        return canvas.grid()

    def _repaired(self, grid: Grid) -> tuple[Grid, set[str]]:
        """Return the grid after its repair, and the words that are part of the faults that it still has."""
        canvas = Canvas(list(grid.cells()), self._lettering, self._random, self._budget)
        *_, last = Repair(Puzzle(grid, self._words), Options(), canvas, dict.fromkeys(self._directions, 0.0)).run()
        puzzle, culprits = last.solution.puzzle, set[str]()
        for fault in last.faults:
            if fault.kind == "rude" and fault.hit:
                culprits.update(*map(canvas.users, fault.hit.cells))
            else:
                culprits.add(fault.word)
        # A word's one hit may be a chance copy that runs some other way.
        at_level = solve(puzzle, Options(directions=frozenset(self._directions)))
        culprits.update(at_level.not_found, (fault.word for fault in copy_faults(at_level.checked_hits)))
        return puzzle.grid, culprits if culprits or not last.faults else set(self._words)


def _refuse_mirrors(spellings: dict[str, WordCells]) -> None:
    """Refuse two words that are each other backwards, such as STOP and POTS: one of them must run backwards."""
    words = {spelling: word for word, spelling in spellings.items()}
    for spelling, word in words.items():
        mirror = words.get(spelling[::-1], word)
        if mirror != word:
            cause = f"{quoted(word)} is {quoted(mirror)} backwards, and only a hard grid has backward words."
            raise PuzzleError(f"{cause} Remove one of them, or choose hard.")
