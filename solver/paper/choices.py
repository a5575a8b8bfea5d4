"""What a PDF holds, and on which paper."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from solver import limits
from solver.cells import as_one_line
from solver.dictionary.languages import parse_language
from solver.errors import PuzzleError, quoted
from solver.options import is_on

CHOICES = {
    "pages": ("both", "puzzles", "keys"),
    "per_page": ("1", "2", "4", "6"),
    "paper": ("a4", "letter"),
    "list": ("words", "clues", "none"),
}


class Printing(NamedTuple):
    pages: str = "both"
    per_page: int = 1  # of the keys
    paper: str = "a4"
    list: str = "words"  # what stands under a sheet's grid
    large_print: bool = False
    no_name: bool = False
    instruction: str | None = None  # with none, each puzzle has its own
    language: str = ""  # of the labels; with none, that of the search

    @property
    def has_sheets(self) -> bool:
        return self.pages != "keys"

    @property
    def has_keys(self) -> bool:
        return self.pages != "puzzles"

    def changed_by(self, fields: Mapping[str, object]) -> "Printing":
        """Return these choices, but for those that the fields give. Only the instruction may be given as empty."""
        texts = {name: str(fields[name]).strip() for name in self._fields if fields.get(name) is not None}
        return self._replace(
            **{name: _parsed(name, text) for name, text in texts.items() if text or name == "instruction"}
        )


def _parsed(name: str, text: str) -> Any:
    if name in CHOICES:
        if text.lower() not in CHOICES[name]:
            raise PuzzleError(f"{name} cannot be {quoted(text.lower())}. Choose from {', '.join(CHOICES[name])}.")
        return int(text) if name == "per_page" else text.lower()
    if name == "instruction":
        limits.INSTRUCTION.check(len(text), "the instruction has", "Shorten it.")
        return as_one_line(text)
    return parse_language(text) if name == "language" else is_on(text)
