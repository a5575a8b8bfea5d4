"""The results table: which page of the hits it shows, and its links."""

from solver import Hit, limits
from webapp.result.order import SortedHits
from webapp.result.pager import Pager
from webapp.result.selection import Selection
from webapp.result.solved import Solved
from webapp.result.state import COLUMNS, State

ALL_ROWS_UP_TO = 300
ROWS_PER_PAGE = 50
DICTIONARY_ROWS_PER_PAGE = 20  # its words overlap so much that more would be a smear


class HitTable:
    columns = COLUMNS

    def __init__(self, solved: Solved, state: State, selection: Selection | None) -> None:
        self._solved, self._state = solved, state
        self._has_list = bool(solved.record.puzzle.words)
        sort = state.sort or ("word" if self._has_list else "-length")
        self.order = SortedHits(solved, sort, state.q, exact_first=not state.sort)
        size = self._page_size()
        position = self._position_of(selection)
        self.pager = Pager(len(self.order), size, state.page if position is None else position // size + 1)
        self.rows = self.order.rows(self.pager)

    @property
    def sorted_column(self) -> str:
        """The column that gets the arrow. None does while the filter's own word is put first."""
        return "" if self.order.is_out_of_order else self.order.column

    @property
    def kept_page(self) -> int:
        """The page for a link that is to stay on this one."""
        return self.pager.number if self.pager.last > 1 else 0

    @property
    def marks_whole(self) -> bool:
        """Whether the downloaded picture can show every row."""
        fits = len(self.order) <= self._solved.at_most(limits.PRINTED_HITS.most)
        return self.pager.last == 1 or (self._has_list and fits)

    def marked_hits(self) -> list[Hit]:
        """Return the hits that the downloaded picture shows."""
        total = len(self.order)
        return self.order.rows(Pager(total, max(1, total), 1)) if self.marks_whole else self.rows

    def count_of(self, hit: Hit) -> int:
        """Return how many hits its word has."""
        return self._solved.solution.count_of(self._solved.numbers[hit.word])

    def sort_link(self, column: str) -> str:
        state, flips = self._state, column == self.sorted_column and not self.order.descending
        return state.link(sort=f"-{column}" if flips else column, page=0, hit="", near=state.hit or state.near)

    def _page_size(self) -> int:
        if not self._has_list:
            return DICTIONARY_ROWS_PER_PAGE
        if len(self.order) <= self._solved.at_most(ALL_ROWS_UP_TO):
            return max(1, len(self.order))
        return self._solved.at_most(ROWS_PER_PAGE)

    def _position_of(self, selection: Selection | None) -> int | None:
        """Return the row that the table should turn to: that of a single selected hit, or of a word just added."""
        if not selection or not selection.hits:
            return None
        was_added = selection.word in self._solved.record.puzzle.added_words and not self._state.page
        if selection.nth is None and not was_added:
            return None
        return self.order.position(selection.number, selection.nth or 0)
