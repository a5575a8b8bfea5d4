"""The result page, put together from its parts for the templates, and what the page for playing shares with it."""

from dataclasses import replace
from itertools import compress

from markupsafe import Markup

from solver import Direction, Hit, NearMiss, edit
from solver.cells import is_cell
from solver.formats.drawing import Highlight, as_drawn
from solver.lazy import lazy
from solver.manner import plain_cell
from solver.model import COMPASS
from solver.notes import CLUES, CUT_OFF, DICTIONARY, IGNORED, LEFT_OUT, MENDED, UNMENDED, UNREAD_LIST, notes_on
from solver.search import common_start, simplified
from webapp.result.check import Check, ShownCheck
from webapp.result.figure import FAULT_COLOUR, Figure, near_miss_marks
from webapp.result.left_out import LeftOut
from webapp.result.pager import WORDS_PER_PAGE, Pager
from webapp.result.selection import Selection, place_key, select
from webapp.result.solved import Misses, Solved, score_of
from webapp.result.state import State
from webapp.result.table import HitTable
from webapp.result.window import SIDE

LONGEST_DRAWN = 15  # hits in a window, so that there is something to see wherever it is moved
# The subjects of notes that have a box of their own.
_BOXED = (LEFT_OUT, CUT_OFF, MENDED, DICTIONARY, IGNORED, UNREAD_LIST)


class PuzzlePage:
    """What both pages have: notes, a figure, and perhaps a selected word."""

    place_key = staticmethod(place_key)
    hides_answers = False
    held_notes = 0

    def __init__(self, solved: Solved, state: State, picture: str = "", misses: Misses | None = None) -> None:
        """`picture` is the address of the stored page, and `misses` holds those of the selected word."""
        self.solved, self.record, self.solution = solved, solved.record, solved.solution
        self.puzzle, self.grid = self.record.puzzle, self.record.puzzle.grid
        self.picture, self.misses = picture, solved.worth_showing(misses or solved.misses)
        self.selection = select(solved, state, self.misses)
        self.state = state if self.selection else replace(state, word="", hit="", near="")
        self.origin = state.origin_for(self.puzzle)
        self.left_out = LeftOut(self.puzzle)
        notes = [note for note in self.solution.all_notes if note.subject not in _BOXED]
        self.warnings = [note for note in notes if not note.is_routine]
        self.routine_notes = [note for note in notes if note.is_routine]

    @lazy
    def figure(self) -> Figure:
        return Figure(self.solved, self.state, self._focus())

    @property
    def score(self) -> str:
        return score_of(self.solution)

    @property
    def absence(self) -> str:
        """What to say of a word without hits, which other options might find."""
        if self.puzzle.as_read.doubts.grid:
            return f"was not found{self.puzzle.extent_remark}."
        options = self.record.options
        is_narrowed = options.exact or len(options.directions) < len(Direction) or self.solved.bends_offer
        return "was not found with these options." if is_narrowed else "is not in the grid."

    @property
    def has_only_clues(self) -> bool:
        """Whether the dictionary's words stand in for a list, and so are the answers to the sheet's clues."""
        return not self.puzzle.words and bool(notes_on(CLUES, self.puzzle.noted))

    @property
    def can_flip(self) -> bool:
        """Whether the grid may be drawn the wrong way round. Beside a picture it is not, and the arrows serve both."""
        return (self.grid.is_right_to_left or self.grid.is_flipped) and not self.figure.view

    @property
    def differs_from_picture(self) -> bool:
        return self.record.has_grid_picture and edit.differs_from_picture(self.puzzle)

    @property
    def mending_notes(self) -> tuple[str, ...]:
        return notes_on(MENDED, self.puzzle.noted)

    @property
    def was_mended_in_vain(self) -> bool:
        """Whether a mending left faults, and nothing has been corrected since."""
        return bool(notes_on(UNMENDED, self.puzzle.noted))

    @property
    def dictionary_note(self) -> str:
        return next(iter(notes_on(DICTIONARY, self.solution.noted)), "")

    @property
    def unread_list_note(self) -> str:
        return next(iter(notes_on(UNREAD_LIST, self.puzzle.noted)), "")

    def is_listed(self, word: str) -> bool:
        """Return whether the word is the user's, and not the dictionary's."""
        return bool(self.puzzle.words) or word in self.puzzle.added_words

    def may_be_cut_off(self, selection: Selection) -> bool:
        """Return whether the word may lie in a missing part of the grid, so that its spelling is not to blame."""
        return bool(self.puzzle.as_read.doubts.grid) and not selection.hits

    def can_respell(self, selection: Selection) -> bool:
        if selection.word in self.puzzle.as_read.doubts.words:
            return True
        return self.is_listed(selection.word) and not self.may_be_cut_off(selection)

    def place(self, row: int, col: int) -> str:
        return f"row {row + self.origin}, column {col + self.origin}"

    def _focus(self) -> Hit | None:
        """Return what the window on a huge grid should show."""
        return self.selection.focus if self.selection else None


class MissingList:
    """One page of the words that were not found."""

    def __init__(self, solved: Solved, state: State) -> None:
        numbers = solved.matching(solved.solution.missing_numbers, state.q, exact_first=True)
        self.pager = Pager(len(numbers), solved.at_most(WORDS_PER_PAGE), state.missing)
        self.words = [solved.solution.words[number] for number in numbers[self.pager.start : self.pager.stop]]


class ResultPage(PuzzlePage):
    SHORT_MESSAGE = 80  # letters that fit under the title
    NAMED_REPEATS = 5

    def __init__(
        self,
        solved: Solved,
        state: State,
        picture: str = "",
        misses: Misses | None = None,
        check: Check | None = None,
        meant: Hit | None = None,
    ) -> None:
        """`check` is given if the page shows it, and `meant` if the selected word looks like a misspelling of that."""
        super().__init__(solved, state, picture, misses)
        self.meant = meant
        self.table = HitTable(solved, self.state, self.selection)
        self._listed_misses = solved.worth_showing(solved.misses)
        self.missing = MissingList(solved, state)
        self.check = ShownCheck(check, state) if check else None
        self.finding = self.check.selected if self.check else None

    @property
    def message_letters(self) -> str:
        return self.solved.leftover.first_letters if self.solved.leftover.may_be_message else ""

    @property
    def made_message(self) -> str:
        return self.solved.leftover.made_message

    @property
    def report_noun(self) -> str | None:
        """What the page's report calls the words, where the reference's "movies" would be a surprise."""
        is_reference = self.puzzle.as_read.is_reference and not self.puzzle.has_separate_list
        return None if is_reference or self.record.chosen_noun else "words"

    @property
    def offered_word(self) -> str:
        """The filter's text, if it is not yet one of the words."""
        typed = self.state.q.strip()
        wanted = simplified(typed)
        if not wanted:
            return ""
        similar = compress(self.solution.words, map(wanted.__eq__, self.solved.simplified_words))
        return "" if any(self.solution.are_alike(word, typed) for word in similar) else typed

    @property
    def svg(self) -> Markup:
        marks = [self._highlight(hit) for hit in self._drawn_hits()]
        marks += near_miss_marks(self.selection) or self._meant_marks()
        if self.check and self.finding and self.finding.hit:
            masked = replace(self.finding.hit, word=self.check.word_of(self.finding))
            marks.append(Highlight(masked, FAULT_COLOUR, selected=True))
        lit = self.solution.unused if self.state.leftover else None
        return self.figure.draw(marks, self.picture, lit=lit, changed=self.puzzle.as_shown.mended)

    def arrow(self, hit: Hit) -> str:
        return "↑↗→↘↓↙←↖"[COMPASS.index(as_drawn(self.grid, hit.direction))]

    def is_selected(self, hit: Hit) -> bool:
        return bool(self.selection and self.selection.covers(hit))

    def near_misses(self, word: str) -> tuple[NearMiss, ...]:
        if self.selection and self.selection.word == word:
            return self.selection.near_misses
        return self._listed_misses.of(word)

    def plain_letter(self, cell: tuple[int, int]) -> str:
        """Return the cell's letter without its accent, if that is one letter and no other cell has it so."""
        plain = plain_cell(self.grid[cell])
        is_lone = (self.grid.codes == self.grid.codes[cell]).sum() == 1
        return plain if is_lone and is_cell(plain) and plain != self.grid[cell] else ""

    def word_link(self, hit: Hit) -> str:
        """Return the link that selects the hit's word, without leaving this hit's place or page."""
        near = "" if self.figure.window.is_whole else place_key(hit)
        return self.state.select(hit.word, page=self.table.kept_page, near=near)

    def _focus(self) -> Hit | None:
        if self.finding:
            return self.finding.hit
        return super()._focus() or self.meant or next(iter(self.table.rows), None)

    def _meant_marks(self) -> list[Highlight]:
        """Return the word that is meant as a near miss, which two swapped letters are not."""
        if not self.meant:
            return []
        agreed = common_start(simplified(self.state.word), simplified(self.meant.word))
        line = replace(self.meant, word=self.state.word)
        return [Highlight(line, FAULT_COLOUR, selected=True, odd=min(agreed, line.length - 1))]

    def _drawn_hits(self) -> list[Hit]:
        """Return the hits on this page of the table, and last, so that they lie on top, the selected word's."""
        window = self.figure.window
        hits = [hit for hit in self.table.rows if window.shows(hit)]
        if not window.is_whole:
            hits += window.hits_inside(self.table.order.hits.by_length(longest_first=True), LONGEST_DRAWN)
        others = [hit for hit in hits if hit.word != self.state.word]
        return list(dict.fromkeys(others + self.figure.hits_of(self.selection)))

    def _highlight(self, hit: Hit) -> Highlight:
        window = self.figure.window
        can_stay = window.holds(hit) and max(len(window.rows), len(window.cols)) <= SIDE  # a grown one shrinks back
        link = self.state.select(hit.word, place_key(hit), **(self.figure.here if can_stay else {}))
        return Highlight(hit, self.solved.colour(hit.word), link, self.is_selected(hit))
