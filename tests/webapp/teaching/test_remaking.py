"""Mending and making, through the page, the routes and the command."""

import json

import pytest

from solver import cli
from tests.webapp.visitor import Visitor, is_folded

FAULTY = "4 7\nHAMSTXR\nQZPARCX\nJQVJXKZ\nKCUMVQJ\nhamster\nowl"
WORDS = "otter\nheron\nwater vole\nkestrel"


@pytest.fixture
def visitor(client):
    return Visitor(client)


def command_output(capfdbinary, tmp_path, text, *args):
    (path := tmp_path / "given.txt").write_text(text)
    assert cli.main([str(path), *args]) == 0
    return capfdbinary.readouterr()


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (FAULTY, {"mend": ""}),
        (WORDS, {"make": "medium", "seed": "0"}),
        (FAULTY, {"make": "easy"}),
        (WORDS, {"make": "easy", "format": "json", "lower": "", "shape": "star", "message": "Hi", "title": "Pond"}),
        (WORDS, {"make": "easy", "format": "pdf", "versions": "2", "no_name": "", "language": "fr", "directions": "S"}),
        (WORDS, {"make": "hard", "format": "pdf", "paper": "letter", "pages": "keys"}),
    ],
)
def test_the_command_and_both_posts_agree(client, upload, capfdbinary, tmp_path, text, fields):
    args = [part for name, value in fields.items() for part in (f"--{name}".replace("_", "-"), value) if part]
    fields = {"format": "report"} | {name: value or "on" for name, value in fields.items()}
    printed = command_output(capfdbinary, tmp_path, text, *args).out
    assert b"Couldn't find" not in printed
    assert client.post("/api/solve", data={"puzzle_text": text, **fields}).data == printed
    assert client.get(f"{upload(text, **fields)}/export/{fields['format']}").data == printed


def test_a_books_puzzle_that_cannot_be_remade_stays_with_a_note(capfdbinary, tmp_path):
    out, err = command_output(
        capfdbinary, tmp_path, f"{FAULTY}\n2 3\nQZX\nJVK\n", "--make", "easy", "--puzzle", "all", "--format", "json"
    )
    made, left = json.loads(out)
    assert (made["not_found"], left["rows"]) == ([], 2)
    assert b"Note on puzzle 2: This grid was left as it is: a new grid needs a word list" in err


@pytest.mark.parametrize(
    "fields", [{"make": "tricky"}, {"make": "easy", "seed": "-1"}, {"make": "hard", "shape": "dog"}]
)
def test_a_bad_option_is_named(client, fields):
    response = client.post("/api/solve", data={"puzzle_text": WORDS, **fields})
    assert response.status_code == 400 and list(fields.values())[-1] in response.json["error"]


def test_mild_words_are_folded_and_mending_shows_its_cells(visitor):
    visitor.solve(FAULTY)
    assert not visitor.html.xpath("//*[@id='remade' or @id='mend']")
    visitor.follow("Check this puzzle")
    folded = {
        " ".join(item.text_content().split())[:4]: is_folded(item)
        for item in visitor.html.xpath("//*[@id='check']//li")
    }
    assert folded == {"c•••": False, "hams": False, "owl ": False, "c•• ": True}
    visitor.press("Mend the grid")
    changed = visitor.html.xpath("//@data-changed")
    assert "0,5" in changed and f"{len(changed)} cells changed" in visitor.text("//*[@id='remade']")
    assert "row 1, column 6 from X to E" in visitor.text("//*[@id='remade']")
    assert "No fault was found." in visitor.text("//*[@id='check']")


MISSPELT = "3 7\nBELIEVE\nOTTERQZ\nJVQXKZJ\nbeleive\notter"


@pytest.mark.parametrize(("way_in", "part"), [("Check this puzzle", "check"), ("beleive", "status")])
@pytest.mark.parametrize(("cure", "top_row"), [(0, "BELIEVE"), (1, "BELEIVE")])
def test_a_misspelt_entry_gets_both_cures_and_the_lists_comes_first(visitor, way_in, part, cure, top_row):
    visitor.solve(MISSPELT)
    visitor.follow(way_in)
    cures = visitor.texts(f"//*[@id='{part}']//button")[:2]
    assert cures == ["Spell it believe", "Keep beleive, and mend the grid"]
    visitor.press(cures[cure])
    assert f"\n{top_row}\n" in visitor.download().text and "2 of 2 words" in visitor.text("//*[@class='summary']")


def test_mend_all_leaves_a_misspelt_entry_and_names_it(visitor, upload):
    visitor.go(upload(f"{MISSPELT.replace('JVQXKZJ', 'JVPARCJ')}\n\n{FAULTY}") + "/overview")
    visitor.press("Mend all")
    assert 'Puzzle 1: beleive was not found, and may be a misspelling of "believe"' in visitor.text(
        "//*[@id='misspelt']"
    )
    visitor.go(visitor.find("//*[@id='misspelt']//a").get("href"))
    assert "\nBELIEVE\n" in visitor.download().text and "PARC" not in visitor.download().text


def test_a_word_that_one_accent_keeps_from_being_found_leads_to_that_cell(visitor):
    visitor.solve("2 4\nETEQ\nCAFÉ\nété\ncafé")
    visitor.follow("été")
    assert "only as ETE. That does not count, because row 2, column 4 is É." in visitor.text("//*[@id='status']")
    visitor.press("Change that É to E")
    assert "2 of 2 words" in visitor.text("//*[@class='summary']")


def test_the_print_page_warns_of_what_the_check_would_find(visitor):
    visitor.solve(FAULTY)
    visitor.follow("Print or save")
    assert "The grid spells 1 rude word." in visitor.text("//*[@id='sheet-warning']")


def test_a_books_only_readable_puzzle_stays_if_mending_refuses_it(client):
    book = "\n".join(["110 110", *["AB" * 55] * 110, "zebra", "", "4 5\nQCATK\nWDOGM\nPLK\nZHENB\ncat\ndog"])
    [left] = client.post("/api/solve?puzzle=all&mend=1", data={"puzzle_text": book}).json
    assert "left as it is" in " ".join(left["notes"])
