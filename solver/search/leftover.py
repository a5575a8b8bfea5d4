"""Finds the letters that lie under no hit."""

import numpy as np

from solver.cells import is_letter
from solver.grid import Flags
from solver.search.hits import Hits
from solver.search.walk import BLOCK


def unused_cells(hits: Hits) -> Flags:
    """Return, by row and column, whether a cell holds a letter that no hit covers."""
    board = hits.matches.board
    # Only the longest word from each place matters, which bounds the work by the search's own.
    reach = np.zeros((board.stop - board.start) * 8, np.uint16)
    bent = hits.bent()
    for words, counts, places, indexes in Hits(hits.matches, np.setdiff1d(hits.words, list(bent))).blocks():
        lengths = hits.matches.lengths_at(words.repeat(counts), indexes)
        np.maximum.at(reach, places - board.start * 8, lengths.astype(np.uint16))
    covered = np.zeros(len(board.cells), np.uint8)
    for cell in (cell for hit in bent.values() for cell in hit.cells):
        board.unbordered(covered)[cell] = 1
    for start in range(0, len(reach), BLOCK * 8):
        kept = np.flatnonzero(reach[start : start + BLOCK * 8] != 0) + start
        cells, strides, left = (kept >> 3) + board.start, board.stride(kept), reach[kept]
        while len(cells):
            covered[cells] = 1
            kept = np.flatnonzero(left > 1)
            cells, strides, left = (cells + strides)[kept], strides[kept], left[kept] - 1
    letters = np.array([is_letter(symbol) for symbol in board.grid.symbols])
    unused: Flags = letters[board.grid.codes] & (board.unbordered(covered) == 0)
    return unused
