import pickle
import threading
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Direction, Hit, PuzzleError, limits, read_puzzle, solve
from solver.formats import lines
from solver.search import matches, threads, trie, walk
from tests.helpers import STEPS, random_rows, rays, sized, solved, text_of


def grids(letters, most=7):
    return st.integers(1, most).flatmap(
        lambda cols: st.lists(st.text(letters, min_size=cols, max_size=cols), min_size=1, max_size=most)
    )


def brute_force(rows, words, directions):
    return [
        Hit(word, row, col, Direction[name], len(word))
        for word in sorted(set(words))
        for row, col, name, text in rays(rows)
        if name in directions and text.lower().startswith(word.lower())
    ]


@given(
    rows=grids("abAc."),
    words=st.lists(st.text("abcBd", min_size=1, max_size=7), min_size=1, max_size=12),
    directions=st.sets(st.sampled_from(list(STEPS)), min_size=1),
    first=st.booleans(),
    dense=st.sampled_from([0, 30, trie.DENSE_ENTRIES]),
    block=st.sampled_from([5, walk.BLOCK]),
)
def test_the_engine_agrees_with_brute_force(rows, words, directions, first, dense, block):
    expected = brute_force(rows, words, directions)
    if first:
        expected = sorted({hit.word: hit for hit in reversed(expected)}.values(), key=lambda hit: hit.word)
    with patch.object(trie, "DENSE_ENTRIES", dense), patch.object(walk, "BLOCK", block):
        solution = solved(
            sized(rows), "\n".join(words), first=first, directions=frozenset(map(Direction.__getitem__, directions))
        )
    assert list(solution.hits) == expected
    assert set(solution.not_found) == set(words) - {hit.word for hit in expected}
    covered = {hit.cell(n) for hit in expected for n in range(hit.length)}
    unused = [cell for r, row in enumerate(rows) for c, cell in enumerate(row) if (r, c) not in covered and cell != "."]
    assert solution.leftover == "".join(unused)


def test_a_listing_of_many_blocks_agrees_with_brute_force():
    rows, words = random_rows(70, 70, letters="ab"), ["a", "ab", "abb", "abab", "bbbbb", "abababab"]
    hits = brute_force(rows, words, STEPS)
    assert len(hits) > 2**15
    assert text_of(solved(sized(rows), "\n".join(words))) == "".join(
        f"{hit.word} {hit.row} {hit.col} {hit.direction.name}\n" for hit in hits
    )


@pytest.mark.parametrize(
    ("row", "word", "exact", "found"),
    [
        ("CAT", "cat", False, True),
        ("CAT", "cat", True, False),
        ("XRAY", "X-ray", False, True),
        ("XRAY", "X-RAY", True, False),
        ("X-RAY", "X-RAY", False, False),
        ("X-RAY", "X-RAY", True, True),
        ("R2D2", "r2-d2", False, True),
        ("CAFE", "café", False, True),
        ("CAFEÉ", "café", False, False),
        ("CAFÉ", "cafe", False, False),
        ("CAFÉ", "cafe\u0301", False, True),
        ("FUSS", "Fuß", False, True),
        ("FUẞ", "Fuß", False, True),
        ("FUSSß", "Fuß", False, False),
        ("FUß", "FUSS", False, False),
        ("OEUF", "œuf", False, True),
        ("LODZ", "Łódź", False, True),
        ("ΦΩΣ", "φώς", False, True),
        ("МОИ", "мой", False, False),
        ("한글", "\u1112\u1161\u11ab\u1100\u1173\u11af", False, True),
        ("𐐀𐐁", "𐐨𐐩", False, True),
    ],
)
def test_matching_rules(row, word, exact, found):
    assert bool(solved(sized([row]), word, exact=exact).hits) == found


@pytest.fixture
def threaded(monkeypatch):
    """Make a small puzzle take every path that a large one does."""
    monkeypatch.setattr(walk, "BLOCK", 16)
    monkeypatch.setattr(matches, "THREADED_SORT", 2)
    monkeypatch.setattr(lines, "THREADED_HITS", 2)
    monkeypatch.setattr(lines, "BLOCK", 16)


def test_threads_change_no_result(request):
    puzzle = read_puzzle(sized(["abbaababbbabaaabbaba"] * 20), "a\nab\nbab\nabbaa\nbbbbbbb")
    alone = text_of(solve(puzzle))
    request.getfixturevalue("threaded")
    told = []
    solution = solve(puzzle, progress=lambda share: told.append((share, threading.current_thread())))
    assert text_of(solution) == text_of(pickle.loads(pickle.dumps(solution))) == alone
    shares, tellers = zip(*told, strict=True)
    assert list(shares) == sorted(shares)
    assert 0 <= shares[0] < shares[-1] < 1
    assert set(tellers) == {threading.current_thread()}


@pytest.mark.parametrize(("name", "unit"), [("HITS", "hits"), ("STEPS", "steps")])
def test_limits_stop_a_threaded_search(threaded, monkeypatch, name, unit):
    monkeypatch.setattr(limits, name, limits.Limit(5_000, unit))
    with pytest.raises(PuzzleError, match=f"at least .* {unit}"):
        solved(sized(["a" * 40] * 40), "aaaaaaaa")


def test_threads_keep_only_a_little_ahead_and_end_with_their_reader():
    before, items = set(threading.enumerate()), iter(range(100))
    results = threads.map_ahead(str, items, threaded=True)
    assert next(results) == "0"
    started = set(threading.enumerate()) - before
    results.close()
    assert next(items) == threads.AHEAD
    for thread in started:
        thread.join(30)
    assert {thread.is_alive() for thread in started} == {False}


def test_a_wide_alphabet():
    rows = random_rows(40, 40, letters=[chr(0x4E00 + n) for n in range(900)])
    words = [rows[3][5:9], rows[9][2:5][::-1], rows[0][0] * 6]
    assert list(solved(sized(rows), "\n".join(words)).hits) == brute_force(rows, words, STEPS)


def test_too_many_hits_are_refused_but_first_hits_are_not(monkeypatch):
    monkeypatch.setattr(limits, "HITS", limits.Limit(100, "hits"))
    with pytest.raises(PuzzleError, match=r"at least [\d,]+ hits; the limit is 100"):
        solved(sized(["A" * 9] * 9), "A\nAA")
    assert len(solved(sized(["A" * 9] * 9), "A\nAA", first=True).hits) == 2


def test_too_many_steps_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "STEPS", limits.Limit(10_000, "steps"))
    with pytest.raises(PuzzleError, match="steps; the limit is 10,000"):
        solved(sized(["A" * 30] * 29 + ["B" * 30]), "A" * 20 + "B")


def test_the_dictionary_stands_in_for_a_missing_list():
    solution = solved("2 6\nZEBRAQ\nQCATQQ")
    assert (solution.words, solution.not_found) == (("zebra",), ())
    assert "dictionary" in solution.notes[0]
    assert "cat" in solved("2 6\nZEBRAQ\nQCATQQ", min_length=3).words


def test_the_dictionary_suits_a_classroom():
    assert solved("2 5\nWHORE\nQQQQQ").words == ()
    assert "peacock" in solved("1 7\nPEACOCK").words


def one_off(rows, word):
    """Yield (rank, row, col, direction number, reads) for each start that is one letter off the word."""
    for row, col, name, text in rays(rows):
        text, (down, across) = text.split(".")[0], STEPS[name]
        behind = (
            rows[row - down][col - across] if 0 <= row - down < len(rows) and 0 <= col - across < len(rows[0]) else "."
        )
        same, longer, shorter = text[: len(word)], text[: len(word) + 1], text[: len(word) - 1]
        cuts = [word[:n] + word[n + 1 :] for n in range(len(word))]
        kinds = [
            (len(same) == len(word) and sum(a != b for a, b in zip(same, word, strict=True)) == 1, same),
            (len(longer) > len(word) and any(longer[:n] + longer[n + 1 :] == word for n in range(len(longer))), longer),
            (shorter in cuts[1:] or (shorter == cuts[0] and behind == "."), shorter),
        ]
        yield from [(n, row, col, list(STEPS).index(name), reads) for n, (is_so, reads) in enumerate(kinds) if is_so][
            :1
        ]


@given(rows=grids("aaabbbc.", most=8), word=st.text("abc", min_size=5, max_size=7))
def test_near_misses_agree_with_brute_force(rows, word):
    solution = solved(sized(rows), word)
    expected = [] if solution.hits else sorted(one_off(rows, word))[: limits.NEAR_MISSES.most]
    assert [(m.row, m.col, list(Direction).index(m.direction), m.reads) for m in solution.near_misses] == [
        miss[1:] for miss in expected
    ]


@pytest.mark.parametrize(
    ("row", "kind", "reads", "odd"),
    [("QTIGORQ", "changed", "TIGOR", 3), ("TIGGERQ", "extra", "TIGGER", 3), ("QTIERQQ", "missing", "TIER", 2)],
)
def test_a_near_miss_names_its_odd_cell(row, kind, reads, odd):
    solution = solved(sized([row]), "tiger\ntigo")
    assert [(m.word, m.kind, m.reads, m.odd) for m in solution.near_misses] == [("tiger", kind, reads, odd)]
    assert "tiger" in solution.not_found


def test_a_search_for_near_misses_says_when_it_is_cut_short(monkeypatch):
    monkeypatch.setattr(limits, "NEAR_MISS_STEPS", limits.Limit(1, "steps"))
    assert "cut short after 0 of 1 missing word" in text_of(solved("1 5\nTIGOR", "tiger"), "json")


def test_a_grid_cannot_be_changed():
    for grid in (read_puzzle("1 3\nCAT").grid, pickle.loads(pickle.dumps(read_puzzle("1 3\nCAT").grid))):
        with pytest.raises(AttributeError):
            grid.rows = 2
        for array in (grid.symbols, grid.codes):
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 0
