"""What a document says of its lines: headings, list items, bold type, and the direction of a table."""

import openpyxl
import pytest
import xlwt
from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_DIRECTION
from openpyxl.styles import Font

from solver.reading.documents.web.html import read_html
from tests.documents import office_lines, opendocument, saved, word, xlsx


def styles(lines):
    return {line.text: " ".join(line.styles) for line in lines}


def directions(lines):
    return [line.right_to_left for line in lines]


def test_word_styles_are_known_by_name_in_any_language():
    document = Document()
    document.styles["Heading 1"].style_id = "berschrift1"
    document.styles.add_style("Mine", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Heading 1"]
    for text, style in [("Zoo", "Title"), ("Wörter", "Heading 1"), ("Leicht", "Mine"), ("cat", "List Bullet")]:
        document.add_paragraph(text, style)
    mixed = document.add_paragraph()
    mixed.add_run("Hard\nd").bold = True
    mixed.add_run("og")
    document.add_paragraph().add_run("Hints", "Strong")
    cells = document.add_table(1, 3).rows[0].cells
    cells[0].text = "A"
    cells[2].paragraphs[0].add_run("Words").bold = True
    assert styles(office_lines(saved(document))) == {
        "Zoo": "heading",
        "Wörter": "heading",
        "Leicht": "heading",
        "cat": "item",
        "Hard": "bold",
        "dog": "plain",
        "Hints": "bold",
        "A\t\tWords": "plain plain bold",
    }


@pytest.mark.parametrize(
    ("settings", "style"),
    [
        ('<outlineLvl val="1"/>', "heading"),
        ('<outlineLvl val="9"/>', "plain"),
        ('<numPr><numId val="3"/></numPr>', "item"),
        ('<numPr><numId val="0"/></numPr>', "plain"),
        ("<rPr><b/></rPr>", "plain"),
    ],
)
def test_a_word_paragraph_s_own_settings(settings, style):
    assert styles(office_lines(word(f"<p><pPr>{settings}</pPr><r><t>cat</t></r></p>"))) == {"cat": style}


def test_opendocument_styles():
    named = '<style name="P1" parent-style-name="Title"/><style name="T1"><text font-weight="bold"/></style>'
    body = (
        '<p style-name="P1">Zoo</p><h>Words</h><list><list-item><p>cat</p></list-item></list>'
        '<p><span style-name="T1">Hard</span></p><p><span style-name="T1">d</span>og</p>'
    )
    expected = {"Zoo": "heading", "Words": "heading", "cat": "item", "Hard": "bold", "dog": "plain"}
    assert styles(office_lines(opendocument("text", body, named))) == expected


def test_web_page_styles():
    page = (
        "<style>.label{font-weight:700}</style><h2>Zoo</h2><ul><li>cat</ul><p><b>Hard</b><br><b>d</b>og"
        "<p class=label>Hints<table><caption>Grid</caption><tr><th>1<td><strong>A</strong><td>B<td><b>Words</b></table>"
    )
    assert styles(read_html(page)) == {
        "Zoo": "heading",
        "cat": "item",
        "Hard": "bold",
        "dog": "plain",
        "Hints": "bold",
        "Grid": "heading",
        "1\tA\tB\tWords": "heading bold plain bold",
    }


def test_a_sheet_s_bold_cells_and_direction():
    new, old = openpyxl.Workbook(), xlwt.Workbook()
    new.active.append(["א", "ב", "Words"])
    new.active["C1"].font, new.active.sheet_view.rightToLeft = Font(bold=True), True
    sheet = old.add_sheet("Sheet")
    sheet.cols_right_to_left = True
    for column, text in enumerate(["א", "ב", "Words"]):
        sheet.write(0, column, text, xlwt.easyxf("font: bold on" if column == 2 else ""))
    for book in (new, old):
        [line] = office_lines(saved(book))
        assert (line.fields, line.styles, line.right_to_left) == (("א", "ב", "Words"), ("plain", "plain", "bold"), True)


def test_a_sheet_s_direction_says_nothing_of_letters_that_share_a_cell():
    assert directions(office_lines(xlsx([[["א", "ב"]], [["אב"], ["גד"]]]))) == [False, None, None]


def test_a_word_table_s_direction():
    document = Document()
    for direction in (WD_TABLE_DIRECTION.RTL, None):
        table = document.add_table(1, 2)
        table.cell(0, 0).text, table.cell(0, 1).text, table.table_direction = "א", "ב", direction
    document.add_paragraph("אב")
    assert directions(office_lines(saved(document))) == [True, False, None]


@pytest.mark.parametrize(("mode", "expected"), [("rl-tb", True), ("lr-tb", False), ("page", False)])
def test_an_opendocument_table_s_direction(mode, expected):
    row = "<table-row><table-cell><p>א</p></table-cell><table-cell><p>ב</p></table-cell></table-row>"
    style = f'<style name="T"><table-properties writing-mode="{mode}"/></style>'
    assert directions(office_lines(opendocument("text", f'<table style-name="T">{row}</table>', style))) == [expected]


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("", False),
        ("<html dir=RTL>", True),
        ("<div style='direction: rtl'>", True),
        ("<body dir=rtl><div dir=ltr>", False),
        ("<style>body { direction: rtl }</style>", True),
        ("<style>#game .grid{direction:ltr} table{direction:rtl}</style><div id=game>", False),
        ("<style>#other .grid{direction:ltr} table{direction:rtl}</style><div id=game>", True),
        ("<style>@media print{table{direction:rtl}} /* table{direction:rtl} */</style>", False),
        ("<link rel=stylesheet href=site.css>", None),
    ],
)
def test_a_web_table_s_direction(opening, expected):
    assert directions(read_html(f"{opening}<table class=grid><tr><td>א<td>ב</table>")) == [expected]
