"""The options that ask for a mended or a new grid, for the command and the routes alike."""

from typing import NamedTuple

from solver.errors import PuzzleError, quoted
from solver.levels import LEVELS, check_level
from solver.making.mending import mend
from solver.making.new_grid import DEFAULT_SEED, make
from solver.model import Options, Puzzle
from solver.notes import Note

_SEED_DIGITS = 18


class Remaking(NamedTuple):
    level: str = ""  # of a new grid; with none, the grid is mended
    seed: int = DEFAULT_SEED

    def applied(self, puzzle: Puzzle, options: Options, is_one_of_several: bool = False) -> Puzzle:
        """Return the puzzle remade. One of several that is refused stays as it is, with a note."""
        try:
            self._check_options(options)
            return make(puzzle, self.level, self.seed) if self.level else mend(puzzle, options)
        except PuzzleError as error:
            if not is_one_of_several:
                raise
            return puzzle.with_notes(Note(f"This grid was left as it is: {error}"))

    def _check_options(self, options: Options) -> None:
        """Refuse options with which a new grid's own words would not be found."""
        if self.level and options.exact:
            raise PuzzleError("a new grid is in capitals, without punctuation, so it cannot be searched exactly.")
        if self.level and not options.directions.issuperset(LEVELS[self.level]):
            names = ", ".join(direction.name for direction in LEVELS[self.level])
            raise PuzzleError(f"the level {self.level} needs the directions {names}. Allow them all.")


def parse_remaking(is_mended: bool, level: str, seed: str) -> Remaking | None:
    """Return what the three options ask for, if anything. A new grid needs no mending."""
    level, seed = level.strip().lower(), seed.strip()
    if seed and not (seed.isascii() and seed.isdecimal() and len(seed) <= _SEED_DIGITS):
        raise PuzzleError(f"the seed must be a whole number from 0 up, not {quoted(seed)}.")
    if not level:
        return Remaking() if is_mended else None
    check_level(level)
    return Remaking(level, int(seed) if seed else DEFAULT_SEED)
