"""A grid of which part may be missing."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from solver import cli, edit, solve
from solver.checks.wording import all_clear
from solver.doubts import NO_DOUBTS
from tests.helpers import text_of
from tests.photos import pictured, stored
from tests.webapp.visitor import Visitor, is_folded

GRID, WORDS = "3 5\nTIGER\nHERON\nBADGE\n", "tiger\nheron\nbadger\nemu"
IN_PART = "in the part that was read"
WARNING, STATUS, SUMMARY = "//*[@id='cut-off']", "//*[@id='status']", "//*[@class='summary']"


def cut(words=WORDS, parts=("right",), **doubts):
    return pictured(GRID + words, grid=parts, **doubts)


@pytest.fixture
def visit(client, tmp_path):
    def open_first(*puzzles, **settings):
        visitor = Visitor(client)
        visitor.go(stored(tmp_path, *puzzles, **settings))
        return visitor

    return open_first


@pytest.mark.parametrize("hints", [False, True])
@pytest.mark.parametrize(
    ("parts", "where", "edges"),
    [(("right",), "at the right.", 1), (("top", "left"), "at the top and at the left.", 2), (("middle",), "Glare", 0)],
)
def test_the_warning_says_where_once(visit, hints, parts, where, edges):
    visitor = visit(cut(parts=parts), hints=hints)
    assert where in visitor.text(WARNING) and not is_folded(visitor.find(WARNING))
    assert visitor.text("//main").count(where) == 1
    assert "the grid may be incomplete" in visitor.text(SUMMARY)
    assert len(visitor.html.xpath("//*[@class='cut-edges']/*")) == edges


@pytest.mark.parametrize("hints", [False, True])
@pytest.mark.parametrize("word", ["badger", "emu"])  # the first has a near miss
def test_a_word_is_not_called_absent_or_misspelt(visit, word, hints):
    visitor = visit(cut(), hints=hints)
    visitor.press(word) if hints else visitor.go(f"?word={word}")
    assert visitor.text(STATUS).startswith(f"{word} was not found {IN_PART}.")
    claims = ["not in the grid", "one letter off", "grid reads", "Spell it", "Respell", "Show the word"]
    assert [claim for claim in claims if claim in visitor.text("//main")] == []
    assert visitor.html.xpath("//*[@class='rings']/*") == []


def test_a_doubtful_word_can_still_be_respelt(visit):
    visitor = visit(pictured(GRID + "tiger\nher0n", grid=("right",), words=("her0n",)))
    visitor.go("?word=her0n")
    visitor.field("Spelling").value = "heron"
    visitor.press("Confirm or respell")
    assert visitor.column(1) == ["heron", "tiger"] and visitor.text(WARNING)


def test_the_headline_the_lists_and_the_check_speak_of_the_part_that_was_read(visit):
    visitor = visit(cut(), check=True)
    for part in (SUMMARY, "//*[@id='missing']/h2", "//*[@id='leftover']/summary", "(//*[@id='check']//li)[1]"):
        assert IN_PART in visitor.text(part)
    assert f"Nothing in the list was found {IN_PART}." in visit(cut("emu\nyak")).text("//main")


def test_there_is_no_all_clear_until_the_grid_is_said_to_be_whole(visit):
    visitor = visit(cut("tiger\nheron"), check=True)
    assert f"No fault was found {IN_PART}." in visitor.text("//main")
    visitor.press("The grid is whole")
    assert "No fault was found." in visitor.text("//main") and IN_PART not in visitor.text("//main")
    assert visitor.download("Download JSON").json["doubts"]["grid"] is False


def test_bends_are_not_offered(visit):
    bent = "2 4\nCAQD\nZTGO\ncat\ndog"
    assert "Search with bends" in visit(pictured(bent)).text("//main")
    assert "Search with bends" not in visit(pictured(bent, grid=("left",))).text("//main")


def test_a_books_overview_and_print_page(visit):
    visitor = visit(cut(), cut("tiger"))
    address = visitor.address
    for name in ("overview", "print"):
        visitor.go(f"{address}/{name}")
        text = visitor.text("//main").lower()
        assert text.count("part of the grid may be missing") == 2
        assert f"found {IN_PART}: badger, emu" in text.replace('"', "")


def test_typing_the_missing_part_ends_the_warning_once_the_list_fits(visit):
    visitor = visit(cut("tiger\nheron\nbadgers"))
    for rows, is_warned in (("TIGERE\nHERONM\nBADGER", True), ("TIGEREX\nHERONMX\nBADGERS", False)):
        visitor.follow("Type the missing part")
        assert "missing at the right" in visitor.text("//form")
        assert visitor.client.get(visitor.find("//form//img").get("src")).mimetype == "image/jpeg"
        visitor.field("Grid").value = rows
        visitor.press("Solve again")
        assert bool(visitor.html.xpath(WARNING)) == is_warned


def test_with_no_list_only_the_user_can_say_that_enough_was_typed():
    assert edit.with_grid(cut(""), "TIGERE\nHERONM\nBADGER").as_read.doubts.grid == ("right",)


def test_the_marked_picture_carries_the_warning(visit):
    def red_share(puzzle):
        pixels = np.asarray(Image.open(io.BytesIO(visit(puzzle).download("Download the picture").data)), int)[:60]
        return (pixels[..., 0] - pixels[..., 1] > 100).mean()

    assert red_share(cut()) > 0.7 and red_share(pictured(GRID + WORDS)) < 0.1


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("AB.\nCDX", ("right", "bottom", "middle")),
        ("ABX\nCDE", ("right", "bottom")),
        ("AB.X\nCDEX", ("bottom", "middle")),
        ("AB.\nCDE\nXXX", ("right", "middle")),
        ("XAB.\nXCDE", ("right", "bottom", "middle")),
    ],
)
def test_only_the_part_that_was_typed_is_settled(typed, left):
    puzzle = pictured("2 3\nAB.\nCDE\ncde", grid=("right", "bottom", "middle"))
    assert edit.with_grid(puzzle, typed).as_read.doubts.grid == left


def test_a_new_photo_keeps_a_separate_list_and_the_options(visit):
    visitor = visit(pictured(GRID, WORDS, grid=("right",), words=("emu",)), hints=True, first=True)
    visitor.follow("Take the photo again")
    visitor.solve("3 6\nTIGERE\nHERONM\nBADGER")
    visitor.follow("Show all answers")
    assert "3 of 4 words found" in visitor.text(SUMMARY) and "first only" in visitor.text(SUMMARY)
    assert 'may be misread: "emu"' in visitor.text("//main")


@pytest.mark.parametrize(("added", "is_doubtful"), [("", True), ("\nyak", False)])
def test_a_kept_list_keeps_its_doubts_its_photo_and_the_title(visit, added, is_doubtful):
    visitor = visit(replace(cut(words=WORDS, list=True), title="River Life"))
    visitor.follow("Take the photo again")
    visitor.follow("keep the 4 words")
    visitor.field("or paste the words").value = WORDS + added
    visitor.solve("3 6\nTIGERE\nHERONM\nBADGER")
    assert visitor.text("//h1") == "River Life"
    assert ("Part of the word list may be unread" in visitor.text("//main")) == is_doubtful
    assert visitor.client.get(visitor.find("//*[@id='list-picture']//img").get("src")).mimetype == "image/jpeg"


def test_another_list_takes_nothing_over(visit):
    visitor = visit(pictured(GRID, WORDS, grid=("right",), list=True))
    visitor.follow("Take the photo again")
    visitor.field("or paste the words").value = "ego\nray"
    visitor.solve("3 6\nTIGERE\nHERONM\nBADGER")
    assert "may be unread" not in visitor.text("//main")


def test_a_list_from_the_same_photo_is_kept_only_on_request(visit):
    visitor = visit(cut())
    visitor.follow("Take the photo again")
    assert visitor.field("or paste the words").value == "" and is_folded(visitor.field("Shortest word"))
    visitor.follow("keep the 4 words")
    assert visitor.field("or paste the words").value == WORDS


@pytest.mark.parametrize("format", ["listing", "report", "csv"])
def test_the_text_formats_do_not_change(format):
    assert text_of(solve(cut()), format) == text_of(solve(cut().read_with(doubts=NO_DOUBTS)), format)


def test_the_commands_notes(monkeypatch, tmp_path, capsys):
    (path := tmp_path / "puzzle.txt").write_text(GRID)
    monkeypatch.setattr("solver.cli.command.chosen_puzzles", lambda *_: {1: cut()})
    monkeypatch.setattr("solver.cli.command.more_words", lambda: ["yak"])
    assert cli.main([str(path), "--check", "--ask", "--format", "listing"]) == 0
    notes = capsys.readouterr().err
    assert "missing at the right. A word that was not found may be there." in notes
    assert f"emu was not found {IN_PART}." in notes and f"Couldn't find yak {IN_PART}" in notes
    assert all_clear(cut()) == f"No fault was found {IN_PART}."
