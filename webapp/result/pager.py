"""One page of a long list."""

import math
from typing import NamedTuple

WORDS_PER_PAGE = 150


class Pager(NamedTuple):
    total: int
    size: int
    wanted: int  # the page's number, from 1, which may be out of range

    @property
    def last(self) -> int:
        return max(1, math.ceil(self.total / self.size))

    @property
    def number(self) -> int:
        return min(max(1, self.wanted), self.last)

    @property
    def start(self) -> int:
        return (self.number - 1) * self.size

    @property
    def stop(self) -> int:
        return min(self.start + self.size, self.total)
