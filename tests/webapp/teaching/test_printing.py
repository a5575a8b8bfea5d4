"""Print or save, and the downloads that a worker writes whole."""

from codecs import BOM_UTF8
from urllib.parse import urlencode

import numpy as np
import pypdfium2
import pytest

from solver import cli, edit
from tests.helpers import book_text, random_rows, sized
from tests.photos import pictured, stored
from tests.webapp.visitor import Visitor

PETS = "2 3\nCAT\nDOG\ncat\nemu"
DAMAGED_BOOK = "2 4\nOWLS\nQQQQ\nowls\n5 5\nGOATS\nQQQQ\nQQQQQ\nQWERT\nASDFG\ngoat\n2 4\nQQQQ\nGOAT\ngoat\nyak\n"

USUAL_SHEET = {"instruction": "", "language": "en", "list": "words"}


@pytest.fixture
def visit(client):
    def open_form(address):
        visitor = Visitor(client)
        visitor.go(address)
        visitor.follow("Print or save")
        return visitor

    return open_form


def choices(visitor):
    values = visitor.find("//form[@id='printing']").form_values()
    return {name: value for name, value in values if (name, value) not in USUAL_SHEET.items()}


def address_for(visitor, **changes):
    return f"{visitor.find('//form').action}?{urlencode(choices(visitor) | changes)}"


def pages(visitor, **changes):
    return list(pypdfium2.PdfDocument(visitor.client.get(address_for(visitor, **changes)).data))


def test_one_puzzle_has_no_choices_of_a_book_and_has_a_warning(upload, visit):
    visitor = visit(upload(PETS))
    assert choices(visitor) == {"pages": "both", "paper": "a4"}
    assert '"emu"' in visitor.text("//*[@id='sheet-warning']")
    assert (len(pages(visitor)), len(pages(visitor, pages="keys"))) == (2, 1)


def test_hidden_answers_stay_hidden_unless_asked_for(upload, visit):
    assert choices(visit(upload(PETS, hints="on")))["pages"] == "puzzles"


@pytest.mark.parametrize(("language", "paper"), [("en-US,en;q=0.9", "letter"), ("fr-CA", "letter"), ("en-GB", "a4")])
def test_the_paper_follows_the_browsers_language(client, upload, language, paper):
    page = client.get(upload(PETS) + "/print", headers={"Accept-Language": language})
    assert f'value="{paper}" checked' in page.text


def test_a_refusal_is_shown_with_the_choices_kept(upload, visit):
    visitor = visit(upload(sized(random_rows(70, 70)) + "cat"))
    visitor.go(address_for(visitor, paper="letter", pages="keys"))
    assert "too large for one page" in visitor.text("//*[@role='alert']")
    assert choices(visitor) == {"pages": "keys", "paper": "letter"}


def test_a_book_is_printed_whole_or_a_puzzle_at_a_time(upload, visit):
    address = upload(book_text())
    visitor = visit(f"{address}~2")
    assert ["Farm" in page.get_textpage().get_text_range() for page in pages(visitor)] == [True, True]
    visitor.go(f"{address}/print?all=1")
    assert len(pages(visitor, per_page="4")) == 3 + 1


def test_a_book_says_what_is_left_out_and_keeps_its_numbers(client, upload):
    address, visitor = upload(DAMAGED_BOOK), Visitor(client)
    visitor.go(f"{address}~2/print")
    warning = visitor.text("//*[@id='book-warning']")
    assert choices(visitor)["all"] == "1" and "1 puzzle could not be read" in warning and "Puzzle 3" in warning
    table = client.get(f"{address}/book/faults?bom=1").data
    assert table.startswith(BOM_UTF8) and table.endswith(b"\n3,1,,missing,yak,,,\n")
    header, unread, missing = table.removeprefix(BOM_UTF8).splitlines(keepends=True)
    assert unread.startswith(b"2,,,unread,") and b"line 7" in unread
    assert client.get(f"{address}~3/export/faults").data == header + missing
    answer = client.post("/api/solve?format=faults&puzzle=all", data={"puzzle_text": DAMAGED_BOOK})
    assert answer.data == header + unread + missing
    assert client.get(f"{address}/book/svg").status_code == 404


def test_the_key_is_on_the_photo_with_its_corrections_or_on_clean_letters(tmp_path, visit):
    def key(puzzle, photo):
        (page,) = pages(visit(stored(tmp_path, puzzle)), pages="keys", photo=photo)
        return [part.get_bitmap().to_numpy().copy() for part in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]

    puzzle = pictured("3 5\nTIGER\nHERON\nQQQQQ\ntiger")
    (plain,), (corrected,) = key(puzzle, "1"), key(edit.with_cell(puzzle, 2, 2, "x"), "1")
    assert (plain[..., :3].max(axis=2) < 40).any()  # a black outline on the grey picture
    assert not np.array_equal(plain, corrected) and key(puzzle, "0") == []


@pytest.mark.parametrize(("puzzle", "path"), [("2", "~2/export/pdf"), ("all", "/book/pdf")])
def test_the_options_give_the_commands_bytes(client, upload, tmp_path, capsysbinary, puzzle, path):
    (file := tmp_path / "book.txt").write_text(book_text())
    cli.main([str(file), "--format", "pdf", "--puzzle", puzzle, "--per-page", "4", "--paper", "letter"])
    fields = {"per_page": "4", "paper": "letter"}
    download = client.get(upload(book_text()) + path, query_string=fields)
    answer = client.post("/api/solve?format=pdf", data={"puzzle_text": book_text(), "puzzle": puzzle, **fields})
    assert download.data == answer.data == capsysbinary.readouterr().out
    assert download.mimetype == answer.mimetype == "application/pdf"


@pytest.mark.parametrize("route", ["/puzzles", "/api/solve"])
def test_a_bad_choice_is_refused(client, route):
    response = client.post(route, data={"puzzle_text": PETS, "per_page": "3"})
    assert response.status_code == 400 and "Choose from 1, 2, 4, 6." in response.text
