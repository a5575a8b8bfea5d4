"""What is selected on the result page: a word, one of its hits, or one of its near misses."""

from dataclasses import dataclass

from solver import Direction, Hit, NearMiss
from solver.search import Hits
from webapp.result.solved import Misses, Solved
from webapp.result.state import State


def place_key(line: Hit | NearMiss) -> str:
    """Return how the page's address names it."""
    return f"{line.row},{line.col},{line.direction.name}"


@dataclass(frozen=True)
class Selection:
    word: str
    number: int
    hits: Hits
    nth: int | None = None  # which hit is singled out
    near_misses: tuple[NearMiss, ...] = ()
    near_miss: NearMiss | None = None
    near: int = 0  # which hit is looked at, when none is singled out

    @property
    def focus(self) -> Hit | None:
        """The line to bring into view."""
        if self.near_miss:
            return self.near_miss.line
        if not self.hits:
            return None
        return self.hits[self.near if self.nth is None else self.nth]

    @property
    def odd_cell(self) -> tuple[int, int] | None:
        """Where the near miss goes wrong."""
        return self.focus.cell(self.near_miss.odd) if self.focus and self.near_miss else None

    def covers(self, hit: Hit) -> bool:
        return hit.word == self.word and (self.nth is None or hit == self.focus)


def select(solved: Solved, state: State, misses: Misses) -> Selection | None:
    """Return the selection, or None if the puzzle has no such word."""
    word, key = state.word, state.hit
    number = solved.numbers.get(word) if word else None
    if number is None:
        return None
    hits = solved.solution.hits_of([number])
    if hits:
        return Selection(word, number, hits, _index_of(key, hits), near=_index_of(state.near, hits) or 0)
    own = misses.of(word)
    chosen = next((miss for miss in own if place_key(miss) == key), own[0] if own else None)
    return Selection(word, number, hits, None, own, chosen)


def _index_of(key: str, hits: Hits) -> int | None:
    """Return which of the hits has this key, if any."""
    try:
        row, col, direction = key.split(",")
        return hits.index_at(int(row), int(col), Direction[direction])
    except (ValueError, KeyError):
        return None
