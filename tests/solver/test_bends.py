import json
import pickle
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Direction, Hit, PuzzleError, limits
from tests.helpers import STEPS, sized, solved, text_of


def paths(rows, word, names, cells, steps=()):
    """Yield every way to go on from these cells."""
    row, col = cells[-1]
    if 0 <= row < len(rows) and 0 <= col < len(rows[0]) and rows[row][col] == word[0] and cells[-1] not in cells[:-1]:
        if len(word) == 1:
            yield cells, steps
        for name in names if word[1:] else ():
            down, across = STEPS[name]
            yield from paths(rows, word[1:], names, [*cells, (row + down, col + across)], (*steps, name))


def brute_force(rows, words, names):
    """Return the hits as `json` has them, and the cells under them."""

    def rank(path):
        return sum(a != b for a, b in pairwise(path[1])), path[0][0], list(map(list(STEPS).index, path[1]))

    expected, covered = [], set()
    for word in sorted(words):
        found = [path for r in range(len(rows)) for c in range(4) for path in paths(rows, word, names, [(r, c)])]
        straight = [path for path in found if not rank(path)[0]]
        for cells, steps in sorted(straight, key=rank) or sorted(found, key=rank)[:1]:
            hit = {"word": word, "row": cells[0][0], "col": cells[0][1], "direction": steps[0], "length": len(word)}
            expected.append(hit if straight else hit | {"direction": "-".join(steps), "cells": list(map(list, cells))})
            covered.update(cells)
    return expected, covered


@given(
    st.lists(st.text("ABC.", min_size=4, max_size=4), min_size=2, max_size=4),
    st.lists(st.text("ABC", min_size=2, max_size=6), min_size=1, max_size=5, unique=True),
    st.sets(st.sampled_from(list(STEPS)), min_size=2),
)
def test_bent_words_agree_with_brute_force(rows, words, names):
    expected, covered = brute_force(rows, words, names)
    directions = frozenset(Direction[name] for name in names)
    result = json.loads(
        text_of(
            solved(json.dumps({"grid": list(map(list, rows)), "words": words}), bends=True, directions=directions),
            "json",
        )
    )
    left = [cell for r, row in enumerate(rows) for c, cell in enumerate(row) if (r, c) not in covered and cell != "."]
    assert (result["hits"], result["leftover"]) == (expected, "".join(left))


def test_a_bent_hit_is_not_its_straight_twin_and_keeps_its_steps_in_a_copy():
    (hit,) = solved("2 3\nCAX\nXXT\nCAT", bends=True).hits
    (other,) = solved("3 3\nXXT\nCAX\nXXX\nCAT", bends=True).hits
    assert len({hit, Hit(*hit), other._replace(row=0), hit._replace()}) == 3
    assert hit != Hit(*hit) and Hit(*hit) != hit and hit == tuple(hit)
    assert hit._replace(word="cat", row=1).cells == [(1, 0), (1, 1), (2, 2)]
    assert hit._replace(length=2).cells == [(0, 0), (0, 1)]


def test_a_bent_hit_unpacks_and_pickles_like_any_other():
    (hit,) = pickle.loads(pickle.dumps(solved("2 3\nCAX\nXXT\nCAT", bends=True))).hits
    assert (tuple(hit), hit.cells) == (("CAT", 0, 0, Direction.E, 3), [(0, 0), (0, 1), (1, 2)])


def test_boggle():
    solution = solved("3 3\nZEQ\nQBQ\nARQ", bends=True)
    assert "zebra 0 0 E-S-S-W\n" in text_of(solution, "listing")
    assert solution.not_found == ()


def test_past_its_budget_it_refuses(monkeypatch):
    monkeypatch.setattr(limits, "BENT_STEPS", limits.Limit(10_000, "steps"))
    with pytest.raises(PuzzleError, match=r"with bends needs at least .* the limit is 10,000"):
        solved(sized(["A" * 6] * 6), "A" * 30, bends=True)
