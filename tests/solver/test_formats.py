import csv
import io
import json
from xml.etree import ElementTree

import pytest

from solver import PuzzleError, edit, export, read_puzzle, solve
from solver.doubts import Doubts
from solver.formats.drawing import Drawing, Highlight
from tests.helpers import COMEDY, COMEDY_REPORT, sized, solved, text_of


def test_the_reference_report():
    solution = solved(COMEDY)
    assert b"".join(export(solution)) == COMEDY_REPORT
    assert solution.notes == ()


@pytest.mark.parametrize(
    ("rows", "words", "listing"),
    [
        (["catalog"], "log\ncat\nat\ndog", "at 0 1 E\nat 0 3 W\ncat 0 0 E\nlog 0 4 E\n"),
        (["xxhixxxxxxhi"], "hi", "hi 0 2 E\nhi 0 10 E\n"),
        (["CAT", "zoo"], "cat\nZOO\nCat\ncat", "Cat 0 0 E\nZOO 1 0 E\ncat 0 0 E\n"),
        (["xa"], "a", "".join(f"a 0 1 {way}\n" for way in ["N", "NE", "E", "SE", "S", "SW", "W", "NW"])),
        (["ａｂ𐐀𐐁"], "ａｂ\n𐐀𐐁", "𐐀𐐁 0 2 E\nａｂ 0 0 E\n"),
        (["x" * 70_000 + "hi"], "hi", "hi 0 70000 E\n"),
        (["XCA", "TXX"], "CAT", ""),
    ],
    ids=["inside", "numbers", "capitals", "compass", "UTF-16 order", "wide", "no wrap"],
)
def test_listing(rows, words, listing):
    assert text_of(solved(sized(rows), words)) == listing


def test_the_report_has_no_last_heading_when_all_are_found():
    assert text_of(solved("1 3\nCAT\ncat")) == "Nbr Rows: 1; Nbr Cols: 3\nCAT\ncat found at 1, 1: (direction = E)\n"


def test_json():
    assert json.loads(text_of(solved("1 7\nCATIGOR\ncat\ntiger"), "json")) == {
        "title": "",
        "rows": 1,
        "cols": 7,
        "grid": [list("CATIGOR")],
        "words": ["cat", "tiger"],
        "hits": [{"word": "cat", "row": 0, "col": 0, "direction": "E", "length": 3}],
        "not_found": ["tiger"],
        "notes": [],
        "doubts": {"cells": [], "words": [], "list": False, "grid": False},
        "left_out": [],
        "leftover": "IGOR",
        "near_misses": [{"word": "tiger", "row": 0, "col": 2, "direction": "E", "reads": "TIGOR"}],
    }


def test_json_reads_back_in():
    solution = solved('# Pets\n2 4\nC"A \nE\u0301MU.\n"é\\mu"\nI, ROBOT')
    again = read_puzzle(text_of(solution, "json"))
    assert (again.grid, again.words, again.title) == (solution.puzzle.grid, solution.words, "Pets")


def test_csv_keeps_words_as_text():
    solution = solved('1 6\nCAT007\n=CAT()\n007\nTRUE\nI, "ROBOT"\n@x')
    assert list(csv.reader(io.StringIO(text_of(solution, "csv")))) == [
        ["Word", "Row", "Column", "Direction", "Length"],
        ["'007", "1", "4", "E", "3"],
        ["'=CAT()", "1", "1", "E", "3"],
        ["'TRUE", "", "", "not found", ""],
        ['I, "ROBOT"', "", "", "not found", ""],
        ["'@x", "", "", "not found", ""],
    ]


def test_svg_keeps_words_as_text():
    svg = ElementTree.fromstring(text_of(solved('# <b>&\n1 4\nCAT<\n"><CAT/>'), "svg"))
    assert [g.get("data-word") for g in svg.iterfind(".//*[@data-hit]")] == ['"><CAT/>']
    assert "".join(svg.find(".//*[@class='letters']").itertext()).strip() == "CAT<"


def test_a_drawing_marks_a_window_and_keeps_links_as_text():
    solution = solved(sized(["XXXX", "XXXT", "XXAX", "XCXX"]), 'c"a<t')
    highlight = Highlight(solution.hits[0], 0, link='?a="&b=<', selected=True, odd=1)
    drawing = Drawing(solution.puzzle.grid, range(1, 4), range(1, 4), [highlight], lit=~solution.unused)
    svg = ElementTree.fromstring("".join(drawing.svg()))
    link = svg.find(".//{*}a")
    assert (link.get("href"), link.get("aria-label")) == ('?a="&b=<', 'c"a<t, row 4, column 2, NE')
    line, turned, ring = link.find("*[@data-near-miss='3,1,NE'][@data-selected]")
    assert [line.get(end) for end in ("x1", "y1", "x2", "y2")] == ["20", "100", "100", "20"]
    assert (turned.get("transform"), turned[0].get("width")) == ("translate(20 100) rotate(-45)", "142.1")
    assert (ring.get("cx"), ring.get("cy")) == ("60", "60")
    lit = [(text.text, text.get("x")) for text in svg.iterfind(".//*[@class='lit']")]
    assert lit == [("T", "100"), ("A", "60"), ("C", "20")]


def test_an_unknown_format():
    with pytest.raises(PuzzleError, match="not a format"):
        export(solved(COMEDY), "docx")


def test_json_has_the_doubts_and_corrections_settle_them():
    puzzle = read_puzzle("1 3\nCAT\ncot\nat").read_with(doubts=Doubts(((0, 1),), ("cot",), list=True))
    assert json.loads(text_of(solve(puzzle), "json"))["doubts"] == {
        "cells": [[0, 1]],
        "words": ["cot"],
        "list": True,
        "grid": False,
    }
    settled = edit.with_cell(edit.with_spelling(puzzle, "cot", "cat"), 0, 1, "a")
    assert json.loads(text_of(solve(settled), "json"))["doubts"] == {
        "cells": [],
        "words": [],
        "list": True,
        "grid": False,
    }
