"""What a grid's cells may hold, and what each of the model's symbols means there."""

import string
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from solver.reading.pictures.loading import Array
from solver.reading.placed.greek import CAPITALS, GREEK_ONLY, LATIN_ONLY, in_greek

_ACCENTED = "àáâãäåąçćčďèéêëęěğìíîïłñńňòóôõöøőřśşšťùúûüůűýźżžæœß"
_LATIN = [*string.ascii_letters, *string.digits, *_ACCENTED, *_ACCENTED[:-1].upper(), "|"]
# Signs that the model takes Greek capitals for, each with the letters that it may be.
_SIGNS = {"∆": "Δ", "△": "Δ", "∧": "Λ", "三": "Ξ", "≡": "Ξ", "ミ": "Ξ", "∏": "Π", "II": "Π", "∑": "Σ", "∩": "ΠΩ"}
SYMBOLS = [*_LATIN, *CAPITALS, *CAPITALS.lower(), *_SIGNS]
_UNUSUAL = 0.2  # how likely an accent or a digit is among letters: dirt and flaws look like them
# Among look-alikes the model expects Latin. It often says the first of a pair for the second, and never the reverse.
# So its word for the second counts this many times.
_OVERLOOKED = (("ΤΓ", 1000), ("ΟΘ", 1000), ("ΕΞ", 1000), ("ΥΨ", 1000), ("ΝΠ", 300), ("ΙΓ", 50), ("ΙΠ", 10))
_SOME_GREEK = 0.1  # of a grid's letters; a third of a Greek one's have no Latin look-alike


class ScriptLetters(NamedTuple):
    letters: Array
    meanings: Array  # for each symbol and letter, 1 if the one may stand for the other
    likely: Array  # for each letter
    overlooked: tuple[tuple[str, int], ...] = ()

    def scores(self, of_symbols: Array) -> Array:
        """Return each glyph's probability of each letter."""
        # `@` would leave threads spinning on the cores that the model needs.
        scores: Array = np.einsum("gs,sl", of_symbols, self.meanings)
        for pair, times in self.overlooked:
            said, meant = np.searchsorted(self.letters, list(pair))
            hint = times * scores[:, meant]
            moved = scores[:, said] * hint / (hint + scores[:, said] + 1e-9)
            scores[:, said] -= moved
            scores[:, meant] += moved
        return scores


def _latin(usual: str, cased: Callable[[str], str], look_alikes: dict[str, str]) -> ScriptLetters:
    """Return a kind of Latin grid. `look_alikes` are what the model calls a glyph that can only be that letter here."""
    meaning = {symbol: cased(symbol) for symbol in _LATIN} | {"ß": "ß"} | look_alikes
    letters = np.array(sorted(set(meaning.values())))
    meanings = np.array([letters == meaning.get(symbol, "") for symbol in SYMBOLS], float)
    return ScriptLetters(letters, meanings, np.where(np.isin(letters, list(usual)), 1, _UNUSUAL))


def _greek(letters: str, overlooked: tuple[tuple[str, int], ...] = ()) -> ScriptLetters:
    meant = [_SIGNS.get(symbol) or in_greek(symbol).upper() for symbol in SYMBOLS]
    meanings = np.array([[letter.upper() in possible for letter in letters] for possible in meant], float)
    return ScriptLetters(np.array(list(letters)), meanings, np.ones(len(letters)), overlooked)


_UPPER = _latin(string.ascii_uppercase, str.upper, {"l": "I", "1": "I", "|": "I", "0": "O"})
_LOWER = _latin(string.ascii_lowercase, str.lower, {"I": "l", "1": "l", "|": "l", "0": "o"})
_DIGITS = _latin(string.digits, str.upper, {"O": "0", "o": "0", "I": "1", "l": "1", "|": "1"})
_GREEK_UPPER, _GREEK_LOWER = _greek(CAPITALS, _OVERLOOKED), _greek(CAPITALS.lower())


def alphabet_of(scores: Array) -> ScriptLetters:
    """Return the kind of grid that these glyphs stand in, given each one's probability of each symbol."""
    shares = dict(zip(SYMBOLS, scores.mean(axis=0).tolist(), strict=True))

    def share(test: Callable[[str], bool]) -> float:
        return sum(shares[symbol] for symbol in filter(test, SYMBOLS))

    is_upper = share(str.isupper) >= share(str.islower)
    greek = share(lambda symbol: symbol in _SIGNS or symbol.upper() in GREEK_ONLY)
    if greek > max(_SOME_GREEK, share(lambda symbol: symbol.upper() in LATIN_ONLY)):
        return _GREEK_UPPER if is_upper else _GREEK_LOWER
    if share(str.isdigit) > max(share(str.isupper), share(str.islower)):
        return _DIGITS
    return _UPPER if is_upper else _LOWER
