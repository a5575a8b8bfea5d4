"""Word, spreadsheet and web files, as far as Lines."""

import random

import openpyxl
import pytest

from solver import limits, read_puzzle
from solver.errors import PuzzleError
from solver.reading.documents.web.html import read_html
from tests.documents import docx, html, ods, odt, office_lines, opendocument, p, saved, texts, word, xls, xlsx, zipped


def ole(stream):
    """Return an OLE file whose one stream has this name."""
    data = bytearray(xls([[["A"]]]))
    start, name = data.index("Workbook".encode("utf-16-le")), f"{stream}\0".encode("utf-16-le")
    data[start : start + 66] = name.ljust(64, b"\0") + len(name).to_bytes(2, "little")
    return bytes(data)


@pytest.mark.parametrize("build", [docx, odt, html])
def test_paragraphs_and_tables(build):
    data = build(["Pets", [["A", "", "É"], ["D", "E", "guinea  pig\nrat"]], "cat\xa0flap", "", "dog\nhen"])
    assert [line[:3] for line in (read_html(data.decode()) if build is html else office_lines(data))] == [
        (1, "Pets", 0),
        (3, "A\t\tÉ", 1),
        (4, "D\tE\tguinea pig", 0),
        (5, "\t\trat", 0),
        (7, "cat flap", 1),
        (9, "dog", 1),
        (10, "hen", 0),
    ]


@pytest.mark.parametrize("build", [docx, odt])
def test_paragraphs_keep_spaces_and_tabs(build):
    assert texts(office_lines(build(["  A   B\tcat"]))) == ["  A   B\tcat"]


@pytest.mark.parametrize("build", [xlsx, xls, ods])
def test_sheets(build):
    data = build([[[], ["", "A", 7], [], ["", "B"]], [], [["cat"]]])
    assert [line[:3] for line in office_lines(data)] == [(2, "\tA\t7", 1), (4, "\tB\t", 1), (8, "cat", 3)]


def test_a_far_cell_is_read_and_a_hidden_sheet_is_not():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "A", "Z"
    answers = book.create_sheet()
    answers["A1"], answers.sheet_state = "secret", "hidden"
    assert [(line.number, line.text.strip()) for line in office_lines(saved(book))] == [(1, "A"), (1_048_576, "Z")]


BOX = f"<txbxContent>{p('cat')}</txbxContent>"
ROW = f"<tr><tc>{p('A')}</tc><tc>{p('B')}</tc></tr>"
CELL = '<table-cell number-columns-repeated="{}"><p>{}</p></table-cell>'
REPEATED = '<table-row number-rows-repeated="{}">{}</table-row>'
OFFICE = {
    "text box": (word(f"<p><r><Choice>{BOX}</Choice><Fallback>{BOX}</Fallback></r></p>"), ["cat"]),
    "content control": (word(f"<sdt><sdtContent>{p('cat')}</sdtContent></sdt>"), ["cat"]),
    "changes": (word("<p><del><r><t>dog</t></r></del><ins><r><t>cat</t></r></ins></p>"), ["cat"]),
    "hidden": (word("<p><r><rPr><vanish/></rPr><t>dog</t></r><r><t>cat</t></r></p>"), ["cat"]),
    "layout": (word(f"<tbl><tr><tc><tbl>{ROW * 2}</tbl></tc><tc>{p('cat')}</tc></tr></tbl>"), ["A\tB", "A\tB", "cat"]),
    "merged": (
        word(f'<tbl><tr><tc><tcPr><gridSpan val="2"/></tcPr>{p("Pets")}</tc><tc>{p("cat")}</tc></tr>{ROW}</tbl>'),
        ["Pets\t\tcat", "A\tB\t"],
    ),
    "frame": (
        opendocument("text", "<p>cat<annotation><p>no</p></annotation><d:frame><p>dog</p></d:frame></p>"),
        ["cat", "dog"],
    ),
    "repeats": (
        opendocument(
            "spreadsheet",
            f"<table>{REPEATED.format(2, CELL.format(2, 'A'))}{REPEATED.format(10**9, CELL.format(10**9, ''))}</table>",
        ),
        ["A\tA", "A\tA"],
    ),
}


@pytest.mark.parametrize(("data", "expected"), OFFICE.values(), ids=OFFICE)
def test_office_features(data, expected):
    assert texts(office_lines(data)) == expected


def test_a_page_break_is_a_wide_gap():
    assert office_lines(word(p("A") + '<p><r><br type="page"/><t>B</t></r></p>'))[1].gap == 3


REFUSALS = [
    (b"PK\x03\x04", "damaged"),
    (xls([[["A"]]])[:600], "damaged"),
    (word("<p>"), "damaged"),
    (word("<p><r><drawing/></r></p>"), "drawing"),
    (ole("WordDocument"), r"\.doc\)"),
    (ole("EncryptedPackage"), "password"),
    (ole("PowerPoint Document"), "PowerPoint"),
    (zipped({"META-INF/manifest.xml": "<encryption-data/>", "content.xml": "?"}), "password"),
    (zipped({"Index/Document.iwa": ""}), "Pages"),
    (zipped({"puzzle.txt": "AB"}), "zip archive"),
    (opendocument("presentation", ""), "presentation"),
    (opendocument("text", '<p><s c="9999999999"/></p>'), "the limit is"),
    (opendocument("spreadsheet", f"<table>{REPEATED.format(10**9, CELL.format(1, 'A'))}</table>"), "the limit is"),
    (opendocument("spreadsheet", f"<table>{REPEATED.format(1, CELL.format(10**9, 'A'))}</table>"), "the limit is"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(PuzzleError, match=cause):
        read_puzzle(data)


def test_a_zip_may_not_unpack_past_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.Limit(1_000, "bytes"))
    with pytest.raises(PuzzleError, match=r"unpacks to .* the limit is 1,000"):
        office_lines(word(p("A" * 1_000)))


@pytest.mark.parametrize("build", [xlsx, xls, ods])
def test_damage_gives_lines_or_a_refusal(build):
    whole, rng = build([[["A", "B"]]]), random.Random(1)
    for _ in range(50):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            office_lines(bytes(data))
        except PuzzleError as error:
            assert error.cause


def grid(cell):
    return "".join(f"<div>{''.join(map(cell.format, row))}</div>" for row in ("AB", "CD"))


ROWS = ["A\tB", "C\tD"]
PAGES = {
    "divs": (grid("<div><span>{}</span></div>"), ROWS),
    "inputs": (grid('<input value="{}">'), ROWS),
    "buttons": (grid("<button>{}</button>") + "<button>New game</button>", ROWS),
    "links": (grid('<a href="#">{}</a>'), ROWS),
    "breaks": ("<div><span>A</span><span>B</span><br><span>C</span><span>D</span></div>", ROWS),
    "flat": (f"<ul>{'<li>A<li>B' * 8}</ul>", ["A", "B"] * 8),
    "wide rows": (f"<div>{'<span>A</span>' * 16}</div><br>" * 3, ["\t".join("A" * 16)] * 3),
    "answer cells": (grid('<span class="hidden">{}</span>') + '<p class="hidden">You won</p>', ROWS),
    "svg": ("<svg><g><rect/><text>A</text><rect/><text>B</text></g><g><text>C</text><text>D</text></g></svg>", ROWS),
    "pre": ("<pre>  A <b>B</b>\r\nC\tD</pre>", ["  A B", "C\tD"]),
    "sloppy": ("<TABLE><td><font>A<td><div>B<tr><td>C<td>D</table></body></html>cat", [*ROWS, "cat"]),
    "unclosed": ("<font>A<br>" * 400, ["A"] * 400),
    "layout": ("<table><tr><td><table><tr><td>A<td>B<tr><td>C<td>D</table><td>cat<br>dog", [*ROWS, "cat", "dog"]),
    "merged": ("<table><tr><td rowspan=2>A<td colspan=2>B<tr><td>C<td>D</table>", ["A\tB\t", "\tC\tD"]),
    "word spans": ("<div><span>cat</span><span>sea lion</span></div>", ["cat", "sea lion"]),
    "styled word": ("<p><span>ca</span><span>ts</span></p>", ["cats"]),
    "linked words": ('<ul id="words"><li><a href="/cat">cat</a></ul>', ["cat"]),
    "word's bullets": (
        "<p><![if !supportLists]><span style='mso-list:Ignore'>·</span><![endif]>cat<o:p></o:p>",
        ["cat"],
    ),
    "clutter": (
        "<title>Site</title><script>x</script><nav>Go</nav><h1><a href=/>Pets</a></h1><p hidden>no</p>"
        "<p><a href=/>Home</a> | <a href=/a>About</a><p>cat<select><option>Easy</select><footer>Bye</footer>",
        ["Pets", "cat"],
    ),
    "controls": ("<?xml version='1.0' encoding='latin-1'?><p>é\x01a<script>x</script>u\x02", ["éau"]),
    "empty": ("", []),
}


@pytest.mark.parametrize(("page", "expected"), PAGES.values(), ids=PAGES)
def test_web_pages(page, expected):
    assert texts(read_html(page)) == expected


@pytest.mark.parametrize(
    ("page", "cause"),
    [("<div>ab" * 1_000, "deeply"), ("<div>ab" * 3_000, "deeply"), ("<table><td colspan=999999999>A", "the limit is")],
    ids=["deep", "deeper", "wide"],
)
def test_web_page_refusals(page, cause):
    with pytest.raises(PuzzleError, match=cause):
        read_html(page)


def test_a_list_in_one_cell_beside_the_first_row_does_not_part_the_grid():
    puzzle = read_puzzle(html([[[*"CATS", "CAT\nCOW"], [*"OXEN"], [*"WHEN"]]]))
    assert (list(puzzle.grid.lines()), puzzle.words) == (["CATS", "OXEN", "WHEN"], ("CAT", "COW"))
