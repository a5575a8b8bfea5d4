"""The matching rules: which cells and which letters of a word are the same letter."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice, product, repeat

from solver import limits
from solver.cells import count_cells, each_cell, has_marks, is_letter, normalized, replace_cells
from solver.errors import quoted
from solver.lazy import lazy

BLANK = 0

# What a letter matches where the grid lacks it, the usual spelling first. Latin and Greek accents go by rule.
_PLAIN = {
    **{"ä": "a ae", "ö": "o oe", "ü": "u ue", "ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ё": "е"},
    **dict(zip("øłđðħŧı", "olddhti", strict=True)),
    **dict(zip("ךםןףץ", "כמנפצ", strict=True)),  # Hebrew final forms
    **dict(zip("أإآٱؤئ", "ااااوي", strict=True)),  # Arabic hamza seats
    **dict.fromkeys("ʻʼـ", ""),  # the ʻokina, an apostrophe, and the Arabic stroke that only stretches a word
}
_POINTS = re.compile("[\u0591-\u05c7\u064b-\u0652\u0670]")  # Hebrew and Arabic vowels
_UMLAUT = re.compile("[äöüÄÖÜ\u0308]")
_TURKISH_CASE = str.maketrans("İI", "iı")  # the letters whose case depends on the language


def fold(cell: str, case: Mapping[int, int]) -> str:
    """Return the cell without case, still as one letter: `ß` does not become `ss`."""
    cell = normalized("NFC", cell).translate(case)
    folded = cell.casefold()
    return normalized("NFC", folded if len(folded) == len(cell) else cell.lower())


def plainer(letter: str) -> list[str] | None:
    """Return the spellings that are one step plainer than a folded letter, or None if it is plain."""
    if _POINTS.search(letter):
        return [_POINTS.sub("", letter)]
    if letter in _PLAIN:
        return _PLAIN[letter].split(" ")
    bare = "".join(filter(str.isalnum, normalized("NFKD", letter))).casefold()
    if bare and bare != letter and unicodedata.name(bare[0], "").startswith(("LATIN", "GREEK")):
        return [bare]
    return None


def simplified(text: str) -> str:
    """Return the text as it matches in a grid of plain letters, for filtering and sorting."""
    if text.isascii():
        return "".join(filter(str.isalnum, text.lower()))
    return "".join(_plain_alphabet().letters(text))


def plain_spellings(word: str) -> list[str]:
    """Return every way in which a grid of plain letters may spell the word, the usual one first."""
    return [word.lower()] if word.isascii() and word.isalnum() else list(map("".join, _plain_alphabet().ways(word)))


class Alphabet:
    """Numbers a grid's cells from 1. A word's *spelling* is the string of the numbers of the cells that it takes."""

    def __init__(self, symbols: Iterable[str], exact: bool) -> None:
        symbols = list(symbols)
        self.is_exact = exact
        self.is_turkish = any("İ" in normalized("NFC", cell) for cell in symbols)
        self._case = _TURKISH_CASE if self.is_turkish else {}
        self._choices: dict[str, list[tuple[str, ...]]] = {}
        cells = [self._folded(cell) if exact or is_letter(cell) else () for cell in symbols]
        self._held = set(chain.from_iterable(cells))
        self._long = {cell for cell in cells if len(cell) > 1}
        self._numbers = {key: number for number, key in enumerate(dict.fromkeys(map("".join, filter(None, cells))), 1)}
        self.symbol_numbers = [self._numbers.get("".join(cell), BLANK) for cell in cells]
        self.size = len(self._numbers) + 1
        self.absent = chr(self.size)  # stands for every letter that the grid lacks

    def spell(self, words: Sequence[str]) -> list[str]:
        """Return each word's usual spelling, at one letter to a cell."""
        return _each_translated(words, lambda cell: self.numbered(self._choices_for(cell)[0]))

    def other_spellings(self, words: Sequence[str], most_cells: int) -> dict[int, list[str]]:
        """Return, by index, every spelling of those words that may have several and may fit into `most_cells`."""
        if not self._long and not _UMLAUT.search("".join(words)):
            return {}
        texts = _each_translated(words, lambda cell: "".join(self._choices_for(cell)[0]))
        most_letters = most_cells * max(self._long_sizes, default=1)
        spellings, count = {}, 0
        for index, (word, text) in enumerate(zip(words, texts, strict=True)):
            is_varied = _UMLAUT.search(word) or self._long_pattern.search(text)
            if is_varied and count_cells(text) <= most_letters:
                spellings[index] = list(map(self.numbered, self.ways(word)))
                count += len(spellings[index]) - 1
                limits.WORDS.check(count, "the list's other spellings add at least")
        return spellings

    def ways(self, word: str) -> list[tuple[str, ...]]:
        """Return the ways to lay the word in cells: `Käse` as KASE or KAESE, and `chata` with C and H, or CH."""
        choices = product(*map(self._choices_for, each_cell(word)))
        ways: Iterator[tuple[str, ...]] = (tuple(chain.from_iterable(choice)) for choice in choices)
        ways = chain.from_iterable(map(self._in_cells, ways)) if self._long else ways
        found = list(islice(ways, limits.SPELLINGS.most + 1))
        limits.SPELLINGS.check(len(found), f"the word {quoted(word)} has at least")
        return found

    def letters(self, word: str) -> list[str]:
        """Return the letters that the grid needs for the word's usual spelling."""
        return [letter for cell in each_cell(word) for letter in self._choices_for(cell)[0]]

    def holds(self, letter: str) -> bool:
        """Return whether the grid has this letter, in either case."""
        return self._held.issuperset(self._folded(letter))

    def capital(self, letter: str) -> str:
        """Return the letter as a capital, unless that would make two of it, as `ß` becomes `SS`."""
        capital = (letter.replace("i", "İ") if self.is_turkish else letter).upper()
        return capital if count_cells(capital) == count_cells(letter) else letter

    def numbered(self, cells: Iterable[str]) -> str:
        return "".join(map(chr, map(self._numbers.get, cells, repeat(self.size))))

    def _in_cells(self, letters: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        """Yield the ways to part letters into cells. One that is only ever part of a long cell stays in it."""
        unfinished: list[tuple[tuple[str, ...], int]] = [((), 0)]
        while unfinished:
            cells, done = unfinished.pop()
            if done == len(letters):
                yield cells
                continue
            sizes = [size for size in self._long_sizes if letters[done : done + size] in self._long]
            sizes = [size for size in sizes if done + size <= len(letters)]
            if not sizes or letters[done] in self._numbers:
                sizes.append(1)
            unfinished += [((*cells, "".join(letters[done : done + size])), done + size) for size in sizes]

    @lazy
    def _long_sizes(self) -> list[int]:
        return sorted(set(map(len, self._long)))

    @lazy
    def _long_pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(re.escape("".join(cell)) for cell in self._long) or "(?!)")

    def _choices_for(self, cell: str) -> list[tuple[str, ...]]:
        """Return the runs of letters that one character of a word may match."""
        if cell not in self._choices:
            is_skipped = not self.is_exact and not is_letter(cell)
            self._choices[cell] = [()] if is_skipped else self._runs(self._folded(cell))
        return self._choices[cell]

    def _runs(self, letters: Iterable[str]) -> list[tuple[str, ...]]:
        def choices(letter: str) -> list[tuple[str, ...]]:
            is_own = self.is_exact or letter in self._held or (self.is_turkish and letter == "ı")
            spellings = None if is_own else plainer(letter)
            if spellings is None:
                return [(letter,)]
            return [run for text in spellings for run in self._runs(each_cell(text))]

        return [tuple(chain.from_iterable(runs)) for runs in product(*map(choices, letters))]

    def _folded(self, cell: str) -> tuple[str, ...]:
        if self.is_exact:
            return tuple(each_cell(cell))
        if cell.isascii() and not self.is_turkish:
            return tuple(cell.lower())
        return tuple(fold(letter, self._case) for letter in each_cell(cell.replace("Ĳ", "IJ").replace("ĳ", "ij")))


@cache
def _plain_alphabet() -> Alphabet:
    return Alphabet([], exact=False)


def _each_translated(words: Sequence[str], translate: Callable[[str], str]) -> list[str]:
    """Return the words with every character translated, in one pass over them all."""
    if not words:
        return []
    text, table = "\n".join(words), _CellTranslations(translate)
    translated = replace_cells(text, table.__getitem__) if has_marks(text) else text.translate(table)
    return translated.split(chr(BLANK))


class _CellTranslations(dict[str | int, str]):
    """Translates each distinct cell once. `str.translate` asks by code point."""

    def __init__(self, translate: Callable[[str], str]) -> None:
        super().__init__({"\n": chr(BLANK), ord("\n"): chr(BLANK)})
        self._translate = translate

    def __missing__(self, cell: str | int) -> str:
        self[cell] = self._translate(chr(cell) if isinstance(cell, int) else cell)
        return self[cell]
