"""Lets the grid settle what the eye may have got wrong in a list. Whatever it changes is in doubt."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_lowercase, ascii_uppercase

from solver.reading.evidence import Evidence
from solver.reading.placed.columns import Caption

_TICK = re.compile(r"(?:[O0oQ口〇]\s+|[^\w(]+)\s*(?=\S)")
_TICK_AFTER = re.compile(r"\s*[√✓✔✗✘×/\\]+$")
_NUMBER = re.compile(r"(\d{1,3}) ?[-–—] ?(?=[^\W\d])")
_FEWEST_NUMBERED = 4  # entries; fewer may be words such as `3-D`
_RINGS = "O0o口〇"
_BOXES = _RINGS + "CcDQVv"  # or a tick that a pen made
_PEN_ENDS = "VvlI"  # what a tick after a word, or the end of a stroke through it, is read as
_LOOK_ALIKES = {
    **dict.fromkeys("l1|!ÍÌ", ("I", "l", "i")),
    **{"I": ("l",), "i": ("l",), "0": ("O", "o"), "5": ("S",), "8": ("B",), "rn": ("m",), "m": ("rn",), "vv": ("w",)},
}
_SHORTEST_SURE = 4  # shorter words are in a grid by chance
_SHORTEST_GUESS = 5  # a shorter word is one letter away from something in most grids


def without_numbers(captions: Sequence[Caption]) -> list[Caption]:
    """Return `Otter` for `2-Otter`, if the list is numbered so. The recogniser loses spaces beside a dash."""
    numbers = [_NUMBER.match(caption.text) for caption in captions]
    if len({number[1] for number in numbers if number}) < _FEWEST_NUMBERED:
        return list(captions)
    pairs = zip(captions, numbers, strict=True)
    return [caption.part(number.end(), len(caption.text)) if number else caption for caption, number in pairs]


def without_ticks(captions: Sequence[Caption], evidence: Evidence, is_grid_whole: bool) -> list[Caption]:
    """Return the captions without the circle or box before each word, which may read as an O or a C."""
    bare = list(map(_without_plain_tick, captions))
    ticked = _ticked([caption.text for caption in bare], evidence)
    if not is_grid_whole and 3 * len(ticked) < len(bare):  # the grid may have lost the O of OTTER
        return bare
    return [
        caption.part(len(caption.text) - len(_after_first(caption.text)), len(caption.text))._replace(is_doubtful=True)
        if caption.text in ticked
        else caption
        for caption in bare
    ]


def _without_plain_tick(caption: Caption) -> Caption:
    before, after = _TICK.match(caption.text), _TICK_AFTER.search(caption.text)
    start, stop = before.end() if before else 0, after.start() if after else len(caption.text)
    return caption.part(start, stop) if start < stop and (before or after) else caption


def _after_first(text: str) -> str:
    return text[1:].lstrip()


def _ticked(texts: list[str], evidence: Evidence) -> set[str]:
    """Return the texts whose first letter is a tick box, because only the rest of them is in the grid."""
    rests = {text: _after_first(text) for text in texts if len(text) > 3 and text[0] in _BOXES}
    found = evidence.found([*rests, *rests.values()])
    ticked = {text for text, rest in rests.items() if text not in found and rest in found}
    if len(ticked) > 1:  # the list has ticks, so a word that is missing from the grid has one too
        ticked |= {text for text in rests if text[0] in _RINGS and (text not in found or rests[text] in found)}
    return ticked


def respelt(word: Caption, evidence: Evidence) -> list[Caption]:
    """Return the entry as the grid spells it, or as the two words that the grid holds, or else as it was read."""
    is_found = bool(evidence.found([word.text]))
    spellings = [_plain(word)] if is_found else list(_spellings(word))
    found = evidence.found(spellings) - {word.text}
    for spelling in spellings:
        if spelling in found:
            return [word._replace(text=spelling, is_doubtful=True)]
    if is_found:
        return [word]
    return _as_two_words(word, evidence) or [as_read(word, evidence)]


def as_read(word: Caption, evidence: Evidence) -> Caption:
    """Return the entry, in doubt if it was unclear and is not in the grid."""
    return word._replace(is_doubtful=True) if word.unsure and not evidence.found([word.text]) else word


def _as_two_words(word: Caption, evidence: Evidence) -> list[Caption]:
    """Return the entry's halves if both are in the grid, or else nothing."""
    pairs = list(_pairs(word))
    found = evidence.found(half.text for pair in pairs for half in pair)
    for pair in pairs:
        if all(half.text in found for half in pair):
            is_plain = " " in word.text and all(len(half.text) >= _SHORTEST_SURE for half in pair)
            return [half._replace(is_doubtful=word.is_doubtful or not is_plain) for half in pair]
    return []


def _plain(word: Caption) -> str:
    """Return the text without the accents that were not surely seen."""
    return "".join(_unaccented(letter) if n in word.unsure else letter for n, letter in enumerate(word.text))


def _unaccented(text: str) -> str:
    is_latin = text < "\u0250"
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)) if is_latin else text


def _spellings(word: Caption) -> Iterator[str]:
    """Yield what may have been misread as this word, the likeliest first."""
    text = word.text
    yield "".join(map(_unaccented, text))
    for old, news in _LOOK_ALIKES.items():
        for match in re.finditer(re.escape(old), text):
            yield from (text[: match.start()] + new + text[match.end() :] for new in news)
    if len(text) >= _SHORTEST_SURE - 1:  # the recogniser may pass over a narrow letter, or take it for a space
        for index, narrow in product(range(1, len(text)), "I" if text.isupper() else "il"):
            yield text[:index].rstrip() + narrow + text[index:].lstrip()
    if len(text) < _SHORTEST_GUESS:
        return
    if text[-1] in _PEN_ENDS and (len(text) - 1 in word.unsure or text[-1].isupper() != text[-2].isupper()):
        yield text[:-1].rstrip()
    for index in sorted(word.unsure):
        letters = ascii_uppercase if text.isupper() or text[index].isupper() else ascii_lowercase
        yield from (text[:index] + new + text[index + 1 :] for new in letters)


def _pairs(word: Caption) -> Iterator[tuple[Caption, Caption]]:
    """Yield the ways to cut it in two: at a space or a stop, or between long halves that lost theirs."""
    end = len(word.text)
    cuts = [gap.span() for gap in re.finditer(r"(?<=\w{3})[\s.,]+(?=\w{3})", word.text)]
    for stop, start in cuts or [(index, index) for index in range(_SHORTEST_SURE, end - _SHORTEST_SURE + 1)]:
        yield word.part(0, stop), word.part(start, end)
