"""Picks the word list out of a page's text. The grid proves some entries, and their neighbours come along."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
from statistics import median, median_low

from solver.reading.evidence import Evidence
from solver.reading.lines import Line, as_title
from solver.reading.pictures.captions import Caption
from solver.reading.results import WordList
from solver.reading.words import read_list
from solver.reading.words.non_words import is_prose

_TICK = re.compile(r"[O0oQ口〇]\s+|[^\w(]+\s*")
_LOOK_ALIKES = {"l": "I", "I": "l", "Í": "l", "1": "lI", "|": "lI", "0": "Oo"}
_SMALL_WORDS = re.compile(r"\b(?:an?|and|are|can|each|find|for|in|is|of|or|the|them|these|to|your?)\b")
_NOT_A_WORD = re.compile(r"word ?search|^\S+\.(?:com|org|net)\S*$|^page \d")


def word_bank(captions: Sequence[Caption], grid_top: float, evidence: Evidence) -> WordList:
    captions = _without_ticks(_joined_phrases(captions), evidence)
    parts = {caption: re.findall(r"[^\W\d_]{3,}", caption.text) for caption in captions}
    found = evidence.found([*(c.text for c in captions), *(part for c in captions for part in parts[c])])

    def is_proved(caption: Caption) -> bool:
        text, words = caption.text, parts[caption]
        is_several = len(words) > 2 or "," in text
        in_grid = [word in found for word in words]
        has_clue = bool(re.match(r"\W*\d*\W*\w+\s*(?::|\s[-–]\s)\s*\S", text))
        mostly = 2 * sum(in_grid) > len(words)
        return (
            (text in found and bool(words))
            or (mostly and (is_several or len(words) == 1))
            or (has_clue and any(in_grid[:1]))
        )

    entries = [caption for caption in captions if caption.text in found or not _is_instruction(caption.text)]
    listed = _listed([piece for column in _columns(entries) for piece in _split_at_gaps(column)], is_proved)
    lines = [Line(number, caption.text) for number, caption in enumerate(listed, 1)]
    words = _without_look_alikes(read_list(lines, evidence).words, evidence)
    headings = [c for c in captions if c.middle < grid_top and c not in listed and not is_prose(c.text)]
    return WordList(words, as_title(max(headings, key=lambda c: c.height - c.middle / 20).text) if headings else "")


def _listed(columns: list[list[Caption]], is_proved: Callable[[Caption], bool]) -> list[Caption]:
    """Return the captions of the list, column by column."""
    proved = [column for column in columns if 3 * sum(map(is_proved, column)) >= len(column)]
    main = max(proved, key=lambda column: sum(len(c.text) for c in column), default=None)
    if not main or (len(main) == 1 and len(proved) == 1 and "," not in main[0].text and main[0].text.count(" ") < 2):
        # Nothing but perhaps a title is in the grid, so only the look of a list is left to go by.
        proved = list(filter(_looks_like_list, columns))
    if not proved:
        return []
    height = median(caption.height for column in proved for caption in column)
    alike = [column for column in columns if 0.7 < median(c.height for c in column) / height < 1.4]
    middles = [caption.middle for column in proved for caption in column]
    chosen = [
        column
        for column in columns
        if (column in proved and (len(column) > 1 or column in alike))
        or (column in alike and min(middles) - height < median(c.middle for c in column) < max(middles) + height)
    ]
    return [
        caption
        for column in sorted(chosen, key=lambda c: (c[0].left // (3 * height), c[0].middle))
        for caption in column
    ]


def _looks_like_list(column: list[Caption]) -> bool:
    short_lines = len(column) > 2 and all(caption.text.count(" ") < 3 for caption in column)
    return short_lines or any(caption.text.count(",") > 2 for caption in column)


def _split_at_gaps(column: list[Caption]) -> Iterator[list[Caption]]:
    """Yield the column cut where a gap is too wide for one missed line, as below a title."""
    gaps = [below.middle - above.middle for above, below in pairwise(column)]
    cuts = [index for index, gap in enumerate(gaps, 1) if gap > 2.3 * median_low(gaps)]
    for start, stop in pairwise([0, *cuts, len(column)]):
        yield column[start:stop]


def _columns(captions: Sequence[Caption]) -> list[list[Caption]]:
    """Return the captions stacked: each goes under the one above that it lines up with."""
    columns: list[list[Caption]] = []
    for caption in sorted(captions, key=lambda caption: caption.middle):
        if column := next((column for column in reversed(columns) if _continues(column, caption)), None):
            column.append(caption)
        else:
            columns.append([caption])
    return columns


def _continues(column: list[Caption], below: Caption) -> bool:
    above, height = column[-1], median(caption.height for caption in column)
    left, right = below.left - above.left, below.right - above.right
    lines_up = min(abs(left), abs(left + right) / 2, abs(right)) < 0.9 * height
    usual = (above.middle - column[0].middle) / (len(column) - 1) if len(column) > 1 else 2 * height
    return lines_up and 0.6 < below.height / height < 1.6 and 0.4 * height < below.middle - above.middle < 2.2 * usual


def _joined_phrases(captions: Sequence[Caption]) -> list[Caption]:
    """Return the captions with those joined that only a space parts."""
    joined: list[Caption] = []
    for caption in sorted(captions, key=lambda caption: caption.left):
        for index, before in enumerate(joined):
            height = min(before.height, caption.height)
            if (
                abs(before.middle - caption.middle) < 0.35 * height
                and -height < caption.left - before.right < 0.2 * height
            ):
                joined[index] = before._replace(text=f"{before.text} {caption.text}", right=caption.right)
                break
        else:
            joined.append(caption)
    return joined


def _without_ticks(captions: list[Caption], evidence: Evidence) -> list[Caption]:
    """Return the captions without the circle or box before each word, which reads as an O."""
    texts = [c.text[tick.end() :] if (tick := _TICK.match(c.text)) else c.text for c in captions]
    ringed = [text for text in texts if text[:1] in "O0oD口"]
    found = evidence.found([*ringed, *(text[1:] for text in ringed)])
    ticks = {text for text in ringed if text not in found and text[1:] in found}
    if len(ticks) > 1:
        ticks |= {text for text in ringed if text[1:] in found or (text not in found and text[0] != "D")}
    texts = [text[1:] if text in ticks else text for text in texts]
    return [caption._replace(text=text) for caption, text in zip(captions, texts, strict=True)]


def _is_instruction(text: str) -> bool:
    text, words = text.lower(), len(text.split())
    is_sentence = words > 5 and text.count(",") < words / 3 and len(_SMALL_WORDS.findall(text)) > 1
    return (is_sentence and ":" not in text[:15]) or is_prose(text) or bool(_NOT_A_WORD.search(text))


def _without_look_alikes(words: Sequence[str], evidence: Evidence) -> tuple[str, ...]:
    """Return the words, with an I, l, 1 or 0 changed where only that keeps one from being in the grid."""
    variants = {
        word: [
            word,
            *(word[:n] + new + word[n + 1 :] for n, old in enumerate(word) for new in _LOOK_ALIKES.get(old, "")),
        ]
        for word in words
    }
    found = evidence.found(chain.from_iterable(variants.values()))
    return tuple(dict.fromkeys(next(filter(found.__contains__, variants[word]), word) for word in words))
