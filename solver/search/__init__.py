"""The search engine: a grid and words in, arrays of hits out. Code outside `solver` uses only the names here."""

from solver.search.alphabet import simplified
from solver.search.hits import Hits
from solver.search.leftover import unused_cells
from solver.search.near_misses import NearMisses, common_start, near_misses_with_letters

__all__ = ["Hits", "NearMisses", "common_start", "near_misses_with_letters", "simplified", "unused_cells"]
