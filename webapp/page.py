"""Everything that the result page and the hints page show, worked out for their templates."""

from functools import cached_property

import numpy as np
from markupsafe import Markup

from solver import Hit, NearMiss
from solver.formats.drawing import Drawing, Highlight, colour_of
from webapp.selection import key_of, select
from webapp.solved import Solved, simplified
from webapp.state import State
from webapp.table import COLUMNS, Pager, Table, matching
from webapp.window import Window, window_on

ALL_ROWS_UP_TO = 300
ROWS_PER_PAGE = 50
DICTIONARY_ROWS_PER_PAGE = 20  # its words overlap so much that more would be a smear
WORDS_PER_PAGE = 150
NEAR_MISS_COLOUR = 5
MOST_SELECTED_DRAWN = 1_000
LONGEST_DRAWN = 15  # in a window, so that there is something to see wherever it is moved


class Page:
    """What both pages share: a grid, and perhaps a selected word."""

    key_of = staticmethod(key_of)

    def __init__(self, solved: Solved, state: State) -> None:
        self.solved, self.state = solved, state
        self.record, self.solution = solved.record, solved.solution
        self.puzzle, self.grid = self.record.puzzle, self.record.puzzle.grid
        self.selection = select(solved, state.word, state.hit)

    @property
    def focus(self) -> Hit | None:
        return self.selection.focus if self.selection else None

    @cached_property
    def window(self) -> Window:
        return window_on(self.grid, self.state.row, self.state.col, self.focus)

    @property
    def absence(self) -> str:
        """What to say of a word without hits, which other options might find."""
        options = self.record.options
        return (
            "was not found with these options."
            if options.exact or len(options.directions) < 8
            else "is not in the grid."
        )

    def colour(self, word: str) -> int:
        return colour_of(self.solved.numbers[word])

    def _draw(self, highlights: list[Highlight], rings: list[tuple[int, int]]) -> Markup:
        lit = self.solution.unused if self.state.leftover else None
        drawing = Drawing(self.grid, self.window.rows, self.window.cols, highlights, rings, self.puzzle.doubts, lit)
        return Markup("".join(drawing.svg()))


class HintsPage(Page):
    """Gives away only the selected word: its first letter, and with `hit` in the state, all of it."""

    @cached_property
    def pager(self) -> Pager:
        return Pager(len(self.solution.words), WORDS_PER_PAGE, self.state.page)

    @property
    def svg(self) -> Markup:
        if not (self.selection and self.focus):
            return self._draw([], [])
        if not self.state.hit:
            return self._draw([], [self.focus.cell(0)])
        if miss := self.selection.near_miss:
            return self._draw([Highlight(self.focus, NEAR_MISS_COLOUR, selected=True, odd=miss.odd)], [])
        hits = self.window.hits_inside(self.selection.hits, MOST_SELECTED_DRAWN)
        return self._draw([Highlight(hit, self.colour(hit.word), selected=True) for hit in hits], [])


class ResultPage(Page):
    columns = COLUMNS

    def __init__(self, solved: Solved, state: State) -> None:
        super().__init__(solved, state)
        default = "word" if self.puzzle.words else "-length"
        self.table = Table(solved, state.sort if state.sort.removeprefix("-") in COLUMNS else default, state.q)
        self.pager = self._pager()
        self.rows = self.table.rows(self.pager)
        missing = matching(solved, np.flatnonzero(self.solution.matches.counts == 0), state.q)
        self.missing_pager = pager = Pager(len(missing), WORDS_PER_PAGE, state.missing)
        self.missing = [self.solution.words[number] for number in missing[pager.start : pager.stop]]

    @property
    def focus(self) -> Hit | None:
        return super().focus or next(iter(self.rows), None)

    @property
    def offered_word(self) -> str:
        """The filter's text, if it is not yet one of the words."""
        typed, wanted = self.state.q.strip(), simplified(self.state.q)
        is_new = (
            typed not in self.solved.numbers
            if self.record.options.exact
            else wanted not in self.solved.simplified_words
        )
        return typed if wanted and is_new else ""

    @property
    def svg(self) -> Markup:
        hits, selection = [hit for hit in self.rows if self.window.shows(hit)], self.selection
        if not self.window.is_whole:
            hits += self.window.longest_inside(self.table.hits, LONGEST_DRAWN)
        if selection and selection.hits:
            hits += [*self.window.hits_inside(selection.hits, MOST_SELECTED_DRAWN), selection.hits[selection.nth or 0]]
        highlights = [self._highlight(hit) for hit in dict.fromkeys(hits)]
        if selection and selection.near_miss and selection.focus:
            highlights.append(Highlight(selection.focus, NEAR_MISS_COLOUR, selected=True, odd=selection.near_miss.odd))
        return self._draw(highlights, [])

    def count(self, word: str) -> int:
        return int(self.solution.matches.counts[self.solved.numbers[word]])

    def is_selected(self, hit: Hit) -> bool:
        return bool(self.selection and self.selection.covers(hit))

    def near_misses(self, word: str) -> list[NearMiss]:
        if self.selection and self.selection.word == word:
            return list(self.selection.near_misses)
        return [miss for miss in self.solved.near_misses.found if miss.word == word]

    def word_link(self, hit: Hit) -> str:
        """Return the link that selects the hit's word, without leaving this hit's place or page."""
        here = {} if self.window.is_whole else {"row": hit.row + 1, "col": hit.col + 1}
        return self.state.select(hit.word, "", page=self.pager.number if self.pager.last > 1 else 0, **here)

    def sort_link(self, column: str) -> str:
        flip = column == self.table.column and not self.table.descending
        return self.state.link(sort=f"-{column}" if flip else column, page=0, hit="", row=0, col=0)

    def _pager(self) -> Pager:
        total, selection = len(self.table), self.selection
        size = ALL_ROWS_UP_TO if total <= ALL_ROWS_UP_TO else ROWS_PER_PAGE
        size = size if self.puzzle.words else DICTIONARY_ROWS_PER_PAGE
        was_added = selection and selection.word in self.puzzle.added_words and not self.state.page
        if selection and selection.hits and (selection.nth is not None or was_added):  # turn to its page
            position = self.table.position(selection.number, selection.nth or 0)
            if position is not None:
                return Pager(total, size, position // size + 1)
        return Pager(total, size, self.state.page)

    def _highlight(self, hit: Hit) -> Highlight:
        stay = {} if self.window.is_whole else self.window.middle
        link = self.state.select(hit.word, key_of(hit), **stay)
        return Highlight(hit, self.colour(hit.word), link, self.is_selected(hit))
