"""Finding the words yourself, as the server judges and draws it, without scripts."""

import pytest

from tests.helpers import sized
from tests.photos import pictured, stored
from tests.webapp.play.player import PETS, STATUS, Player

MESSAGE = sized(["TIGERH", "HERONI"]) + "tiger\nheron\n"
MISPRINT = sized(["TIGORWELL", "HERONDONE"]) + "tiger\nheron"
HIDDEN = "The answers are hidden. Drag along a word, or tap its two ends."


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
        ("0-0_9-9", HIDDEN),
        ("nonsense", HIDDEN),
    ],
)
def test_a_wrong_guess_changes_nothing(play, trace, status):
    player = play(PETS)
    assert (player.move(trace=trace, seen="9" * 30), player.struck) == (status, [])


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
    player.reload()
    assert player.struck == words


@pytest.mark.parametrize("move", [{"trace": "0-4_0-0"}, {"tick": "tiger"}, {"show": "tiger"}])
def test_a_misprinted_word_counts_and_does_not_garble_the_message(play, move):
    player = play(MISPRINT)
    player.move(trace="1-0_1-4")
    assert "trace or tick off tiger" in player.text("//*[@id='finished']") and "TIGORWELL" not in player.text(STATUS)
    player.move(**move)
    assert (player.struck, player.text("//*[@class='hidden-message']")) == (["tiger", "heron"], "WELL DONE")


def test_a_hint_tells_of_a_misprint(play):
    player = play(MISPRINT)
    player.press("tiger")
    assert "one letter off" in player.text(STATUS) and "TIGOR" not in player.text(STATUS)
    player.press("Show the word")
    assert "the grid reads TIGOR" in player.text(STATUS) and "Change that letter" not in player.text(STATUS)


def test_on_a_photo_the_odd_letter_of_a_traced_word_is_corrected_in_one_click(client, tmp_path):
    player = Player(client, stored(tmp_path, pictured(MISPRINT), hints=True))
    assert player.move(trace="0-0_0-4").startswith("You found tiger, but the grid reads TIGOR.")
    player.press("Change that letter to E")
    assert set(player.marked) == {("tiger", "0,0,E")} and not player.html.xpath("//*[@data-near-miss]")


@pytest.mark.parametrize("trace", ["0-0_1-2", "1-2_0-0", "0-0_0-1_0-2_1-2", "0-0_1-0_1-1_1-2"])
def test_a_bent_word_is_found_by_its_ends_or_its_path(play, trace):
    player = play("2 3\nLIO\nXXN\nlion", bends="on")
    player.move(trace=trace)
    player.reload()
    assert player.marked == [("lion", "0,0,E")]


def test_the_path_that_was_traced_is_the_one_that_stays(play):
    player = play("2 3\nLIO\nION\nlion", bends="on")
    player.move(trace="0-0_1-0_1-1_1-2")
    player.reload()
    assert player.marked == [("lion", "0,0,S")]


def test_hints_stay_and_a_word_that_was_shown_stays_marked(play):
    player = play(PETS)
    player.press("cat")
    player.press("cow")
    player.press("cow")
    assert len(player.html.xpath("//circle")) == 2 and player.marked == []
    player.press("Show the word")
    player.follow("Close")
    assert len(player.html.xpath("//circle")) == 1 and player.marked == [("cow", "0,0,S")]


def test_ticking_off_unticking_and_starting_again(play):
    player = play(PETS)
    player.tick("cat")
    player.tick("emu")
    player.tick("cat")
    assert (player.struck, player.marked) == (["emu"], [])
    player.press("Start again")
    assert player.struck == []
    player.press("Undo")
    assert player.struck == ["emu"]


def test_the_message_comes_only_at_the_end(play):
    player = play(MESSAGE)
    player.move(trace="0-0_0-4")
    player.go("?leftover=1")
    assert player.html.xpath("//*[@class='lit' or @class='hidden-message']") == []
    player.go(player.path)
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


def test_any_puzzle_can_be_played_and_its_answers_keep_the_progress(client, upload):
    player = Player(client)
    player.go(upload(PETS))
    player.press("Hide the answers")
    player.follow("Print or save")
    player.follow("Back to the puzzle")
    player.tick("cat")
    player.follow("Show all answers")
    assert len(player.marked) == 3
    player.change("cell", row=2, col=2, letter="Z")
    assert player.find("//*[@id='recent-entry']").get("data-progress") == "1 of 3 words found"
    player.follow("Hide the answers")
    assert player.struck == ["cat"]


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


def test_a_made_puzzle_ends_with_its_own_message(play):
    player = play("tiger\nheron", make="easy", message="Well done, Zqx!")
    player.tick("tiger")
    assert "Zqx" not in player.text("//main")
    player.tick("heron")
    assert player.text("//*[@class='hidden-message']") == "Well done, Zqx!"


def test_a_long_bent_word_is_said_to_bend(play):
    player = play("2 4\nBADG\nXSRE\nbadgers", bends="on")
    assert player.move(show="badgers").startswith("badgers starts at row 1, column 1 and bends.")
