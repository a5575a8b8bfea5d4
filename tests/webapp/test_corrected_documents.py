"""A document that is refused for a damaged row is corrected in the box, and then reads as if it had been sound."""

from io import BytesIO

import openpyxl
import pytest
from docx import Document
from openpyxl.styles import Font, PatternFill

from tests import documents
from tests.webapp.visitor import Visitor

ROWS = ["LIONQXZ", "ZEBRAQX", "OTTERZQ", "EAGLEXZ", "ROBINQX", "HERONZQ", "QXZQXZJ"]
SHORT = [*ROWS[:3], ROWS[3][:-1], *ROWS[4:]]
GROUPS = {"Mammals": ["Lion", "Zebra", "Yak", "Otter"], "Birds": ["Eagle", "Robin", "Heron", "Emu"]}
WORDS = sorted(word for words in GROUPS.values() for word in words)
BOX = "//textarea[@id='puzzle_text']"


def word_file(rows):
    document = Document()
    document.add_paragraph("Hill School")
    document.add_heading("Wild Life")
    for row in rows:
        document.add_paragraph().add_run(" ".join(row)).bold = True
    document.add_paragraph()
    return document


def word_paragraphs(rows):
    document = word_file(rows)
    for (heading, words), mark in zip(GROUPS.items(), ["bold", "underline"], strict=True):
        setattr(document.add_paragraph().add_run(heading), mark, True)
        for word in words:
            document.add_paragraph(word)
    return documents.saved(document)


def word_bullets(rows):
    document = word_file(rows)
    for heading, words in GROUPS.items():
        document.add_heading(heading, 2)
        for word in words:
            document.add_paragraph(word, "List Bullet")
    return documents.saved(document)


def word_table(rows):
    document = word_file(rows)
    for column, (heading, words) in zip(document.add_table(5, 2, "Light List").columns, GROUPS.items(), strict=True):
        for cell, text in zip(column.cells, [heading, *words], strict=True):
            cell.text = text
    return documents.saved(document)


def sheet(rows):
    book = openpyxl.Workbook()
    for row in ["Wild Life", "", *map(" ".join, rows), ""]:
        book.active.append([row])
    for heading, words in GROUPS.items():
        for text in [heading, *words]:
            book.active.append([text])
        cell = book.active.cell(book.active.max_row - len(words), 1)
        cell.font, cell.fill = Font(bold=heading == "Birds"), PatternFill("solid", "FFFF00")
    return documents.saved(book)


def web_page(rows):
    lists = "".join(f"<p><b>{heading}</b><br>{'<br>'.join(words)}" for heading, words in GROUPS.items())
    grid = "\n".join(map(" ".join, rows))
    return f"<html><p>Hill School<h1>Wild Life</h1><pre>{grid}</pre>{lists}".encode()


def corrected(client, data):
    """Return a visitor who has sent the document, and has completed its short row in the box."""
    visitor = Visitor(client)
    visitor.solve(data)
    box = visitor.find(BOX)
    lines, index = box.value.split("\n"), int(box.get("data-line")) - 1
    assert lines[index].startswith("E A G L E X")
    lines[index] += " Z"
    box.value = "\n".join(lines)
    return visitor


def solved(client, **fields):
    return client.post("/api/solve", data=fields).json


@pytest.mark.parametrize("build", [word_paragraphs, word_bullets, word_table, sheet, web_page])
def test_the_corrected_text_reads_as_the_sound_document(client, build):
    visitor, sound = corrected(client, build(SHORT)), Visitor(client)
    assert solved(client, puzzle_text=visitor.find(BOX).value) == solved(client, puzzle=(BytesIO(build(ROWS)), "a"))
    visitor.press("Solve")
    sound.solve(build(ROWS))
    assert visitor.text("//h1") == sound.text("//h1") == "Wild Life"
    assert visitor.column(1) == sound.column(1) == [word for word in WORDS if word not in ("Yak", "Emu")]


def test_styles_outlast_other_edits(client):
    text = corrected(client, word_paragraphs(SHORT)).find(BOX).value
    edited = "Class 3\n" + text.replace("Wild Life", "Zoo").replace("Yak\n", "")
    result = solved(client, puzzle_text=edited)
    assert (result["title"], sorted(result["words"])) == ("Zoo", [word for word in WORDS if word != "Yak"])


def test_a_size_line_does_not_make_a_document_s_text_strict(client):
    def build(rows):
        return documents.docx(["7 7", *rows, "", *WORDS, "", "Made at Hill School, page 1"])

    refusal = Visitor(client)
    refusal.solve(build(SHORT))
    assert sorted(solved(client, puzzle_text=refusal.find(BOX).value.replace("EAGLEX", "EAGLEXZ"))["words"]) == WORDS


def test_braces_in_any_other_text_stay_text(client):
    result = solved(client, puzzle_text="# Tags like {bold}\n2 4\nITEM\nBOLD\n{item}\nGood Luck\n")
    assert (result["title"], result["words"]) == ("Tags like {bold}", ["{item}", "Good Luck"])
