"""The words of a PDF's text layer, and how their places make lines and phrases. A PDF itself has neither."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from solver.cells import count_cells, is_letter, is_right_to_left, is_syllable
from solver.reading.gaps import split_when
from solver.reading.placed.columns import Caption

LINE_HEIGHT = 1.15  # in ems, as are the next two
LEVEL = 0.3  # how far the middles of two words on one line may differ
_SPACE = 0.75  # the widest gap within a phrase

BULLET = "•"
UNKNOWN = "\ufffd"  # a glyph for which the file gives no character, or a private one
TYPED_IN = "FreeText"  # stands for the font of text that was typed in with a viewer


class Word(NamedTuple):
    """Characters with no gap between them, in the pixels of the drawn page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: str
    is_spaced: bool = False  # it stands among letters that are set apart, with no spaces typed between them
    spacing: float = 0  # the gap between its own letters, once such letters have been joined

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def is_loose(self) -> bool:
        """Whether it is a lone letter, or a number that may label a row. A bullet is neither."""
        return _is_loose(self.text)

    @property
    def size_class(self) -> int:
        """What words in the same type share."""
        return round(self.size / 2)

    def letters(self) -> list["Word"]:
        """Return its characters, each with an equal share of the width."""
        step = (self.right - self.left) / len(self.text)
        lefts = (self.left + index * step for index in range(len(self.text)))
        return [self._replace(text=text, left=x, right=x + step) for text, x in zip(self.text, lefts, strict=True)]

    def as_caption(self) -> Caption:
        return Caption(self.text, self.left, self.right, self.y, LINE_HEIGHT * self.size)


@lru_cache(1024)
def _is_loose(text: str) -> bool:
    is_label = len(text) == 2 and text.isdigit()
    return is_letter(text) and (is_label or count_cells(text) == 1 or is_syllable(text))


def lines_of(words: Sequence[Word]) -> list[list[Word]]:
    """Return the words line by line, each from the left."""
    lines: list[list[Word]] = []
    y = size = 0.0  # of the line's first word
    for word in sorted(words, key=attrgetter("y")):
        drop = word.y - y
        if not lines or drop > LEVEL * size or drop > LEVEL * word.size:
            lines.append([])
            y, size = word.y, word.size
        lines[-1].append(word)
    return [sorted(line, key=lambda word: word.left + word.right) for line in lines]


def phrases_of(words: Sequence[Word]) -> Iterator[list[Word]]:
    """Yield the runs of words that only spaces part."""
    for line in lines_of(words):
        yield from split_when(line, _are_apart)


def _are_apart(before: Word, after: Word) -> bool:
    return after.left - before.right > _SPACE * before.size + 2 * min(before.spacing, after.spacing)


def as_one(phrase: list[Word]) -> Word:
    """Return the phrase as a single word, with its parts in the order of reading."""
    texts = [word.text for word in phrase]
    if is_right_to_left(texts):
        texts = [text if any(map(str.isalpha, text)) else from_the_right(list(text)) for text in reversed(texts)]
    return phrase[0]._replace(text=" ".join(texts), right=phrase[-1].right, font=font_of(phrase))


def font_of(words: list[Word]) -> str:
    """Return the font of the first letters. A bullet or a number before them often has its own."""
    for word in words:
        if any(map(str.isalpha, word.text)):
            return word.font
    return words[0].font


def from_the_right(glyphs: list[str]) -> str:
    """Return the text of glyphs, given from the left, that are read from the right. Numbers are not."""
    return re.sub(r"\d+(?:[.,:/]\d+)*", lambda number: number[0][::-1], "".join(reversed(glyphs)))
