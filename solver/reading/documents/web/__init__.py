"""The reader of a saved web page. Its hidden parts and its frames count only if the grid or the list is missing."""

from collections.abc import Iterator

from solver.errors import PuzzleError
from solver.lazy import lazy
from solver.model import Puzzle
from solver.notes import routine
from solver.reading.assemble import read_list
from solver.reading.bare import lists_in
from solver.reading.documents.attempt import attempt
from solver.reading.documents.web.html import read_html
from solver.reading.documents.web.saved_page import SavedPage
from solver.reading.evidence import Evidence
from solver.reading.lines import Line
from solver.reading.results import ListSample, Outcomes, WordList
from solver.reading.results import Reading as Reading
from solver.reading.text import sample_in

_HIDDEN = routine("The grid or the list is in a frame of the page, or in a part that seemed to be hidden.")


class WebReader:
    def __init__(self, page: SavedPage) -> None:
        self._page = page

    def readings(self, list_sample: ListSample) -> Outcomes:
        best = shown = attempt(self._shown, list_sample)
        if shown.has_grid and (shown.has_list or list_sample is not None or isinstance(shown.result, PuzzleError)):
            return shown.readings()
        for lines in self._other_views():
            other = attempt(lines, list_sample)
            if other.has_list:
                return other.readings(_HIDDEN)
            if other.has_grid and not best.has_grid:
                best = other
        return shown.readings() if best is shown else best.readings(_HIDDEN)

    def word_list(self, puzzle: Puzzle) -> WordList:
        evidence = Evidence(puzzle.grid)
        shown = read_list(self._shown, evidence)
        if evidence.holds_list(shown.words):
            return shown
        others = (read_list(lines, evidence) for lines in self._other_views())
        return next((listed for listed in others if evidence.holds_list(listed.words)), shown)

    def bare_lists(self) -> list[WordList]:
        return lists_in(self._shown)

    def word_sample(self) -> list[str]:
        return sample_in(self._shown)

    def picture(self, page: int) -> None:
        return None

    @lazy
    def _shown(self) -> list[Line]:
        return read_html(self._page.texts[0], self._page.sheets)

    def _other_views(self) -> Iterator[list[Line]]:
        """Yield the page with its hidden parts, and then each frame without and with its own."""
        main, *frames = self._page.texts
        views = [(main, True), *((frame, with_hidden) for frame in frames for with_hidden in (False, True))]
        for text, with_hidden in views:
            try:
                lines = read_html(text, self._page.sheets, with_hidden)
            except PuzzleError:  # what does not show may be past a limit, and that is no fault of the puzzle
                continue
            if lines != self._shown:
                yield lines
