"""Which letters a word is written with, and which may be filler."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from solver.cells import count_cells, each_cell, is_letter, normalized
from solver.grid import Grid
from solver.search.alphabet import Alphabet, plainer

WordCells = tuple[str, ...]  # a word's cells, without case
_RARE_LETTER = 0.01  # the share of the filler that a letter gets if no word has it
_OWN_LETTERS = "ñåæøþðđłıŋ"  # these are no other letter with an accent
# The virama joins the next consonant into one syllable, but in Tamil and Sinhala.
_JOINS_NEXT = re.compile("[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0c4d\u0ccd\u0d4d\u17d2]$")


class Lettering:
    """Writes cells in one grid's manner. A *letter* here is a cell as the search compares it, without case."""

    def __init__(self, alphabet: Alphabet, is_upper: bool, filler: dict[str, float], joins: bool = True) -> None:
        """If it `joins`, an Indic conjunct is one cell."""
        self._alphabet, self._is_upper, self._joins = alphabet, is_upper, joins
        self.filler = filler  # each letter, with how often it is drawn

    @classmethod
    def of_grid(cls, grid: Grid, exact: bool) -> "Lettering":
        """Return the manner of an existing grid, whose filler is like its own cells."""
        alphabet = Alphabet(grid.symbols, exact)
        cells = [cell for row in grid.cells() for cell in row if is_letter(cell)]
        is_upper = sum(map(str.isupper, cells)) >= sum(map(str.islower, cells))
        filler = Counter("".join(alphabet.letters(cell)) for cell in cells)
        return cls(alphabet, is_upper, dict(filler), grid.has_long_cells or not any(map(_JOINS_NEXT.search, filler)))

    @classmethod
    def of_words(cls, words: Sequence[str], is_lower: bool, is_plain: bool) -> "Lettering":
        """Return the manner of a new grid, with filler like the words' letters."""
        cells = [normalized("NFC", cell) for word in words for cell in each_cell(word)]
        held = [cell for cell in cells if _is_written_as_it_is(cell, is_lower, is_plain)]
        if is_lower:
            held = [cell for cell in held if cell != "İ"]
        elif "ı" in held and "i" in held:  # only Turkish tells the two apart, and it does so in capitals too
            held.append("İ")
        alphabet = Alphabet(held, exact=False)
        counts = Counter(letter for word in words for letter in _joined(alphabet.letters(word)))
        rare = {letter: _RARE_LETTER * counts.total() for letter in _rest_of_alphabet(counts)}
        return cls(alphabet, not is_lower, rare | counts)

    def spellings(self, word: str) -> list[WordCells]:
        """Return the ways to lay the word, the usual one first."""
        ways = (_joined(way) if self._joins else way for way in self._alphabet.ways(word))
        return list(dict.fromkeys(way for way in ways if way and all(map(is_letter, way))))

    def letter_in(self, cell: str) -> str:
        return "".join(self._alphabet.letters(cell))

    def cell_for(self, letter: str) -> str:
        return self._alphabet.capital(letter) if self._is_upper and not self._alphabet.is_exact else letter


def _joined(letters: Iterable[str]) -> WordCells:
    cells = [""]
    for letter in letters:
        cells[-1:] = [cells[-1] + letter] if _JOINS_NEXT.search(cells[-1]) else [cells[-1], letter]
    return tuple(cells[1:])


def _is_written_as_it_is(cell: str, is_lower: bool, is_plain: bool) -> bool:
    """Latin letters keep their accents. As in printed puzzles, a capital `ß`, Greek accents and Hebrew points go."""
    if not is_letter(cell):
        return False
    if not unicodedata.name(cell[0], "").startswith("LATIN"):
        return plainer(cell.lower()) is None
    if count_cells(cell.upper()) > 1:
        return is_lower and cell == "ß"
    return not is_plain or cell.isascii() or cell.lower() in _OWN_LETTERS


def _rest_of_alphabet(letters: Iterable[str]) -> str:
    """Return further filler. Other scripts have no one alphabet, so their filler is only the words' own letters."""
    text = "".join(letters)
    if text.isascii() and text.isdigit():
        return string.digits
    latin = sum(character in string.ascii_lowercase for character in text)
    return string.ascii_lowercase if 2 * latin > len(text) else ""
