import io
import subprocess
import sys

import pytest

from solver import limits
from solver.formats import FORMATS
from tests.helpers import COMEDY, COMEDY_REPORT, ROOT, random_rows, sized

PETS = "2 3\nCAT\nDOG\ncat\nemu"


def file(data, name="grid.txt"):
    return io.BytesIO(data), name


@pytest.mark.parametrize("name", FORMATS)
def test_downloads_and_the_api_give_the_commands_bytes(client, name):
    address = client.post("/puzzles", data={"puzzle": file(COMEDY.read_bytes())}).location
    download = client.get(f"{address}/export/{name}")
    assert download.is_streamed
    answer = client.post(f"/api/solve?format={name}", data={"puzzle": file(COMEDY.read_bytes())})
    command = [sys.executable, "-c", "import sys; from solver.cli import main; sys.exit(main())"]
    printed = subprocess.check_output([*command, COMEDY, "--format", name], cwd=ROOT)
    assert download.data == answer.data == printed


def test_the_api_takes_options_and_stores_nothing(app, client):
    before = app.extensions["puzzles"].store.path.read_bytes()
    result = client.post("/api/solve?directions=W,S", data={"puzzle_text": PETS, "words_text": "god\ncat"}).json
    assert ([hit["word"] for hit in result["hits"]], result["not_found"]) == (["god"], ["cat"])
    assert app.extensions["puzzles"].store.path.read_bytes() == before


@pytest.mark.parametrize(
    ("query", "fields", "message"),
    [
        ("", {}, "choose a puzzle"),
        ("", {"puzzle_text": "2 3\nCAT\nDO"}, "Pasted puzzle, line 3"),
        ("?format=docx", {"puzzle_text": PETS}, "not a format"),
        ("?directions=", {"puzzle_text": PETS}, "at least one direction"),
        ("", {"puzzle_text": PETS, "noun": "x" * 201}, "the limit is 200"),
        ("?min_length=-1", {"puzzle_text": PETS}, "whole number"),
    ],
)
def test_api_errors(client, query, fields, message):
    response = client.post(f"/api/solve{query}", data=fields)
    assert response.status_code == 400
    assert message in response.json["error"]


def test_a_bad_upload_comes_back_to_be_corrected(client):
    response = client.post("/puzzles", data={"puzzle": file(b"\n2 3\nCAT\nD<"), "words_text": "emu", "first": "on"})
    assert response.status_code == 400
    for kept in ("grid.txt, line 4", ">\n\n2 3\nCAT\nD&lt;</textarea>", "emu</textarea>", 'name="first" checked'):
        assert kept in response.text


def test_too_large(app, client, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.FILE_BYTES._replace(most=9))
    response = client.post("/puzzles", data={"puzzle_text": PETS})
    assert (response.status_code, f"{PETS}</textarea>" in response.text) == (413, True)
    app.config["MAX_CONTENT_LENGTH"] = 9
    response = client.post("/puzzles", data={"puzzle_text": PETS})
    assert (response.status_code, "<form" in response.text) == (413, True)


def test_a_large_paste(client):
    fields = {"puzzle_text": sized(random_rows(800, 800)), "words_text": "ZEBRAS"}
    assert client.post("/puzzles", data=fields, content_type="multipart/form-data").status_code == 303


def test_users_text_stays_text(client):
    data = b'# <script>alert("x")</script>\n1 4\nBCAT\n<b>"CAT\n<img src=x>'
    address = client.post("/puzzles", data={"puzzle": file(data, 'a"; b.txt')}).location
    for path in ("", "/edit", "?q=<img src=x>&word=<img src=x>"):
        page = client.get(address + path).text
        assert not any(markup in page for markup in ("<script>", "<b>", "<img src=x"))
    disposition = client.get(f"{address}/export/csv").headers["Content-Disposition"]
    assert disposition == "attachment; filename=script-alert-x-script.csv"


@pytest.mark.parametrize(
    "query", ["sort=x", "page=999", "page=-1&row=²", "word=cat&hit=1,2", f"word=cat&hit={10**30},0,E"]
)
def test_a_mangled_address_still_shows_the_puzzle(client, upload, query):
    assert 'data-word="cat"' in client.get(f"{upload(PETS)}?{query}").text


def test_an_edit_leaves_the_old_address_alone(client, upload):
    old = upload(COMEDY.read_text())
    new = client.post(f"{old}/edit", data={"words_text": "BIG\r\nBABE, 2", "noun": "films"}).location
    assert client.get(f"{old}/export/report").data == COMEDY_REPORT
    assert client.get(f"{new}/export/report").text.endswith("(direction = SE)\nCouldn't find these films:\nBABE, 2\n")


def test_a_bad_edit_keeps_its_text(client, upload):
    response = client.post(f"{upload(PETS)}/edit", data={"puzzle_text": "CAT\nDOG\nOX"})
    assert response.status_code == 400
    assert "Line 3: this row has 2 cells" in response.text
    assert "CAT\nDOG\nOX</textarea>" in response.text


@pytest.mark.parametrize(
    ("path", "fields"),
    [("cell", {"row": 3, "col": 1}), ("cell", {"row": 1, "col": 1, "letter": "AB"}), ("words", {"word": "\0"})],
)
def test_bad_corrections(client, upload, path, fields):
    assert client.post(f"{upload(PETS)}/{path}", data=fields).status_code == 400


def test_an_added_word_joins_the_dictionarys_whatever_its_length(client, upload):
    address = client.post(f"{upload('1 5' + chr(10) + 'ZEBRA')}/words", data={"word": "zeb"}).location.split("?")[0]
    assert client.get(f"{address}/export/listing").text == "zeb 0 0 E\nzebra 0 0 E\n"


def test_delete(client, upload):
    address = upload(PETS)
    assert address not in client.get("/").text
    client.post(f"{address}/delete")
    assert [client.get(address + path).status_code for path in ("", "/edit", "/export/json")] == [404] * 3


def test_exact_mode_offers_another_spelling_and_does_not_call_a_word_absent(client, upload):
    page = client.get(upload(PETS, exact="on") + "?q=CAT&word=cat").text
    assert "Search the grid for “CAT”" in page
    assert "was not found with these options" in page


def test_a_correction_keeps_the_view_and_says_what_changed(client, upload):
    address = client.post(f"{upload(PETS)}/cell?sort=-row", data={"row": 1, "col": 1, "letter": "b"}).location
    assert "sort=-row" in address
    assert "Row 1, column 1 was corrected to &#34;B&#34;" in client.get(address).text


def test_edits_keep_warnings_and_one_note_for_each_cell(client, upload):
    address = upload(PETS, "dog")
    for letter in "bc":
        address = client.post(f"{address}/cell", data={"row": 0, "col": 0, "letter": letter}).location
    address = client.post(f"{address}/edit", data={"words_text": "dog\ncat"}).location
    assert client.get(f"{address}/export/json").json["notes"] == [
        "The separate word list replaces the 2 words in the puzzle.",
        'Row 0, column 0 (counted from 0) was corrected to "C".',
        "The word list was edited.",
    ]


def test_an_edit_keeps_the_check(client, upload):
    edited = client.post(upload("1 3\nCAT\ncat", check="1") + "/edit", data={"title": "Pets"}).location
    assert client.get(f"{edited}/export/json").json["checks"] == []
