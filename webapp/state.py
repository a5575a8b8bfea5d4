"""What the result page shows, as kept in its address."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any
from urllib.parse import urlencode


@dataclass(frozen=True)
class State:
    """Numbers count from 1, and 0 leaves the choice to the page."""

    sort: str = ""  # a column, with a minus sign for descending
    q: str = ""  # the filter
    page: int = 0
    missing: int = 0  # the page of the not-found list
    word: str = ""
    hit: str = ""  # row,col,direction of one hit or near miss of the word, as in its data-hit
    row: int = 0  # the middle of the window on a huge grid
    col: int = 0
    leftover: int = 0
    answers: int = 0  # shown although the puzzle was uploaded for hints

    @classmethod
    def parse(cls, query: Mapping[str, str]) -> "State":
        """Return the state in a query. What makes no sense is ignored."""
        values: dict[str, Any] = {}
        for field in fields(cls):
            text = query.get(field.name, "")
            values[field.name] = text if field.type is str else int(text) if text.isdecimal() and len(text) < 10 else 0
        return cls(**values)

    @property
    def view(self) -> "State":
        """The part that an edit keeps."""
        return State(sort=self.sort, leftover=self.leftover, answers=self.answers)

    def values(self, **changes: Any) -> dict[str, str | int]:
        return {name: value for name, value in vars(replace(self, **changes)).items() if value}

    def link(self, **changes: Any) -> str:
        return "?" + urlencode(self.values(**changes))

    def select(self, word: str = "", hit: str = "", **changes: Any) -> str:
        """Return a link that selects this, and lets the window follow."""
        return self.link(**{"word": word, "hit": hit, "row": 0, "col": 0, **changes})
