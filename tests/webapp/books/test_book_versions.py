"""What a change to an older version of a book keeps, and what the page says about it."""

import pytest

from solver import Options, read_puzzle
from tests.helpers import book_text
from tests.webapp.visitor import Visitor
from webapp.storage.record import Record
from webapp.storage.store import Store

ENDS = ("", "~2", "~3")
PUZZLE = read_puzzle("1 3\nCAT\ncat")


@pytest.fixture
def book(upload):
    return upload(book_text())


def correct(client, version, number, letter, col=1):
    """Put the letter into the first row of that puzzle, and return the address of the version that this makes."""
    response = client.post(f"{version}{ENDS[number - 1]}/cell", data={"row": 1, "col": col, "letter": letter})
    return response.location.split("?")[0].split("~")[0]


def digits(client, version):
    """Return the digits in each puzzle's grid. Only a correction puts one there."""
    grids = [str(client.get(f"{version}{end}/export/json").json["grid"]) for end in ENDS]
    return ["".join(filter(str.isdigit, grid)) for grid in grids]


def visit(client, address):
    visitor = Visitor(client)
    visitor.go(address)
    return visitor


def history(client, address):
    return visit(client, address).text("//*[@id='history']")


def test_a_correction_keeps_the_later_ones_of_other_puzzles(client, book):
    first = correct(client, book, 2, "2")
    second = correct(client, book, 3, "3")
    assert digits(client, second) == ["", "2", "3"]
    assert digits(client, correct(client, first, 1, "1")) == ["1", "2", "3"]
    assert (digits(client, book), digits(client, first)) == (["", "", ""], ["", "2", ""])


def test_back_still_undoes_a_correction_of_the_same_puzzle(client, book):
    correct(client, correct(client, book, 2, "7"), 3, "3")
    assert digits(client, correct(client, book, 2, "2", col=2)) == ["", "2", "3"]
    assert digits(client, correct(client, book, 1, "1")) == ["1", "2", "3"]


def test_another_makers_corrections_are_neither_named_nor_taken(app, client, book):
    correct(client, book, 2, "2")
    other = app.test_client()
    assert history(other, book) == ""
    correct(other, book, 3, "3")
    assert digits(other, correct(other, book, 1, "1")) == ["1", "", "3"]
    assert digits(client, correct(client, book, 1, "4")) == ["4", "2", ""]


def test_a_version_that_someone_sends_back_keeps_their_corrections_and_ones_own(app, client, book):
    theirs = correct(app.test_client(), book, 3, "3")
    correct(client, book, 2, "2")
    assert digits(client, correct(client, theirs, 1, "1")) == ["1", "2", "3"]


def test_a_deleted_correction_does_not_come_back(client, book):
    client.post(correct(client, book, 2, "2") + "/delete")
    assert history(client, book) == ""
    assert digits(client, correct(client, book, 3, "3")) == ["", "", "3"]


def test_an_older_version_says_so_and_leads_to_the_newest(client, book):
    newest = correct(client, correct(client, book, 2, "2"), 3, "3")
    said = "This is an older version. Open your newest. A change here keeps your later corrections to"
    assert history(client, f"{book}/overview") == f"{said} puzzles 2 and 3."
    assert history(client, f"{book}~2") == history(client, f"{book}~2/history") == f"{said} puzzle 3."
    for end in ("~2", "/overview"):
        assert visit(client, book + end).link("Open your newest") == newest + end
        assert history(client, newest + end) == ""


def test_an_older_version_of_a_single_puzzle_says_so(client, upload):
    address = upload("1 3\nCAT\ncat")
    correct(client, address, 1, "b")
    assert history(client, address) == "This is an older version. Open your newest."


def set_bends(client, version):
    return client.post(f"{version}/book/bends").location.split("/overview")[0]


def bends(client, version):
    return [visit(client, f"{version}{end}/edit").field("Words run").value == "on" for end in ENDS]


def test_back_undoes_a_change_to_the_whole_book_and_the_pages_say_so(client, book):
    bent = set_bends(client, book)
    assert history(client, f"{book}~2").endswith("A change here undoes your change to the whole book.")
    corrected = correct(client, book, 2, "2")
    assert (bends(client, bent), bends(client, corrected)) == ([True] * 3, [False] * 3)
    assert history(client, corrected).startswith("Your last change to the whole book is undone here.")
    assert visit(client, corrected).link("Open the version that has it") == bent
    assert history(client, correct(client, corrected, 3, "3")) == ""


def test_a_correction_outlives_the_undoing_of_a_change_to_the_whole_book(client, book):
    set_bends(client, correct(client, book, 2, "2"))
    assert "corrections to puzzle 2, but undoes your change to the whole book" in history(client, book)
    corrected = correct(client, book, 3, "3")
    assert (digits(client, corrected), bends(client, corrected)) == (["", "2", "3"], [False] * 3)


def test_a_change_to_the_whole_book_and_corrections_keep_each_other(client, book):
    correct(client, book, 2, "2")
    bent = set_bends(client, book)
    correct(client, bent, 3, "3")
    corrected = correct(client, bent, 1, "1")
    assert (digits(client, corrected), bends(client, corrected)) == (["1", "2", "3"], [True] * 3)
    assert history(client, bent + "/overview").endswith("corrections to puzzles 1 and 3.")


def test_a_correction_made_while_the_whole_book_is_changed_is_kept(tmp_path):
    store, (old, corrected, changed) = Store(tmp_path), (Record(PUZZLE, Options(), name) for name in "abc")
    book = store.add([old, old], maker="me")
    record_ids = store.record_ids(book)
    store.add([corrected], parent=book, maker="me", number=2)
    version, _ = store.replace_many(book, "me", dict.fromkeys(record_ids.values(), changed))
    assert [Record.decode(store.record(version, number)).name for number in (1, 2)] == ["c", "b"]
