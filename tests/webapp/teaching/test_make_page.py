"""The Make page without scripts, and the API's JSON body."""

import pypdfium2
import pytest

from tests.helpers import book_text
from tests.webapp.visitor import Visitor

WORDS = "otter\nheron\nwater vole\nkestrel"
SHEET = "//*[@id='preview']//*[@class='sheet']"


@pytest.fixture
def visitor(client):
    return Visitor(client)


@pytest.fixture
def maker(visitor):
    visitor.follow("Make")
    return visitor


def pages(response):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(response.data)]


def places(visitor):
    return {(hit["word"], hit["row"], hit["col"]) for hit in visitor.download("Download JSON").json["hits"]}


def test_a_list_becomes_a_pdf_with_one_press(maker):
    maker.field("Words").value = WORDS
    sheet, key = pages(maker.press("Download the PDF"))
    assert all(word in sheet and word in key for word in WORDS.split("\n"))


def test_a_file_only_fills_in_the_fields(maker):
    maker.choose("words", "planets.txt", "Los planetas\nVenus: La más caliente\nMarte")
    assert maker.press("Download the PDF") is None
    assert (maker.field("Title").value, maker.field("Words").value) == ("Los planetas", "Venus: La más caliente\nMarte")
    assert maker.find(SHEET) is not None


def test_several_lists_make_a_booklet_or_one_puzzle(maker):
    maker.field("Words").value = "# Farm\ncow\nhen\n# Sea\ncrab\nwhale"
    maker.press("Preview")
    assert maker.text("//*[@id='several'][not(@hidden)]//legend") == "2 lists found"
    assert len(pages(maker.press("Download the PDF"))) == 4
    maker.find("//form").fields["as_one"] = "on"
    sheet, _ = pages(maker.press("Download the PDF"))
    assert "cow" in sheet and "whale" in sheet


def test_a_booklet_has_its_title_on_each_sheet_once_even_after_an_edit(maker):
    maker.field("Words").value, maker.field("Title").value = "# Farm\ncow\nhen\n# Sea\ncrab\nwhale", "Term 1"
    maker.press("Save and open")
    maker.follow("Edit")
    assert maker.field("Words").value.startswith("# Farm")
    assert "Term 1: Sea" in pages(maker.press("Download the PDF"))[1]


@pytest.mark.parametrize(
    ("words", "said"),
    [("cow: It moos\ngoat", "shows the word itself: goat"), ("# A\ncow: It moos\n# B\ngoat", "the list has no clues")],
)
def test_the_preview_tells_of_missing_clues(client, words, said):
    assert (
        said in client.post("/make/preview", data={"make": "easy", "words_text": words, "list": "clues"}).json["html"]
    )


def test_a_refusal_keeps_what_was_typed(maker):
    maker.field("Words").value, maker.field("Size").value, maker.field("Title").value = WORDS, "3", "<b>Pond"
    maker.press("Download the PDF")
    assert "The smallest that works is 9x9" in maker.text("//*[@role='alert']")
    assert (maker.field("Words").value.split(), maker.field("Title").value) == (WORDS.split(), "<b>Pond")


def test_a_made_puzzle_leads_to_print_and_its_edit_keeps_the_places(maker):
    maker.field("Words").value, maker.field("Size").value = WORDS, "12"
    maker.find("//input[@name='seed']").value = "1"
    maker.press("Save and open")
    assert maker.texts("//*[contains(@class, 'primary')]") == ["Print"] and "seed" not in maker.text("//main")
    before = places(maker)
    maker.follow("Edit")
    assert maker.field("Size").value == "12x12"
    maker.field("Words").value += "\nnewt: It swims"
    maker.press("Save and open")
    assert "5 of 5 words found" in maker.text("//*[@class='summary']") and before < places(maker)
    assert maker.download("Download JSON").json["clues"] == {"newt": "It swims"}


def test_the_edit_of_a_booklet_has_all_its_lists(visitor, upload):
    visitor.go(upload("# Farm\ncow\nhen\n# Sea\ncrab\nwhale", make="easy", versions="2") + "~3")
    visitor.follow("Edit")
    assert visitor.field("Words").value == "# Farm\ncow\nhen\n\n# Sea\ncrab\nwhale"
    assert len(pages(visitor.press("Download the PDF"))) == 8


@pytest.mark.parametrize("box", ["puzzle_text", "words_text"])
def test_a_list_that_was_given_to_solve_leads_to_make(visitor, box):
    visitor.html.get_element_by_id(box).value = WORDS
    visitor.press("Solve")
    visitor.find("//*[@id='make'][not(@hidden)]")
    visitor.press("Make a puzzle from these words")
    assert visitor.field("Words").value == WORDS


def test_a_new_grid_drops_the_old_ones_options_and_keeps_the_books_others(visitor, upload):
    visitor.go(upload(book_text(), directions="W", bends="on") + "~2")
    visitor.follow("New grid from these words")
    visitor.press("Save and open")
    assert "3 of 3 words found" in visitor.text("//*[@class='summary']")
    assert "bends" not in visitor.text("//*[@class='summary']") and visitor.text("//h1") == "Farm"
    visitor.follow("Next puzzle")
    assert "with bends" in visitor.text("//*[@class='summary']")


def test_the_print_page_of_any_puzzle_has_a_preview(visitor):
    visitor.solve("1 3\nCAT\ncat")
    visitor.go(visitor.link("Print or save") + "/pdf?preview=1&pages=keys")
    assert visitor.find(SHEET) is not None


@pytest.mark.parametrize("key", ["grid", "puzzle"])
def test_the_api_takes_json(client, key):
    body = {key: ["CAT", "DOG"], "words": ["cat", "god"], "directions": ["E"], "first": True, "exact": False}
    assert client.post("/api/solve?format=listing", json=body).text == "cat 0 0 E\n"


def test_the_api_makes_from_json_and_names_a_bad_body(client):
    assert client.post("/api/solve", json={"words": ["cat", "horse"], "make": "easy", "size": [7, 9]}).json["cols"] == 9
    assert "JSON object" in client.post("/api/solve", data="[1", content_type="application/json").json["error"]
