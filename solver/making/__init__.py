"""Mends a puzzle's grid, or lays its words in a new one. Either way, the check says what is still wrong."""

from solver.making.mending import can_mend, mend
from solver.making.new_grid import make
from solver.making.remaking import Remaking, parse_remaking

__all__ = ["Remaking", "can_mend", "make", "mend", "parse_remaking"]
