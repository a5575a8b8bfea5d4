"""The grid as a witness. A small one is asked without the engine, and must answer as the engine does."""

from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from solver.grid import Grid
from solver.reading import evidence
from solver.reading.evidence import Evidence


def grids(width):
    return st.lists(st.text("ABEaÄ1 -", min_size=width, max_size=width), min_size=1, max_size=5)


@given(st.integers(1, 5).flatmap(grids), st.lists(st.text("ABEaéä1 -Z", max_size=4), max_size=30))
def test_a_small_grid_answers_as_the_engine_does(rows, texts):
    with patch.object(evidence, "_SMALL_GRID", 0):
        by_engine = Evidence(Grid(rows)).found(texts)
    assert Evidence(Grid(rows)).found(texts) == by_engine


def test_words_run_in_eight_directions_but_not_round_an_edge():
    words = {"ABC", "CBA", "ADG", "GDA", "AEI", "IEA", "CEG", "GEC"}
    assert Evidence(Grid(["ABC", "DEF", "GHI"])).found({*words, "CD", "GB", "IA", "A-"}) == words
