"""Lets the grid settle what the eye may have got wrong in a list. Whatever it changes is in doubt."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from solver.reading.page.columns import Caption
from solver.reading.text.evidence import Evidence

_TICK = re.compile(r"(?:[O0oQ口〇]\s+|[^\w(]+)\s*(?=\S)")
_RINGS = "O0o口〇"
_BOXES = _RINGS + "CcDQ"
_LOOK_ALIKES = {
    **dict.fromkeys("l1|!ÍÌ", ("I", "l", "i")),
    **{"I": ("l",), "i": ("l",), "0": ("O", "o"), "5": ("S",), "8": ("B",), "rn": ("m",), "m": ("rn",), "vv": ("w",)},
}
_SHORTEST_GUESS = 5  # a shorter word is one letter away from something in most grids


class Entry(NamedTuple):
    """A word of the list, where it stands."""

    caption: Caption
    is_doubtful: bool = False


def without_ticks(captions: Sequence[Caption], evidence: Evidence) -> list[Entry]:
    """Return the captions without the circle or box before each word, which may read as an O or a C."""
    bare = [c.part(tick.end(), len(c.text)) if (tick := _TICK.match(c.text)) else c for c in captions]
    rests = {c.text: c.text[1:].lstrip() for c in bare if len(c.text) > 3 and c.text[0] in _BOXES}
    found = evidence.found([*rests, *rests.values()])
    ticked = {text for text, rest in rests.items() if text not in found and rest in found}
    if len(ticked) > 1:  # the list has ticks, so a word that is missing from the grid has one too
        ticked |= {text for text in rests if text[0] in _RINGS and (text not in found or rests[text] in found)}
    return [
        Entry(c.part(len(c.text) - len(rests[c.text]), len(c.text)), True) if c.text in ticked else Entry(c)
        for c in bare
    ]


def respelt(entry: Entry, evidence: Evidence) -> list[Entry]:
    """Return the entry as the grid spells it, or as the two words that the grid holds, or else as it was read."""
    word = entry.caption
    if evidence.found([word.text]):
        spellings = [_plain(word)] if _plain(word) != word.text else []
    else:
        spellings = list(_spellings(word))
    found = evidence.found(spellings)
    if spelling := next(filter(found.__contains__, spellings), None):
        return [Entry(word._replace(text=spelling), True)]
    if evidence.found([word.text]):
        return [entry]
    pairs = list(_pairs(word))
    found = evidence.found(half.text for pair in pairs for half in pair)
    if pair := next((pair for pair in pairs if found.issuperset(half.text for half in pair)), None):
        is_plain = " " in word.text and all(len(half.text) > 3 for half in pair)  # shorter ones turn up by chance
        return [Entry(half, entry.is_doubtful or not is_plain) for half in pair]
    return [Entry(word, entry.is_doubtful or bool(word.unsure))]


def _plain(word: Caption) -> str:
    """Return the text without the accents that were not surely seen."""
    return "".join(_unaccented(letter) if n in word.unsure else letter for n, letter in enumerate(word.text))


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)) if text < "\u0250" else text


def _spellings(word: Caption) -> Iterator[str]:
    """Yield what may have been misread as this word, the likeliest first."""
    text = word.text
    yield "".join(map(_unaccented, text))
    for old, news in _LOOK_ALIKES.items():
        for match in re.finditer(re.escape(old), text):
            yield from (text[: match.start()] + new + text[match.end() :] for new in news)
    for index in sorted(word.unsure) if len(text) >= _SHORTEST_GUESS else ():
        letters = ascii_uppercase if text.isupper() or text[index].isupper() else ascii_lowercase
        yield from (text[:index] + new + text[index + 1 :] for new in letters)


def _pairs(word: Caption) -> Iterator[tuple[Caption, Caption]]:
    """Yield the ways to cut it in two: at a space or a stop, or between long halves that lost theirs."""
    end = len(word.text)
    cuts = [gap.span() for gap in re.finditer(r"(?<=\w{3})[\s.,]+(?=\w{3})", word.text)]
    for stop, start in cuts or [(index, index) for index in range(4, end - 3)]:
        yield word.part(0, stop), word.part(start, end)
