import json
import pickle
import random
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Direction, Hit, Options, PuzzleError, edit, limits, read_puzzle, solve
from solver.bending import bends_offer
from solver.making import mend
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
    straight = Hit("CAT", 0, 0, Direction.E, 3)
    assert len({hit, straight, replace(other, row=0), replace(hit)}) == 3
    assert hit != straight and straight != hit
    assert replace(hit, word="cat", row=1).cells == [(1, 0), (1, 1), (2, 2)]


def test_a_bent_hit_pickles_with_its_steps():
    (hit,) = solved("2 3\nCAX\nXXT\nCAT", bends=True).hits
    copy = pickle.loads(pickle.dumps(hit))
    assert (copy, copy.way, copy.cells) == (hit, "E-SE", [(0, 0), (0, 1), (1, 2)])


def test_a_hit_is_no_tuple_and_cannot_be_changed():
    for hit in solved("2 3\nCAX\nXXT\nCAT\nCAX", bends=True).hits:
        assert hit != (hit.word, 0, 0, Direction.E, 3)
        with pytest.raises(AttributeError):
            hit.row = 1


def test_boggle():
    solution = solved("3 3\nZEQ\nQBQ\nARQ", bends=True)
    assert "zebra 0 0 E-S-S-W\n" in text_of(solution, "listing")
    assert solution.not_found == ()


def test_past_its_budget_it_refuses(monkeypatch):
    monkeypatch.setattr(limits, "BENT_STEPS", limits.Limit(10_000, "steps"))
    with pytest.raises(PuzzleError, match=r"with bends needs at least .* the limit is 10,000"):
        solved(sized(["A" * 6] * 6), "A" * 30, bends=True)


def snake(seed):
    """Return a grid that six words fill along one winding path, and the words."""
    generator = random.Random(seed)
    words = ["".join(generator.choices("AEINRST", k=8)) for _ in range(6)]
    rows = ["".join(words)[start : start + 6] for start in range(0, 48, 6)]
    return sized([row[::-1] if index % 2 else row for index, row in enumerate(rows)]), "\n".join(words)


@pytest.mark.parametrize("seed", range(15))
def test_words_that_are_kept_apart_fill_their_grid(seed):
    solution = solved(*snake(seed), apart=True)
    grid, hits = solution.puzzle.grid, solution.hits
    assert sorted(hit.word for hit in hits) == sorted(solution.words) and (solution.leftover, solution.notes) == (
        "",
        (),
    )
    assert all("".join(grid[cell] for cell in hit.cells) == hit.word for hit in hits)


def test_a_straight_word_gives_way_and_a_missing_one_does_not_count():
    solution = solved("2 4\nCATS\nQTZX\ncat\nts\nq\nowl", bends=True, apart=True)
    assert text_of(solution, "listing") == "cat 0 0 E-S\nq 1 0 N\nts 0 2 E\n"


@pytest.mark.parametrize("text", ["2 3\nCAT\nOWQ\ncat\ncow", sized(["A" * 6] * 6) + "A" * 12 + "\n" + "A" * 11])
def test_words_that_cannot_be_kept_apart_are_as_with_bends_alone(monkeypatch, text):
    monkeypatch.setattr(limits, "APART_STEPS", limits.Limit(10_000, "steps"))
    solution = solved(text, bends=True, apart=True)
    assert list(solution.hits) == list(solved(text, bends=True).hits) and "keep the words apart" in solution.notes[-1]


def test_apart_spares_an_ignored_hit_and_the_check_sees_straight_copies():
    puzzle = edit.ignoring(read_puzzle("3 3\nCAT\nQZX\nCAT\ncat"), [Hit("cat", 0, 0, Direction.E, 3)])
    solution = solve(edit.with_spelling(puzzle, "cat", "Cat"), Options(apart=True))
    assert text_of(solution, "listing") == "Cat 2 0 E\n"
    assert [(fault.kind, fault.hit.row) for fault in solution.faults] == [("repeated", 0)]
    assert [row for row, _ in mend(solution.puzzle, solution.options).as_shown.mended] == [0]


def test_a_misprint_is_no_reason_to_offer_bends():
    rows = ["ELEPHXNTQZ", "QZJVKAWYQZ", *["QZJVKXWYQZ"] * 6]
    assert solved(sized(rows) + "elephant", bends=True).not_found == ()
    assert bends_offer(solved(sized(rows) + "elephant")) is None
