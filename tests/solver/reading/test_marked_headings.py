"""Headings that are set apart only by underlining, shading, capitals or a table's style."""

import odfdo
import openpyxl
import pytest
import xlwt
from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.table import Table

from solver import read_puzzle
from tests.documents import office_lines, opendocument, saved

GRID = ["LIONQXZ", "ZEBRAQX", "OTTERZQ", "EAGLEXZ", "ROBINQX", "HERONZQ", "QXZQXZJ"]
HEADED = [["Mammals", "Birds"], ["Lion", "Eagle"], ["Zebra", "Robin"], ["Yak", "Emu"], ["Otter", "Heron"]]
COLUMN = [[text] for column in zip(*HEADED, strict=True) for text in column]
HEADINGS = {"Mammals", "Birds"}
WORDS = {text for row in HEADED[1:] for text in row}  # Yak and Emu are not in the grid


def words(data):
    return set(read_puzzle(data).words)


def element(name, **attributes):
    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})


def shading(fill):
    return element("shd", val="clear", color="auto", fill=fill)


def word_file():
    document = Document()
    for row, letters in zip(document.add_table(len(GRID), len(GRID[0])).rows, GRID, strict=True):
        for cell, letter in zip(row.cells, letters, strict=True):
            cell.text = letter
    document.add_paragraph()
    return document


def word_table(document, rows, style=None):
    table = document.add_table(len(rows), len(rows[0]), style)
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


PARAGRAPH_MARKS = {
    "underline": lambda paragraph: setattr(paragraph.runs[0], "underline", True),
    "caps": lambda paragraph: setattr(paragraph.runs[0].font, "all_caps", True),
    "highlight": lambda paragraph: setattr(paragraph.runs[0].font, "highlight_color", WD_COLOR_INDEX.YELLOW),
    "shading": lambda paragraph: paragraph._p.get_or_add_pPr().append(shading("D9D9D9")),
    "paragraph style": lambda paragraph: setattr(paragraph, "style", "Group"),
    "character style": lambda paragraph: setattr(paragraph.runs[0], "style", "Lined"),
}


@pytest.mark.parametrize("mark", PARAGRAPH_MARKS)
def test_marked_paragraphs_in_word(mark):
    document = word_file()
    document.styles.add_style("Group", WD_STYLE_TYPE.PARAGRAPH).font.small_caps = True
    document.styles.add_style("Lined", WD_STYLE_TYPE.CHARACTER).font.underline = True
    for (text,) in COLUMN:
        paragraph = document.add_paragraph(text)
        if text in HEADINGS:
            PARAGRAPH_MARKS[mark](paragraph)
    assert words(saved(document)) == WORDS


def test_what_shows_no_mark_in_word():
    document = word_file()
    document.styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER).font.underline = True
    document.add_paragraph().add_run("Link", "Hyperlink")
    document.add_paragraph().add_run("Off").underline = False
    document.add_paragraph("White")._p.get_or_add_pPr().append(shading("FFFFFF"))
    document.add_paragraph("Part").add_run("ly").underline = True
    assert {line.styles for line in office_lines(saved(document))[len(GRID) :]} == {("plain",)}


@pytest.mark.parametrize("rows", [HEADED, HEADED[1:], [row[:1] for row in HEADED[1:]]])
def test_a_word_table_s_style_sets_apart_a_first_row_that_is_not_in_the_grid(rows):
    document = word_file()
    word_table(document, rows, "Light Grid Accent 1")
    assert words(saved(document)) == {text for row in rows for text in row} - HEADINGS


@pytest.mark.parametrize(
    ("style", "look", "expected"),
    [
        ("Light List", {"val": "04A0"}, "emphasis"),
        ("Light List", {"val": "0480"}, "plain"),
        ("Light List", {"firstRow": "0"}, "plain"),
        ("Table Grid", {"firstRow": "1"}, "plain"),
    ],
)
def test_a_word_table_s_header_needs_both_the_style_and_the_look(style, look, expected):
    document = Document()
    settings = word_table(document, HEADED, style)._tbl.tblPr
    settings.replace(settings.find(qn("w:tblLook")), element("tblLook", **look))
    assert office_lines(saved(document))[0].styles == (expected, expected)


def test_a_word_table_s_repeated_header():
    document = word_file()
    word_table(document, HEADED).rows[0]._tr.get_or_add_trPr().append(element("tblHeader"))
    assert words(saved(document)) == WORDS


def test_shaded_cells_in_word_head_striped_rows():
    document = word_file()
    for row, fill in zip(word_table(document, HEADED).rows, ["4472C4", "D9E2F3", "auto", "D9E2F3"], strict=False):
        for cell in row.cells:
            cell._tc.get_or_add_tcPr().append(shading(fill))
    assert words(saved(document)) == WORDS
    assert [line.styles[0] for line in office_lines(saved(document))[len(GRID) :]] == ["emphasis", *["plain"] * 4]


def places(rows, is_beside):
    """Yield the row, the column and the text of each cell of a sheet."""
    yield from ((r, c, letter) for r, row in enumerate(GRID) for c, letter in enumerate(row))
    top, left = (0, len(GRID[0]) + 1) if is_beside else (len(GRID) + 1, 0)
    yield from ((top + r, left + c, text) for r, row in enumerate(rows) for c, text in enumerate(row))


@pytest.mark.parametrize("is_beside", [False, True])
@pytest.mark.parametrize("rows", [HEADED, COLUMN])
@pytest.mark.parametrize("mark", [("font", Font(underline="single")), ("fill", PatternFill("solid", "FFFF00"))])
def test_marked_cells_in_excel(mark, rows, is_beside):
    book = openpyxl.Workbook()
    for row, column, text in places(rows, is_beside):
        cell = book.active.cell(row + 1, column + 1, text)
        if text in HEADINGS or len(text) == 1:  # the grid's own marks do not make the headings' common
            setattr(cell, *mark)
        elif text in ("Yak", "Emu"):
            cell.fill = PatternFill("solid", "FFFFFF")
    assert words(saved(book)) == WORDS


@pytest.mark.parametrize(("area", "is_beside"), [("A9:B13", False), ("I1:J5", True)])
@pytest.mark.parametrize("header_rows", [0, 1])
def test_format_as_table(area, is_beside, header_rows):
    book = openpyxl.Workbook()
    for row, column, text in places(HEADED, is_beside):
        book.active.cell(row + 1, column + 1, text)
    book.active.add_table(Table(displayName="Table1", ref=area, headerRowCount=header_rows))
    assert words(saved(book)) == (WORDS if header_rows else WORDS | HEADINGS)


@pytest.mark.parametrize("mark", ["font: underline single", "pattern: pattern solid, fore_colour yellow"])
def test_marked_cells_in_old_excel(mark):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for row, column, text in places(COLUMN, is_beside=False):
        sheet.write(row, column, text, xlwt.easyxf(mark if text in HEADINGS else ""))
    assert words(saved(book)) == WORDS


@pytest.mark.parametrize(
    "mark",
    [{"style:text-underline-style": "solid"}, {"fo:text-transform": "uppercase"}, {"fo:background-color": "#ffff00"}],
)
def test_marked_paragraphs_in_opendocument(mark):
    document, style = odfdo.Document("text"), odfdo.Style("paragraph", name="P1")
    style.set_properties(mark, area="text")
    document.insert_style(style, automatic=True)
    document.body.clear()
    for text in [*map(" ".join, GRID), "", *(text for (text,) in COLUMN)]:
        document.body.append(odfdo.Paragraph(text, style="P1" if text in HEADINGS else None))
    assert words(saved(document)) == WORDS


def odf_row(texts, style=""):
    cells = "".join(f'<table-cell {style}><p style-name="P1">{text}</p></table-cell>' for text in texts)
    return f"<table-row>{cells}</table-row>"


@pytest.mark.parametrize(
    ("top", "others"),
    [
        (f"<table-header-rows>{odf_row(HEADED[0])}</table-header-rows>", ""),
        (odf_row(HEADED[0], 'style-name="ce1"'), ""),
        (
            f'<table-column number-columns-repeated="2" default-cell-style-name="ce1"/>{odf_row(HEADED[0])}',
            'style-name="Default"',
        ),
    ],
)
@pytest.mark.parametrize("kind", ["text", "spreadsheet"])
def test_an_opendocument_table_s_header(kind, top, others):
    styles = (
        '<style name="ce1"><table-cell-properties background-color="#ffff00"/></style>'
        '<style name="P1"><paragraph-properties background-color="transparent"/></style>'
    )
    listed = top + "".join(odf_row(row, others) for row in HEADED[1:])
    body = f"<table>{''.join(map(odf_row, GRID))}</table><table>{listed}</table>"
    assert words(opendocument(kind, body, styles)) == WORDS
