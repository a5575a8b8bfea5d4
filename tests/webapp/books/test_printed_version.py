"""Which version is printed after Back or in a second tab, and what the page says of it."""

from urllib.parse import urlencode

import pypdfium2
import pytest

from tests.webapp.visitor import Visitor

BOOK = "2 4\nOWLZ\nQZJX\nowls\n2 4\nQZJX\nGOAZ\ngoat\n"


@pytest.fixture
def book(upload):
    return upload(BOOK)


def correct(client, address, row, letter):
    """Correct the last letter of a row, and return the address of the version that this makes."""
    response = client.post(f"{address}/cell", data={"row": row, "col": 4, "letter": letter})
    return response.location.split("?")[0].split("~")[0]


def print_page(client, address):
    visitor = Visitor(client)
    visitor.go(address)
    visitor.follow("Print or save")
    return visitor


def rows_in(response):
    """Return the rows of the two words, as a PDF has them."""
    text = "".join(
        "".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(response.data)
    )
    return [row for row in ("OWLZ", "OWLS", "GOAZ", "GOAT") if f"{row}QZJX" in text or f"QZJX{row}" in text]


def printed(visitor, **changes):
    form = visitor.find("//form[@id='printing']")
    return rows_in(visitor.client.get(f"{form.action}?{urlencode(dict(form.form_values()) | changes)}"))


def said(visitor):
    return visitor.text("//*[@id='history']")


def warned_of(visitor):
    return [text.split(":")[0] for text in visitor.texts("//*[@id='warnings']//p")]


def test_an_older_overview_prints_the_later_corrections_with_their_warnings(client, book):
    correct(client, f"{book}~2", 2, "t")
    visitor = print_page(client, f"{book}/overview")
    assert said(visitor).startswith("This prints your newest version, with your later corrections to puzzle 2.")
    assert printed(visitor) == ["OWLZ", "GOAT"]
    assert warned_of(visitor) == ["Puzzle 1"]
    visitor.follow("Print it without them")
    assert (printed(visitor), warned_of(visitor)) == (["OWLZ", "GOAZ"], ["Puzzle 1", "Puzzle 2"])
    assert said(visitor).startswith("This prints the older version")


def test_a_print_page_that_waited_in_another_tab_prints_them_too(client, book):
    visitor = print_page(client, f"{book}/overview")
    correct(client, f"{correct(client, book, 1, 's')}~2", 2, "t")
    assert (printed(visitor), printed(visitor, all="0")) == (["OWLS", "GOAT"], ["OWLS"])


def test_a_warning_leads_to_the_puzzle_as_it_is_printed(client, book):
    newest = correct(client, f"{book}~2", 2, "x")
    assert print_page(client, f"{book}/overview").link("Puzzle 2") == f"{newest}~2?check=1"


def test_the_books_downloads_have_them_and_an_export_is_of_its_own_version(client, book):
    correct(client, f"{book}~2", 2, "t")
    assert rows_in(client.get(f"{book}/book/pdf")) == ["OWLZ", "GOAT"]
    assert client.get(f"{book}/book/faults").text.splitlines()[1:] == ["1,1,,missing,owls,,,"]
    assert rows_in(client.get(f"{book}~2/export/pdf")) == ["GOAZ"]
    assert client.get(f"{book}~2/export/faults").text.splitlines()[1:] == ["2,1,,missing,goat,,,"]


def test_someone_else_prints_the_version_of_their_link(app, client, book):
    correct(client, f"{book}~2", 2, "t")
    visitor = print_page(app.test_client(), f"{book}/overview")
    assert (said(visitor), printed(visitor)) == ("", ["OWLZ", "GOAZ"])


def test_back_undoes_a_change_to_the_puzzle_that_is_shown(client, book):
    correct(client, f"{correct(client, book, 1, 's')}~2", 2, "t")
    visitor = print_page(client, f"{book}~2")
    assert (printed(visitor), printed(visitor, all="1")) == (["GOAZ"], ["OWLS", "GOAZ"])
    assert "corrections to puzzle 1. It leaves out your later changes to puzzle 2." in said(visitor)
    visitor.follow("Print your newest")
    assert (printed(visitor), said(visitor)) == (["GOAT"], "This prints your newest version.")


def test_a_single_puzzle_is_printed_as_it_is_shown(client, upload):
    address = upload("2 4\nOWLZ\nQZJX\nowls")
    correct(client, address, 1, "s")
    visitor = print_page(client, address)
    assert (printed(visitor), "It leaves out your later changes." in said(visitor)) == (["OWLZ"], True)


def test_back_undoes_mend_all_and_the_page_leads_to_the_mended_book(client, book):
    client.post(f"{book}/book/mend")
    visitor = print_page(client, f"{book}/overview")
    assert (printed(visitor), warned_of(visitor)) == (["OWLZ", "GOAZ"], ["Puzzle 1", "Puzzle 2"])
    assert "It leaves out your change to the whole book" in said(visitor)
    visitor.follow("Print your newest")
    assert (printed(visitor), warned_of(visitor)) == (["OWLS", "GOAT"], [])
