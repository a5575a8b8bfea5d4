"""The options of a new grid, and booklets."""

import io
import json
import re

import numpy as np
import pytest

from solver import Direction, Options, PuzzleError, cli, export, make, mend, read_puzzle, solve
from solver.making import make_booklet
from solver.reading import WordList
from solver.recipe import SHAPES, Recipe, parse_recipe, recipe_texts

ANIMALS = ("OTTER", "HERON", "BADGER", "KESTREL", "SQUIRREL", "WATER VOLE", "STOAT", "FALCON", "BEAVER", "NEWT")


def sound(puzzle):
    solution = solve(puzzle)
    assert solution.faults == ()
    return solution


def places(puzzle):
    return {(hit.word, hit.row, hit.col, hit.direction) for hit in sound(puzzle).hits}


@pytest.mark.parametrize(("size", "shape"), [(15, (15, 15)), ("10x14", (10, 14)), ((20, 9), (20, 9))])
def test_a_size(size, shape):
    assert sound(make(ANIMALS, "hard", size=size)).puzzle.grid.codes.shape == shape


@pytest.mark.parametrize("seed", range(4))
def test_a_size_that_is_too_small_names_one_that_works(seed):
    with pytest.raises(PuzzleError, match="5x5 is too small") as refusal:
        make(ANIMALS, "easy", size=5, seed=seed)
    side = int(re.search(r"works is (\d+)x", str(refusal.value))[1])
    sound(make(ANIMALS, "easy", size=side, seed=seed))
    with pytest.raises(PuzzleError, match="too small"):
        make(ANIMALS, "easy", size=side - 1, seed=seed)


@pytest.mark.parametrize("directions", [{Direction.E}, {Direction.N}, {Direction.SW, Direction.W}])
def test_directions_replace_the_levels(directions):
    assert {hit.direction for hit in sound(make(ANIMALS, "easy", directions=directions)).hits} == directions


@pytest.mark.parametrize(
    ("words", "options", "kept", "gone"),
    [
        (["Straße", "Käse", "Hund"], {"lower": True}, "ßä", "SKH"),
        (["kız", "ip", "şeker"], {"lower": True}, "ıiş", "İI"),
        (["niño", "ratón", "pájaro"], {"no_accents": True}, "Ñ", "ÓÁ"),
    ],
)
def test_case_and_accents(words, options, kept, gone):
    symbols = set(sound(make(words, **options)).puzzle.grid.symbols)
    assert symbols.issuperset(kept) and symbols.isdisjoint(gone)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_is_symmetrical_and_touches_every_side(shape):
    is_open = np.array(list(sound(make(ANIMALS, "hard", shape=shape)).puzzle.grid.cells())) != " "
    assert (is_open == is_open[:, ::-1]).all() and 0.35 < is_open.mean() < 0.85
    assert is_open.any(axis=0).all() and is_open.any(axis=1).all()


@pytest.mark.parametrize("seed", range(8))
def test_the_leftover_letters_begin_with_the_message(seed):
    puzzle = make(ANIMALS, "hard", message="Well done, Zoë!", seed=seed, shape="heart" * (seed % 2))
    assert sound(puzzle).leftover.startswith("WELLDONEZOË")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_word_and_its_reverse_are_each_there_once(level):
    puzzle = sound(make(["sol", "los", "luna", "mar"], level)).puzzle
    hits = solve(puzzle, Options(directions=frozenset(Recipe(level).directions))).hits
    assert sorted(hit.word for hit in hits) == ["los", "luna", "mar", "sol"]


def test_a_conjunct_is_one_cell_but_in_tamil():
    assert {"द्या", "स्ते"} <= set(sound(make(["विद्यालय", "नमस्ते", "किताब"])).puzzle.grid.symbols)
    assert "ம்" in sound(make(["அம்மா", "பள்ளி", "மரம்"])).puzzle.grid.symbols
    mended = mend(read_puzzle("वि प ल य\nम न त र\nस क ग ह", ["विद्यालय"]))
    assert mended.grid.row(0) == ["वि", "द्या", "ल", "य"]


def test_a_booklet_has_one_size_and_different_versions():
    puzzles = make_booklet([WordList(("cat", "dog"), "Pets"), WordList(ANIMALS, "Wild")], Recipe("easy", versions=3))
    assert [(one.title, one.as_made.number, one.as_made.version) for one in puzzles][2:4] == [
        ("Pets", 1, "C"),
        ("Wild", 2, "A"),
    ]
    assert len({one.grid.codes.shape for one in puzzles}) == 1 and len({str(places(one)) for one in puzzles}) == 6


@pytest.mark.parametrize("seed", range(6))
def test_a_forgotten_word_is_placed_and_the_others_stay(seed):
    recipe = Recipe("medium", seed)
    earlier = make_booklet([WordList(ANIMALS[:-1])], recipe)
    assert make_booklet([WordList(ANIMALS[:-1], "Renamed")], recipe, earlier)[0].grid == earlier[0].grid
    [later] = make_booklet([WordList(ANIMALS)], recipe, earlier)
    assert len(places(earlier[0]) - places(later)) <= 1 and len(places(later)) == len(ANIMALS)


def test_a_recipe_comes_back_from_its_texts():
    recipe = Recipe("hard", 0, (9, 12), frozenset({Direction.S}), True, True, "star", "Hi there", 3)
    assert parse_recipe(recipe_texts(recipe)) == recipe


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"size": "9"}, "needs a level"),
        ({"make": "easy", "size": "big"}, "like 15, or 10x14"),
        ({"make": "easy", "size": "101"}, "10,201 cells"),
        ({"make": "easy", "shape": "dog"}, "not a shape"),
        ({"make": "easy", "versions": "27"}, "the limit is 26"),
    ],
)
def test_a_bad_option_is_named(texts, cause):
    with pytest.raises(PuzzleError, match=cause):
        parse_recipe(texts)


def test_python_takes_plain_lists_and_the_choices_for_paper():
    puzzle = read_puzzle(["CAT", ["D", "O", "G"]], ["cat", "Dog, the"])
    assert (list(puzzle.grid.lines()), puzzle.words) == (["CAT", "DOG"], ("cat", "Dog, the"))
    assert b"/Lang(de)" in b"".join(export(solve(make(puzzle)), "pdf", language="de")).replace(b" ", b"")
    with pytest.raises(TypeError, match="colour"):
        export(solve(puzzle), "pdf", colour=True)


def test_the_command_chooses_a_list_and_writes_a_file(tmp_path, capsys):
    (lists := tmp_path / "lists.txt").write_text("# Farm\ncow\nhen\n# Sea\ncrab\njellyfish")
    for name, more in {"all": ["--puzzle", "all"], "second": ["--puzzle", "2"], "first": []}.items():
        assert cli.main([str(lists), "--make", "easy", "--output", str(tmp_path / f"{name}.json"), *more]) == 0
    every, second, first = (json.loads((tmp_path / f"{name}.json").read_text()) for name in ("all", "second", "first"))
    assert [first["grid"], second["grid"]] == [one["grid"] for one in every]
    out, err = capsys.readouterr()
    assert out == "" and "holds 2 lists, and this is the first" in err


def test_the_output_never_replaces_the_input_nor_a_good_result(tmp_path, capsys):
    (words := tmp_path / "words.txt").write_text("cow\nhen")
    (result := tmp_path / "result.txt").write_text("kept")
    assert cli.main([str(words), "--make", "easy", "--output", str(words)]) == 2
    assert cli.main([str(words), "--make", "easy", "--size", "1", "--output", str(result)]) == 2
    assert (words.read_text(), result.read_text()) == ("cow\nhen", "kept")


def test_a_dash_is_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"1 3\nCAT\ncat")))
    assert cli.main(["-", "--format", "json", "--title", "Learn C#"]) == 0
    assert json.loads(capsys.readouterr().out)["title"] == "Learn C#"


def test_a_books_puzzle_that_is_refused_stays_as_it_is(tmp_path, capsys):
    (book := tmp_path / "book.txt").write_text(f"2 3\nCAT\nDOG\ncat\ndog\n2 3\nHEN\nOWL\nhen\nowl\n{'ab' * 30}")
    assert cli.main([str(book), "--make", "easy", "--puzzle", "all", "--format", "json"]) == 0
    made, left = json.loads(capsys.readouterr().out)
    assert (made["rows"] > 2, left["rows"]) == (True, 2) and "left as it is" in " ".join(left["notes"])


def test_a_text_keeps_its_title_and_clues():
    puzzle = make("# Farm\ncow: It moos\nhen")
    assert (puzzle.title, puzzle.as_made.clues) == ("Farm", (("cow", "It moos"),))


def test_of_entries_that_the_grid_would_spell_alike_the_first_is_kept():
    words = ["résumé", "resume", "ice cream", "icecream"]
    assert make(words).words == ("résumé", "resume", "ice cream")
    assert make(words, no_accents=True).words == ("résumé", "ice cream")


def test_the_message_is_seldom_there_to_read():
    grids = (make(ANIMALS, message="Well done", seed=seed).grid for seed in range(30))
    assert sum(any("WELLD" in line for line in grid.lines()) for grid in grids) <= 2
