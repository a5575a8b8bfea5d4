"""What a file is taken for, and what no kind of file may bring in."""

import io
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from reportlab.pdfgen.canvas import Canvas

from solver import PuzzleError, Source, limits, read_puzzle
from solver.reading.request import Request
from tests.helpers import solved, text_of

PAGE = "<table><tr><td>C<td>A<td>T<tr><td>D<td>O<td>G</table><p>cat<p>dog"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("blanks", [0, 200, 9_000])
def test_a_web_page_below_blank_lines_is_read_as_one_and_under_the_caps(blanks, encoding):
    source = Source("", ("\n" * blanks + PAGE).encode(encoding))
    assert (Request(source).caps, read_puzzle(source).words) == (limits.READING, ("cat", "dog"))


def test_text_with_an_angle_bracket_needs_no_worker():
    assert Request(Source("", b"1 3\nCAT\n<cat>")).caps is None


@pytest.mark.parametrize("code", ["FFFF", "FFFE", "1", "D800"])
def test_a_web_page_cannot_spoil_the_svg(code):
    solution = solved(f"<h1>Pe&#x{code};ts</h1>" + PAGE.replace("cat", f"c&#x{code};at"))
    assert len(ElementTree.fromstring(text_of(solution, "svg")).findall(".//*[@data-hit]")) == 2


def test_the_order_of_notes_is_the_same_in_every_process():
    text = "Pets\nby Kim\n\nC A T S    DOG\nD O G S\nQ Z X J\n\nThe end"
    script = "import sys, solver; print(*solver.read_puzzle(sys.argv[1]).notes)"
    said = {
        subprocess.check_output(
            [sys.executable, "-c", script, text], env=os.environ | {"PYTHONHASHSEED": seed}, text=True
        )
        for seed in "1234"
    }
    (notes,) = said
    assert notes.index("the title") < notes.index("no part of the list")


def test_a_locked_pdf_is_told_from_a_damaged_one():
    file = io.BytesIO()
    canvas = Canvas(file, encrypt="secret")
    canvas.drawString(72, 720, "CAT")
    canvas.save()
    with pytest.raises(PuzzleError, match="locked with a password"):
        read_puzzle(file.getvalue())
    with pytest.raises(PuzzleError, match="the PDF is damaged"):
        read_puzzle(file.getvalue()[:200])
