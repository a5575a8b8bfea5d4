"""The hidden message, an ignored place, the offer of bends, other dictionaries, and the report's noun."""

import json

import pytest

from solver import Options, PuzzleError, read_puzzle, solve
from tests.helpers import COMEDY, random_rows, sized, solved
from tests.webapp.visitor import Visitor

# CAT is meant in the last row. It is also in the message, SCATTER, by chance.
MESSAGE = "5 8\nSCATTERZ\nHAMSTERE\nLEOPARDB\nGIRAFFER\nCATHORSA\nhamster\nleopard\ngiraffe\ncat\nhors\nzebra"
SPANISH = "4 8\nCORDEROQ\nQZXJKVQZ\nQARBOLZX\nZXQJKVZQ"


@pytest.fixture
def visit(client, upload):
    def open_result(*texts, **fields):
        visitor = Visitor(client)
        visitor.go(upload(*texts, **fields))
        return visitor

    return open_result


def test_ignoring_a_chance_copy_mends_the_message_and_the_downloads(visit):
    visitor = visit(MESSAGE)
    assert visitor.text("//*[@id='message']") == "Leftover letters: STER"
    visitor.go(visitor.find("//*[@id='ignored']//a").get("href"))
    visitor.follow("cat at row 1, column 2, E")
    visitor.press("Ignore this one")
    assert visitor.text("//*[@id='message']") == "Leftover letters: SCATTER"
    assert "Ignore this one" not in visitor.text("//main")
    result = visitor.client.get(visitor.address.partition("?")[0] + "/export/json").json
    assert [hit["row"] for hit in result["hits"] if hit["word"] == "cat"] == [4]
    assert (result["leftover"], result["notes"]) == ("SCATTER", ["cat at row 1, column 2 is ignored."])
    visitor.follow("Check this puzzle")
    assert "cat occurs again" in visitor.text("//*[@id='check']")
    visitor.press("Count it again")
    assert visitor.text("//*[@id='message']") == "Leftover letters: STER"


def test_first_only_then_keeps_the_other_place(visit):
    visitor = visit(MESSAGE, first="on")
    visitor.go("?word=cat")
    visitor.press("Ignore this one")
    assert b"cat found at 5, 1" in visitor.download().data and b"cat found at 1, 2" not in visitor.download().data


def test_a_palindrome_is_ignored_from_both_ends_and_a_last_place_is_not(visit, client):
    visitor = visit("2 4\nEYEQ\nZEYE\neye")
    visitor.go("?word=eye&hit=0,0,E")
    visitor.press("Ignore this one")
    assert visitor.column(2) == ["2", "2"]
    address = visitor.address.partition("?")[0]
    assert client.post(f"{address}/ignored", data={"word": "eye", "hit": "1,1,E"}).status_code == 400


@pytest.mark.parametrize("text", [MESSAGE.replace("zebra", "zebro"), sized(["OTTERQZX", *random_rows(6, 8)]) + "otter"])
def test_filler_or_a_misprinted_words_letters_are_no_message(visit, text):
    assert not visit(text).html.xpath("//*[@id='message']")


def test_one_long_word_is_reason_to_offer_bends_and_a_short_one_is_not(visit):
    rows = ["OTTERQHIPP", "HERONZXJKO", "BADGERVQWP", *random_rows(6, 10, letters="QZXJKVWY"), "AMUSQZXJKV"]
    rows[3:5] = ["QZXJKMATOV", "ZQXJVUSKWY"]
    grid = sized(rows) + "otter\nheron\nbadger\n"
    assert "Search with bends" not in visit(grid + "toe\nore").text("//main")
    visitor = visit(grid + "hippopotamus")
    assert "hippopotamus can be found if words may bend" in visitor.text("//*[@id='bends']")
    visitor.press("Search with bends")
    assert visitor.column(4)[2] == "bends"
    assert b"(direction = E-E-E-S-S-SW-W-W-W-S-E)" in visitor.download().data


@pytest.mark.parametrize(("words", "is_apart"), [("cat\ntens", True), ("cat\ntens\nzen", False)])
def test_the_offer_keeps_words_apart_where_that_works(visit, words, is_apart):
    visitor = visit("3 4\nCATZ\nJTEQ\nVXNS\n" + words)
    visitor.press("Search with bends")
    result = visitor.client.get(visitor.address.partition("?")[0] + "/export/json").json
    (tens,) = [hit for hit in result["hits"] if hit["word"] == "tens"]
    assert (result["notes"], tens["row"]) == ([], 1 if is_apart else 0)


@pytest.mark.parametrize(
    ("language", "word"), [("es", "cordero"), ("fr", "fenêtre"), ("de", "schlange"), ("nl", "vlinder")]
)
def test_each_dictionary_knows_its_language(language, word):
    assert word in solved(f"1 {len(word)}\n{word.upper().replace('Ê', 'E')}", language=language).words


def test_an_unknown_language_is_refused(client):
    with pytest.raises(PuzzleError, match='no dictionary for the language "xx"'):
        solve(read_puzzle(SPANISH), Options(language="xx"))
    assert client.post("/api/solve", data={"puzzle_text": SPANISH, "language": "xx"}).status_code == 400


def test_the_page_starts_from_the_browsers_language_and_offers_the_others(client):
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "ca-ES,es-ES;q=0.9,en;q=0.8"
    visitor = Visitor(client)
    visitor.solve(SPANISH)
    assert "Spanish dictionary" in visitor.text("//*[@id='language']") and "árbol" in visitor.column(1)
    visitor.press("English")
    assert "English dictionary" in visitor.text("//*[@id='language']") and "cord" in visitor.column(1)
    assert "cordero" not in json.loads(client.post("/api/solve", data={"puzzle_text": SPANISH}).data)["words"]


@pytest.mark.parametrize(
    ("text", "fields", "noun"),
    [
        (COMEDY.read_text(), {}, "movies"),
        ("O W L\nQ Z X\n\nowl\nemu", {}, "words"),
        ("O W L\nQ Z X\n\nowl\nemu", {"noun": "movies"}, "movies"),
    ],
)
def test_the_pages_report_says_movies_only_for_the_reference_layout(visit, text, fields, noun):
    visitor = visit(text, **fields)
    assert f"Couldn't find these {noun}:" in visitor.download().text
    assert "these movies:" in visitor.client.get(f"{visitor.address}/export/report").text
