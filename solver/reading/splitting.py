"""Word list, step 3: decides from the whole list how its lines split."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from solver.reading.evidence import SAMPLE, Evidence, sample

_LAST_AND = re.compile(r"(, )and (?=[^,]*+$)")


class Split(NamedTuple):
    how: str
    entry: re.Pattern[str]
    beyond_phrase: int  # with this many found parts a line, the lines are not a reference file's phrases
    usual_parts: float  # with this many parts a line, the split is made even if nothing is found

    def parts(self, text: str) -> Iterator[str]:
        parts = (match[0].strip() for match in self.entry.finditer(text))
        return filter(None, (p[1:-1].replace('""', '"').strip() if p[:1] == p[-1:] == '"' else p for p in parts))


def _delimited(how: str, mark: str) -> Split:
    return Split(how, re.compile(rf'\s*+"(?:[^"]|""){{0,2000}}+"\s*+(?=[{mark}]|$)|[^{mark}]+'), 3, 3)


# From the widest separator to the narrowest, so that `ALL OF ME` survives in a list with commas.
_SPLITS = [
    Split("into columns", re.compile(r"\S+(?: \S+)*+"), 2, 1.5),
    _delimited("at semicolons", ";；؛"),
    _delimited("at commas", ",，、،"),
    Split("at bars, slashes or dots", re.compile(r"[^|/•·・]+"), 3, 3),
    Split("at spaces", re.compile(r"\S+"), 5, 12),
]


def split_entries(texts: list[str], evidence: Evidence, strict: bool) -> tuple[Iterator[str], tuple[str, ...]]:
    """Return the entries, and notes on how the lines were split or might have been."""
    tried, entries, notes = list(sample(texts)), iter(texts), list[str]()
    for split in _SPLITS:
        parted = {text: parts for text in tried if len(parts := list(islice(split.parts(text), SAMPLE))) > 1}
        if not parted:
            continue
        found = evidence.found([*parted, *(part for parts in parted.values() for part in parts)])
        verdict = _verdict(split, parted, found, len(tried), strict)
        if verdict == "split":
            entries = _apply(split, entries, found)
            tried = list(sample(list(islice(_apply(split, iter(tried), found), SAMPLE**2))))
            notes.append(f"The word list was split {split.how}.")
        elif verdict == "unsure":
            notes.append(
                f"Some entries could also be split {split.how}, and were kept whole. "
                "If they hold several words each, put one word on a line."
            )
    return entries, tuple(notes)


def _verdict(split: Split, parted: dict[str, list[str]], found: set[str], count: int, strict: bool) -> str:
    """Return 'split', 'keep' or 'unsure'. The parts of a phrase that is in the grid prove nothing."""
    phrases = [text for text in parted if text in found]
    parts = [part for text, parts in parted.items() if text not in found for part in parts]
    # Very short parts are in most grids by chance, so they count only if nothing else does.
    telling = [part for part in parts if len(part) > 1 + part.isascii()] or [part for part in parts if len(part) > 1]
    proof = sum(part in found for part in telling)
    is_the_rule = len(parts) >= count - len(parted) + len(phrases)
    at_spaces = split is _SPLITS[-1]
    # Half of a missing phrase is often in the grid, as BEAR is without PANDA BEAR.
    enough = len(telling) * (0.8 if at_spaces and len(parts) < 3 * len(parted) else 0.5)
    is_proved = proof >= enough and proof > 2 * len(phrases)
    is_no_phrase = len(parts) >= split.beyond_phrase * len(parted) or (proof >= 8 and not at_spaces)
    if is_the_rule and is_proved:
        return "split" if not strict or (is_no_phrase and not phrases) else "unsure"
    if strict or phrases:
        return "keep"
    if len(parts) >= split.usual_parts * count:
        return "split"
    return "unsure" if len(parted) * 2 > count else "keep"


def _apply(split: Split, texts: Iterator[str], phrases: set[str]) -> Iterator[str]:
    for text in texts:
        is_phrase = text in phrases and split is not _SPLITS[0]
        yield from [text] if is_phrase else split.parts(_LAST_AND.sub(r"\1", text.removesuffix(".")))
