"""What the server draws for a puzzle. Whatever needs scripts or layout is in tests/browser."""

from functools import partial
from threading import Event

import lxml.html
import pytest
from reportlab.lib.utils import ImageReader
from werkzeug.http import parse_options_header

from tests.drawing import draw_sheet, pdf, picture
from tests.helpers import BOOK, COMEDY, hide, random_rows
from tests.webapp.visitor import Visitor, is_folded
from webapp.storage.store import Store

MISPRINT = "3 5\nTIGOR\nHELLO\nOWLSQ\ntiger\nowls"
FOUND_WORDS = "//*[@id='results']//a[starts-with(@class, 'word')]"


@pytest.fixture
def visitor(client):
    return Visitor(client)


def test_an_ordinary_puzzle_is_drawn_whole_on_one_page(visitor):
    visitor.solve(COMEDY.read_bytes())
    assert visitor.texts("//*[@id='navigator' or contains(@class, 'pager')]") == []
    assert len(visitor.texts("//*[@id='grid']//*[@class='letters']//text")) == 18 * 18


def test_no_word_list_draws_one_page_of_the_longest_words(visitor):
    visitor.solve("\n".join(COMEDY.read_text().splitlines()[:21]))
    assert "dictionary" in visitor.text("//*[@id='language']")
    assert visitor.texts("//*[@id='not-found']") == []
    first = list(map(int, visitor.column(5)))
    visitor.follow("Next page")
    second = list(map(int, visitor.column(5)))
    assert first + second == sorted(first + second, reverse=True)
    assert len(visitor.texts("//*[@id='grid']//*[@data-hit]")) == len(second) == len(first) > 0


def test_routine_notes_are_folded_and_a_warning_shows(visitor):
    visitor.solve("CAT\nOXX\nWXX\n\nCAT", "COW")
    assert is_folded(visitor.find("//li[contains(., 'There is no size line')]"))
    assert visitor.text("//*[@aria-label='Warnings']/summary").startswith("The separate word list replaces")


def test_skipped_words_are_not_said_to_be_found(visitor):
    visitor.field("Shortest word").value = "9"
    visitor.solve("1 3\nCAT\ndog")
    assert "Every word was skipped" in visitor.text("//main")
    assert "is in the grid" not in visitor.text("//main")


def test_the_filter_and_the_sort_ignore_accents(visitor):
    visitor.solve("3 7\nECLAIRS\nFIGLAIR\nDATEXXX\nfig\néclairs\ndate\nlair")
    assert visitor.texts(FOUND_WORDS) == ["date", "éclairs", "fig", "lair", "lair"]
    visitor.go("?q=ECLAIRS")
    assert visitor.texts(FOUND_WORDS) == ["éclairs"]
    assert visitor.text("//*[@id='offer']") == ""
    visitor.go("?q=laïr")
    assert visitor.texts(FOUND_WORDS) == ["lair", "lair", "éclairs"]


def test_editing_words_and_options(visitor):
    visitor.solve(MISPRINT)
    visitor.follow("Edit")
    visitor.field("Words One a line").value = "hello\nHELL"
    visitor.field("Exact").checked = True
    visitor.press("Solve again")
    assert "hello" in visitor.text("//*[@id='not-found']")
    assert visitor.column(1) == ["HELL"]


def test_edit_hides_the_answers_even_after_they_were_shown(visitor):
    visitor.solve(MISPRINT)
    visitor.go("?sort=row&q=l&word=owls")
    for _ in range(2):
        visitor.follow("Edit")
        visitor.field("Hide the answers").checked = True
        visitor.press("Solve again")
        assert visitor.text("//*[@id='status']").startswith("The answers are hidden.")
        visitor.follow("Show all answers")
        assert visitor.column(1) == ["owls"]


def test_earlier_versions_are_deleted_too_by_default(visitor, client):
    visitor.solve("2 3\nCAT\nDIG\ncat\ndog")
    addresses = [visitor.address]
    for letter in "UO":
        for label, value in [("Row", "2"), ("Column", "2"), ("Letter", letter)]:
            visitor.field(label).value = value
        visitor.press("Solve again")
        addresses.append(visitor.address)
    assert visitor.field("Also delete the 2 earlier versions").checked
    visitor.press("Delete this puzzle")
    assert "The puzzle was deleted, with 2 earlier versions." in visitor.text("//main")
    assert "hidden" in visitor.find("//*[@id='recent']").attrib
    assert [client.get(address).status_code for address in addresses] == [404] * 3


def test_the_svg_download_has_the_pages_highlights(visitor):
    visitor.solve(COMEDY.read_bytes())
    downloaded = lxml.html.fromstring(visitor.download("Download SVG").data)
    in_file, on_page = (sorted(line.items() for line in one.iter("line")) for one in (downloaded, visitor.html))
    assert len(on_page) == 10
    assert in_file == on_page


def test_downloads_keep_their_letters(visitor, client):
    visitor.solve("# Зима в лесу\n1 4\nCAFE\ncafé")
    _, details = parse_options_header(visitor.download().headers["Content-Disposition"])
    assert details["filename"] == "зима-в-лесу.report.txt"
    plain = client.get(f"{visitor.address}/export/csv").data
    assert plain.startswith(b"Word,")
    assert visitor.download("Download CSV").data == b"\xef\xbb\xbf" + plain


def test_turning_to_another_page_of_a_pdf(visitor):
    visitor.solve(pdf(draw_sheet, partial(draw_sheet, rows=random_rows(8, 9))))
    visitor.follow("Next puzzle")
    assert "8 × 9" in visitor.text("//*[@class='summary']")
    assert visitor.find("//*[@id='photo']//image").get("href").endswith("/picture/2")


def test_a_scanned_book_shows_its_first_puzzle_while_the_rest_is_read(visitor, monkeypatch):
    def scan(seed, canvas):
        words = list(BOOK.values())[seed]
        canvas.drawImage(ImageReader(picture(draw_sheet, hide(words, 9, 10, seed), words)), 0, 0, 612, 792)

    seen, finished, extend = Event(), Event(), Store.extend

    def extend_once_seen(store, family, records, pictures, left):
        """However quickly the later puzzles are read, they are stored only after the first has been seen."""
        if records:
            seen.wait(60)
        is_kept = extend(store, family, records, pictures, left)
        if not left:
            finished.set()
        return is_kept

    monkeypatch.setattr(Store, "extend", extend_once_seen)
    visitor.solve(pdf(*(partial(scan, seed) for seed in range(3))))
    seen.set()
    assert "of 3 pages read" in visitor.text("//*[@id='turner']")
    assert finished.wait(120)
    visitor.go(visitor.address)
    assert visitor.text("//*[@id='turner']/a[@title]") == "Puzzle 1 of 3"
    visitor.follow("Next puzzle")
    assert len(visitor.texts("//*[@id='photo']//*[@data-word='TRACTOR']")) == 1
