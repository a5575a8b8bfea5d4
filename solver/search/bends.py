"""Finds a path with turns for each word that has no straight hit."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

import numpy as np

from solver import limits
from solver.model import Direction
from solver.search.board import Board, direction_numbers
from solver.search.matches import HitRun, Matches
from solver.search.walk import OnProgress

_CELLS_A_STEP = 1_000  # of a whole set of cells that is moved at once
_LETTERS_A_STEP = 8  # a long path costs more to extend
_STEPS_A_REPORT = 2**12


class Route(NamedTuple):
    """A path through the grid. The least is the best: by its turns, then its start, then its steps in compass order."""

    turns: int
    start: int
    steps: tuple[int, ...]


def with_bends(
    matches: Matches, directions: Iterable[Direction], progress: OnProgress, budget: limits.Limit | None = None
) -> Matches:
    """Return the matches with one bent hit for each missing word that has one."""
    missing = np.flatnonzero(matches.counts == 0).tolist()
    alphabet, words = matches.board.alphabet, [matches.words[number] for number in missing]
    search = PathSearch(matches.board, directions, budget or limits.BENT_STEPS, progress)
    others = alphabet.other_spellings(words, matches.board.grid.codes.size)
    paths: dict[int, Route] = {}
    for index, (number, usual) in enumerate(zip(missing, alphabet.spell(words), strict=True)):
        search.share = index / len(missing)
        spellings = (one for one in others.get(index, [usual]) if len(one) > 2 and alphabet.absent not in one)
        if path := min(filter(None, map(search.best, spellings)), default=None):
            paths[number] = path
    runs = [
        HitRun([number], np.array([path.start * 8 + path.steps[0]]), np.array([len(path.steps) + 1]))
        for number, path in paths.items()
    ]
    return replace(matches.with_runs(runs), bends={number: path.steps for number, path in paths.items()})


class PathSearch:
    """A set of cells is one integer, a bit for each, so that all of them take a step in one shift."""

    def __init__(
        self, board: Board, directions: Iterable[Direction], budget: limits.Limit, progress: OnProgress
    ) -> None:
        self._cells, self._budget, self._progress = board.cells, budget, progress
        self._strides = {number: int(board.strides[number]) for number in direction_numbers(directions)}
        self._holding = lru_cache(256)(self._cells_holding)
        self._counts = np.bincount(board.cells, minlength=board.alphabet.size).tolist()
        self._steps = self._reported = 0
        self.share = 0.0

    def best(self, spelling: str) -> Route | None:
        if any(spelling.count(letter) > self._counts[ord(letter)] for letter in set(spelling)):
            return None
        if not (onward := self._onward(spelling)):
            return None
        best = None
        for start in _members(onward[0]):
            for route in self._routes_from(start, onward, best.turns if best else len(spelling), only_better=True):
                if route.turns == 1:  # a straight line was ruled out before
                    return route
                best = route
        return best

    def routes(self, spelling: str) -> Iterator[Route]:
        """Yield every path, the straight ones too."""
        if onward := self._onward(spelling):
            for start in _members(onward[0]):
                yield from self._routes_from(start, onward, len(spelling), only_better=False)

    def cells_of(self, route: Route) -> frozenset[int]:
        return frozenset(accumulate((self._strides[step] for step in route.steps), initial=route.start))

    def _onward(self, spelling: str) -> list[bytes]:
        """Return, for each letter, the cells from which the rest can be spelled if cells may be used again."""
        sets = [self._holding(spelling[-1])]
        for letter in spelling[-2::-1]:
            self.spend(1 + len(self._cells) // _CELLS_A_STEP)
            near = (sets[-1] >> stride if stride > 0 else sets[-1] << -stride for stride in self._strides.values())
            sets.append(self._holding(letter) & reduce(or_, near, 0))
            if not sets[-1]:
                return []
        return [cells.to_bytes(len(self._cells) // 8 + 1, "little") for cells in reversed(sets)]

    def _routes_from(self, start: int, onward: list[bytes], to_beat: int, only_better: bool) -> Iterator[Route]:
        """Yield the paths of under `to_beat` turns in compass order: all, or each that beats those before it."""
        unfinished: list[tuple[tuple[int, ...], tuple[int, ...], int]] = [((start,), (), 0)]
        while unfinished:
            cells, steps, turns = unfinished.pop()
            self.spend(1 + len(cells) // _LETTERS_A_STEP)
            if turns >= to_beat:
                continue
            if len(cells) == len(onward):
                if only_better:
                    to_beat = turns
                yield Route(turns, start, steps)
                continue
            allowed = onward[len(cells)]
            for step, stride in reversed(self._strides.items()):
                cell = cells[-1] + stride
                is_allowed = allowed[cell >> 3] >> (cell & 7) & 1  # this cell's bit
                if is_allowed and cell not in cells:
                    goes_straight = not steps or step == steps[-1]
                    unfinished.append(((*cells, cell), (*steps, step), turns if goes_straight else turns + 1))

    def _cells_holding(self, letter: str) -> int:
        self.spend(len(self._cells) // _CELLS_A_STEP)
        return int.from_bytes(np.packbits(self._cells == ord(letter), bitorder="little").tobytes(), "little")

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > min(self._reported + _STEPS_A_REPORT, self._budget.most):
            self._reported = self._steps
            self._budget.check(self._steps, "the search with bends needs at least", "Try fewer words or directions.")
            self._progress(self.share)


def _members(cells: bytes) -> list[int]:
    members: list[int] = np.flatnonzero(np.unpackbits(np.frombuffer(cells, np.uint8), bitorder="little")).tolist()
    return members
