"""What the result page shows, as kept in its address."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any
from urllib.parse import urlencode

from solver import Puzzle, limits

COLUMNS = {"word": "Word", "row": "Row", "col": "Column", "direction": "Direction", "length": "Length"}
_NUMBER = "[0-9]{1,9}"
_PLACE = f"{_NUMBER},{_NUMBER},[NESW]{{1,2}}"


def _part(default: object, pattern: str = _NUMBER) -> Any:
    return field(default=default, metadata={"pattern": re.compile(pattern, re.DOTALL)})


@dataclass(frozen=True)
class State:
    """Every link repeats the state, so each part has a pattern that bounds it. A default leaves it to the page."""

    sort: str = _part("", f"-?({'|'.join(COLUMNS)})")  # with a minus sign for descending
    q: str = _part("", f".{{1,{limits.FILTER_CHARACTERS.most}}}")  # the filter
    page: int = _part(0)
    missing: int = _part(0)  # the page of the not-found list
    word: str = _part("", ".+")  # the page drops one that the puzzle does not have
    hit: str = _part("", f"{_PLACE}|all")  # one hit or near miss of the word, as in its data-hit
    near: str = _part("", _PLACE)  # the hit that the window goes to, when all of the word's are selected
    row: int | None = _part(None)  # the middle of the window on a huge grid, counted as on the rulers
    col: int | None = _part(None)
    origin: int | None = _part(None, "[01]")  # the number of the first row and column
    leftover: int = _part(0, "1")
    letters: int = _part(0, "1")  # as read, in place of the picture
    answers: int = _part(0, "1")  # shown although the puzzle is stored with them hidden
    peek: int = _part(0, "1")  # at text that may give answers away
    check: int = _part(0, "1")
    finding: int = _part(0)  # of the check, selected
    rude: int = _part(0, "1")  # words are not masked

    @classmethod
    def parse(cls, query: Mapping[str, str]) -> "State":
        """Return the state in a query. What makes no sense is ignored."""
        given = [(part, query.get(part.name, "")) for part in fields(cls)]
        values: dict[str, Any] = {
            part.name: text if part.type is str else int(text)
            for part, text in given
            if part.metadata["pattern"].fullmatch(text)
        }
        return cls(**values)

    def selecting(self, word: str = "", hit: str = "", **changes: Any) -> "State":
        """Return the state that selects this, and lets the window follow."""
        return replace(
            self, **{"word": word, "hit": hit, "near": "", "finding": 0, "row": None, "col": None, **changes}
        )

    def origin_for(self, puzzle: Puzzle) -> int:
        """Return the number that the page gives the first row and column."""
        return puzzle.as_shown.origin if self.origin is None else self.origin

    def carried(self) -> dict[str, int | None]:
        """Return the parts that go along to another puzzle of the same file. Answers are shown for one alone."""
        return {"check": self.check or None, "origin": self.origin}

    def switched(self, **changes: Any) -> dict[str, str | int]:
        """Return the parts that go along when the answers are shown or hidden. A selection would give its word away."""
        return State(letters=self.letters, origin=self.origin).values(**changes)

    def values(self, **changes: Any) -> dict[str, str | int]:
        parts = vars(self) | changes
        return {name: value for name, value in parts.items() if value != _DEFAULTS[name]}

    def link(self, **changes: Any) -> str:
        return "?" + urlencode(self.values(**changes))

    def select(self, word: str = "", hit: str = "", **changes: Any) -> str:
        return self.selecting(word, hit, **changes).link()


_DEFAULTS = vars(State())
