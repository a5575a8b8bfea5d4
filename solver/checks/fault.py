"""What a check can find."""

from typing import Literal, NamedTuple

from solver.dictionary.languages import ENGLISH
from solver.dictionary.rude import NAMES
from solver.errors import quoted
from solver.model import Hit

FaultKind = Literal["rude", "repeated", "inside", "missing", "listed twice", "one letter", "rude entry"]
_COMPLAINTS: dict[FaultKind, str] = {
    "rude": "is a rude word",
    "repeated": "occurs again",
    "inside": "lies only inside another word",
    "missing": "was not found",
    "listed twice": "repeats another entry's letters",
    "one letter": "is an entry of one letter",
    "rude entry": "is in the list, and may be taken as rude",
}


class Fault(NamedTuple):
    kind: FaultKind
    word: str
    hit: Hit | None = None  # a missing word and a fault of the list have none
    is_mild: bool = False  # a rude word that is obscure or seldom offends
    language: str = ENGLISH  # in which it is rude
    meant: Hit | None = None  # where the grid has the real word that a missing entry misspells

    @property
    def is_in_list(self) -> bool:
        """Whether it takes a change to the list to cure it."""
        return self.kind in ("listed twice", "one letter", "rude entry") or bool(self.meant)

    @property
    def label(self) -> str:
        return f"{self.kind} (mild)" if self.is_mild else self.kind

    @property
    def masked_word(self) -> str:
        return self.word[0] + "•" * (len(self.word) - 1) if self.kind == "rude" else self.word

    @property
    def complaint(self) -> str:
        """The rest of a sentence that starts with the word."""
        if self.meant:
            return f"was not found, and may be a misspelling of {quoted(self.meant.word)}, which the grid has"
        if self.kind == "rude" and self.is_mild:
            return "is a mild or obscure rude word"
        return _COMPLAINTS[self.kind] + ("" if self.language == ENGLISH else f" in {NAMES[self.language]}")
