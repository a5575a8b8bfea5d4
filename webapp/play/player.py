"""The browser of this request, as the player of the puzzle at one address."""

from collections.abc import Mapping

from solver.lazy import lazy
from webapp.book.books import books
from webapp.play.game import Game, found_words, grid_name
from webapp.puzzles import puzzles
from webapp.result.solved import Misses, Solved
from webapp.serving.maker import enrol_maker, known_maker
from webapp.storage.games import Games, Seat


class Player:
    def __init__(self, key: str) -> None:
        self.key, self.position = key, books().position(key, known_maker())
        self._games = Games(puzzles().store)

    @lazy
    def solved(self) -> Solved:
        return puzzles().get(self.key)

    def misses(self, word: str) -> Misses:
        """Return the near misses. If this word is missing, it gets a long search for its own."""
        return puzzles().misses(self.key, self.solved, [word] if word in self.solved.solution.not_found else [])

    def game(self, word: str = "") -> Game:
        """Return the game as it is stored now, with the near misses of this word."""
        played = self._games.played(self._seat, self._name)
        firsts = dict(self.solved.record.respelt)
        spellings = {first: word for word, first in firsts.items()}
        marks = {spellings.get(word, word): entries for word, entries in played.marks.items() if word not in firsts}
        return Game(self.solved, played._replace(marks=marks), self.misses(word))

    def found_counts(self, grid_names: Mapping[int, str]) -> dict[int, int]:
        """Return how many words are found in each of the book's puzzles that has been played, by its number."""
        played = self._games.all_played(self._seat)
        names = {number: _puzzle_name(number, grid) for number, grid in grid_names.items()}
        return {number: len(found_words(played[name])) for number, name in names.items() if name in played}

    def add(self, move: str, entries: Mapping[str, str], seen: int = 0) -> None:
        """A respelt word's entry is kept under its first spelling, so that every version has it."""
        firsts = dict(self.solved.record.respelt)
        stored = {firsts.get(word, word): entry for word, entry in entries.items()}
        self._games.add(self._seat, self._name, move, stored, seen)

    def game_key(self) -> str:
        return self._games.key(self._seat)

    def join(self, game_key: str) -> bool:
        return self._games.join(self._seat, game_key)

    @lazy
    def _seat(self) -> Seat:
        return Seat(self.position.version.family, enrol_maker())

    @property
    def _name(self) -> str:
        return _puzzle_name(self.position.number, grid_name(self.solved.record.puzzle))


def _puzzle_name(number: int, grid: str) -> str:
    return f"{number} {grid}"
