"""Which letters a word is written with, and which may be filler."""

import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from solver.cells import count_cells, each_cell, is_letter, normalized
from solver.grid import Grid
from solver.search.alphabet import Alphabet, plainer

WordCells = tuple[str, ...]  # a word's cells, without case
_RARE_LETTER = 0.01  # the share of the filler that a letter gets if no word has it


class Lettering:
    """Writes cells in one grid's manner. A *letter* here is a cell as the search compares it, without case."""

    def __init__(self, alphabet: Alphabet, is_upper: bool, filler: dict[str, float]) -> None:
        self._alphabet, self._is_upper = alphabet, is_upper
        self.filler = filler  # each letter, with how often it is drawn

    @classmethod
    def of_grid(cls, grid: Grid, exact: bool) -> "Lettering":
        """Return the manner of an existing grid, whose filler is like its own cells."""
        alphabet = Alphabet(grid.symbols, exact)
        cells = [cell for row in grid.cells() for cell in row if is_letter(cell)]
        is_upper = sum(map(str.isupper, cells)) >= sum(map(str.islower, cells))
        return cls(alphabet, is_upper, dict(Counter("".join(alphabet.letters(cell)) for cell in cells)))

    @classmethod
    def of_words(cls, words: Sequence[str]) -> "Lettering":
        """Return the manner of a new grid: capitals, with filler like the words' letters."""
        cells = [normalized("NFC", cell) for word in words for cell in each_cell(word)]
        held = list(filter(_is_written_as_it_is, cells))
        if "ı" in held and "i" in held:  # only Turkish tells the two apart, and it does so in capitals too
            held.append("İ")
        alphabet = Alphabet(held, exact=False)
        counts = Counter(letter for word in words for letter in alphabet.letters(word))
        rare = {letter: _RARE_LETTER * counts.total() for letter in _rest_of_alphabet(counts)}
        return cls(alphabet, True, rare | counts)

    def spellings(self, word: str) -> list[WordCells]:
        """Return the ways to lay the word, the usual one first."""
        return [way for way in self._alphabet.ways(word) if way and all(map(is_letter, way))]

    def letter_in(self, cell: str) -> str:
        return "".join(self._alphabet.letters(cell))

    def cell_for(self, letter: str) -> str:
        return self._alphabet.capital(letter) if self._is_upper and not self._alphabet.is_exact else letter


def _is_written_as_it_is(cell: str) -> bool:
    """Latin letters keep their accents. As in printed puzzles, `ß`, Greek accents and Hebrew points are made plain."""
    if not is_letter(cell):
        return False
    if unicodedata.name(cell[0], "").startswith("LATIN"):
        return count_cells(cell.upper()) == 1
    return plainer(cell.lower()) is None


def _rest_of_alphabet(letters: Iterable[str]) -> str:
    """Return further filler. Other scripts have no one alphabet, so their filler is only the words' own letters."""
    text = "".join(letters)
    if text.isascii() and text.isdigit():
        return string.digits
    latin = sum(character in string.ascii_lowercase for character in text)
    return string.ascii_lowercase if 2 * latin > len(text) else ""
