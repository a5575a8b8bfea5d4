"""The upload page without scripts: what it sends, and what it keeps after an error."""

import pytest

from solver import limits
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
