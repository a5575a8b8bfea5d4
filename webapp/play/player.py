"""The browser of this request, as the player of the puzzle at one address."""

from collections.abc import Mapping

from solver import Puzzle
from solver.lazy import lazy
from webapp.book.books import books
from webapp.play.game import Game, found_words, grid_name
from webapp.puzzles import puzzles
from webapp.result.solved import Solved
from webapp.serving.maker import enrol_maker, known_maker
from webapp.storage.games import Games, Seat, strongest
from webapp.storage.store import new_key


class Player:
    def __init__(self, key: str) -> None:
        self.key, self.position = key, books().position(key, known_maker())
        self._games = Games(puzzles().store)

    @lazy
    def solved(self) -> Solved:
        return puzzles().get(self.key)

    def game(self, word: str = "") -> Game:
        """Return the game as it is stored now. A missing `word` gets a long search for its near misses."""
        misses = puzzles().misses(self.key, self.solved, [word] if word in self.solved.solution.not_found else [])
        return Game(self.solved, self._games.played(self._seat, self._name_of(self.solved.record.puzzle)), misses)

    def found_counts(self, grid_names: Mapping[int, str]) -> dict[int, int]:
        """Return how many words are found in each of the book's puzzles that has been played, by its number."""
        played = self._games.all_played(self._seat)
        names = {number: _name(number, grid) for number, grid in grid_names.items()}
        return {number: len(found_words(played[name])) for number, name in names.items() if name in played}

    def add(self, move: str, entries: Mapping[str, str]) -> None:
        self._games.add(self._seat, self._name_of(self.solved.record.puzzle), move, entries)

    def respell(self, puzzle: Puzzle, word: str, spelling: str) -> None:
        """Give the new spelling the old one's mark, which that keeps for Back."""
        name = self._name_of(puzzle)
        if entries := self._games.played(self._seat, name).marks.get(word):
            self._games.add(self._seat, name, new_key(), {spelling: strongest(entries)})

    def game_key(self) -> str:
        return self._games.key(self._seat)

    def join(self, game_key: str) -> None:
        self._games.join(self._seat, game_key)

    @lazy
    def _seat(self) -> Seat:
        return Seat(self.position.version.family, enrol_maker())

    def _name_of(self, puzzle: Puzzle) -> str:
        return _name(self.position.number, grid_name(puzzle))


def _name(number: int, grid: str) -> str:
    return f"{number} {grid}"
