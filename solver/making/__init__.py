"""Mends a puzzle's grid, or lays words in new ones. Either way, the check says what is still wrong."""

from solver.making.booklet import make_booklet
from solver.making.mending import can_mend, mend
from solver.making.remaking import made_from, make, mended

__all__ = ["can_mend", "made_from", "make", "make_booklet", "mend", "mended"]
