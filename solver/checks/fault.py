"""What a check can find."""

from typing import Literal, NamedTuple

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

    @property
    def is_in_list(self) -> bool:
        """Whether only a change to the list can cure it."""
        return self.kind in ("listed twice", "one letter", "rude entry")

    @property
    def label(self) -> str:
        return f"{self.kind} (mild)" if self.is_mild else self.kind

    @property
    def masked_word(self) -> str:
        return self.word[0] + "•" * (len(self.word) - 1) if self.kind == "rude" else self.word

    @property
    def complaint(self) -> str:
        """The rest of a sentence that starts with the word."""
        if self.kind == "rude" and self.is_mild:
            return "is a mild or obscure rude word"
        return _COMPLAINTS[self.kind]
