"""Finding the words yourself, as the server judges and draws it, without scripts."""

from urllib.parse import urlencode

import pytest

from solver import limits
from tests.helpers import sized
from tests.webapp.visitor import Visitor

STATUS = "//*[@id='status']"
PETS = sized(["CATXW", "OQQQO", "WQQQC"]) + "cat\ncow\nemu"
MESSAGE = sized(["TIGERH", "HERONI"]) + "tiger\nheron\n"


class Player(Visitor):
    def move(self, **parts):
        """Go where the scripts would, and return the status."""
        self.go("?" + urlencode({"found": self.found, **parts}))
        return self.text(STATUS)

    def tick(self, word):
        box = self.find(f"//button[@aria-label='Found {word}']")
        form = next(box.iterancestors("form"))
        self.go("?" + urlencode([*form.form_values(), (box.get("name"), box.get("value"))]))

    @property
    def found(self):
        return self.find("//*[@id='hints']").get("data-found")

    @property
    def struck(self):
        return self.texts("//li[button[@aria-checked='true']]")

    @property
    def marked(self):
        return [(mark.get("data-word"), mark.get("data-hit")) for mark in self.html.xpath("//*[@data-hit]")]


@pytest.fixture
def play(client, upload):
    def start(puzzle, **options):
        player = Player(client)
        player.go(upload(puzzle, hints="on", **options))
        return player

    return start


@pytest.mark.parametrize("options", [{}, {"first": "on"}])
@pytest.mark.parametrize(("trace", "place"), [("0-0_2-0", "0,0,S"), ("2-0_0-0", "0,0,S"), ("0-4_2-4", "2,4,N")])
def test_a_word_counts_from_either_end_and_in_any_of_its_places(play, options, trace, place):
    player = play(PETS, **options)
    assert player.move(trace=trace) == "You found cow."
    assert player.move(trace=trace) == "You already have cow."
    assert (player.struck, player.marked) == (["cow"], [("cow", place)])


@pytest.mark.parametrize(
    ("trace", "status"),
    [
        ("0-0_0-3", "CATX is not one of the answers."),
        ("0-0_1-2", "Those letters are not in a straight line."),
        ("0-0_0-0", "Those letters are not in a straight line."),
        ("0-0_9-9", "The answers are hidden."),
        ("nonsense", "The answers are hidden."),
    ],
)
def test_a_wrong_guess_changes_nothing(play, trace, status):
    player = play(PETS)
    assert (player.move(trace=trace), player.found) == (status, "")


@pytest.mark.parametrize(
    ("puzzle", "trace", "words"),
    [
        ("1 5\nKAESE\nKäse\nemu", "0-4_0-0", ["Käse"]),
        ("1 4\nSTOP\nstop\npots", "0-0_0-3", ["stop", "pots"]),
        ("2 3\nIJ S X\nA B C\nijs\nabc", "0-0_0-1", ["ijs"]),
        ("1 4\nשלום\nשלום", "0-0_0-3", ["שלום"]),
        ("1 5\nHERON", "0-0_0-3", ["hero"]),
    ],
)
def test_words_of_every_kind_are_found_and_kept(play, puzzle, trace, words):
    player = play(puzzle)
    player.move(trace=trace)
    player.move()
    assert player.struck == words


def test_a_misprinted_word_is_named(play):
    assert play("1 5\nTIGOR\ntiger").move(trace="0-4_0-0").startswith("That is one letter off tiger")


@pytest.mark.parametrize("trace", ["0-0_1-2", "1-2_0-0", "0-0_0-1_0-2_1-2", "0-0_1-0_1-1_1-2"])
def test_a_bent_word_is_found_by_its_ends_or_its_path(play, trace):
    player = play("2 3\nLIO\nXXN\nlion", bends="on")
    player.move(trace=trace)
    player.move()
    assert player.marked == [("lion", "0,0,E")]


def test_the_path_that_was_traced_is_the_one_that_stays(play):
    player = play("2 3\nLIO\nION\nlion", bends="on")
    player.move(trace="0-0_1-0_1-1_1-2")
    player.move()
    assert player.marked == [("lion", "0,0,S")]


def test_hints_stay_and_a_word_that_was_shown_stays_marked(play):
    player = play(PETS)
    player.follow("cat")
    player.follow("cow")
    assert len(player.html.xpath("//circle")) == 2 and player.marked == []
    player.follow("Show the word")
    player.follow("Close")
    assert len(player.html.xpath("//circle")) == 1 and player.marked == [("cow", "0,0,S")]


def test_ticking_off_unticking_and_starting_again(play):
    player = play(PETS)
    player.tick("cat")
    player.tick("emu")
    player.tick("cat")
    assert (player.struck, player.marked) == (["emu"], [])
    player.follow("Start again")
    assert player.struck == []
    player.follow("Undo")
    assert player.struck == ["emu"]


def test_the_message_comes_only_at_the_end(play):
    player = play(MESSAGE)
    player.move(trace="0-0_0-4", leftover=1)
    assert player.html.xpath("//*[@class='lit' or @class='hidden-message']") == []
    player.tick("heron")
    assert player.text("//*[@class='hidden-message']") == "HI"
    player.follow("Show in the grid")
    assert player.texts("//*[@class='lit']") == ["H", "I"]


def test_a_word_that_is_not_in_the_grid_is_neither_needed_nor_claimed(play):
    player = play(PETS)
    player.tick("cat")
    player.tick("cow")
    assert (
        player.text("//*[@id='finished']") == "Finished You have every word that the search found. It did not find emu."
    )


def test_progress_means_the_same_words_after_an_edit(play, client):
    player = play(PETS)
    player.move(trace="0-0_0-2")
    player.move(trace="0-4_2-4")
    path, query = player.address.partition("?")[0], urlencode({"found": player.found})
    player.go(client.post(f"{path}/removal?{query}", data={"word": "cat"}).location)
    assert player.marked == [("cow", "2,4,N")]
    player.go(client.post(f"{path}/cell?{query}", data={"row": 1, "col": 5, "letter": "Z"}).location)
    assert player.struck == ["cat"]


@pytest.mark.parametrize("entry", ["", "x", "0-0", "0-0c9", "9-9c2", "0-0a2", "0-0c1g1", "0-0c999"])
def test_an_entry_that_makes_no_sense_is_dropped(play, entry):
    player = play(PETS)
    player.tick("cat")
    player.move(found=player.found.removesuffix("t") + entry)
    assert player.found == ""


def test_a_full_address_says_so(play, monkeypatch):
    monkeypatch.setattr(limits, "PROGRESS_CHARACTERS", limits.Limit(10, "characters"))
    player = play(PETS)
    player.tick("cat")
    player.tick("cow")
    assert player.struck == ["cat"] and player.text(STATUS).startswith("No more words can be kept")


def test_no_link_repeats_a_move(client, upload):
    address = upload(PETS, hints="on")
    assert not any("tick=" in client.get(f"{address}?answers={answers}&tick=cat").text for answers in (0, 1))


def test_any_puzzle_can_be_played_and_its_answers_keep_the_progress(client, upload):
    player = Player(client)
    player.go(upload(PETS))
    player.press("Hide the answers")
    player.follow("Print or save")
    player.follow("Back to the puzzle")
    player.tick("cat")
    found = player.found
    player.follow("Show all answers")
    assert len(player.marked) == 3 and urlencode({"found": found}) in player.address


def test_the_message_is_what_the_players_own_marks_leave(play):
    player = play(
        sized(["SCATTER", "HAMSTER", "LEOPARD", "GIRAFFE", "CATHARE"]) + "hamster\nleopard\ngiraffe\nhare\ncat"
    )
    for word in ("hamster", "leopard", "giraffe", "hare"):
        player.tick(word)
    assert "read STERCAT." in player.move(trace="0-1_0-3")
    assert "You found cat" in (status := player.move(trace="4-0_4-2")) and "read SCATTER." in status


def test_bends_are_offered_while_the_answers_are_hidden(play):
    player = play(sized(["TIGHER", "XREQNO", "QQQZZZ"]) + "tiger\nheron")
    player.press("Search with bends")
    assert player.move(trace="0-0_1-1").startswith("You found tiger") and not player.html.xpath("//*[@id='results']")
