"""Takes out the hits that the user has chosen to ignore."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from solver.grid import Flags
from solver.model import Hit, Options
from solver.search.hits import Hits
from solver.search.matches import HitRun, Matches, match


def without_hits(matches: Matches, ignored: Sequence[Hit], options: Options) -> tuple[Matches, list[Hit]]:
    """Return the matches without these, and those of them that were there. A word never loses its last hit."""
    runs, taken_out = [], []
    for word in dict.fromkeys(hit.word for hit in ignored if hit.word in matches.words):
        every = match(matches.board, [word], replace(options, first=False))
        is_on = {hit: _lie_on(every, hit) for hit in ignored if hit.word == word}
        is_kept = ~np.any(list(is_on.values()), axis=0)
        if is_kept.any():
            kept = every.starts[0] + np.flatnonzero(is_kept)[: 1 if options.first else None]
            spans = every.lengths_at(np.zeros_like(kept), kept)
            runs.append(HitRun([matches.words.index(word)], every.places[kept], spans))
            taken_out += [hit for hit, flags in is_on.items() if flags.any()]
    return matches.with_runs(runs), taken_out


def _lie_on(one_word: Matches, hit: Hit) -> Flags:
    """Return which of a word's hits take this one's cells, as a palindrome's mirror does."""
    cells, flags = set(hit.cells), np.zeros(one_word.counts[0], bool)
    ends = [one_word.board.cell(*cell) for cell in hit.corners]
    candidates = np.flatnonzero(np.isin(one_word.places_of(0) >> 3, ends))
    flags[candidates] = [set(other.cells) == cells for other in Hits(one_word, [0]).pick(candidates)]
    return flags
