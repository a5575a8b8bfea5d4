"""Documents with something wrong or out of sight: a damaged row, hidden cells, formulas that were never worked out."""

import pickle

import openpyxl
import pytest

from solver import PuzzleError, read_puzzle
from solver.reading.request import Request
from solver.reading.run import read_one
from solver.reading.source import as_source
from tests.documents import docx, html, ods, odt, office_lines, saved, texts, word, xls, xlsx

ROWS, WORDS = ["CATS", "OXEN", "WHEN"], ("CAT", "COW", "HEN")
TABLE = [list(row) for row in ROWS]


def sheet(build):
    return lambda blocks: build([[row for block in blocks for row in ([[block]] if isinstance(block, str) else block)]])


def essence(puzzle):
    return list(puzzle.grid.lines()), puzzle.words, puzzle.title


@pytest.mark.parametrize("build", [docx, odt, html, sheet(xlsx), sheet(xls), sheet(ods)])
@pytest.mark.parametrize("is_table", [True, False])
def test_a_damaged_document_s_text_can_be_mended(build, is_table):
    def document(row):
        rows = [TABLE[0], row, TABLE[2]]
        return build(["", "Farm", "", *([rows] if is_table else map(" ".join, rows)), "", *WORDS])

    with pytest.raises(PuzzleError) as refusal:
        read_puzzle(document(["O", "X", "E", "N", "Q"] if not is_table else ["O", "XQQQ", "E", "N"]))
    error = pickle.loads(pickle.dumps(refusal.value))
    assert "Q" in error.text.split("\n")[error.line - 1]
    mended = error.text.replace(" Q", "").replace("Q", "")
    assert essence(read_puzzle(mended)) == essence(read_puzzle(document(TABLE[1]))) == (ROWS, WORDS, "Farm")


@pytest.mark.parametrize("chosen", [None, 1])
def test_the_text_comes_with_one_damaged_puzzle_of_several(chosen):
    blocks = ["C A T S", "O X E", "W H E N", "", *WORDS, "", "M O O N", "Z S U N", "S T A R", "", "MOON", "SUN"]
    with pytest.raises(PuzzleError) as refusal:
        read_one(Request(as_source(docx(blocks)), chosen=chosen))
    assert refusal.value.text.splitlines() == blocks


def test_a_grid_of_formulas_with_no_results_is_refused_as_such():
    with pytest.raises(PuzzleError, match="formulas with no stored value"):
        read_puzzle(xlsx([[["=CHAR(65)"] * 4] * 3]))


def test_a_list_of_formulas_with_no_results_gets_a_note():
    assert any("no stored value" in note for note in read_puzzle(xlsx([[*TABLE, [], ["=A1&B1&C1"]]])).notes)


def test_hidden_rows_and_columns_are_left_out():
    book = openpyxl.Workbook()
    for row in ["AxB", "xxx", "CxD"]:
        book.active.append(list(row))
    book.active.row_dimensions[2].hidden = book.active.column_dimensions["B"].hidden = True
    assert texts(office_lines(saved(book))) == ["A\tB", "C\tD"]


@pytest.mark.parametrize(
    "box", ['<sym font="Wingdings" char="F06F"/>', '<rPr><rFonts ascii="Wingdings"/></rPr><t>o</t>']
)
def test_a_symbol_font_s_tick_box_is_a_bullet(box):
    assert texts(office_lines(word(f"<p><r>{box}</r><r><t> cat</t></r></p>"))) == ["• cat"]
