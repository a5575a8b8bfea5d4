"""A table's cells stay cells, whichever kind of file they come in."""

import csv
from io import StringIO
from itertools import product

import pytest

from solver import read_puzzle
from solver.reading.text.plain import split_lines
from tests.documents import office_lines, xlsx
from tests.helpers import hide

WORDS = ("Otter", "Heron", "Badger", "Newt", "Vole", "Kestrel", "Toad", "Pike", "Eel", "Mallard", "Swan", "Mink")
ROWS = hide([word.upper() for word in WORDS], 12, 12, 1)


def as_csv(rows, delimiter=",", quoting=csv.QUOTE_MINIMAL):
    file, width = StringIO(), max(map(len, rows))
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([*row, *[""] * (width - len(row))] for row in rows)
    return file.getvalue()


def essence(puzzle):
    return list(puzzle.grid.lines()), puzzle.words, puzzle.title


@pytest.mark.parametrize(
    ("typed", "text", "fields"),
    [
        ("C,A,T", "C,A,T", ["C", "A", "T"]),
        ("I, ROBOT", "I, ROBOT", ["I", "ROBOT"]),
        ('"cat", "dog"', '"cat", "dog"', ["cat", "dog"]),
        ('"I, ROBOT",,', "I, ROBOT\t\t", ["I, ROBOT", "", ""]),
        ('"6"" nail";""', '6" nail\t', ['6" nail', ""]),
        ('"cat", "", ""', "cat\t\t", ["cat", "", ""]),
        (";;cat, dog", "\t\tcat, dog", ["", "", "cat, dog"]),
        ("A\tB\tcat, dog, emu, yak", "A\tB\tcat, dog, emu, yak", ["A", "B", "cat, dog, emu, yak"]),
        ("| A | cat |", "| A | cat |", ["A", "cat"]),
        ("C A T", "C A T", []),
    ],
)
def test_a_typed_line_s_fields(typed, text, fields):
    (line,) = split_lines(typed)
    assert (line.text, list(line.fields)) == (text, fields)


def test_a_document_s_cells_are_not_split_again():
    row = ['"', "A", ",", '"B" or C', "x;y"]
    assert [line.fields for line in office_lines(xlsx([[row]]))] == [tuple(row)]


def test_a_row_that_is_typed_into_one_cell():
    sheet = [["", "C,A,T", ""], ["", "O,X,X"], ["", "W,X,X"], [], ["CAT", "COW"]]
    assert essence(read_puzzle(xlsx([sheet]))) == (["CAT", "OXX", "WXX"], ("CAT", "COW"), "")


@pytest.mark.parametrize(("delimiter", "quoting"), list(product(",;\t", [csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])))
class TestEveryFieldQuoted:
    words = (*WORDS[:5], "Walrus, Arctic", *WORDS[5:])

    def test_one_file(self, delimiter, quoting):
        rows = [["River life, 2"], [], *map(list, ROWS), [], ["Words to find:"], *([word] for word in self.words)]
        assert essence(read_puzzle(as_csv(rows, delimiter, quoting))) == (ROWS, self.words, "River life, 2")

    def test_a_list_of_its_own(self, delimiter, quoting):
        for rows in (
            [["Words", ""], *([word] for word in self.words)],
            [["No.", "Word"], *enumerate(self.words, 1)],
            [["Word", "Clue"], *([word, 'It lives "here", or near'] for word in self.words)],
            [["Words"], *([word] for word in self.words)],
        ):
            assert read_puzzle("\n".join(ROWS), as_csv(rows, delimiter, quoting)).words == self.words

    def test_labelled_rows_and_columns(self, delimiter, quoting):
        rows = [["", *range(1, 13)], *([n, *row] for n, row in enumerate(ROWS, 1)), [], WORDS]
        assert essence(read_puzzle(as_csv(rows, delimiter, quoting))) == (ROWS, WORDS, "")

    def test_one_column(self, delimiter, quoting):
        rows = [[text] for text in ["River life", "", *ROWS, "", "Words:", *WORDS]]
        assert essence(read_puzzle(as_csv(rows, delimiter, quoting))) == (ROWS, WORDS, "River life")
