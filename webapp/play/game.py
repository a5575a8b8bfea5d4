"""A player's marks, as they fit one version of the puzzle. What does not fit stays in the store, for the others."""

from solver import Hit, NearMiss, Puzzle
from solver.recipe import parse_recipe
from webapp.play.lines import cells_of, line_of
from webapp.result.solved import Misses, Solved
from webapp.storage.games import HINTED, Played, strongest
from webapp.storage.record import Record


def grid_name(puzzle: Puzzle) -> str:
    """Return what a game knows the grid by. A correction keeps that, and a new grid of the same words does not."""
    recipe = parse_recipe(dict(puzzle.as_made.recipe))
    return recipe.layout if recipe else f"page {puzzle.page}"


def clued_words(record: Record) -> dict[str, str]:
    """Return the words by the numbered clues that stand for them, if the sheet lists those."""
    if record.printing.list != "clues":
        return {}
    clues = dict(record.puzzle.as_made.clues)
    return {f"{number}. {clues[word]}": word for number, word in enumerate(record.puzzle.words, 1) if word in clues}


def found_words(played: Played) -> list[str]:
    return [word for word, entries in played.marks.items() if strongest(entries) != HINTED]


class Game:
    def __init__(self, solved: Solved, played: Played, misses: Misses) -> None:
        """`misses` may hold more than the short search found."""
        self.solved, self.played = solved, played
        self.misses = solved.worth_showing(Misses(solved.misses.wanted | misses.wanted))
        self.marked = {word for word in played.marks if word in solved.numbers}
        # A word whose line no longer spells it is as good as ticked off.
        self.done = self.marked.intersection(found_words(played))
        self.lines: dict[str, Hit] = {}
        self.misprints: dict[str, NearMiss] = {}  # of the words whose line is a near miss
        for word in filter(self.done.__contains__, played.marks):
            self._place(word)

    @property
    def hinted(self) -> list[str]:
        return sorted(self.marked - self.done)

    def has(self, line: Hit) -> bool:
        return line.word in self.lines and set(self.lines[line.word].cells) == set(line.cells)

    def _place(self, word: str) -> None:
        """Give the word the latest of its lines that fits, so tracing its other copy moves the mark."""
        entries = dict.fromkeys(reversed(self.played.marks[word]))
        for cells in filter(None, (cells_of(entry, word) for entry in entries)):
            if line := line_of(self.solved, word, cells):
                self.lines[word] = line
                return
            if miss := next((miss for miss in self.misses.of(word) if miss.line.cells == cells), None):
                self.lines[word], self.misprints[word] = miss.line, miss
                return
