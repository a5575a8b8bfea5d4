"""How far a player has come, and how the page's address says so.

Each word has an entry, and dots part them. An entry starts with a tag made from the word's spelling, so an edit of the
list cannot make it mean another word. Then comes `t` if it was ticked off, `h` if its first letter was given, or its
line: `3-14c2e1` starts at row 3 and column 14, and takes two steps east and one south.
"""

import re
import zlib
from base64 import urlsafe_b64encode
from itertools import groupby

from solver import Hit, limits
from solver.model import COMPASS
from webapp.play.lines import Cell, line_of, steps_along
from webapp.result.solved import Solved

_TICKED, _HINTED = "t", "h"
_TAG_LENGTH = 5
_STEP_NAMES = "abcdefgh"  # in the compass's order
_LINE = re.compile("([0-9]{1,9})-([0-9]{1,9})((?:[a-h][0-9]{1,3})*)")
_CELLS_A_CHARACTER = 3  # at most, as for the ligature ffi


class GameProgress:
    def __init__(self, solved: Solved, text: str = "") -> None:
        """Entries that do not fit this puzzle are dropped."""
        self._solved = solved
        self._entries: dict[str, str] = {}  # by word, without their tags
        self.lines: dict[str, Hit] = {}  # of the words that stay marked in the grid
        self.was_full = False  # a move could not be kept
        self._room = limits.PROGRESS_CHARACTERS.most
        entries = {entry[:_TAG_LENGTH]: entry[_TAG_LENGTH:] for entry in text.split(".")}
        for word in solved.solution.words if text else ():
            if entry := entries.pop(_tag(word), None):
                self._read(word, entry)

    def __str__(self) -> str:
        return ".".join(_tag(word) + entry for word, entry in self._entries.items())

    @property
    def done(self) -> list[str]:
        return [word for word in self._entries if self.is_done(word)]

    @property
    def hinted(self) -> list[str]:
        return [word for word in self._entries if self.is_hinted(word)]

    def is_done(self, word: str) -> bool:
        return word in self._entries and not self.is_hinted(word)

    def is_hinted(self, word: str) -> bool:
        return self._entries.get(word) == _HINTED

    def has(self, line: Hit) -> bool:
        return line.word in self.lines and set(self.lines[line.word].cells) == set(line.cells)

    def hint(self, word: str) -> None:
        if not self.is_done(word) and self._solved.solution.count_of(self._solved.numbers[word]):
            self._keep(word, _HINTED)

    def tick(self, word: str) -> None:
        if not self.is_done(word):
            self._keep(word, _TICKED)

    def mark(self, line: Hit) -> None:
        """A word has one line, so tracing its other copy moves the mark."""
        if self._keep(line.word, _written(line)):
            self.lines[line.word] = line

    def forget(self, word: str) -> None:
        self.lines.pop(word, None)
        if entry := self._entries.pop(word, None):
            self._room += _size(entry)

    def _keep(self, word: str, entry: str) -> bool:
        """Return whether the address has room for the entry."""
        room = self._room + _size(self._entries.get(word, "")) - _size(entry)
        if room < 0:
            self.was_full = True
            return False
        self._entries[word], self._room = entry, room
        return True

    def _read(self, word: str, entry: str) -> None:
        if entry == _TICKED:
            self.tick(word)
        elif entry == _HINTED:
            self.hint(word)
        elif cells := _cells(entry, _CELLS_A_CHARACTER * len(word)):
            line = line_of(self._solved, word, cells)
            if line:
                self.mark(line)


def _tag(word: str) -> str:
    return urlsafe_b64encode(zlib.crc32(word.encode()).to_bytes(4, "big")).decode()[:_TAG_LENGTH]


def _size(entry: str) -> int:
    """Return how many characters the entry takes with its tag and its dot."""
    return _TAG_LENGTH + len(entry) + 1 if entry else 0


def _written(line: Hit) -> str:
    runs = groupby(steps_along(line.cells) or [])
    return f"{line.row}-{line.col}" + "".join(f"{_STEP_NAMES[COMPASS.index(way)]}{len(list(run))}" for way, run in runs)


def _cells(entry: str, most: int) -> list[Cell]:
    """Return the cells of a line's entry, or none if it makes no sense or has too many."""
    match = _LINE.fullmatch(entry)
    if not match:
        return []
    cells = [(int(match[1]), int(match[2]))]
    for name, count in re.findall("([a-h])([0-9]+)", match[3]):
        if len(cells) + int(count) > most:
            return []
        (row, col), (down, across) = cells[-1], COMPASS[_STEP_NAMES.index(name)].value
        cells += [(row + down * step, col + across * step) for step in range(1, int(count) + 1)]
    return cells
