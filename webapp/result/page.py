"""Everything that the result page and the hints page show, worked out for their templates."""

from dataclasses import replace
from itertools import compress

import numpy as np
from markupsafe import Markup

from solver import Hit, NearMiss, limits
from solver.checks import Finding
from solver.formats.drawing import Drawing, Highlight, as_drawn, colour_of
from solver.formats.photo import PhotoDrawing, View
from solver.lazy import lazy
from solver.model import COMPASS
from solver.notes import as_note
from solver.search.alphabet import simplified
from webapp.result.check import Check
from webapp.result.selection import key_of, select
from webapp.result.solved import Misses, Solved, score_of
from webapp.result.state import COLUMNS, State
from webapp.result.table import Pager, Table, matching
from webapp.result.window import SIDE, Window, window_at, window_on

ALL_ROWS_UP_TO = 300
ROWS_PER_PAGE = 50
DICTIONARY_ROWS_PER_PAGE = 20  # its words overlap so much that more would be a smear
WORDS_PER_PAGE = 150
NEAR_MISS_COLOUR = 5
LONGEST_DRAWN = 15  # in a window, so that there is something to see wherever it is moved


class Page:
    """What both pages share: a grid, and perhaps a selected word."""

    key_of = staticmethod(key_of)

    def __init__(self, solved: Solved, state: State, picture: str = "", misses: Misses | None = None) -> None:
        """`picture` is the address of the stored page, and `misses` holds those of the selected word."""
        self.picture, self.solved, self.misses = picture, solved, misses or solved.misses
        self.selection = select(solved, state, self.misses)
        self.state = state if self.selection else replace(state, word="", hit="", near="")
        self.record, self.solution = solved.record, solved.solution
        self.puzzle, self.grid = self.record.puzzle, self.record.puzzle.grid
        self.origin = self.puzzle.origin if state.origin is None else state.origin
        self.warnings = [note for note in self.solution.notes if not as_note(note).is_routine]
        self.routine_notes = [note for note in self.solution.notes if as_note(note).is_routine]

    @property
    def focus(self) -> Hit | None:
        return self.selection.focus if self.selection else None

    @lazy
    def window(self) -> Window:
        if self.state.row is None or self.state.col is None:
            return window_on(self.grid, self.focus) if self.focus else window_at(self.grid, 0, 0)
        return window_at(self.grid, self.state.row - self.origin, self.state.col - self.origin)

    @property
    def here(self) -> dict[str, int]:
        """The state that keeps the window where it is."""
        return {} if self.window.is_whole else self.window.middle(self.origin)

    @lazy
    def view(self) -> View | None:
        """The user's own picture, if it is stored with its cells' places."""
        places = self.puzzle.places
        return View(places, self.grid.cols) if places and self.record.picture_key and self.window.is_whole else None

    def at_most(self, count: int) -> int:
        """Return how many words or hits may be shown: this many, or fewer if the words are very long."""
        return min(count, limits.SHOWN_CHARACTERS.most // self.solved.longest_word or 1)

    @property
    def most_drawn(self) -> int:
        return self.at_most(limits.DRAWN_HITS.most)

    def arrow(self, hit: Hit) -> str:
        return "↑↗→↘↓↙←↖"[COMPASS.index(as_drawn(self.grid, hit.direction))]

    def place(self, row: int, col: int) -> str:
        return f"row {row + self.origin}, column {col + self.origin}"

    def _selected_hits(self) -> list[Hit]:
        """Return the selected word's hits that are in the window whole, and the one that is looked at."""
        if not (self.selection and self.selection.hits and self.focus):
            return []
        others = filter(self.window.holds, self.window.hits_inside(self.selection.hits, self.most_drawn))
        return list(dict.fromkeys([*others, self.focus]))

    @property
    def absence(self) -> str:
        """What to say of a word without hits, which other options might find."""
        options = self.record.options
        is_narrowed = options.exact or len(options.directions) < 8 or self.solved.would_bend
        return "was not found with these options." if is_narrowed else "is not in the grid."

    def colour(self, word: str) -> int:
        return colour_of(self.solved.numbers[word])

    def _draw(self, highlights: list[Highlight], rings: list[tuple[int, int]]) -> Markup:
        lit = self.solution.unused if self.state.leftover else None
        rows, cols, _ = self.window
        marks = (self.grid, rows, cols, highlights, rings, self.puzzle.doubts.cells, lit)
        grid = Markup("".join(Drawing(*marks, origin=self.origin).svg()))
        if not self.view:
            return grid
        photo = Markup("".join(PhotoDrawing(*marks, origin=self.origin, view=self.view, address=self.picture).svg()))
        return Markup("{}<div hidden>{}</div>").format(*((grid, photo) if self.state.letters else (photo, grid)))


class HintsPage(Page):
    """Gives away only the selected word: its first letter, and with `hit` in the state, all of it."""

    @lazy
    def pager(self) -> Pager:
        return Pager(len(self.solution.words), self.at_most(WORDS_PER_PAGE), self.state.page)

    @property
    def svg(self) -> Markup:
        if not (self.selection and self.focus):
            return self._draw([], [])
        if not self.state.hit:
            return self._draw([], [self.focus.cell(0)])
        if miss := self.selection.near_miss:
            return self._draw([Highlight(self.focus, NEAR_MISS_COLOUR, selected=True, odd=miss.odd)], [])
        return self._draw([Highlight(hit, self.colour(hit.word), selected=True) for hit in self._selected_hits()], [])


class ResultPage(Page):
    columns = COLUMNS

    def __init__(
        self, solved: Solved, state: State, picture: str = "", misses: Misses | None = None, check: Check | None = None
    ) -> None:
        """`check` is given if the page shows it."""
        super().__init__(solved, state, picture, misses)
        self.check = check
        default = "word" if self.puzzle.words else "-length"
        self.table = Table(solved, state.sort or default, state.q)
        self.pager = self._pager()
        self.rows = self.table.rows(self.pager)
        missing = matching(solved, np.flatnonzero(self.solution.matches.counts == 0), state.q)
        self.missing_pager = pager = Pager(len(missing), self.at_most(WORDS_PER_PAGE), state.missing)
        self.missing = [self.solution.words[number] for number in missing[pager.start : pager.stop]]

    @property
    def focus(self) -> Hit | None:
        return (self.finding and self.finding.hit) or super().focus or next(iter(self.rows), None)

    @property
    def offered_word(self) -> str:
        """The filter's text, if it is not yet one of the words."""
        typed, letters = self.state.q.strip(), self.solution.matches.board.alphabet.letters
        if not (wanted := simplified(typed)):
            return ""
        alike = compress(self.solution.words, map(wanted.__eq__, self.solved.simplified_words))
        return "" if any(letters(word) == letters(typed) for word in alike) else typed

    @property
    def svg(self) -> Markup:
        hits, selection = [hit for hit in self.rows if self.window.shows(hit)], self.selection
        if not self.window.is_whole:
            hits += self.window.longest_inside(self.table.hits, LONGEST_DRAWN)
        hits = [hit for hit in hits if hit.word != self.state.word] + self._selected_hits()
        highlights = [self._highlight(hit) for hit in dict.fromkeys(hits)]
        if selection and selection.near_miss and selection.focus:
            highlights.append(Highlight(selection.focus, NEAR_MISS_COLOUR, selected=True, odd=selection.near_miss.odd))
        if finding := self.finding:
            masked = finding.hit._replace(word=self.word_of(finding)) if finding.kind == "rude" else finding.hit
            highlights.append(Highlight(masked, NEAR_MISS_COLOUR, selected=True))
        return self._draw(highlights, [])

    @property
    def score(self) -> str:
        return score_of(self.solution)

    @property
    def finding(self) -> Finding | None:
        """The one that is selected."""
        findings, number = self.check.findings if self.check else (), self.state.finding
        return findings[number - 1] if 0 < number <= len(findings) else None

    def word_of(self, finding: Finding) -> str:
        return finding.hit.word if self.state.rude else finding.masked_word

    @property
    def kept_page(self) -> int:
        return self.pager.number if self.pager.last > 1 else 0

    @property
    def prints_whole(self) -> bool:
        """Whether the printed key can hold every row of the table."""
        fits = len(self.table) <= self.at_most(limits.PRINTED_HITS.most)
        return self.pager.last == 1 or (bool(self.puzzle.words) and fits)

    @property
    def key_columns(self) -> int:
        """How many columns of the printed key leave room for the longest unbroken word."""
        longest = max((len(part) for hit in self.rows for part in hit.word.split()), default=0)
        return max(1, min(4, 90 // (longest + 9)))

    def key_sheet(self, name: str) -> Markup:
        """Return the grid with this page's hits, for a page that holds several keys."""
        marks = [Highlight(hit, self.colour(hit.word)) for hit in self.rows if self.window.shows(hit)]
        return Markup("".join(Drawing(self.grid, *self.window[:2], marks, origin=self.origin, name=name).svg()))

    def count(self, word: str) -> int:
        return int(self.solution.matches.counts[self.solved.numbers[word]])

    def is_selected(self, hit: Hit) -> bool:
        return bool(self.selection and self.selection.covers(hit))

    def near_misses(self, word: str) -> tuple[NearMiss, ...]:
        if self.selection and self.selection.word == word:
            return self.selection.near_misses
        return self.solved.misses.of(word)

    def word_link(self, hit: Hit) -> str:
        """Return the link that selects the hit's word, without leaving this hit's place or page."""
        return self.state.select(hit.word, page=self.kept_page, near="" if self.window.is_whole else key_of(hit))

    def sort_link(self, column: str) -> str:
        flip = column == self.table.column and not self.table.descending
        return self.state.link(
            sort=f"-{column}" if flip else column, page=0, hit="", near=self.state.hit or self.state.near
        )

    def _pager(self) -> Pager:
        total, selection = len(self.table), self.selection
        if not self.puzzle.words:
            size = DICTIONARY_ROWS_PER_PAGE
        elif total <= self.at_most(limits.PRINTED_HITS.most if self.state.key else ALL_ROWS_UP_TO):
            size = max(1, total)
        else:
            size = self.at_most(ROWS_PER_PAGE)
        was_added = selection and selection.word in self.puzzle.added_words and not self.state.page
        if selection and selection.hits and (selection.nth is not None or was_added):  # turn to its page
            position = self.table.position(selection.number, selection.nth or 0)
            if position is not None:
                return Pager(total, size, position // size + 1)
        return Pager(total, size, self.state.page)

    def _highlight(self, hit: Hit) -> Highlight:
        stay = self.here if self.window.holds(hit) and max(map(len, self.window[:2])) <= SIDE else {}
        link = self.state.select(hit.word, key_of(hit), **stay)
        return Highlight(hit, self.colour(hit.word), link, self.is_selected(hit))
