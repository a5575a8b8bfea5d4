"""Builds documents. A block is a string (a paragraph), bytes (a picture) or a list of rows (a table).

A sheet is a list of rows.
"""

from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import odfdo
import openpyxl
import xlwt
from docx import Document

from solver.reading.documents.office.kinds import read_office


def saved(document):
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def docx(blocks):
    document = Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        if isinstance(block, bytes):
            document.add_picture(BytesIO(block))
            continue
        table = document.add_table(len(block), max(map(len, block)))
        for row, values in zip(table.rows, block, strict=True):
            for cell, value in zip(row.cells, values, strict=False):
                cell.text = value
    return saved(document)


def _odf_table(name, rows):
    table = odfdo.Table(name)
    for values in rows:
        row = odfdo.Row()
        for value in values:
            cell = odfdo.Cell()
            cell.append(odfdo.Paragraph("" if value is None else str(value)))
            row.append_cell(cell)
        table.append_row(row)
    return table


def _odf(kind, blocks):
    document = odfdo.Document(kind)
    document.body.clear()
    for index, block in enumerate(blocks):
        if isinstance(block, bytes):
            paragraph = odfdo.Paragraph("")
            paragraph.append(odfdo.Frame.image_frame(document.add_file(BytesIO(block)), anchor_type="as-char"))
            document.body.append(paragraph)
        else:
            document.body.append(odfdo.Paragraph(block) if isinstance(block, str) else _odf_table(f"T{index}", block))
    return saved(document)


def odt(blocks):
    return _odf("text", blocks)


def ods(sheets):
    return _odf("spreadsheet", sheets)


def xlsx(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(list(row))
    return saved(book)


def xls(sheets):
    book = xlwt.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.add_sheet(f"Sheet{index}")
        for r, row in enumerate(rows):
            for c, value in enumerate(row):
                sheet.write(r, c, value)
    return saved(book)


def html(blocks):
    def text(value):
        return escape(value).replace("\n", "<br>")

    def markup(block):
        if isinstance(block, str):
            return f"<p>{text(block) or '&nbsp;'}</p>"
        rows = ("".join(f"<td>{text(value)}</td>" for value in row) for row in block)
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"

    return f'<!DOCTYPE html><html><meta charset="utf-8"><body>{"".join(map(markup, blocks))}</body></html>'.encode()


# Files written by hand, for what those libraries cannot write.


def office_lines(data):
    return read_office(data).lines


def texts(lines):
    return [line.text for line in lines]


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def word(body):
    return zipped({"word/document.xml": f'<document xmlns="urn:w"><body>{body}</body></document>'})


def opendocument(kind, body, styles=""):
    content = f"<automatic-styles>{styles}</automatic-styles><body><{kind}>{body}</{kind}></body>"
    return zipped({"content.xml": f'<c xmlns="urn:o" xmlns:d="urn:drawing:1">{content}</c>'})


def p(text):
    return f"<p><r><t>{text}</t></r></p>"
