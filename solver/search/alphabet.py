"""The matching rules: which cells and which letters of a word are the same letter."""

import unicodedata
from collections.abc import Iterable, Sequence

from solver.cells import each_cell, has_marks, is_letter, normalized, replace_cells

BLANK = 0

# Letters whose plain spelling Unicode's decompositions do not give.
_PLAIN = str.maketrans(
    {
        "ß": "ss",
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "ŧ": "t",
        "ı": "i",
    }
)


def fold(cell: str) -> str:
    """Return the cell without case, still as one letter: `ß` does not become `ss`."""
    cell = normalized("NFC", cell)
    folded = cell.casefold()
    return normalized("NFC", folded if len(folded) == len(cell) else cell.lower())


def plain(letter: str) -> str:
    """Return a Latin or Greek letter's spelling without accents or ligatures, or '' for other scripts."""
    bare = "".join(filter(str.isalnum, normalized("NFKD", letter))).casefold().translate(_PLAIN)
    return bare if unicodedata.name(bare[:1] or " ", "").startswith(("LATIN", "GREEK")) else ""


def simplified(text: str) -> str:
    """Return the text as it matches in a grid of plain letters, for filtering and sorting."""
    if text.isascii():
        return "".join(filter(str.isalnum, text.lower()))
    return "".join(plain(cell) or fold(cell) for cell in each_cell(text) if is_letter(cell))


class Alphabet:
    """Numbers a grid's letters from 1. A word's *spelling* is the string of its letters' numbers."""

    def __init__(self, symbols: Iterable[str], exact: bool) -> None:
        self._exact = exact
        letters = [cell if exact else fold(cell) if is_letter(cell) else None for cell in symbols]
        known = dict.fromkeys(letter for letter in letters if letter is not None)
        self._numbers = {letter: number for number, letter in enumerate(known, 1)}
        self.symbol_numbers = [BLANK if letter is None else self._numbers[letter] for letter in letters]
        self.size = len(known) + 1
        self.absent = chr(self.size)  # stands for every letter that the grid lacks

    def spell(self, words: Sequence[str]) -> list[str]:
        """Return each word's spelling."""
        if not words:
            return []
        text = "\n".join(words)
        table = _Spellings(self)
        spelled = replace_cells(text, table.__getitem__) if has_marks(text) else text.translate(table)
        return spelled.split(chr(BLANK))

    def letters(self, word: str) -> list[str]:
        """Return the letters that the grid needs for the word, one for each cell."""
        return [letter for cell in each_cell(word) for letter in self._letters(cell)]

    def spell_cell(self, cell: str) -> str:
        return "".join(map(self._number, self._letters(cell)))

    def _letters(self, cell: str) -> list[str]:
        if self._exact:
            return [cell]
        if not is_letter(cell):
            return []
        letter = fold(cell)
        return [letter] if letter in self._numbers else list(plain(letter)) or [letter]

    def _number(self, letter: str) -> str:
        return chr(self._numbers.get(letter, self.size))


class _Spellings(dict[str | int, str]):
    """Spells each distinct cell once. `str.translate` asks by code point."""

    def __init__(self, alphabet: Alphabet) -> None:
        super().__init__({"\n": chr(BLANK), ord("\n"): chr(BLANK)})
        self._alphabet = alphabet

    def __missing__(self, cell: str | int) -> str:
        self[cell] = self._alphabet.spell_cell(chr(cell) if isinstance(cell, int) else cell)
        return self[cell]
