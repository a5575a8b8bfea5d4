"""Answers are hidden for a whole book, and appear only when they are asked for."""

from dataclasses import replace
from urllib.parse import urljoin, urlsplit

import lxml.html
import pytest
from werkzeug.test import Client

from solver import Options, read_puzzle
from solver.model import Piece
from solver.notes import Note, routine
from tests.helpers import sized
from tests.webapp.play.player import PETS, Player
from webapp.storage.record import Record
from webapp.storage.store import Store

BOOK = PETS + "\n\n" + sized(["TIGERWELL", "HERONDONE"]) + "tiger\nheron\n\n" + sized(["OTTERS", "QQQQQQ"]) + "otetr"
ANSWERS = [
    "data-hit",
    'id="results"',
    "WELL",
    "DONE",
    "otter",
    "row 1",
    "/export/",
    "cannot be found",
    "SECRET",
    'class="changed"',
]


def crawl(client, start):
    """Return every page that links lead to, but for those that say that they show answers."""
    pages, waiting = {}, [start]
    while waiting:
        address = waiting.pop()
        if address in pages or not address.startswith("/puzzles/") or "answers=1" in address or "peek=1" in address:
            continue
        pages[address] = client.get(address, follow_redirects=True).text
        links = lxml.html.fromstring(pages[address]).xpath("//a/@href")
        waiting += [urljoin(address, link).partition("#")[0] for link in links]
    return pages


def without_grid(page):
    """The Edit form has the rows, in which any word stands."""
    html = lxml.html.fromstring(page)
    for box in html.xpath("//textarea[@name='puzzle_text']"):
        box.drop_tree()
    return lxml.html.tostring(html, encoding="unicode")


@pytest.mark.parametrize("way", ["Hide the answers of every puzzle", "Send to players", "upload"])
def test_nothing_that_is_sent_for_a_hidden_book_holds_an_answer(app, client, upload, way):
    teacher = Player(client, upload(BOOK, check="on", **{"hints": "on"} if way == "upload" else {}))
    if way != "upload":
        teacher.press(teacher.text(f"//button[starts-with(., '{way[:15]}')]"))
    link = urlsplit(teacher.text("//code")).path if way.startswith("Send") else teacher.path
    pages = crawl(app.test_client(), link) | crawl(client, f"{link}~2?word=tiger&hit=all&leftover=1&check=1")
    assert {f"{link}~3", f"{link}/overview", f"{link}/print", f"{link}~2/edit"} <= set(pages)
    assert [(at, part) for at, page in pages.items() for part in ANSWERS if part in without_grid(page)] == []


def test_notes_left_out_text_and_mended_cells_are_not_sent(client, tmp_path):
    puzzle = replace(read_puzzle(PETS), noted=(Note("SECRET 1"), routine("SECRET 2"))).shown_with(mended=((0, 0),))
    record = Record(puzzle.read_with(left_out=(Piece("SECRET 3"),)), Options())
    player = Player(client, f"/puzzles/{Store(tmp_path).add([record], hidden=True)}")
    assert [part for page in crawl(client, player.path).values() for part in ANSWERS if part in page] == []
    player.follow("Show 2 notes")
    assert player.text("//main").count("SECRET") == 3


def test_a_made_puzzles_message_is_not_in_its_edit_form(client, play):
    player = play("tiger\nheron", make="easy", message="SECRET", pages="keys")
    for page in ("edit", "make"):
        assert 'value="SECRET"' not in client.get(f"{player.path}/{page}", follow_redirects=True).text
    player.follow("Show all answers")
    player.follow("Edit")
    assert player.field("Hidden message").value == "SECRET"


def test_answers_are_shown_for_one_puzzle(play):
    player = play(BOOK)
    player.follow("Show all answers")
    player.change("cell", row=2, col=2, letter="Z")
    assert player.marked
    player.follow("Next puzzle")
    assert not player.marked


def test_a_later_correction_in_a_tab_that_shows_answers_unhides_nothing(client, upload):
    shown = Player(client, upload(BOOK) + "~2")
    hidden = Player(client, client.post(f"{shown.path.removesuffix('~2')}/hiding").location)
    shown.change("cell", row=1, col=9, letter="Z")
    hidden.change("cell", row=2, col=2, letter="Z")
    hidden.follow("Next puzzle")
    assert "Z" in hidden.text("//*[@id='grid']") and not hidden.marked


def test_the_print_pages_link_to_the_check_asks_first(play):
    player = play(PETS)
    player.follow("Print or save")
    player.follow("Check this puzzle")
    assert not player.marked
    player.follow("Show this puzzle’s answers")
    assert player.marked and "emu" in player.text("//*[@id='check']")


def test_a_hidden_books_overview_has_the_players_progress_and_its_faults_on_request(play):
    player = play(BOOK)
    player.tick("cat")
    player.follow("Puzzle 1 of 3")
    assert player.texts("//ol/li/span") == ["1 of 3 words found", "2 words to find", "1 word to find"]
    player.follow("Show the book’s faults")
    player.press("Mend all")
    assert "otter" in player.text("//*[@id='misspelt']")


def test_the_link_for_players_is_the_same_each_time_and_goes_with_the_puzzle(client, upload):
    teacher, links = Player(client, original := upload(PETS)), set()
    for _ in range(2):
        teacher.press(teacher.text("//button[starts-with(., 'Send')]"))
        links.add(teacher.text("//code"))
        teacher.follow("Back to the puzzle")
    assert (teacher.path, teacher.text("//*[@id='history']"), len(links)) == (original, "", 1)
    teacher.change("cell", row=2, col=2, letter="Z")
    form = teacher.text("//*[@id='delete']")
    assert "So will the link for players" in form and "the 1 earlier version" in form
    teacher.press("Delete this puzzle")
    assert client.get(links.pop()).status_code == 404


def test_under_a_gate_the_link_admits_a_phone_and_only_the_computer_has_the_secret(phones, client, upload):
    phone = Client(phones.gate)
    page = lxml.html.fromstring(client.post(f"{upload(PETS)}/send", follow_redirects=True).text)
    link = urlsplit(page.findtext(".//code"))
    assert link.netloc == "127.0.0.2:80"
    assert 'id="hints"' in phone.get(f"{link.path}?{link.query}", follow_redirects=True).text
    assert link.query not in phone.get(f"{link.path}/send").text


def test_a_book_that_is_sent_again_has_the_later_corrections(client, upload):
    book = upload(BOOK)
    links = [client.post(f"{book}/send").location]
    client.post(f"{book}~2/cell", data={"row": 1, "col": 9, "letter": "Z"})
    links += [client.post(f"{book}/send").location for _ in range(2)]
    old, new, again = (link.partition("/send")[0] for link in links)
    assert ["Z" in str(client.get(f"{link}~2/export/json").json["grid"]) for link in (old, new)] == [False, True]
    client.post(f"{book}/delete")
    assert new == again and {client.get(link).status_code for link in (old, new)} == {404}


def test_a_sheet_of_clues_is_played_by_its_clues(client, play):
    player = play("tiger: A striped cat\nheron: It wades", make="easy", list="clues")
    pages = crawl(client, player.path)
    assert [address for address, page in pages.items() if "tiger" in page.lower()] == []
    player.tick("2. It wades")
    assert player.texts("//*[@id='hints']//li") == ["1. A striped cat", "2. It wades: heron"]
