"""What a PDF holds, and on which paper."""

from collections.abc import Mapping
from typing import NamedTuple

from solver.errors import PuzzleError, quoted

CHOICES = {"pages": ("both", "puzzles", "keys"), "per_page": ("1", "2", "4", "6"), "paper": ("a4", "letter")}


class Printing(NamedTuple):
    pages: str = "both"
    per_page: int = 1  # of the keys
    paper: str = "a4"

    @property
    def has_sheets(self) -> bool:
        return self.pages != "keys"

    @property
    def has_keys(self) -> bool:
        return self.pages != "puzzles"

    def changed_by(self, fields: Mapping[str, str]) -> "Printing":
        """Return these choices, but for those that the fields give."""
        chosen = {name: (fields.get(name) or str(value)).strip().lower() for name, value in self._asdict().items()}
        for name, value in chosen.items():
            if value not in CHOICES[name]:
                raise PuzzleError(f"{name} cannot be {quoted(value)}. Choose from {', '.join(CHOICES[name])}.")
        return Printing(chosen["pages"], int(chosen["per_page"]), chosen["paper"])
