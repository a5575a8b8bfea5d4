"""Mending a grid, and making a new one."""

import random

import pytest

from solver import Direction, Options, PuzzleError, dictionary, limits, read_puzzle, solve
from solver.doubts import Doubts
from solver.edit import with_cell, without_word
from solver.levels import LEVELS
from solver.making import make, mend
from tests.helpers import hide, random_rows, sized

ANIMALS = ("OTTER", "HERON", "BADGER", "KESTREL", "SQUIRREL", "WATER VOLE", "STOAT", "FALCON", "BEAVER", "NEWT")
SHORT_WORDS = [word for word in dictionary.words() if 3 <= len(word) <= 8]


def mended(text, **options):
    return mend(read_puzzle(text), Options(**options))


def made(words, level="hard", seed=1):
    return make(list(words), level, seed=seed)


def differences(one, other):
    cells = ((row, col) for row in range(one.grid.rows) for col in range(one.grid.cols))
    return tuple(cell for cell in cells if one.grid[cell] != other.grid[cell])


def grid_faults(puzzle, **options):
    return [fault for fault in solve(puzzle, Options(**options)).faults if not fault.is_in_list]


@pytest.mark.parametrize("seed", range(40))
def test_the_check_finds_nothing_in_a_mended_grid(seed):
    generator = random.Random(seed)
    words = generator.sample(SHORT_WORDS, 10)
    misprint = words[7][:-1] + "q"
    rude = generator.sample(["crap", "sex", "bastard", "merde", "puta", "nazi", "wtf", "arsch"], 2)
    rows = hide([*words[:7], words[0], misprint, *(word[:9] for word in rude)], 13, 14, seed)
    puzzle = read_puzzle(sized(rows), "\n".join([*words, words[1][:3]]))
    before, after = solve(puzzle), mend(puzzle, Options())
    assert grid_faults(after) == []
    assert after.as_shown.mended == differences(puzzle, after) and len(after.as_shown.mended) <= 24
    assert all(any(after.place(*cell) + " from" in note for note in after.notes) for cell in after.as_shown.mended)
    assert after == mend(puzzle, Options())
    moved = set(before.hits) - set(solve(after).hits)
    faulty = {fault.word for fault in before.faults}
    assert all(hit.word in faulty or f"move {hit.word}" in "".join(after.notes) for hit in moved)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("2 7\nQZPARCX\nJVOWLXK\nowl", 1),
        ("2 7\nHAMSTXR\nJVQZXKJ\nhamster", 1),
        ("3 4\nOWLZ\nQXJV\nLWOK\nowl", 1),
        ("2 7\nHAMSTER\nJVQZXKJ\nhamster\nham", 3),
        ("2 5\nZFARC\nQXJVK\nqx", 0),
        ("3 4\nCRAP\nQRJV\nKZAX\nqrjv", 1),
    ],
    ids=["rude filler", "a misprint", "a second copy", "a nested word", "nothing", "two faults on one cell"],
)
def test_as_few_cells_change_as_can(text, changes):
    puzzle = mended(text)
    assert (len(puzzle.as_shown.mended), grid_faults(puzzle)) == (changes, [])


def test_a_word_moves_when_a_rude_one_lies_wholly_on_words():
    puzzle = mended("4 6\nCRAPQZ\nOUNIXJ\nWGTEVK\nZQXJVK\ncow\nrug\nant\npie")
    assert grid_faults(puzzle) == []
    assert sum("to move" in note for note in puzzle.notes) == 1


def test_other_words_make_way_if_a_rude_word_cannot_go_otherwise():
    puzzle = mended("4 6\nSWIFTQ\nEMBERZ\nXENIAJ\nCLAIMV\nswift\nember\nxenia\nclaim\ntram")  # TRAM pins every row
    assert grid_faults(puzzle) == [] and any("out of the way" in note for note in puzzle.notes)


def test_one_stray_accent_is_made_plain_and_not_spread():
    puzzle = mended("3 6\nÉCOLEQ\nELEVEZ\nQJZFEE\nécole\nélève\nfée")
    assert (puzzle.as_shown.mended, puzzle.grid[0, 0], grid_faults(puzzle)) == (((0, 0),), "E", [])


def test_the_copy_that_other_words_need_is_the_one_that_stays():
    puzzle = mended("4 6\nCATQZX\nJVKCAT\nQZXONE\nJVKWTA\ncat\ncow\nant\ntea")
    assert [cell[0] for cell in puzzle.as_shown.mended] == [0]


def test_a_forward_puzzle_gets_no_backward_word():
    puzzle = mended(sized(["OTTERQZX", *random_rows(6, 8)]) + "otter\nheron\nbadger")
    assert {hit.direction for hit in solve(puzzle).hits} == {Direction.E}


@pytest.mark.parametrize(
    "rows",
    [
        ["QZLWOXJ", "OTTERVQ", "JZOWLXQ"],
        ["QZLWOXJ", "OTTERVO", "JZQVZXW", "QJVZQXL"],
    ],
)
def test_of_two_copies_in_an_easy_puzzle_the_forward_one_stays(rows):
    hits = solve(mended(sized(rows) + "otter\nowl")).hits
    assert len(hits) == 2 and {hit.direction for hit in hits} <= {Direction.E, Direction.S}


def test_the_forward_copy_stays_though_a_rude_word_crosses_it():
    puzzle = mended("5 6\nOTTERQ\nQZCJVX\nJVRATZ\nQXAJVQ\nZQPTAR\notter\nrat")
    assert {hit.direction for hit in solve(puzzle).hits} == {Direction.E}


def test_work_that_would_not_end_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAKING_STEPS", limits.Limit(100_000, "steps"))
    with pytest.raises(PuzzleError, match=r"mending this grid takes at least .* the limit is 100,000"):
        mended(sized(["A" * 20] * 20) + "AAA\nCAT")
    with pytest.raises(PuzzleError, match="words that are less alike"):
        made(dict.fromkeys(random_rows(60, 8, letters="AB")))
    assert made(ANIMALS).words == ANIMALS


def test_a_mending_keeps_to_the_grids_manner():
    puzzle = mended("ij s q z\nv x . b\ne w k x\nr y p l\n\nijver\nwijk")
    assert grid_faults(puzzle) == [] and puzzle.grid[1, 2] == "."
    assert {puzzle.grid[cell] for cell in puzzle.as_shown.mended} <= {"w", "ij", "k"}


def test_bent_words_are_spared():
    text = "3 4\nCRAP\nQOTV\nKZWX\ncow\nrat"
    before = solve(read_puzzle(text), Options(bends=True)).hits
    puzzle = mended(text, bends=True)
    assert puzzle.as_shown.mended == ((0, 3),) and list(solve(puzzle, Options(bends=True)).hits) == list(before)


def test_what_cannot_be_mended_is_named_until_the_next_correction():
    puzzle = mended("1 4\nFERN\nfern\nbracken\nFern")
    assert [note.split(":")[1][:24] for note in puzzle.notes] == [
        " bracken was not found. ",
        " Fern repeats another en",
    ]
    assert not any("Not mended" in note for note in with_cell(puzzle, 0, 0, "T").notes)


def test_a_later_correction_ends_the_account_of_the_mending():
    puzzle = with_cell(mended("1 7\nHAMSTXR\nhamster"), 0, 5, "O")
    assert (puzzle.as_shown.mended, puzzle.notes) == ((), ('Row 1, column 6 was corrected to "O".',))


def test_a_misprint_is_corrected_whichever_way_it_runs():
    assert mended("5 5\nCATQZ\nFZVWQ\nKOQIZ\nZVYKJ\nQFZVW\ncat\nfox").as_shown.mended == ((3, 2),)


@pytest.mark.parametrize(
    ("text", "options", "note"),
    [
        ("2 4\nCATQ\nXZVW\ncat\nlion", {"min_length": 4}, "to put in lion: row 2"),
        ("2 4\nCATQ\nXZVW\ncat", {"directions": frozenset({Direction.S})}, "in a direction that is not searched"),
        ("2 7\nCHICKEN\nQZXJVKQ\nchiken", {}, 'a misspelling of "chicken"'),
        ("2 6\nCLASSQ\nKJQXZV", {}, "no longer in the grid: class"),
        ("1 4\nDUCK\nduck\nduck", {}, '"duck" was listed twice'),
    ],
    ids=["a skipped word", "fewer directions", "a slip in the list", "no list", "listed twice"],
)
def test_a_mending_harms_nothing_in_silence(text, options, note):
    puzzle = mended(text, **options)
    assert note in " ".join(puzzle.notes) and ("cat" not in puzzle.words or puzzle.grid.row(0) == list("CATQ"))


def test_a_mending_never_leaves_more_faults():
    assert len(grid_faults(mended("4 6\nBABBAA\nABABAA\nBBBBBB\nAABBAA\nBABB"))) <= 1


def test_removing_an_entry_that_is_listed_twice_leaves_one():
    puzzle = without_word(read_puzzle("1 4\nDUCK\nduck\nduck"), "duck")
    assert (puzzle.words, solve(puzzle).faults) == (("duck",), ())


def test_a_cut_off_or_huge_grid_is_not_mended():
    with pytest.raises(PuzzleError, match="part of the grid may be missing"):
        mend(read_puzzle("1 3\nOWL\nemu").read_with(doubts=Doubts(grid=("top",))), Options())
    with pytest.raises(PuzzleError, match="10,100 cells; the limit is 10,000"):
        mended(sized(random_rows(101, 100)) + "owl")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(12))
def test_the_check_finds_nothing_in_a_new_grid(level, seed):
    words = random.Random(seed).sample(SHORT_WORDS, 8 + 2 * seed)
    puzzle = made(words, level, seed)
    assert grid_faults(puzzle) == [] and grid_faults(puzzle, directions=frozenset(LEVELS[level])) == []
    assert len({hit.direction for hit in solve(puzzle).hits}) > len(LEVELS[level]) / 2
    assert puzzle.grid.rows * puzzle.grid.cols <= 2 * len("".join(words))
    assert all(map(str.isupper, puzzle.grid.symbols))


def test_a_seed_gives_one_grid_and_hard_words_cross():
    assert made(ANIMALS).grid == made(ANIMALS).grid != made(ANIMALS, seed=2).grid
    cells = [cell for hit in solve(made(ANIMALS)).hits for cell in hit.cells]
    assert len(set(cells)) < len(cells)


@pytest.mark.parametrize(
    ("words", "letters"),
    [
        (["γάτα", "σκύλος", "άλογο"], "ΓΑΤΣΚΥΛΟ"),
        (["кошка", "ёжик", "белый медведь"], "КОШАЕЖИБЛЫЙМДВЬ"),
        (["שָׁלוֹם", "כלב", "חתול"], "שלומכבחת"),
        (["猫", "パンダ", "うさぎ"], "猫パンダうさぎ"),
        (["1066", "1492", "1969"], "0123456789"),
    ],
)
def test_the_filler_is_in_the_words_own_alphabet(words, letters):
    puzzle = made(words)
    assert grid_faults(puzzle) == [] and set(puzzle.grid.symbols) <= set(letters)


@pytest.mark.parametrize(
    ("words", "kept"),
    [(["kůň", "křeček"], "ŮŇŘČ"), (["kız", "ip", "şeker"], "IİŞ"), (["Straße", "Käse", "X-ray"], "Ä")],
)
def test_latin_letters_keep_their_accents(words, kept):
    puzzle = made(words)
    assert grid_faults(puzzle) == [] and set(kept) <= set(puzzle.grid.symbols) and "ß" not in puzzle.grid.symbols


def test_nested_and_alike_words_get_their_places():
    puzzle = made(["caterpillar", "cat", "pill", "Cat", "stop", "pots", "level"])
    assert solve(puzzle).faults == () and "the same: Cat." in puzzle.notes[0]


@pytest.mark.parametrize(
    ("words", "level", "cause"),
    [
        (["owl", "x" * 51], "hard", 'the word "xxx.*51 letters'),
        (["owl", "?!"], "hard", "letters or digits"),
        (SHORT_WORDS[: limits.MADE_WORDS.most + 1], "hard", "501 words"),
        (["owl"], "tricky", "not a level"),
        ([], "easy", "needs a word list"),
    ],
)
def test_a_refusal_names_its_cause(words, level, cause):
    with pytest.raises(PuzzleError, match=cause):
        made(words, level)
