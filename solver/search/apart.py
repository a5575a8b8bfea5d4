"""Gives each word one path, straight or bent, so that no two share a cell."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver import limits
from solver.errors import PastLimit
from solver.model import Direction, Hit
from solver.search.bends import PathSearch, Route
from solver.search.board import direction_numbers
from solver.search.hits import Hits
from solver.search.matches import HitRun, Matches
from solver.search.walk import OnProgress

_STEPS_A_PATH = 10  # that keeping one costs, so that the budget bounds the memory too


class _Path(NamedTuple):
    route: Route
    cells: frozenset[int]


_Choices = dict[int, list[_Path]]  # by the number of each word that has no path yet, those that are still open to it


def kept_apart(
    matches: Matches,
    directions: Iterable[Direction],
    progress: OnProgress,
    budget: limits.Limit,
    ignored: Iterable[Hit],
) -> Matches | None:
    """Return the matches with one hit for each word that has any, or None if there is no such choice in the budget."""
    found = np.flatnonzero(matches.counts).tolist()
    if len(found) > matches.board.grid.codes.size:
        return None
    if _are_apart(matches):
        return matches
    barred = {(hit.word, frozenset(matches.board.cell(*cell) for cell in hit.cells)) for hit in ignored}
    search = PathSearch(matches.board, directions, budget, progress)
    try:
        chosen = _choice({number: _paths(matches, number, search, barred) for number in found}, search)
    except PastLimit:
        return None
    if chosen is None:
        return None
    any_way = direction_numbers(directions)[0]  # a word of one letter takes no step
    runs = [
        HitRun([number], np.array([route.start * 8 + (route.steps or [any_way])[0]]), np.array([len(cells)]))
        for number, (route, cells) in chosen.items()
    ]
    bends = {number: path.route.steps for number, path in chosen.items() if path.route.turns}
    return replace(matches.with_runs(runs), bends=bends)


def _are_apart(matches: Matches) -> bool:
    """Return whether each word has one hit already, and no two share a cell."""
    if matches.counts.max(initial=0) > 1 or matches.counts @ matches.lengths > matches.board.grid.codes.size:
        return False
    cells = [cell for hit in Hits(matches, np.flatnonzero(matches.counts)) for cell in hit.cells]
    return len(set(cells)) == len(cells)


def _paths(matches: Matches, number: int, search: PathSearch, barred: set[tuple[str, frozenset[int]]]) -> list[_Path]:
    """Return the word's paths that are not barred, the best first. Of those over the same cells, one will do."""
    alphabet, word = matches.board.alphabet, matches.words[number]
    spellings = alphabet.other_spellings([word], matches.board.grid.codes.size).get(0, alphabet.spell([word]))
    best: dict[frozenset[int], Route] = {}
    for route in (route for one in spellings if alphabet.absent not in one for route in search.routes(one)):
        cells = search.cells_of(route)
        search.spend(_STEPS_A_PATH + len(cells))
        if (word, cells) not in barred:
            best[cells] = min(route, best.get(cells, route))
    return sorted(_Path(route, cells) for cells, route in best.items())


def _choice(choices: _Choices, search: PathSearch) -> dict[int, _Path] | None:
    """Return a path for every word. The one with the fewest open paths goes first, and a dead end is backed out of."""
    chosen: list[tuple[int, _Path]] = []
    unfinished = [_next_steps(choices, search)]
    while choices:
        step = next(unfinished[-1], None)
        if step:
            number, path, choices = step
            chosen.append((number, path))
            unfinished.append(_next_steps(choices, search))
        elif chosen:
            chosen.pop()
            unfinished.pop()
        else:
            return None
    return dict(chosen)


def _next_steps(choices: _Choices, search: PathSearch) -> Iterator[tuple[int, _Path, _Choices]]:
    """Yield each path of one word, with what it leaves open to the others."""
    number = min(choices, key=lambda word: len(choices[word]))
    for path in choices[number]:
        search.spend(sum(map(len, choices.values())))
        others = {
            word: [other for other in paths if path.cells.isdisjoint(other.cells)]
            for word, paths in choices.items()
            if word != number
        }
        yield number, path, others
