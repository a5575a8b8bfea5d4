"""The page that hides the answers."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from solver import Hit, NearMiss, limits
from solver.formats.drawing import Highlight, Hinted
from solver.grid import Flags
from solver.lazy import lazy
from solver.search import unused_cells
from webapp.play.game import Game, clued_words
from webapp.play.moves import Outcome, given_away
from webapp.result.page import PuzzlePage
from webapp.result.pager import WORDS_PER_PAGE, Pager
from webapp.result.state import State


class PlayPage(PuzzlePage):
    """Shows what the player has found. Only a word that they have marked or asked for can be selected."""

    hides_answers = True

    def __init__(self, game: Game, state: State, picture: str, outcome: Outcome | None) -> None:
        state = state if state.word in game.marked else replace(state, word="")
        super().__init__(game.solved, state, picture, game.misses)
        self.game, self.outcome = game, outcome
        self.state = replace(self.state, leftover=state.leftover if self.has_message else 0)
        # A note may quote a sheet's key, or say where a word lies. Those on doubts do neither.
        noted = {*self.puzzle.noted, *self.solution.noted} if not state.peek else ()
        self.held_notes = sum(note in noted for note in [*self.warnings, *self.routine_notes])
        self.warnings = [note for note in self.warnings if note not in noted]
        self.routine_notes = [note for note in self.routine_notes if note not in noted]

    @lazy
    def pager(self) -> Pager:
        return Pager(len(self.solution.words), self.solved.at_most(WORDS_PER_PAGE), self.state.page)

    @property
    def words(self) -> Sequence[str]:
        return self.solution.words[self.pager.start : self.pager.stop]

    @lazy
    def clues(self) -> dict[str, str]:
        return {word: clue for clue, word in clued_words(self.record).items()}

    @lazy
    def is_finished(self) -> bool:
        """Words that the search did not find are not needed."""
        return 0 < sum(map(self._is_in_grid, self.game.done)) == len(self.solution.found_numbers)

    @property
    def has_message(self) -> bool:
        return bool(self.made_message or self.message_letters)

    @property
    def made_message(self) -> str:
        return self.solved.leftover.made_message if self.is_finished else ""

    @lazy
    def message_letters(self) -> str:
        if self.is_finished and not self.awaited and self.solution.could_be_message(self._unmarked):
            return self.grid.text_at(self._unmarked, limits.SHOWN_LEFTOVERS.most)
        return ""

    @lazy
    def awaited(self) -> list[str]:
        """The misprinted words that are still to be marked, if their letters would garble a message."""
        words = list(dict.fromkeys(miss.word for miss in self.misses.wanted if miss.word not in self.game.done))
        if not (self.is_finished and words):
            return []
        return words if self.solution.could_be_message(self._without_misprints(self._unmarked.copy(), words)) else []

    @lazy
    def hint(self) -> Hit | None:
        """The line of the selected word. Only its first letter is given, unless it `shows_word`."""
        return given_away(self.game, self.state.word)

    @property
    def shows_word(self) -> bool:
        return self.state.word in self.game.lines

    @property
    def misprint(self) -> NearMiss | None:
        """The near miss that was just traced, or that is selected and shown."""
        if self.outcome and self.outcome.guess:
            return None if self.outcome.guess.words else self.outcome.guess.near_miss
        return self.game.misprints.get(self.state.word)

    @property
    def svg(self) -> Markup:
        marks = [self._highlight(line) for line in self.game.lines.values() if self.figure.window.shows(line)]
        hinted = [self._hinted(word) for word in self.game.hinted if word != self.state.word and self._is_in_grid(word)]
        rings = [self.hint.cell(0)] if self.hint and not self.shows_word else []
        return self.figure.draw(marks, self.picture, rings, hinted, self._unmarked if self.state.leftover else None)

    @lazy
    def _unmarked(self) -> Flags:
        """The letters that the player's own marks leave. A word that was only ticked off covers all its places."""
        ticked = [word for word in self.game.done if word not in self.game.lines]
        unmarked = unused_cells(self.solution.hits_of([self.solved.numbers[word] for word in ticked]))
        for line in self.game.lines.values():
            for cell in line.cells:
                unmarked[cell] = False
        return self._without_misprints(unmarked, ticked)

    def _without_misprints(self, letters: Flags, words: Sequence[str]) -> Flags:
        """Clear the cells of these words' best near misses."""
        for best in (own[0] for word in words if (own := self.misses.of(word))):
            for cell in best.line.cells:
                letters[cell] = False
        return letters

    def _focus(self) -> Hit | None:
        return self.hint

    def _is_in_grid(self, word: str) -> bool:
        return self.solution.count_of(self.solved.numbers[word]) > 0

    def _highlight(self, line: Hit) -> Highlight:
        miss = self.game.misprints.get(line.word)
        odd = miss.odd if miss else None
        return Highlight(line, self.solved.colour(line.word), selected=line.word == self.state.word, odd=odd)

    def _hinted(self, word: str) -> Hinted:
        first = self.solution.hits_of([self.solved.numbers[word]])[0]
        return Hinted(first.row, first.col, self.solved.colour(word))
