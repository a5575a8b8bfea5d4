"""What a list's entries have in common, and which lines of a block break that: its headings and its footer."""

from collections.abc import Sequence
from copy import copy

from solver.reading.assemble.blocks import EDGE, WordsPerLine, looked_at
from solver.reading.assemble.entries import cells, parts
from solver.reading.assemble.looks import CASES, is_sentence, traits
from solver.reading.lines import Line
from solver.reading.page import Block

# How much a trait that no entry has speaks against a line.
_WEIGHTS = {
    **dict.fromkeys(["prose", "heading", "bold", "emphasis", "size"], 2),
    **dict.fromkeys([*CASES, "sentence case", "stop", "blank", "unmarked", "short"], 1),
    **dict.fromkeys(["phrase", "number", "marked"], 0),  # an entry may have these by chance
}
# These say nothing against a line that is in the grid. A table's style sets its first row apart whatever that holds.
_WEAK = {"prose", "sentence case", "phrase", "number", "marked", "emphasis"}
_FOREIGN = 2  # the weight at which a line is no entry
_HEADING_LINES = 2
_ENTRY_WORDS = 3  # more are rare in an entry
_FEWEST_MODELS = 3  # entries that show enough for a line to be judged by one difference
_SMALLER, _LARGER = 0.7, 1.4  # how much the type may differ between the blocks of a list


class Pattern:
    """The traits of the lines that the grid proves, or of all lines if it proves none."""

    def __init__(self, core: Block, around: Sequence[Line], words_in: WordsPerLine) -> None:
        """`core` is the list's main block, and `around` the text on that side of the grid."""
        self._words_in, self._size = words_in, core.size
        models = self._models(core)
        if len(models) < _FEWEST_MODELS:
            models = [line for line in around if words_in.is_proved(line)]
        self._is_sure = len({word for line in models for word in parts(line.text)}) >= _FEWEST_MODELS
        models = models or [line for line in around if not is_sentence(line.text)]
        self._traits = set[str]().union(*map(traits, models))

    def joined_by(self, block: Block) -> "Pattern":
        """Return the pattern that this block's proved lines fit too."""
        wider = copy(self)
        wider._traits, wider._size = self._traits.union(*map(traits, self._models(block))), block.size
        return wider

    def fits(self, line: Line, block: Block) -> bool:
        """Return whether nothing tells the line from the entries."""
        return not self.odd_traits(line, block)

    def nearly_fits(self, line: Line, block: Block, first_entry: Line) -> bool:
        """Return whether a line that was cut from the list's own block may yet be a missing word.

        `Polar bear` right above `Lion` is one such. So is a short line further down that is unlike the heading.
        """
        odd, first = self.odd_traits(line, block), block.lines[0]
        if line.number < first_entry.number:
            return line == first and odd <= {"phrase", "sentence case"} and not _has_break(block.lines, 1)
        if line.gap > block.lines[1].gap or odd & {"heading", "number", "size"} or odd <= self.odd_traits(first, block):
            return False
        return len(line.text.split()) <= _ENTRY_WORDS and not line.text.rstrip().endswith("!")

    def lines_of(self, block: Block, is_apart: bool = False, is_above: bool = False) -> list[Line]:
        """Return the block without its headings and footer. Less is needed to leave out a line that `is_apart`."""
        lines = block.lines
        start = self._heading_length(block, is_apart, may_head=is_above or len(lines) > 1)
        stop = len(lines)
        for index in reversed(range(max(start, len(lines) - EDGE), len(lines))):
            if self._words_in.is_proved(lines[index]):
                break
            if _weight(self.odd_traits(lines[index], block), is_apart or _has_break(lines, index)) >= _FOREIGN:
                stop = index
        if len(lines) > 2 * EDGE:
            return lines[start:stop]
        return [line for line in lines[start:stop] if not self._heads_a_part(line, block, has_heading=start > 0)]

    def _models(self, block: Block) -> list[Line]:
        """Return the proved lines. The first is left aside if others will do, since a heading may be in the grid."""
        first, *others = looked_at(block.lines)
        proved = [line for line in others if self._words_in.is_proved(line)]
        if len(proved) < _FEWEST_MODELS and self._words_in.is_proved(first):
            return [first, *proved]
        return proved

    def odd_traits(self, line: Line, block: Block) -> set[str]:
        """Return the traits of the line that no entry has."""
        odd = traits(line) - self._traits
        if not _SMALLER < block.size / self._size < _LARGER:
            odd.add("size")
        if self._words_in.has_words(line):
            odd -= _WEAK
        if "mixed" in odd:  # the case counts once
            odd.discard("sentence case")
        return odd

    def _heading_length(self, block: Block, is_apart: bool, may_head: bool) -> int:
        """Return how many of the block's first lines are no entries. Being first counts against an odd line."""
        lines, length = block.lines, 0
        for index, line in enumerate(lines[:EDGE]):
            is_proved = self._words_in.is_proved(line)
            odd = self.odd_traits(line, block) | _odd_shape(lines[index : index + 2])
            weight = _weight(odd, is_apart or _has_break(lines, index + 1))
            if weight and may_head and self._is_sure and index == length < _HEADING_LINES:
                weight += 1
            if weight >= (_FOREIGN + 1 if is_proved else _FOREIGN):
                length = index + 1
            elif is_proved:
                break
        return length

    def _heads_a_part(self, line: Line, block: Block, has_heading: bool) -> bool:
        """Return whether a line among the entries is like `Hard` in `Easy / CAT / DOG / Hard / YAK`."""
        if self._words_in.is_proved(line):
            return False
        odd = self.odd_traits(line, block)
        is_among_capitals = self._traits & CASES == {"upper"} and "mixed" in odd
        return bool(odd & {"heading", "bold", "emphasis"}) or (has_heading and (is_among_capitals or "unmarked" in odd))


def _weight(odd: set[str], is_apart: bool) -> int:
    """Return how much speaks against a line with these odd traits. If it stands apart, any one of them is enough."""
    weight = sum(_WEIGHTS[trait] for trait in odd)
    if weight and "number" in odd:  # as in `Page 2`
        weight += 1
    if is_apart and odd:
        return max(weight + 1, _FOREIGN)
    return weight


def _has_break(lines: list[Line], index: int) -> bool:
    """Return whether the gap above this line is wider than the list's own."""
    return 0 < index < len(lines) and lines[index].gap > min(line.gap for line in lines[1:EDGE])


def _odd_shape(lines: list[Line]) -> set[str]:
    """Return a trait if the first line has one cell above a row of several. A table's first row would be full."""
    counts = [len(cells(line.text)) for line in lines]
    return {"short"} if len(counts) == 2 and counts[0] == 1 < counts[1] else set()
