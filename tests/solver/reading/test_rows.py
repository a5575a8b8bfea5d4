import pytest

from solver import PuzzleError, read_puzzle
from solver.reading.lines import Line
from solver.reading.text.grid.rows import as_row


@pytest.mark.parametrize(
    ("text", "style", "cells"),
    [
        ("  CAT ", "", "CAT"),
        ("\tC  A T", " ", "CAT"),
        ("C\tA\t\tT", "\t", "CA T"),
        (",C, A,,,T", ",", " CA  T"),
        ('"C";"";"T"', ";", "C T"),
        ("| C | A | T |", "|", "CAT"),
        ("['C', 'A', 'T'],", ",", "CAT"),
        ("पा,नी", ",", ("पा", "नी")),
        ("I, ROBOT", "", "I, ROBOT"),
        ("A B CD", " ", ("A", "B", "CD")),
        ("A B COD", "", "A B COD"),
    ],
)
def test_a_line_as_a_row(text, style, cells):
    assert as_row(Line(1, text))[1:3] == (style, cells)


def test_a_size_above_an_empty_row_of_a_table_is_refused():
    with pytest.raises(PuzzleError, match="line 2: this row has 4 cells"):
        read_puzzle("1,,,\n,,,\n,A,,\nC,A,T,S\n,O,X,\n")
