"""Picks the list among blocks of text. The grid picks one block, and those that are like it come along whole."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from solver.reading.assemble.blocks import WordsPerLine, looked_at
from solver.reading.assemble.entries import parts
from solver.reading.assemble.looks import are_clues, is_sentence
from solver.reading.assemble.pattern import Pattern
from solver.reading.lines import Line, casing
from solver.reading.page import Block

_SURE_HITS = 2  # one word may be a title, or be in the grid by chance
_SURE_SPACED_HITS = 4  # where only spaces part the words, as they do in a title
_SHORT_COLUMN = 3  # entries, all of which may be missing from the grid
_FEW_OF_LIST = 2.5  # or a column may, if the list is so many times as long
_GROUP = 3  # lines that are more than a title or a footer
_LONG_LIST = 5  # words that are found; a shorter list shows too little of how it is spaced


class Choice(NamedTuple):
    lines: list[list[Line]]  # of each block, those that belong to the list
    rules: list[str]  # of each block, the function here that took it, if any
    pattern: Pattern | None = None  # of its entries
    has_clues: bool = False  # sentences stand where the list would


def choose(blocks: Sequence[Block], words_in: WordsPerLine, is_given: bool) -> Choice:
    """Return the list's lines. Words that are missing from the grid belong to it like any other.

    Text that `is_given` as the list, in a file of its own, is taken even if it looks like clues.
    """
    chosen, rules = [list[Line]() for _ in blocks], ["" for _ in blocks]
    proved = _proved_block(blocks, words_in)
    core = proved or _likeliest_block(blocks, words_in)
    if not core:
        return Choice(chosen, rules)
    if _is_clues(core, words_in):
        chosen[blocks.index(core)], rules[blocks.index(core)] = core.lines if is_given else [], "_is_clues"
        return Choice(chosen, rules, has_clues=True)
    around = [line for block in blocks if block.side == core.side for line in looked_at(block.lines)]
    pattern, is_long = Pattern(core, around, words_in), len(words_in.hits(around)) >= _LONG_LIST
    chosen[blocks.index(core)] = pattern.lines_of(core)
    rules[blocks.index(core)] = "_proved_block" if proved else "_likeliest_block"
    for add in (
        partial(_add_proved, core=core, words_in=words_in),
        partial(_add_level, words_in=words_in),
        partial(_add_following, is_long=is_long),
        partial(_add_preceding, is_long=is_long),
    ):
        add(blocks, chosen, pattern=pattern)
        rules = [rule or (add.func.__name__ if lines else "") for rule, lines in zip(rules, chosen, strict=True)]
    return Choice(chosen, rules, pattern)


def _proved_block(blocks: Sequence[Block], words_in: WordsPerLine) -> Block | None:
    """Return the block that holds most words of the grid, if its side holds more than a title would."""
    sides: dict[str, list[Line]] = {}
    for block in blocks:
        sides.setdefault(block.side, []).extend(line for line in looked_at(block.lines) if words_in.is_proved(line))
    sure = {side for side, lines in sides.items() if _holds_list(lines, words_in)}
    proved = [block for block in blocks if block.side in sure]
    return max(proved, key=lambda block: (len(words_in.hits(block.lines)), block.side != "above"), default=None)


def _holds_list(lines: list[Line], words_in: WordsPerLine) -> bool:
    return len(words_in.whole_hits(lines)) >= _SURE_HITS or len(words_in.hits(lines)) >= _SURE_SPACED_HITS


def _likeliest_block(blocks: Sequence[Block], words_in: WordsPerLine) -> Block | None:
    """Return the block that looks most like a list, when the grid proves none."""
    if len(blocks) == 1 and words_in.hits(blocks[0].lines) and casing(blocks[0].lines[0].text) != "mixed":
        return blocks[0]
    lists = [block for block in blocks if _entry_count(block, words_in) >= _fewest_entries(block)]
    longest = max(lists, key=lambda block: _entry_count(block, words_in), default=None)
    if longest and words_in.whole_hits(longest.lines):
        return longest
    return max(lists, key=lambda block: (block.side != "above", _entry_count(block, words_in)), default=None)


def _fewest_entries(block: Block) -> int:
    """Return how many make it a list by its looks alone. Fewer may be a title, or a page's stray text."""
    return _GROUP if block.side == "above" or block.x is not None else 1


def _entry_count(block: Block, words_in: WordsPerLine) -> int:
    if _is_clues(block, words_in):
        return len(block.lines)
    lines = [line for line in looked_at(block.lines) if words_in.is_proved(line) or not is_sentence(line.text)]
    return sum(max(len(parts(line.text)), words_in.is_proved(line)) for line in lines)


def _is_clues(block: Block, words_in: WordsPerLine) -> bool:
    lines = looked_at(block.lines)
    if len(words_in.whole_hits(lines)) >= _SURE_HITS and all(len(parts(line.text)) == 1 for line in lines):
        return False
    return 3 * sum(map(words_in.is_proved, lines)) < len(lines) and are_clues([line.text for line in lines])


def _add_proved(
    blocks: Sequence[Block], chosen: list[list[Line]], core: Block, pattern: Pattern, words_in: WordsPerLine
) -> None:
    """Add the blocks that hold further words of the grid. Across the grid from the list, one word is not enough."""
    known = words_in.hits(core.lines)
    for index, block in enumerate(blocks):
        if block is core or _is_clues(block, words_in):
            continue
        new = words_in.hits(block.lines) - known
        if len(new) > _SURE_HITS:  # a list in its own right, however it looks
            chosen[index] = pattern.joined_by(block).lines_of(block)
        elif len(new) >= (1 if block.side in (core.side, "beside") else _SURE_HITS):
            is_level = block.is_level_with(core)
            is_alone = len(block.lines) == 1 and not is_level
            chosen[index] = pattern.lines_of(block, is_apart=is_alone, is_above=block.top < core.top)


def _add_level(blocks: Sequence[Block], chosen: list[list[Line]], pattern: Pattern, words_in: WordsPerLine) -> None:
    """Add the list's other columns, in which no further word is found. A long one with none may be translations."""
    listed = [block for block, lines in zip(blocks, chosen, strict=True) if lines]
    longest = max(_SHORT_COLUMN, sum(map(len, chosen)) / _FEW_OF_LIST)
    for index, block in enumerate(blocks):
        if len(block.lines) > longest and not any(map(words_in.is_proved, looked_at(block.lines))):
            continue
        if not chosen[index] and any(block.side == other.side and block.is_level_with(other) for other in listed):
            chosen[index] = pattern.lines_of(block)


def _add_following(blocks: Sequence[Block], chosen: list[list[Line]], pattern: Pattern, is_long: bool) -> None:
    """Add the blocks that look like the list, and that come right after it."""
    for index in range(1, len(blocks)):
        block = blocks[index]
        goes_on = block.follows and chosen[index - 1][-1:] == blocks[index - 1].lines[-1:]
        if goes_on and not chosen[index] and not (is_long and _may_be_footer(block)):
            chosen[index] = pattern.lines_of(block, is_apart=True)


def _add_preceding(blocks: Sequence[Block], chosen: list[list[Line]], pattern: Pattern, is_long: bool) -> None:
    """Add the blocks that look like the list, and that come right before it."""
    for index in reversed(range(len(blocks) - 1)):
        below = blocks[index + 1]
        goes_on = below.follows and chosen[index + 1][:1] == below.lines[:1]
        may_be_title = len(blocks[index].lines) < _GROUP and (is_long or _width(blocks[index]) < _width(below))
        if goes_on and not chosen[index] and not may_be_title:
            chosen[index] = pattern.lines_of(blocks[index], is_apart=True, is_above=True)


def _width(block: Block) -> int:
    """Return how many entries the block's first line has."""
    return len(parts(block.lines[0].text)) if block.lines else 0


def _may_be_footer(block: Block) -> bool:
    return len(block.lines) < _GROUP and _width(block) == 1 and " " in parts(block.lines[0].text)[0]
