"""The page that hides the answers."""

import zlib
from collections.abc import Sequence

from markupsafe import Markup

from solver import Hit, limits
from solver.formats.drawing import Highlight, Hinted
from solver.grid import Flags
from solver.lazy import lazy
from solver.search import unused_cells
from webapp.play.guess import judge
from webapp.play.progress import GameProgress
from webapp.result.figure import near_miss_marks
from webapp.result.page import PuzzlePage
from webapp.result.pager import WORDS_PER_PAGE, Pager
from webapp.result.solved import Misses, Solved
from webapp.result.state import State
from webapp.result.window import WHOLE_UP_TO


class PlayPage(PuzzlePage):
    """Shows what the player has found. Of the selected word it gives the first letter, and with `hit` all of it.

    The address holds the progress before the latest move, and that move. The page's links hold the progress after it.
    """

    hides_answers = True

    def __init__(self, solved: Solved, state: State, picture: str = "", misses: Misses | None = None) -> None:
        super().__init__(solved, state, picture, misses)
        self.move = state
        self.progress = GameProgress(solved, "" if state.again else state.found)
        self.guess = judge(solved, state.trace) if state.trace else None
        traced = self.guess.words if self.guess else []
        new_lines = [line for line in traced if not self.progress.has(line)]
        self.new_words = [line.word for line in new_lines]
        for line in new_lines:
            self.progress.mark(line)
        self._take_ticks()
        self._take_hint()
        leftover = state.leftover if self.message else 0
        self.state = self.state.without_move(found=str(self.progress), leftover=leftover)

    @lazy
    def pager(self) -> Pager:
        return Pager(len(self.solution.words), self.solved.at_most(WORDS_PER_PAGE), self.state.page)

    @property
    def words(self) -> Sequence[str]:
        return self.solution.words[self.pager.start : self.pager.stop]

    @lazy
    def is_finished(self) -> bool:
        """Words that the search did not find are not needed."""
        done = sum(1 for word in self.progress.done if self.solution.count_of(self.solved.numbers[word]))
        return 0 < done == len(self.solution.found_numbers)

    @property
    def message(self) -> str:
        if not (self.is_finished and self.solved.leftover.may_be_message):
            return ""
        return self.grid.text_at(self._unmarked, limits.SHOWN_LEFTOVERS.most)

    @lazy
    def _unmarked(self) -> Flags:
        """The letters that the player's own marks leave. A word that was only ticked off covers all its places."""
        ticked = [self.solved.numbers[word] for word in self.progress.done if word not in self.progress.lines]
        unmarked = unused_cells(self.solution.hits_of(ticked))
        for line in self.progress.lines.values():
            for cell in line.cells:
                unmarked[cell] = False
        return unmarked

    @property
    def grid_tag(self) -> int:
        """Tells this grid from a new one with the same words, whose game starts afresh."""
        return zlib.crc32(self.grid.codes[:WHOLE_UP_TO, :WHOLE_UP_TO].tobytes())

    @property
    def hint(self) -> Hit | None:
        """The line to give away. A near miss is none while the word itself may be in a missing part of the grid."""
        if self.selection and self.may_be_cut_off(self.selection):
            return None
        return self._focus()

    @property
    def shows_word(self) -> bool:
        """Whether all of the selected word is shown, and not only its first letter."""
        return bool(self.state.hit) or self.state.word in self.progress.lines

    @property
    def svg(self) -> Markup:
        lines = [line for line in self.progress.lines.values() if self.figure.window.shows(line)]
        marks = [Highlight(line, self.solved.colour(line.word), selected=line == self.hint) for line in lines]
        hinted = [self._hinted(word) for word in self.progress.hinted if word != self.state.word]
        if self.hint and self.shows_word:
            marks += near_miss_marks(self.selection)
        rings = [self.hint.cell(0)] if self.hint and not self.shows_word else []
        return self.figure.draw(marks, self.picture, rings, hinted, self._unmarked if self.state.leftover else None)

    def _focus(self) -> Hit | None:
        return self.progress.lines.get(self.state.word) or super()._focus()

    def _hinted(self, word: str) -> Hinted:
        first = self.solution.hits_of([self.solved.numbers[word]])[0]
        return Hinted(first.row, first.col, self.solved.colour(word))

    def _take_ticks(self) -> None:
        if self.move.tick in self.solved.numbers:
            self.progress.tick(self.move.tick)
        self.progress.forget(self.move.untick)

    def _take_hint(self) -> None:
        if not (self.selection and self.selection.hits and self.selection.focus):
            return
        if not self.state.hit:
            self.progress.hint(self.selection.word)
        elif self.selection.word not in self.progress.lines:
            self.progress.mark(self.selection.focus)
