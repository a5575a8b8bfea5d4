"""Text that was left out, entries that are no words, and clues, on the pages without scripts."""

from dataclasses import replace

import pytest

from solver import Options, limits, read_puzzle
from solver.model import Piece
from solver.notes import CLUES, Note
from tests.webapp.visitor import Visitor, is_folded
from webapp.storage.record import Record
from webapp.storage.store import Store

GRID = "3 5\nTIGER\nHERON\nOWLSQ\n"
NAME, HERON, OTTER = Piece("Name: ___"), Piece("heron", may_be_word=True), Piece("otter", may_be_word=True)
BOX, SUMMARY = "//*[@id='left-out']", "//*[@class='summary']"
PIECES, MISSING = f"{BOX}//li", "//*[@id='not-found']/li"


def record(*pieces, words="tiger\nowls", notes=()):
    puzzle = replace(read_puzzle(GRID + words), noted=notes).read_with(left_out=pieces)
    return Record(puzzle, Options())


@pytest.fixture
def visit(client, tmp_path):
    """Return a function that stores records as one upload, and opens the first."""

    def open_first(*records, hints=False):
        visitor = Visitor(client)
        visitor.go(f"/puzzles/{Store(tmp_path).add(records, hidden=hints)}")
        return visitor

    return open_first


def as_json(visitor):
    return visitor.download("Download JSON").json


def test_a_clean_puzzle_has_no_list_and_plain_text_is_folded(visit):
    assert "eft out" not in visit(record()).text("//main")
    visitor = visit(record(NAME))
    assert is_folded(visitor.find(PIECES))
    assert visitor.text(SUMMARY) == "3 × 5 · 2 of 2 words found"


def test_possible_words_come_first_under_one_warning(visit):
    visitor = visit(record(NAME, HERON, OTTER))
    assert visitor.texts(PIECES) == ["heron", "otter", "Name: ___"]
    assert visitor.texts("//*[@aria-label='May be words']/li") == ["heron", "otter"]
    assert visitor.text(f"{BOX}/summary") == "2 pieces of text may be words of the list"
    assert visitor.text("//main").count("may belong in the list") == 1


def test_one_click_makes_a_piece_a_word_in_a_new_version(visit):
    visitor = visit(record(NAME, HERON))
    before = visitor.address
    visitor.press("Add heron")
    assert visitor.text(SUMMARY) == "3 × 5 · 3 of 3 words found"
    assert visitor.download().text.endswith("heron found at 2, 1: (direction = E)\n")
    assert (as_json(visitor)["left_out"], as_json(visitor)["doubts"]["list"]) == (["Name: ___"], False)
    visitor.go(before)
    assert visitor.texts(PIECES) == ["heron", "Name: ___"]


@pytest.mark.parametrize(
    ("button", "words", "pieces"),
    [
        ("Add them all", ["tiger", "owls", "heron", "otter"], ["Name: ___"]),
        ("None of these is a word", ["tiger", "owls"], ["Name: ___", "heron", "otter"]),
    ],
)
def test_one_button_ends_the_warning(visit, button, words, pieces):
    visitor = visit(record(NAME, HERON, OTTER))
    visitor.press(button)
    assert (as_json(visitor)["words"], visitor.texts(PIECES)) == (words, pieces)
    assert "may belong" not in visitor.text("//main") + str(as_json(visitor)["notes"])


def test_nothing_reports_success_without_saying_that_text_was_left_out(visit):
    visitor = visit(record(HERON), record(NAME))
    visitor.follow("Check this puzzle")
    for part in (SUMMARY, "//*[@id='check']"):
        assert "some text was left out" in visitor.text(part), part
    assert "All clear" not in visitor.text("//main")
    visitor.follow("Puzzle 1 of 2")
    assert visitor.texts("//li[@class='faulty']/strong") == ["some text was left out"]
    visitor.follow("Print or save")
    assert "Puzzle 1: Some text was left out" in visitor.text("//*[@id='sheet-warning']")
    assert visit(record(HERON)).find("//*[@data-facts]").get("data-facts").endswith("some text was left out")


def test_the_report_is_the_same_whatever_was_left_out(visit):
    assert visit(record(NAME, HERON)).download().data == visit(record()).download().data


def test_the_hints_page_gives_nothing_away(visit):
    visitor = visit(record(Piece("tiger: row 1, across"), HERON), hints=True)
    assert "row 1" not in visitor.text("//main")
    visitor.follow("Show the text that was left out")
    visitor.press("Add heron")
    assert visitor.texts("//*[@id='hints']//li") == ["tiger", "owls", "heron"]
    assert visitor.text("//*[@id='status']").startswith("The answers are hidden.")


def test_a_piece_starts_a_list_where_there_was_none(visit):
    visitor = visit(record(HERON, words="", notes=(Note("These are clues.", subject=CLUES),)))
    assert "in place of the dictionary" in visitor.text(BOX)
    visitor.press("Add heron")
    assert visitor.column(1) == ["heron"]
    assert as_json(visitor)["notes"] == ['"heron" was added to the list.']


def test_what_no_list_would_take_has_no_button_and_text_stays_text(visit):
    visitor = visit(record(Piece("* * *"), Piece("a" * (limits.WORD_LETTERS.most + 1)), Piece('<b>"x"\ny</b>')))
    assert (len(visitor.texts(PIECES)), visitor.texts(f"{BOX}//button")) == (3, ['<b>"x" y</b>'])
    visitor.press('Add <b>"x"\ny</b>')
    assert visitor.texts(MISSING) == ['<b>"x" y</b>']


def test_only_a_piece_can_be_added(visit, client):
    reply = client.post(f"{visit(record(NAME)).address}/piece", data={"word": "heron"})
    assert (reply.status_code, "is not in the text that was left out" in reply.text) == (400, True)


def test_entries_are_removed_in_one_click_and_can_be_put_back(visit):
    visitor = visit(record(NAME, words="tiger\nowls\nGood luck"))
    visitor.press("Remove Good luck")
    visitor.follow("tiger")
    visitor.press("Remove from the list")
    assert visitor.text(SUMMARY) == "3 × 5 · 1 of 1 word found"
    assert visitor.texts(PIECES) == ["tiger", "Good luck", "Name: ___"]
    visitor.press("Add tiger")
    assert as_json(visitor)["words"] == ["owls", "tiger"]
    assert as_json(visitor)["notes"] == ['"Good luck" was removed from the list.', '"tiger" was added to the list.']


def test_removing_the_only_entry_turns_to_the_dictionary(visit):
    visitor = visit(record(words="Good luck"))
    visitor.press("Remove Good luck")
    assert ("heron" in visitor.column(1), visitor.texts(PIECES)) == (True, ["Good luck"])


def test_a_full_list_of_pieces_keeps_the_removed_entry_and_the_possible_words(visit):
    visitor = visit(record(*(Piece(f"line {n}") for n in range(limits.LEFT_OUT.most - 1)), HERON, words="owls\nemu"))
    visitor.press("Remove emu")
    pieces = visitor.texts(PIECES)
    assert (len(pieces), pieces[:2]) == (limits.LEFT_OUT.most, ["heron", "emu"])


@pytest.mark.parametrize(
    ("words", "are_clues"),
    [("A big cat with stripes\nA bird that wades in rivers\nIt hoots at night", True), ("emu\nyak", False)],
)
@pytest.mark.parametrize("hints", [False, True])
def test_the_dictionary_is_offered_when_nothing_is_found(visit, words, are_clues, hints):
    visitor = visit(record(words=words), hints=hints)
    assert ("look like clues" in visitor.text("//main")) == are_clues
    visitor.press("Search the dictionary instead")
    assert "heron" in visitor.texts("//li/button | //td/a")
    visitor.go("?peek=1")
    assert visitor.texts(PIECES) == words.split("\n")
    assert "Search the dictionary instead" not in visitor.text("//main")


def test_the_dictionary_is_not_offered_when_a_word_is_found(visit):
    assert "dictionary" not in visit(record(words="tiger\nemu")).text("//main")


@pytest.mark.parametrize(
    ("action", "fields", "pieces"),
    [
        ("cell", {"row": 3, "col": 5, "letter": "X"}, ["heron", "Name: ___"]),
        ("edit", {"puzzle_text": "TIGER", "title": "Zoo"}, ["heron", "Name: ___"]),
        ("edit", {"words_text": "tiger"}, ["heron", "Name: ___"]),
        ("bends", {}, ["heron", "Name: ___"]),
        ("flip", {"right_to_left": 1}, ["heron", "Name: ___"]),
        ("edit", {"words_text": "tiger\nHERON"}, ["Name: ___"]),
        ("words", {"word": "Heron"}, ["Name: ___"]),
        ("spelling", {"word": "owls", "spelling": "heron"}, ["Name: ___"]),
    ],
)
def test_an_edit_keeps_the_pieces_but_for_those_that_it_makes_words(visit, client, action, fields, pieces):
    visitor = visit(record(), record(NAME, HERON))
    visitor.follow("Next puzzle")
    visitor.go(client.post(f"{visitor.address}/{action}", data=fields).location)
    assert visitor.texts(PIECES) == pieces
    assert ("may belong" in str(as_json(visitor)["notes"])) == ("heron" in pieces)


def test_with_the_answers_hidden_clues_show_and_their_answers_come_on_request(visit):
    clue = "A bird that wades in rivers"
    visitor = visit(record(Piece(clue), words="", notes=(Note("These are clues.", subject=CLUES),)), hints=True)
    assert visitor.texts(f"{BOX}[@open]/form//li") == [clue]
    assert "heron" not in visitor.text("//main")
    visitor.follow("Show words that may answer the clues")
    assert "heron" in visitor.texts("//*[@id='hints']//li")
