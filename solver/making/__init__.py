"""Mends a puzzle's grid, or lays its words in a new one. Either way, the check says what is still wrong."""

from solver.making.mending import mend
from solver.making.new_grid import DEFAULT_SEED, LEVELS, make

__all__ = ["DEFAULT_SEED", "LEVELS", "make", "mend"]
