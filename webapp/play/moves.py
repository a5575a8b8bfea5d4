"""A player's move, and what it enters in the game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solver import Hit
from webapp.play.game import Game
from webapp.play.guess import Guess, judge
from webapp.play.lines import written
from webapp.result.selection import select
from webapp.result.state import State
from webapp.storage.games import CLEARED, HINTED, TICKED, UNDONE, UNTICKED


class Move(NamedTuple):
    """One of these is given."""

    trace: str = ""  # cells such as `0-3`, joined by `_`: a word's ends, or all of its path
    tick: str = ""  # a word, as are the next three
    untick: str = ""
    hint: str = ""  # asks for its first letter
    show: str = ""  # and this for all of it
    again: str = ""
    undo: str = ""

    @classmethod
    def parse(cls, fields: Mapping[str, str]) -> "Move":
        return cls(*(fields.get(name, "") for name in cls._fields))

    def with_words(self, clued: Mapping[str, str]) -> "Move":
        """Return the move with the word in place of a clue that stood for it."""
        return Move(*(clued.get(text, text) for text in self))

    @property
    def selects(self) -> str:
        return self.hint or self.show


class Outcome(NamedTuple):
    move: Move
    entries: dict[str, str]  # by word
    guess: Guess | None = None
    new_words: Sequence[str] = ()  # of those that were traced


def outcome_of(move: Move, game: Game) -> Outcome:
    """Return what the move enters, even if the game has that. Only so is its id kept, and a second sending ignored."""
    if move.again or move.undo:
        return Outcome(move, {"": CLEARED if move.again else UNDONE})
    if guess := judge(game.solved, move.trace):
        lines = guess.words or ([guess.near_miss.line] if guess.near_miss else [])
        new_words = [line.word for line in lines if not game.has(line)]
        return Outcome(move, {line.word: written(line) for line in lines}, guess, new_words)
    entries = {move.tick: TICKED, move.untick: UNTICKED, move.selects: HINTED}
    if line := given_away(game, move.show):
        entries[move.show] = written(line)
    return Outcome(move, {word: entry for word, entry in entries.items() if word in game.solved.numbers})


def given_away(game: Game, word: str) -> Hit | None:
    """Return the line that a hint is of. A near miss is none while the word may be in a missing part of the grid."""
    if word in game.lines:
        return game.lines[word]
    selection = select(game.solved, State(word=word), game.misses)
    if not selection or (game.solved.record.puzzle.as_read.doubts.grid and not selection.hits):
        return None
    return selection.focus
