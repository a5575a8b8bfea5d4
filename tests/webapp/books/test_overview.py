"""A book's overview: its faults, its options and its mending."""

import pytest

from solver import Options, read_puzzle
from tests.webapp.visitor import Visitor, is_folded
from webapp.storage.record import Record, UnreadRecord
from webapp.storage.store import Store

CLEAN = "2 4\nOWLS\nQZJX\nowls"
RUDE = "2 4\nOWLS\nSHIT\nowls"
MILD = "2 4\nOWLS\nQTIT\nowls"
REPEATED_AND_MISSING = "3 4\nOWLS\nOWLS\nQZJX\nowls\nwren"
LISTED_TWICE = "2 4\nOWLS\nQZJX\nowls\nOWLS"
BENT = "2 4\nOWQZ\nSLJX\nowls"
TOO_MANY_BENDS = "6 6\n" + "AAAAAA\n" * 6 + "A" * 30
UNREAD = UnreadRecord("page 2 is unclear.", "book")
ROWS = "//ol/li"
OFFER = "//*[@id='totals']//form/small"


@pytest.fixture
def visit(client, tmp_path):
    """Return a function that stores a book of these texts, and opens its overview."""

    def overview(*texts):
        records = [Record(read_puzzle(text), Options()) if isinstance(text, str) else text for text in texts]
        visitor = Visitor(client)
        visitor.go(f"/puzzles/{Store(tmp_path).add(records)}/overview")
        return visitor

    return overview


def test_each_fault_is_named_and_counted_by_its_kind(visit):
    visitor = visit(CLEAN, RUDE, REPEATED_AND_MISSING, LISTED_TWICE, RUDE, UNREAD)
    assert visitor.texts(f"{ROWS}/strong") == [
        "1 rude word",
        "1 repeated · not found: wren",
        "1 listed twice",
        "1 rude word",
        "this puzzle could not be read: page 2 is unclear.",
    ]
    kinds = "2 rude words · 1 repeated · 1 listed twice · 1 not found · 1 puzzle with other faults"
    assert visitor.text("//*[@id='totals']").startswith(f"5 puzzles have faults {kinds}")
    assert "shit" not in visitor.text("//main").lower()
    assert visitor.link("2 Puzzle 2").endswith("~2?check=1")


def test_a_mild_word_is_folded_and_is_no_fault(visit):
    visitor = visit(CLEAN, MILD)
    assert (visitor.text("//h2"), visitor.texts("//*[@class='faulty']")) == ("No serious fault was found", [])
    assert visitor.text("//*[@id='mild']/summary") == "1 mild or obscure rude word in 1 puzzle"
    assert is_folded(visitor.find("//*[@id='mild']//a"))
    visitor.press("Mend all")
    assert visitor.texts("//*[@id='mild']") == []


def test_mending_is_offered_only_where_it_can_help(visit):
    assert "Mend all" not in visit(CLEAN, LISTED_TWICE, UNREAD).text("//main")


def test_only_the_faulty_ones_can_be_shown(visit):
    visitor = visit(CLEAN, RUDE, MILD)
    visitor.follow("Show only the faulty ones")
    assert visitor.texts(f"{ROWS}/a") == ["2 Puzzle 2"]
    visitor.follow("Show all the puzzles")
    assert len(visitor.texts(ROWS)) == 3


def test_options_are_set_for_every_puzzle_that_can_take_them(visit):
    visitor = visit(TOO_MANY_BENDS, BENT, UNREAD, BENT)
    visitor.field("Words run").value = "on"
    visitor.press("Apply to every puzzle")
    assert "Nothing has changed in puzzle 1, where this would pass a limit" in visitor.text("//*[@id='outcome']")
    assert ["1 of 1 word found · with bends" in row for row in visitor.texts(ROWS)] == [False, True, False, True]
    assert visitor.field("Words run").value == "on"
    assert "replaces the different options of puzzle 1" in visitor.text("//*[@id='book-options']")
    visitor.follow("1 Puzzle 1")
    assert "0 of 1 word found" in visitor.text("//*[@class='summary']")


def test_a_bad_option_comes_back_in_its_form(visit):
    visitor = visit(CLEAN, BENT)
    visitor.field("Shortest word").value = "few"
    visitor.press("Apply to every puzzle")
    assert not is_folded(visitor.find("//*[@id='options-error']"))
    assert visitor.field("Shortest word").value == "few"


def test_a_book_is_mended_in_one_step(visit):
    visitor = visit(CLEAN, RUDE, UNREAD, LISTED_TWICE, "1 4\nOWLS\nowls\nnightingale")
    before = visitor.address
    visitor.press("Mend all")
    outcome = visitor.text("//*[@id='outcome']")
    assert outcome.startswith("1 puzzle mended, with 1 cell changed.")
    assert visitor.text(f"{ROWS}[2]").endswith("1 cell mended")
    assert "No way was found to mend every fault in puzzle 5." in outcome
    assert "What is left in puzzles 3 and 4" in outcome
    assert "rude word" not in visitor.text("//main")
    visitor.go(before)
    assert "1 rude word" in visitor.text("//*[@id='totals']")


def test_a_puzzle_that_needs_bends_offers_them_for_the_whole_book(visit):
    visitor = visit("2 4\nOWWR\nSLNE\nowls\nwren", BENT)
    visitor.follow("1 Puzzle 1")
    visitor.press("Allow bends in the whole book")
    assert visitor.text("//h2") == "No fault was found"


def test_print_warns_of_every_puzzle_that_the_overview_calls_faulty(visit):
    visitor = visit(
        RUDE, CLEAN, "2 4\nOWLS\nOWLS\nowls", MILD, "1 4\nOWLS\nowls\nowl", LISTED_TWICE, UNREAD, "1 4\nOWLS"
    )
    assert visitor.text("//h2") == "6 puzzles have faults"
    visitor.follow("Print or save")
    assert visitor.text("//*[@id='book-warning']//summary").startswith("6 puzzles have faults, counting puzzle 1.")
    assert visitor.texts("//*[@id='book-warning']//a") == [f"Puzzle {number}" for number in (3, 5, 6, 7, 8)]
    assert visitor.text("//*[@id='sheet-warning']").startswith("Puzzle 1: The grid spells 1 rude word.")


def test_the_counts_before_and_after_mending_add_up(visit):
    visitor = visit(RUDE, MILD, LISTED_TWICE, "1 4\nOWLS\nowls\nnightingale")
    assert visitor.text("//h2") == "3 puzzles have faults"
    assert "in 3 grids: 2 with faults and 1 with only mild words." in visitor.text(OFFER)
    visitor.press("Mend all")
    outcome = visitor.text("//*[@id='outcome']")
    assert outcome.startswith(
        "2 puzzles mended, with 2 cells changed. That is all of the 3 that were tried but puzzle 4."
    )
    assert visitor.texts(OFFER) == []


def test_an_older_version_offers_to_mend_what_the_later_corrections_leave(client, visit):
    visitor = visit(RUDE, RUDE, CLEAN, RUDE)
    for number in (2, 4):
        client.post(visitor.address.replace("/overview", f"~{number}/cell"), data={"row": 2, "col": 2, "letter": "q"})
    visitor.go(visitor.address)
    assert "in 1 grid. That is with your later corrections." in visitor.text(OFFER)
    visitor.press("Mend all")
    assert visitor.text("//*[@id='outcome']").startswith("1 puzzle mended, with 1 cell changed. The list")


@pytest.fixture
def second_is_corrected_meanwhile(monkeypatch):
    """Another tab saves puzzle 2 just before a change to the whole book is stored."""

    def replace_many(store, parent, maker, records, replace_many=Store.replace_many):
        store.add([Record(read_puzzle(REPEATED_AND_MISSING), Options())], parent=parent, maker=maker, number=2)
        return replace_many(store, parent, maker, records)

    monkeypatch.setattr(Store, "replace_many", replace_many)


@pytest.mark.usefixtures("second_is_corrected_meanwhile")
@pytest.mark.parametrize("second", [RUDE, CLEAN])
def test_a_puzzle_that_another_tab_changed_is_named_as_skipped_and_offered_again(visit, second):
    visitor = visit(RUDE, second)
    visitor.press("Mend all")
    outcome = visitor.text("//*[@id='outcome']")
    assert outcome.startswith("1 puzzle mended, with 1 cell changed.") and "No way" not in outcome
    assert "skipped puzzle 2, which you changed in another tab" in outcome
    assert "in 1 grid." in visitor.text(OFFER)


@pytest.mark.usefixtures("second_is_corrected_meanwhile")
def test_options_that_skipped_a_puzzle_are_not_said_to_be_set_for_all(visit):
    visitor = visit(BENT, BENT)
    visitor.field("Words run").value = "on"
    visitor.press("Apply to every puzzle")
    assert visitor.text("//*[@id='outcome']").startswith("The options are set. Back undoes this. This skipped puzzle 2")
