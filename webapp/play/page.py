"""The page that hides the answers."""

from collections.abc import Sequence

from markupsafe import Markup

from solver import Hit
from solver.formats.drawing import Highlight
from solver.lazy import lazy
from webapp.result.figure import near_miss_marks
from webapp.result.page import Page
from webapp.result.pager import WORDS_PER_PAGE, Pager


class HintsPage(Page):
    """Gives away only the selected word: its first letter, and with `hit` in the state, all of it."""

    hides_answers = True

    @lazy
    def pager(self) -> Pager:
        return Pager(len(self.solution.words), self.solved.at_most(WORDS_PER_PAGE), self.state.page)

    @property
    def words(self) -> Sequence[str]:
        return self.solution.words[self.pager.start : self.pager.stop]

    @property
    def hint(self) -> Hit | None:
        """The line to give away. A near miss is none while the word itself may be in a missing part of the grid."""
        if self.selection and self.may_be_cut_off(self.selection):
            return None
        return self._focus()

    @property
    def svg(self) -> Markup:
        if not self.hint:
            return self.figure.draw([], self.picture)
        if not self.state.hit:
            return self.figure.draw([], self.picture, rings=[self.hint.cell(0)])
        hits = self.figure.hits_of(self.selection)
        marks = [Highlight(hit, self.solved.colour(hit.word), selected=True) for hit in hits]
        return self.figure.draw(marks + near_miss_marks(self.selection), self.picture)
