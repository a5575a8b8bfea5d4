import pytest

from solver import Direction
from tests.helpers import random_rows, sized, solved
from webapp.result.order import SortedHits
from webapp.result.pager import Pager
from webapp.result.solved import solve_for_page
from webapp.storage.record import Record

KEYS = {
    "word": lambda hit: hit.word.lower(),
    "row": lambda hit: hit.row,
    "col": lambda hit: hit.col,
    "direction": lambda hit: list(Direction).index(hit.direction),
    "length": lambda hit: hit.length,
}


@pytest.mark.parametrize(("query", "exact_first"), [("", True), ("A-b", True), ("A-b", False)])
@pytest.mark.parametrize("sign", ["", "-"])
@pytest.mark.parametrize("column", KEYS)
def test_sorting_and_filtering_cover_every_page(column, sign, query, exact_first, monkeypatch):
    monkeypatch.setattr("webapp.result.order._BLOCK", 100)
    solution = solved(sized(random_rows(12, 13, letters="ABC")), "Cab\nab\nBCAA\nccc")
    table = SortedHits(solve_for_page(Record(solution.puzzle, solution.options)), sign + column, query, exact_first)
    pages = range(1, Pager(len(table), 37, 1).last + 1)
    rows = [hit for number in pages for hit in table.rows(Pager(len(table), 37, number))]
    expected = [hit for hit in solution.hits if not query or "ab" in hit.word]
    assert set(rows) == set(expected)
    expected.sort(key=KEYS[column], reverse=bool(sign))
    if query and exact_first and column in ("word", "length"):
        expected.sort(key=lambda hit: hit.word != "ab")
    assert list(map(KEYS[column], rows)) == list(map(KEYS[column], expected))
    assert rows[table.position(1, 20)] == [hit for hit in solution.hits if hit.word == "ab"][20]
