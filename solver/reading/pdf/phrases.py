"""The words around a page's grids -> its phrases, with plain bullets, and with words whole that a line's end broke."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from solver import dictionary
from solver.reading.pdf.words import BULLET, UNKNOWN, Word, as_one, lines_of, phrases_of

# In ems:
_INDENT = 3  # the widest gap between a marker and its entry
_TAB = 0.5  # a wider gap is no space between words
_NEXT_LINE = 2.2  # the longest step to the next line of a paragraph
_NEXT_ENTRY = 3  # and to the next entry of a list
_IN_COLUMN = 0.25  # how far the middles of letters in one column may differ

_REACH = 1.2  # of the step between a list's entries; so far the next line may be
_LONGEST_WORD = 99  # characters; searching further back for a word's start would be slow

# Keycaps, arrows, boxes, shapes, dingbats and emoji.
_PICTURES = re.compile("[0-9#*]\u20e3|[•\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]+")
_BROKEN = re.compile(r"(\S*\w)([-\u2010])$")
_SOFT_HYPHEN = "\u2010"  # the one that programs put in; a typed one is "-"


def letter_markers(words: Sequence[Word]) -> dict[Word, Word]:
    """Return the lone letters that start every entry of a list, as Word's `o` does, each with the word it marks."""
    starts = defaultdict(list)
    for line in lines_of(words):
        for word, after in pairwise(line):
            if len(word.text) == 1 and len(after.text) > 1 and after.left - word.right < _INDENT * word.size:
                starts[word.text, round(word.left)].append((word, after))
    markers: dict[Word, Word] = {}
    for pairs in starts.values():
        if len(pairs) > 1 and not _is_among_other_letters([word for word, _ in pairs], words):
            markers.update(pairs)
    return markers


def _is_among_other_letters(column: list[Word], words: Sequence[Word]) -> bool:
    """Return whether the column has other letters too, as a grid's does and a column of bullets does not."""
    first, last = column[0], column[-1]
    step = min(below.y - above.y for above, below in pairwise(column))
    reach = _REACH * min(step, _NEXT_ENTRY * first.size)
    inside = [word for word in words if first.y - reach < word.y < last.y + reach and word.is_loose]
    return any(word.text != first.text and abs(word.x - first.x) < _IN_COLUMN * first.size for word in inside)


def text_of(words: Sequence[Word], markers: dict[Word, Word]) -> list[Word]:
    """Return the phrases, each as one word."""
    plain = []
    for word in words:
        if word in markers and _is_bullet(word, markers[word]):
            plain.append(word._replace(text=BULLET))
        else:
            plain.append(_with_plain_bullets(word))
    return _unbroken([_with_one_bullet(as_one(phrase)) for phrase in phrases_of(plain)])


def _is_bullet(marker: Word, entry: Word) -> bool:
    """Return whether an `o` is set apart from its entry. In the same font and a space away, it may be an article."""
    is_apart = marker.font != entry.font or entry.left - marker.right > _TAB * marker.size
    return marker.text == "o" and is_apart


def _with_plain_bullets(word: Word) -> Word:
    if word.text.isascii():
        return word
    if not word.text.strip(UNKNOWN):
        return word._replace(text=BULLET)
    return word._replace(text=_PICTURES.sub(f" {BULLET} ", word.text).strip())


def _with_one_bullet(phrase: Word) -> Word:
    """Return the phrase with one bullet for a row of them, and none at its end, where a picture only adorns it."""
    if BULLET not in phrase.text:
        return phrase
    text = re.sub(f"{BULLET}(?: +{BULLET})+", BULLET, phrase.text)
    return phrase._replace(text=text.removesuffix(f" {BULLET}"))


def _unbroken(phrases: list[Word]) -> list[Word]:
    """Return the phrases with the rest of each broken word moved up from the next line."""
    phrases = list(phrases)
    for index in range(len(phrases)):
        phrase = phrases[index]
        broken = _BROKEN.search(phrase.text[-_LONGEST_WORD:])
        below = _next_line(phrase, phrases) if broken else None
        if not broken or below is None:
            continue
        rest, _, others = phrases[below].text.partition(" ")
        if rest[:1].isalpha() and not rest.endswith("-"):  # or this is a list of prefixes
            hyphen = "-" if _is_spelled_with_hyphen(broken[1], broken[2], rest) else ""
            phrases[index] = phrase._replace(text=phrase.text[:-1] + hyphen + rest)
            phrases[below] = phrases[below]._replace(text=others)
    return [phrase for phrase in phrases if phrase.text]


def _next_line(phrase: Word, phrases: list[Word]) -> int | None:
    for index, other in enumerate(phrases):
        is_below = phrase.size / 2 < other.y - phrase.y < _NEXT_LINE * phrase.size
        if is_below and other.left < phrase.right and phrase.left < other.right:
            return index
    return None


def _is_spelled_with_hyphen(start: str, hyphen: str, rest: str) -> bool:
    """Return whether the hyphen belongs to the word. When in doubt it does: a search skips it anyway."""
    whole = "".join(filter(str.isalpha, start + rest)).lower()
    return hyphen != _SOFT_HYPHEN and whole not in dictionary.words()
