"""What the grid says of each line, and where that parts a block."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from solver.reading.assemble.entries import LONGEST_LINE, cells, parts, unnumbered
from solver.reading.evidence import Evidence, is_telling, sample, tokens
from solver.reading.lines import Line
from solver.reading.page import Block

EDGE = 100  # lines at each end of a long list that are looked at one by one
_FAR_MORE = 3  # times as many words must be found between single spaces, for those to part the entries


class WordsPerLine:
    """Which words of the grid each line holds.

    `The Water Cycle` holds none, unless the whole list has only spaces between its words.
    """

    def __init__(self, runs: Iterable[Sequence[Line]], evidence: Evidence) -> None:
        texts = {line.text for lines in runs for line in looked_at(lines)}
        entries = {text: {text[:LONGEST_LINE], *cells(text), *parts(text), *parts(unnumbered(text))} for text in texts}
        words = {text: tokens([text]) for text in texts}
        found = evidence.found(set().union(*entries.values(), *words.values()))
        self._whole = {text: letters_of(found & entries[text]) for text in texts}
        self._spaced = {text: _if_most(words[text], found) for text in texts if not self._whole[text]}
        whole, spaced = set().union(*self._whole.values()), set().union(*self._spaced.values())
        self._is_spaced = len(spaced) > _FAR_MORE * len(whole)

    def is_proved(self, line: Line) -> bool:
        return bool(self._held(line.text))

    def has_words(self, line: Line) -> bool:
        """Return whether the line is proved, or would be if it were split at spaces."""
        return bool(self._whole.get(line.text) or self._spaced.get(line.text))

    def hits(self, lines: Sequence[Line]) -> set[str]:
        """Return the words in these lines that are too long to be in the grid by chance."""
        return {word for line in looked_at(lines) for word in self._held(line.text) if is_telling(word)}

    def whole_hits(self, lines: Sequence[Line]) -> set[str]:
        """Return those of the hits that more than a space sets apart."""
        return self.hits([line for line in looked_at(lines) if self._whole.get(line.text)])

    def _held(self, text: str) -> set[str]:
        if self._is_spaced and text in self._spaced:
            return self._spaced[text]
        return self._whole.get(text, set())


def listed_words(lines: Sequence[Line], evidence: Evidence) -> set[str]:
    """Return the words of the grid that these lines list, and do not just mention as a title may."""
    return WordsPerLine([lines], evidence).whole_hits(lines)


def looked_at(lines: Sequence[Line]) -> Sequence[Line]:
    """Return the lines at both ends, and a sample of those between."""
    if len(lines) <= 2 * EDGE:
        return lines
    return [*lines[:EDGE], *sample(lines[EDGE:-EDGE]), *lines[-EDGE:]]


def cut_at_gaps(block: Block, words_in: WordsPerLine) -> list[Block]:
    """Return the block cut where its lines stand further apart than the words do, or where a label stood."""
    lines, is_proved = block.lines, words_in.is_proved
    usual_gap = min(
        (below.gap for above, below in pairwise(lines[:EDGE]) if is_proved(above) and is_proved(below)), default=0
    )
    near_ends = sorted({*range(1, min(EDGE, len(lines))), *range(max(1, len(lines) - EDGE), len(lines))})
    cuts = [index for index in near_ends if lines[index].number - lines[index - 1].number > usual_gap + 1]
    blocks = []
    for start, stop in pairwise([0, *cuts, len(lines)] if lines else []):
        is_labelled = start > 0 and lines[start - 1].number + lines[start].gap + 1 < lines[start].number
        follows = start > 0 and (stop - start > 1 or not is_labelled)  # a lone line below a label is that label's
        blocks.append(replace(block, lines=lines[start:stop], follows=follows))
    return blocks


def letters_of(texts: Iterable[str]) -> set[str]:
    """Return one word for `CAT`, `Cat` and `CAT,`."""
    return {"".join(filter(str.isalnum, text)).casefold() for text in texts}


def _if_most(words: list[str], found: set[str]) -> set[str]:
    held = [word for word in words if word in found]
    return letters_of(held) if 2 * len(held) > len(words) else set()
