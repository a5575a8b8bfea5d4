"""The recogniser calls a Greek letter Latin wherever the two look alike."""

import re
from collections.abc import Sequence
from itertools import islice, product

from solver.grid import Grid
from solver.reading.evidence import Evidence
from solver.reading.placed.columns import Caption

CAPITALS = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
GREEK_ONLY = "ΓΔΘΛΞΠΣΦΨΩ"
LATIN_ONLY = "CDGJLQRSUVW"
_LOOK_ALIKES = str.maketrans("ABEZHIKMNOPTYXF|l10aiknopuvxy∆△∧∏∑", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧΓΙΙΙΟαικηορυνχγΔΔΛΠΣ")
# What it says for capitals that are only nearly alike, with all that each may be.
_MISTAKEN = {"ΙΙ": ("Π", "ΙΙ", "ΓΙ"), "Α": "ΑΛΔ", "Ε": "ΕΣΞ", "Ι": "ΙΓΠ", "Ν": "ΝΠ", "Ο": "ΟΘΩ", "Τ": "ΤΓ", "Υ": "ΥΨ"}
_SPELLINGS = 3000  # that are tried for one word
_WORD = re.compile(r"[\w∆△∧∏∑]{3,}")


def is_greek(grid: Grid) -> bool:
    return not set("".join(grid.symbols).upper()).isdisjoint(GREEK_ONLY)


def in_script_of_grid(captions: Sequence[Caption], evidence: Evidence) -> list[Caption]:
    """Return the captions in Greek letters if the grid is Greek. The grid decides between those that are alike."""
    if not is_greek(evidence.grid):
        return list(captions)
    return [
        caption._replace(text=_WORD.sub(lambda word: _greek_word(word[0], evidence), caption.text))
        for caption in captions
    ]


def _greek_word(word: str, evidence: Evidence) -> str:
    greek = in_greek(word)
    if re.search("[a-zA-Z]", greek):
        return word
    choices = [_MISTAKEN.get(part, part) for part in re.findall("ΙΙ|.", greek)]
    spellings = list(map("".join, islice(product(*choices), _SPELLINGS)))
    found = evidence.found(spellings)
    return next((spelling for spelling in spellings if spelling in found), spellings[0])


def in_greek(text: str) -> str:
    """Return the text with Greek letters for all that look like them."""
    return text.translate(_LOOK_ALIKES)
