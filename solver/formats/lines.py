"""Writes millions of hits quickly, by laying each line's parts side by side in an array."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.grid import Ints
from solver.model import COMPASS, Direction, Hit
from solver.search.hits import BLOCK, HitArrays, Hits
from solver.search.threads import map_ahead

BLOCK_BYTES = 2**22
TABLED_NUMBERS = 2**16
THREADED_HITS = 2**19  # fewer are written before threads would pay


class PaddedColumn(NamedTuple):
    """Texts of up to `width` bytes, stored in a power of two: NumPy copies those sizes ten times as fast."""

    texts: NDArray[np.bytes_]
    width: int

    def take(self, indexes: Ints) -> "PaddedColumn":
        return PaddedColumn(self.texts.take(indexes), self.width)

    def repeat(self, counts: Ints) -> "PaddedColumn":
        return PaddedColumn(self.texts.repeat(counts), self.width)


def hit_lines(
    hits: Hits,
    template: str,
    *,
    origin: int,
    spell: Callable[[str], str] = str,
    path: Callable[[Hit], str] = lambda _hit: "",
) -> Iterator[bytes]:
    """Yield the template filled in for every hit, with rows and fields counted from `origin`.

    The template holds $word, $row, $col and $direction, in that order, and may end with $length.
    `path` gives what follows the length of a bent hit.
    """
    matches, grid = hits.matches, hits.matches.board.grid
    before, rest = template.split("$word")
    after_word, rest = rest.split("$row")
    after_row, rest = rest.split("$col")
    after_col, rest = rest.split("$direction")
    after_direction, has_length, after_length = rest.partition("$length")
    rows, cols = _numbers(grid.rows, origin, after_row), _numbers(grid.cols, origin, after_col)
    longest = max((len(matches.words[word]) for word in hits.words.tolist()), default=1)
    bent = hits.bent()
    longest += 16 * max((hit.length for hit in bent.values()), default=0)

    def lines(block: HitArrays) -> bytes:
        words, counts, places, indexes = block
        row, col, direction = matches.board.locate(places)
        names = _field(before + spell(matches.words[word]) + after_word for word in words.tolist())
        # A bent hit's own texts follow those that the straight ones share.
        own: dict[int, Hit] = {}
        if bent:
            last_indexes = (counts.cumsum() - 1).tolist()
            own = {index: bent[word] for word, index in zip(words.tolist(), last_indexes, strict=True) if word in bent}
        direction[list(own)] = len(COMPASS) + np.arange(len(own))
        ways = _field(way + after_direction for way in chain(Direction.__members__, (hit.way for hit in own.values())))
        parts = [names.repeat(counts), rows(row), cols(col), ways.take(direction)]
        if has_length:
            lengths = matches.lengths_at(words.repeat(counts), indexes)
            straight = list(map(str, range(lengths.max() + 1)))
            lengths[list(own)] = len(straight) + np.arange(len(own))
            texts = chain(straight, (f"{hit.length}{path(hit)}" for hit in own.values()))
            parts.append(_field(text + after_length for text in texts).take(lengths))
        return _joined(parts)

    blocks = hits.blocks(max(1, min(BLOCK, BLOCK_BYTES // longest)))
    yield from map_ahead(lines, blocks, threaded=len(hits) >= THREADED_HITS)


def batched(texts: Iterable[str], size: int = 2**16) -> Iterator[bytes]:
    """Yield the texts encoded, joined into chunks of about this size."""
    batch, length = [], 0
    for text in texts:
        batch.append(text)
        length += len(text)
        if length >= size:
            yield "".join(batch).encode()
            batch, length = [], 0
    yield "".join(batch).encode()


def _field(texts: Iterable[str] | NDArray[np.bytes_]) -> PaddedColumn:
    array = texts if isinstance(texts, np.ndarray) else np.array([text.encode() for text in texts], np.bytes_)
    roomy = 1 << (array.itemsize - 1).bit_length()
    return PaddedColumn(array.astype(f"S{roomy}") if roomy <= 16 else array, array.itemsize)


def _numbers(count: int, origin: int, suffix: str) -> Callable[[Ints], PaddedColumn]:
    """Return a function that writes numbers below `count`, each followed by the suffix."""
    if count > TABLED_NUMBERS:
        return lambda numbers: _field(np.strings.add((numbers + origin).astype("S8"), suffix.encode()))
    return _field(f"{number + origin}{suffix}" for number in range(count)).take


def _joined(fields: list[PaddedColumn]) -> bytes:
    """Return the fields interleaved. NumPy pads short texts with NUL, which the reader never lets in."""
    offsets = list(accumulate((field.width for field in fields[:-1]), initial=0))
    line = max(offset + field.texts.itemsize for offset, field in zip(offsets, fields, strict=True))
    buffer = bytearray(line * len(fields[0].texts))
    for offset, (texts, _) in zip(offsets, fields, strict=True):  # each overwrites the spare room of the last
        np.ndarray(len(texts), texts.dtype, buffer, offset, (line,))[:] = texts
    return bytes(buffer).translate(None, b"\0")
