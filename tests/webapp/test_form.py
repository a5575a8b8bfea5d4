"""The upload page without scripts: what it sends, and what it keeps after an error."""

import pytest

from solver import PuzzleError, limits
from tests import documents
from tests.webapp.visitor import Visitor, is_folded

GRID, BAD_GRID = "2 3\nCAT\nDOG\n", "2 3\nCAT\nDO\n"
ALERT, PUZZLE_BOX = "//*[@role='alert'][normalize-space()]", "//textarea[@id='puzzle_text']"


@pytest.fixture
def visitor(client):
    return Visitor(client)


def test_two_files_download_as_the_reference_listing(visitor):
    visitor.solve("1 7\ncatalog\n", "log\ncat\nat\ndog\n")
    assert visitor.download().data == b"at 0 1 E\nat 0 3 W\ncat 0 0 E\nlog 0 4 E\n"


@pytest.mark.parametrize(("name", "summary"), [("One file", "16 of 17"), ("Grid and word list", "11 of 12")])
def test_examples(visitor, name, summary):
    visitor.press(name)
    assert summary in visitor.text("//*[@class='summary']")


def test_a_word_file_with_its_list_in_a_spreadsheet(visitor):
    visitor.choose("puzzle", "farm.docx", documents.docx([[list("CATS"), list("OXEN"), list("WHEN")]]))
    visitor.choose("words", "list.xlsx", documents.xlsx([[["cat"], ["cow"]]]))
    visitor.press("Solve")
    assert visitor.download().data == b"cat 0 0 E\ncow 0 0 S\n"


def test_naming_an_encoding(visitor):
    visitor.field("Encoding").value = "cp1251"
    visitor.solve("1 3\nКОТ\nкот".encode("cp1251"))
    assert "кот found at 1, 1" in visitor.download().text


def test_swapped_files_take_the_title_from_the_grid(visitor):
    visitor.choose("puzzle", "list.txt", "cat\ngo\ndog\n")
    visitor.choose("words", "pets.txt", GRID)
    visitor.press("Solve")
    assert visitor.text("//h1") == "pets"


def test_a_dropped_list_is_asked_for_until_it_is_given_up(visitor):
    visitor.choose("puzzle", "pets.txt", BAD_GRID)
    visitor.choose(
        "words", "long.txt", "cat\nemu\n" + ("# " + "x" * 1021 + "\n") * (limits.RETURNED_BYTES.most // 1024)
    )
    visitor.press("Solve")
    assert "pets.txt, line 3" in visitor.text(ALERT)
    assert not is_folded(visitor.find("//p[starts-with(., 'Choose long.txt again')]"))
    visitor.find(PUZZLE_BOX).value = GRID
    visitor.press("Solve")
    assert "long.txt is missing" in visitor.text(ALERT)
    visitor.field("Go on without it").checked = True
    visitor.press("Solve")
    assert visitor.text("//h1") == "Word search"


@pytest.mark.parametrize(("label", "is_ticked"), [("First only", True), ("NW", False)])
def test_options_in_force_are_unfolded(visitor, label, is_ticked):
    assert is_folded(visitor.field(label))
    visitor.field(label).checked = is_ticked
    visitor.press("Solve")
    assert "Choose a puzzle file" in visitor.text(ALERT)
    assert not is_folded(visitor.field(label))
    assert visitor.field(label).checked == is_ticked


def test_a_bad_file_does_not_replace_typed_text(visitor):
    visitor.find(PUZZLE_BOX).value = "typed"
    visitor.choose("puzzle", "pets.txt", BAD_GRID)
    visitor.press("Solve")
    assert "pets.txt, line 3" in visitor.text(ALERT)
    assert visitor.find(PUZZLE_BOX).value == "typed"


@pytest.mark.parametrize(("is_edited", "text"), [(False, "2 3\nHEN\nOX\n"), (True, BAD_GRID + "cat")])
def test_a_second_bad_file_replaces_only_text_that_was_not_edited(visitor, is_edited, text):
    visitor.solve(BAD_GRID)
    if is_edited:
        visitor.find(PUZZLE_BOX).value += "cat"
    visitor.press("Solve")
    visitor.solve("2 3\nHEN\nOX\n")
    assert visitor.find(PUZZLE_BOX).value.replace("\r\n", "\n") == text


def test_a_good_file_replaces_a_bad_ones_text_without_a_warning(visitor):
    visitor.solve(BAD_GRID)
    visitor.solve(GRID + "cat")
    assert (visitor.column(1), visitor.text("//*[@id='notes']")) == (["cat"], "")


def test_text_whose_encoding_was_a_guess_is_not_moved(visitor):
    data = "2 3\nКОТ\nДО\n".encode("cp1251")
    visitor.solve(data)
    assert visitor.find(PUZZLE_BOX).value == ""
    assert "Choose puzzle.txt again" in visitor.text("//main")
    visitor.field("Encoding").value = "cp1251"
    visitor.solve(data)
    assert visitor.find(PUZZLE_BOX).value == "2 3\nКОТ\nДО\n"


def test_a_bad_number_is_refused_before_the_file_is_read(visitor):
    visitor.field("Shortest word").value = "0"
    visitor.solve(BAD_GRID)
    assert visitor.text(ALERT) == 'The shortest word must be a whole number from 1 up, not "0".'
    assert not is_folded(visitor.find(ALERT))


@pytest.mark.parametrize("build", [documents.docx, documents.html])
@pytest.mark.parametrize("is_small", [True, False])
def test_a_documents_lines_are_offered_in_the_box(visitor, monkeypatch, build, is_small):
    lines = "C\tA\tT\nD\tO\n"

    def refuse(*_):
        error = PuzzleError("this row is short.", 2)
        error.text = lines if is_small else "x" * (limits.RETURNED_BYTES.most + 1)
        raise error

    monkeypatch.setattr("webapp.views.upload.read_opening", refuse)
    visitor.solve(build([[list("CAT"), list("DO")]]))
    box = visitor.find(PUZZLE_BOX)
    assert (box.value, box.get("data-line")) == (lines if is_small else "", "2")


def test_an_empty_form_carries_nothing_over(client):
    assert "_copy" not in client.get("/").text


@pytest.mark.parametrize(
    ("fields", "is_open"),
    [
        ({}, False),
        ({"language": "de", "directions": "N,NE,E,SE,S,SW,W,NW"}, False),
        ({"directions": "E"}, True),
        ({"apart": "on"}, True),
        ({"min_length": "5"}, True),
        ({"bends": "apart"}, True),
    ],
)
def test_a_refused_form_shows_the_options_that_are_set(client, fields, is_open):
    page = client.post("/puzzles", data={"puzzle_text": "", **fields}).text
    assert ('id="options" open>' in page) == is_open


def test_bending_is_one_choice_and_an_edit_keeps_it_and_the_noun(client, upload):
    visitor = Visitor(client)
    visitor.go(upload("2 3\nLIO\nXXN\nlion\nemu", apart="on", noun="cats") + "/edit")
    assert visitor.field("Words run").value == "apart" and "What the words are" not in visitor.text("//main")
    visitor.press("Solve again")
    assert "Couldn't find these cats:" in visitor.download().text
    visitor.follow("Edit")
    assert visitor.field("Words run").value == "apart"
    visitor.field("Words run").value = ""
    visitor.press("Solve again")
    assert visitor.column(1) == []
