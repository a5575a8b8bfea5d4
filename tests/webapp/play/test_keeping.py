"""A game has one home, and only unticking and Start again take a mark away."""

import pytest

from solver import limits
from tests.webapp.play.player import PETS, Player
from tests.webapp.stores import sql
from webapp import create_app
from webapp.serving.maker import COOKIE

# As release 8d7bea3 wrote it: cow is traced upwards, emu is ticked off, and cat has a hint.
FOUND = "mdQ_n2-4a2.QWFAgt.nl5Dqh"


def test_a_move_in_an_older_tab_adds_to_the_game(play, client):
    one = play(PETS)
    other = Player(client, one.path)
    one.tick("cat")
    one.change("cell", row=2, col=2, letter="Z")
    other.move(trace="0-0_2-0")
    one.reload()
    assert one.struck == other.struck == ["cat", "cow"]
    assert "?" not in one.address + other.address


@pytest.mark.parametrize("removal", [{"again": "1"}, {"untick": "cat"}])
def test_a_move_that_is_sent_twice_counts_once(play, removal):
    player = play(PETS)
    player.move(**removal, id="its answer was lost")
    player.tick("cat")
    player.move(**removal, id="its answer was lost")
    assert player.struck == ["cat"]


@pytest.mark.parametrize("move", [{"trace": "0-0_0-2"}, {"show": "cat"}, {"tick": "cat"}])
def test_a_move_that_changed_nothing_does_not_count_when_it_is_sent_again(play, move):
    player = play(PETS)
    for fields in [move, move | {"id": "twice"}, {"untick": "cat"}, move | {"id": "twice"}]:
        player.move(**fields)
    assert player.struck == []


def test_undo_keeps_what_was_marked_since(play):
    player = play(PETS)
    for move in [{"trace": "0-0_0-2"}, {"again": "1"}, {"again": "1"}, {"tick": "cow"}, {"undo": "1"}]:
        player.move(**move)
    assert (player.struck, player.marked) == (["cat", "cow"], [("cat", "0,0,E")])


def test_marks_outlast_edits_and_are_whole_again_after_back(play):
    player = play(PETS)
    first = player.path
    player.move(trace="0-0_0-2")
    player.move(trace="0-4_2-4")
    player.tick("emu")
    player.change("removal", word="cat")
    player.change("spelling", word="emu", spelling="emus")
    player.change("edit", puzzle_text="QCATXW\nQOQQQO\nQWQQQC", hints="on")
    assert (player.struck, player.marked) == (["cow", "emus"], [])
    player.move(trace="0-1_2-1")
    player.go(first)
    assert (player.struck, player.marked) == (["cat", "cow", "emu"], [("cat", "0,0,E"), ("cow", "2,4,N")])


def test_a_new_grid_of_the_same_words_is_a_new_game(play):
    player = play(PETS)
    first = player.path
    player.tick("cat")
    player.follow("Show all answers")
    player.follow("New grid from these words")
    player.press("Save and open")
    assert player.struck == [] and player.find("//*[@id='hints']") is not None
    player.go(first)
    assert player.struck == ["cat"]


@pytest.mark.parametrize(
    ("query", "struck", "marked"),
    [
        (f"found={FOUND}", ["cow", "emu"], ["cow"]),
        (f"found={FOUND}&trace=0-0_0-2", ["cat", "cow", "emu"], ["cat", "cow"]),
        (f"found={FOUND}&word=cat&hit=all", ["cat", "cow", "emu"], ["cat", "cow"]),
        (f"found={FOUND}&word=cat&hit=0,0,E&answers=1", ["cow", "emu"], ["cow"]),
        (f"found={FOUND}&untick=cow", ["emu"], []),
        (f"found={FOUND}&again=1", [], []),
        ("tick=cat", ["cat"], []),
        ("found=mdQ_nx.nl5Dq0-0c999.nonsense", [], []),
    ],
)
def test_the_marks_in_a_released_link_are_taken_in(app, play, query, struck, marked):
    path = play(PETS).path
    player = Player(app.test_client(), f"{path}?{query}")
    assert "found" not in player.address
    player.go(path)
    assert (player.struck, sorted(word for word, _ in player.marked)) == (struck, marked)


def test_a_released_link_moves_no_mark_and_brings_none_back(play):
    player = play(PETS)
    player.move(trace="0-0_2-0")
    player.go(f"?found={FOUND}")
    assert (player.struck, player.marked) == (["cow", "emu"], [("cow", "0,0,S")])
    player.tick("emu")
    player.go(f"?found={FOUND}")
    assert player.struck == ["cow"]


def test_another_device_joins_the_game_with_its_own_marks_and_no_other_right(app, play):
    player = play(PETS)
    player.tick("cat")
    phone = Player(app.test_client(), path := player.path)
    for move in [{"tick": "emu"}, {"again": "1"}, {"trace": "0-0_2-0"}]:
        phone.move(**move)
    player.follow("Continue on another device")
    phone.go(player.text("//code"))
    assert (phone.path, phone.struck) == (path, ["cat", "cow"])
    phone.tick("emu")
    player.follow("Back to the puzzle")
    assert player.struck == ["cat", "cow", "emu"]
    assert phone.client.post(f"{path}/delete").status_code == 403


def test_games_go_with_the_puzzles_last_version(app, play, tmp_path):
    player = play(PETS)
    first = player.path
    player.tick("cat")
    player.change("cell", row=2, col=2, letter="Z")
    second = player.path
    player.follow("Continue on another device")
    Player(app.test_client(), player.text("//code"))
    for address, left in [(first, (1, 2)), (second, (0, 0))]:
        player.client.post(f"{address}/delete")
        assert sql(tmp_path, "SELECT (SELECT count(*) FROM moves), (SELECT count(*) FROM joined)") == [left]


def test_a_full_store_refuses_a_move_and_keeps_the_game(play, client, tmp_path):
    player = play(PETS)
    player.tick("cat")
    full = create_app(tmp_path, store_mb=0).test_client()
    full.set_cookie(COOKIE, client.get_cookie(COOKIE).value)
    assert full.post(f"{player.path}/move", data={"tick": "cow"}).status_code == 507
    assert Player(full, f"{player.path}?found={FOUND}").struck == ["cat"]


def test_a_long_game_is_kept_short_and_too_many_marks_are_refused(play, client, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MARKS", limits.Limit(2, "marked words"))
    player = play(PETS)
    player.move(trace="0-0_0-2")
    for _ in range(9):
        player.tick("cow")
    assert "the limit is 2." in client.post(f"{player.path}/move", data={"tick": "emu"}).text
    player.reload()
    assert (player.struck, player.marked) == (["cat", "cow"], [("cat", "0,0,E")])
    assert len(sql(tmp_path, "SELECT * FROM moves")) <= 4


def test_a_browser_that_refuses_cookies_is_told(app, play):
    reply = app.test_client(use_cookies=False).post(f"{play(PETS).path}/move", data={"tick": "cat"})
    assert reply.status_code == 403 and "refuses cookies" in reply.text


def joined(app, player, other=None):
    """Return another device that has opened the player's link."""
    player.follow("Continue on another device")
    other = other or Player(app.test_client())
    other.go(player.text("//code"))
    player.follow("Back to the puzzle")
    return other


@pytest.mark.parametrize(("removal", "left"), [({"again": "1"}, ["cow"]), ({"untick": "cow"}, ["cat", "cow", "emu"])])
def test_a_late_move_takes_away_nothing_that_another_device_marked_meanwhile(app, play, removal, left):
    phone = play(PETS)
    desk = joined(app, phone)
    desk.tick("cat")
    phone.reload()
    seen = phone.find("//*[@id='hints']").get("data-latest")
    desk.tick("cow")
    phone.move(tick="emu", seen=seen)
    phone.move(**removal, seen=seen)
    assert phone.struck == left


def test_devices_that_play_together_stay_together_and_a_mistyped_link_is_refused(app, play):
    first = play(PETS)
    second, third = joined(app, first), Player(app.test_client(), first.path)
    joined(app, third, first).tick("cat")
    second.go(f"{first.path}/game/{'0' * 32}")
    assert "There is no game at this address" in second.text("//main")
    second.go(first.path)
    assert second.struck == ["cat"]


def test_a_pupils_marks_outlast_the_teachers_respellings(app, play):
    teacher = play("2 5\nTIGER\nHERON\ntigor\nHERON\nemu")
    pupil = Player(app.test_client(), first := teacher.path)
    for move in [{"trace": "0-0_0-4"}, {"trace": "1-0_1-4"}, {"tick": "emu"}]:
        pupil.move(**move)
    teacher.change("spelling", word="tigor", spelling="tiger")
    teacher.change("edit", words_text="Tiger\nHeron\nyak", hints="on")
    pupil.go(teacher.path)
    assert (pupil.struck, len(pupil.marked)) == (["Tiger", "Heron"], 2)
    pupil.tick("Heron")
    pupil.go(first)
    assert pupil.struck == ["tigor", "emu"]


@pytest.mark.parametrize("words", ["tiger\nheron", "# Zoo\ntiger\nheron\n# Farm\nsheep\ngoat"])
def test_a_made_puzzle_keeps_its_game_when_only_its_looks_change(play, words):
    player = play(words, make="easy")
    player.tick("tiger")
    player.follow("Show all answers")
    player.follow("Edit")
    player.field("Lower case").checked, player.field("Title").value = True, "Animals"
    player.press("Save and open")
    assert player.struck == ["tiger"] and "Animals" in player.text("//h1")
