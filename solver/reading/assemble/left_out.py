"""The text that is neither an entry nor the title, as pieces that the user can make words of."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from solver import limits
from solver.model import Piece
from solver.reading.assemble.blocks import looked_at
from solver.reading.assemble.choice import Choice
from solver.reading.assemble.entries import cells, parts
from solver.reading.assemble.looks import is_sentence
from solver.reading.evidence import Evidence, is_telling, tokens
from solver.reading.lines import Line
from solver.reading.page import Block


def unchosen(blocks: Sequence[Block], choice: Choice) -> Iterator[tuple[Line, bool]]:
    """Yield the lines that are not in the list, each with whether it looks like the entries."""
    for block, chosen in zip(blocks, choice.lines, strict=True):
        if len(chosen) == len(block.lines):
            continue
        taken, pattern = set(chosen), choice.pattern
        for line in looked_at([line for line in block.lines if line not in taken]):
            if pattern is None:
                yield line, False
            else:
                yield line, pattern.fits(line, block) or (bool(chosen) and pattern.nearly_fits(line, block, chosen[0]))


def classify_leftovers(texts: Sequence[tuple[str, bool]], words: Collection[str], evidence: Evidence) -> list[Piece]:
    """Return texts, each given with whether it looks like the entries, as pieces. Any in the grid may be words."""
    known = set(map(str.casefold, words)) if texts else set()
    every = [(cell, is_alike) for text, is_alike in texts for cell in cells(text)][: 2 * limits.LEFT_OUT.most]
    found = evidence.found(part for cell, _ in every for part in (cell, *parts(cell), *tokens([cell])))
    new = {text for text in found if is_telling(text) and text.casefold() not in known}
    pieces = [piece for cell, is_alike in every for piece in _pieces(cell, is_alike, new)]
    return [piece for piece in pieces if piece.text.casefold() not in known]


def _pieces(cell: str, is_alike: bool, new: set[str]) -> list[Piece]:
    """Return the cell as one piece, or as several if it is like `YAK, EMU`. `new` are unlisted words of the grid."""
    if cell in new:
        return [Piece(cell, may_be_word=True)]
    if is_sentence(cell):
        return [Piece(cell)]
    words = tokens([cell])
    if is_alike or not new.isdisjoint(parts(cell)):
        return [Piece(part, is_alike or part in new) for part in parts(cell)]
    if len(words) > 1 and new.issuperset(cell.split()):
        return [Piece(word, may_be_word=True) for word in words]
    return [Piece(cell)]


def title_as_word(title: str, words: Collection[str], evidence: Evidence) -> list[Piece]:
    """Return the title as a piece if it is in the grid and not in the list: it may be the list's stray first word."""
    if not evidence.found([title]):
        return []
    return [piece for piece in classify_leftovers([(title, False)], words, evidence) if piece.may_be_word]


def plain(lines: Iterable[Line]) -> list[Piece]:
    """Return lines that are surely no words, such as labels and comments, as pieces."""
    first = islice(lines, limits.LEFT_OUT.most)
    return [Piece(" ".join(texts)) for line in first if (texts := cells(line.text))]
