"""A table's cells stay cells, whichever kind of file they come in."""

import csv
from io import StringIO
from itertools import chain, product
from random import Random

import pytest

from solver import read_puzzle
from solver.reading.text.plain import split_lines
from tests.documents import docx, html, ods, odt, office_lines, xls, xlsx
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
        ("C;A;T,,", "C;A;T\t\t", ["C;A;T", "", ""]),
        (";;cat, dog", "\t\tcat, dog", ["", "", "cat, dog"]),
        ("A\tB\tcat, dog, emu, yak", "A\tB\tcat, dog, emu, yak", ["A", "B", "cat, dog, emu, yak"]),
        ("| A | cat |", "| A | cat |", ["A", "cat"]),
        ("C A T", "C A T", []),
    ],
)
def test_a_typed_line_s_fields(typed, text, fields):
    (line,) = split_lines(typed)
    assert (line.text, list(line.fields)) == (text, fields)


@pytest.mark.parametrize(("delimiter", "inner"), [",;", ";,"])
@pytest.mark.parametrize("margin", [[], [""]])
def test_a_padded_row_is_split_at_its_padding(delimiter, inner, margin):
    rows = [*([inner.join(row)] for row in ROWS), [], WORDS[:6], WORDS[6:]]
    puzzle = read_puzzle(as_csv([[*margin, *row] for row in rows], delimiter))
    assert essence(puzzle) == (list(ROWS), WORDS, "")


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


def as_texts(rows):
    return [list(map(str, row)) for row in rows]


TABLES = {
    "xlsx": lambda rows: xlsx([rows]),
    "xls": lambda rows: xls([rows]),
    "ods": lambda rows: ods([rows]),
    "csv": as_csv,
    "quoted csv": lambda rows: as_csv(rows, ";", csv.QUOTE_ALL),
    "pasted": lambda rows: as_csv(rows, "\t"),
    "docx": lambda rows: docx([as_texts(rows)]),
    "odt": lambda rows: odt([rows]),
    "html": lambda rows: html([as_texts(rows)]),
}
HEADINGS = [
    ["Word List", ""],
    ["", "Words"],
    ["#", "Word"],
    ["No.", "Word"],
    ["Nr", "Tier"],
    ["Number", "Animal"],
    ["#", "Animal"],
    ["Find these:", ""],
    ["Animals", ""],
]
NUMBERS = [int, float, str, "{}.".format, "{})".format, "({})".format, "{:02}".format, "{},00".format]


def numbered_list_beside(seed):
    """Return a sheet's rows and its words."""
    random = Random(seed)
    words, number = WORDS[: random.randint(4, 12)], random.choice(NUMBERS)
    entries = [[number(n), word] for n, word in enumerate(words, 1)]
    listed = [random.choice(HEADINGS), *entries]
    if len(words) > 7 and random.random() < 0.3:  # in two columns, numbered across
        listed = [listed[0], *([*chain(*entries[n : n + 2])] for n in range(0, len(words), 2))]
    top, gap, width = random.choice([0, 0, 1, 3, 6]), random.choice([0, 1, 2]), len(listed[1])
    list_top = max(0, top + random.choice([-3, -2, -1, -1, 0, 0, 0, 1, 2, 5, 10, 11]))
    indent = random.choice([0, 1])
    list_left, left = random.choice([(0, width + gap), (12 + gap, 0)])
    rows = [[""] * (indent + 12 + gap + width) for _ in range(max(top + 12, list_top + len(listed)))]
    for block, first, start in ((ROWS, top, indent + left), (listed, list_top, indent + list_left)):
        for index, row in enumerate(block, first):
            rows[index][start : start + len(row)] = row
    return [["River life"], [""], *rows], words


@pytest.mark.parametrize("kind", TABLES)
def test_a_numbered_list_under_a_heading_beside_the_grid(kind):
    for seed in range(12 if kind in ("docx", "odt", "ods") else 80):
        rows, words = numbered_list_beside(f"{kind}{seed}")
        assert essence(read_puzzle(TABLES[kind](rows))) == (ROWS, words, "River life"), as_csv(rows)


def test_one_letter_may_head_the_numbers():
    listed = [["N", "Word"], *enumerate(WORDS[:11], 1)]
    rows = [[*row, *entry] for row, entry in zip(ROWS, listed, strict=True)]
    assert essence(read_puzzle(as_csv(rows))) == (ROWS, WORDS[:11], "")


def test_digits_among_a_grid_s_letters_are_no_numbering():
    puzzle = read_puzzle("C,A,T,7,CAT\nO,X,X,Q,COW\nW,X,X,3,\nZ,Z,Z,Z,")
    assert essence(puzzle) == (["CAT7", "OXXQ", "WXX3", "ZZZZ"], ("CAT", "COW"), "")
