"""Gives each line round a grid its one role, and logs the rule that gave it."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, compress
from typing import NamedTuple, TypeVar

from solver.reading.assemble import left_out
from solver.reading.assemble.blocks import EDGE, WordsPerLine, cut_at_gaps
from solver.reading.assemble.choice import Choice, choose
from solver.reading.assemble.labels import without_labels, wording_of
from solver.reading.assemble.title import heading_of, is_larger, title_above
from solver.reading.evidence import Evidence
from solver.reading.lines import Line
from solver.reading.page import Block

T = TypeVar("T")
log = logging.getLogger("solver.reading")


class Roles(NamedTuple):
    listed: list[Line]
    title: list[Line]  # several, if it wraps
    others: dict[Line, bool]  # each with whether it looks like the entries
    labels: list[Line]
    answers: Sequence[Line] = ()
    comments: Sequence[Line] = ()
    has_clues: bool = False
    has_columns: bool = False  # the listed lines come from blocks that stand side by side

    @property
    def is_title_sure(self) -> bool:
        """Whether its style or its size sets it apart, so that it is no stray entry."""
        rest = [*self.listed[:EDGE], *self.others]
        return any("heading" in line.styles or is_larger(line, rest) for line in self.title)


def roles_of(given: Sequence[Block], evidence: Evidence, grid_top: float | None = None) -> Roles:
    """Return the roles. `grid_top` is how far down the grid starts.

    With no grid on the page, the text was given as the list, and is taken even if it looks like clues.
    """
    uncommented = [replace(block, lines=[line for line in block.lines if not line.is_comment]) for block in given]
    worded = [without_labels(block.lines, evidence) for block in uncommented]
    words_in = WordsPerLine([own.kept for own in worded], evidence)
    blocks = _joined(
        cut_at_gaps(replace(block, lines=own.kept), words_in) for block, own in zip(uncommented, worded, strict=True)
    )
    choice = choose(blocks, words_in, is_given=grid_top is None)
    listed, others = _joined(choice.lines), dict(left_out.unchosen(blocks, choice))
    labels = _joined(own.labels for own in worded)
    # By number, since a title such as `Word Search: Pets` has been cut into a label and the rest.
    unused = _numbers([*others, *labels]) - _numbers(listed)
    above = title_above(_unused_above(uncommented, grid_top, unused))
    title = above or heading_of(listed, others, words_in)
    in_title = _numbers(title)
    roles = Roles(
        listed,
        title,
        {line: is_alike for line, is_alike in others.items() if line.number not in in_title},
        [line for line in labels if line.number not in in_title],
        answers=_joined(own.answers for own in worded),
        comments=_comments(given),
        has_clues=choice.has_clues,
        has_columns=_stand_abreast(list(compress(blocks, choice.lines))),
    )
    if is_explaining():
        _explain_all(roles, [*_explained(roles, blocks, bool(above)), *_explained_choice(blocks, choice, words_in)])
    return roles


def is_explaining() -> bool:
    return log.isEnabledFor(logging.DEBUG)


def explain(line: Line, role: str, rule: str) -> None:
    styles = "".join(f" [{style}]" for style in dict.fromkeys(line.styles) if style != "plain")
    log.debug("%5d  %-9s %r%s  <- %s", line.number, role, line.text[:200], styles, rule)


def _joined(parts: Iterable[list[T]]) -> list[T]:
    return list(chain.from_iterable(parts))


def _numbers(lines: Iterable[Line]) -> set[int]:
    return {line.number for line in lines}


def _comments(blocks: Sequence[Block]) -> list[Line]:
    return [line for block in blocks for line in block.lines if line.is_comment]


def _unused_above(blocks: Sequence[Block], grid_top: float | None, unused: set[int]) -> list[Line | None]:
    """Return the first lines above the grid, from the top, with None for each that has a role already."""
    if grid_top is None:
        return []
    lines = [
        line for block in blocks if block.side != "beside" for line in block.lines[:EDGE] if line.position < grid_top
    ]
    return [line if line.number in unused else None for line in sorted(lines, key=lambda line: line.position)]


def _stand_abreast(blocks: Sequence[Block]) -> bool:
    return any(one.is_level_with(other) for one, other in combinations(blocks[:EDGE], 2))


def _explain_all(roles: Roles, told: list[tuple[Line, str, str]]) -> None:
    for line, role, rule in sorted(told, key=lambda each: each[0].number):
        if role == "title" or line.number not in _numbers(roles.title):
            explain(line, role, rule)


def _explained(roles: Roles, blocks: Sequence[Block], is_title_above: bool) -> Iterator[tuple[Line, str, str]]:
    """Yield the lines that never came to the choice of the list, and the title, each with its role and rule."""
    title_rule = "title.title_above" if is_title_above else "title.heading_of"
    yield from ((line, "title", f"{title_rule}, and title.as_title trims it") for line in roles.title)
    going_on = _numbers(_joined(block.lines for block in blocks))
    for line in roles.labels:
        yield line, "label", f"labels.{'_labelled_words' if line.number in going_on else wording_of(line.text)}"
    yield from ((line, "answers", "labels._starts_answers") for line in roles.answers)
    yield from ((line, "comment", "it starts with #") for line in roles.comments)


def _explained_choice(
    blocks: Sequence[Block], choice: Choice, words_in: WordsPerLine
) -> Iterator[tuple[Line, str, str]]:
    for number, (block, chosen, rule) in enumerate(zip(blocks, choice.lines, choice.rules, strict=True), 1):
        taken = set(chosen)
        for line in block.lines:
            odd = sorted(choice.pattern.odd_traits(line, block)) if choice.pattern else []
            where = "in the grid" if words_in.is_proved(line) else "not in the grid"
            facts = f"block {number}, {block.side}; {where}; odd looks.traits {odd}"
            if line in taken:
                yield line, "list", f"choice.{rule} took its block, and Pattern.lines_of kept it ({facts})"
            else:
                cause = "Pattern.lines_of cut it from its block" if rule else "no rule of choice.choose took its block"
                yield line, "left out", f"{cause} ({facts})"
