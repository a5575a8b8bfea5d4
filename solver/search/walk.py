"""Walks the trie from every start on the board, a block of starts at a time."""

from collections.abc import Callable, Iterator

import numpy as np

from solver import limits
from solver.grid import Ints
from solver.search.board import LOOKAHEAD, Board, pick
from solver.search.threads import map_ahead
from solver.search.trie import DEAD, NO_WORD, ROOT, Trie

BLOCK = 2**17  # smaller ones fit the cache better, but threads then spend their time handing over Python's lock
THREADED_BLOCKS = 4  # fewer are done before threads would pay
DESCENDING = 2**18  # starts at a time, which stay in the cache
TABLED_GRAMS = 2**21
PASS_STEPS = 2_000  # one pass of NumPy calls costs about this many steps, however few starts are alive
SPARSE_STEPS = 12  # and following an edge by binary search this many

OnProgress = Callable[[float], None]  # is told the share of the search that is done
Endings = tuple[Ints, Ints]  # the numbers of words that have just been spelled to their end, and their places


def ignore_progress(_share: float) -> None:
    pass


class Openings:
    """The trie's first levels as tables, indexed by a *gram*: a start's first few letters as one number."""

    def __init__(self, trie: Trie, starts: int) -> None:
        size = int(trie.alphabet_size)
        most = min(TABLED_GRAMS, starts)  # a table larger than the search would cost more than it saves
        self.depth = max(n for n in range(1, min(LOOKAHEAD, trie.height) + 1) if n == 1 or size**n <= most)
        self.node: Ints = np.array([ROOT])
        self.words: list[Ints] = []
        for depth in range(self.depth):
            level = trie.level(depth)
            self.node = level.follow(np.add.outer(self.node * trie.alphabet_size, np.arange(size)).ravel())
            if level.has_words:
                self.words.append(level.word[self.node].repeat(size ** (self.depth - depth - 1)))
        self.promising = np.any([self.node != DEAD, *(word != NO_WORD for word in self.words)], axis=0)


class Walk:
    """One search of a board, within a budget of steps."""

    def __init__(self, board: Board, trie: Trie, directions: list[int], budget: limits.Limit) -> None:
        self._board, self._trie, self._directions, self._budget = board, trie, directions, budget
        self._openings = Openings(trie, (board.stop - board.start) * len(directions))
        self._steps = 0

    def hits(self, progress: OnProgress) -> Iterator[Endings]:
        """Yield the hits. Only `_open` runs on other threads: it changes nothing, and its work is bounded."""
        starts = range(self._board.start, self._board.stop, BLOCK)
        opened = map_ahead(self._open, starts, threaded=len(starts) >= THREADED_BLOCKS)
        for done, (short_hits, places, nodes) in enumerate(opened):
            yield from short_hits
            for start in range(0, len(places), DESCENDING):
                for batch in self._descend(places[start : start + DESCENDING], nodes[start : start + DESCENDING]):
                    yield batch
                    progress(done / len(starts))

    def _open(self, start: int) -> tuple[list[Endings], Ints, Ints]:
        """Return a block's hits that end within the openings, and the places and nodes that go on."""
        openings, stop = self._openings, min(start + BLOCK, self._board.stop)
        sieved = [self._sieve(start, stop, direction) for direction in self._directions]
        places, grams = map(np.concatenate, zip(*sieved, strict=True))
        short_hits = [_ending(pick(words, grams), places) for words in openings.words]
        return short_hits, *_alive(places, pick(openings.node, grams))

    def _sieve(self, start: int, stop: int, direction: int) -> tuple[Ints, Ints]:
        """Return the places and grams of the starts that begin some word. Whole slices are read at once."""
        cells, stride = self._board.cells, self._board.strides[direction]
        grams = cells[start:stop].astype(np.int32)
        for depth in range(1, self._openings.depth):
            grams *= self._board.alphabet.size
            grams += cells[start + depth * stride : stop + depth * stride]
        kept = np.flatnonzero(pick(self._openings.promising, grams))
        return kept * 8 + (start * 8 + direction), pick(grams, kept)

    def _descend(self, places: Ints, nodes: Ints) -> Iterator[Endings]:
        """Step all live starts together through the levels below the openings, dropping the dead."""
        board, trie = self._board, self._trie
        for depth in range(self._openings.depth, trie.height):
            if not len(places):
                return
            level, tried = trie.level(depth), len(places)
            letters = pick(board.cells, (places >> 3) + pick(board.strides * depth, places & 7))
            places, nodes = _alive(places, level.follow(nodes * trie.alphabet_size + letters))
            self._spend(PASS_STEPS + tried + (0 if level.dense else SPARSE_STEPS * len(places)))
            yield _ending(pick(level.word, nodes), places)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        advice = "The grid repeats the beginnings of long words too often; try fewer words or directions."
        self._budget.check(self._steps, "the search needs at least", advice)


def _alive(places: Ints, nodes: Ints) -> tuple[Ints, Ints]:
    kept = np.flatnonzero(nodes != DEAD)
    return pick(places, kept), pick(nodes, kept)


def _ending(words: Ints, places: Ints) -> Endings:
    kept = np.flatnonzero(words != NO_WORD)
    return pick(words, kept), pick(places, kept)
